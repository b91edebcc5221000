"""`best-fleet`: its search on made-up games, whose answers are known, and then on real ships."""

from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from navalsim.studies import replies
from navalsim.studies.arena import Draws
from navalsim.studies.best_fleet import beaten_by, best_fleet, ranked
from navalsim.studies.market import Market
from navalsim.studies.matrix import matrix
from navalsim.studies.replies import Replies
from navalsim.studies.statistics import Moments


def every_fleet(costs, budget, most):
    counts = product(*(range(min(most, budget // cost) + 1) for cost in costs))
    return [fleet for fleet in counts if 0 < sum(fleet) <= most and np.dot(fleet, costs) <= budget]


def searched(market, chance, seed):
    dice = np.random.default_rng(seed)

    def play(wanted):
        played = [Moments(2) for _ in wanted]
        for moments, (matchup, numbers) in zip(played, wanted, strict=True):
            moments.add(2 * (dice.random(len(numbers)) < chance(*matchup)))
        return played

    search = Replies(market, 600, Draws(seed), play)
    search.search()
    return search


def test_a_market_has_every_fleet_within_the_budget_and_no_other():
    market = Market((7, 3, 50, 2), 20, 6)
    fleets = every_fleet(market.costs, 20, 6)
    assert sorted(market.every_fleet()) == fleets
    draws = Draws(1)
    drawn = [market.at_random(draws) for _ in range(30)]
    assert {*drawn, *(near for fleet in drawn for near in market.neighbours(fleet, market.kinds))} <= set(fleets)


@pytest.mark.parametrize("seed", range(8))
def test_the_search_finds_a_fleet_that_trying_every_one_cannot_much_better(seed):
    dice = np.random.default_rng(seed)
    costs = dice.integers(3, 30, 5)
    strengths, market = costs * dice.uniform(0.6, 1.4, 5), Market(tuple(costs.tolist()), 70, 8)

    def chance(one, other):
        return expit(6 * np.log(strengths @ one / (strengths @ other)))

    search, fleets = searched(market, chance, seed), every_fleet(costs, 70, 8)
    best = ranked(search)[0]
    assert search.settled and not beaten_by(search, best)
    assert max(chance(fleet, best) for fleet in fleets) < 0.55
    assert len(search.tried) < len(fleets) or search.every_fleet


def test_fleets_that_beat_each_other_in_a_circle_are_each_chosen_a_third_of_the_time():
    def chance(one, other):
        ours, theirs = one.index(1), other.index(1)
        return float(theirs == 3) if 3 in (ours, theirs) else 0.8 if (ours - theirs) % 3 == 1 else 0.2

    search = searched(Market((10, 10, 10, 10), 10, 20), chance, 1)
    assert {fleet.index(1): share for fleet, share in search.mix.items()} == pytest.approx(
        dict.fromkeys(range(3), 1 / 3), abs=0.06
    )
    assert all(beaten_by(search, fleet) for fleet in search.found)


COSTS = {"types.frigate.cost": 5, "types.brig.cost": 2, "types.cog.cost": 3, "max_rounds": 100}


def test_best_fleet_agrees_with_a_matrix_of_every_fleet(monkeypatch):
    types = ("frigate", "brig", "cog")
    fleets = [
        " + ".join(f"{count} {name}" for count, name in zip(fleet, types, strict=True) if count)
        for fleet in every_fleet((5, 2, 3), 6, 20)
    ]
    table = matrix(*fleets, battles=60, seed=2, settings=COSTS)
    for every_fleet_up_to in (80, 0):  # trying them all, and searching
        monkeypatch.setattr(replies, "EVERY_FLEET_UP_TO", every_fleet_up_to)
        found = best_fleet(*types, budget=6, battles=100, seed=1, doctrine="auto", settings=COSTS).summary()
        assert (found["verdict"], found["fleet"]) == ("dominates", table.ratings()[0]["fleet"])
        assert found["tried_every_fleet"] == bool(every_fleet_up_to)
        assert found["never_worth_buying"] == ["frigate", "cog"]
        assert found["edge"]["low"] > 0


def test_the_report_names_the_fleet_and_its_command_plays_one_of_its_battles(command):
    settings = " ".join(f"--set {path}={value}" for path, value in COSTS.items())
    line = f"best-fleet frigate brig cog first-rate --budget 6 -n 60 --seed 1 {settings}"
    assert "One fleet dominates: 3 brig. Never worth buying: frigate and cog." in command(line)
    found = command(f"{line} --json")
    assert found["types"][3]["verdict"] == "over budget"
    assert "flee_at = 0" in found["pairs"][0]["command"]
    assert [ship["type"] for ship in command(found["pairs"][0]["command"] + " --json")["ships"]].count("brig") >= 3


def test_a_setting_for_one_side_favours_no_fleet():
    """Blue always gives up at once, so each fleet wins just when it is Red."""
    bots = {"Blue": lambda seen: {"strike": True}}
    found = best_fleet("frigate", "brig", budget=5, battles=40, seed=1, doctrine="auto", settings=COSTS, bots=bots)
    assert len(found.records()) == 1 and found.edge().value == 0
