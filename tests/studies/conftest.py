import json
import shlex

import pytest

from navalsim.cli.main import app
from navalsim.studies import dispatch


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
