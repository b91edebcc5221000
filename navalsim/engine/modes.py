"""Whether rules are interpreted or compiled. The battles are the same either way."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from enum import Enum, auto


class Mode(Enum):
    """Only the last ever waits. Until then, a rule that has no compiled code is interpreted."""

    INTERPRETED = auto()
    CACHED = auto()  # use what has been compiled before
    BACKGROUND = auto()  # likewise, and have other processes compile the rest
    COMPILED = auto()


_forced: ContextVar[Mode | None] = ContextVar("forced", default=None)
_in_hand: ContextVar[Mode | None] = ContextVar("in_hand", default=None)
_listeners: list[Callable[[int, int], None]] = []


def running(mode: Mode) -> AbstractContextManager[None]:
    """Every rule that is run within is run this way, whatever its batch would choose."""
    return _setting(_forced, mode)


def preferring(mode: Mode) -> AbstractContextManager[None]:
    """A batch's own choice, for as long as its phases run."""
    return _setting(_in_hand, mode)


@contextmanager
def _setting(variable: ContextVar[Mode | None], mode: Mode) -> Iterator[None]:
    token = variable.set(mode)
    try:
        yield
    finally:
        variable.reset(token)


def mode_in_hand() -> Mode | None:
    """None outside any phase, unless one has been forced."""
    return _forced.get() or _in_hand.get()


@contextmanager
def watching_the_compiler(listener: Callable[[int, int], None]) -> Iterator[None]:
    """Whenever this process waits for the compiler, tell the listener the work done and the work ordered.

    It is told some ten times a second. Both may grow later, when a battle wakes a rule that none had needed.
    """
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def report_compiling(done: int, ordered: int) -> None:
    for listener in _listeners:
        listener(done, ordered)
