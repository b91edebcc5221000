"""Keeping compiled rules between runs.

numba's own cache watches only a function's file, so an edit to a callee elsewhere would leave stale code. Ours files
each kernel under a hash of its module and of every module of the package that it imports, however indirectly.
"""

import contextlib
import functools
import hashlib
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching

from navalsim.engine.cache import KernelCache

_IMPORT = re.compile(r"^from (navalsim[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_ROOT = Path(__file__).parents[3]


def folder() -> Path:
    return Path(
        os.environ.get("NAVALSIM_CACHE") or os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("navalsim")
    )


@functools.cache
def _source(module: str) -> tuple[bytes, tuple[str, ...]]:
    """A module's hash, and the modules that it may import."""
    file = getattr(sys.modules.get(module), "__file__", None) or _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    if not Path(file).is_file():
        return b"", ()
    text = Path(file).read_text(encoding="utf-8")
    imports = [
        name
        for parent, members in _IMPORT.findall(text)
        for name in (parent, *(f"{parent}.{member}" for member in re.findall(r"\b[a-z]\w*", members)))
    ]
    return hashlib.sha256(text.encode()).digest(), tuple(imports)


@functools.cache
def stamp(module: str) -> str:
    """Changes whenever anything that the module's kernels could be made from does."""
    reached, waiting = set(), [module, "navalsim.engine.compiler.loops"]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting.extend(_source(name)[1])
    tools = f"{numba.__version__} {sys.version} {numba.config.BOUNDSCHECK}".encode()
    return hashlib.sha256(tools + b"".join(_source(name)[0] for name in sorted(reached))).hexdigest()[:20]


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._stamp = stamp(function.__module__)

    def get_cache_path(self) -> str:
        return str(folder())

    def get_source_stamp(self) -> str:
        return self._stamp

    def get_disambiguator(self) -> str:
        return self._stamp

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function)


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class Storage(caching.FunctionCache):  # type: ignore[misc]
    """Without a folder that can be written, or with a damaged file in it, rules are simply compiled again."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # Not the base method: it loads all of numba's typing machinery, which cached code does not need.
            loaded = self._load_overload(signature, context)
        except Exception:
            loaded = None
            with contextlib.suppress(OSError):
                self.flush()
        if loaded is None and KernelCache.on_miss:
            KernelCache.on_miss()
        return loaded

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)
