"""How far a lookout can see."""

from navalsim.engine.core import Ship
from navalsim.engine.hexes import distance, on_line
from navalsim.engine.kernel import kernel
from navalsim.engine.records import I32, BattleRecord, Each
from navalsim.mechanics.waters.sea import Sea, Sounding, is_land

UNLIMITED = 0


class Light(BattleRecord):
    visibility: I32  # in hexes, or UNLIMITED


@kernel
def can_see(light: Light, sea: Sea, chart: Each[Sounding], ship: Ship, q: int, r: int) -> bool:
    """Land hides a hex, and ships do not. A line along a hex edge is clear if either side is, so sight is mutual."""
    dq, dr = q - ship.q, r - ship.r
    steps = distance(dq, dr)
    if light.visibility == UNLIMITED or steps > light.visibility:
        return light.visibility == UNLIMITED
    left = right = False
    for step in range(1, steps if sea.rows else 0):
        left_q, left_r = on_line(dq, dr, step, steps, -1)
        right_q, right_r = on_line(dq, dr, step, steps, 1)
        left = left or is_land(sea, chart, ship.q + left_q, ship.r + left_r)
        right = right or is_land(sea, chart, ship.q + right_q, ship.r + right_r)
        if left and right:
            return False
    return True
