import math
from collections import deque
from itertools import pairwise, product

import pytest

from navalsim import grid

NEAR = [(dq, dr) for dq, dr in product(range(-15, 16), repeat=2) if 0 < grid.distance(dq, dr) <= 15]


def neighbours(column, row):
    """As read off hex paper: odd columns lie half a hex lower."""
    low = column % 2
    return [(column, row - 1), (column, row + 1), *product((column - 1, column + 1), (row - 1 + low, row + low))]


def centre(dq, dr):
    """East and south, with a hex as the unit."""
    return dq * math.sqrt(3) / 2, dr + dq / 2


def degrees(dq, dr):
    east, south = centre(dq, dr)
    return round(math.degrees(math.atan2(east, -south)), 6) % 360


def test_columns_and_rows_survive_the_round_trip_when_odd_or_negative():
    for place in product(range(-50, 51), repeat=2):
        assert grid.offset(*grid.axial(*place)) == place


@pytest.mark.parametrize("start", [(0, 0), (3, -2), (-7, 4), (-4, -9)])
def test_distance_is_that_of_a_breadth_first_search(start):
    steps, waiting = {start: 0}, deque([start])
    while steps[waiting[0]] < 20:
        place = waiting.popleft()
        for neighbour in neighbours(*place):
            if neighbour not in steps:
                steps[neighbour] = steps[place] + 1
                waiting.append(neighbour)
    assert len(steps) == 1 + 3 * 20 * 21
    q, r = grid.axial(*start)
    for place, count in steps.items():
        to_q, to_r = grid.axial(*place)
        assert grid.distance(to_q - q, to_r - r) == count


@pytest.mark.parametrize(("heading", "zig"), list(product(range(12), (0, 1))))
def test_a_heading_runs_true_and_each_hex_costs_one(heading, zig):
    assert degrees(*grid.advance(heading, zig, 10)) == 30 * heading
    assert [grid.distance(*grid.advance(heading, zig, hexes)) for hexes in range(12)] == list(range(12))


def test_a_bearing_is_even_on_a_heading_and_odd_between_two():
    for dq, dr in NEAR:
        points, over = divmod(degrees(dq, dr), 30)
        assert grid.bearing(dq, dr) == 2 * points + (over > 0)


def test_angles_mirror_from_port_to_starboard_on_every_heading():
    for (dq, dr), heading in product(NEAR, range(12)):
        angle = grid.off_the_bow(grid.bearing(dq, dr), heading)
        mirrored = grid.off_the_bow(grid.bearing(-dq, dr + dq), -heading % 12)
        assert mirrored == (12 if angle == 12 else -angle)


def test_a_line_holds_the_same_hexes_from_either_end():
    for (dq, dr), lean in product(NEAR, (1, -1)):
        back = [(dq + q, dr + r) for q, r in grid.line(-dq, -dr, lean)]
        assert grid.line(dq, dr, lean) == back[::-1]


def test_a_line_is_unbroken_and_strays_at_most_to_a_hex_corner():
    for (dq, dr), lean in product(NEAR, (1, -1)):
        hexes, (east, south) = [(0, 0), *grid.line(dq, dr, lean), (dq, dr)], centre(dq, dr)
        for (q, r), (next_q, next_r) in pairwise(hexes):
            assert grid.distance(next_q - q, next_r - r) == 1
            x, y = centre(q, r)
            assert abs(x * south - y * east) / math.hypot(east, south) <= 1 / math.sqrt(3)


def test_turning_wraps_round_the_compass():
    for heading, by in product(range(12), range(-12, 13)):
        assert grid.turn(heading, by) == (heading + by) % 12
        assert grid.headings_between(heading, grid.turn(heading, by)) == min(by % 12, -by % 12)


def test_rotating_turns_a_displacement_clockwise_by_sixty_degrees():
    for dq, dr in NEAR:
        assert degrees(*grid.rotate(dq, dr, 1)) == pytest.approx((degrees(dq, dr) + 60) % 360)
