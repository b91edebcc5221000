"""A ship's sides, and the arcs in which her weapons bear."""

from enum import IntEnum

import numpy as np

PORT, STARBOARD = 0, 1


class Arc(IntEnum):
    AHEAD = 0
    SWIVEL = 1  # where only ballistas reach
    BROADSIDE = 2
    ASTERN = 3


# By the angle off the bow, in units of 15 degrees.
ARCS = np.array([0, 0, 1, 1, 2, 2, 2, 2, 2, 1, 1, 3, 3], np.int8)
