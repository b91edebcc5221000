"""Lines of fire."""

from navalsim.engine.core import Ship, on_the_water, range_to
from navalsim.engine.hexes import distance, dot, on_line
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.waters.sea import Sea, Sounding, is_land


@inlined
def clear_line(
    sea: Sea, chart: Each[Sounding], ships: Each[Ship], neighbours: Each[Neighbour], ship: Ship, target: Ship
) -> bool:
    """No ship or land lies between. A line along a hex edge is clear if either side of it is, so sight is mutual."""
    if (len(ships) == 2 or range_to(ship, target) < 2) and not sea.rows:
        return True
    return _clear_side(sea, chart, ships, neighbours, ship, target, 1) or _clear_side(
        sea, chart, ships, neighbours, ship, target, -1
    )


@kernel
def _clear_side(
    sea: Sea, chart: Each[Sounding], ships: Each[Ship], neighbours: Each[Neighbour], ship: Ship, target: Ship, lean: int
) -> bool:
    dq, dr, steps = target.q - ship.q, target.r - ship.r, range_to(ship, target)
    first, last = window(neighbours, ship, steps - 1)
    whole = dot(dq, dr, dq, dr)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        off_q, off_r = other.q - ship.q, other.r - ship.r
        along, aside = dot(dq, dr, off_q, off_r), dq * off_r - dr * off_q
        if (along > 0) & (along < whole) & (abs(aside) <= steps) and on_the_water(other):
            step = distance(off_q, off_r)
            if step < steps and on_line(dq, dr, step, steps, lean) == (off_q, off_r):
                return False
    for step in range(1, steps if sea.rows else 0):
        q, r = on_line(dq, dr, step, steps, lean)
        if is_land(sea, chart, ship.q + q, ship.r + r):
            return False
    return True
