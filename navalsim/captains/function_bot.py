"""A plain Python function as a bot, such as one defined in a notebook."""

import functools
import hashlib
import inspect
import io
import pickle
import sys
import types
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated, Any

import cloudpickle
from attrs import field, frozen

from navalsim.captains.bot import Bot, Decide
from navalsim.errors import InputError

Bots = Annotated[
    Sequence[Bot] | Mapping[str, Callable[..., Any]] | None,
    'a function for each side, such as {"Blue": decide}, or a list of Bot',
]


@frozen
class FunctionBot(Bot):
    """It travels with the functions and values that it uses, as they were when it was given."""

    pickled: bytes = field(kw_only=True, repr=False, eq=False)

    def identity(self) -> dict[str, str]:
        """What is stored with a study's rows. A cell's file has another name each time, so that is left out."""
        return {"side": self.side, "function": self.function, "text": self.text}

    def load(self) -> Decide:
        try:
            return _unpickled(self.pickled)
        except Exception as error:
            raise self.failure(error) from None


def bots_of(given: Bots) -> tuple[Bot, ...]:
    if isinstance(given, Mapping):
        return tuple(_bot_of(side, function) for side, function in given.items())
    return tuple(given or ())


def _bot_of(side: str, function: Decide) -> Bot:
    name, text, fingerprint = getattr(function, "__name__", type(function).__name__), "", io.BytesIO()
    try:
        with _sent_whole(function):
            pickled = cloudpickle.dumps(function)
            _Fingerprint(fingerprint).dump(function)
    except Exception as error:
        raise InputError(f"the bot {name} uses something that cannot be sent to a worker: {error}") from None
    with suppress(OSError, TypeError):
        text = inspect.getsource(function)
    text += f"# with all that it uses: {hashlib.sha256(fingerprint.getvalue()).hexdigest()}\n"
    file = function.__code__.co_filename if isinstance(function, types.FunctionType) else name
    return FunctionBot(side, file, name, text, pickled=pickled)


@functools.lru_cache(maxsize=8)
def _unpickled(pickled: bytes) -> Decide:
    decide: Decide = pickle.loads(pickled)
    return decide


@contextmanager
def _sent_whole(function: Decide) -> Iterator[None]:
    """Otherwise only its module's name would be sent, and a worker may not have that module."""
    module = sys.modules.get(getattr(getattr(function, "func", function), "__module__", ""))
    if module is None or module.__name__ in cloudpickle.list_registry_pickle_by_value():
        yield
        return
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


class _Fingerprint(cloudpickle.Pickler):  # type: ignore[misc]
    """Leaves out where code was written, which for a notebook's cell differs each time it is opened."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.CodeType):
            return tuple, ((value.co_code, value.co_consts, value.co_names),)
        return super().reducer_override(value)
