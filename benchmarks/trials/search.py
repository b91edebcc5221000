"""The least time to every hex, by trying every heading and every run in every round.

It shares nothing with the navigator but the ship's speeds and her turning rule. It is given the better of any doubt:
it knows beforehand how long each turn will take, and a one-roll helm always makes a set of two. A set of hexes is one
integer, with a bit for each.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from navalsim import grid

TACK_FACTOR = 3
SPAN = 144
CENTRE = SPAN * SPAN // 2 + SPAN // 2
FARTHEST = 52  # hexes from her start. No run from there can carry a bit round the edge of the square
NEARBY = sum(
    1 << CENTRE + SPAN * q + r
    for q in range(-FARTHEST, FARTHEST + 1)
    for r in range(-FARTHEST, FARTHEST + 1)
    if grid.distance(q, r) <= FARTHEST
)
SHIFTS = [
    [[SPAN * dq + dr for dq, dr in (grid.advance(on, zig, run) for run in range(40))] for zig in (0, 1)]
    for on in range(grid.HEADINGS)
]
Hexes = Callable[[int, int], int]  # the most that she can run in a round, on a heading


def least_rounds(
    view,
    wind: int,
    heading: int,
    marks: list[tuple[int, int]],
    within: int,
    boost: Callable[[int, int], int],
    wait: int,
    most: int,
) -> np.ndarray:
    """For each mark, or `most` + 1 where she cannot be there in so many. `boost` gives her sail's speed in a round."""
    disc = [
        (q, r) for q in range(-within, within + 1) for r in range(-within, within + 1) if grid.distance(q, r) <= within
    ]
    targets = [sum(1 << CENTRE + SPAN * (q + dq) + r + dr for dq, dr in disc) for q, r in marks]
    best = np.full(len(marks), most + 1)
    for stroke in (3, 2, 1) if view["plod"] else (0,):
        hexes = _speeds(view, wind, stroke, boost)
        for round, reached in enumerate(_spread(view, wind, heading, stroke, hexes, wait), 1):
            best = np.where([bool(reached & target) for target in targets], np.minimum(best, round), best)
            if round >= min(best.max(), most):
                break
    return best


def _speeds(view, wind: int, stroke: int, boost: Callable[[int, int], int]) -> Hexes:
    """She pulls one stroke for as long as it lasts, and then plods. Her mast is up in three rounds."""

    def hexes(round: int, heading: int) -> int:
        top = int(view["top"] or view["stowed_speed"] * (round > 3))
        sailed = boost(round, top * int(view["polar"][grid.headings_between(heading, wind)]) // 100)
        rowed = int(view["strokes"][stroke] if round <= view["endurance"][stroke] else view["plod"])
        speed = max(sailed, rowed) + min(sailed, rowed) * int(view["together"]) // 100
        return round * speed // 100 - (round - 1) * speed // 100

    return hexes


def _spread(view, wind: int, heading: int, stroke: int, hexes: Hexes, wait: int) -> Iterator[int]:
    """Where she can end each round. A state is her heading and what her turning rule remembers.

    Each rule gives her moves from a state: the course, the least and the longest run, and the state that follows.
    """
    view = {name: view[name].tolist() for name in view.dtype.names}
    moves = _waiting if view["delay"] and not stroke else _earning if view["sail_arc"] else _stepping
    states = {(heading, 4 * int(view["swing"]) * (moves is _earning)): 1 << CENTRE}
    for round in itertools.count(1):
        after: dict = defaultdict(int)
        most, starts = [hexes(round, on) for on in range(grid.HEADINGS)], defaultdict(int)
        for (old, memory), where in states.items():
            for move in moves(view, wind, stroke, old, memory, most, wait):
                starts[move] |= where
        for (course, least, longest, state), where in starts.items():
            for run in range(least, longest + 1):
                shift = SHIFTS[course][round & 1][run]
                after[state] |= where << shift if shift >= 0 else where >> -shift
        states, reached = {state: where & NEARBY for state, where in after.items()}, 0
        for where in after.values():
            reached |= where
        yield reached


def _waiting(view, wind, stroke, heading, held, hexes, wait):
    """A turn can have been ordered in any round, so all that matters is how long she has held this heading."""
    tack = TACK_FACTOR * wait
    states = [(heading, min(held + 1, tack))]
    for new in range(grid.HEADINGS):
        old_side, new_side = (heading - wind) % 12, (new - wind) % 12
        tacks = old_side and (old_side - 6) * (new_side - 6) < 0
        if new != heading and view["polar"][grid.headings_between(new, wind)] and held + 1 >= (tack if tacks else wait):
            states.append((new, 0))
    return [(heading, min(1, hexes[heading]), hexes[heading], state) for state in states]


def _earning(view, wind, stroke, heading, allowance, hexes, wait):
    """Her allowance is counted in quarters of a point."""
    arc = int(view["oar_arc"] if stroke else view["sail_arc"])
    for points in range(-min(allowance // 4, 5), min(allowance // 4, 6) + 1):
        new, kept = (heading + points) % 12, min(4, allowance - 4 * abs(points))
        for run in range(hexes[new] + 1):
            earned = round(400 * run / arc) if run else 400 // int(view["pivot"])
            yield new, run, run, (new, min(kept + earned, 24))


def _stepping(view, wind, stroke, heading, steady, hexes, wait):
    hold = view["hold"] if stroke and view["hold"] else 1
    step = 0 if steady else int(view["step"])
    for points in range(-min(step, 5), step + 1):
        new = (heading + points) % 12
        yield new, int(points and view["hex_first"]), hexes[new], (new, hold - 1 if points else max(0, steady - 1))
