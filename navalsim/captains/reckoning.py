"""A captain's dead reckoning: where two ships will be, and what that position is worth to him."""

from typing import NamedTuple

import numpy as np

from navalsim import grid
from navalsim.engine.hexes import distance, dot
from navalsim.engine.kernel import inlined
from navalsim.rules.batteries import ARCS
from navalsim.rules.view import LONGEST_RANGE, View

_SPAN = range(-LONGEST_RANGE, LONGEST_RANGE + 1)
_DIRECTIONS = np.array([[grid.bearing(dq, dr) for dr in _SPAN] for dq in _SPAN], np.int8)
# By a direction and a heading: the arc that it lies in, and the arc of a ship there that looks back along it.
_OUR_ARC = np.array([[ARCS[abs(grid.off_the_bow(way, h))] for h in range(12)] for way in range(24)], np.int8)
_HER_ARC = np.roll(_OUR_ARC, 12, axis=0)
# Two hexes along each heading, and the scalar product of that with itself.
_TWO_HEXES = np.array([grid.advance(heading, 0, 2) for heading in range(12)], np.int64)


class Aims(NamedTuple):
    """What a captain wants of a position, as weights."""

    guns: int  # for each point that he can do
    caution: int  # against each point that she can
    pull: int  # against each hex beyond `range`; negative to get away
    range: int
    contact: int  # for lying alongside; negative to keep off


@inlined
def run(heading: int, hexes: int) -> tuple[int, int]:
    return (int(_TWO_HEXES[heading, 0]) * hexes + 1) >> 1, (int(_TWO_HEXES[heading, 1]) * hexes) >> 1


@inlined
def to_abeam(dq: int, dr: int, heading: int) -> int:
    """The hexes that she must run for a place at (dq, dr) to lie square on her beam."""
    along = dot(dq, dr, int(_TWO_HEXES[heading, 0]), int(_TWO_HEXES[heading, 1]))
    return (along * (85 if heading & 1 else 64) + 128) >> 8


@inlined
def worth(aims: Aims, ours: View, hers: View, dq: int, dr: int, heading: int, her_heading: int, hexes: int) -> int:
    """The worth of having the enemy at (dq, dr), after a run of so many hexes."""
    apart = distance(dq, dr)
    value = -aims.pull * abs(apart - aims.range)
    if apart <= LONGEST_RANGE:
        direction = _DIRECTIONS[np.uint64(dq + LONGEST_RANGE), np.uint64(dr + LONGEST_RANGE)]
        her_hit = int(hers.hit[np.uint64(apart)])
        her_hit += ours.ease if her_hit and hexes <= ours.slow else 0
        value += aims.guns * ours.power[_OUR_ARC[direction, np.uint64(heading)]] * int(ours.hit[np.uint64(apart)])
        value -= aims.caution * hers.power[_HER_ARC[direction, np.uint64(her_heading)]] * her_hit
        value += aims.contact if apart <= 1 else 0
    return int(value)
