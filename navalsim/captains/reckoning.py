"""A captain's dead reckoning: where two ships will be, and what that position is worth to him."""

from typing import NamedTuple

import numpy as np

from navalsim import grid
from navalsim.captains.view import LONGEST_RANGE, View, sail_speed
from navalsim.engine.core import BattleState
from navalsim.engine.hexes import distance, headings_between
from navalsim.engine.kernel import inlined
from navalsim.mechanics.combat.arcs import ARCS, Arc

BROADSIDE = 100  # the worth of a full broadside at one percent
_AT = np.uint64  # an unsigned index spares numba its test for a negative one
# Tables worked out once for every nearby hex, by its `cell_of`: its range, and for each heading which engines bear.
# The latter is a shift into `Aims.guns`, which holds a byte for each arc to port and then each to starboard.
_NEARBY = [(dq, dr) for dq in range(-32, 32) for dr in range(-32, 32)]
_CENTRE = _NEARBY.index((0, 0))
_RANGES = np.array([grid.distance(dq, dr) for dq, dr in _NEARBY], np.int8)
_ANGLES = np.array([[grid.off_the_bow(way, heading) for way in range(24)] for heading in range(12)])
_SHIFTS = (8 * ARCS[np.abs(_ANGLES)] + 32 * (_ANGLES > 0)).astype(np.int8)[:, [grid.bearing(*at) for at in _NEARBY]]
_SHIFTS = np.where(_RANGES == 0, 8 * Arc.BROADSIDE, _SHIFTS).astype(np.int8, order="C")
_SIDES = np.array([-1, -1 << 32, (1 << 32) - 1, 0])  # what is left of those bytes, by the bits of `View.unready`
# Two hexes along each heading; and the weights of q and r that measure hexes along it, in 256ths.
_TWO_HEXES = np.array([grid.advance(heading, 0, 2) for heading in range(12)], np.int8)
_ALONG = np.array(
    [[512 * grid.dot(*unit, *two) // grid.dot(*two, *two) for unit in ((1, 0), (0, 1))] for two in _TWO_HEXES.tolist()],
    np.int16,
)


class Aims(NamedTuple):
    """What a captain wants of a position, as weights."""

    guns: int  # for his engines that bear, as `weights` packs them
    caution: int  # against hers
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
def pace(battle: BattleState, view: View, stroke: int, heading: int) -> int:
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
def sailing_distance(dq: int, dr: int, wind: int) -> int:
    """Close-hauled she makes half a hex to windward for each that she sails."""
    return max(distance(dq, dr), 2 * to_abeam(dq, dr, wind))


@inlined
def must_beat(battle: BattleState, heading: int, dq: int, dr: int) -> bool:
    """She is close-hauled for a place that neither tack will fetch yet, so every hex that she makes is a gain."""
    return headings_between(heading, battle.wind) == 2 and sailing_distance(dq, dr, battle.wind) > distance(dq, dr) + 1


@inlined
def weights(view: View, percent: int, broadside: int) -> int:
    """Each arc's power as a share of a broadside, scaled by `percent`: a byte each, for either side that is of use."""
    scale, side = (percent << 16) // max(1, broadside) + 1, 0
    for arc in range(4):
        side |= min(255, scale * view.power[arc] >> 16) << 8 * arc
    return int((side | side << 32) & _SIDES[_AT(view.lacking)])


@inlined
def this_round(aims: Aims, ours: View, hers: View) -> Aims:
    """His aims without the broadsides that will not be loaded in time."""
    guns, caution = aims.guns & _SIDES[_AT(ours.unready)], aims.caution & _SIDES[_AT(hers.unready)]
    return aims_of(guns, caution, aims.pull, aims.range, aims.contact, aims.alongside)


@inlined
def cell_of(dq: int, dr: int) -> int:
    """A displacement of up to 31 hexes as one number. Cells add and subtract as displacements do."""
    return 64 * dq + dr


@inlined
def worth(aims: Aims, ours: View, hers: View, dq: int, dr: int, heading: int, her_heading: int, slow: bool) -> int:
    """The worth of having the enemy at (dq, dr)."""
    apart = distance(dq, dr)
    if apart > LONGEST_RANGE:
        return -aims.pull * (apart - aims.range)
    return worth_at(aims, ours, hers, cell_of(dq, dr), heading, her_heading, slow)


@inlined
def worth_at(aims: Aims, ours: View, hers: View, cell: int, heading: int, her_heading: int, slow: bool) -> int:
    there, here = _AT((_CENTRE + cell) & 4095), _AT((_CENTRE - cell) & 4095)
    apart = int(_RANGES[there])
    near = _AT(min(apart, LONGEST_RANGE + 1))
    her_hit = hers.hit[near] + ours.ease * (slow & (hers.hit[near] > 0))
    given = (aims.guns >> _SHIFTS[_AT(heading), there] & 255) * ours.hit[near]
    taken = (aims.caution >> _SHIFTS[_AT(her_heading), here] & 255) * her_hit
    return int(given - taken + aims.contact * (apart <= aims.alongside) - aims.pull * abs(apart - aims.range))
