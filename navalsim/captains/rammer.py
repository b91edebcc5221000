"""The last few hexes of a ramming attack: go for the beam or the oars, and keep clear of her ram."""

from navalsim.captains.command import Doctrine, Intent
from navalsim.captains.reckoning import to_abeam
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import advance, bearing, distance, headings_between, off_the_bow, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.way import Way, on_the_beam
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import ANYONE, FULL_SPEED, NO_HEADING

HAND = purpose("ram_tie")
SIDE, END, TOSS_UP, OARS, RAMMED = 100, 60, 15, 50, -90


@phase_in_action
def ram(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    intent: Intent,
    orders: Orders,
    way: Way,
    ships: Each[Ship],
    views: Each[View],
) -> None:
    view = views[ship.index]
    if intent.tactic == Doctrine.AUTO or view.stuck:
        return
    if view.must_back:
        orders.back, orders.steer, orders.speed, orders.row = True, NO_HEADING, FULL_SPEED, 1
        return
    if intent.tactic != Doctrine.RAMMER or not view.ram_ready or intent.stroke < 2:
        return
    foe, hers = ships[intent.foe], views[intent.foe]
    if range_to(ship, foe) > (view.strokes[3] + foe.speed) // 100 + 2:
        return
    # Bow to bow is a toss-up, which suits him only with the stouter ship, or when nothing else will serve.
    head_on = TOSS_UP if 4 * ship.hull >= 5 * foe.hull or battle.quiet > 20 else -TOSS_UP
    planned = ship.heading if orders.steer == NO_HEADING else orders.steer
    hexes = (min(orders.speed, view.strokes[intent.stroke]) + way.carry) // 100
    best, most, stroke = planned, min(0, _outcome(ship, planned, way.zig, hexes, foe, hers, sea.alongside, head_on)), 0
    hand = 2 * whim(battle, ship, HAND, 2) - 3
    for points in range(-view.oar_swing, view.oar_swing + 1):
        heading = turn(ship.heading, hand * points)
        # With her abaft that beam, nothing can come of the run but getting away, which `planned` has weighed.
        if points and to_abeam(foe.q - ship.q, foe.r - ship.r, heading) < -foe.speed // 100 and most >= 0:
            continue
        for pull in range(view.ram_stroke, 4 if view.stamina > 10 else view.ram_stroke + 1):
            hexes = (view.strokes[pull] + way.carry) // 100
            value = _outcome(ship, heading, way.zig, hexes, foe, hers, sea.alongside, head_on)
            value -= (points != 0) * (2 + view.oar_risk) + abs(points) + pull
            if value > most:
                best, most, stroke = heading, value, pull
    if stroke:
        orders.steer, orders.speed, orders.row = best if best != ship.heading else NO_HEADING, FULL_SPEED, stroke
    if orders.speed == FULL_SPEED and orders.row >= view.ram_stroke:
        orders.ram = ANYONE
        if hers.oars_out and 0 < most <= OARS:
            orders.shear = ANYONE


@kernel
def _outcome(
    ship: Ship, heading: int, zig: int, hexes: int, foe: Ship, hers: View, alongside: int, head_on: int
) -> int:
    """What comes of this run if she holds her course and speed."""
    her_hexes = 0 if hers.stuck or hers.lashed or hers.must_back else (foe.speed + 50) // 100
    ticks, value, tick = max(hexes, her_hexes, 1), 0, (range_to(ship, foe) - alongside + 1) >> 1
    while tick <= ticks:
        our_q, our_r = advance(heading, zig, tick * hexes // ticks)
        her_q, her_r = advance(foe.heading, 0, tick * her_hexes // ticks)
        dq, dr = foe.q + her_q - ship.q - our_q, foe.r + her_r - ship.r - our_r
        # They close by at most two hexes a tick.
        tick += max(1, (distance(dq, dr) - alongside + 1) >> 1)
        if distance(dq, dr) > alongside:
            continue
        if not alongside:
            return END
        angle, her_angle = off_the_bow(bearing(dq, dr), heading), off_the_bow(bearing(-dq, -dr), foe.heading)
        her_ram = hers.ram_stroke > 0 and hers.ram_ready and her_hexes > 0 and abs(her_angle) <= 4
        if abs(angle) <= 4:
            return head_on if her_ram else SIDE if on_the_beam(her_angle) else END
        if her_ram:
            return RAMMED
        if hers.oars_out and on_the_beam(angle) and not 1 < headings_between(heading, foe.heading) < 5:
            value = OARS
    return value
