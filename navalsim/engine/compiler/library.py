"""Finding a routine's machine code: in memory, in the cache, or by having it compiled."""

import ctypes
import functools
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from typing import Any

import numpy as np

from navalsim.engine import modes
from navalsim.engine.checking import doubt_in_hand
from navalsim.engine.compiler import cache, machine
from navalsim.engine.compiler.processes import Compilers
from navalsim.engine.compiler.routines import DRIVER, Routine, Slots, call_of, loop_of, slots_of
from navalsim.engine.modes import Mode
from navalsim.engine.phase import Phase, ScalarPhase, passes_of

# numba's own convention: two places for a result and an exception, then the arguments. It gives 0 or -2 for success.
_Function = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, *[ctypes.c_int64] * 3)
_function_at, _Unused = functools.cache(_Function), ctypes.c_int64 * 1
_addresses: dict[Routine, int] = {}
_ordered: dict[Routine, Future[bytes | None]] = {}  # None if no other process could compile it
_guessed: set[Routine] = set()  # ordered, though nobody has needed them yet
_compilers = functools.cache(Compilers)

if hasattr(os, "register_at_fork"):  # the threads that would fill the orders stay with the parent
    os.register_at_fork(after_in_child=_ordered.clear)
    os.register_at_fork(after_in_child=_compilers.cache_clear)


def loaded_address(routine: Routine) -> int:
    """0 if it is not in memory."""
    return _addresses.get(routine, 0)


def address(routine: Routine, mode: Mode) -> int:
    """Where a routine's machine code is. Unless the mode is to wait for it, 0 if there is none yet."""
    if routine not in _addresses and (code := _code(routine, mode)):
        _addresses[routine] = machine.load(code, cache.key_of(routine))
    return loaded_address(routine)


def _code(routine: Routine, mode: Mode) -> bytes | None:
    if routine not in _ordered:
        if code := cache.read(cache.key_of(routine)):
            return code
        if mode is Mode.CACHED:
            return None
        _ordered[routine] = _compilers().order(routine)
    if mode is Mode.COMPILED:
        _guessed.discard(routine)
        _wait_for(_ordered[routine])
        return _ordered[routine].result() or _build_here(routine)
    return _ordered[routine].result() if _ordered[routine].done() else None


def _wait_for(order: Future[bytes | None]) -> None:
    if not order.done():
        modes.report_compiling(*_progress())
    while not order.done():
        wait([order], timeout=0.1)  # on Windows, Ctrl-C cannot break an endless wait
        modes.report_compiling(*_progress())


def _progress() -> tuple[int, int]:
    needed = _ordered.keys() - _guessed
    return sum(routine.size for routine in needed if _ordered[routine].done()), sum(routine.size for routine in needed)


def guess(routines: Iterable[Routine]) -> None:
    """Give an idle core the first of these that has no code, in case it is wanted next."""
    for routine in routines:
        if routine not in _ordered and not address(routine, Mode.BACKGROUND):
            _guessed.add(routine)
            return


def _build_here(routine: Routine) -> bytes:
    """For a rule that another process cannot import; and so that one which cannot be compiled says why."""
    from navalsim.engine.compiler.build import build

    cache.write(cache.key_of(routine), code := build(routine, cache.key_of(routine)))
    return code


def prepare(phases: Iterable[Phase], checked: bool) -> bool:
    """Have these phases compiled in the background, but for those that sleep. True if all of them are ready now."""
    awake = (step for step in phases if isinstance(step, ScalarPhase) and (step.only_if or not step.gates))
    # The largest go first, so that the cores finish together.
    routines = sorted((DRIVER, *(loop_of(each, checked) for each in passes_of(awake))), key=lambda each: -each.size)
    found = [address(routine, Mode.BACKGROUND) for routine in routines]
    return all(found)


def run(start: int, slots: Slots) -> bool:
    """Call a routine that `call_of` describes. False if it failed a check of bounds or overflow."""
    return _function_at(start)(_Unused(), _Unused(), slots, 0, 0, 0) in (0, -2)


def call(function: Callable[..., None], arguments: Sequence[Any], mode: Mode) -> bool:
    """Run an entry point as compiled code. False, with nothing done, if the mode finds none."""
    arrays = [np.asarray(argument) for argument in arguments]
    layout = tuple((array.dtype, array.ndim) for array in arrays)
    if not (start := address(call_of(function, layout, bool(doubt_in_hand())), mode)):
        return False
    if not run(start, slots_of(arrays)):
        raise IndexError(f"{function.__name__} went outside an array, or overflowed a field")
    return True
