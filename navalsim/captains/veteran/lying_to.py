"""Stopping to fight a ship that has stopped, in a ship that cannot stop or start at once."""

from navalsim.captains.navigator.geometry import run
from navalsim.captains.view import LONGEST_RANGE, View
from navalsim.engine.core import Ship
from navalsim.engine.hexes import bearing, distance, off_the_bow
from navalsim.engine.kernel import kernel
from navalsim.mechanics.combat.arcs import ARCS
from navalsim.mechanics.waters.current import Current

SAFE = 8  # he stops only where she does him under one part in so many of the harm that he does her
CARRIES_ON, TAKES = 2, 5  # the usual hexes and rounds of heaving to from a crawl


@kernel
def bears(view: View, dq: int, dr: int, heading: int) -> bool:
    """Whether his heaviest weapons would bear on a place, and reach it."""
    angle = off_the_bow(bearing(dq, dr), heading)
    serves = view.power[ARCS[abs(angle)]] == view.heaviest and not view.lacking >> (angle > 0) & 1
    return bool(serves and view.hit[min(distance(dq, dr), LONGEST_RANGE + 1)] > 0)


@kernel
def may_heave_to(ship: Ship, view: View, foe: Ship, hers: View, current: Current) -> bool:
    """Whether his broadside will bear from where he would fetch up, and she can do little back."""
    if view.stopping or view.turning_in:
        return view.stopping
    moving = ship.speed > 0
    run_q, run_r = run(ship.heading, CARRIES_ON * moving)
    set_q, set_r = run(current.course, current.speed * TAKES * (moving and hers.moored) // 100)
    dq, dr = foe.q - ship.q - run_q - set_q, foe.r - ship.r - run_r - set_r
    her_power = hers.power[ARCS[abs(off_the_bow(bearing(-dq, -dr), foe.heading))]]
    safe = SAFE * her_power * foe.hull <= view.heaviest * ship.hull or distance(dq, dr) > foe.reach
    near = not moving or distance(dq, dr) <= ship.reach - CARRIES_ON
    return bool(safe and near and bears(view, dq, dr, ship.heading))
