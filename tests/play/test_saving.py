"""No game is lost: to a full disk, a repeated command, an `undo`, or another program."""

import gzip
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from navalsim.errors import InputError
from navalsim.logs.read import read_log
from tests.support.harness import navalsim

BEGIN = "play frigate-duel --seed 1 --log game.jsonl"


def rounds_in(name):
    return read_log(Path(name)).last_round


@pytest.mark.skipif(sys.platform == "win32", reason="needs a cap on a file's size")
def test_with_the_disk_full_it_says_what_is_saved_and_exits_2(cli, tmp_path):
    import resource

    cli("play frigate-duel --seed 1 --log measure.jsonl", "next 2")
    room = Path("measure.jsonl").stat().st_size + 100
    done = navalsim(
        *BEGIN.split(),
        input="next\n" * 5,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    told = " ".join(done.stderr.split())
    assert done.returncode == 2 and "Saved to round" not in done.stdout
    assert "It holds the game to round 2" in told and "`save FILE`" in told
    assert Path("game.jsonl").read_bytes() == Path("measure.jsonl").read_bytes()


@pytest.fixture
def failing_disk(monkeypatch):
    """Appending fails, as it does on a disk with no room."""

    def fsync(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("navalsim.logs.game_file.os.fsync", fsync)


def test_a_game_that_cannot_be_saved_goes_on_in_another_place(cli, failing_disk):
    told = cli(BEGIN, "next", "next", "save elsewhere.jsonl")
    assert "No space left on device. It holds the game to round 0" in " ".join(cli.errors.split())
    assert "Saved to round 2. To go on: navalsim play elsewhere.jsonl" in told
    assert (rounds_in("game.jsonl"), cli.log("elsewhere.jsonl").last_round) == (0, 2)


def test_with_nobody_to_ask_it_is_put_in_a_temporary_folder(cli, failing_disk, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(InputError, match="the game is not saved") as error:
        cli(BEGIN, "next")
    assert rounds_in(re.search(r"to round 1, is in (.*); move", str(error.value))[1]) == 1


@pytest.mark.parametrize("held", ["finished", "damaged", "notes"])
def test_no_game_is_begun_over_a_file_without_force(cli, held):
    cli(BEGIN, "strike; next" if held == "finished" else "next 2")
    game = Path("game.jsonl")
    game.write_text(
        {"notes": "my notes", "damaged": game.read_text().replace('"round":1', "?")}.get(held) or game.read_text()
    )
    before = game.read_bytes()
    with pytest.raises(InputError, match=r"exists already.*--force"):
        cli(BEGIN, "next")
    assert game.read_bytes() == before
    cli(f"{BEGIN} --force", "next 3")
    assert cli.log().last_round == 3


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_rounds_are_appended_so_a_file_that_cannot_be_replaced_is_still_saved(cli, monkeypatch, name):
    cli(f"play frigate-duel --seed 1 --log {name}", "next")
    before = Path(name).read_bytes()
    monkeypatch.delattr("navalsim.logs.game_file.write_log")
    cli(f"play {name}", "next 2", "strike; next")
    assert Path(name).read_bytes().startswith(before) and cli.log(name).result["rounds"] == 4


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_a_game_cut_off_in_a_line_goes_on_from_its_last_whole_round(cli, name):
    cli(f"play frigate-duel --seed 1 --log {name}", "next 3")
    Path(name).write_bytes(Path(name).read_bytes()[:-40])
    cli(f"play {name}", "next 2")
    data = Path(name).read_bytes()
    assert cli.log(name).last_round == 4 and (gzip.decompress(data) if name.endswith("gz") else data).count(b"\n") == 6


def test_what_was_taken_back_can_be_brought_back_after_quitting(cli):
    cli(BEGIN, "speed 2; next 6")
    whole = Path("game.jsonl").read_bytes()
    cli("play game.jsonl", "undo 5", "undo", "quit")
    assert rounds_in("game.jsonl") == 0 and [path.name for path in Path("game.jsonl.undone").iterdir()] == ["1.jsonl"]
    cli("play game.jsonl", "redo", "quit")
    assert rounds_in("game.jsonl") == 1
    cli("play game.jsonl", "redo all", "redo")
    assert Path("game.jsonl").read_bytes() == whole and "no round has been taken back from here" in cli.errors


def test_playing_on_differently_loses_nothing_that_was_taken_back(cli):
    cli(BEGIN, "speed 2; next 3", "undo 2", "speed 5; next", "redo", "undo", "redo")
    assert "no round has been taken back from here" in cli.errors
    speeds = [
        [record["inputs"]["orders"]["Valiant"]["speed"] for record in cli.log(name).rounds[1:]]
        for name in ("game.jsonl", "game.jsonl.undone/1.jsonl")
    ]
    assert speeds == [[2, 5], [2, 2, 2]]


def test_nothing_is_taken_back_that_cannot_be_kept(cli):
    Path("game.jsonl.undone").write_text("in the way")
    cli(BEGIN, "next 2", "undo")
    assert "cannot be written" in cli.errors and rounds_in("game.jsonl") == 2


@pytest.fixture
def table(cli):
    """A game in another process, waiting at its prompt after one round."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-um", "navalsim", *BEGIN.split()], encoding="utf-8", **pipes) as process:
        process.stdin.write("next\n")
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("Round 2"))
        yield process
        process.kill()


def test_a_second_play_of_one_log_is_refused_at_once(table):
    second = navalsim("play", "game.jsonl", input="next\n")
    assert second.returncode == 2 and "another navalsim is writing it" in " ".join(second.stderr.split())
    assert rounds_in("game.jsonl") == 1


def test_a_file_that_another_program_has_changed_is_left_alone(table):
    Path("game.jsonl").write_text("a syncing folder's other copy")
    _, errors = table.communicate("next\nsave mine.jsonl\n")
    assert "another program has changed it" in " ".join(errors.split()) and table.returncode == 0
    assert Path("game.jsonl").read_text() == "a syncing folder's other copy" and rounds_in("mine.jsonl") == 2
