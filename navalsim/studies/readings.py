"""Some measures of one scenario, for the studies that play many."""

from collections.abc import Iterable, Sequence

import numpy as np

from navalsim.studies.cells import Cell
from navalsim.studies.lab import Run
from navalsim.studies.measures import Measure, measured
from navalsim.studies.result import Data
from navalsim.studies.rows import Rows
from navalsim.studies.statistics import RISK, Blocks, Estimate, Moments


class Reading:
    def __init__(self, cell: Cell, measures: Sequence[Measure]) -> None:
        self.cell, self.measures = cell, measures
        self.moments = Moments(cell.unit, len(measures))
        self.blocks = Blocks()  # of the first measure
        self.typical = 0

    def add(self, rows: Rows) -> None:
        if not self.moments.battles:
            self.typical = _typical(rows)
        values = measured(self.measures, rows)
        self.moments.add(values)
        self.blocks.add(rows["battle"], values[:, 0])

    def mean(self, measure: int = 0, risk: float = RISK) -> Estimate:
        return self.measures[measure].mean(self.moments, measure, risk)

    def record(self, run: Run) -> Data:
        """Its labels; each measure, as NAME, NAME_low and NAME_high; and the command for a typical battle."""
        line = {**self.cell.labels, "battles": self.moments.battles}
        for place, measure in enumerate(self.measures):
            line |= self.mean(place).columns(measure.name)
        return line | {"command": run.command(self.cell, self.typical)}


def readings_of(played: Iterable[tuple[Cell, Rows]], measures: Sequence[Measure]) -> list[Reading]:
    readings: dict[Cell, Reading] = {}
    for cell, rows in played:
        if cell not in readings:
            readings[cell] = Reading(cell, measures)
        readings[cell].add(rows)
    return list(readings.values())


def _typical(rows: Rows) -> int:
    """Of the battles with the commonest winner, the one of middling length."""
    usual = np.flatnonzero(rows["winner"] == np.bincount(rows["winner"] + 1).argmax() - 1)
    return int(rows["battle"][usual[np.argsort(rows["rounds"][usual], kind="stable")[len(usual) // 2]]])
