"""Marks for the functions that scalar rules are made of. `interpreter.py` runs them, and `compiler/` compiles them.

A marked function is unchanged, so Python can also call it like any other.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from navalsim.engine.modes import Mode, mode_in_hand

Function = TypeVar("Function", bound=Callable[..., Any])
INLINE: dict[Callable[..., Any], bool] = {}  # every marked function, and whether it is compiled into its callers
PLAIN_FORMS: dict[Callable[..., Any], Callable[..., Any]] = {}
WORTH_COMPILING = 50_000  # items in an array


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


def entry_point(function: Function) -> Function:
    """A scalar loop for numpy code to call. It runs as the batch in hand does; with none, its arrays' size decides."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        mode = mode_in_hand()
        if mode is Mode.COMPILED or (mode is None and max(map(np.size, arguments)) >= WORTH_COMPILING):
            from navalsim.engine.compiler.kernels import compiled

            return compiled(function)(*arguments)
        from navalsim.engine.interpreter import plain, plain_argument

        return plain(function)(*map(plain_argument, arguments))

    return cast(Function, call)
