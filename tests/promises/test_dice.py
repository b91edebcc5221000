"""Dice are a pure function of seed, battle, round, ship, purpose and index; and state is integers."""

import zlib

import numpy as np
import pytest
from scipy import stats

from navalsim.battle.recorder import Recorder
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import face_of, key_of, streams_of
from navalsim.scenario.loading import bundled_scenarios
from tests.support.harness import simulator_of

OUTCOME = ("round", "winner", "reason", "cause", "ship_rounds")
FATE = ("fate", "hull", "hands", "q", "r", "heading")


def outcomes(ended):
    ships = [ended[Ship][field] for field in FATE]
    return np.column_stack([*(ended[BattleState][field] for field in OUTCOME), *ships]).tolist()


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_a_battle_is_the_same_alone_and_logged_as_in_a_batch(scenario):
    simulator = simulator_of(scenario)
    in_bulk = outcomes(simulator.play(7, range(6)))
    for number in (0, 5):
        logged = Recorder(simulator, 7, number).play_to_the_end()
        assert outcomes(logged.snapshot()) == [in_bulk[number]]
        assert logged.round > 1


@pytest.mark.parametrize("fleets", [("frigate", "2 brig"), ("2 trireme", "quadrireme + longship")])
def test_the_size_of_the_batch_changes_nothing(fleets):
    simulator = simulator_of(*fleets)
    whole = outcomes(simulator.play(3, range(120)))
    assert len({tuple(row) for row in whole}) > 100
    for size in (7, 50):
        assert outcomes(simulator.play(3, range(120), size=size)) == whole
    assert outcomes(simulator.play(3, range(61, 64), size=1)) == whole[61:64]


def test_nearby_seeds_share_no_battles():
    numbers = np.arange(100_000)
    streams = np.concatenate([streams_of(seed, numbers) for seed in (0, 1, 2, 2**64 - 1)])
    assert len(np.unique(streams)) == 400_000


def test_two_variants_share_their_dice():
    def first_rolls(**settings):
        recorder = Recorder(simulator_of("frigate-duel", **settings), 5)
        events = recorder.play({"orders": {"Valiant": {"steer": "S"}, "Heron": {"steer": "S"}}})["events"]
        return [event for event in events if event["kind"] == "roll"]

    assert first_rolls() == first_rolls(ships__Heron__hull=30, wind__force=5)
    assert len(first_rolls()) == 2


def test_a_ships_dice_go_by_her_side_and_name():
    assert len({key_of(side, name) for side in ("Blue", "Red") for name in ("Heron", "Heron 2")}) == 4


def test_a_die_is_splitmix64_of_its_coordinates():
    """Worked out again in Python's own integers, which pins the dice on every platform."""

    def mix(bits):
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    stream = mix((mix(9 ^ 0x2545F4914F6CDD1D) + 4 * 0xD1B54A32D192ED03) % 2**64)
    dice = mix((stream + 0x9E3779B97F4A7C15) % 2**64)
    bits = mix(((dice ^ key_of("Blue", "Valiant")) + (zlib.crc32(b"maneuver") >> 1) * 0xD1B54A32D192ED03) % 2**64)
    events = Recorder(simulator_of("frigate-duel"), 9, 4).play({"orders": {"Valiant": {"steer": "S"}}})["events"]
    assert events[0]["faces"] == [((bits >> 32) * 8 >> 32) + 1]


@pytest.mark.filterwarnings("ignore:overflow encountered")
def test_faces_are_even_and_neighbouring_dice_are_unrelated():
    key = np.uint64(key_of("Blue", "Valiant"))
    faces = [[face_of(dice, key, 11, 6, index) for index in (0, 1)] for dice in streams_of(1, np.arange(3_600))]
    pairs = np.bincount([6 * (first - 1) + second - 1 for first, second in faces], minlength=36)
    assert stats.chisquare(pairs).pvalue > 0.001


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_all_state_and_every_table_is_integers(scenario):
    simulator = simulator_of(scenario)
    dtypes = [kind.dtype for kind in (*simulator.template.arrays, *simulator.common)]
    kinds = {dtype[name].base.kind for dtype in dtypes for name in dtype.names}
    assert kinds == {"b", "i", "u"}
