"""What whole battles must show, under any ruleset."""

import numpy as np

from navalsim.engine.core import Battle, Reason, Ship
from navalsim.match import Match
from navalsim.views.story.telling import tellings
from tests.harness import game_of

BATTLES = 2_000


def _results(rules, fleet, **settings):
    ended = game_of(fleet, fleet, rules=rules, **settings).play(1, range(BATTLES))[Battle]
    return np.sum(ended["winner"] == 0), np.sum(ended["winner"] == 1), np.mean(ended["reason"] == Reason.ROUND_LIMIT)


def assert_even(rules, fleet, most_unfinished=0.1):
    blue, red, unfinished = _results(rules, fleet)
    assert abs(blue - red) < 3.5 * np.sqrt(blue + red), (blue, red)
    assert blue + red > BATTLES / 2, (blue, red)
    assert unfinished < most_unfinished, unfinished


def veterans_share(rules, fleet):
    veteran, random, _ = _results(rules, fleet, sides__Red__captain="random")
    return veteran / (veteran + random)


def events_told(game, battles=4):
    """The kinds of event in some watched battles, each of which must end as it does in bulk."""
    bulk, kinds = game.play(1, range(battles)), set()
    for number in range(battles):
        match = Match(game, 1, number).play_to_the_end()
        assert match.round == bulk[Battle]["round"][number]
        assert [sheet["hull"][0] for sheet in match.rounds[-1]["ships"]] == bulk[Ship]["hull"][number].tolist()
        for event in (event for record in match.rounds for event in record["events"]):
            telling = tellings()[event["kind"]]
            assert telling.teller(event) and (not telling.working or telling.working(event))
            kinds.add(event["kind"])
    return kinds
