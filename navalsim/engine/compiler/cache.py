"""Keeping machine code between runs: a file a routine, named by a hash of everything that it is made from.

Each file begins with a checksum, and one that fails it is compiled again. So a file is written in place, with no draft
to leave behind. Without a folder that can be written, nothing is kept.
"""

import contextlib
import functools
import hashlib
import os
import re
import sys
from importlib import metadata
from importlib.util import resolve_name
from pathlib import Path
from types import FunctionType

import platformdirs

from navalsim.engine.compiler.machine import processor
from navalsim.engine.compiler.reach import is_ours, reached_from
from navalsim.engine.compiler.routines import Routine
from navalsim.engine.interpreter import CHECKED

_IMPORT = re.compile(r"^from ((?:navalsim|\.)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_ROOT = Path(__file__).parents[3]


def file_of(key: str) -> Path:
    chosen = os.environ.get("NAVALSIM_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen or platformdirs.user_cache_dir("navalsim"), f"{key}.code")


def read(key: str) -> bytes | None:
    """None if there is no such code, or it is not exactly as it was written."""
    with contextlib.suppress(OSError):
        kept = file_of(key).read_bytes()
        if kept[:32] == _checksum(key, kept[32:]):
            return kept[32:]
    return None


def write(key: str, code: bytes) -> None:
    with contextlib.suppress(OSError):
        file_of(key).parent.mkdir(parents=True, exist_ok=True)
        file_of(key).write_bytes(_checksum(key, code) + code)


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


@functools.cache
def key_of(routine: Routine) -> str:
    """Changes with the routine, any source that it could be made from, the compiler or the processor."""
    kinds = [kind.descr for kind in routine.dtypes]
    sources = [(name, _sources(module) if is_ours(module) else _outside(routine)) for module, name in routine.rules]
    made_from = repr((routine.source, kinds, sources, _tools(), processor(), CHECKED, routine.checked))
    return f"{re.sub(r'[^A-Za-z0-9]', '_', routine.name)[:60]}_{hashlib.sha256(made_from.encode()).hexdigest()[:24]}"


def _outside(routine: Routine) -> list[object]:
    """A rule from another package may use anything, so it goes by what it uses. A rule module's name is its hash."""
    reached = reached_from(tuple(routine.functions()), set(), set())
    used = [(each.__name__, _sources(each.__module__)) if isinstance(each, FunctionType) else each for each in reached]
    return [routine.rules, _sources("navalsim.engine.compiler.build"), *used]


@functools.cache
def _tools() -> tuple[str, ...]:
    return sys.version, metadata.version("numba"), metadata.version("llvmlite")


@functools.cache
def _sources(module: str) -> bytes:
    """A hash of a module, and of every module of the package that it or the compiler imports, however indirectly."""
    reached, waiting = set(), [module, "navalsim.engine.compiler.build"]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting.extend(_source(name)[1])
    return hashlib.sha256(b"".join(name.encode() + _source(name)[0] for name in sorted(reached))).digest()


@functools.cache
def _source(module: str) -> tuple[bytes, tuple[str, ...]]:
    """A module's hash, and the modules that it may import."""
    place = _ROOT.joinpath(*module.split("."))
    usual = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
    file = getattr(sys.modules.get(module), "__file__", None) or usual
    package = module if Path(file).name == "__init__.py" else module.rpartition(".")[0]
    if not Path(file).is_file():
        return b"", ()
    text = Path(file).read_text(encoding="utf-8")
    imports = [
        name
        for written, members in _IMPORT.findall(text)
        for parent in [resolve_name(written, package)]
        for name in (parent, *(f"{parent}.{member}" for member in re.findall(r"\b[a-z]\w*", members)))
    ]
    return hashlib.sha256(text.encode()).digest(), tuple(imports)
