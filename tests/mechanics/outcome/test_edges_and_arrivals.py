"""Who has left by a map's edge, and where a reinforcement comes in."""

import numpy as np
import pytest

from navalsim import grid
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.captains.command import Doctrine, Intent
from navalsim.engine.core import BattleState, Fate, Reason, Ship
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from tests.mechanics.outcome.cases import AT_ANCHOR, SAILERS
from tests.support.harness import Trial, at_sea, scenario, ship, still

MAP = {"rows": ["." * 60] * 44}


def at_the_edge(rules="high-seas", objective=None, **keys):
    """We are on the southern row, heading south."""
    ours, theirs = ship(SAILERS[rules], at=(30, 43), heading="S"), ship(SAILERS[rules], at=(30, 2), heading="S")
    document = scenario(ours, theirs, rules=rules, **({"map": MAP} | keys))
    document["sides"][0]["objective"] = objective or {}
    return Trial(document)


def hexes_between(one, other):
    (q, r), (p, s) = grid.axial(*one), grid.axial(*other)
    return grid.distance(q - p, r - s)


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize(
    ("orders", "objective", "fate"),
    [
        ({}, None, "escaped"),
        ({"by_captain": True}, None, "afloat"),
        ({"by_captain": True, "flee": True}, None, "escaped"),
        ({"by_captain": True}, "escape", "escaped"),
    ],
)
def test_only_a_ship_that_means_to_leave_has_left(rules, orders, objective, fate):
    sheet = at_the_edge(rules, objective).order(**orders).play().sheet()
    assert sheet["at"][1] > 43 and sheet["fate"] == fate


def test_a_players_ship_that_drifts_over_stays_in_action():
    current = MAP | {"current": {"to": "S", "speed": 1}}
    battle = Trial(scenario(still("frigate", at=(30, 43)), still("frigate", at=(30, 2)), map=current))
    sheet = battle.order(speed=0).play(3).sheet()
    assert (sheet["at"], sheet["fate"]) == ([30, 46], "afloat")


def test_so_does_one_whose_turn_away_comes_too_late():
    battle = at_the_edge()
    battle.dice["maneuver"] = 4
    sheet = battle.order(steer="NE").play().sheet()
    assert sheet["at"][1] > 43 and sheet["fate"] == "afloat"


def test_once_over_she_is_on_open_sea_and_must_get_away_as_she_would_there():
    battle = at_the_edge().order(by_captain=True).play()
    assert battle.order(flee=True).play(3).sheet()["fate"] == "afloat"


def test_written_orders_steer_her_over():
    ours = ship("frigate", at=(30, 43), heading="S", orders=[{"round": 1, "steer": "S"}])
    recorder = Recorder(Simulator(resolve(scenario(ours, ship("frigate", at=(30, 2)), map=MAP))), 1).play_to_the_end()
    assert (recorder.result()["reason"], recorder.round) == ("escaped", 1)


def test_a_duel_on_a_small_map_is_fought_out():
    document = scenario(ship("frigate", at=(18, 22)), ship("frigate", at=(42, 22), heading="W"), map=MAP)
    ended = Simulator(resolve(document)).play(1, range(300), [Intent])
    assert (ended[Intent]["tactic"][ended[Ship]["fate"] == Fate.ESCAPED] == Doctrine.RUNNER).all()
    assert np.mean(np.isin(ended[BattleState]["reason"], (Reason.ROUND_LIMIT, Reason.LOST_CONTACT))) < 0.05


def test_a_reinforcement_comes_in_beside_a_prize_that_lies_in_her_hex():
    guard = ship("brig", at=(30, 0), start="anchored", orders=[AT_ANCHOR[0], {"round": 3, "strike": True}])
    relief = ship("frigate", "Relief", at=(30, 0), heading="W", arrives=10)
    recorder = Recorder(Simulator(resolve(scenario(ship("frigate", at=(-60, 0)), [guard, relief]))), 1)
    while recorder.round < 9:
        recorder.play({"orders": recorder.captains_orders()})
    sheet = recorder.sheets()[2]
    assert sheet["fate"] == "afloat" and hexes_between(sheet["at"], (30, 0)) == 1


def test_eight_for_one_hex_fill_it_and_the_ring_round_it_and_start_the_next():
    late = [ship("brig", f"Late {number}", at=(0, 20), arrives=2) for number in range(8)]
    battle = at_sea([ship("frigate"), *late]).play()
    places = [tuple(battle.sheet(each["name"])["at"]) for each in late]
    assert len(set(places)) == 8 and len(battle.events("joined")) == 8
    assert sorted(hexes_between(place, (0, 20)) for place in places) == [0, 1, 1, 1, 1, 1, 1, 2]


def test_she_takes_the_nearest_hex_that_floats_her_and_is_on_the_map():
    chart = {"rows": [".s#.....", "#s#.....", "#.#....."]}
    ours = [ship("frigate", start="anchored"), ship("brig", "Late", arrives=2)]
    battle = at_sea(ours, ship("frigate", at=(7, 1), start="anchored"), map=chart)
    assert battle.order(anchor=True).order("Them", anchor=True).play().sheet("Late")["at"] in ([1, 2], [3, 0], [3, 1])


def test_where_ships_share_hexes_she_comes_in_at_her_own():
    ours = [ship("frigate", start="anchored"), ship("frigate", "Late", arrives=2)]
    sheet = at_sea(ours, rules="powder").order(anchor=True).play().sheet("Late")
    assert (sheet["at"], sheet["fate"]) == ([0, 0], "afloat")
