"""The compile cache and the checks on compiled rules, tried on a rule of two files in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import navalsim
from tests import harness

CALLEE = """
from navalsim.engine.kernel import kernel

@kernel
def blow() -> int:
    return 7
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
from navalsim.engine.batch import Batch, State
from navalsim.engine.cache import KernelCache
from navalsim.engine.core import Battle, Ship
from navalsim.engine.loop import run_phases
from navalsim.rule import strike

def hull_after(index=0, hull=0):
    state = State(1)
    state.one(Battle)
    state.each(Ship)[0].index, state.each(Ship)[0].hull = index, hull
    try:
        run_phases(Batch(state, {}), [strike])
    except IndexError as error:
        return error
    return state.each(Ship)[0].hull

misses = []
KernelCache.on_miss = lambda: misses.append(1)
print(hull_after(%s), "compiled" if misses else "cached")
"""


@pytest.fixture
def package(tmp_path):
    copy = shutil.copytree(Path(navalsim.__file__).parent, tmp_path / "site" / "navalsim")
    (copy / "callee.py").write_text(CALLEE)
    (copy / "rule.py").write_text(RULE)
    return copy


def trial(package, cache="cache", arguments="", checked="0"):
    settings = {"PYTHONPATH": str(package.parent), "NAVALSIM_CACHE": cache, "NUMBA_BOUNDSCHECK": checked}
    command = [sys.executable, "-B", "-c", TRIAL % arguments]
    done = subprocess.run(command, cwd=package.parents[1], env=os.environ | settings, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_the_cache_is_used_until_it_is_damaged_or_a_callee_in_another_file_is_edited(package, tmp_path):
    assert trial(package) == "7 compiled"
    # One function loses the end of its code, and the other of its index.
    for pattern in ("rule*.nbc", "tiles*.nbi"):
        (file,) = (tmp_path / "cache").glob(pattern)
        file.write_bytes(file.read_bytes()[:100])
    assert [trial(package), trial(package)] == ["7 compiled", "7 cached"]
    (package / "callee.py").write_text(CALLEE.replace("7", "8"))
    assert trial(package) == "8 compiled"


def test_with_no_cache_that_can_be_written_rules_still_run_and_nothing_is_written(package, tmp_path):
    (tmp_path / "file").touch()
    before = set(tmp_path.rglob("*"))
    assert trial(package, cache="file/cache") == "7 compiled"
    assert set(tmp_path.rglob("*")) == before


def test_with_bounds_checked_an_index_out_of_range_is_reported_even_if_the_cache_is_warm(package):
    assert trial(package) == "7 compiled"
    assert trial(package, arguments="index=1", checked="1").startswith("strike went outside an array")


def test_with_bounds_checked_a_number_too_large_for_its_field_is_reported(package):
    assert "rule.py:9: 32774 does not fit int16" in trial(package, arguments="hull=32_767", checked="1")


def test_a_rulebooks_constant_that_is_compiled_into_a_rule_is_not_left_stale(package):
    limits = package / "rulebooks" / "limits.py"
    (package / "callee.py").write_text("from navalsim.rulebooks.limits import MOST" + CALLEE.replace("7", "MOST"))
    for most in (7, 8):
        limits.write_text(f"MOST = {most}")
        assert trial(package) == f"{most} compiled"


def test_a_battle_is_the_same_when_python_leaves_out_assertions():
    run = ("run", "frigate-duel", "--seed", "1", "--verbose")
    usual, optimised = (harness.navalsim(*run, env=os.environ | {"PYTHONOPTIMIZE": level}) for level in ("", "1"))
    assert (optimised.returncode, optimised.stdout) == (0, usual.stdout)
