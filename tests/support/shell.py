import io
import json
import shlex
from pathlib import Path

import pytest
from attrs import frozen

from navalsim.cli.main import main


@frozen
class Outcome:
    status: int
    out: str
    err: str


class Shell:
    """The `navalsim` command, in this process and in an empty folder. A traceback fails the test."""

    def __init__(self, monkeypatch, capsys):
        self.monkeypatch, self.capsys = monkeypatch, capsys

    def __call__(self, line, *more):
        self.monkeypatch.setattr("sys.argv", ["navalsim", *shlex.split(line), *more])
        self.monkeypatch.setattr("sys.stdin", io.StringIO())
        with pytest.raises(SystemExit) as ending:
            main()
        return Outcome(ending.value.code or 0, *self.capsys.readouterr())

    def prints(self, line, *more):
        outcome = self(line, *more)
        assert outcome.status == 0, outcome.err
        return outcome.out

    def json(self, line, *more):
        return json.loads(self.prints(line, *more, "--json"))

    def refuses(self, line, *more):
        outcome = self(line, *more)
        assert (outcome.status, outcome.out) == (2, "")
        return outcome.err

    @staticmethod
    def save(name, content):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name
