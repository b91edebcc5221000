"""The command line, called in this process, in an empty folder."""

import io
import json
import shlex
from pathlib import Path

from navalsim.cli.main import app
from navalsim.logs.read import read_log
from navalsim.logs.verify import verify


class Driver:
    def __init__(self, folder, monkeypatch, capsys):
        monkeypatch.chdir(folder)
        self.monkeypatch, self.capsys = monkeypatch, capsys

    def __call__(self, command, *typed):
        """What it prints. Its complaints are kept in `errors`, and its exit status in `status`."""
        self.monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        self.status = app(shlex.split(command), standalone_mode=False) or 0
        printed, self.errors = self.capsys.readouterr()
        return printed

    def json(self, command):
        return json.loads(self(f"{command} --json"))

    @staticmethod
    def log(name="game.jsonl"):
        """A log, verified as far as it goes."""
        log = read_log(Path(name))
        verify(log, None if log.result else log.last_round)
        return log
