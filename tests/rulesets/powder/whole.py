"""What whole battles must show, under any ruleset."""

import numpy as np

from navalsim.battle.recorder import Recorder
from navalsim.engine.core import BattleState, Reason, Ship
from tests.support.harness import simulator_of
from tests.support.telling import is_told

BATTLES = 2_000


def _results(rules, fleet, **settings):
    ended = simulator_of(fleet, fleet, rules=rules, **settings).play(1, range(BATTLES))[BattleState]
    return np.sum(ended["winner"] == 0), np.sum(ended["winner"] == 1), np.mean(ended["reason"] == Reason.ROUND_LIMIT)


def assert_even(rules, fleet):
    blue, red, unfinished = _results(rules, fleet)
    assert abs(blue - red) < 3.5 * np.sqrt(blue + red), (blue, red)
    assert blue + red > BATTLES / 2, (blue, red)
    assert unfinished < 0.03, unfinished


def veterans_share(rules, fleet):
    veteran, random, _ = _results(rules, fleet, sides__Red__captain="random")
    return veteran / (veteran + random)


def events_told(simulator, battles=4):
    """The kinds of event in some watched battles, each of which must end as it does in bulk."""
    bulk, kinds = simulator.play(1, range(battles)), set()
    for number in range(battles):
        recorder = Recorder(simulator, 1, number).play_to_the_end()
        assert recorder.round == bulk[BattleState]["round"][number]
        assert [sheet["hull"][0] for sheet in recorder.rounds[-1]["ships"]] == bulk[Ship]["hull"][number].tolist()
        for event in (event for record in recorder.rounds for event in record["events"]):
            assert is_told(event, simulator.setup.book.name)
            kinds.add(event["kind"])
    return kinds
