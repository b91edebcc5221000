"""The cannon: their gunners, powder and reloading, and whom they are laid on. `shot` then rolls every broadside."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Orders, Ship, angle_to, is_foe, is_meant, range_to
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I8, I16, I32, Each, Flag, Ints, Shared, ShipRecord, Table
from navalsim.mechanics.combat.arcs import PORT, STARBOARD
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.grades import ByGrade, Quality
from navalsim.mechanics.motion.neighbours import Neighbour, foes_within, prefers, ship_at
from navalsim.mechanics.motion.way import FIRE, Refusal, on_the_beam, refuse
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY

from ..book.vessel import MOST_CANNON
from .classes import Classes, Handling, PowderOrders, gunners

FULL_CREW = 4
PERSON = 1  # the order to `aim`
CAN_FIRE = -1
_LOADING = 30_000  # the work of one reload: enough that rounding a round's share up never saves a round
POWDER_SPENT = event("powder_spent")


class Cannon(Table):
    damage_die: I32
    reload_rounds: Annotated[Ints, np.int32, FULL_CREW]
    barrels: I32
    person_roll: I32
    ship_roll: Annotated[Ints, np.int32, 4]
    crew_to_hit: ByGrade


class Guns(ShipRecord):
    """Even cannon are to port and odd ones to starboard. The last of an odd number serves either side."""

    cannon: I16
    unloaded: I16
    powder: I16
    powder_full: I16
    range: I8


class Loading(ShipRecord):
    owed: Annotated[Ints, np.int16, MOST_CANNON]  # work until each cannon is loaded


class Broadside(Shared):
    """The round's broadsides, from place 1 on. Place 0 counts them in `ship`."""

    ship: I32  # places in `Batch.flat`
    target: I32
    cannon: I16
    range: I8
    side: I8
    crew: I8  # added to the roll against a ship
    at_person: Flag

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return 2 * battles * ships + 1


@inlined
def shots_left(guns: Guns, table: Cannon) -> int:
    return guns.powder // table.barrels if table.barrels else int(guns.cannon)


@inlined
def _serves(gun: int, side: int, guns: Guns) -> bool:
    return gun & 1 == side or (gun & 1 == PORT and gun == guns.cannon - 1)


@inlined
def ready(guns: Guns, loading: Loading, side: int, hands: int) -> int:
    """The cannon on one side that are loaded and have a gunner."""
    count = 0
    for gun in range(min(guns.cannon, hands)):
        count += _serves(gun, side, guns) and not loading.owed[gun]
    return count


@inlined
def rounds_to_load(guns: Guns, loading: Loading, side: int, hands: int, table: Cannon) -> int:
    """Until the first cannon of a side can fire. It has the fullest crew."""
    gun = min(side, guns.cannon - 1)
    if gun >= hands:
        return _LOADING
    share = _rounds_work(min(FULL_CREW, (hands + guns.cannon - 1 - gun) // guns.cannon), table)
    return (int(loading.owed[gun]) + share - 1) // share


@inlined
def _rounds_work(crewmen: int, table: Cannon) -> int:
    rounds = int(table.reload_rounds[crewmen - 1])
    return (_LOADING + rounds - 1) // rounds


@inlined
def _reload(guns: Guns, loading: Loading, hands: int, table: Cannon) -> None:
    """Gunners are shared out evenly over all her cannon, and stay at their own."""
    each, over = divmod(hands, guns.cannon)
    for gun in range(min(guns.cannon, hands)):
        if loading.owed[gun]:
            loading.owed[gun] = max(0, loading.owed[gun] - _rounds_work(min(FULL_CREW, each + (gun < over)), table))
            guns.unloaded -= not loading.owed[gun]


@phase_in_action
def lay_cannon(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    own: PowderOrders,
    guns: Guns,
    loading: Loading,
    handling: Handling,
    quality: Quality,
    ships: Each[Ship],
    crews: Each[Crew],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    broadsides: Each[Broadside],
    table: Cannon,
    classes: Classes,
) -> None:
    """She reloads, then fires at the ship named in her orders, or at will at the nearest on each side."""
    hands = max(0, gunners(ship, crews[ship.index], handling.topped_out, classes) - crews[ship.index].busy)
    if guns.unloaded and not crews[ship.index].melees:
        _reload(guns, loading, hands, table)
    reach = min(guns.range, orders.within) if orders.within else guns.range
    first, last = foes_within(neighbours, ship, reach)
    fired_at = NOBODY
    for _ in range(2):
        best, least = NOBODY, reach + 1
        for place in range(first, last):
            target = ship_at(ships, neighbours, place)
            apart = range_to(ship, target)
            if apart > min(least, reach) or target.index == fired_at or not is_meant(orders.fire, ship, target):
                continue
            nearer = apart < least or prefers(ref.battle, ship, target, ships[best])
            able = nearer and _hindrance(ship, target, reach, guns, loading, hands, crews, table) == CAN_FIRE
            if able and clear_line(sea, chart, ships, neighbours, ship, target):
                best, least = target.index, apart
        if best == NOBODY:
            break
        broadsides[0].ship += 1
        broadside, row = broadsides[broadsides[0].ship], ref.battle.row * len(ships)
        broadside.ship, broadside.target, broadside.range = row + ship.index, row + best, least
        broadside.crew, broadside.at_person = table.crew_to_hit[quality.grade], own.aim == PERSON
        broadside.side = _side_for(ship, ships[best], guns, loading, hands)
        broadside.cannon = _give_fire(guns, loading, broadside.side, hands, table)
        fired_at, ref.battle.quiet = best, 0
        # With an enemy in her own hex she fires one broadside a round.
        if not least:
            break
    if orders.fire >= 0 and fired_at == NOBODY:
        hindrance = _hindrance(ship, ships[orders.fire], reach, guns, loading, hands, crews, table)
        refuse(ref, ship, FIRE, Refusal.LINE_BLOCKED.value if hindrance == CAN_FIRE else hindrance)
    elif fired_at != NOBODY and not shots_left(guns, table):
        note(ref, POWDER_SPENT, ship)


@kernel
def _side_for(ship: Ship, target: Ship, guns: Guns, loading: Loading, hands: int) -> int:
    """In her own hex either side bears, and she takes the one with more cannon ready."""
    if range_to(ship, target):
        return STARBOARD if angle_to(ship, target) > 0 else PORT
    return STARBOARD if ready(guns, loading, STARBOARD, hands) > ready(guns, loading, PORT, hands) else PORT


@kernel
def _hindrance(
    ship: Ship, target: Ship, reach: int, guns: Guns, loading: Loading, hands: int, crews: Each[Crew], table: Cannon
) -> int:
    """Why she cannot fire at a ship, or CAN_FIRE."""
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if not guns.cannon or (range_to(ship, target) and not on_the_beam(angle_to(ship, target))):
        return Refusal.DOES_NOT_BEAR.value
    if range_to(ship, target) > reach:
        return Refusal.OUT_OF_RANGE.value
    if crews[ship.index].melees or crews[target.index].melees:
        return Refusal.IN_A_MELEE.value
    if not hands:
        return Refusal.NO_HANDS.value
    if not shots_left(guns, table):
        return Refusal.NONE_LEFT.value
    loaded = ready(guns, loading, _side_for(ship, target, guns, loading, hands), hands)
    return CAN_FIRE if loaded else Refusal.NOT_LOADED.value


@kernel
def _give_fire(guns: Guns, loading: Loading, side: int, hands: int, table: Cannon) -> int:
    """Each shot burns its powder as it is fired. Gives the number of cannon that speak."""
    fired = 0
    for gun in range(min(guns.cannon, hands)):
        if _serves(gun, side, guns) and not loading.owed[gun] and guns.powder >= table.barrels:
            loading.owed[gun] = _LOADING
            guns.powder -= table.barrels
            fired += 1
    guns.unloaded += fired
    return fired
