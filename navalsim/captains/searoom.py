"""How much safe water a ship has ahead of her."""

from typing import NamedTuple

from navalsim.engine.hexes import advance, distance
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, along_line, chart_place

HORIZON = 48  # hexes that he looks along a course
EITHER = -1


class Waters(NamedTuple):
    """The chart as one ship's captain reads it."""

    sea: Sea
    chart: Each[Sounding]
    draft: int
    keep_on: bool  # he is on the map, and does not mean to leave it


@inlined
def _foul(waters: Waters, q: int, r: int) -> bool:
    """He trusts no tide: what has less than her draft at low water is foul."""
    place = chart_place(waters.sea, q, r)
    if place < 0:
        return waters.keep_on and waters.sea.edged
    return waters.chart[place].ground == Ground.LAND or waters.chart[place].depth < waters.draft


@kernel
def room(waters: Waters, q: int, r: int, heading: int, most: int, zig: int) -> int:
    """The hexes of safe water ahead, up to `most`. On an odd heading, `zig` is the hex side that comes first."""
    for hexes in range(1, most + 1):
        for side in range(1 + (heading & hexes & (zig == EITHER))):
            dq, dr = advance(heading, side if zig == EITHER else zig, hexes)
            if _foul(waters, q + dq, r + dr):
                return hexes - 1
    return most


@kernel
def foul_between(waters: Waters, q: int, r: int, dq: int, dr: int) -> int:
    """Roughly how many hexes of a straight line are foul."""
    hexes, foul = distance(dq, dr), 0
    for step in range(1, min(hexes - 1, 2 * HORIZON)):
        on_q, on_r = along_line(dq, dr, step, hexes)
        foul += _foul(waters, q + on_q, r + on_r)
    return foul


@inlined
def reserve_for(delay: int, rowing: bool, stop: int) -> int:
    """The water that he keeps in hand: to crawl through the slowest turn and stop, or to come round by degrees."""
    return 2 * delay + stop if delay else 0 if rowing else 4
