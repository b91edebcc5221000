"""What the page and the pictures make of a log, without a browser."""

import copy
from typing import get_args

import pytest

from navalsim.logs.write import log_of
from navalsim.telling.descriptions import Cue
from navalsim.telling.library import story_for
from navalsim.views.page import write_page
from navalsim.views.page.export import ASSETS
from navalsim.views.ship_status import holds_of, statuses_of
from navalsim.views.side_colours import side_colours
from navalsim.views.strength import strength_of
from tests.support.harness import staged, still
from tests.views.page.battles import broadside, duel, grappled_and_cut, under_way


def test_a_duel_of_six_hundred_rounds_makes_a_page_under_a_megabyte(tmp_path):
    tables = {"damage": {"casualty_percent": 0, "location_percent": [100, 0, 0]}, "missiles": {"percent": [0] * 4}}
    battle = staged(still("frigate", hull=10_000), still("frigate", at=(0, 8), hull=10_000), tables=tables)
    battle.dice = {"sinking": 100}
    write_page(log_of(battle.order(fire=True).order("Them", fire=True).play(600).recorder), tmp_path / "duel.html")
    assert len(battle.events("volley")) > 500
    assert (tmp_path / "duel.html").stat().st_size < 1_000_000


def test_one_battle_always_gives_the_same_page(tmp_path):
    for name in ("one.html", "other.html"):
        write_page(duel(), tmp_path / name)
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "other.html").read_bytes()


def test_every_cue_is_known_to_the_page():
    cues = {telling.cue for telling in story_for("any").events.values() if isinstance(telling.cue, str)}
    assert cues == set(get_args(Cue))
    icons = (ASSETS / "icons.js").read_text(encoding="utf-8")
    assert [cue for cue in cues if f"  {cue}: [" not in icons] == []


def test_strength_is_hull_scaled_by_people_and_a_lost_ship_counts_for_nothing():
    log = copy.deepcopy(broadside())
    log.rounds[1]["ships"][1] |= {"hull": [30, 60], "hands": [80, 100]}
    log.rounds[2]["ships"][1]["fate"] = "struck"
    assert strength_of(log) == [[1, 1], [1, 0.4], [1, 0]]


def test_lines_show_from_the_throw_until_they_are_cast_off():
    holds = [[(hold["ship"], hold["target"]) for hold in round] for round in holds_of(grappled_and_cut())]
    assert holds == [[], [(0, 1)], [(0, 1)], []]


def test_ships_lashed_before_the_battle_show_their_lines():
    battle = staged(
        [still("frigate", at=(9, 9)), still("frigate", "Lashed", lashed_to="Them")], still("frigate", at=(0, 1))
    )
    assert [(hold["ship"], hold["target"]) for hold in holds_of(log_of(battle.recorder))[0]] == [(1, 2)]


@pytest.mark.parametrize(("rules", "gauge"), [("high-seas", "fire"), ("shipwright", "fires")])
def test_a_ship_is_on_fire_by_either_rulesets_gauge(rules, gauge):
    log = copy.deepcopy(under_way())
    log.header["rules"] = rules
    log.rounds[1]["ships"][0]["gauges"][gauge] = 1
    assert statuses_of(log)[1] == [["on fire"], []]


def test_a_monster_holds_a_ship_until_its_last_arm_is_hacked_away():
    log = copy.deepcopy(under_way())
    log.rounds[1]["events"].append({"kind": "monster_gripped", "ship": "Them", "target": "Us", "arms": 3})
    for round, left in ((2, 1), (3, 0)):
        log.rounds[round]["events"].append({"kind": "arms_hacked", "ship": "Them", "by": "Us", "left": left})
    assert [[(hold["lines"], hold["gear"]) for hold in round] for round in holds_of(log)] == [
        [],
        [(3, "arms")],
        [(1, "arms")],
        [],
    ]


def test_a_ship_is_aground_until_she_is_refloated():
    log = copy.deepcopy(grappled_and_cut())
    log.rounds[1]["events"].append({"kind": "ran_aground", "ship": "Them"})
    log.rounds[3]["events"].append({"kind": "refloated", "ship": "Them"})
    assert [round[1] for round in statuses_of(log)] == [[], ["aground"], ["aground"], []]


@pytest.mark.parametrize("sides", [["Red", "Blue"], ["Pirates", "Blue squadron"]])
def test_a_side_named_for_a_colour_wears_it_wherever_it_is_listed(sides):
    blue, red = side_colours(["Blue", "Red"])
    assert [colours.on_sea for colours in side_colours(sides)] == [red.on_sea, blue.on_sea]


def test_thirty_sides_are_all_told_apart():
    assert len(set(side_colours([f"Side {number}" for number in range(30)]))) == 30
