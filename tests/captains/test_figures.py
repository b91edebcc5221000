"""What 20,000 seeded battles of two fleets must show."""

import itertools

import numpy as np
import pytest

from navalsim.engine.core import BattleState, Cause, Fate, Reason, Ship
from tests.support.harness import simulator_of

BATTLES = 20_000


def play(blue, red, **settings):
    return simulator_of(blue, red, **settings).play(1, range(BATTLES))[BattleState]


def blue_share_of_decided(battles):
    return np.mean(battles["winner"][battles["winner"] >= 0] == 0)


def unfinished(battles):
    return np.mean(battles["reason"] == Reason.ROUND_LIMIT)


@pytest.mark.parametrize("type", ["frigate", "trireme", "longship"])
def test_a_mirror_match_is_even_and_ends(type):
    battles = play(type, type)
    # Four standard errors of a fair coin.
    assert abs(blue_share_of_decided(battles) - 0.5) < 4 * 0.5 / BATTLES**0.5
    assert unfinished(battles) < 0.05


@pytest.mark.parametrize(
    "pair",
    list(itertools.combinations_with_replacement(["brig", "corvette", "frigate", "third-rate"], 2)),
    ids=" v ".join,
)
def test_fewer_than_one_in_twenty_is_unfinished(pair):
    assert unfinished(play(*pair)) < 0.05


def test_a_third_rate_beats_a_brig_eight_times_in_ten():
    assert np.mean(play("third-rate", "brig")["winner"] == 0) >= 0.8


def test_an_excellent_crew_beats_a_very_poor_one_seven_times_in_ten():
    battles = play("frigate", "frigate", sides__Blue__crew="excellent", sides__Red__crew="very-poor")
    assert np.mean(battles["winner"] == 0) >= 0.7


def test_the_veteran_beats_the_random_captain():
    assert blue_share_of_decided(play("frigate", "frigate", sides__Red__captain="random")) >= 0.65


@pytest.mark.parametrize(("type", "cause"), [("trireme", Cause.RAM), ("longship", Cause.BOARDING)])
def test_rams_decide_trireme_duels_and_boarding_longship_duels(type, cause):
    battles = play(type, type)
    assert np.mean((battles["cause"] == cause) & (battles["winner"] >= 0)) > 0.5


@pytest.mark.parametrize("fleets", [("frigate", "frigate"), ("3 frigate", "2 corvette + 2 brig")])
def test_under_historical_rules_three_ships_are_taken_for_each_one_sunk(fleets):
    fates = simulator_of(*fleets, rules="historical").play(1, range(4_000))[Ship]["fate"]
    assert np.isin(fates, (Fate.STRUCK, Fate.CAPTURED)).sum() >= 3 * np.sum(fates == Fate.SUNK) > 0
