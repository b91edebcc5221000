"""What each party knows of every other's ships. A party is a side with its allies, who share all that they see."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Fate, Orders, Ship, is_foe, on_the_water, range_to
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I32, Each, Ints, ShipRecord
from navalsim.mechanics.motion.neighbours import FAR, prefers
from navalsim.mechanics.sight.disguise import Disguises, Guise, seeming_fate, seems_hostile, takes_part
from navalsim.mechanics.sight.light import UNLIMITED, Light, can_see
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import ANYONE, NOBODY
from navalsim.scenario.model import MOST_SIDES_WITH_SECRETS as PARTIES

LONGEST_RUN = 30  # hexes: no ship can ram one that is farther off at the start of a round
# A number for each party.
Wide = Annotated[Ints, np.int32, PARTIES]
Short = Annotated[Ints, np.int16, PARTIES]
Small = Annotated[Ints, np.int8, PARTIES]


class Track(IntEnum):
    UNKNOWN = 0
    LOST = 1
    RECKONED = 2  # out of sight, and thought to have held her course
    IN_SIGHT = 3


class Contact(ShipRecord):
    """How she looked to each party when it last saw her."""

    q: Wide
    r: Wide
    guess_q: Wide  # where it takes her to be now
    guess_r: Wide
    round: Wide
    hands_lost: Wide
    hull_lost: Short
    hull_full: Short
    speed: Short
    side: Short
    party: Short
    heading: Small
    fate: Small
    track: Small
    masked: Small
    hostile: Small
    visited: Small  # one of its ships has been close by since she struck
    shown: I32  # the round in which the referee shows her to everyone, or 0


@phase
def lose_sight(contact: Contact) -> None:
    """Ships have moved, so each must be sighted afresh."""
    for party in range(PARTIES):
        if contact.track[party] == Track.IN_SIGHT:
            contact.track[party] = Track.RECKONED


@phase
def keep_lookout(
    battle: BattleState,
    light: Light,
    sea: Sea,
    ship: Ship,
    contact: Contact,
    guise: Guise,
    ships: Each[Ship],
    chart: Each[Sounding],
    table: Disguises,
) -> None:
    """Who sees this ship. One that is seen in a round stays in sight for the rest of it."""
    done = 0
    for other in ships:
        party = int(other.party)
        if party == ship.party or (done >> party) & 1:
            continue
        watched = contact.track[party] == Track.IN_SIGHT
        # Wreckage tells the end of a ship that they knew.
        wreck = ship.fate == Fate.SUNK and contact.track[party] != Track.UNKNOWN and contact.fate[party] != Fate.SUNK
        if not (watched or wreck or on_the_water(ship)):
            continue
        plain = watched or light.visibility == UNLIMITED or (contact.shown > 0 and contact.shown == battle.round)
        if plain or (takes_part(battle, other) and can_see(light, sea, chart, other, ship.q, ship.r)):
            done |= 1 << party
            _sight(battle, ship, contact, guise, other)
    for other in ships:
        if ship.fate == Fate.STRUCK and takes_part(battle, other) and range_to(ship, other) <= table.close_look:
            contact.visited[other.party] = 1


@kernel
def _sight(battle: BattleState, ship: Ship, contact: Contact, guise: Guise, by: Ship) -> None:
    party = by.party
    contact.track[party], contact.round[party] = Track.IN_SIGHT, battle.round
    contact.q[party], contact.r[party], contact.guess_q[party], contact.guess_r[party] = ship.q, ship.r, ship.q, ship.r
    contact.heading[party], contact.speed[party] = ship.heading, ship.speed
    contact.hull_lost[party], contact.hands_lost[party] = ship.hull_full - ship.hull, ship.hands_full - ship.hands
    contact.hull_full[party] = 0 if guise.masked else ship.hull_full
    contact.side[party], contact.party[party] = ship.side, ship.party
    contact.fate[party], contact.masked[party] = seeming_fate(ship, guise), guise.masked
    contact.hostile[party] = seems_hostile(by, ship, guise)


@inlined
def in_sight(ship: Ship, contact: Contact) -> bool:
    """Whether a ship's party sees the one whose contact this is."""
    return bool(contact.track[ship.party] == Track.IN_SIGHT)


@kernel
def _as_she_can(
    battle: BattleState, order: int, hexes: int, ship: Ship, ships: Each[Ship], contacts: Each[Contact]
) -> int:
    """An order against a ship or any enemy, as it is carried out by one who cannot tell every enemy for one.

    A ship that is out of sight is no target. "Any" becomes the nearest known enemy, if another would be caught by it.
    """
    if order != ANYONE:
        unseen = order >= 0 and ships[order].party != ship.party and not in_sight(ship, contacts[order])
        return NOBODY if unseen else order
    nearest, least, doubtful = NOBODY, FAR, False
    for other in ships:
        contact, apart = contacts[other.index], range_to(ship, other)
        if apart > hexes or not is_foe(ship, other) or not in_sight(ship, contact):
            continue
        if not contact.hostile[ship.party] or contact.fate[ship.party] != Fate.AFLOAT:
            doubtful = True
        elif apart < least or (apart == least and prefers(battle, ship, other, ships[nearest])):
            nearest, least = other.index, apart
    return nearest if doubtful else ANYONE


@phase_in_action
def pick_ships_to_ram(
    battle: BattleState, ship: Ship, orders: Orders, ships: Each[Ship], contacts: Each[Contact]
) -> None:
    orders.ram = _as_she_can(battle, orders.ram, LONGEST_RUN, ship, ships, contacts)
    orders.shear = _as_she_can(battle, orders.shear, LONGEST_RUN, ship, ships, contacts)


@phase_in_action
def pick_ships_to_shoot(
    battle: BattleState, light: Light, ship: Ship, orders: Orders, ships: Each[Ship], contacts: Each[Contact]
) -> None:
    """She shoots no farther than she can see herself. Land blocks a shot in any case."""
    if light.visibility != UNLIMITED and light.visibility < ship.reach:
        orders.within = min(orders.within, light.visibility) if orders.within else light.visibility
    reach = min(ship.reach, orders.within) if orders.within else ship.reach
    orders.fire = _as_she_can(battle, orders.fire, reach, ship, ships, contacts)
