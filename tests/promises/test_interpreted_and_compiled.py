"""A battle is the same whether its rules are interpreted or compiled."""

import json

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.modes import Mode, running
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.resolve import resolve
from tests.promises.random_scenarios import RULESETS, random_scenario
from tests.support.harness import simulator_of


def assert_the_same_both_ways(simulator, seed, rounds=100_000):
    """Every record of the log, dice and all, and every byte of the state after each round."""
    with running(Mode.INTERPRETED):
        interpreted = Recorder(simulator, seed)
    with running(Mode.COMPILED):
        compiled = Recorder(simulator, seed)
    while True:
        assert interpreted.rounds[-1] == compiled.rounds[-1]
        for kind, array in interpreted.batch.arrays.items():
            for field in array.dtype.names:
                assert (array[field] == compiled.batch[kind][field]).all(), (interpreted.round, kind.__name__, field)
        if interpreted.over or interpreted.round == rounds:
            break
        for recorder, mode in (interpreted, Mode.INTERPRETED), (compiled, Mode.COMPILED):
            with running(mode):
                recorder.play({"orders": recorder.captains_orders()})
    assert interpreted.round > 0
    assert json.dumps(interpreted.rounds) == json.dumps(compiled.rounds)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_gives_the_same_log_both_ways(name):
    assert_the_same_both_ways(simulator_of(name), 1)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(12))
def test_a_random_scenario_gives_the_same_log_both_ways(rules, seed):
    assert_the_same_both_ways(Simulator(resolve(random_scenario(rules, seed))), seed)


def test_an_admirals_playouts_choose_the_same_orders_both_ways():
    simulator = simulator_of("frigate-duel", sides__Blue__captain="admiral", ships__Heron__at=[10, 3])
    assert_the_same_both_ways(simulator, 1, rounds=2)
