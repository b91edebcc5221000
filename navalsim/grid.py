r"""Integer geometry of a flat-topped hex grid.

Files give a hex as [column, row], odd columns half a hex lower. Everything else uses axial (q, r).
A heading is 0 to 11, clockwise from north. Even ones cross a hex side; odd ones alternate between two.

          0
     10  ___  2
        /   \
     9 (     ) 3
        \___/
      8       4
          6

The engine compiles the functions above `line`, so none of them calls another.
"""

import math

import numpy as np

HEADINGS = 12
COMPASS = ("N", "NNE", "NE", "E", "SE", "SSE", "S", "SSW", "SW", "W", "NW", "NNW")
# The two hex sides that each heading crosses in turn.
_SIDES = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
STEPS = np.array([[_SIDES[h // 2], _SIDES[(h + 1) // 2 % 6]] for h in range(HEADINGS)], dtype=np.int8)


def axial(column: int, row: int) -> tuple[int, int]:
    return column, row - (column >> 1)


def offset(q: int, r: int) -> tuple[int, int]:
    return q, r + (q >> 1)


def distance(dq: int, dr: int) -> int:
    return (abs(dq) + abs(dr) + abs(dq + dr)) >> 1


def dot(q1: int, r1: int, q2: int, r2: int) -> int:
    """Twice the scalar product of two displacements, with one hex as the unit."""
    return 2 * (q1 * q2 + r1 * r2) + q1 * r2 + r1 * q2


def advance(heading: int, zig: int, hexes: int) -> tuple[int, int]:
    """The displacement of so many hexes on a heading. `zig` says which of its two hex sides comes first."""
    second = (hexes + zig) >> 1
    first = hexes - second
    return (
        first * int(STEPS[heading, 0, 0]) + second * int(STEPS[heading, 1, 0]),
        first * int(STEPS[heading, 0, 1]) + second * int(STEPS[heading, 1, 1]),
    )


def turn(heading: int, by: int) -> int:
    """The heading `by` points (-12 to 12) clockwise of another."""
    turned = heading + by
    return turned + HEADINGS * ((turned < 0) - (turned >= HEADINGS))


def headings_between(one: int, other: int) -> int:
    """The lesser angle between two headings, in points of 30 degrees."""
    apart = abs(one - other)
    return min(apart, HEADINGS - apart)


def bearing(dq: int, dr: int) -> int:
    """A direction as 0 to 23: twice the heading if it lies exactly on one, else the odd number between two."""
    ds = -dq - dr
    signs = 0
    for value in (dq, dr, ds, dq - dr, dr - ds, ds - dq):
        signs = 3 * signs + (value > 0) + (value >= 0)
    return int(_BEARINGS[signs])


def off_the_bow(direction: int, heading: int) -> int:
    """A `bearing` as a ship sees it, -11 to 12: 15 degrees a unit, starboard positive, even values exact."""
    relative = direction - 2 * heading
    return relative + 24 * ((relative < -11) - (relative > 12))


def on_line(dq: int, dr: int, step: int, steps: int, lean: int) -> tuple[int, int]:
    """The hex `step` of `steps` along a straight line. Where it runs along an edge, `lean` (1 or -1) picks a side."""
    scale = 16 * steps
    x, y, z = 16 * dq * step + lean, 16 * dr * step + 2 * lean, -16 * (dq + dr) * step - 3 * lean
    q, r, s = (x + scale // 2) // scale, (y + scale // 2) // scale, (z + scale // 2) // scale
    off_q, off_r, off_s = abs(q * scale - x), abs(r * scale - y), abs(s * scale - z)
    if off_q > off_r and off_q > off_s:
        return -r - s, r
    return (q, -q - s) if off_r > off_s else (q, r)


def line(dq: int, dr: int, lean: int = 1) -> list[tuple[int, int]]:
    """The hexes strictly between the origin and (dq, dr)."""
    steps = distance(dq, dr)
    return [on_line(dq, dr, step, steps, lean) for step in range(1, steps)]


def rotate(dq: int, dr: int, sixths: int) -> tuple[int, int]:
    """A displacement turned clockwise by so many sixths of a circle."""
    for _ in range(sixths % 6):
        dq, dr = -dr, dq + dr
    return dq, dr


def _bearing_table() -> np.ndarray:
    """The six lines through a hex's sides and corners cut the plane in 24, told apart by six signs."""
    table = np.zeros(3**6, dtype=np.int8)
    for dq in range(-4, 5):
        for dr in range(-4, 5):
            points = math.degrees(math.atan2(1.5 * dq, -math.sqrt(3) * (dr + dq / 2))) / 30
            exact = abs(points - round(points)) < 1e-6
            values = (dq, dr, -dq - dr, dq - dr, dq + 2 * dr, -2 * dq - dr)
            signs = sum(((value > 0) + (value >= 0)) * 3 ** (5 - place) for place, value in enumerate(values))
            table[signs] = (2 * round(points) if exact else 2 * math.floor(points) + 1) % 24
    return table


_BEARINGS = _bearing_table()
