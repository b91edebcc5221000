"""Keeping clear of other ships."""

from navalsim.captains.command import Command, Doctrine, Intent
from navalsim.captains.reckoning import run, to_abeam
from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState, Orders, Ship, in_action, on_the_water, range_to
from navalsim.engine.hexes import distance, headings_between, turn
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import NO_HEADING, NOBODY


@phase_in_action
def keep_clear(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    command: Command,
    orders: Orders,
    way: Way,
    view: View,
    ships: Each[Ship],
    intents: Each[Intent],
    neighbours: Each[Neighbour],
) -> None:
    """Go round a ship who has stopped her, and shorten sail for one who may cross the bow."""
    intent = intents[ship.index]
    if _under_command(sea, view, intent, orders):
        fouled = (
            way.met != NOBODY and battle.round > 1 and not (intent.tactic == Doctrine.BOARDER and way.met == intent.foe)
        )
        if fouled and orders.steer == NO_HEADING and orders.ram == NOBODY:
            _go_round(battle, ship, view, intent, orders)
        _shorten_sail(battle, ship, view, command, orders, ships, intents, neighbours)


@phase_in_action
def look_out_again(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    command: Command,
    orders: Orders,
    view: View,
    ships: Each[Ship],
    intents: Each[Intent],
    neighbours: Each[Neighbour],
) -> None:
    """After the shoals have had their say in her course and speed."""
    if _under_command(sea, view, intents[ship.index], orders):
        _shorten_sail(battle, ship, view, command, orders, ships, intents, neighbours)


@inlined
def _under_command(sea: Sea, view: View, intent: Intent, orders: Orders) -> bool:
    return intent.tactic != Doctrine.AUTO and sea.alongside > 0 and not (view.stuck or orders.back)


@inlined
def _shorten_sail(
    battle: BattleState,
    ship: Ship,
    view: View,
    command: Command,
    orders: Orders,
    ships: Each[Ship],
    intents: Each[Intent],
    neighbours: Each[Neighbour],
) -> None:
    stroke = intents[ship.index].stroke
    heading = orders.steer if (stroke or not view.delay) and orders.steer != NO_HEADING else ship.heading
    best = view.strokes[3] if stroke else sail_speed(battle, view, heading)
    if min(orders.speed, view.strokes[stroke] if stroke else best) * 100 <= best * command.gently:
        return
    hexes, abeam = best // 100 + 1, turn(heading, 3)
    first, last = window(neighbours, ship, 2 * hexes + 2)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        # Nothing well abaft the beam, or wide of his track, can get in the way.
        dq, dr, reach = other.q - ship.q, other.r - ship.r, other.speed // 100 + 3
        along, across = to_abeam(dq, dr, heading), abs(to_abeam(dq, dr, abeam))
        if (along < -reach) | (along > hexes + reach) | (across > reach + 1) | (other.index == ship.index):
            continue
        prey = orders.ram != NOBODY and other.side != ship.side and in_action(other)
        # A consort signals when she means to slow.
        slowing = other.side == ship.side and intents[other.index].slowing
        if on_the_water(other) and not prey and _in_the_way(ship, heading, hexes, other, slowing):
            gently = best * command.gently // 100
            orders.speed, orders.ram = min(orders.speed, gently // 100 * 100 or gently), NOBODY
            return


@inlined
def _in_the_way(ship: Ship, heading: int, hexes: int, other: Ship, slowing: bool) -> bool:
    """Whether she comes within a hex of the other, at the start of the other's run, half way, or at its end."""
    her_hexes = (other.speed + 50) // 100 if in_action(other) else 0
    if range_to(ship, other) > hexes + min(her_hexes, hexes + 1) + 1:  # no farther than `_shorten_sail` looks
        return False
    for half in range(3 if her_hexes else 1):
        her_q, her_r = run(other.heading, her_hexes * half // 2)
        dq, dr = other.q + her_q - ship.q, other.r + her_r - ship.r
        along = to_abeam(dq, dr, heading)
        our_q, our_r = run(heading, along)
        in_time = slowing or not her_hexes or abs(along - hexes * half // 2) <= hexes // 2 + 1
        if 0 < along <= hexes and in_time and distance(dq - our_q, dr - our_r) <= (her_hexes > 0 or heading & 1):
            return True
    return False


@inlined
def _go_round(battle: BattleState, ship: Ship, view: View, intent: Intent, orders: Orders) -> None:
    swing = min(2, view.oar_swing if intent.stroke else view.swing)
    if swing:
        port, starboard = turn(ship.heading, -swing), turn(ship.heading, swing)
        freer = headings_between(port, battle.wind) > headings_between(starboard, battle.wind)
        orders.steer = port if freer else starboard
