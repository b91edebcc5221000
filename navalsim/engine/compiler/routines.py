"""What is compiled: a rule or an entry point, inside a few generated lines that find its arguments in memory."""

import ctypes
import functools
import importlib
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from attrs import field, frozen

from navalsim.engine.batch import Kind
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.journal import Entry, Referee
from navalsim.engine.kernel import is_kernel
from navalsim.engine.phase import Phase, Roster, ScalarPhase, kind_of
from navalsim.engine.records import I64, BattleRecord, Record, ShipRecord, Table
from navalsim.inputs.code import Code, code_behind

Layout = tuple[tuple[np.dtype[Any], int], ...]  # each argument's type, and its number of dimensions
Slots = ctypes.Array[ctypes.c_int64]
_HEAD = "def routine(slots, ships, first, last):"


@frozen(cache_hash=True)
class Routine:
    """`source` calls its functions as `rule0` and so on, and knows `dtypes` as `kind0`. It pickles by name."""

    rules: tuple[tuple[str, str], ...]  # each function's module and name
    source: str
    dtypes: tuple[np.dtype[Any], ...]
    checked: bool = False  # it fails at an index that is out of bounds
    code: Code | None = None  # the rule module that it is part of
    given: tuple[Callable[..., None], ...] = ()  # the functions themselves, where they are at hand
    size: int = field(default=2_000, eq=False)  # bytes of Python's code, as a guess at the work

    def __reduce__(self) -> tuple[Any, ...]:
        return Routine, (self.rules, self.source, self.dtypes, self.checked, self.code)

    @property
    def name(self) -> str:
        return "_".join(name for _, name in self.rules)

    def functions(self) -> list[Callable[..., None]]:
        if self.code and not self.given:
            self.code.run()
        found = self.given or [getattr(importlib.import_module(module), name) for module, name in self.rules]
        return [each.rule if isinstance(each, Phase) else inspect.unwrap(each) for each in found]


def _routine(
    functions: Sequence[Callable[..., None]], source: str, dtypes: Sequence[np.dtype[Any]], checked: bool
) -> Routine:
    for function in functions:
        if function.__closure__:
            raise TypeError(f"{function.__name__} is a closure, and the cache could not tell one from another")
    reached, waiting = set(functions), list(functions)
    while waiting:
        caller = waiting.pop()
        named = (caller.__globals__.get(name) for name in caller.__code__.co_names)
        called = {each for each in named if is_kernel(each)} - reached
        reached |= called
        waiting += called
    size = sum(len(each.__code__.co_code) for each in reached)
    rules, code = tuple((each.__module__, each.__name__) for each in functions), code_behind(functions[0].__module__)
    return Routine(rules, source, tuple(dtypes), checked or bool(code), code, tuple(functions), size)


@functools.cache
def call_of(function: Callable[..., None], layout: Layout, checked: bool) -> Routine:
    """An entry point, for arguments of these types. It takes their `slots_of`."""
    return _routine([function], _call_source(layout), [dtype for dtype, _ in layout], checked)


def slots_of(arrays: Sequence[np.ndarray]) -> Slots:
    """Each array's address, and then its shape."""
    if not all(array.flags.c_contiguous for array in arrays):
        raise ValueError("compiled code takes only contiguous arrays")
    slots = [slot for array in arrays for slot in (array.ctypes.data, *array.shape)]
    return (ctypes.c_int64 * len(slots))(*slots)


def _call_source(layout: Layout) -> str:
    arguments, slot = [], 0
    for place, (_, dimensions) in enumerate(layout):
        start, *shape = (f"integer_at(slots, {8 * (slot + each)}, int64)" for each in range(1 + dimensions))
        arguments.append(f"array_at({start}, ({', '.join(shape) or 1},), kind{place}){'' if shape else '[0]'}")
        slot += 1 + dimensions
    return f"{_HEAD}\n    rule0({', '.join(arguments)})"


class Step(Record):
    """A phase, as the driver sees it."""

    loop: I64  # its address; 0 until it is compiled
    slots: I64  # the address of its arrays' addresses and lengths
    first_gate: I64
    last_gate: I64
    rostered: I64
    self_gated: I64  # its loop passes over the very battles that its gates would


class Watch(Record):
    """A `Gate`, as the bytes to look at."""

    address: I64
    stride: I64
    each_battle: I64
    width: I64
    least: I64


class Cursor(Record):
    """Where the driver is to begin, and then where it stopped."""

    first: I64  # the tile's first battle
    step: I64
    tile: I64  # battles
    failed: I64  # the status that a phase returned


_DRIVEN = tuple((kind.dtype, 1) for kind in (Cursor, Step, Watch, BattleState, Ship, Roster))
DRIVER = Routine(
    (("navalsim.engine.compiler.drive", "drive"),), _call_source(_DRIVEN), tuple(kind for kind, _ in _DRIVEN)
)


def kinds_used(phases: Sequence[ScalarPhase]) -> list[Kind]:
    return list(dict.fromkeys((BattleState, Ship, Roster, *(kind for step in phases for kind in step.used))))


@functools.cache
def loop_of(phases: tuple[ScalarPhase, ...], checked: bool) -> Routine:
    """The rules of one pass, taken through some battles. It takes the `slots_of` its `kinds_used`, each flat."""
    kinds = kinds_used(phases)
    return _routine(
        [step.rule for step in phases], _loop_source(phases, kinds), [each.dtype for each in kinds], checked
    )


def _loop_source(phases: Sequence[ScalarPhase], kinds: list[Kind]) -> str:
    lines = []
    for place, kind in enumerate(kinds):
        lines.append(f"at{place} = integer_at(slots, {16 * place}, int64)")
        if not issubclass(kind, ShipRecord | BattleRecord | Table):
            length = f"integer_at(slots, {16 * place + 8}, int64)"
            lines.append(f"all{place} = records_at(at{place}, 0, {length}, kind{place})")
    rostered = all(step.rostered for step in phases)
    if rostered:
        lines.append("for place in range(first, last):")
        lines.append("    b, s = record_at(at2, place, kind2).battle, record_at(at2, place, kind2).ship")
    else:
        lines.append("for b in range(first, last):")
    lines += ["    battle = record_at(at0, b, kind0)", "    if battle.over: continue"]
    for number, step in enumerate(phases):
        heads = [
            *[f"if battle.{step.only_if}:"] * bool(step.only_if),
            *["for s in range(b * ships, b * ships + ships):"] * (step.each_ship and not rostered),
            *["if in_action(record_at(at1, s, kind1)):"] * step.rostered,
            f"rule{number}({', '.join(_argument(kinds, wanted) for wanted in step.wanted)})",
        ]
        lines += ("    " * depth + head for depth, head in enumerate(heads, 1))
    return "\n    ".join((_HEAD, *lines))


def _argument(kinds: list[Kind], wanted: Any) -> str:
    if wanted is Referee:
        return f"Referee(battle, all{kinds.index(Entry)})"
    kind = kind_of(wanted)
    place = kinds.index(kind)
    if issubclass(kind, ShipRecord):
        return (
            f"record_at(at{place}, s, kind{place})"
            if kind is wanted
            else f"records_at(at{place}, b * ships, ships, kind{place})"
        )
    if issubclass(kind, BattleRecord | Table):
        return f"record_at(at{place}, {'b' if issubclass(kind, BattleRecord) else 0}, kind{place})"
    return f"all{place}"
