"""`python ruleset_report.py FOLDER RULES=SCENARIO...` writes all that a user sees of each ruleset to FOLDER/RULES/."""

import contextlib
import os
import sys
import tomllib
from pathlib import Path

import tomli_w

from navalsim.cli.main import app

ROUNDS = 15


def report(rules, scenario):
    document = tomllib.loads(Path(scenario).read_text(encoding="utf-8")) | {"rules": rules, "max_rounds": ROUNDS}
    Path("battle.toml").write_text(tomli_w.dumps(document), encoding="utf-8")
    document["sides"][0]["ships"][0]["orders"] = [{"round": 1, "ram": True, "back": True, "boats": "N", "anchor": True}]
    Path("doubtful.toml").write_text(tomli_w.dumps(document), encoding="utf-8")
    commands = {
        "check": "check doubtful.toml",
        "ships": f"ships --rules {rules} --json --html sheets.html",
        "schema": f"schema --rules {rules}",
        "encounter": f"new --rules {rules} --seed 3",
        "battle": "run battle.toml --seed 1 --log battle.jsonl --json",
        "story": "replay battle.jsonl --verbose --verify --html page.html --next next.toml --at-sea 2",
    }
    for name, command in commands.items():
        with Path(f"{name}.txt").open("w", encoding="utf-8") as out, contextlib.redirect_stdout(out):
            assert not app(command.split(), standalone_mode=False), command


if __name__ == "__main__":
    for rules, scenario in (argument.split("=", 1) for argument in sys.argv[2:]):
        folder = Path(sys.argv[1], rules)
        folder.mkdir(parents=True)
        os.chdir(folder)
        report(rules, scenario)
