"""Towing: by another ship, or by her own boats."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship, in_action, range_to
from navalsim.engine.journal import HEADING, SHIP, Referee, event, note
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Each, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.motion.neighbours import prefers
from navalsim.mechanics.motion.putting_over import towards
from navalsim.mechanics.motion.way import Way, be_carried
from navalsim.rulebook.orders import NO_HEADING, NOBODY

TOW_PASSED, TOW_DROPPED = event("tow_passed", by=SHIP), event("tow_dropped", by=SHIP)
CANNOT_TOW = event("cannot_tow", boats=bool)
BOATS_TOWING = event("boats_towing", towards=HEADING)


class Towing(Table):
    loss_percent: Annotated[Ints, np.int32, 3]
    size_percent: I32
    hawser: I32
    boats_speed: I32
    boats_force: I32


class Tow(OrderRecord):
    tow: I16
    boats: I8


class Hawser(ShipRecord):
    tug: I16  # who tows her, while `towed`
    towed: Flag
    has_boats: Flag
    boats_out: Flag
    balked: Flag  # her order to tow could not be obeyed last round either


@phase
def take_in_tow(
    ref: Referee, ships: Each[Ship], ways: Each[Way], tows: Each[Tow], hawsers: Each[Hawser], table: Towing
) -> None:
    """After the helm. Tug and tow then move as one, at their added speeds less the loss."""
    ordered = False
    for index in range(len(ships)):
        ordered |= tows[index].tow != NOBODY or tows[index].boats != NO_HEADING
        ordered |= hawsers[index].towed or hawsers[index].boats_out or hawsers[index].balked
    if not ordered:
        return
    for ship in ships:
        _make_fast(ref, ship, ships, ways, tows, hawsers[ship.index], table)
    for ship in ships:
        ours, order = hawsers[ship.index], tows[ship.index]
        if ours.towed:
            _follow(ship, ways[ship.index], ships[ours.tug], ways[ours.tug], table)
        rowing = order.boats != NO_HEADING and _pull_ahead(ref, ship, ways[ship.index], ours, order.boats, table)
        towing = order.tow >= 0 and hawsers[order.tow].towed and hawsers[order.tow].tug == ship.index
        balked = in_action(ship) and (
            (order.tow != NOBODY and not towing) or (order.boats != NO_HEADING and not rowing)
        )
        if balked and not ours.balked:
            note(ref, CANNOT_TOW, ship, order.tow == NOBODY)
        ours.boats_out, ours.balked = rowing, balked


@kernel
def _make_fast(
    ref: Referee, ship: Ship, ships: Each[Ship], ways: Each[Way], tows: Each[Tow], ours: Hawser, table: Towing
) -> None:
    tug = NOBODY
    if in_action(ship) and not ways[ship.index].held and tows[ship.index].tow == NOBODY:
        for other in ships:
            able = (
                in_action(other)
                and other.party == ship.party
                and ways[other.index].driven
                and not ways[other.index].held
            )
            offers = tows[other.index].tow == ship.index and able and range_to(ship, other) <= table.hawser
            if offers and (tug == NOBODY or prefers(ref.battle, ship, other, ships[tug])):
                tug = other.index
    if ours.towed and tug != ours.tug:
        note(ref, TOW_DROPPED, ship, ours.tug)
    if tug != NOBODY and not (ours.towed and tug == ours.tug):
        note(ref, TOW_PASSED, ship, tug)
    ours.tug, ours.towed = max(0, tug), tug != NOBODY


@kernel
def _follow(ship: Ship, way: Way, tug: Ship, tugs_way: Way, table: Towing) -> None:
    larger = 100 * ship.hull_full >= table.size_percent * tug.hull_full
    smaller = 100 * tug.hull_full >= table.size_percent * ship.hull_full
    own = way.pace if way.driven and ship.heading == tug.heading else 0
    pace = (tugs_way.pace + own) * (100 - table.loss_percent[1 + larger - smaller]) // 100
    tugs_way.pace = min(tugs_way.pace, pace)
    be_carried(way, tugs_way.course, tugs_way.pace)
    ship.heading, way.carry, way.zig, way.helpless = tug.heading, tugs_way.carry, tugs_way.zig, False


@kernel
def _pull_ahead(ref: Referee, ship: Ship, way: Way, ours: Hawser, heading: int, table: Towing) -> bool:
    """Her boats bring her head round a point a round."""
    if not (in_action(ship) and ours.has_boats) or way.held or ours.towed or ref.battle.force > table.boats_force:
        return False
    if not ours.boats_out:
        note(ref, BOATS_TOWING, ship, heading)
    ship.heading = towards(ship.heading, heading, 1)
    be_carried(way, ship.heading, table.boats_speed)
    way.helpless = False
    return True
