"""Structure points by location: superficial and structural damage, and armour."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.damage.harm import Harm, Wounds


class Location(IntEnum):
    MASTS = 0
    PORT_DECK = 1
    STARBOARD_DECK = 2
    HULL = 3
    BRIDGE = 4


SOUND, BATTERED, WRECKED = range(3)  # not filled; filled, some of it superficial; filled with structural damage


class Locations(Table):
    by_height: Annotated[Ints, np.int32, 10]
    masts_armour: I32
    open_deck_armour: I32
    knocked_dice: I32


class Structure(ShipRecord):
    """Like `Ship.hull`, a location counts its boxes that have no structural damage. Superficial marks are on those."""

    masts: I16
    port_deck: I16
    starboard_deck: I16
    bridge: I16
    masts_full: I16
    port_deck_full: I16
    starboard_deck_full: I16
    bridge_full: I16
    masts_superficial: I16
    port_deck_superficial: I16
    starboard_deck_superficial: I16
    hull_superficial: I16
    bridge_superficial: I16
    cargo: I16
    cargo_full: I16
    armour: I8
    open_decks: Flag
    hull_hurt: Flag  # this round


@inlined
def is_deck(location: int) -> bool:
    return location == Location.PORT_DECK or location == Location.STARBOARD_DECK


@inlined
def armour_at(structure: Structure, location: int, table: Locations) -> int:
    less = table.open_deck_armour if is_deck(location) and structure.open_decks else 0
    return max(0, structure.armour + (table.masts_armour if location == Location.MASTS else less))


@kernel
def absorb(boxes: int, marked: int, superficial: int, structural: int) -> tuple[int, int, tuple[int, int]]:
    """Mark damage on `boxes`, of which `marked` are superficial. Gives both anew, and the excess of each kind.

    Structural damage takes clear boxes first. Superficial damage that finds none turns a marked box structural.
    """
    left = max(0, boxes - structural)
    marked = min(marked, left) + superficial
    over = max(0, marked - left)
    turned = min(over, left)
    return left - turned, min(marked, left - turned), (over - turned, max(0, structural - boxes))


@kernel
def damage(
    ship: Ship, her: Structure, harm: Harm, wounds: Wounds, location: int, superficial: int, structural: int, cause: int
) -> None:
    """Mark what got through the armour. Whatever a location cannot hold goes into the hull, as the same kind."""
    harm.pending = True
    wounds.by_cause[cause] += superficial + structural
    if location == Location.MASTS:
        her.masts, her.masts_superficial, excess = absorb(her.masts, her.masts_superficial, superficial, structural)
    elif location == Location.PORT_DECK:
        her.port_deck, her.port_deck_superficial, excess = absorb(
            her.port_deck, her.port_deck_superficial, superficial, structural
        )
    elif location == Location.STARBOARD_DECK:
        her.starboard_deck, her.starboard_deck_superficial, excess = absorb(
            her.starboard_deck, her.starboard_deck_superficial, superficial, structural
        )
    elif location == Location.BRIDGE:
        her.bridge, her.bridge_superficial, excess = absorb(her.bridge, her.bridge_superficial, superficial, structural)
    else:
        hurt_the_hull(ship, her, superficial, structural)
        return
    hurt_the_hull(ship, her, excess[0], excess[1])


@inlined
def hurt_the_hull(ship: Ship, her: Structure, superficial: int, structural: int) -> None:
    ship.hull, her.hull_superficial, _ = absorb(ship.hull, her.hull_superficial, superficial, structural)
    her.hull_hurt |= superficial + structural > 0


@inlined
def state_of(ship: Ship, her: Structure, location: int) -> int:
    boxes = (her.masts, her.port_deck, her.starboard_deck, ship.hull, her.bridge)[location]
    marked = (
        her.masts_superficial,
        her.port_deck_superficial,
        her.starboard_deck_superficial,
        her.hull_superficial,
        her.bridge_superficial,
    )[location]
    return WRECKED if not boxes else BATTERED if marked >= boxes else SOUND
