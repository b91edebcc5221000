"""No command replaces a game, a scenario or house rules unasked, or a file that another is writing."""

import gzip
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import navalsim
from navalsim.inputs.files import sole_writer
from tests.inputs.test_nothing_is_lost import WRITERS, everything
from tests.support.samples import DUEL, HOUSE

RELEASED = Path(__file__).parents[1] / "released/0.1.0"
PACKED = next(RELEASED.rglob("game-frigate-duel.jsonl.gz")).read_bytes()
GAME = gzip.decompress(PACKED)
HEADER, _, ROUNDS = GAME.partition(b"\n")
PRECIOUS = {
    "a game": ("kept.jsonl", GAME),
    "a game with no round played": ("kept.jsonl", HEADER + b"\n"),
    "a game under another ending": ("kept.txt", GAME),
    "a packed game": ("kept.jsonl.gz", PACKED),
    "a packed game, cut short": ("kept.jsonl.gz", PACKED[:200]),
    "a packed game with its start zeroed": ("kept.jsonl.gz", bytes(512) + PACKED[512:]),
    "a game with a damaged round": ("kept.jsonl", HEADER + b"\n{oops\n" + ROUNDS),
    "a game cut off in its header": ("kept.jsonl", HEADER[:300]),
    "a game with its header zeroed": ("kept.jsonl", bytes(len(HEADER)) + b"\n" + ROUNDS),
    "a game saved by Notepad": ("kept.jsonl", GAME.decode().replace("\n", "\r\n").encode("utf-8-sig")),
    "a game in UTF-16": ("kept.jsonl", GAME.decode().encode("utf-16")),
    "a scenario": ("kept.toml", DUEL.encode()),
    "a scenario under another ending": ("kept.txt", DUEL.encode("utf-16")),
    "a scenario that is not yet valid": ("kept.toml", b"name = Trafalgar"),
    "house rules": ("kept.toml", HOUSE.encode()),
}
# Its draft is half written when it says so.
STALLED = """
import sys
from pathlib import Path
from navalsim.cli.main import main
Path.replace = lambda *_: (print("writing", file=sys.stderr), sys.stdin.read())
main()
"""


@pytest.fixture
def inputs(shell):
    shell.save("duel.toml", DUEL), shell.save("house.toml", HOUSE)
    shell.prints("run duel.toml --seed 1 --log log.jsonl")


def unforced(command):
    return command.replace(" --force", "")


@pytest.mark.parametrize("content", [GAME, DUEL], ids=["game", "scenario"])
@pytest.mark.parametrize("command", WRITERS)
def test_no_output_replaces_a_game_or_a_scenario(shell, inputs, monkeypatch, command, content):
    monkeypatch.setattr("navalsim.engine.driver.Stretch.run", lambda _: pytest.fail("the work was started"))
    name, before = shell.save(f"kept{WRITERS[command]}", content), everything()
    assert "--force" in shell.refuses(unforced(command), name)
    assert everything() == before


@pytest.mark.parametrize("command", WRITERS)
def test_force_lets_any_output_replace_a_game(shell, inputs, monkeypatch, command):
    def stop(_):
        raise KeyboardInterrupt

    # A study is stopped as it begins: by then its outputs have been allowed.
    study = command.split()[0] in navalsim.cli.main.COMMANDS["Studies"]
    if study:
        monkeypatch.setattr("navalsim.engine.driver.Stretch.run", stop)
    name = shell.save(f"kept{WRITERS[command]}", GAME)
    outcome = shell(unforced(command), name, "--force", *["--workers", "1"] * study)
    assert outcome.status == (130 if study else 0), outcome.err
    assert study or Path(name).read_bytes() != GAME


@pytest.mark.parametrize("kind", PRECIOUS)
def test_a_persons_work_is_known_however_it_was_saved_or_damaged(shell, kind):
    name, content = PRECIOUS[kind]
    assert f"{name} holds a" in shell.refuses("schema --rules powder --out", shell.save(name, content))
    assert everything() == {Path(name): content}


def test_what_a_command_can_make_again_needs_no_force(shell):
    shell.save("game.jsonl", GAME), shell.save("duel.toml", DUEL), shell.save("empty.toml", "")
    for _ in range(2):
        shell.prints("run duel.toml --seed 1 --log a.jsonl --html a.html --png a.png")
        shell.prints("fork a.jsonl --round 1 --log b.jsonl.gz")
        shell.prints("replay game.jsonl --html game.html")
        shell.prints("schema --out schema.json")
    shell.prints("replay a.jsonl --next empty.toml")


def test_force_does_not_let_an_output_replace_an_input_or_another_output(shell, inputs):
    before = everything()
    assert "already uses" in shell.refuses("run duel.toml --force --log duel.toml")
    assert "already uses" in shell.refuses("run duel.toml --force --log same --html ./same")
    assert everything() == before


def test_python_replaces_a_game_only_by_force(shell, inputs):
    log, name = navalsim.read_log("log.jsonl"), shell.save("game.jsonl", GAME)
    with pytest.raises(navalsim.InputError, match=r"holds a game.*force=True"):
        navalsim.write_log(log, name)
    assert Path(name).read_bytes() == GAME
    navalsim.write_log(log, name, force=True)
    navalsim.write_log(log, name)
    assert Path(name).read_bytes() == Path("log.jsonl").read_bytes()


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_that_another_is_writing_is_refused_even_by_force(shell, inputs, command):
    before, name = everything(), f"busy{WRITERS[command]}"
    with sole_writer(Path(name).absolute()):
        assert "another navalsim is writing" in shell.refuses(unforced(command), name, "--force")
    assert everything() == before


@pytest.mark.skipif(os.name != "posix", reason="sends SIGKILL")
def test_a_killed_writer_frees_its_file_and_the_next_command_clears_its_draft(shell):
    shell.save("schema.json", "as it was")
    command = [sys.executable, "-c", STALLED, "schema", "--rules", "powder", "--out", "schema.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as writer:
        assert writer.stderr.readline() == "writing\n"
        (draft,) = everything().keys() - {Path("schema.json")}
        assert "another navalsim is writing" in shell.refuses("schema --out schema.json")
        shell.prints("schema --rules powder --out other.json")
        assert draft.exists()
        writer.send_signal(signal.SIGKILL)
    assert Path("schema.json").read_text() == "as it was"
    shell.prints("schema --rules powder --out other.json")
    assert everything().keys() == {Path("schema.json"), Path("other.json")}
    shell.prints("schema --rules powder --out schema.json")


def test_a_user_with_no_home_folder_is_still_the_sole_writer(shell, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: Path(os.devnull) / "cache")
    with sole_writer(Path("schema.json")):
        assert "another navalsim is writing" in shell.refuses("schema --out schema.json")
    shell.prints("schema --rules powder --out schema.json")
