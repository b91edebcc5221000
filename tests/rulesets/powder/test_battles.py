"""Whole battles, fought by the captains."""

import pytest

from navalsim.engine.core import BattleState, Reason
from tests.rulesets.powder.whole import assert_even, events_told, veterans_share
from tests.support.harness import simulator_of


@pytest.mark.parametrize("fleet", ["frigate", "cog", "trireme", "2 brig + cutter"])
def test_a_mirror_match_is_even_and_finishes(fleet):
    assert_even("powder", fleet)


@pytest.mark.parametrize("fleet", ["frigate", "cog", "trireme"])
def test_the_veteran_beats_the_random_captain(fleet):
    assert veterans_share("powder", fleet) >= 0.65


def test_boats_with_no_wind_and_no_oars_draw():
    ended = simulator_of("sailboat", "sailboat", rules="powder", wind__force=0).play(1, range(10))[BattleState]
    assert set(ended["reason"]) == {Reason.STALEMATE}


def test_the_bundled_scenario_plays_the_same_watched_and_every_event_is_told():
    assert {"cannonade", "class_changed", "topped_out"} <= events_told(simulator_of("powder-and-shot"))
