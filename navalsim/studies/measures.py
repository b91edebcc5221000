"""What a study can measure: a side's wins, any column of numbers, or how often a condition holds."""

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from navalsim.engine.core import NO_SIDE, Reason
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.studies.cells import Cell
from navalsim.studies.conditions import Test, amounts_of, column_named, parse_condition
from navalsim.studies.rows import Rows, columns_of
from navalsim.studies.statistics import RISK, Estimate, Moments


@frozen
class Measure:
    name: str
    title: str  # as a sentence would say it
    of: Test
    whole: int | None = None  # for a share, the value that counts as 100%; None for an amount

    def mean(self, moments: Moments, column: int = 0, risk: float = RISK) -> Estimate:
        return moments.mean(column, self.whole, risk).scaled(1 / (self.whole or 1))

    def difference(self, moments: Moments, one: int, other: int, risk: float = RISK) -> Estimate:
        return moments.difference(one, other, self.whole, risk).scaled(1 / (self.whole or 1))


def unfinished(rows: Rows) -> Rows:
    return np.asarray((rows["reason"] == Reason.ROUND_LIMIT.value) & (rows["winner"] == NO_SIDE))


def drawn(rows: Rows) -> Rows:
    return np.asarray((rows["winner"] == NO_SIDE) & ~unfinished(rows))


def wins(sides: Sequence[str], side: int, parties: Sequence[int] = ()) -> Measure:
    """`parties` is needed where there may be allies, who win together."""
    party = parties[side] if parties else side
    return Measure(
        f"{sides[side]}_wins", f"{names.possessive(sides[side])} win rate", lambda rows: rows["winner"] == party, 1
    )


def score(sides: Sequence[str], side: int, parties: Sequence[int] = ()) -> Measure:
    """A win counts 1, and a battle without a winner a half: between two sides, 50% is a fair fight."""
    party = parties[side] if parties else side

    def halves(rows: Rows) -> Rows:
        return np.asarray(2 * (rows["winner"] == party) + (rows["winner"] == NO_SIDE))

    return Measure(f"{sides[side]}_score", f"{names.possessive(sides[side])} score", halves, 2)


def measure_named(name: str, cell: Cell) -> Measure:
    sides = cell.sides
    known = {
        measure.name: measure
        for measure in (
            *(make(sides, side, cell.parties) for make in (wins, score) for side in range(len(sides))),
            Measure("draws", "the share of draws", drawn, 1),
            Measure("unfinished", "the share of unfinished battles", unfinished, 1),
            *(Measure(column, f"mean {column}", of) for column, of in amounts_of(cell).items()),
        )
    }
    if found := column_named(name, list(known)):
        return known[found]
    if side := names.find(name, sides):
        return wins(sides, sides.index(side), cell.parties)
    if any(sign in name for sign in "=<>"):
        return Measure(name, f"the share of battles with {name}", parse_condition(name, cell), 1)
    worded = {column: list(kind.words.values()) for column, kind in columns_of(cell).items() if kind.words}
    if found := column_named(name, list(worded)):
        raise InputError(f'{found} holds words: measure how often it is one, as in "{found} = {worded[found][0]}"')
    raise InputError(names.unknown("measure", name, known))


def measures_named(given: Sequence[str], cell: Cell) -> list[Measure]:
    found = [measure_named(name, cell) for name in given]
    return list({measure.name: measure for measure in found}.values())


def usual_measures(sides: Sequence[str]) -> list[str]:
    return [*(f"{side}_wins" for side in sides), "draws", "unfinished", "rounds"]


def measured(measures: Sequence[Measure], rows: Rows) -> Rows:
    """[battle, measure]"""
    return np.stack([measure.of(rows) for measure in measures], 1)
