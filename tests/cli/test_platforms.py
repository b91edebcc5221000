"""Windows, Macs and notebooks, by standing in for them."""

import errno
import ntpath
import os
import re
import shlex
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from navalsim.inputs.files import move
from navalsim.inputs.shell_quoting import command_line
from tests.inputs.test_nothing_is_lost import everything
from tests.support.samples import DUEL, HOUSE, edited

WORDS = [
    *("frigate", "2 brig", "R&D.jsonl", "a|b", "(1)", "a^b", "<x>", "a;b", "a,b", "@list", "#1", "{a=1}", "Nelson's"),
    *("C:\\My games\\a.jsonl", "C:\\My games\\", "$5", "`a", 'name="A & B"', 'a\\"b', "\u201cA\u201d", "", "Étoile"),
]


@pytest.fixture
def on(monkeypatch):
    def stand_in(platform):
        for module in ("files", "shell_quoting"):
            monkeypatch.setattr(f"navalsim.inputs.{module}.sys", SimpleNamespace(platform=platform))

    return stand_in


def navalsim(*words, typed=b"", **environment):
    command = [sys.executable, "-m", "navalsim", *words]
    return subprocess.run(command, input=typed, capture_output=True, env=os.environ | environment, check=False)


def as_a_windows_program_reads(line):
    """The rules of Microsoft's C runtime, which gives Python its arguments."""
    words, word, quoted = [], None, False
    tokens = re.findall(r'\\*"|.', line)
    while tokens:
        token = tokens.pop(0)
        if token == " " and not quoted:
            words, word = [*words, word], None
        elif not token.endswith('"'):
            word = (word or "") + token
        else:
            slashes, escaped = divmod(len(token) - 1, 2)
            doubled = not escaped and quoted and tokens[:1] == ['"'] and tokens.pop(0)
            word = (word or "") + "\\" * slashes + '"' * bool(escaped or doubled)
            quoted ^= not (escaped or doubled)
    return [*words, word]


@pytest.mark.parametrize("word", WORDS)
def test_a_printed_command_reaches_the_program_whole_from_cmd_and_powershell(on, word):
    on("win32")
    line = command_line(["navalsim", "run", word, "--seed", "1"])
    assert [each for each in as_a_windows_program_reads(line) if each != "--%"][2:] == [word, "--seed", "1"]
    # Both shells take every quote as opening or closing, and act on these marks outside quotes.
    assert not set("".join(line.split('"')[::2])) & set("&|<>^();,@#{}'")
    # PowerShell also acts on these inside quotes, unless it has been told to stop.
    assert line.startswith("navalsim --% ") == (bool(set(word) & set('$`"\u201c')) or word[-1:] in ("", "\\"))


@pytest.mark.parametrize("word", WORDS)
def test_a_printed_command_reaches_the_program_whole_from_a_posix_shell(on, word):
    on("darwin")
    assert shlex.split(command_line(["navalsim", word])) == ["navalsim", word]


@pytest.mark.parametrize("name", ["R&D.jsonl", "$5 game.jsonl"])
def test_the_command_that_play_prints_goes_on_with_the_game_in_cmd(shell, on, name):
    on("win32")
    line = re.search(r"navalsim .*play .*", shell.prints("play frigate-duel --seed 1 --log", name))[0]
    assert f'"{name}"' in line
    assert "seed 1" in shell.prints("", *as_a_windows_program_reads(line)[1:])


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig"])
def test_pipes_are_utf8_whatever_the_code_page(shell, saved_as):
    shell.save("duel.toml", edited(DUEL, "Heron", "Ἀργώ"))
    typed = "sheet Ἀργώ\r\nÉtoile du Nord steer SE\r\n".encode(saved_as)
    done = navalsim("play", "duel.toml", typed=typed, PYTHONIOENCODING="cp1252")
    complaints = [line for line in done.stderr.splitlines() if not line.startswith(b"Compiling")]
    assert (done.returncode, complaints) == (0, [])
    assert "> sheet Ἀργώ" in done.stdout.decode()


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-16"])
def test_piped_commands_that_are_not_utf8_are_named_as_such(shell, saved_as):
    done = navalsim("play", shell.save("duel.toml", DUEL), typed="sheet Étoile du Nord\n".encode(saved_as))
    assert b"not UTF-8 text; save the commands as UTF-8" in done.stderr
    assert b"Traceback" not in done.stderr


def held_open(monkeypatch, tries):
    """A scanner has the file open for so many tries to replace it. Gives the pauses that were made."""
    pauses, replace = [], Path.replace

    def unless_held(draft, path):
        if len(pauses) < tries:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", unless_held)
    monkeypatch.setattr("navalsim.inputs.files.time", SimpleNamespace(sleep=pauses.append))
    return pauses


def test_a_file_that_a_scanner_holds_is_replaced_when_it_lets_go(shell, on, monkeypatch):
    on("win32"), held_open(monkeypatch, 3)
    shell.prints("ships brig --html", shell.save("brig.html", "old"))
    assert "</html>" in Path("brig.html").read_text(encoding="utf-8")


def test_a_file_that_stays_open_is_kept_and_the_cause_is_named(shell, on, monkeypatch):
    on("win32")
    pauses = held_open(monkeypatch, 1000)
    assert "another program has it open" in shell.refuses("ships brig --html", shell.save("brig.html", "old"))
    assert everything() == {Path("brig.html"): b"old"}
    assert 2 < sum(pauses) < 10


def test_a_name_that_windows_forbids_is_refused_before_the_work(shell, on):
    on("win32")
    assert "Windows allows no : in" in shell.refuses("run frigate-duel --log duel-12:30.jsonl")
    assert everything() == {}


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_outputs_that_differ_only_in_case_are_one_file(shell, on, platform):
    on(platform)
    assert "already uses" in shell.refuses("run frigate-duel --log Duel --html duel")


def test_a_scenario_names_house_rules_on_another_drive_in_full(shell, monkeypatch):
    rules = Path(shell.save("house.toml", HOUSE)).resolve()
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("C:\\house.toml", "D:\\"))
    shell.prints("new frigate brig mine.toml --rules house.toml")
    assert tomllib.loads(Path("mine.toml").read_text(encoding="utf-8"))["rules"] == rules.as_posix()


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="needs a second file system")
def test_a_finished_file_is_moved_whole_from_another_drive(shell):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as drive:
        finished = Path(shell.save(f"{drive}/rows.csv", "new"))
        move(finished, Path(shell.save("rows.csv", "old")))
        assert (everything(), finished.exists()) == ({Path("rows.csv"): b"new"}, False)


def test_a_memory_stick_that_keeps_no_modes_can_be_written_twice(shell, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chmod", refuse)
    shell.prints("ships brig --html", shell.save("brig.html", "old"))
    assert "</html>" in Path("brig.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["check frigate-duel --png", "balance frigate-duel -n 4 --seed 1 --html"])
def test_pictures_and_charts_owe_nothing_to_the_users_matplotlib(shell, command):
    def drawn(name):
        content = Path(name).read_bytes()
        return re.findall(rb"(?s)<svg.*?</svg>", content) if "html" in command else content

    shell.prints(command, "plain")
    shell.save("matplotlibrc", "axes.facecolor: black\nfont.family: serif\nsavefig.dpi: 20\nlines.linewidth: 9\n")
    done = navalsim(*command.split(), "styled", MPLBACKEND="module://matplotlib_inline.backend_inline")
    assert done.returncode == 0, done.stderr
    assert drawn("plain") and drawn("styled") == drawn("plain")


def test_a_notebook_keeps_its_own_backend():
    program = (
        "import os, navalsim.views.pictures.battle, matplotlib as m; print(m.get_backend(), os.environ['MPLBACKEND'])"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"MPLBACKEND": "svg"})
    assert printed.split() == [b"svg", b"svg"]
