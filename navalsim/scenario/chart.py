"""The sea bed, read from a scenario's rows of characters."""

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from navalsim.errors import MOST_SHOWN, Mistake
from navalsim.inputs.loading import load
from navalsim.inputs.values import shown
from navalsim.scenario.model import GROUNDS, Bottom, Map, Patch

MOST_HEXES_ACROSS = 2_500
DEEP = 10_000
LEGEND = {
    **{mark: Bottom(ground="sea", depth=DEEP) for mark in ".~ \u00a0"},
    "#": Bottom(ground="land"),
    "*": Bottom(ground="reef", depth=2),
    "s": Bottom(ground="sand", depth=2),
    "m": Bottom(ground="mud", depth=2),
    **{str(fathoms): Bottom(ground="sand", depth=6 * fathoms) for fathoms in range(1, 10)},
}


@frozen(eq=False)
class Chart:
    """`ground` (a place in GROUNDS) and `depth` (feet) are indexed [row - north, column - west]."""

    west: int
    north: int
    ground: NDArray[np.int8]
    depth: NDArray[np.int16]
    edged: bool  # a ship that sails off it has left the battle

    def covers(self, column: int, row: int) -> bool:
        rows, columns = self.ground.shape
        return bool(0 <= row - self.north < rows and 0 <= column - self.west < columns)

    def bottom(self, column: int, row: int) -> Bottom:
        if not self.covers(column, row):
            return LEGEND["."]
        place = row - self.north, column - self.west
        return Bottom(ground=GROUNDS[self.ground[place]], depth=int(self.depth[place]))


OPEN_SEA = Chart(0, 0, np.zeros((0, 0), np.int8), np.zeros((0, 0), np.int16), edged=False)


def chart_of(drawn: Map, mistakes: list[Mistake]) -> Chart:
    pieces = {"map.rows": Patch(at=drawn.at, rows=drawn.rows)}
    pieces |= {f"map.patches[{number}].rows": patch for number, patch in enumerate(drawn.patches, 1)}
    pieces = {place: piece for place, piece in pieces.items() if any(piece.rows)}
    if not pieces:
        return OPEN_SEA
    west, north, east, south = _frame(list(pieces.values()))
    if max(east - west, south - north) > MOST_HEXES_ACROSS:
        mistakes.append(Mistake("map", f"it spans more than the limit of {MOST_HEXES_ACROSS:,} hexes"))
        return OPEN_SEA
    edged = "map.rows" in pieces and drawn.edge
    if edged and _frame([pieces["map.rows"]]) != (west, north, east, south):
        mistakes.append(Mistake("map.patches", "a patch lies outside the map's rows"))
    shape = south - north, east - west
    chart = Chart(west, north, np.zeros(shape, np.int8), np.full(shape, DEEP, np.int16), edged)
    legend = _legend(drawn, mistakes)
    for place, piece in pieces.items():
        _draw(chart, piece, legend, place, mistakes)
    return chart


def _frame(pieces: list[Patch]) -> tuple[int, int, int, int]:
    return (
        min(piece.at[0] for piece in pieces),
        min(piece.at[1] for piece in pieces),
        max(piece.at[0] + max(map(len, piece.rows)) for piece in pieces),
        max(piece.at[1] + len(piece.rows) for piece in pieces),
    )


def _legend(drawn: Map, mistakes: list[Mistake]) -> dict[str, Bottom]:
    legend = dict(LEGEND)
    for mark, written in drawn.legend.items():
        if len(mark) != 1:
            mistakes.append(Mistake("map.legend", f"{shown(mark)} is not a single character"))
        elif bottom := load(Bottom, written, f"map.legend.{mark}", mistakes):
            legend[mark] = Bottom(ground="sea", depth=DEEP) if bottom.ground == "sea" else bottom
    return legend


def _draw(chart: Chart, piece: Patch, legend: dict[str, Bottom], place: str, mistakes: list[Mistake]) -> None:
    width = max(map(len, piece.rows))
    marks = np.array(piece.rows, dtype=f"U{width}").view("U1").reshape(-1, width)
    top, left = piece.at[1] - chart.north, piece.at[0] - chart.west
    window = np.s_[top : top + len(piece.rows), left : left + width]
    bottoms = {mark: legend.get(mark) or legend.get(mark.lower()) for mark in sorted(set().union(*piece.rows))}
    for mark, bottom in bottoms.items():
        if bottom:
            chart.ground[window][marks == mark] = GROUNDS.index(bottom.ground)
            chart.depth[window][marks == mark] = bottom.depth
    for mark in [mark for mark, bottom in bottoms.items() if not bottom][:MOST_SHOWN]:
        row = next(number for number, text in enumerate(piece.rows, 1) if mark in text)
        mistakes.append(Mistake(f"{place}[{row}]", f"{shown(mark)} is not in the legend: {' '.join(legend)}"))
