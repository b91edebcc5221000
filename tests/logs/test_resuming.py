"""A log holds all that is needed to go on exactly, without playing its rounds again."""

import copy
import json

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.engine.core import BattleState
from navalsim.logs.compare import Mismatch
from navalsim.logs.log import Log
from navalsim.logs.resume import resume, simulator_in
from navalsim.logs.write import log_of
from navalsim.scenario.loading import bundled_scenarios
from tests.logs.battles import refereed
from tests.support.harness import simulator_of


def through_json(log):
    return Log(*json.loads(json.dumps([log.header, log.rounds, log.result])))


@pytest.mark.parametrize("name", [name for name in bundled_scenarios() if name != "fleet-action"])
def test_a_battle_is_taken_up_with_every_byte_of_its_state(name, monkeypatch):
    recorder = Recorder(simulator_of(name), 1)
    states = [recorder.snapshot()]
    while not recorder.over and recorder.round < 24:
        recorder.play({"orders": recorder.captains_orders()})
        states.append(recorder.snapshot())
    log = through_json(log_of(recorder))
    simulator = simulator_in(log)
    monkeypatch.delattr(Recorder, "play")
    for round in {0, recorder.round // 2, recorder.round}:
        resumed = resume(simulator, log, round)
        assert resumed.round == round and len(resumed.batch.arrays) > 15
        for kind, array in resumed.batch.arrays.items():
            assert (array == states[round][kind]).all(), (round, kind)


def test_a_battle_goes_on_with_the_dice_of_its_last_seed():
    log = through_json(log_of(refereed().play_to_the_end()))
    resumed = resume(simulator_in(log), log, 3)
    assert resumed.batch[BattleState]["round"] == 4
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
        resume(simulator_in(log), log, 2)
