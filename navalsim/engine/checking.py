"""Playing state that cannot be trusted: one that a log held, or that a rule module writes to.

Compiled rules check no bounds, so such a state has a `doubt`, and is run only by code that is compiled with checks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from navalsim.errors import InputError
from navalsim.inputs.code import mistake_behind

_doubt: ContextVar[str] = ContextVar("doubt", default="")


def doubt_in_hand() -> str:
    return _doubt.get()


@contextmanager
def doubting(doubt: str) -> Iterator[None]:
    """With a doubt, all that is run within is checked, and its failure is an InputError in those words.

    A failure in a rule module is always one, at its own line.
    """
    token = _doubt.set(doubt := doubt or _doubt.get())
    try:
        yield
    except Exception as error:
        if mistake := mistake_behind(error):
            raise mistake from None
        if doubt and isinstance(error, LookupError | ArithmeticError | ValueError | AssertionError):
            raise InputError(doubt) from error
        raise
    finally:
        _doubt.reset(token)
