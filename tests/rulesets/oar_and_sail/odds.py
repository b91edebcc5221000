"""Whole battles, for the rulesets that share oar-and-sail's wind."""

import numpy as np

from navalsim.battle.recorder import Recorder
from navalsim.engine.core import BattleState, Reason, Ship
from tests.support.harness import simulator_of
from tests.support.telling import is_told

BATTLES = 2_000


def assert_even(vessel, rules):
    battles = simulator_of(vessel, vessel, rules=rules).play(1, range(BATTLES))[BattleState]
    blue, red = (np.count_nonzero(battles["winner"] == side) for side in (0, 1))
    assert blue + red > BATTLES / 2
    assert abs(blue - red) < 4 * np.sqrt(blue + red)
    assert np.mean(battles["reason"] == Reason.ROUND_LIMIT) < 0.03


def veteran_share(vessel, rules):
    winners = simulator_of(vessel, vessel, rules=rules, sides__Red__captain="random").play(1, range(BATTLES))[
        BattleState
    ]["winner"]
    return np.mean(winners[winners >= 0] == 0)


def assert_plays_to_a_story(name):
    simulator = simulator_of(name)
    bulk = simulator.play(1, range(4))
    for number in range(4):
        recorder = Recorder(simulator, 1, number).play_to_the_end()
        assert recorder.batch[Ship][0].tolist() == bulk[Ship][number].tolist()
        for event in (event for record in recorder.rounds for event in record["events"]):
            assert is_told(event, simulator.setup.book.name)
