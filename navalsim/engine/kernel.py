"""Marks for the functions that scalar rules are made of. `interpreter.py` runs them, and `compiler/` compiles them.

A marked function is unchanged, so Python can also call it like any other.
"""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeGuard, TypeVar, cast

import numpy as np

from navalsim.engine.modes import Mode, mode_in_hand
from navalsim.inputs.code import checked_index, code_behind

Function = TypeVar("Function", bound=Callable[..., Any])
Loop = TypeVar("Loop", bound=Callable[..., None])
# Every marked function, and whether it is compiled into its callers.
INLINE: dict[Callable[..., Any], bool] = {checked_index: True}
PLAIN_FORMS: dict[Callable[..., Any], Callable[..., Any]] = {}
WORTH_COMPILING = 50_000  # items in an array


def is_kernel(value: object) -> TypeGuard[FunctionType]:
    """Whether a rule may call it. The functions of a rule module need no mark."""
    return isinstance(value, FunctionType) and (value in INLINE or code_behind(value.__module__) is not None)


def kernel(function: Function) -> Function:
    """Mark a small scalar function that phases may call."""
    INLINE[function] = False
    return function


def inlined(function: Function) -> Function:
    """A kernel that is always compiled into its caller: for the few lines that every round runs many times."""
    INLINE[function] = True
    return function


def plain_form_of(function: Callable[..., Any]) -> Callable[[Function], Function]:
    """Have the interpreter run this in place of a kernel. It is for the dice's hash, which must wrap at 64 bits."""

    def mark(plain: Function) -> Function:
        PLAIN_FORMS[function] = plain
        return plain

    return mark


def entry_point(function: Loop) -> Loop:
    """A scalar loop for numpy code to call, with numbers and contiguous arrays. It writes its results into those.

    It runs as the batch in hand does. Outside any phase, the size of its arrays decides.
    """

    @functools.wraps(function)
    def call(*arguments: Any) -> None:
        mode = mode_in_hand() or (
            Mode.COMPILED if max(map(np.size, arguments)) >= WORTH_COMPILING else Mode.INTERPRETED
        )
        if mode is not Mode.INTERPRETED:
            from navalsim.engine.compiler import library

            if library.call(function, arguments, mode):
                return
        from navalsim.engine.interpreter import plain, plain_argument

        plain(function)(*map(plain_argument, arguments))

    return cast(Loop, call)
