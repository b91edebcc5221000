"""The state of many battles, as one array a record."""

import functools
import math
from collections.abc import Iterable
from typing import Any, TypeVar, cast

import numpy as np
from attrs import frozen

from navalsim.engine.core import BattleState
from navalsim.engine.journal import Entry
from navalsim.engine.records import BattleRecord, Each, Ints, Record, ShipRecord
from navalsim.errors import InputError

R = TypeVar("R", bound=Record)
B = TypeVar("B", bound=BattleRecord)
Kind = type[Record]
# An event's kind, its ship and its values. Rules on arrays may give the values ready for the log, as a dict.
Note = tuple[int, int, tuple[int, ...] | dict[str, Any]]


@frozen
class GivenDie:
    purpose: int
    ship: int
    index: int
    face: int


class State:
    """Arrays by record: [battle, ship] for a ship's, [battle] for a battle's.

    A `doubt` says why its numbers may be out of range. Whatever is copied from it has the same: see `checking`.
    """

    def __init__(self, ships: int, arrays: dict[Kind, Ints] | None = None, doubt: str = "") -> None:
        self.doubt = doubt
        self.ships = ships
        self.arrays = arrays or {}

    def __len__(self) -> int:
        return len(self.arrays[BattleState])

    def __getitem__(self, kind: Kind) -> Ints:
        return self.arrays[kind]

    def __contains__(self, kind: Kind) -> bool:
        return kind in self.arrays

    def flat(self, kind: type[ShipRecord]) -> Ints:
        """A ship record of every battle, end to end: ship s of battle b is at b * ships + s."""
        return self.arrays[kind].reshape(-1)

    def each(self, kind: type[R]) -> Each[R]:
        """The first battle's ship records, made if need be: for filling in a template."""
        return cast(Each[R], self._made(kind)[0])

    def one(self, kind: type[B]) -> B:
        """The first battle's record, likewise."""
        return cast(B, self._made(kind)[0])

    def _made(self, kind: Kind) -> Ints:
        if kind not in self.arrays:
            self.arrays[kind] = np.zeros((1, self.ships) if issubclass(kind, ShipRecord) else 1, kind.dtype)
        return self.arrays[kind]

    def take(self, rows: Ints, kinds: Iterable[Kind] | None = None) -> "State":
        """A copy of some battles. A row may be taken many times."""
        taken = {kind: self.arrays[kind].take(rows, axis=0) for kind in kinds or self.arrays}
        return State(self.ships, taken, self.doubt)

    def put(self, rows: Ints, other: "State", first: int = 0) -> None:
        """Overwrite some battles with as many of another state's, from its battle `first` on."""
        self.doubt = self.doubt or other.doubt
        for kind, array in self.arrays.items():
            _whole_battles(array)[rows] = _whole_battles(other[kind])[first : first + len(rows)]

    @staticmethod
    def joined(states: list["State"]) -> "State":
        def join(arrays: list[Ints]) -> Ints:
            return (
                np.concatenate(list(map(_whole_battles, arrays)))
                .view(arrays[0].dtype)
                .reshape(-1, *arrays[0].shape[1:])
            )

        arrays = {kind: join([state[kind] for state in states]) for kind in states[0].arrays}
        return State(states[0].ships, arrays, max(state.doubt for state in states))


def _whole_battles(array: Ints) -> Ints:
    """Each battle as one opaque item. numpy copies records field by field, which is many times slower."""
    return array.reshape(-1).view(_opaque(array.itemsize * math.prod(array.shape[1:])))


@functools.cache
def _opaque(size: int) -> np.dtype[np.void]:
    return np.dtype((np.void, size))


class Batch(State):
    """Battles in play, with what they share: tables, the chart, working space, and a watched battle's journal."""

    def __init__(self, state: State, common: dict[Kind, Any], watched: bool = False) -> None:
        super().__init__(state.ships, state.arrays, state.doubt)
        self.common = dict(common)
        self.watched = watched
        self.journal = self.common[Entry] = np.zeros(32_768 + 1_024 * self.ships if watched else 1, Entry.dtype)
        self.given: list[GivenDie] = []
        self.notes: list[Note] = []
        self.stretches: dict[object, Any] = {}  # runs of scalar phases, bound to these arrays
        self.views: dict[Kind, Any] = {}  # the arrays as interpreted rules see them
        self[BattleState]["watched"], self[BattleState]["row"] = watched, np.arange(len(self))

    def put(self, rows: Ints, other: State, first: int = 0) -> None:
        super().put(rows, other, first)
        self[BattleState]["watched"][rows], self[BattleState]["row"][rows] = self.watched, rows

    def without(self, gone: Ints) -> "Batch":
        """A batch of the other battles, in this one's memory: the last of them take the places that are left."""
        count = len(self) - len(gone)
        moved = np.setdiff1d(np.arange(count, len(self)), gone, assume_unique=True)
        for array in map(_whole_battles, self.arrays.values()):
            array[gone[: len(moved)]] = array[moved]
        kept = {kind: array[:count] for kind, array in self.arrays.items()}
        return Batch(State(self.ships, kept, self.doubt), self.common)

    def shared(self, kind: Kind) -> Any:
        """A table's record, or a `Shared` array."""
        if kind not in self.common:
            self.common[kind] = np.zeros(kind.length(len(self), self.ships), kind.dtype)  # type: ignore[attr-defined]
        return self.common[kind]

    def array_of(self, kind: Kind) -> Ints:
        """The array that holds these records, be they state, a table or `Shared`."""
        held = self[kind] if kind in self else self.shared(kind)
        array: Any = held.base if isinstance(held, np.void) else held  # a table's record is a view of an array of one
        assert array.flags.c_contiguous and array.dtype == kind.dtype
        return cast(Ints, array)

    def give_dice(self, given: list[GivenDie]) -> None:
        """Have these dice take the place of the referee's. Where several fit a roll, the last one counts."""
        if len(given) > len(self.journal) // 2:
            raise InputError(f"{len(given):,} dice given by hand are too many for one round")
        self.given = given
        self.journal[0]["kind"] = self.journal[0]["values"][0] = len(given)
        for entry, die in zip(self.journal[1:], given, strict=False):
            entry["kind"], entry["ship"], entry["values"][:2] = die.purpose, die.ship, (die.index, die.face)

    def read_journal(self) -> None:
        """Move what scalar rules have written into `notes`."""
        last = int(self.journal[0]["kind"])
        if last >= len(self.journal):
            raise InputError("more happened in one round than a log can hold")
        fresh = self.journal[len(self.given) + 1 : last + 1]
        values = map(tuple, fresh["values"].tolist())
        self.notes.extend(zip(fresh["kind"].tolist(), fresh["ship"].tolist(), values, strict=True))
        self.journal[0]["kind"] = len(self.given)
