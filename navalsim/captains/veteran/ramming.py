"""The last few hexes of a ramming attack: go for the beam or the oars, and keep clear of her ram."""

from navalsim.captains.command import Command, Doctrine, Intent, Task, has_a_free_hand
from navalsim.captains.navigator.charts import Offing, Sheet
from navalsim.captains.navigator.geometry import to_abeam
from navalsim.captains.navigator.motion import Motion, favoured_hand, most_hexes
from navalsim.captains.navigator.passage import FLAT_OUT
from navalsim.captains.navigator.waters import Waters, room
from navalsim.captains.veteran.worth import PATIENCE, RUN_UP
from navalsim.captains.view import View, sail_speed, speed_with
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.hexes import advance, bearing, distance, headings_between, off_the_bow, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.strokes import BATTLE, NORMAL, SPRINT
from navalsim.mechanics.motion.way import Way, on_the_beam
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import ANYONE

SIDE, END, TOSS_UP, OARS, RAMMED = 100, 60, 15, 50, -90  # what each outcome of a run is worth
STOUTER = 125  # percent of her hull with which a toss-up suits him
WINDED = 10  # percent of stamina below which he rows no harder than a ram needs
BOW = 4  # a ram strikes within so many times 15 degrees of it


@phase_in_action
def ram(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    way: Way,
    motion: Motion,
    sheet: Sheet,
    ships: Each[Ship],
    views: Each[View],
    offings: Each[Offing],
) -> None:
    view = views[ship.index]
    if intent.task != Task.NONE and view.must_back:
        _back_off(ship, intent, orders, FLAT_OUT)
    rammer = intent.tactic == Doctrine.RAMMER
    sees_his_chance = has_a_free_hand(command) and intent.tactic == Doctrine.GUNNER and not intent.bound
    if intent.task == Task.NONE or view.must_back or not (rammer or (sees_his_chance and view.ram_stroke)):
        return
    foe, hers = ships[intent.foe], views[intent.foe]
    apart = range_to(ship, foe)
    if view.ram_ready and intent.stroke >= BATTLE and apart <= (view.strokes[SPRINT] + view.top + foe.speed) // 100 + 2:
        _choose_a_run(battle, Waters(sea, offings, sheet, motion), ship, view, intent, orders, way, foe, hers)
    ahead = not apart or abs(off_the_bow(bearing(foe.q - ship.q, foe.r - ship.r), ship.heading)) <= BOW
    if rammer and apart <= sea.alongside and ahead and orders.ram != ANYONE and not foe.speed:
        _back_off(ship, intent, orders, RUN_UP - 1)  # he has no room to gather way


@inlined
def _back_off(ship: Ship, intent: Intent, orders: Orders, hexes: int) -> None:
    orders.back, intent.heading, intent.hexes, intent.stroke = True, ship.heading, hexes, NORMAL


@inlined
def _choose_a_run(
    battle: BattleState,
    waters: Waters,
    ship: Ship,
    view: View,
    intent: Intent,
    orders: Orders,
    way: Way,
    foe: Ship,
    hers: View,
) -> None:
    """A run at ramming speed takes the place of his plan if it strikes home, or gets him out from under her ram."""
    motion, alongside = waters.motion, waters.sea.alongside
    # Bow to bow is a toss-up, which suits him only with the stouter ship, or when nothing else will serve.
    head_on = TOSS_UP if 100 * ship.hull >= STOUTER * foe.hull or battle.quiet > PATIENCE else -TOSS_UP
    hexes = min(int(intent.hexes), most_hexes(battle, view, motion, intent.heading))
    planned = _outcome(ship, way, intent.heading, 0, hexes, foe, hers, alongside, head_on)
    best, most, stroke = int(intent.heading), min(0, planned), 0
    hand = favoured_hand(battle, ship)
    for points in range(-motion.swing, motion.swing + 1):
        heading, first = turn(ship.heading, hand * points), int(motion.hex_first and points != 0)
        # With her abaft that beam, nothing can come of the run but getting away.
        if points and to_abeam(foe.q - ship.q, foe.r - ship.r, heading) < -foe.speed // 100 and most >= 0:
            continue
        for pull in range(view.ram_stroke, SPRINT + 1 if view.stamina > WINDED else view.ram_stroke + 1):
            hexes = (speed_with(view, sail_speed(battle, view, heading), view.strokes[pull]) + motion.carry) // 100
            value = _outcome(ship, way, heading, first, hexes, foe, hers, alongside, head_on)
            value -= (points != 0) * (2 + view.oar_risk) + abs(points) + pull
            if value > most:
                # If she is not there after all, he will run the whole way.
                needed = hexes if foe.speed else range_to(ship, foe) - alongside
                if room(waters, ship.q, ship.r, heading, motion.zig, needed) == needed:
                    best, most, stroke = heading, value, pull
    if stroke:
        intent.heading, intent.hexes, intent.stroke, orders.back = best, FLAT_OUT, stroke, False
        motion.rowed, orders.ram = view.strokes[stroke], ANYONE
        if hers.oars_out and 0 < most <= OARS:
            orders.shear = ANYONE
    elif view.hold and intent.hexes >= hexes and intent.stroke >= view.ram_stroke:
        orders.ram = ANYONE  # it costs nothing, and she may cross his bow


@kernel
def _outcome(
    ship: Ship, way: Way, heading: int, first: int, hexes: int, foe: Ship, hers: View, alongside: int, head_on: int
) -> int:
    """What comes of this run if she holds her course and speed. Its `first` hexes are on his present heading."""
    her_hexes = 0 if hers.stuck or hers.lashed or hers.must_back else (foe.speed + 50) // 100
    from_q, from_r = advance(ship.heading, way.zig, first)
    hexes, value = hexes - first, 0
    ticks, tick = max(hexes, her_hexes, 1), max(range_to(ship, foe) - first - alongside + 1 >> 1, int(way.stopped))
    while tick <= ticks:
        our_q, our_r = advance(heading, way.zig ^ first, tick * hexes // ticks)
        her_q, her_r = advance(foe.heading, 0, tick * her_hexes // ticks)
        dq, dr = foe.q + her_q - ship.q - from_q - our_q, foe.r + her_r - ship.r - from_r - our_r
        # They close by at most two hexes a tick.
        tick += max(1, (distance(dq, dr) - alongside + 1) >> 1)
        if distance(dq, dr) > alongside:
            continue
        if not alongside:
            return END
        if not (dq or dr):
            return 0  # he was too near to gather way
        angle, her_angle = off_the_bow(bearing(dq, dr), heading), off_the_bow(bearing(-dq, -dr), foe.heading)
        her_ram = hers.ram_ready and her_hexes > 0 and abs(her_angle) <= BOW
        if abs(angle) <= BOW:
            return head_on if her_ram else SIDE if on_the_beam(her_angle) else END
        if her_ram:
            return RAMMED
        if hers.oars_out and on_the_beam(angle) and not 1 < headings_between(heading, foe.heading) < 5:
            value = OARS
    return value
