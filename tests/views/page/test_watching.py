"""The replay page, in headless Chromium. Every test also fails on a console error or a request: see `watch`."""

import copy
import math

import pytest

from navalsim.logs.log import Log
from navalsim.logs.odds import Odds
from navalsim.rulebook.registry import ruleset_names
from navalsim.views.endings import verdict
from tests.views.page import battles
from tests.views.page.battles import MARKUP, broadside, duel, played
from tests.views.page.viewer import middle_of

ON_THE_WATER = ("afloat", "struck", "captured", "crippled", "sinking")


def assert_as_logged(viewer, log, round):
    """Returns how many ships it compared. Those that share a hex need only be inside it."""
    drawn, sheets = viewer.ships(), log.rounds[round]["ships"]
    afloat = {place: sheet for place, sheet in enumerate(sheets) if sheet["fate"] in ON_THE_WATER}
    for place in afloat.keys() & drawn.keys():
        *point, heading = drawn[place]
        shared = sum(other["at"] == afloat[place]["at"] for other in afloat.values()) > 1
        assert math.dist(point, middle_of(afloat[place]["at"])) < (0.4 if shared else 0.02)
        assert heading == afloat[place]["heading"] or afloat[place]["fate"] == "sinking"
    return len(afloat.keys() & drawn.keys())


def test_in_every_round_each_ship_is_drawn_in_her_logged_hex_on_her_logged_heading(watch):
    log = Log(duel().header, duel().rounds[:9], None)
    viewer = watch(log, round=0)
    for round in range(9):
        assert (viewer.round, assert_as_logged(viewer, log, round)) == (round, 2)
        viewer.press("ArrowRight")


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_page_shows_a_battle_of_every_ruleset(watch, rules):
    log = battles.under(rules)
    viewer = watch(log, link=f"#round={log.last_round // 2}")
    assert assert_as_logged(viewer.press("w"), log, log.last_round // 2) >= 2
    sheet = log.rounds[viewer.round]["ships"][0]
    assert "{}/{}".format(*sheet["hull"]) in viewer.press("n").text("#sheet")
    assert verdict(log.summary()) in viewer.press("End", "Escape").text("#caption")


def test_a_fleet_of_fifty_fits_a_phone(watch):
    log = played("fleet-action")
    viewer = watch(log, width=360)
    assert viewer.path.stat().st_size < 10_000_000
    assert assert_as_logged(viewer, log, 0) == len(log.header["ships"]) >= 50
    assert assert_as_logged(viewer.go_to(12).press("w"), log, 12) > 20
    assert viewer.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert viewer.click("#ships-tab").count("#roster button") == len(log.header["ships"])


def test_stepping_back_to_a_round_shows_exactly_what_playing_forward_to_it_did(watch):
    viewer = watch(duel(), moving=True)
    viewer.page.select_option("#speed", "8")
    forward = [viewer.press("ArrowRight").everything() for _ in range(5)]
    assert viewer.go_to(duel().last_round - 2).press(" ").round == duel().last_round
    viewer.go_to(6)
    for round in (5, 4, 3, 2, 1):
        assert viewer.press("ArrowLeft").everything() == forward[round - 1]
    assert len({shown["#stage"] for shown in forward}) == 5


def test_a_ship_moves_smoothly_through_the_hexes_that_she_sailed(watch, browser):
    log = battles.under_way()
    viewer = watch(log, round=0, moving=True, page=browser.new_page())
    # The clock is ours, so that a busy machine drops no frames.
    viewer.page.clock.install()
    viewer.page.clock.pause_at(viewer.page.evaluate("Date.now()") / 1000 + 3600)
    viewer.page.keyboard.press("ArrowRight")
    seen = []
    for _ in range(20):
        viewer.page.clock.run_for(32)
        seen.append(viewer.ships()[0][:2])
    hexes = [middle_of(at) for at in (log.rounds[0]["ships"][0]["at"], *log.rounds[1]["ships"][0]["path"])]
    assert len(hexes) > 4 and math.dist(seen[-1], hexes[-1]) < 0.02
    assert all(min(math.dist(point, hex) for hex in hexes) < 0.58 for point in seen)
    assert max(map(math.dist, seen, seen[1:])) < 1
    assert viewer.count(".wake") == 2


def test_pausing_rests_on_a_whole_round(watch):
    viewer = watch(duel(), moving=True)
    viewer.page.keyboard.press(" ")
    viewer.page.wait_for_selector('#slider:not([aria-valuenow="0"])')
    assert 0 < viewer.press(" ").round < duel().last_round
    assert assert_as_logged(viewer, duel(), viewer.round) == 2


def test_a_link_opens_its_round_and_the_address_follows_the_round(watch):
    viewer = watch(duel(), link="#round=4")
    assert viewer.round == 4
    assert viewer.press("ArrowLeft").page.url.endswith("#round=3")
    assert watch(duel(), link="#round=99999").round == duel().last_round


def test_a_battle_in_progress_opens_at_its_latest_round_and_keeps_up_when_reloaded(watch):
    viewer = watch(broadside())
    assert (viewer.round, viewer.text("#verdict")) == (2, "The battle so far: 2 rounds.")
    assert "#" not in viewer.press("Home").press("End").page.url
    assert watch(Log(broadside().header, broadside().rounds[:1], None)).press(" ", "ArrowRight", "]").round == 0


def test_clicking_a_ship_shows_her_sheet_arcs_and_orders_at_that_round(watch):
    viewer = watch(broadside(), round=1)
    viewer.page.mouse.click(*viewer.point_of((0, 0)))
    assert "Us" in viewer.settle().text("#sheet h2")
    assert "fire at Them" in viewer.text(".orders")
    assert viewer.count("#arcs .arc") == len(broadside().header["ships"][0]["arcs"]) > 0
    assert "hold fire" in viewer.press("ArrowRight").text(".orders")
    left, full = broadside().rounds[2]["ships"][1]["hull"]
    assert left < full and f"{left}/{full}" in viewer.press("n").text(".gauge")
    assert f"{full}/{full}" in viewer.press("Home").text(".gauge")


def test_clicking_a_line_of_the_story_jumps_there_and_shows_its_dice_and_modifiers(watch):
    viewer = watch(broadside()).click("#story [data-line] >> text=broadside")
    events = broadside().rounds[1]["events"]
    volley = next(event for event in events if event["kind"] == "volley")
    faces = next(event["faces"] for event in events if event.get("roll") == "location")
    working = viewer.text(".working").lower()
    assert viewer.round == 1
    assert all(f"{name} {value:+}" in working for name, value in volley["modifiers"].items())
    assert viewer.page.locator(".working kbd").all_text_contents() == list(map(str, faces))


def test_the_timeline_marks_the_key_events_and_can_be_dragged(watch):
    viewer = watch(duel())
    label = viewer.page.locator("#marks button").last.get_attribute("aria-label")
    assert label.startswith(f"Round {viewer.click('#marks button:last-child').round}: ") and viewer.round > 0
    box = viewer.page.locator("#slider").bounding_box()
    viewer.page.mouse.click(box["x"] + box["width"] * 3 / duel().last_round, box["y"] + 5)
    assert viewer.settle().round == 3


def test_the_camera_can_be_taken_over_and_given_back(watch):
    viewer = watch(duel(), link="#round=3")
    following, mouse = viewer.frame, viewer.page.mouse
    mouse.move(300, 200)
    mouse.down()
    mouse.move(400, 200)
    mouse.up()
    assert viewer.settle().frame["x"] == pytest.approx(following["x"] - 100 / following["scale"])
    taken = viewer.press("-").frame
    assert taken["scale"] < following["scale"]
    assert viewer.press("ArrowRight").frame == taken
    assert viewer.press("ArrowLeft", "f").frame == following


def test_terrain_is_drawn_on_its_own_hexes(watch):
    viewer = watch(battles.off_a_coast()).press("-", "-")
    ground_at = """([x, y]) => [...document.querySelectorAll("#terrain path")]
        .filter((path) => path.isPointInFill(new DOMPoint(x, y).matrixTransform(path.getScreenCTM().inverse())))
        .map((path) => path.getAttribute("class"))"""
    grounds = {(-3, -2): ["land"], (-1, -2): ["sand"], (-2, -1): ["reef"], (-3, 0): [], (-4, 0): ["beyond"]}
    assert {at: viewer.page.evaluate(ground_at, viewer.point_of(at)) for at in grounds} == grounds
    viewer.page.mouse.move(*viewer.point_of((-1, -1)))
    assert viewer.text("#sounding") == "[-1, -1] · sand, 6 ft"


def test_each_kind_of_blow_and_plight_has_a_look_of_its_own(watch):
    log = copy.deepcopy(battles.grappled_and_cut())
    first, second, third = log.rounds[1:]
    blows = [{"kind": "rammed", "ship": "Us", "target": "Them"}, {"kind": "sheared", "ship": "Them", "by": "Us"}]
    first["events"] += [*blows, {"kind": "volley", "ship": "Us", "target": "Them", "damage": 5}]
    second["ships"][0]["gauges"] = second["ships"][0]["gauges"] | {"fire": 1, "irons": 2}
    third["ships"][0]["fate"], third["ships"][1]["fate"] = "struck", "sinking"
    looks = ["[data-cue=ram] .charge", "[data-cue=shear] .splinters", "[data-cue=shot] .tracer", ".hold .rope"]
    looks += [f"[data-plight={plight}]" for plight in ("fire", "irons", "flag", "sinking")]
    viewer = watch(log, round=0)
    shown = [[look for look in looks if viewer.go_to(round).count(look)] for round in (1, 2, 3)]
    assert shown == [looks[:4], looks[3:6], looks[6:]]


def test_the_graphs_give_each_sides_strength_and_odds_and_name_the_turning_points(watch):
    viewer = watch(broadside(), Odds(1_000, [0, 1, 2], [[0.5, 0.5], [0.8, 0.2], [0.81, 0.19]]), round=0)
    assert (viewer.text("#strength .readout"), viewer.text("#odds .readout")) == ("●100%▲100%", "●50%▲50%")
    assert viewer.click(".turning").round == 1
    assert viewer.text("#odds .readout") == "●80%▲20%"
    assert viewer.text(".turn").startswith("Turning point 1, round 1: Blue from 50% to 80%Us fires on Them")


def test_names_with_markup_stay_text(watch):
    viewer = watch(battles.with_markup(), Odds(1_000, [0, 1], [[0.5, 0.5], [0.9, 0.1]]), round=0)
    assert (viewer.text("h1"), viewer.text("#caption")) == (MARKUP[0], MARKUP[1])
    assert viewer.page.title().startswith(MARKUP[0]) and MARKUP[2] in viewer.text("#sides")
    assert f"{MARKUP[0]} fires on {MARKUP[1]}" in viewer.press("End").text("#story")
    assert MARKUP[1] in viewer.click("#ships-tab").text("#roster")
    assert f"fire at {MARKUP[1]}" in viewer.press("n").text("#sheet")
    assert (viewer.count("script"), viewer.count("img")) == (2, 0)


def test_two_fingers_pinch_the_chart(watch):
    viewer = watch(broadside(), width=390)
    before, screen = viewer.frame["scale"], viewer.page.context.new_cdp_session(viewer.page)
    for touch, places in (("touchStart", (100, 300)), ("touchMove", (150, 250)), ("touchEnd", ())):
        fingers = [{"x": x, "y": 250, "id": finger} for finger, x in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": fingers})
    assert viewer.settle().frame["scale"] == pytest.approx(before / 2)
    assert viewer.count("#sheet h2") == 0
