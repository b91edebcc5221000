"""Telling the captains how one-roll ships move and shoot, and their habits with the orders that only one-roll has."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.navigator.motion import Motion
from navalsim.captains.sightings import look_about, sum_up_ranges
from navalsim.captains.view import LONGEST_RANGE, View
from navalsim.engine.core import Orders, Ship, angle_to, range_to
from navalsim.engine.hexes import headings_between
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import ANYONE, FULL_SPEED, NO_HEADING, NOBODY

from ..rules.attacks import AT_CREW
from ..rules.effects import Helm, Trim, sound_speed
from ..rules.helm import DODGE, FLEE, MANOEUVRE
from ..rules.pools import OneRollOrders, Pool
from ..rules.structure import WRECKED, Location, Locations, Structure, armour_at
from ..rules.weapons import Armament, Weapons, pool_of

ARROWS_A_STONE = 8  # an engine's set is worth about so many of the archers', or half as many with fire arrows
EVEN_POOL = 6  # dice, beyond which each adds about as much as the last
A_VOLLEY = 6  # rounds in which her dice do about their own number of points, as captains reckon them
WIDEST_SET = 5  # that he allows for
LIKELY = 40  # a pool's dice times the heights that count, from which a set is more likely than not


@phase_in_action
def lookout(
    ship: Ship,
    view: View,
    way: Way,
    trim: Trim,
    arms: Armament,
    crew: Crew,
    deck: Deck,
    ram: Ram,
    helm: Helm,
    weapons: Weapons,
) -> None:
    likely = trim.helm_dice * (11 - max(1, trim.difficulty)) >= LIKELY
    view.top, view.must_back = trim.speed, ram.buried
    view.step = min(6, max(helm.free_points, 2 * helm.points_a_die * likely))
    view.swing, view.reload = 0 if way.held else view.step, A_VOLLEY
    view.ram_ready = ram.fitted and trim.speed >= sound_speed(trim, helm) > 0
    close, all_round = _weight(arms, trim, crew, 1, weapons)
    if view.power[Arc.BROADSIDE] != close or view.power[Arc.AHEAD] != all_round:
        view.power[Arc.AHEAD] = view.power[Arc.SWIVEL] = view.power[Arc.ASTERN] = all_round
        view.power[Arc.BROADSIDE] = close
        for hexes in range(1, LONGEST_RANGE + 1):
            view.hit[hexes] = 50 * _weight(arms, trim, crew, hexes, weapons)[0] // max(1, close)
        sum_up_ranges(view)
    port, starboard = trim.weapons_percent[0], trim.weapons_percent[1]
    view.lacking = (not port) + 2 * (not starboard) if close > all_round else 0
    look_about(ship, view, way, crew, deck)


@kernel
def _weight(arms: Armament, trim: Trim, crew: Crew, hexes: int, table: Weapons) -> tuple[int, int]:
    """What she can throw so far from her better side, and what of that she can throw in any direction."""
    arrows = _worth(pool_of(arms, trim, crew, Pool.ARCHERS, hexes, table)) * (1 + arms.fire_arrows)
    all_round = max(arrows > 0, arrows // ARROWS_A_STONE) + _worth(pool_of(arms, trim, crew, Pool.MAGIC, hexes, table))
    side = max(
        pool_of(arms, trim, crew, Pool.PORT, hexes, table), pool_of(arms, trim, crew, Pool.STARBOARD, hexes, table)
    )
    return _worth(side) + all_round, all_round


@inlined
def _worth(dice: int) -> int:
    """Sets come of pairs of dice, so a small pool is worth far less than its share of a large one."""
    return dice * dice // 2 if dice <= EVEN_POOL else EVEN_POOL * EVEN_POOL // 2 + (dice - EVEN_POOL) * (EVEN_POOL - 1)


@inlined
def _in_chase(ship: Ship, foe: Ship) -> bool:
    """She is out of range, or well astern of an enemy whose engines cannot bear there."""
    apart = range_to(ship, foe)
    return apart > foe.reach + 2 or (apart > 3 and abs(angle_to(foe, ship)) > 9)


@inlined
def _has_room(trim: Trim, motion: Motion) -> bool:
    """The navigator planned for her usual speed, so he crowds on sail only where there is water for more."""
    return motion.offing > trim.speed // 100 + WIDEST_SET and not motion.hulls


@phase_in_action
def give_one_roll_orders(
    ship: Ship,
    orders: Orders,
    own: OneRollOrders,
    command: Command,
    intent: Intent,
    arms: Armament,
    ram: Ram,
    crew: Crew,
    motion: Motion,
    ships: Each[Ship],
    trims: Each[Trim],
    structures: Each[Structure],
    helm: Helm,
    locations: Locations,
    weapons: Weapons,
) -> None:
    """Manoeuvre for a sharp turn, crowd on sail to run or to close, or else dodge. Shoot to disarm, or to stop."""
    own.helm, own.aim, own.archers, own.stand_down = -1, -1, -1, False
    if command.skill == Skill.RANDOM:
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    hers, ours = trims[foe.index], trims[ship.index]
    if orders.steer != NO_HEADING and headings_between(ship.heading, orders.steer) > helm.free_points:
        own.helm = MANOEUVRE
    elif (
        orders.speed == FULL_SPEED
        and _has_room(ours, motion)
        and (intent.tactic == Doctrine.RUNNER or _in_chase(ship, foe))
    ):
        own.helm = FLEE
    else:
        own.helm = DODGE
    if intent.foe == NOBODY:
        return
    boarding = intent.tactic == Doctrine.BOARDER
    if ours.armed and (boarding or intent.tactic == Doctrine.RUNNER or not hers.armed):
        own.aim = Location.MASTS.value
    elif ours.armed:
        own.aim = Location.PORT_DECK.value + (hers.state[Location.PORT_DECK.value] == WRECKED)
    threatened = 2 * foe.hands > ship.hands and not arms.fire_arrows and not (foe.hands > 2 * ship.hands)
    proof = armour_at(structures[intent.foe], Location.PORT_DECK, locations) * weapons.armour_times > 0
    if crew.marines and (boarding or threatened or (proof and not arms.fire_arrows)):
        own.archers = AT_CREW
    if (
        ram.fitted
        and orders.speed == FULL_SPEED
        and intent.tactic != Doctrine.RUNNER
        and ours.speed >= sound_speed(ours, helm) > 0
    ):
        orders.ram = ANYONE
