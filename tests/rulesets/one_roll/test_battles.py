"""Whole battles, fought by the captains."""

import pytest

from navalsim.engine.core import BattleState, Reason
from tests.rulesets.powder.whole import assert_even, events_told, veterans_share
from tests.support.harness import simulator_of


@pytest.mark.parametrize("fleet", ["warship", "pirate", "heavy-warship", "2 pursuit + warship"])
def test_a_mirror_match_is_even_and_finishes(fleet):
    assert_even("one-roll", fleet)


@pytest.mark.parametrize("fleet", ["warship", "pirate"])
def test_the_veteran_beats_the_random_captain(fleet):
    assert veterans_share("one-roll", fleet) >= 0.65


def test_two_dismasted_boats_draw():
    wrecked = {f"sides__{side}__damage": {"masts": 8} for side in ("Blue", "Red")}
    ended = simulator_of("rowboat", "rowboat", rules="one-roll", **wrecked).play(1, range(10))[BattleState]
    assert set(ended["reason"]) == {Reason.STALEMATE}


def test_the_bundled_scenario_plays_the_same_watched_and_every_event_is_told():
    told = events_told(simulator_of("pirates-prize", wind__force=8))
    assert {"artillerist", "set_hit", "dodged", "die_knocked", "location_filled", "crippled", "seamanship"} <= told
