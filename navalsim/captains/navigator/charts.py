"""Tables made once from a scenario's chart, for each draft that makes a difference to it.

Landmarks are spread evenly over the water. Every hex knows how far off the nearest ground is, which landmark is
nearest by water, and which way to step for each landmark. So there is a way between any two hexes, with no search.
"""

import functools
import math

import numpy as np

from navalsim import grid
from navalsim.engine.batch import Kind, State
from navalsim.engine.records import I8, I32, Ints, Shared, ShipRecord
from navalsim.mechanics.waters.sea import Ground
from navalsim.scenario.chart import Chart
from navalsim.scenario.setup import Setup

MARGIN = 8  # hexes of sea round the chart, so that a way can lead outside it
OPEN_WATER = 40  # hexes: ground farther off than this is not measured
MOST_LANDMARKS = 48
LANDMARK_SPACING = 12  # hexes, at the least
MOST_SIGNPOSTS = 3_000_000  # for one draft. A vast chart has fewer landmarks
OFFING_COSTS = (0, 5, 3, 2, 1)  # of a hex, by its distance from the ground, so that a way keeps off the shore
NO_LANDMARK = NO_SIGN = -1


class Offing(Shared):
    """For each draft in turn, the chart and its margin, row after row."""

    clear: I8  # hexes to the nearest ground; 0 on it. He trusts no tide
    landmark: I8


class Signpost(Shared):
    """For each draft and landmark in turn, the same hexes."""

    heading: I8  # of the next step towards it, or NO_SIGN


class Sheet(ShipRecord):
    """Where the tables for her draft start."""

    offings: I32
    signposts: I32


def survey_chart(setup: Setup, template: State) -> dict[Kind, Ints]:
    """Fill each ship's `Sheet`, and give the tables."""
    chart, starts = setup.chart, {}
    if not chart.ground.size:
        return {}
    depths = np.unique(chart.depth)
    offings: list[Ints] = []
    signposts: list[Ints] = []
    for given, sheet in zip(setup.ships, template.each(Sheet), strict=True):
        deepest_foul = int(depths[depths < given.vessel.draft_ft].max(initial=-1))
        if deepest_foul not in starts:
            starts[deepest_foul] = sum(map(len, offings)), sum(map(len, signposts))
            offing, signs = _tables(chart, deepest_foul)
            offings.append(offing)
            signposts.append(signs)
        sheet.offings, sheet.signposts = starts[deepest_foul]
    return {Offing: np.concatenate(offings), Signpost: np.concatenate(signposts).view(Signpost.dtype)}


def _tables(chart: Chart, deepest_foul: int) -> tuple[Ints, Ints]:
    foul = (chart.ground == Ground.LAND) | (chart.depth <= deepest_foul)
    return _tables_of(foul.tobytes(), foul.shape[1], chart.west & 1, chart.edged)


@functools.lru_cache(maxsize=8)
def _tables_of(hexes: bytes, columns: int, first_is_odd: int, edged: bool) -> tuple[Ints, Ints]:
    """A study sets up one chart many times."""
    foul = np.pad(np.frombuffer(hexes, np.bool_).reshape(-1, columns), MARGIN)
    inside = np.pad(np.ones(np.subtract(foul.shape, 2), np.bool_), 1)
    spread = functools.partial(_spread, _neighbours(foul.shape[1], first_is_odd))
    offing = np.zeros(foul.size, Offing.dtype)
    clear = spread(np.flatnonzero(foul), (inside & ~foul).ravel().astype(np.int8), OPEN_WATER)[0]
    offing["clear"] = np.where(foul.ravel(), 0, np.where(inside.ravel(), np.minimum(clear, OPEN_WATER), MARGIN - 1))
    room = offing["clear"].reshape(foul.shape) * inside
    if edged:
        rows, across = (np.minimum(np.arange(size), np.arange(size)[::-1]) - MARGIN + 1 for size in foul.shape)
        room = np.minimum(room, np.minimum.outer(rows, across).clip(0))
    costs = np.array(OFFING_COSTS, np.int8).take(room.ravel(), mode="clip")
    landmarks = _landmarks(room)
    far, signs = spread(landmarks + foul.size * np.arange(len(landmarks)), np.tile(costs, len(landmarks)), _UNREACHED)
    far = far.reshape(-1, foul.size)
    offing["landmark"] = np.where(far.min(0) < _UNREACHED, far.argmin(0), NO_LANDMARK) if len(far) else NO_LANDMARK
    return offing, signs


def _landmarks(room: Ints) -> Ints:
    """In each square of a lattice, the most open water, and of that the nearest to its middle."""
    count = min(max(MOST_SIGNPOSTS // room.size, 1), MOST_LANDMARKS)
    side = max(LANDMARK_SPACING, math.isqrt(room.size // count))
    while math.prod(-(-size // side) for size in room.shape) > count:
        side += 1
    found = []
    for top in range(0, room.shape[0], side):
        for left in range(0, room.shape[1], side):
            square = room[top : top + side, left : left + side].clip(0, len(OFFING_COSTS)).astype(np.int32)
            rows, columns = (np.abs(np.arange(size) - size // 2) for size in square.shape)
            row, column = divmod(int(np.argmax(2 * side * square - np.add.outer(rows, columns))), square.shape[1])
            if square[row, column]:
                found.append((top + row) * room.shape[1] + left + column)
    return np.array(found, np.intp)


def _neighbours(columns: int, first_is_odd: int) -> Ints:
    """[hex side, column]: what to add to a hex's place to step across that side."""
    parity = (np.arange(columns) + first_is_odd + MARGIN) & 1
    steps = [grid.advance(heading, 0, 1) for heading in range(0, grid.HEADINGS, 2)]
    return np.array([dq + columns * (dr + ((parity + dq) >> 1)) for dq, dr in steps])


_UNREACHED = 1 << 30


def _spread(neighbours: Ints, sources: Ints, costs: Ints, most: int) -> tuple[Ints, Ints]:
    """The cost of the cheapest way from each hex to a source, and the heading of its first step.

    A hex of no cost cannot be entered. As a cost belongs to a hex and not to a step, the first way found is the best.
    """
    far, signs = np.full(len(costs), _UNREACHED, np.int32), np.full(len(costs), NO_SIGN, np.int8)
    unseen, due = costs > 0, {0: [sources]}
    far[sources], unseen[sources] = 0, False
    while due and (cost := min(due)) < most:
        places = np.concatenate(due.pop(cost))
        columns, found = places % neighbours.shape[1], []
        for side, steps in enumerate(neighbours):
            beside = places + steps[columns]
            beside = beside[unseen[beside]]
            unseen[beside], signs[beside] = False, (2 * side + 6) % grid.HEADINGS
            found.append(beside)
        fresh = np.concatenate(found)
        far[fresh] = totals = cost + costs[fresh].astype(np.int32)
        for extra in set(OFFING_COSTS[1:]):
            if len(alike := fresh[totals == cost + extra]):
                due.setdefault(cost + extra, []).append(alike)
    return far, signs
