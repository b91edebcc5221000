"""A row a battle. Rows travel as one numpy record array, and become named columns only when someone reads them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from navalsim import grid
from navalsim.battle.recording import word_for
from navalsim.engine.core import Cause, Fate, Reason
from navalsim.mechanics.damage.people import Lot
from navalsim.studies.cells import Cell

if TYPE_CHECKING:
    import pyarrow as pa

Rows = NDArray[Any]
# What a ship's fate counts as in a row.
OUTCOMES = {
    "sunk": (Fate.SINKING, Fate.SUNK),
    "taken": (Fate.STRUCK, Fate.CAPTURED),
    "escaped": (Fate.ARRIVED, Fate.ESCAPED),
    "crippled": (Fate.CRIPPLED, Fate.CRIPPLED),
}
LOSSES = (*OUTCOMES, "casualties", "damage")
REASONS = {reason.value: word_for(reason) for reason in Reason if reason}
CAUSES = {cause.value: word_for(cause) for cause in Cause if cause}
LOTS = {lot.value: word_for(lot) for lot in Lot}


def row_type(sides: int, ships: int, people: int) -> np.dtype[Any]:
    return np.dtype(
        [
            ("battle", np.int64),
            *((name, np.int32) for name in ("rounds", "ship_rounds")),
            *((name, np.int32, (sides,)) for name in LOSSES),
            ("points", np.int64, (sides,)),
            # The winner is the one that the study's score names. The battle's own has held the field.
            *((name, np.int16) for name in ("winner", "held_field", "gauge")),
            *((name, np.int8) for name in ("reason", "cause", "wind")),
            ("fates", np.int8, (ships,)),
            ("people", np.int8, (people,)),
        ]
    )


def met(fates: Rows, outcome: str) -> Rows:
    first, last = OUTCOMES[outcome]
    fates = np.ascontiguousarray(fates)  # numpy is slow to compare a field of two or three values in each row
    return np.asarray((fates >= first.value) & (fates <= last.value))


@frozen
class Column:
    field: str
    place: int | None = None  # of the side or the person
    words: dict[int, str] | None = None  # what its numbers stand for; any other number is an empty cell
    also: dict[str, int] | None = None  # other words for some of its numbers, which a condition may use
    equals: int | None = None  # it is 1 where the field has this value, and else 0

    def of(self, rows: Rows) -> Rows:
        if self.equals is not None:
            return np.asarray(rows[self.field] == self.equals, np.int8)
        return rows[self.field] if self.place is None else rows[self.field][:, self.place]


def columns_of(cell: Cell) -> dict[str, Column]:
    sides, parties = cell.sides, dict(zip(cell.sides, cell.parties, strict=True))
    allied = len(set(cell.parties)) < len(sides)
    return {
        "battle": Column("battle"),
        "winner": Column("held_field", words=dict(enumerate(sides)), also=parties),
        "reason": Column("reason", words=REASONS),
        "cause": Column("cause", words=CAUSES),
        "rounds": Column("rounds"),
        "ship_rounds": Column("ship_rounds"),
        "wind": Column("wind", words=dict(enumerate(grid.COMPASS))),
        "gauge": Column("gauge", words=dict(enumerate(sides))),
        **{f"{side}_{loss}": Column(loss, number) for number, side in enumerate(sides) for loss in LOSSES},
        **{f"{side}_won": Column("held_field", equals=party) for side, party in parties.items() if allied},
        **{f"{person}_fate": Column("people", number, LOTS) for number, person in enumerate(cell.people)},
        **{f"{side}_points": Column("points", number) for number, side in enumerate(sides)},
        "scored_winner": Column("winner", words=dict(enumerate(sides)), also=parties),
    }


def table_of(cell: Cell, rows: Rows) -> "pa.Table":
    import pyarrow as pa

    table = {name: pa.repeat(label, len(rows)) for name, label in cell.labels.items()}
    for name, column in columns_of(cell).items():
        if column.words is None:
            table[name] = pa.array(column.of(rows))
        else:
            words = [column.words.get(number) for number in range(-1, max(column.words) + 1)]
            table[name] = pa.array(words, pa.string()).take(column.of(rows) + 1)
    return pa.table(table)
