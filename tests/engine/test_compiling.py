"""The compile cache and the checks on rules, tried on a rule of two files in a copy of the package."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import navalsim
from navalsim.engine.compiler.cache import file_of
from tests.support import harness

CALLEE = """
from navalsim.engine.kernel import kernel
from navalsim.rulebook.limits import MOST

@kernel
def blow() -> int:
    return MOST + 0
"""
RULE = """
from navalsim.callee import blow
from navalsim.engine.core import Ship
from navalsim.engine.phase import phase
from navalsim.engine.records import Each

@phase
def strike(ship: Ship, ships: Each[Ship]) -> None:
    ships[ship.index].hull += blow()
"""
TRIAL = """
import sys
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.loop import prepare, run_phases
from navalsim.engine.modes import Mode, running, watching_the_compiler
from navalsim.rule import strike

def hull_after(index=0, hull=0, mode=Mode.COMPILED):
    state = State(1)
    state.one(BattleState)
    state.each(Ship)[0].index, state.each(Ship)[0].hull = index, hull
    try:
        with running(mode):
            run_phases(Batch(state, {}), [strike])
    except (IndexError, OverflowError) as error:
        return error
    return state.each(Ship)[0].hull

waits = []
with watching_the_compiler(lambda *work: waits.append(work)):
    %s
print("compiled" if waits else "no wait")
assert not waits or waits[0][0] < waits[-1][0] == waits[-1][1]
assert "numba" not in sys.modules
"""
PLAIN = "print(hull_after())"


@pytest.fixture
def package(tmp_path):
    copy = shutil.copytree(Path(navalsim.__file__).parent, tmp_path / "site" / "navalsim")
    (copy / "rulebook" / "limits.py").write_text("MOST = 7")
    (copy / "callee.py").write_text(CALLEE)
    (copy / "rule.py").write_text(RULE)
    return copy


def trial(package, code=PLAIN, before="", **settings):
    usual = {"PYTHONPATH": str(package.parent), "NAVALSIM_CACHE": "cache", "NUMBA_BOUNDSCHECK": "0"}
    command, environment = [sys.executable, "-B", "-c", before + TRIAL % code], os.environ | usual | settings
    environment["PYTHONDONTWRITEBYTECODE"] = "1"
    done = subprocess.run(command, cwd=package.parents[1], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split())


def test_the_cache_is_used_until_a_callee_or_a_constant_in_another_file_is_edited(package):
    assert [trial(package), trial(package)] == ["7 compiled", "7 no wait"]
    (package / "callee.py").write_text(CALLEE.replace("+ 0", "+ 1"))
    assert trial(package) == "8 compiled"
    (package / "rulebook" / "limits.py").write_text("MOST = 8")
    assert trial(package) == "9 compiled"


def test_code_for_another_processor_is_never_loaded(package, tmp_path):
    assert trial(package) == "7 compiled"
    use_the_cache = (
        "print(hull_after(mode=Mode.CACHED), len(sys.modules['navalsim.engine.compiler.library']._addresses))"
    )
    assert trial(package, use_the_cache) == "7 2 no wait"
    for unlike in ("get_host_cpu_name = lambda: 'other'", "get_host_cpu_features = llvm.FeatureMap"):
        assert trial(package, use_the_cache, f"import llvmlite.binding as llvm; llvm.{unlike}") == "7 0 no wait"


def test_with_no_cache_that_can_be_written_rules_still_run_and_nothing_is_written(package, tmp_path):
    (tmp_path / "file").touch()
    before = set(tmp_path.rglob("*"))
    assert trial(package, NAVALSIM_CACHE="file/cache", NUMBA_DISABLE_JIT="1") == "7 compiled"
    assert set(tmp_path.rglob("*")) == before


def test_rules_run_without_a_wait_while_they_are_compiled_in_the_background(package):
    code = """print(prepare([strike]), hull_after(mode=Mode.BACKGROUND))
    import time
    while not prepare([strike]):
        time.sleep(0.05)
    print(hull_after())"""
    assert trial(package, code) == "False 7 7 no wait"


# Notes each compiler that is started, and each routine that one is given.
SPY = """
from navalsim.engine.compiler.processes import _Process

def spy(method, note):
    def spying(self, *arguments):
        result = method(self, *arguments)
        with open("notes", "a") as notes:
            print(note(result, *arguments), file=notes)
        return result
    return spying

_Process.build = spy(_Process.build, lambda code, routine, key: routine.name)
_Process._start = spy(_Process._start, lambda child: child.pid)
"""


def test_two_programs_that_want_the_same_rules_compile_each_once(package, tmp_path):
    with ThreadPoolExecutor() as both:
        said = list(both.map(lambda _: trial(package, before=SPY), range(2)))
    assert [each.split()[0] for each in said] == ["7", "7"]
    assert sorted(filter(str.isalpha, (tmp_path / "notes").read_text().split())) == ["drive", "strike"]


@pytest.mark.skipif(os.name != "posix", reason="looks for a process with signal 0")
def test_no_compiler_outlives_the_program(package, tmp_path):
    code = """from navalsim.battle.simulator import Simulator
    from navalsim.scenario.loading import Source
    import os, time
    Simulator(Source(("frigate", "frigate")).load()).prepare()
    while not os.path.exists("notes"):
        time.sleep(0.01)"""
    assert trial(package, code, SPY) == "no wait"
    for compiler in filter(str.isdigit, (tmp_path / "notes").read_text().split()):
        with pytest.raises(ProcessLookupError):
            os.kill(int(compiler), 0)


def test_a_rule_that_cannot_be_compiled_says_why(package):
    (package / "callee.py").write_text(CALLEE.replace("MOST + 0", "MOST + missing"))
    code = """try: hull_after()
    except Exception as error: sys.exit(print("'missing' is not defined" in str(error)))"""
    assert trial(package, code) == "True"


def test_with_bounds_checked_a_bad_index_or_an_overflow_is_reported_both_ways_even_if_the_cache_is_warm(package):
    assert trial(package, "print(hull_after(hull=32_767), hull_after(hull=32_767, mode=Mode.INTERPRETED))") == (
        "-32762 -32762 compiled"
    )
    code = "for mode in Mode.COMPILED, Mode.INTERPRETED: print(hull_after(1, 0, mode), hull_after(0, 32_767, mode))"
    said = trial(package, code, NUMBA_BOUNDSCHECK="1")
    assert said.count("strike went outside an array") == 2
    for complaint in ("rule.py:9: 32774 does not fit int16", "index out of range", "32774 does not fit its field"):
        assert complaint in said


def test_a_study_compiles_again_whatever_is_damaged_in_the_cache_and_gives_the_same_rows(tmp_path):
    def study(cache):
        words = ("balance", "frigate-duel", "-n", 20, "--seed", 1, "--workers", 1, "--out", tmp_path / "rows.csv")
        done = harness.navalsim(*words, env=os.environ | {"NAVALSIM_CACHE": str(cache), "NUMBA_DISABLE_JIT": "1"})
        assert done.returncode == 0, done.stderr
        return (tmp_path / "rows.csv").read_bytes()

    usual = file_of("").parent
    rows, cache = study(usual), tmp_path / "cache"
    cache.mkdir()
    for file in usual.glob("*.code"):
        shutil.copy(file, cache)
    other = next(cache.glob("drive_*")).read_bytes()
    damage = {
        "end_round": lambda code: code[:200] + bytes(512) + code[712:],
        "watch_for_escapes": lambda code: code[:100],
        "draw_wind": lambda code: b"",
        "strike_colours": lambda code: other,
    }
    damaged = {file: harm(file.read_bytes()) for name, harm in damage.items() for file in cache.glob(f"{name}_*")}
    for file, code in damaged.items():
        file.write_bytes(code)
    names = set(cache.iterdir())
    assert study(cache) == rows
    assert len([file for file, code in damaged.items() if file.read_bytes() != code]) == len(damage)
    # An idle core may have compiled a sleeping rule as well.
    assert {file.suffix for file in set(cache.iterdir()) - names} <= {".code"}


@pytest.mark.parametrize("name", ["frigate-duel", "fleet-action", "wizards-caravel"])
def test_one_battle_and_its_verifying_need_no_compiler(name, tmp_path):
    settings = os.environ | {"NAVALSIM_CACHE": str(tmp_path / "cache"), "PYTHONPROFILEIMPORTTIME": "1"}
    for words in ("run", name, "--seed", 1, "--log", "log.jsonl"), ("replay", "log.jsonl", "--verify"):
        done = harness.navalsim(*words, cwd=tmp_path, env=settings)
        assert done.returncode == 0
        assert "navalsim.engine.interpreter" in done.stderr
        assert "numba" not in done.stderr
    assert not (tmp_path / "cache").exists()


def test_a_battle_is_the_same_when_python_leaves_out_assertions():
    run = ("run", "frigate-duel", "--seed", "1", "--verbose")
    usual, optimised = (harness.navalsim(*run, env=os.environ | {"PYTHONOPTIMIZE": level}) for level in ("", "1"))
    assert (optimised.returncode, optimised.stdout) == (0, usual.stdout)
