"""The length of the passage to a side's goal from every hex of the chart, round whatever is in the way."""

import numpy as np

from navalsim import grid
from navalsim.captains.command import Command
from navalsim.captains.reckoning import sailing_distance
from navalsim.engine.core import BattleState
from navalsim.engine.hexes import distance, offset
from navalsim.engine.kernel import entry_point, inlined
from navalsim.engine.records import I32, Each, Ints, Shared
from navalsim.mechanics.waters.sea import Ground, Sea, chart_place
from navalsim.scenario.chart import Chart

MARGIN = 8  # hexes of open sea round the chart, so that a passage can go outside it
NO_WAY = 1 << 28
NO_PASSAGE = -1
MOST_HEXES = 30_000_000  # over all the passages of a scenario; ships beyond that steer by eye


class Passage(Shared):
    """For each goal and draft in turn, the chart and its margin, row after row."""

    hexes: I32


def passages_for(chart: Chart, wanted: list[tuple[int, int, int] | None]) -> tuple[Ints, list[int]]:
    """`wanted` has each ship's goal (q, r) and draft. Gives the passages, and where each ship's starts."""
    size = (chart.ground.shape[0] + 2 * MARGIN) * (chart.ground.shape[1] + 2 * MARGIN)
    distinct = sorted({key for key in wanted if key})[: MOST_HEXES // size] if chart.ground.size else []
    fields = [_measure(chart, *key).ravel() for key in distinct]
    starts = [distinct.index(key) * size if key in distinct else NO_PASSAGE for key in wanted]
    return np.concatenate([np.zeros(0, np.int32), *fields]).view(Passage.dtype), starts


def _measure(chart: Chart, goal_q: int, goal_r: int, draft: int) -> Ints:
    foul = np.pad((chart.ground == Ground.LAND) | (chart.depth < draft), MARGIN, constant_values=chart.edged)
    rows, columns = np.indices(foul.shape, np.int32)
    q, r = grid.axial(columns + (chart.west - MARGIN), rows + (chart.north - MARGIN))  # type: ignore[arg-type]
    straight = np.asarray(grid.distance(q - goal_q, r - goal_r), np.int32)
    # It is measured from the water nearest the goal: the goal itself, or the margin if that lies beyond it.
    nearest = straight <= straight[~foul].min(initial=NO_WAY) + 1
    hexes = np.where(nearest & ~foul, straight, NO_WAY).astype(np.int32)
    _spread(hexes, foul, (chart.west - MARGIN) & 1)
    return hexes


@entry_point
def _spread(hexes: Ints, foul: Ints, first_is_odd: int) -> None:
    """Sweep back and forth until no hex can be reached any sooner from a neighbour."""
    rows, columns = hexes.shape
    changed = True
    while changed:
        changed = False
        for step in range(2 * rows * columns):
            row, column = divmod(min(step, 2 * rows * columns - 1 - step), columns)
            lower = (column + first_is_odd) & 1
            for down, across in ((-1, 0), (1, 0), (lower - 1, -1), (lower, -1), (lower - 1, 1), (lower, 1)):
                inside = 0 <= row + down < rows and 0 <= column + across < columns
                if inside and not foul[row, column] and hexes[row + down, column + across] + 1 < hexes[row, column]:
                    hexes[row, column], changed = hexes[row + down, column + across] + 1, True


@inlined
def left_to_go(
    battle: BattleState, sea: Sea, passages: Each[Passage], command: Command, q: int, r: int, sails: bool
) -> int:
    """Hexes from here to her goal, with more for any beating to windward."""
    dq, dr = command.goal_q - q, command.goal_r - r
    column, row = offset(q, r)
    column, row, columns = column - sea.west + MARGIN, row - sea.north + MARGIN, sea.columns + 2 * MARGIN
    detour = 0
    if 0 <= column < columns and 0 <= row < sea.rows + 2 * MARGIN:
        hexes = passages[command.passage + row * columns + column].hexes
        # No passage leads past a map's edge, so a ship that has been carried over it steers by eye.
        detour = 0 if sea.edged and chart_place(sea, q, r) < 0 else hexes - distance(dq, dr)
    return detour + (sailing_distance(dq, dr, battle.wind) if sails else distance(dq, dr))
