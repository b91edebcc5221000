"""How monsters and raiders behave, whoever is named their captain; and how the veteran deals with them."""

from navalsim.engine.core import Battle, Orders, Ship, in_action, is_foe, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import advance, distance, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, Each, ShipRecord
from navalsim.rulebooks.orders import ANYONE, FULL_SPEED, NO_HEADING, NOBODY
from navalsim.rules.command import Command, Doctrine, Intent, Skill, clear_orders
from navalsim.rules.crew import Crew
from navalsim.rules.ranks import prefers
from navalsim.rules.repairs import Work
from navalsim.rules.sea import Sea, Sounding, is_land
from navalsim.rules.sea_anchors import Drag, is_snared
from navalsim.rules.swimmers import Swimmer, SwimmerOrders, is_raider
from navalsim.rules.view import View
from navalsim.rules.way import Held, Way

HAND = purpose("hunting_tie")
NOT_TO_BE_BOARDED = 1_000_000  # as its weight in a boarding
LOOK_AHEAD = 4  # rounds
LURE = 15  # hexes within which a captain slows for raiders to board


class Appetite(ShipRecord):
    flee_at: I8


@phase
def look_below(ship: Ship, view: View, swimmer: Swimmer) -> None:
    if swimmer.attack:
        view.top, view.fighters, view.delay, view.swing = swimmer.speed, NOT_TO_BE_BOARDED, 0, 6
        for points in range(7):
            view.polar[points] = 100


@phase
def hunt(
    battle: Battle,
    sea: Sea,
    ship: Ship,
    swimmer: Swimmer,
    appetite: Appetite,
    command: Command,
    orders: Orders,
    own: SwimmerOrders,
    way: Way,
    ships: Each[Ship],
    works: Each[Work],
    drags: Each[Drag],
    chart: Each[Sounding],
) -> None:
    """It makes straight for where its prey will be, and gives up only when it is badly hurt."""
    own.attack = ANYONE
    if not (swimmer.attack and in_action(ship)):
        return
    clear_orders(orders)
    left, full = (ship.hands, ship.hands_full) if is_raider(swimmer) else (int(ship.hull), int(ship.hull_full))
    orders.flee = 100 * left <= appetite.flee_at * full
    named = command.target >= 0 and is_foe(ship, ships[command.target])
    prey = command.target if named else _prey(battle, ship, swimmer, ships, works)
    if named:
        own.attack = prey
    upon_her = prey != NOBODY and range_to(ship, ships[prey]) == 1 and drags[prey].netted
    if prey == NOBODY or swimmer.holding or way.held or (upon_her and is_raider(swimmer)):
        orders.speed = 0
        return
    orders.steer = _interception(battle, sea, chart, ship, way.zig, swimmer.speed // 100, ships[prey])
    if swimmer.recovering and range_to(ship, ships[prey]) <= swimmer.speed // 100:
        orders.steer, orders.speed = ships[prey].heading, ships[prey].speed  # it keeps pace, waiting its moment
    if orders.steer == ship.heading:
        orders.steer = NO_HEADING


@kernel
def _prey(battle: Battle, ship: Ship, swimmer: Swimmer, ships: Each[Ship], works: Each[Work]) -> int:
    """The nearest. To raiders a ship with her pumps going sounds half as far off."""
    best, least = NOBODY, 1 << 40
    for other in ships:
        if is_foe(ship, other):
            pumping = is_raider(swimmer) and works[other.index].fothered > 0
            apart = range_to(ship, other) * (1 if pumping else 2)
            if apart < least or (apart == least and prefers(battle, ship, other, ships[best])):
                best, least = other.index, apart
    return best


@kernel
def _interception(battle: Battle, sea: Sea, chart: Each[Sounding], ship: Ship, zig: int, speed: int, prey: Ship) -> int:
    """The heading that brings it nearest to her soonest, with no land in this round's way."""
    rounds = min(LOOK_AHEAD, range_to(ship, prey) // max(1, speed) + 1)
    hand = 2 * whim(battle, ship, HAND, 2) - 3
    best, least = int(ship.heading), 1 << 40
    for points in range(12):
        heading = turn(ship.heading, hand * points)
        nearest = 1 << 39
        for hexes in range(1, rounds * speed + 1):
            dq, dr = advance(heading, zig, hexes)
            if sea.rows and is_land(sea, chart, ship.q + dq, ship.r + dr):
                nearest = nearest if hexes > speed or nearest < 2 << 10 else 1 << 39
                break
            her_q, her_r = advance(prey.heading, 0, prey.speed * hexes // (100 * speed))
            apart = distance(prey.q + her_q - ship.q - dq, prey.r + her_r - ship.r - dr)
            nearest = min(nearest, (apart << 10) + hexes)
        if nearest < least:
            best, least = heading, nearest
    return best


@phase
def fend_off(
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    way: Way,
    drag: Drag,
    crew: Crew,
    ships: Each[Ship],
    swimmers: Each[Swimmer],
) -> None:
    """He hacks at whatever has hold of her, and does not strike to a beast."""
    if swimmers[ship.index].attack or not in_action(ship) or command.skill == Skill.RANDOM:
        return
    snared = way.held & Held.SEIZED != 0 or (is_snared(drag) and not crew.melees)
    orders.cut |= snared
    if intent.foe != NOBODY and swimmers[intent.foe].attack:
        orders.grapple = orders.board = NOBODY
        if is_raider(swimmers[intent.foe]):
            # Raiders can be fought only on her own deck, so with the numbers he lets them come.
            welcome = ship.hands + crew.marines >= 2 * ships[intent.foe].hands and intent.tactic != Doctrine.RUNNER
            near = range_to(ship, ships[intent.foe]) <= LURE
            orders.speed, orders.cut = 100 if welcome and near else FULL_SPEED, snared
        orders.strike &= crew.melees > 0 and is_raider(swimmers[intent.foe])
