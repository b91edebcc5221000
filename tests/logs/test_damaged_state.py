"""Anyone can edit a log's saved state and mend its checksum."""

import json
from pathlib import Path

import pytest

from navalsim.battle import saved_state
from navalsim.engine.modes import Mode, running
from navalsim.errors import InputError
from navalsim.logs.read import read_log
from navalsim.logs.resume import resume, simulator_in


@pytest.fixture
def damaged(shell):
    """A game of three rounds, in whose last a ship's index is far out of range."""
    shell.prints("run brig brig --seed 1 --log whole.jsonl")
    lines = [json.loads(line) for line in Path("whole.jsonl").read_text().splitlines()[:5]]
    state = {name: values for name, values in lines[-1]["state"].items() if name != "crc"} | {"ship.index": [0, 30_000]}
    lines[-1]["state"] = state | {"crc": saved_state._checksum(state)}
    return shell.save("game.jsonl", "".join(json.dumps(line) + "\n" for line in lines))


@pytest.mark.parametrize("line", ["fork {} --round 3", "fork {} --round 3 -n 50", "replay {} --odds", "play {}"])
def test_a_state_that_cannot_be_played_is_a_damaged_log(shell, damaged, line):
    outcome = shell(line.format(damaged))
    assert outcome.status == 2 and "the log is damaged" in outcome.err


def test_compiled_code_checks_a_state_from_a_log(damaged):
    log = read_log(Path(damaged))
    recorder = resume(simulator_in(log), log, 3)
    with running(Mode.COMPILED), pytest.raises(InputError, match="the log is damaged") as raised:
        recorder.captains_orders()
    assert "went outside an array" in str(raised.value.__cause__)
