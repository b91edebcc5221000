"""The water that ships move on: the chart, its depths, and what counts as alongside."""

from enum import IntEnum

from navalsim.engine.core import Ship, range_to
from navalsim.engine.hexes import offset
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, BattleRecord, Each, Flag, Shared


class Ground(IntEnum):
    SEA = 0
    MUD = 1
    SAND = 2
    REEF = 3
    LAND = 4


class Sea(BattleRecord):
    """Where the chart lies. Open sea has one of no size."""

    west: I32
    north: I32
    columns: I16
    rows: I16
    tide: I16  # feet above low water
    alongside: I8  # the range at which ships touch: 1, or 0 where they may share a hex
    edged: Flag


class Sounding(Shared):
    """The chart, row after row."""

    depth: I16
    ground: I8


@inlined
def chart_place(sea: Sea, q: int, r: int) -> int:
    """A hex's place among the soundings, or -1 if it is off the chart."""
    column, row = offset(q, r)
    column, row = column - sea.west, row - sea.north
    return row * sea.columns + column if 0 <= column < sea.columns and 0 <= row < sea.rows else -1


@inlined
def hazard_at(sea: Sea, chart: Each[Sounding], q: int, r: int, draft: int) -> int:
    """What a ship of this draft would strike in a hex. SEA if she floats there."""
    place = chart_place(sea, q, r)
    if place < 0 or (chart[place].ground != Ground.LAND and chart[place].depth + sea.tide >= draft):
        return Ground.SEA.value
    return int(chart[place].ground)


@inlined
def is_land(sea: Sea, chart: Each[Sounding], q: int, r: int) -> bool:
    place = chart_place(sea, q, r)
    return place >= 0 and chart[place].ground == Ground.LAND


@inlined
def along_line(dq: int, dr: int, step: int, hexes: int) -> tuple[int, int]:
    """Roughly where a straight line of so many hexes is, after some of them."""
    return (2 * dq * step + hexes) // (2 * hexes), (2 * dr * step + hexes) // (2 * hexes)


@kernel
def shoal_between(sea: Sea, chart: Each[Sounding], ship: Ship, other: Ship, draft: int) -> bool:
    """Whether land, or too little water for this draft, lies on the straight line between two ships."""
    hexes = range_to(ship, other)
    for step in range(1, hexes if sea.rows else 0):
        dq, dr = along_line(other.q - ship.q, other.r - ship.r, step, hexes)
        if hazard_at(sea, chart, ship.q + dq, ship.r + dr, draft) != Ground.SEA:
            return True
    return False
