"""What a user's captain is shown that never changes: the chart, and his side's objective."""

from typing import Any

import numpy as np
from attrs import asdict, frozen

from navalsim.engine.records import Ints
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.aims import Some, convoy_of, prey_of, wards_of
from navalsim.scenario.chart import DEEP, Chart
from navalsim.scenario.model import GROUNDS
from navalsim.scenario.setup import Setup


@frozen(eq=False)
class ChartView:
    """The chart. Its methods take arrays of columns and rows, of any shape. Beyond it lies deep water."""

    _chart: Chart

    def on_map(self, column: Any, row: Any) -> Ints:
        """False only beyond the edge of a map that has one."""
        return self._sounded(np.ones(self._chart.ground.shape, bool), column, row, not self._chart.edged)

    def is_land(self, column: Any, row: Any) -> Ints:
        return self._sounded(self._chart.ground == GROUNDS.index("land"), column, row, False)

    def depth(self, column: Any, row: Any) -> Ints:
        """Feet at low water. Land has none."""
        return np.where(self.is_land(column, row), 0, self._sounded(self._chart.depth, column, row, DEEP).astype(int))

    def _sounded(self, values: Ints, column: Any, row: Any, beyond: int) -> Ints:
        east, south = np.broadcast_arrays(
            np.asarray(column, int) - self._chart.west, np.asarray(row, int) - self._chart.north
        )
        inside = (east >= 0) & (east < values.shape[1]) & (south >= 0) & (south < values.shape[0])
        found = np.full(inside.shape, beyond, values.dtype)
        found[inside] = values[south[inside], east[inside]]
        return found


@frozen
class SideObjective:
    """A side's objective, as a scenario writes it, but with a ship as her index: -1 for none."""

    escape: bool
    reach: tuple[int, int] | None
    within: int
    ships: int
    survive: int | None
    protect: int  # of a list, the first
    take: int
    convoy: Some  # the `ships` that must get through or away, and how many of them are `needed`
    prey: Some


def objective_of(setup: Setup, side: int) -> SideObjective:
    objective = asdict(setup.sides[side].objective, recurse=False)
    for key, listed in (("protect", wards_of(setup, side)), ("take", prey_of(setup, side))):
        objective[key] = next(iter(listed.ships), NOBODY)
    return SideObjective(**objective, convoy=convoy_of(setup, side), prey=prey_of(setup, side))
