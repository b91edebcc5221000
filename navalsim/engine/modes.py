"""Whether rules are interpreted or compiled. The battles are the same either way."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto


class Mode(Enum):
    INTERPRETED = auto()
    COMPILED = auto()


_forced: ContextVar[Mode | None] = ContextVar("forced", default=None)
_in_hand: ContextVar[Mode | None] = ContextVar("in_hand", default=None)


@contextmanager
def running(mode: Mode) -> Iterator[None]:
    """Every rule that is run within is run this way, whatever its batch would choose."""
    token = _forced.set(mode)
    try:
        yield
    finally:
        _forced.reset(token)


@contextmanager
def preferring(mode: Mode) -> Iterator[None]:
    """A batch's own choice, for as long as its phases run."""
    token = _in_hand.set(mode)
    try:
        yield
    finally:
        _in_hand.reset(token)


def mode_in_hand() -> Mode | None:
    """None outside any phase, unless one has been forced."""
    return _forced.get() or _in_hand.get()
