"""How monsters and raiders behave, whoever is named their captain; and how the veteran deals with them."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill, clear_orders
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, in_action, is_foe, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import advance, distance, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, Each, ShipRecord
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.neighbours import prefers
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.sea import Sea, Sounding, is_land
from navalsim.rulebook.orders import ANYONE, FULL_SPEED, NO_HEADING, NOBODY

from ..rules.creatures import Creature, CreatureOrders, is_raider
from ..rules.repairs import Work
from ..rules.sea_anchors import Drag, is_snared

HAND = purpose("hunting_tie")
NOT_TO_BE_BOARDED = 1_000_000  # as its weight in a boarding
LOOK_AHEAD = 4  # rounds
LURE = 15  # hexes within which a captain slows for raiders to board


class Appetite(ShipRecord):
    flee_at: I8


@phase
def look_below(ship: Ship, view: View, creature: Creature) -> None:
    if creature.attack:
        view.top, view.fighters, view.delay, view.swing = creature.speed, NOT_TO_BE_BOARDED, 0, 6
        view.step = 6
        for points in range(7):
            view.polar[points] = 100


@phase
def hunt(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    creature: Creature,
    appetite: Appetite,
    command: Command,
    orders: Orders,
    own: CreatureOrders,
    way: Way,
    ships: Each[Ship],
    works: Each[Work],
    drags: Each[Drag],
    chart: Each[Sounding],
) -> None:
    """It makes straight for where its prey will be, and gives up only when it is badly hurt."""
    own.attack = ANYONE
    if not (creature.attack and in_action(ship)):
        return
    clear_orders(orders)
    left, full = (ship.hands, ship.hands_full) if is_raider(creature) else (int(ship.hull), int(ship.hull_full))
    orders.flee = 100 * left <= appetite.flee_at * full
    named = command.target >= 0 and is_foe(ship, ships[command.target])
    prey = command.target if named else _prey(battle, ship, creature, ships, works)
    if named:
        own.attack = prey
    upon_her = prey != NOBODY and range_to(ship, ships[prey]) == 1 and drags[prey].netted
    if prey == NOBODY or creature.holding or way.held or (upon_her and is_raider(creature)):
        orders.speed = 0
        return
    orders.steer = _interception(battle, sea, chart, ship, way.zig, creature.speed // 100, ships[prey])
    if creature.recovering and range_to(ship, ships[prey]) <= creature.speed // 100:
        orders.steer, orders.speed = ships[prey].heading, ships[prey].speed  # it keeps pace, waiting its moment
    if orders.steer == ship.heading:
        orders.steer = NO_HEADING


@kernel
def _prey(battle: BattleState, ship: Ship, creature: Creature, ships: Each[Ship], works: Each[Work]) -> int:
    """The nearest. To raiders a ship with her pumps going sounds half as far off."""
    best, least = NOBODY, 1 << 40
    for other in ships:
        if is_foe(ship, other):
            pumping = is_raider(creature) and works[other.index].fothered > 0
            apart = range_to(ship, other) * (1 if pumping else 2)
            if apart < least or (apart == least and prefers(battle, ship, other, ships[best])):
                best, least = other.index, apart
    return best


@kernel
def _interception(
    battle: BattleState, sea: Sea, chart: Each[Sounding], ship: Ship, zig: int, speed: int, prey: Ship
) -> int:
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
    creatures: Each[Creature],
) -> None:
    """He hacks at whatever has hold of her, and does not strike to a beast."""
    if creatures[ship.index].attack or not in_action(ship) or command.skill == Skill.RANDOM:
        return
    snared = way.held & Held.SEIZED != 0 or (is_snared(drag) and not crew.melees)
    orders.cut |= snared
    if intent.foe != NOBODY and creatures[intent.foe].attack:
        orders.grapple = orders.board = NOBODY
        if is_raider(creatures[intent.foe]):
            # Raiders can be fought only on her own deck, so with the numbers he lets them come.
            welcome = ship.hands + crew.marines >= 2 * ships[intent.foe].hands and intent.tactic != Doctrine.RUNNER
            near = range_to(ship, ships[intent.foe]) <= LURE
            orders.speed, orders.cut = 100 if welcome and near else FULL_SPEED, snared
        orders.strike &= crew.melees > 0 and is_raider(creatures[intent.foe])
