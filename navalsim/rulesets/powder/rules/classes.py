"""Maneuverability classes, A to G: lost to damage and short crews, gained by topping out."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I8, I32, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew, working_hands

G = 6
NO_SAILS = 7  # more points off the wind than there are
_LETTERS = tuple("ABCDEFG")
CLASS_CHANGED = event("class_changed", was=_LETTERS, now=_LETTERS)
TOPPED_OUT = event("topped_out", topped=bool)
CANNOT_TOP_OUT = event("cannot_top_out", hands=int, needed=int)


class Classes(Table):
    turn_points: Annotated[Ints, np.int32, 7]
    hex_first: Annotated[Ints, np.int32, 7]
    least_percent: Annotated[Ints, np.int32, 3]
    topped_out_percent: I32
    topped_out_classes: I32


class PowderOrders(OrderRecord):
    aim: I8
    top_out: Flag


class Handling(ShipRecord):
    listed: I8  # her class when whole: 0 is A
    present: I8
    closest: I8  # the fewest points off the wind at which her sails draw
    hampered: I8  # the percentage of her speed under sail that sheared oars cost her this round
    topped_out: Flag
    denied: Flag  # she has been told already that she cannot top out
    ahead: Flag  # she made her first hex of this round before she turned


@inlined
def hands_to_top_out(crew: Crew, table: Classes) -> int:
    return (crew.watch * table.topped_out_percent + 99) // 100


@inlined
def can_top_out(ship: Ship, crew: Crew, handling: Handling, table: Classes) -> bool:
    return handling.closest != NO_SAILS and working_hands(ship, crew) >= hands_to_top_out(crew, table)


@inlined
def gunners(ship: Ship, crew: Crew, topped_out: bool, table: Classes) -> int:
    """The sails are manned first. Whoever is left serves the cannon."""
    return max(0, working_hands(ship, crew) - (hands_to_top_out(crew, table) if topped_out else crew.watch))


@inlined
def class_of(ship: Ship, crew: Crew, handling: Handling, topped_out: bool, table: Classes) -> int:
    worse = 0
    for percent in table.least_percent:
        worse += 100 * ship.hull < percent * ship.hull_full or 100 * working_hands(ship, crew) < percent * crew.watch
    return max(0, min(G, handling.listed + worse - topped_out * table.topped_out_classes))


@inlined
def rate(ref: Referee, ship: Ship, crew: Crew, handling: Handling, table: Classes) -> None:
    """Bring her class up to date."""
    if handling.topped_out and not can_top_out(ship, crew, handling, table):
        handling.topped_out = False
        note(ref, TOPPED_OUT, ship, False)
    was, handling.present = handling.present, class_of(ship, crew, handling, handling.topped_out, table)
    if was != handling.present and ref.battle.round:
        note(ref, CLASS_CHANGED, ship, was, handling.present)


@phase_in_action
def man_the_sails(
    ref: Referee, ship: Ship, orders: PowderOrders, crew: Crew, handling: Handling, table: Classes
) -> None:
    denied = orders.top_out and not can_top_out(ship, crew, handling, table)
    if denied and not handling.denied:
        needed = 0 if handling.closest == NO_SAILS else hands_to_top_out(crew, table)
        note(ref, CANNOT_TOP_OUT, ship, working_hands(ship, crew), needed)
    handling.denied = denied
    if handling.topped_out != (orders.top_out and not denied):
        handling.topped_out = not handling.topped_out
        note(ref, TOPPED_OUT, ship, handling.topped_out)
    rate(ref, ship, crew, handling, table)
