import os
import subprocess
import sys
from pathlib import Path

import pytest

from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs, replacing
from tests.support.samples import DUEL, HOUSE

BOT = "def captain(view):\n    return {}\n"
WITH_FILES = "duel.toml --rules house.toml --seed 1"
# Each command that writes, with the ending of its output's name.
WRITERS = {
    f"run {WITH_FILES} --log": ".jsonl",
    f"run {WITH_FILES} --html": ".html",
    f"run {WITH_FILES} --png": ".png",
    f"play {WITH_FILES} --log": ".jsonl",
    "check duel.toml --rules house.toml --png": ".png",
    "replay log.jsonl --html": ".html",
    "replay log.jsonl --png": ".png",
    "replay log.jsonl --next": ".toml",
    "fork log.jsonl --round 1 --log": ".jsonl",
    f"balance {WITH_FILES} --out": ".csv",
    f"balance {WITH_FILES} --html": ".html",
    f"sweep {WITH_FILES} --vary wind.force=3,4 --out": ".csv",
    "compare duel.toml --with house.toml --html": ".html",
    f"tune {WITH_FILES} --vary ships.Heron.hull=20..90 --out": ".csv",
    "matrix frigate brig --rules house.toml --out": ".csv",
    "price --rules house.toml --write": ".toml",
    "new frigate brig --rules house.toml --force --out": ".toml",
    "schema --rules house.toml --out": ".json",
    "ships brig --rules house.toml --html": ".html",
}
needs_posix = pytest.mark.skipif(os.name != "posix", reason="uses links and modes")


@pytest.fixture
def inputs(shell, monkeypatch):
    """The files that the commands read. From here on, to play a round is to fail the test."""
    shell.save("duel.toml", DUEL), shell.save("house.toml", HOUSE)
    shell.prints(f"run {WITH_FILES} --log log.jsonl")
    monkeypatch.setattr("navalsim.engine.driver.Stretch.run", lambda _: pytest.fail("the work was started"))
    return everything()


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", WRITERS)
def test_an_output_that_cannot_be_written_is_refused_before_the_work(shell, inputs, command):
    ending = WRITERS[command]
    Path(f"folder{ending}").mkdir()
    assert "there is no folder gone" in shell.refuses(command, f"gone/out{ending}")
    assert "it is a folder" in shell.refuses(command, f"folder{ending}")
    assert everything() == inputs


@pytest.mark.parametrize("command", WRITERS)
def test_an_output_never_replaces_an_input_under_any_of_its_names(shell, inputs, command):
    alias = Path(f"alias{WRITERS[command]}")
    for path in (path for path in inputs if path.name in command):
        alias.hardlink_to(path)
        assert "already uses that file" in shell.refuses(command, str(alias))
        alias.unlink()
        shell.refuses(command, str(path.absolute()))
    assert everything() == inputs


@pytest.mark.parametrize("command", ["run frigate-duel --log", "balance frigate-duel --html"])
def test_an_output_never_replaces_a_captain_of_ones_own(shell, command):
    shell.refuses(command, shell.save("bot.py", BOT), "--bot", "Blue=bot.py:captain")
    assert Path("bot.py").read_text() == BOT


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (OSError(28, "No space left on device"), 2)])
@pytest.mark.parametrize("command", ["run frigate-duel --log", "run frigate-duel --html"])
def test_a_run_that_stops_at_the_last_moment_leaves_the_old_file_and_no_other(
    shell, monkeypatch, command, stop, status
):
    def fail(*_):
        raise stop

    shell.save("precious", "as it was")
    monkeypatch.setattr(Path, "replace", fail)
    assert shell(command, "precious").status == status
    assert everything() == {Path("precious"): b"as it was"}


@pytest.mark.parametrize("command", ["run frigate-duel --log", "balance frigate-duel -n 4 --out"])
def test_a_run_whose_captain_fails_leaves_the_old_file(shell, command):
    shell.save("bot.py", "def captain(view):\n    return 1 / 0\n")
    assert "division by zero" in shell.refuses(command, shell.save("old.csv", "as it was"), "--bot=Blue=bot.py:captain")
    assert Path("old.csv").read_text() == "as it was"


@needs_posix
def test_a_replaced_file_keeps_its_mode_and_a_link_to_it_stays_a_link(tmp_path):
    private, link = tmp_path / ("long" * 62), tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    check_outputs([link])
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), private.read_text(), private.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "kept").touch()
    monkeypatch.setattr(os, "access", lambda *_: False)  # a mode would not bind an administrator
    with pytest.raises(InputError, match="read-only"):
        check_outputs([tmp_path / "kept"])


def into(output, *arguments):
    command = [sys.executable, "-m", "navalsim", *arguments]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("command", ["--help", "ships", "ships --json", "scenarios chase"])
def test_a_closed_pipe_is_quiet(closed_pipe, command):
    done = into(closed_pipe, *command.split())
    assert (done.returncode, done.stderr) == (0, "")


def test_a_closed_pipe_does_not_cost_a_study_its_report(shell, closed_pipe):
    assert into(closed_pipe, "balance", "frigate-duel", "-n", "20", "--html", "report.html").returncode == 0
    assert "</html>" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_is_a_plain_error():
    with Path("/dev/full").open("w") as full:
        done = into(full, "ships")
    assert (done.returncode, done.stderr) == (2, "Error: the output cannot be written: No space left on device\n")
