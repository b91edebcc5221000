"""Running scalar rules as plain Python, with the results that they give when compiled.

Compiled code widens every integer that it reads to 64 bits, while numpy's scalars keep their width and overflow. So no
numpy scalar may reach a rule. Records are seen through ctypes, and each function is run with a copy of its globals in
which tables and casts give Python's integers. Its code is its own, so tracebacks, debuggers and coverage all work.
"""

import ctypes
import functools
import os
from collections.abc import Callable, Sequence
from enum import EnumType
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from navalsim.engine.kernel import PLAIN_FORMS, is_kernel

CHECKED = os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")  # then a store that would wrap is an error
_LISTED = 4_096  # records. Up to so many, each one's view is made once and not at every use
_plain_functions: dict[Callable[..., Any], Callable[..., Any]] = {}


def plain(function: Callable[..., Any]) -> Callable[..., Any]:
    """A rule or a kernel, ready to be handed views of records."""
    if function in PLAIN_FORMS:
        return PLAIN_FORMS[function]
    if function not in _plain_functions:
        names, scope = names_in(function.__code__), dict(function.__globals__)
        cells = tuple(CellType(_plain_value(cell.cell_contents, names)) for cell in function.__closure__ or ())
        _plain_functions[function] = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
        # Only now, since one of the names may lead back to this function.
        scope |= {name: _plain_value(scope[name], names) for name in names & scope.keys()}
    return _plain_functions[function]


def names_in(code: CodeType) -> set[str]:
    """The names that it looks up, as globals or as attributes."""
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _plain_value(value: Any, names: set[str]) -> Any:
    """What a function that uses these names is given in place of a global."""
    if isinstance(value, FunctionType):
        return plain(value) if is_kernel(value) else value
    if isinstance(value, ModuleType):
        members = {name: _plain_value(vars(value)[name], names - {name}) for name in names & vars(value).keys()}
        return type(value.__name__, (), members)
    if isinstance(value, EnumType):  # an enum's own look-up is several times slower
        return type(value.__name__, (), dict(value.__members__))
    if isinstance(value, type) and issubclass(value, np.integer):
        return _cast_to(value)
    if type(value) is tuple:
        return tuple(_plain_value(item, names) for item in value)
    return plain_argument(value)


def _cast_to(kind: type[np.integer[Any]]) -> Callable[[int], int]:
    least, most = np.iinfo(kind).min, np.iinfo(kind).max
    return most.__and__ if least == 0 else lambda number: (int(number) - least & most - least) + least


def plain_argument(value: Any) -> Any:
    """A numpy number as Python's, or an array as a view whose items are. Anything else is left as it is."""
    if isinstance(value, np.ndarray):
        return _array_view(value) if value.dtype.names else value.data
    return value.item() if isinstance(value, np.number | np.bool_) else value


def views_of(records: np.ndarray) -> Sequence[Any]:
    """An array of records, end to end, for rules to read and write."""
    view = _array_view(records)
    return list(view) if len(view) <= _LISTED else view


def _array_view(records: np.ndarray) -> Any:
    return (_structure(records.dtype) * records.size).from_buffer(records)


@functools.cache
def _structure(dtype: np.dtype[Any]) -> Any:
    fields = [(name, _field_type(dtype[name])) for name in dtype.names or ()]
    checks = {"__setattr__": _checking(ctypes.Structure.__setattr__, getattr)} if CHECKED else {}
    structure = type("Record", (ctypes.Structure,), {"_fields_": fields, "__slots__": (), **checks})
    assert ctypes.sizeof(structure) == dtype.itemsize
    return structure


@functools.cache
def _field_type(dtype: np.dtype[Any]) -> Any:
    made: Any = np.ctypeslib.as_ctypes_type(dtype.base)
    for length in reversed(dtype.shape):
        made = made * length
        if CHECKED:
            made = type("Field", (made,), {"__setitem__": _checking(made.__setitem__, made.__getitem__)})
    return made


def _checking(store: Callable[..., None], read: Callable[..., Any]) -> Callable[..., None]:
    def checked_store(self: Any, place: Any, value: Any) -> None:
        store(self, place, value)
        if not isinstance(stored := read(self, place), bool) and stored != value:
            raise OverflowError(f"{value} does not fit its field")

    return checked_store
