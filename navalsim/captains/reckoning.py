"""A captain's dead reckoning: where two ships will be, and what that position is worth to him."""

from typing import NamedTuple

import numpy as np

from navalsim import grid
from navalsim.engine.core import Battle
from navalsim.engine.hexes import distance
from navalsim.engine.kernel import inlined
from navalsim.rules.batteries import ARCS
from navalsim.rules.view import LONGEST_RANGE, View, sail_speed

BROADSIDE = 10_000  # the worth of a full broadside at one percent
_AT = np.uint64  # an unsigned index spares numba its test for a negative one
# Worked out once: the direction of each nearby hex; and for each heading and direction, the arc and side it is on.
# Direction 24 is her own hex, where either broadside bears.
_DIRECTIONS = np.array(
    [[grid.bearing(dq, dr) if dq or dr else 24 for dr in range(-16, 16)] for dq in range(-16, 16)], np.int8
)
_ANGLES = np.array(
    [
        [[grid.off_the_bow((way + back) % 24, heading) for way in range(24)] + [6] for heading in range(12)]
        for back in (0, 12)
    ]
)
_OUR_ARC, _HER_ARC = ARCS[np.abs(_ANGLES)]
_OUR_SIDE, _HER_SIDE = (np.where(_ANGLES > 0, 2, 1) * (np.arange(25) < 24)).astype(np.int8)
# Two hexes along each heading; and the weights of q and r that measure hexes along it, in 256ths.
_TWO_HEXES = np.array([grid.advance(heading, 0, 2) for heading in range(12)], np.int8)
_ALONG = np.array(
    [[512 * grid.dot(*unit, *two) // grid.dot(*two, *two) for unit in ((1, 0), (0, 1))] for two in _TWO_HEXES.tolist()],
    np.int16,
)


class Aims(NamedTuple):
    """What a captain wants of a position, as weights."""

    guns: int  # for each point that he can do
    caution: int  # against each point that she can
    pull: int  # against each hex from `range`; negative to get away
    range: int
    contact: int  # for lying alongside; negative to keep off
    alongside: int  # the range that counts as that


class Quarry(NamedTuple):
    """What he steers by: an enemy, a place, or his station in the line."""

    dq: int
    dr: int
    heading: int
    least: int  # the hexes a round that she may be expected to make
    most: int


@inlined
def aims_of(guns: int, caution: int, pull: int, range: int, contact: int, alongside: int) -> Aims:
    """As a kernel's arguments, the fields all become one type of integer."""
    return Aims(guns, caution, pull, range, contact, alongside)


@inlined
def quarry_of(dq: int, dr: int, heading: int, least: int, most: int) -> Quarry:
    return Quarry(dq, dr, heading, least, most)


@inlined
def pace(battle: Battle, view: View, stroke: int, heading: int) -> int:
    """Her best speed on a heading."""
    sailed = sail_speed(battle, view, heading)
    return int(view.strokes[stroke]) + (sailed >> 1 if view.rows_and_sails else 0) if stroke else sailed


@inlined
def run(heading: int, hexes: int) -> tuple[int, int]:
    return (int(_TWO_HEXES[_AT(heading), 0]) * hexes + 1) >> 1, (int(_TWO_HEXES[_AT(heading), 1]) * hexes) >> 1


@inlined
def to_abeam(dq: int, dr: int, heading: int) -> int:
    """The hexes that she must run for a place at (dq, dr) to lie square on her beam."""
    return (dq * int(_ALONG[_AT(heading), 0]) + dr * int(_ALONG[_AT(heading), 1]) + 128) >> 8


@inlined
def worth(
    aims: Aims, ours: View, hers: View, dq: int, dr: int, heading: int, her_heading: int, slow: bool, now: bool
) -> int:
    """The worth of having the enemy at (dq, dr). `now` is this very round, when he knows which engines are loaded."""
    apart = distance(dq, dr)
    near, way = _AT(min(apart, LONGEST_RANGE)), _AT(_DIRECTIONS[_AT((dq + 16) & 31), _AT((dr + 16) & 31)])
    our_hit, her_hit = int(ours.hit[near]), int(hers.hit[near])
    her_hit += ours.ease * (slow & (her_hit > 0))
    given = aims.guns * ours.power[_AT(_OUR_ARC[_AT(heading), way])] * our_hit
    taken = aims.caution * hers.power[_AT(_HER_ARC[_AT(her_heading), way])] * her_hit
    given *= not (ours.lacking | ours.unready * now) & _OUR_SIDE[_AT(heading), way]
    taken *= not (hers.lacking | hers.unready * now) & _HER_SIDE[_AT(her_heading), way]
    exchange = (given - taken) * (apart <= LONGEST_RANGE)
    return int(exchange + aims.contact * (apart <= aims.alongside) - aims.pull * abs(apart - aims.range))
