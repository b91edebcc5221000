"""State as numpy records, each declared once as an annotated class.

    class Rig(ShipRecord):
        masts: I8
        spent: Annotated[Ints, np.int16, 4]

Scalar rules read `rig.masts`, which mypy checks; numpy rules read whole columns, `rigs["masts"]`.
"""

import inspect
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Protocol, SupportsIndex, TypeVar, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

# Nothing but the dice is unsigned: numba makes uint64 of two unsigned values, and a difference would wrap.
Flag = Annotated[bool, np.bool_]
I8 = Annotated[int, np.int8]
I16 = Annotated[int, np.int16]
I32 = Annotated[int, np.int32]
I64 = Annotated[int, np.int64]
U64 = Annotated[np.uint64, np.uint64]
Ints = NDArray[Any]
Dice = Annotated[Ints, np.int32, 4]  # a `Throw`: dice, sides, bonus, times


class Record:
    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "dtype") and cls.dtype.names:
            raise TypeError(f"{cls.__name__} would lose the fields that it inherits; declare a record of its own")
        fields = []
        for name, annotation in inspect.get_annotations(cls, eval_str=True).items():
            form: object = get_origin(annotation)
            if form is ClassVar:
                continue
            if form is not Annotated:
                raise TypeError(f"{cls.__name__}.{name} has no width; declare it as Flag, I8, I16, I32 or the like")
            if name in vars(cls):
                raise TypeError(f"{cls.__name__}.{name} cannot have a default; every field starts as zero")
            _, kind, *shape = get_args(annotation)
            fields.append((name, kind, tuple(shape)))
        # Widest first, so that alignment wastes no room.
        fields.sort(key=lambda field: -np.dtype(field[1]).itemsize)
        cls.dtype = np.dtype((np.record, np.dtype(fields, align=True)))


class ShipRecord(Record):
    """One for each ship in each battle. It starts as zeros, and the ruleset's `fit_out` fills it."""


class OrderRecord(ShipRecord):
    """A ship's orders for the round. Each field is a word of the order vocabulary."""


class BattleRecord(Record):
    """One for each battle."""


class Table(Record):
    """A table of the rulebook: the class `ToHit` is filled from `[to_hit]`. It need not list every entry."""


class Shared(Record):
    """An array that serves the whole batch: the scenario's chart, say, or a rule's working space."""

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        """How many to make, as zeros, if the ruleset supplies none."""
        return ships


R_co = TypeVar("R_co", bound=Record, covariant=True)


class Each(Protocol[R_co]):
    """A one-dimensional array of records: a battle's ships, or a `Shared` array."""

    def __getitem__(self, index: SupportsIndex) -> R_co: ...
    def __iter__(self) -> Iterator[R_co]: ...
    def __len__(self) -> int: ...
