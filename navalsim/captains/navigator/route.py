"""The next place to steer for, when land or a shoal lies between a ship and where she is going.

He follows the signposts to the landmark nearest his goal, and steers for the farthest hex of that way that he can
fetch in a straight line.
"""

from navalsim.captains.command import Intent
from navalsim.captains.navigator.charts import MARGIN, NO_LANDMARK, NO_SIGN, Signpost
from navalsim.captains.navigator.geometry import heading_for
from navalsim.captains.navigator.waters import Waters, clearance, open_between, table_place
from navalsim.engine.core import Ship
from navalsim.engine.hexes import advance, distance, offset, on_line
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each

LOOK = 60  # hexes along the way
STRIDE = 3  # hexes between those of it that he tries
BEYOND = 8  # hexes past a turning place, by which he judges the heading to arrive on
SLACK = 8  # a turning place may be missed by one hex in so many of the distance to it


@kernel
def find_the_way(waters: Waters, signposts: Each[Signpost], ship: Ship, intent: Intent) -> None:
    """Change the place in `intent` to one that she can steer straight for, if it is not one already."""
    goal_q, goal_r = _nearest_water(waters, ship, intent.q, intent.r)
    intent.within = max(0, intent.within - distance(goal_q - intent.q, goal_r - intent.r))
    intent.q, intent.r = goal_q, goal_r
    if open_between(waters, ship.q, ship.r, goal_q, goal_r):
        return
    sea = waters.sea
    q, r = _onto_the_tables(waters, goal_q, goal_r)
    landmark = waters.offings[waters.sheet.offings + table_place(sea, q, r)].landmark
    first = waters.sheet.signposts + landmark * (sea.rows + 2 * MARGIN) * (sea.columns + 2 * MARGIN)
    if landmark == NO_LANDMARK or _sights_the_approach(waters, signposts, first, ship, intent, q, r):
        return
    q, r = _onto_the_tables(waters, ship.q, ship.r)
    best_q, best_r, tried = q, r, 0
    while tried < LOOK:
        stride = 1 if tried < STRIDE else STRIDE
        on_q, on_r = _follow(waters, signposts, first, q, r, stride)
        if (on_q == q and on_r == r) or (tried and not open_between(waters, ship.q, ship.r, on_q, on_r)):
            break
        best_q, best_r, q, r, tried = on_q, on_r, on_q, on_r, tried + stride
    if tried:
        on_q, on_r = _follow(waters, signposts, first, best_q, best_r, BEYOND)
        if on_q == best_q and on_r == best_r:
            on_q, on_r = goal_q, goal_r
        _turn_at(waters, ship, intent, best_q, best_r, on_q, on_r)


@inlined
def _sights_the_approach(
    waters: Waters, signposts: Each[Signpost], first: int, ship: Ship, intent: Intent, q: int, r: int
) -> bool:
    """Whether he can fetch some hex between the goal and its landmark. If so he takes the nearest to the goal."""
    for _ in range(LOOK // STRIDE):
        on_q, on_r = _follow(waters, signposts, first, q, r, STRIDE)
        if on_q == q and on_r == r:
            break
        if open_between(waters, ship.q, ship.r, on_q, on_r):
            if on_q == ship.q and on_r == ship.r:
                on_q, on_r, q, r = q, r, intent.q, intent.r
            _turn_at(waters, ship, intent, on_q, on_r, q, r)
            return True
        q, r = on_q, on_r
    return False


@kernel
def _turn_at(waters: Waters, ship: Ship, intent: Intent, q: int, r: int, next_q: int, next_r: int) -> None:
    intent.q, intent.r, intent.then = q, r, heading_for(next_q - q, next_r - r)
    intent.within = max(0, min(clearance(waters, q, r) - 1, 1 + distance(q - ship.q, r - ship.r) // SLACK))


@kernel
def _follow(waters: Waters, signposts: Each[Signpost], first: int, q: int, r: int, hexes: int) -> tuple[int, int]:
    for _ in range(hexes):
        heading = signposts[first + table_place(waters.sea, q, r)].heading
        if heading == NO_SIGN:
            break
        dq, dr = advance(heading, 0, 1)
        q, r = q + dq, r + dr
    return q, r


@inlined
def _nearest_water(waters: Waters, ship: Ship, q: int, r: int) -> tuple[int, int]:
    """A place where she would not float gives way to the first that is nearer to her where she would."""
    hexes = distance(ship.q - q, ship.r - r)
    for step in range(0 if clearance(waters, q, r) else hexes):
        dq, dr = on_line(ship.q - q, ship.r - r, step + 1, hexes, 1)
        if clearance(waters, q + dq, r + dr):
            return q + dq, r + dr
    return q, r


@kernel
def _onto_the_tables(waters: Waters, q: int, r: int) -> tuple[int, int]:
    """The nearest hex that has signposts. None lead past a map's edge."""
    sea = waters.sea
    column, row = offset(q, r)
    beyond = 0 if sea.edged else MARGIN - 1
    column = min(max(column, sea.west - beyond), sea.west + sea.columns - 1 + beyond)
    row = min(max(row, sea.north - beyond), sea.north + sea.rows - 1 + beyond)
    return column, row - (column >> 1)
