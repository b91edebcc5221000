"""A battle is the same whether its rules are interpreted or compiled."""

import json

import pytest

from navalsim.battle import Game
from navalsim.engine.modes import Mode, running
from navalsim.match import Match
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.resolve import resolve
from tests.harness import game_of
from tests.promises.random_scenarios import RULESETS, random_scenario


def assert_the_same_both_ways(game, seed, rounds=100_000):
    """Every record of the log, dice and all, and every byte of the state after each round."""
    with running(Mode.INTERPRETED):
        interpreted = Match(game, seed)
    with running(Mode.COMPILED):
        compiled = Match(game, seed)
    while True:
        assert interpreted.rounds[-1] == compiled.rounds[-1]
        for kind, array in interpreted.batch.arrays.items():
            for field in array.dtype.names:
                assert (array[field] == compiled.batch[kind][field]).all(), (interpreted.round, kind.__name__, field)
        if interpreted.over or interpreted.round == rounds:
            break
        for match, mode in (interpreted, Mode.INTERPRETED), (compiled, Mode.COMPILED):
            with running(mode):
                match.play({"orders": match.captains_orders()})
    assert interpreted.round > 0
    assert json.dumps(interpreted.rounds) == json.dumps(compiled.rounds)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_gives_the_same_log_both_ways(name):
    assert_the_same_both_ways(game_of(name), 1)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(12))
def test_a_random_scenario_gives_the_same_log_both_ways(rules, seed):
    assert_the_same_both_ways(Game(resolve(random_scenario(rules, seed))), seed)


def test_an_admirals_playouts_choose_the_same_orders_both_ways():
    game = game_of("frigate-duel", sides__Blue__captain="admiral", ships__Heron__at=[10, 3])
    assert_the_same_both_ways(game, 1, rounds=2)
