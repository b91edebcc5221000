import os
import signal
from pathlib import Path

import pytest

from tests.support.driving import Driver
from tests.support.shell import Shell

# A run in the background ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Commands that tests start must find this checkout, whichever folder they run in.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Shell(monkeypatch, capsys)


@pytest.fixture
def navalsim(tmp_path, monkeypatch, capsys):
    return Driver(tmp_path, monkeypatch, capsys)


@pytest.fixture
def cli(navalsim):
    return navalsim
