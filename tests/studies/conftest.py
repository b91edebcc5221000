import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from navalsim.cli.main import app
from navalsim.studies import dispatch
from navalsim.studies.lab import Lab


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(capsys):
    """Run a command line in this process, and give what it prints: as data, if it has --json."""

    def run(line):
        words = shlex.split(line)
        app(words[words[0] == "navalsim" :], standalone_mode=False)
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in words else printed

    return run


@pytest.fixture
def small_jobs(monkeypatch):
    """A piece is 50 duels and a job one piece, and even a short study starts its workers."""
    monkeypatch.setattr(dispatch, "SHIPS_A_PIECE", 100)
    monkeypatch.setattr(dispatch, "JOB_SECONDS", 0)
    monkeypatch.setattr(dispatch, "POOL_SECONDS", 0)


@pytest.fixture
def stop(shell, small_jobs, monkeypatch):
    """Run a command line, and press Ctrl-C once it has played so many battles."""

    def run(line, after):
        with monkeypatch.context() as patch:
            patch.setattr(Lab, "_tell", lambda lab: lab._battles >= after and signal.raise_signal(signal.SIGINT))
            outcome = shell(line)
        assert outcome.status == 130, outcome.err
        return outcome

    return run


@pytest.fixture
def started():
    """The command in a process of its own, with its workers, once they have finished some of its jobs."""
    script = (
        "from navalsim.studies import dispatch; dispatch.POOL_SECONDS = dispatch.JOB_SECONDS = 0;"
        "from navalsim.cli.main import main; main()"
    )
    pipes, processes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}, []

    def start(*arguments):
        processes.append(subprocess.Popen([sys.executable, "-c", script, *arguments], start_new_session=True, **pipes))
        while len(list(Path().glob(f"{arguments[-1]}.parts/*.part"))) < 3:
            assert processes[-1].poll() is None, processes[-1].communicate()
            time.sleep(0.02)
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()
