"""Listing ships or sides in another order changes nothing."""

import copy

import numpy as np
import pytest

from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.scenario.loading import Source, bundled_scenarios
from navalsim.scenario.resolve import resolve
from tests.promises.random_scenarios import RULESETS, random_scenario


def reversed_order(document):
    document = copy.deepcopy(document)
    document["sides"].reverse()
    for side in document["sides"]:
        side["ships"].reverse()
    return document


def by_name(document, battles):
    setup = resolve(document)
    ended = Simulator(setup).play(11, range(battles))
    sides = np.array([*(side.name for side in setup.sides), ""])
    ships = {
        ship.name: ended[Ship][["fate", "hull", "hands", "q", "r"]][:, n].tolist() for n, ship in enumerate(setup.ships)
    }
    return (
        sides[ended[BattleState]["winner"]].tolist(),
        ended[BattleState][["round", "reason", "cause"]].tolist(),
        ships,
    )


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_a_bundled_scenario_plays_the_same_backwards(scenario):
    setup = Source((scenario,)).load()
    battles = max(2, 200 // len(setup.ships))
    assert by_name(setup.document, battles) == by_name(reversed_order(setup.document), battles)


def test_two_fleets_play_the_same_backwards():
    document = Source(("2 brig + corvette", "frigate + trireme + cog")).load().document
    assert by_name(document, 60) == by_name(reversed_order(document), 60)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(6))
def test_a_crowded_random_scenario_plays_the_same_backwards(rules, seed):
    document = random_scenario(rules, seed)
    assert by_name(document, 12) == by_name(reversed_order(document), 12)
