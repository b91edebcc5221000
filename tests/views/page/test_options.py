"""--html, --open, --odds and --png."""

import json
import re
import subprocess
import sys
import webbrowser
from pathlib import Path

import pytest
from typer.testing import CliRunner

from navalsim.cli.main import app
from navalsim.errors import InputError
from navalsim.logs.write import write_log
from tests.views.page.battles import broadside, duel

PNG = b"\x89PNG"


@pytest.fixture(autouse=True)
def in_a_folder_with_a_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_log(duel(), Path("duel.jsonl"))


def command(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_run_and_replay_write_the_same_page():
    command("run frigate-duel --seed 1 --html run.html --png run.png")
    command("replay duel.jsonl --html replay.html")
    assert Path("run.html").read_bytes() == Path("replay.html").read_bytes()
    assert Path("run.png").read_bytes().startswith(PNG)


@pytest.mark.parametrize("line", ["check frigate-duel", "check frigate frigate", "replay duel.jsonl --round 2"])
def test_png_draws_a_set_up_or_a_round(line):
    assert command(f"{line} --png chart.png").exit_code == 0
    assert Path("chart.png").read_bytes().startswith(PNG)


@pytest.mark.parametrize("html", ["", "--html mine.html"])
def test_open_gives_the_browser_the_page_with_or_without_a_name_for_it(html, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    command(f"replay duel.jsonl --open {html}")
    assert opened == [page.resolve().as_uri() for page in tmp_path.rglob("*.html")] != []


def test_with_no_browser_open_says_where_the_page_is(monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    assert "The page is at mine.html" in command("replay duel.jsonl --open --html mine.html").stderr


def test_odds_are_told_in_the_terminal_and_in_json():
    write_log(broadside(), Path("short.jsonl"))
    odds = json.loads(command("replay short.jsonl --odds --json").stdout)["odds"]
    assert (odds["sides"], odds["rounds"]) == (["Blue", "Red"], [0, 1, 2])
    told = re.search(r"Odds at the start: Blue (\d+)%", command("replay short.jsonl --odds").stdout)
    assert int(told[1]) == pytest.approx(100 * odds["chances"][0][0], abs=0.51)


def test_odds_for_an_edited_log_fail_as_verifying_does_and_write_nothing():
    log = Path("duel.jsonl")
    log.write_text(log.read_text(encoding="utf-8").replace('"hull":[60,60]', '"hull":[59,60]', 1), encoding="utf-8")
    result = command("replay duel.jsonl --odds --html page.html")
    assert result.exit_code == 1 and "round 0" in result.stderr and not Path("page.html").exists()


@pytest.mark.parametrize("options", ["--html duel.jsonl", "--png duel.jsonl", "--html same --png same"])
def test_no_output_may_replace_the_log_or_another_output(options):
    before = Path("duel.jsonl").read_bytes()
    with pytest.raises(InputError, match="already uses that file"):
        command(f"replay duel.jsonl {options}")
    assert Path("duel.jsonl").read_bytes() == before


def test_a_page_needs_neither_the_engine_nor_matplotlib():
    program = (
        "import sys; from navalsim.cli.main import app;"
        "app(['replay', 'duel.jsonl', '--html', 'page.html'], standalone_mode=False);"
        "sys.exit(bool({'numba', 'matplotlib'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).returncode == 0
    assert Path("page.html").exists()
