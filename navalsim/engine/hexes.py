"""The grid's geometry, compiled."""

import numpy as np

from navalsim import grid
from navalsim.engine.kernel import inlined, kernel

advance = inlined(grid.advance)
distance = inlined(grid.distance)
dot = inlined(grid.dot)
off_the_bow = inlined(grid.off_the_bow)
offset = inlined(grid.offset)
on_line = kernel(grid.on_line)
headings_between = inlined(grid.headings_between)
turn = inlined(grid.turn)

NEARBY = 16  # tables by place hold each (dq, dr) from so many below zero to one fewer above it
_AROUND = range(-NEARBY, NEARBY)
NEAR_BEARINGS = np.array([[grid.bearing(dq, dr) for dr in _AROUND] for dq in _AROUND], np.int8)
_far_bearing = kernel(grid.bearing)


@inlined
def bearing(dq: int, dr: int) -> int:
    """`grid.bearing`, looked up if the place is near."""
    if 0 <= (dq + NEARBY | dr + NEARBY) < 2 * NEARBY:
        return int(NEAR_BEARINGS[dq + NEARBY, dr + NEARBY])
    return _far_bearing(dq, dr)
