"""Rule modules, as their authors and those who are sent their logs meet them."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import navalsim
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch
from navalsim.engine.loop import run_phases
from navalsim.engine.modes import Mode, running
from navalsim.errors import InputError
from navalsim.inputs.code import code_behind
from navalsim.rulebook import modules
from navalsim.rulebook.registry import book_folder, ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.studies import dispatch
from tests.support.harness import navalsim as command

PAGE = (Path(__file__).parents[2] / "docs/rules-of-your-own.md").read_text(encoding="utf-8")
FLAGSHIP = re.search(r"(?s)# flagship\.py\n.*?(?=```)", PAGE)[0]
FLAG = {"ships.Red brig 1.flagship": True}
BEATEN = FLAG | {"ships.Red brig 1.orders": [{"round": 3, "strike": True}]}
SQUADRONS = '"3 brig" "3 brig" --set "ships.Red brig 1.flagship=true"'
SQUADRONS += ' --set "ships.Red brig 1.orders=[{round = 3, strike = true}]"'
HEAD = """from navalsim.rules import *
rule = Rule()
@rule.state
class Tally:
    count: int
    counts = row(2)
"""
PHASE = HEAD + '@rule.phase("fire")\ndef step(ref: Referee, ship: Ship, ships: Each[Ship], tally: Tally):\n'
FEVER = """from navalsim.rules import *
rule = Rule()
FELL = rule.event("fever", "{ship} loses {count:hand/hands} to {what}.", count=int, what=["ague", "scurvy"])
@rule.table
class Fever:
    hands = entry(1, most=5)
@rule.phase("fire")
def sicken(ref: Referee, ship: Ship, harm: Harm, wounds: Wounds, table: Fever):
    hurt_people(harm, table.hands)
    hurt_hull(harm, wounds, table.hands)
    note(ref, FELL, ship, table.hands, 1)
"""
both_ways = pytest.mark.parametrize("mode", [Mode.INTERPRETED, Mode.COMPILED], ids=lambda mode: mode.name)


@pytest.fixture(autouse=True)
def nothing_loaded(shell, monkeypatch):
    monkeypatch.setattr(modules, "_loaded", {})
    shell.save("flagship.py", FLAGSHIP)


def after_its_phases(text, mode):
    """The module's own state, when its phases alone have been played once."""
    Path("mine.py").write_text(text)
    simulator = Simulator(navalsim.load("brig", "brig", modules=["mine.py"]))
    batch = Batch(simulator.unopened(1, np.arange(3)), simulator.common)
    with running(mode):
        run_phases(batch, [step for step in simulator.round if code_behind(step.rule.__module__)])
    return next(records for kind, records in batch.arrays.items() if kind.__name__ == "mine:tally")


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_module_harms_ships_by_its_table_and_tells_of_it_in_every_ruleset(shell, rules):
    kind = list(printed_rulebook(rules).types)[-1]
    module = [shell.save("fever.py", FEVER)]
    battle = navalsim.Battle(navalsim.load(kind, kind, rules=rules, modules=module, settings={"berths.range": 99}), 1)
    name, before = next(iter(battle.ships.items()))
    battle.step()
    assert [battle.ships[name][key][0] for key in ("hands", "hull")] == [before["hands"][0] - 1, before["hull"][0] - 1]
    assert (1, f"{name} loses 1 hand to scurvy.") in navalsim.story(battle.log, verbose=True)


def test_a_ship_wavers_when_her_flagship_is_beaten_and_her_captain_rallies_her():
    settings = FLAG | {"tables.flagship.strike_percent": 0}
    battle = navalsim.Battle(navalsim.load("3 brig", "3 brig", modules=["flagship.py"], settings=settings), 1)
    battle.step({"Red brig 1": {"strike": True}})
    assert [sheet["gauges"]["shaken"] for sheet in battle.ships.values()] == [0, 0, 0, 0, 3, 3]
    assert [name for name, orders in battle.advice().items() if orders.get("rally")] == ["Red brig 2", "Red brig 3"]
    for _ in range(3):
        events = battle.step({"Red brig 3": {}})
    assert [event["ship"] for event in events if event["kind"] == "rallied"] == ["Red brig 2"]


def test_a_study_gives_the_battles_that_run_does_on_any_worker():
    asked = {"modules": ["flagship.py"], "settings": BEATEN, "battles": 40, "seed": 2, "keep_rows": True}
    rows = navalsim.balance("3 brig", "3 brig", workers=1, **asked).rows.to_pylist()
    setup = navalsim.load("3 brig", "3 brig", modules=["flagship.py"], settings=BEATEN)
    logs = [navalsim.run(setup, 2, number) for number in range(2)]
    assert [log.last_round for log in logs] == [row["rounds"] for row in rows[:2]]
    assert any("wavers" in text for log in logs for _, text in navalsim.story(log))

    workers = dispatch.LocalWorkers(1)
    Path("flagship.py").rename("elsewhere")
    try:
        job = dispatch.Job(dispatch.rules_version(), 2, [(setup.document, range(40))], (), setup.book.modules)
        sent = workers.result(workers.submit(job))[0][0]
    finally:
        workers.close()
    assert sent["rounds"].tolist() == [row["rounds"] for row in rows]


def test_compare_measures_a_module_and_gives_a_command_that_loads_it(shell):
    line = 'compare "3 brig" "3 brig" --with flagship.py --with "ships.Red brig 1.flagship=true" --workers 1'
    found = shell.json(line, "--with", "tables.flagship.strike_percent=100", "-n", "400", "--seed", "1")
    blue = found["differences"][0]
    assert blue["measure"] == "Blue_wins" and blue["difference"] > 0 and blue["clear"]
    assert "--rule flagship.py" in blue["command_after"] and "--rule" not in blue["command_before"]
    shell.prints(blue["command_after"].removeprefix("navalsim "))


def test_a_log_is_told_and_drawn_without_its_module_and_played_only_with_the_same_text(shell):
    told = shell.prints(f"run {SQUADRONS} --rule flagship.py --seed 2 --log flag.jsonl")
    modules._loaded.clear()
    assert "sees the flag go down" in told and shell.prints("replay flag.jsonl --html a.html --png a.png") == told
    for line in ("replay flag.jsonl --verify", "fork flag.jsonl --round 3", "play flag.jsonl"):
        assert "give --rule flagship.py" in shell.refuses(line)
    assert "Verified" in shell.prints("replay flag.jsonl --verify --rule flagship.py")
    shell.prints("replay flag.jsonl --round 2 --next next.toml --rule flagship.py")
    assert "flagship = true" in Path("next.toml").read_text()
    modules._loaded.clear()
    shell.save("flagship.py", FLAGSHIP + "# edited\n")
    assert "flagship.py is now another" in shell.refuses("replay flag.jsonl --verify --rule flagship.py")
    assert "whose hash is" in shell.refuses("check next.toml --rule flagship.py")


def test_a_logs_words_are_only_filled_in(shell):
    shell.prints(f"run {SQUADRONS} --rule flagship.py --seed 2 --log flag.jsonl")
    odd = "{ship.__class__} {ship:>999999999}"
    shell.save("flag.jsonl", Path("flag.jsonl").read_text().replace("{ship} sees the flag go down", odd))
    assert odd in shell.prints("replay flag.jsonl")


def test_a_player_gives_a_modules_order_and_goes_on_with_the_game(cli):
    cli(f"play {SQUADRONS} --rule flagship.py --seed 2 --log game.jsonl", "Blue brig 1 rally", "go", "quit")
    cli("play game.jsonl --rule flagship.py", "go", "quit")
    assert [each["inputs"]["orders"]["Blue brig 1"]["rally"] for each in cli.log().rounds[1:3]] == [True, True]


@pytest.mark.parametrize("file", ["scenario", "house rules"])
def test_a_file_that_names_a_module_never_runs_it(shell, file):
    shell.save("trap.py", f"open('sprung', 'w').close()  # by {file}\n{HEAD}")
    shell.save("house.toml", 'extends = "high-seas"\nmodules.trap = true')
    shell.save("duel.toml", "modules.trap = true\n" + shell.prints("new brig brig"))
    line = "check duel.toml" if file == "scenario" else "check brig brig --rules house.toml"
    assert "give --rule trap.py" in shell.refuses(line) and not Path("sprung").exists()
    shell.prints(line, "--rule", "trap.py")
    assert Path("sprung").exists()


@both_ways
@pytest.mark.parametrize(
    "line",
    [
        "tally.count = ships[ship.index + 1].hull",
        "tally.count = ships[ship.index - 1].hull",
        "tally.counts[2 + ship.index] = 1",
        "tally.count = 1 // tally.count",
        "tally.cuont = 1",
        "tally.count = ship.hull / 7",
    ],
)
def test_a_mistake_in_a_phase_is_told_at_its_line(mode, line):
    with pytest.raises(InputError, match=rf"(?s)mine.py, line 10: .*{re.escape(line)}"):
        after_its_phases(f"{PHASE}    tally.counts[0] = 1\n    {line}\n    tally.counts[1] = 1\n", mode)


@both_ways
def test_a_mistake_in_a_helper_is_told_in_the_helper(shell, mode):
    shell.save("aid.py", "def behind(ships, ship):\n    return ships[ship.index - 1].hull\n")
    with pytest.raises(InputError, match=r"aid.py, line 2"):
        after_its_phases(f"{PHASE}    tally.count = aid.behind(ships, ship)\nimport aid\n", mode)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = = 1", "SyntaxError"),
        ("import no_such_thing", "ModuleNotFoundError"),
        ('rule.phase("fier")', 'did you mean "fire"'),
        ('rule.event("struck", "")', "the event struck is in the rules already"),
        ('rule.event("odd", "{shpi}")', 'unknown value "shpi"'),
        ("entry(0.5)", "whole numbers"),
        ("rule.habit(lambda ship: 0)", "top level"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_mistake_in_a_declaration_is_told_at_its_line(shell, text, cause):
    error = " ".join(shell.refuses("run brig brig --rule", shell.save("mine.py", HEAD + text)).split())
    assert "mine.py, line 7" in error and re.search(cause, error)


def test_a_habit_may_give_only_an_order_that_a_player_could(shell):
    orders = '@rule.orders\nclass Aim:\n    lay = order("", choices=["low", "high"])\n'
    shell.save("mine.py", f"{HEAD}{orders}@rule.habit\ndef choose(aim: Aim):\n    aim.lay = 2\n")
    assert "a habit set lay to 2" in shell.refuses("run brig brig --rule mine.py")


def test_a_module_that_stores_to_the_engines_numbers_has_the_whole_battle_checked(shell):
    assert not Simulator(navalsim.load("brig", "brig", modules=["flagship.py"])).template.doubt
    shell.save("mine.py", f"{PHASE}    ship.index = 500\n")
    for line in ("run brig brig", "balance brig brig -n 10 --workers 1"):
        assert "mine.py has stored a number" in shell.refuses(line, "--rule", "mine.py")


def test_an_edit_to_a_helper_or_to_data_is_never_answered_from_the_cache(shell):
    text = f"{PHASE}    tally.count = worth() + EXTRA\nfrom aids.sums import worth\nEXTRA = int(open('extra').read())\n"
    Path("aids").mkdir()
    for worth, extra in ((1, 10), (2, 10), (2, 20)):
        shell.save("aids/sums.py", f"def worth():\n    return {worth}\n")
        shell.save("extra", str(extra))
        for name in [name for name in sys.modules if name.endswith(".mine")]:  # as in a new process
            del sys.modules[name]
        assert set(after_its_phases(text, Mode.COMPILED)["count"].flat) == {worth + extra}


def test_an_installed_package_adds_a_ruleset_by_an_entry_point(shell, tmp_path):
    shutil.copytree(book_folder("powder").parent, tmp_path / "site/galleons")
    (about := tmp_path / "site/galleons-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: galleons\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[navalsim.rulesets]\ngreat-ships = galleons\n")
    kind, path = next(iter(printed_rulebook("powder").types)), os.environ["PYTHONPATH"] + os.pathsep + "site"
    line = ["run", kind, kind, "--seed", "1", "--json", "--rules"]
    theirs = json.loads(command(*line, "great-ships", env=os.environ | {"PYTHONPATH": path}).stdout)
    assert theirs == json.loads(shell.prints("", *line, "powder")) | {"rules": "great-ships"}
