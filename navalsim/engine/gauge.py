"""Gauges: the numbers on a ship's sheet."""

from collections.abc import Callable

import numpy as np
from attrs import frozen

from navalsim.engine.batch import State
from navalsim.engine.phase import Phase
from navalsim.engine.records import ShipRecord
from navalsim.inputs.values import Choice, Whole


@frozen
class Gauge:
    """A number on a ship's sheet that logs record, views show and a referee may change."""

    name: str
    record: type[ShipRecord]
    field: str
    full: str | None = None  # the field of the same record that holds its full value
    words: tuple[str, ...] = ()  # what its values stand for, if they are not amounts
    most: int = 10_000
    editable: bool = True  # False if it only reports what the rules work out, so that a change would do nothing
    then: tuple[Phase, ...] = ()  # these work out again what follows from it, when a referee has changed it

    def write(self, state: State, ship: int, value: object, most: int) -> None:
        """Set it for one ship of a single battle. Raises ValueError unless it is one of the words, or an amount.

        The amount may be up to the full value or, where there is none, up to `most`.
        """
        record, field = state[self.record][0, ship], self.record.dtype[self.field]
        if self.words:
            record[self.field] = self.words.index(Choice(self.name, self.words).parse(value))
        else:
            room = np.iinfo(field).max if field.kind == "i" else 1
            record[self.field] = Whole(0, min(int(record[self.full]) if self.full else most, room)).parse(value)


@frozen
class Counter:
    """A number that a referee may change, but that is no single field and is not on the sheet.

    Both functions take a single battle and a ship's index. `write` raises ValueError for a value that it refuses.
    """

    read: Callable[[State, int], int]
    write: Callable[[State, int, object], None]
