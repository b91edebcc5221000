"""A ruleset is one package: a copy of its folder is the same ruleset, and it needs none of the others."""

import base64
import gzip
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from navalsim.rulebook.registry import ruleset_names

ROOT = Path(__file__).parents[2]
SCENARIOS = {
    "high-seas": "wizards-caravel",
    "oar-and-sail": "galleys-in-the-strait",
    "one-roll": "pirates-prize",
    "powder": "powder-and-shot",
    "shipwright": "shipwrights-wager",
}
PACKED = re.compile(r'(?<=type="application/gzip">)[^<]+')  # the battle in a page
IMPORT_EVERYTHING = """
import importlib, pathlib
for path in pathlib.Path("navalsim").rglob("[!_]*.py"):
    if not {"compiler", "house_rules"} & set(path.parts):
        importlib.import_module(".".join(path.with_suffix("").parts))
"""


def renamed(rules):
    """As long as the real name, so that lines break in the same places."""
    return rules[::-1]


def install(home, rulesets):
    """A copy of the package with only these rulesets: the real name of each, by its new one."""
    source = ROOT / "navalsim"
    folders = [rules.replace("-", "_") for rules in ruleset_names()]
    shutil.copytree(source, home / "navalsim", ignore=shutil.ignore_patterns("__pycache__", *folders))
    for name, real in rulesets.items():
        shutil.copytree(
            source / "rulesets" / real.replace("-", "_"), home / "navalsim/rulesets" / name.replace("-", "_")
        )


def python(home, *arguments):
    environment = os.environ | {"PYTHONPATH": str(home), "COLUMNS": "120"}
    ran = subprocess.run([sys.executable, *arguments], cwd=home, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def reports(home, folder, rulesets):
    """For each ruleset, the text of every file that it gave, with its real name put back."""
    asked = [f"{name}={ROOT / 'scenarios' / SCENARIOS[real]}.toml" for name, real in rulesets.items()]
    python(home, ROOT / "tests/support/ruleset_report.py", folder, *asked)

    def lines(path, name):
        text = PACKED.sub(lambda data: gzip.decompress(base64.b64decode(data[0])).decode(), path.read_text("utf-8"))
        text = text.replace(name, rulesets[name])
        text = re.sub(r',\s+"historical"', "", text)  # these house rules extend the original, by its name
        return re.sub(r'(?m)^(rules = ".*") +#.*', r"\1", text).splitlines()  # this comment lists what is installed

    return {name: {path.name: lines(path, name) for path in (folder / name).iterdir()} for name in rulesets}


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return reports(ROOT, tmp_path_factory.mktemp("usual"), {rules: rules for rules in ruleset_names()})


def test_a_copy_under_a_new_name_gives_the_same_checks_sheets_story_page_and_battles(usual, tmp_path):
    copies = {renamed(rules): rules for rules in ruleset_names()}
    install(tmp_path, copies | {rules: rules for rules in ruleset_names()})
    for name, files in reports(tmp_path, tmp_path / "out", copies).items():
        assert {"check.txt", "sheets.html", "story.txt", "page.html", "battle.jsonl", "next.toml"} <= files.keys()
        for file, lines in files.items():
            assert lines == usual[copies[name]][file], (name, file)


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_ruleset_is_the_same_with_every_other_folder_deleted(rules, usual, tmp_path):
    install(tmp_path, {rules: rules})
    python(tmp_path, "-c", IMPORT_EVERYTHING)
    for file, lines in reports(tmp_path, tmp_path / "out", {rules: rules})[rules].items():
        assert lines == usual[rules][file], file
