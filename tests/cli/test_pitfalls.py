"""Faults that simulators are prone to, where no one mechanic's tests are the place for them."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.inputs.values import DiceText, throw_of
from navalsim.scenario.loading import Source, bundled_scenarios
from tests.support.harness import ship, staged, still
from tests.support.samples import DUEL, edited

LAST_SEED = 2**64 - 1
MARKUP = "[bold]:ship:[/x] </script> $x$ {0} %s"
LIGHT = """
import shlex, sys
from navalsim.cli.main import app
for line in sys.argv[1:]:
    assert not app(shlex.split(line), standalone_mode=False), line
    assert not {"numba", "matplotlib"} & sys.modules.keys(), line
"""


def test_looking_things_up_and_reading_a_log_import_neither_numba_nor_matplotlib(shell):
    shell.prints("run frigate-duel --seed 1 --log log.jsonl")
    lines = ["--help", "balance --help", "ships", "ships frigate", "rules", "scenarios", "replay log.jsonl -v"]
    lines += ["replay log.jsonl --round 3 --json", *(f"check {name}" for name in bundled_scenarios())]
    done = subprocess.run([sys.executable, "-c", LIGHT, *lines], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("text", "throw"),
    [
        ("1d6-2", (1, 6, -2, 1)),
        ("2D6 + 1", (2, 6, 1, 1)),
        ("d4", (1, 4, 0, 1)),
        ("1d6 * 10", (1, 6, 0, 10)),
        ("0d6", (0, 6, 0, 1)),
        (5, (0, 1, 5, 1)),
    ],
)
def test_the_whole_of_a_dice_string_is_read(text, throw):
    assert throw_of(DiceText().parse(text)) == throw


@pytest.mark.parametrize("text", ["1d0", "1d6-", "1d6-2-1", "1d6+1d4", "1d6 2", "1 0d6", "-1d6", "d", "", "101d6", 1.5])
def test_a_dice_string_that_cannot_be_read_whole_is_refused(text):
    with pytest.raises(ValueError, match=r"dice|side"):
        DiceText().parse(text)


@pytest.mark.parametrize(
    ("dice", "face", "percent"), [("1d6-2", 5, 3), ("1d6-2", 1, 0), ("0d6", 6, 0), ("d6+1x10", 2, 30)]
)
def test_a_dice_string_is_rolled_with_its_modifier_and_never_below_nothing(dice, face, percent):
    ships = ship("trireme", heading="S", hull=200), still("trireme", at=(0, 5), hull=100)
    battle = staged(*ships, {"ram": face}, tables={"ramming": {"damage_percent": dice}})
    battle.order(row="battle", ram="Them").play()
    assert battle.event("rammed")["damage"] == percent
    assert battle.sheet("Them")["hull"] == [100 - percent, 100]


@pytest.mark.parametrize("seed", [0, LAST_SEED])
def test_the_first_and_the_last_seed_work_everywhere(shell, seed):
    shell.save("duel.toml", DUEL)
    played = shell.json(f"run duel.toml --seed {seed} --log log.jsonl --html page.html")
    assert played["seed"] == str(seed)
    assert shell.json(f"run duel.toml --seed {seed}") == played
    assert shell.json("replay log.jsonl --verify") == played | {"verified": True}
    assert f"seed {seed}" in Path("page.html").read_text(encoding="utf-8")
    assert shell.json(f"fork log.jsonl --round 0 --seed {seed}")["ships"] == played["ships"]
    shell.prints(f"play duel.toml --seed {seed} --log game.jsonl")
    assert shell.json("replay game.jsonl")["seed"] == str(seed)
    for study in ("balance", "sweep --vary wind.force=3,4", "compare --with wind.force=3"):
        assert shell.json(f"{study} duel.toml -n 4 --seed {seed}")["seed"] == str(seed)


@pytest.mark.parametrize("command", ["run", "play", "balance"])
@pytest.mark.parametrize("seed", [LAST_SEED + 1, -1, 1.5])
def test_any_other_seed_is_refused(shell, command, seed):
    assert f"from 0 to {LAST_SEED}" in shell.refuses(f"{command} frigate-duel --seed={seed}")


@pytest.mark.parametrize("terminal", [False, True])
def test_markup_in_a_name_stays_text_in_the_terminal(shell, monkeypatch, terminal):
    if terminal:
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("COLUMNS", "400")
    shell.save("duel.toml", edited(DUEL, "Heron", f"H{MARKUP}", "Red", f"R{MARKUP}", "Café duel", f"C{MARKUP}"))
    for line in ("run duel.toml --log log.jsonl -v", "replay log.jsonl", "check duel.toml", "balance duel.toml -n 4"):
        printed = shell.prints(line)
        assert all(f"{initial}{MARKUP}" in printed for initial in "HRC"), line
    for line in ("fork log.jsonl --round 0", "play duel.toml", "check duel.toml --paths"):
        assert f"H{MARKUP}" in shell.prints(line), line
    assert MARKUP in shell.refuses(f"ships {shlex.quote(MARKUP)}")


def test_a_control_code_in_a_file_never_reaches_the_terminal(shell):
    assert "\x1b" not in shell.refuses("check", shell.save("a.toml", edited(DUEL, "max_rounds", '"\\u001b[2J"')))
    assert "\x1b" not in shell.prints("check", shell.save("a.toml", 'description = "\\u001b[2J"\n' + DUEL))


def test_a_log_is_replayed_and_verified_after_its_files_have_gone(shell):
    files = shell.save("duel.toml", 'rules = "house.toml"\n' + DUEL), shell.save("house.toml", "types.brig.hull = 9")
    played = shell.json("run duel.toml --log log.jsonl")
    for file in files:
        Path(file).unlink()
    assert shell.json("replay log.jsonl --verify") == played | {"verified": True}


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_bundled_scenario_ends_in_bulk_as_it_does_when_logged(name):
    simulator = Simulator(Source((name,)).load())
    ended, recorder = simulator.play(7, range(4)), Recorder(simulator, 7, 3).play_to_the_end()
    assert ended[BattleState]["round"][3] == recorder.round > 0
    assert [sheet["hull"][0] for sheet in recorder.rounds[-1]["ships"]] == ended[Ship]["hull"][3].tolist()
    assert [sheet["hands"][0] for sheet in recorder.rounds[-1]["ships"]] == ended[Ship]["hands"][3].tolist()
