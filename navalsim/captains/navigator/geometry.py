"""Distances along and across a heading. A displacement is (dq, dr), as everywhere."""

import numpy as np

from navalsim import grid
from navalsim.engine.hexes import advance, bearing, distance
from navalsim.engine.kernel import inlined, kernel

# Two hexes along each heading; and the weights of q and r that measure hexes along it, in 256ths.
TWO_HEXES = np.array([grid.advance(heading, 0, 2) for heading in range(grid.HEADINGS)], np.int8)
_ALONG = np.array(
    [[512 * grid.dot(*unit, *two) // grid.dot(*two, *two) for unit in ((1, 0), (0, 1))] for two in TWO_HEXES.tolist()],
    np.int16,
)


@inlined
def run(heading: int, hexes: int) -> tuple[int, int]:
    """The displacement of so many hexes, to within a hex. They may be negative."""
    return (int(TWO_HEXES[heading, 0]) * hexes + 1) >> 1, (int(TWO_HEXES[heading, 1]) * hexes) >> 1


@inlined
def to_abeam(dq: int, dr: int, heading: int) -> int:
    """The hexes that she must run for a place to lie square on her beam."""
    return (dq * int(_ALONG[heading, 0]) + dr * int(_ALONG[heading, 1]) + 128) >> 8


@inlined
def to_starboard(dq: int, dr: int, heading: int) -> int:
    """Positive if a place lies to starboard of a heading and negative if to port, in proportion to how far."""
    return int(TWO_HEXES[heading, 0]) * dr - int(TWO_HEXES[heading, 1]) * dq


@kernel
def closest_approach(dq: int, dr: int, heading: int, zig: int) -> tuple[int, int]:
    """The run that brings her nearest to a place, and the hexes by which she then misses it."""
    hexes = max(0, to_abeam(dq, dr, heading))
    run_q, run_r = advance(heading, zig, hexes)
    return hexes, distance(dq - run_q, dr - run_r)


@kernel
def first_leg(dq: int, dr: int, heading: int, then: int) -> int:
    """The hexes to run on one heading so that another leads straight to a place. They must not be parallel."""
    crossing = to_starboard(int(TWO_HEXES[heading, 0]), int(TWO_HEXES[heading, 1]), then)
    offset = to_starboard(dq, dr, then) * (1 if crossing > 0 else -1)
    return (4 * offset + abs(crossing)) // (2 * abs(crossing))


@kernel
def heading_for(dq: int, dr: int) -> int:
    """The heading that points most nearly at a place."""
    direction = bearing(dq, dr)
    port, starboard = direction >> 1, (direction + 1 >> 1) % 12
    return port if closest_approach(dq, dr, port, 0)[1] <= closest_approach(dq, dr, starboard, 0)[1] else starboard
