"""Things that a captain of one ship must get right, each played as a user would meet it."""

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Cause, Fate, Reason, Ship
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, simulator_of

AT_ANCHOR = {"start": "anchored", "orders": [{"round": 1, "anchor": True, "fire": "hold"}, {"round": 601}]}


def play(document, battles=200):
    return Simulator(resolve(document)).play(1, range(battles))


def events(simulator, number=0):
    return [event for record in Recorder(simulator, 1, number).play_to_the_end().rounds for event in record["events"]]


def blue_wins(ended):
    return np.mean(ended[BattleState]["winner"] == 0)


@pytest.mark.parametrize(
    ("rules", "hunter", "prey"),
    [("shipwright", "galleon", "cog"), ("powder", "galleon", "lifeboat"), ("oar-and-sail", "warship", "boat")],
)
def test_he_tacks_up_to_a_ship_at_anchor_dead_to_windward_and_takes_her(rules, hunter, prey):
    document = scenario(ship(hunter, at=(0, 20)), ship(prey, **AT_ANCHOR), force=3, rules=rules)
    assert blue_wins(play(document)) >= 0.95


def test_a_galley_rows_to_a_mark_to_windward():
    document = scenario(ship("large-galley", heading="N"), ship("boat", at=(0, 900), **AT_ANCHOR), rules="oar-and-sail")
    document["sides"][0]["objective"] = {"reach": [0, -40], "within": 2}
    ended = play(document, 10)
    # 38 hexes at the slow stroke's 10 inches are 12 rounds, and her rowers have 15 in them.
    assert (ended[Ship]["fate"][:, 0] == Fate.ARRIVED).all() and ended[BattleState]["round"].max() <= 12


def test_a_trireme_that_must_make_a_hex_before_each_turn_comes_back_to_a_raft_that_she_has_passed():
    document = scenario(ship("trireme", heading="S"), ship("raft", at=(1, -1), **AT_ANCHOR), force=3, rules="powder")
    ended = play(document, 50)
    assert blue_wins(ended) == 1 and np.median(ended[BattleState]["round"]) < 50


def test_a_longship_leaves_her_mast_alone_and_brings_a_merchant_to_action_or_loses_her():
    simulator = simulator_of("longship", "large-merchant", rules="oar-and-sail")
    assert np.mean(simulator.play(1, range(400))[BattleState]["reason"] == Reason.ROUND_LIMIT) < 0.03
    assert sum(event["kind"] == "mast_shifted" for event in events(simulator, 3)) <= 1


def test_a_frigate_finds_a_gap_of_five_hexes_in_a_long_bar():
    bar = {"patches": [{"at": [20, -60], "rows": ["ss"] * 70 + [".."] * 5 + ["ss"] * 45}]}
    assert blue_wins(play(scenario(ship("frigate"), ship("cog", at=(40, 0), **AT_ANCHOR), map=bar))) >= 0.95


@pytest.mark.parametrize(("rules", "type"), [("high-seas", "cargo-small"), ("one-roll", "courier")])
def test_he_gets_through_a_channel_one_hex_wide(rules, type):
    land = "." * 20 + "#" * 12 + "." * 28
    chart = {"at": [0, -30], "rows": [land] * 30 + ["." * 60] + [land] * 30}
    document = scenario(ship(type, at=(2, 5)), ship(type, at=(58, 29), **AT_ANCHOR), map=chart, rules=rules)
    document["sides"][0]["objective"] = {"reach": [50, 0], "within": 3}
    assert np.mean(play(document)[Ship]["fate"][:, 0] == Fate.ARRIVED) >= 0.9


def test_he_steers_clear_of_his_own_prize():
    prize = ship("cog", at=(10, 0), heading="W", orders=[{"round": 1, "strike": True}])
    relief = ship("frigate", "Relief", at=(30, 0), heading="W", arrives=100)
    ours = play(scenario(ship("frigate"), [prize, relief], max_rounds=99))[Ship][:, 0]
    assert np.mean(ours["hull"] < ours["hull_full"]) < 0.02


@pytest.mark.parametrize("hexes", [6, 11, 16, 17, 24, 33])
def test_frigates_that_meet_head_on_do_not_sink_each_other_by_collision(hexes):
    ended = play(scenario(ship("frigate"), ship("frigate", at=(hexes, 0), heading="W")), 500)
    assert np.mean(ended[BattleState]["cause"] == Cause.COLLISION) < 0.02


@pytest.mark.parametrize("facing", ["ahead", "astern", "port"])
def test_he_brings_a_fixed_catapult_to_bear_whichever_way_it_faces(facing):
    ours = ship("caravel", outfit=f"medium catapult {facing}", doctrine="gunner")
    ended = play(scenario(ours, ship("cog", at=(20, 5), **AT_ANCHOR), rules="shipwright"), 50)
    assert np.mean(ended[BattleState]["cause"] == Cause.GUNFIRE) >= 0.9
    outfit = {"sides__Blue__outfit": f"medium catapult {facing}"}
    theirs = simulator_of("caravel", "caravel", rules="shipwright", **outfit).play(1, range(200))[Ship][:, 1]
    assert np.mean(theirs["hull"] < theirs["hull_full"]) > 0.5


@pytest.mark.parametrize(
    ("rules", "key", "values"), [("one-roll", "speed", (4, 5, 10)), ("oar-and-sail", "catapults", (0, 1, 2, 4))]
)
def test_a_warship_is_no_worse_for_more_speed_or_more_catapults(rules, key, values):
    battles = 2_000
    wins = [
        blue_wins(
            simulator_of("warship", "warship", rules=rules, **{f"sides__Blue__{key}": value}).play(1, range(battles))
        )
        for value in values
    ]
    noise = 3 * np.sqrt(2 * 0.25 / battles)
    assert (wins >= np.maximum.accumulate(wins) - noise).all(), wins


@pytest.mark.parametrize(
    ("rules", "type", "unarmed"), [("high-seas", "brig", "lorca"), ("shipwright", "galleon", "knarr")]
)
def test_he_stops_to_batter_a_ship_that_lies_at_anchor_and_anchors_if_there_is_a_current(rules, type, unarmed):
    prey = ship(unarmed, at=(12, 8), hull=900, **({"sailors": 400} if unarmed == "lorca" else {}), **AT_ANCHOR)
    current = {"current": {"to": "S", "speed": 1}}
    ours = ship(type, doctrine="gunner")
    kinds = {
        event["kind"]
        for event in events(Simulator(resolve(scenario(ours, prey, rules=rules, map=current, max_rounds=60))))
        if event["ship"] == "Us"
    }
    assert kinds & {"anchored", "rode"}
    rounds = Recorder(Simulator(resolve(scenario(ours, prey, rules=rules, max_rounds=40))), 1).play_to_the_end().rounds
    assert sum(record["ships"][0]["speed"] == 0 for record in rounds[1:]) >= 5
