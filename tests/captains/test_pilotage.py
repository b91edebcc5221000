import itertools

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Fate, Reason, Ship
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, simulator_of

ISLAND = {"patches": [{"at": [24, -7], "rows": ["*" * 12, *["*" + "#" * 10 + "*"] * 13, "*" * 12]}]}


def groundings_under_control(simulator, battles):
    """How often a ship that was not in irons struck, and in how many rounds."""
    found = rounds = 0
    for number in range(battles):
        records = Recorder(simulator, 1, number).play_to_the_end().rounds
        rounds += len(records)
        for before, record in itertools.pairwise(records):
            mishaps = {event["ship"] for event in record["events"] if event["kind"] == "in_irons"}
            for event in record["events"]:
                if event["kind"] == "ran_aground" and event["ship"] not in mishaps:
                    found += not before["ships"][simulator.setup.ship_index(event["ship"])]["gauges"]["irons"]
    return found, rounds


def test_the_convoy_never_sails_onto_a_shoal():
    found, rounds = groundings_under_control(simulator_of("shoal-convoy"), 25)
    assert found == 0 and rounds > 500


@pytest.mark.parametrize("type", ["frigate", "trireme", "longship"])
def test_ships_find_each_other_round_an_island_without_touching_it(type):
    simulator = Simulator(resolve(scenario(ship(type), ship(type, at=(60, 0), heading="W"), map=ISLAND)))
    assert groundings_under_control(simulator, 25)[0] == 0
    ended = simulator.play(1, range(200))[BattleState]
    assert np.mean(np.isin(ended["reason"], (Reason.ROUND_LIMIT, Reason.ESCAPED))) < 0.15


def test_he_finds_a_way_through_a_gap_to_his_goal_and_stays_on_the_map():
    rows = ["." * 40 + ("...." if 36 <= row < 48 else "####") + "." * 46 for row in range(60)]
    document = scenario(
        ship("schooner-medium", at=(4, 15)),
        ship(
            "boat", at=(0, 0), start="anchored", orders=[{"round": 600, "anchor": True}, {"round": 1, "anchor": True}]
        ),
        map={"rows": rows},
    )
    document["sides"][0]["objective"] = {"reach": [80, 20], "within": 5}
    simulator = Simulator(resolve(document))
    assert np.mean(simulator.play(1, range(100))[Ship]["fate"][:, 0] == Fate.ARRIVED) > 0.9
    assert groundings_under_control(simulator, 25)[0] == 0


def test_he_beats_up_to_a_goal_dead_to_windward():
    document = scenario(
        ship("frigate"),
        ship("boat", at=(0, 500), start="anchored", orders=[{"round": 1, "anchor": True}, {"round": 600}]),
    )
    document["sides"][0]["objective"] = {"reach": [0, -100], "within": 5}
    ended = Simulator(resolve(document)).play(1, range(100))
    # Close-hauled it is 200 hexes, or 24 rounds, before any time is lost in wearing.
    assert (ended[Ship]["fate"][:, 0] == Fate.ARRIVED).all() and np.median(ended[BattleState]["round"]) < 80


def test_a_shallow_ship_runs_for_the_shoals():
    bank = {"patches": [{"at": [-40, 25], "rows": ["2" * 200] * 12}]}

    def escapes(**chart):
        document = scenario(
            ship("cargo-small", heading="SE", draft_ft=8), ship("frigate", at=(-22, -4), heading="SE"), **chart
        )
        return np.mean(Simulator(resolve(document)).play(1, range(300))[Ship]["fate"][:, 0] == Fate.ESCAPED)

    assert escapes(map=bank) > 1.5 * escapes()


def test_an_escort_tows_her_dismasted_ward_to_harbour():
    ours = [
        ship("frigate", at=(0, -1), heading="S"),
        ship("cog", "Ward", heading="S", damage={"masts_lost": 2, "masts_mended": 13}),
    ]
    document = scenario(
        ours, ship("boat", at=(300, 0), start="anchored", orders=[{"round": 1, "anchor": True}, {"round": 600}])
    )
    document["sides"][0]["objective"] = {"protect": "Ward", "reach": [0, 60]}
    recorder = Recorder(Simulator(resolve(document)), 1).play_to_the_end()
    assert any(event["kind"] == "tow_passed" for record in recorder.rounds for event in record["events"])
    assert (recorder.result()["winner"], recorder.rounds[-1]["ships"][1]["fate"]) == ("Blue", "arrived")


@pytest.mark.parametrize("name", ["shoal-convoy", "squadron-action", "trireme-battle"])
def test_consorts_seldom_run_foul_of_each_other(name):
    simulator = simulator_of(name)
    side = {given.name: given.side for given in simulator.setup.ships}
    events = [
        e for number in range(20) for r in Recorder(simulator, 1, number).play_to_the_end().rounds for e in r["events"]
    ]
    assert sum(e["kind"] == "collided" and side[e["ship"]] == side[e["other"]] for e in events) <= 4


def test_a_frigate_runs_down_a_slower_merchant_through_the_fire_of_her_stern_chasers():
    """She makes 9 hexes to the merchant's 7, so only irons or damage aloft should let the merchant go."""
    document = scenario(ship("cargo-small", heading="SE"), ship("frigate", at=(-22, -4), heading="SE"))
    assert np.mean(Simulator(resolve(document)).play(1, range(300))[Ship]["fate"][:, 0] == Fate.ESCAPED) < 0.5
