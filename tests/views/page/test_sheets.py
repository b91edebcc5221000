"""Sheets and the closing table, in headless Chromium."""

import copy

import pytest

from navalsim.engine.core import Cause
from navalsim.logs.log import Log
from navalsim.scenario.loading import bundled_scenarios
from navalsim.telling.library import story_for
from navalsim.views.page.contents import contents_of
from navalsim.views.page.fates import CAUSES
from tests.support.harness import simulator_of
from tests.views.page.battles import broadside, duel, opening, played, under_way


def ended(*fates, cause=Cause.RAM):
    """Us, who was coming about, meets these fates in rounds 1 and on."""
    log = copy.deepcopy(under_way())
    for record, fate in zip(log.rounds[1:], fates, strict=True):
        record["ships"][0]["fate"] = fate
        record["ships"][0]["gauges"] = record["ships"][0]["gauges"] | {"maneuver": 2, "next_heading": 5}
    log.rounds[1]["state"]["ship.cause"] = [cause.value, 0]
    return log


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_every_gauge_without_a_full_value_has_a_label(scenario):
    simulator = simulator_of(scenario)
    story = story_for(simulator.setup.book.name)
    readouts = {gauge.name: story.readout(gauge.name) for gauge in simulator.plan.gauges if not gauge.full}
    assert [name for name, each in readouts.items() if not each.label and each.role != "next_heading"] == []


def test_a_gauge_is_shown_in_words_with_its_unit(watch):
    log = copy.deepcopy(opening("shipwrights-wager", rounds=15))
    log.rounds[1]["ships"][0]["gauges"] = log.rounds[1]["ships"][0]["gauges"] | {"allowance": 61, "steering": 1}
    facts = watch(log, round=1).press("n").facts()
    assert (facts["May turn by"], facts["Steering jammed for"]) == ("61 degrees", "1 round")


def test_the_kraken_has_arms_and_hit_points_and_nothing_of_a_ship(watch):
    log = played("sea-monster")
    round, grip = next((r["round"], e) for r in log.rounds for e in r["events"] if e["kind"] == "monster_gripped")
    viewer = watch(log, round=round).press("n", "n", "n")
    assert viewer.page.locator(".gauge > span:first-child").all_text_contents() == ["Hit points"]
    facts = viewer.facts()
    assert facts.keys() == {"Hex", "Heading", "Speed", "Arms", "Has hold of"} and facts["Arms"] == "8"
    assert facts["Has hold of"].startswith(f"{grip['target']}, with {grip['arms']} arm")


def test_a_wreck_says_when_and_why_and_is_no_longer_sailed(watch):
    viewer = watch(ended("struck", "sinking", "sunk"), round=1).press("n")
    assert (viewer.text("#sheet .ending"), viewer.facts()["Heading"]) == ("Struck in round 1 (ram).", "E")
    assert not viewer.facts().keys() & {"Speed", "She is", "Comes about in", "Rudder"}
    words = "Struck in round 1 (ram), began to sink in round 2 and sank in round 3."
    assert (viewer.press("End").text("#sheet .ending"), list(viewer.facts())) == (words, ["Last at"])
    assert viewer.count(".arc, .arcs, .orders") == 0


def test_causes_are_numbered_as_the_engine_saves_them():
    assert [cause or "none" for cause in CAUSES] == [cause.name.lower() for cause in Cause]


def test_a_log_without_saved_state_blames_what_harmed_her_most():
    log = copy.deepcopy(broadside())
    log.rounds[2]["ships"][1]["fate"] = "sinking"
    for record in log.rounds:
        del record["state"]
    assert contents_of(log)["rounds"][2]["ships"][1]["end"] == "began to sink in round 2 (gunfire)"


def test_a_ship_that_the_referee_brings_back_has_not_ended():
    ends = [record["ships"][0]["end"] for record in contents_of(ended("struck", "afloat", "escaped"))["rounds"]]
    assert ends == ["", "struck in round 1 (ram)", "", "escaped in round 3"]


def test_a_battle_closes_with_a_table_of_how_each_ship_fared(watch):
    log = duel()
    viewer = watch(log, round=log.last_round)
    rows = viewer.page.locator("#closing tbody tr:not(.side)")
    for place, ship in enumerate(log.summary()["ships"]):
        amounts = ["{hull_left}/{hull}".format_map(ship), "{hands_left}/{hands}".format_map(ship)]
        assert rows.nth(place).locator("td").all_text_contents() == amounts
        assert ("in action" in rows.nth(place).text_content()) == (ship["fate"] == "afloat")
    assert log.result["winner"] in viewer.text("#closing .side:has(em)")
    assert rows.last.bounding_box()["y"] < 680
    assert log.header["ships"][0]["name"] in viewer.click("#closing button").text("#sheet h2")
    assert watch(Log(log.header, log.rounds[:3], None)).count("#closing") == 0


def test_a_ship_that_changes_side_changes_colour_and_counts_for_her_new_side(watch):
    log = copy.deepcopy(under_way())
    log.rounds[2]["ships"][1]["side"] = log.header["sides"][0]["name"]
    viewer = watch(log, round=2)
    colours = viewer.page.eval_on_selector_all(".vessel", "(all) => all.map((each) => each.getAttribute('color'))")
    assert len(colours) == 2 and len(set(colours)) == 1
    assert "2 of 2 in action" in viewer.text("#sides li") and viewer.text("#strength .readout") == "●100%▲0%"
    assert "(formerly Red)" in viewer.press("n", "n").text("#sheet .scene")


def test_in_a_sides_view_a_ship_is_off_the_page_until_sighted_and_faint_where_she_was_last_seen(watch):
    log = copy.deepcopy(under_way())
    log.header["ships"][1]["captain"] = "unknown"
    seen = log.rounds[1]["ships"][1] | {"path": []}
    sheets = [seen | {"fate": "unsighted", "at": [0, 0]}, seen, *[seen | {"fate": "unseen", "last_seen": 1}] * 2]
    for record, sheet in zip(log.rounds, sheets, strict=True):
        record["ships"][1], record["visibility"] = sheet, 6
    viewer = watch(log, round=0).click("#ships-tab")
    assert list(viewer.ships()) == [0] and "Them" not in viewer.text("#roster") + viewer.text("#labels")
    assert "visibility 6 hexes" in viewer.text("#wind")
    sighted = viewer.press("ArrowRight", "w").ships()[1]
    assert viewer.press("End", "n", "n").ships()[1] == pytest.approx(sighted, abs=0.01)
    assert float(viewer.page.get_attribute(".vessel[data-ship='1']", "opacity")) < 0.5
    assert "last seen in round 1" in viewer.text(".label[data-ship='1']")
    assert viewer.facts().keys() & {"Last at", "Hex", "Speed"} == {"Last at"}
    assert viewer.count(".arc, .orders, #sheet .ending") == 0
