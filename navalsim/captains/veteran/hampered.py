"""Ships that cannot go where they like: with no helm, or with square sails and an enemy to windward.

When neither can come at the other, he goes his way without running from her, and so they lose contact.
"""

from navalsim.captains.command import Intent, Task
from navalsim.captains.navigator.geometry import first_leg, heading_for, to_abeam, to_starboard
from navalsim.captains.navigator.motion import CLOSE_HAULED, Motion, favoured_hand, pace_on
from navalsim.captains.navigator.passage import FLAT_OUT
from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.hexes import headings_between
from navalsim.engine.kernel import inlined, kernel


@kernel
def without_a_helm(
    battle: BattleState, ship: Ship, intent: Intent, orders: Orders, motion: Motion, foe: Ship, hers: View
) -> None:
    """She can only go ahead, or astern if she has oars."""
    dq, dr = foe.q - ship.q, foe.r - ship.r
    hexes = to_abeam(dq, dr, ship.heading)
    if hers.step and not _is_fixed(battle, foe, hers):
        meets = hers.plod + hers.polar[CLOSE_HAULED] + sail_speed(battle, hers, heading_for(-dq, -dr)) > 0
        hexes *= not foe.speed  # she will come to him sooner if he waits
    elif 0 < headings_between(ship.heading, foe.heading) < 6:
        hexes, her_hexes = first_leg(dq, dr, ship.heading, foe.heading), first_leg(-dq, -dr, foe.heading, ship.heading)
        she_can = not her_hexes or hers.plod > 0 or (her_hexes > 0 and sail_speed(battle, hers, foe.heading) > 0)
        meets = she_can and (hexes >= 0 or motion.rowed > 0)
    else:
        meets = not to_starboard(dq, dr, ship.heading) and (hexes >= 0 or motion.rowed > 0)
    orders.back = meets and hexes < 0 and motion.rowed > 0
    intent.task, intent.parts = Task.SETTLED, not meets
    if meets:
        intent.hexes = min(abs(hexes) if orders.back else max(hexes, motion.delay > 0), FLAT_OUT)
    elif _is_fixed(battle, foe, hers):
        # They would never part if one followed the other, or if they kept abreast.
        follows = foe.speed > 0 and to_abeam(dq, dr, foe.heading) + favoured_hand(battle, ship) > 0
        intent.hexes = 0 if follows and to_abeam(dq, dr, ship.heading) >= 0 else FLAT_OUT


@inlined
def cannot_meet(battle: BattleState, ship: Ship, motion: Motion, foe: Ship, hers: View) -> bool:
    """She cannot come to him, and no heading that he can sail brings him any nearer to her."""
    if motion.paces[CLOSE_HAULED] or not motion.top or not _is_fixed(battle, foe, hers):
        return False
    for heading in range(12):
        if pace_on(motion, heading) and to_abeam(foe.q - ship.q, foe.r - ship.r, heading) > 2 * motion.reserve:
            return False
    return True


@inlined
def _is_fixed(battle: BattleState, foe: Ship, hers: View) -> bool:
    """She cannot turn."""
    return not hers.step or hers.moored or (hers.hex_first and not (hers.plod or sail_speed(battle, hers, foe.heading)))
