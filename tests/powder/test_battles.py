"""Whole battles, fought by the captains."""

import numpy as np
import pytest

from navalsim.engine.core import Battle, Reason
from navalsim.match import Match
from navalsim.views.story.telling import line_of, tellings
from tests.harness import game_of

BATTLES = 2_000


def results(blue, red, **settings):
    ended = game_of(blue, red, rules="powder", **settings).play(1, range(BATTLES))[Battle]
    return np.sum(ended["winner"] == 0), np.sum(ended["winner"] == 1), np.mean(ended["reason"] == Reason.ROUND_LIMIT)


@pytest.mark.parametrize("fleet", ["frigate", "cog", "trireme", "2 brig + cutter"])
def test_a_mirror_match_is_even_and_finishes(fleet):
    blue, red, unfinished = results(fleet, fleet)
    assert abs(blue - red) < 3.5 * np.sqrt(blue + red)
    assert blue + red > BATTLES / 2
    assert unfinished < 0.1


@pytest.mark.parametrize("fleet", ["frigate", "trireme"])
def test_the_veteran_beats_the_random_captain(fleet):
    veteran, random, _ = results(fleet, fleet, sides__Red__captain="random")
    assert veteran / (veteran + random) >= 0.65


def test_boats_with_no_wind_and_no_oars_draw():
    ended = game_of("sailboat", "sailboat", rules="powder", wind__force=0).play(1, range(10))[Battle]
    assert set(ended["reason"]) == {Reason.STALEMATE}


def test_the_bundled_scenario_plays_the_same_watched_and_every_event_is_told():
    game = game_of("powder-and-shot")
    bulk, kinds = game.play(1, range(4))[Battle], set()
    for number in range(4):
        match = Match(game, 1, number).play_to_the_end()
        assert match.round == bulk["round"][number]
        for event in (event for record in match.rounds for event in record["events"]):
            assert line_of(0, event).text == tellings()[event["kind"]].teller(event)
            kinds.add(event["kind"])
    assert {"cannonade", "class_changed", "topped_out"} <= kinds
