"""All that a function from outside the package is made from, whichever file, package or data it came from."""

from collections.abc import Iterator
from enum import Enum, EnumType
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from navalsim.engine.interpreter import names_in


def is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == "navalsim"


def reached_from(value: Any, names: set[str], seen: set[int]) -> Iterator[object]:
    """Plain values that are the same in every process. A function of navalsim's own is given as itself.

    `names` are those that may be looked up in it.
    """
    if isinstance(value, FunctionType) and is_ours(value.__module__):
        yield value
    elif isinstance(value, FunctionType):
        yield value.__qualname__
        if id(value) not in seen:
            seen.add(id(value))
            names = names_in(value.__code__)
            named = [value.__globals__[name] for name in sorted(names & value.__globals__.keys())]
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            yield from reached_from((value.__code__, value.__defaults__, *named, *held), names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_firstlineno
        yield from reached_from(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        for name in sorted(names & vars(value).keys()):
            yield from reached_from(vars(value)[name], names - {name}, seen)
    elif isinstance(value, tuple):
        yield len(value)
        for item in value:
            yield from reached_from(item, names, seen)
    elif isinstance(value, np.ndarray | np.generic):
        yield value.dtype.descr, value.shape, value.tobytes()
    elif isinstance(value, EnumType):
        yield [(name, member.value) for name, member in value.__members__.items()]  # type: ignore[var-annotated]
    else:
        yield value if isinstance(value, int | float | str | bytes | Enum) else type(value).__name__
