"""Compiled code has divisions and look-ups of its own, which must agree with Python's."""

from itertools import product

import numpy as np
import pytest

from navalsim import grid
from navalsim.engine import hexes
from navalsim.engine.checking import doubting
from navalsim.engine.kernel import entry_point
from navalsim.engine.modes import Mode, running
from navalsim.errors import InputError

NUMBERS = [*range(-205, 206), *(sign * (2**power + more) for sign, power, more in product((1, -1), (31, 62), (-1, 0)))]


@entry_point
def divide(results, numbers, divisor):
    for place in range(len(numbers)):
        number = numbers[place]
        results[place, 0], results[place, 1] = divmod(number, divisor)
        results[place, 2], results[place, 3] = number // 100, number % 100
        results[place, 4], results[place, 5] = number // 4, number % 4
        results[place, 6], results[place, 7] = number // -4, number % -4


@entry_point
def fetch(results, values, place):
    results[0] = values[place]


@pytest.mark.parametrize("divisor", [1, 2, 7, 100, 2**40, -1, -3, -(2**40)])
def test_division_rounds_down_whatever_the_signs(divisor):
    results = np.zeros((len(NUMBERS), 8), np.int64)
    with running(Mode.COMPILED):
        divide(results, np.array(NUMBERS), divisor)
    assert results.tolist() == [[part for by in (divisor, 100, 4, -4) for part in divmod(n, by)] for n in NUMBERS]


def test_checked_code_refuses_a_negative_index():
    results = np.zeros(1, np.int64)
    with running(Mode.COMPILED), pytest.raises(InputError, match="damaged"), doubting("damaged"):
        fetch(results, np.array([5, 6]), 1)
        fetch(results, np.array([7, 8]), -1)
    assert results[0] == 6


def test_a_bearing_is_the_same_inside_the_table_and_beyond_it():
    for dq, dr in product(range(-2 * hexes.NEARBY, 2 * hexes.NEARBY), repeat=2):
        assert hexes.bearing(dq, dr) == grid.bearing(dq, dr)
