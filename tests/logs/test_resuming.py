"""A log holds all that is needed to go on exactly, without playing its rounds again."""

import copy
import json

import pytest

from navalsim.engine.core import Battle
from navalsim.logs.compare import Mismatch
from navalsim.logs.log import Log
from navalsim.logs.resume import game_in, resume
from navalsim.logs.write import log_of
from navalsim.match import Match
from navalsim.scenario.loading import bundled_scenarios
from tests.harness import game_of
from tests.logs.battles import refereed


def through_json(log):
    return Log(*json.loads(json.dumps([log.header, log.rounds, log.result])))


@pytest.mark.parametrize("name", [name for name in bundled_scenarios() if name != "fleet-action"])
def test_a_battle_is_taken_up_with_every_byte_of_its_state(name, monkeypatch):
    match = Match(game_of(name), 1)
    states = [match.snapshot()]
    while not match.over and match.round < 24:
        match.play({"orders": match.captains_orders()})
        states.append(match.snapshot())
    log = through_json(log_of(match))
    game = game_in(log)
    monkeypatch.delattr(Match, "play")
    for round in {0, match.round // 2, match.round}:
        resumed = resume(game, log, round)
        assert resumed.round == round and len(resumed.batch.arrays) > 15
        for kind, array in resumed.batch.arrays.items():
            assert (array == states[round][kind]).all(), (round, kind)


def test_a_battle_goes_on_with_the_dice_of_its_last_seed():
    log = through_json(log_of(refereed().play_to_the_end()))
    resumed = resume(game_in(log), log, 3)
    assert resumed.batch[Battle]["round"] == 4
    assert through_json(log_of(resumed.play_to_the_end())) == log


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record["state"].update({"grapples.target": [900, 0]}), "does not match its checksum"),
        (lambda record: record.pop("state"), "does not match its checksum"),
        (lambda record: record["ships"][0].update(at=[7, 7]), r"ships Valiant at: the log has \[7, 7\], but its saved"),
    ],
)
def test_a_log_that_contradicts_itself_is_not_taken_up(change, message):
    log = copy.deepcopy(through_json(log_of(refereed())))
    change(log.rounds[1])
    with pytest.raises(Mismatch, match=f"round 1.*{message}"):
        resume(game_in(log), log, 2)
