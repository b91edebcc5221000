"""A few large weapons on mounts: who serves them, and what they shoot at. The ruleset resolves the shots as arrays.

Weapons of one kind that face one way are a group. They are loaded together and shoot together.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import Orders, Ship, angle_to, is_foe, is_meant, range_to
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.pools import roll_pools, sum_pools
from navalsim.engine.records import I8, I16, I32, Each, Ints, Shared, ShipRecord
from navalsim.inputs.values import Throw
from navalsim.mechanics.combat.missiles import BOWSHOT
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.neighbours import Neighbour, foes_within, prefers, ship_at
from navalsim.mechanics.motion.way import FIRE, Refusal, on_the_beam, refuse
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY

MOST_GROUPS = 16
CAN_SHOOT = -1
DICE_A_GROUP = 1 << 20  # each kind and facing has its own run of dice indexes


class Facing(IntEnum):
    AHEAD = 0
    STARBOARD = 1
    ASTERN = 2
    PORT = 3
    ABEAM = 4  # an odd piece, which serves either side
    PIVOT = 5


class Weapon(Shared):
    """Each kind that the ruleset has."""

    least: I16  # hexes
    most: I16
    crew: I16
    rounds: I16  # from shot to shot, fully manned
    fewest: I16  # who can work it at all; each missing hand adds a round


class Mounts(ShipRecord):
    count: Annotated[Ints, np.int16, MOST_GROUPS]
    loading: Annotated[Ints, np.int16, MOST_GROUPS]  # rounds worked since the group shot; 0 when it is loaded
    kind: Annotated[Ints, np.int8, MOST_GROUPS]
    facing: Annotated[Ints, np.int8, MOST_GROUPS]
    weapons: I16  # that still serve, counted through the groups in order
    weapons_full: I16
    shaken: I16  # rounds in which nobody serves them
    groups: I8


class Salvo(Shared):
    """The round's salvoes, from place 1 on. Place 0 counts them in `ship`."""

    ship: I32  # places in `Batch.flat`
    target: I32
    count: I16
    range: I8
    group: I8  # its kind times the number of facings, plus its facing

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return MOST_GROUPS * battles * ships + 1


FACINGS = len(Facing)


@inlined
def bears(facing: int, angle: int) -> bool:
    """A fixed mount covers 30 degrees to either side of where it points."""
    if facing == Facing.AHEAD or facing == Facing.ASTERN:
        return abs(angle) <= 2 if facing == Facing.AHEAD else abs(angle) >= 10
    wrong_side = facing == (Facing.PORT if angle > 0 else Facing.STARBOARD)
    return facing == Facing.PIVOT or (on_the_beam(angle) and not wrong_side)


@inlined
def gunners(ship: Ship, crew: Crew) -> int:
    """Everyone but the rowers and the watch that sails her."""
    return max(0, ship.hands - crew.rowers - crew.watch)


@kernel
def measure_reach(ship: Ship, crew: Crew, mounts: Mounts, weapons: Each[Weapon]) -> None:
    reach, left = BOWSHOT if crew.marines else 1, int(mounts.weapons)
    for group in range(mounts.groups):
        weapon = weapons[mounts.kind[group]]
        if left > 0 and gunners(ship, crew) >= weapon.fewest:
            reach = max(reach, weapon.most)
        left -= mounts.count[group]
    ship.reach = reach


@phase_in_action
def serve_mounts(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    mounts: Mounts,
    ships: Each[Ship],
    crews: Each[Crew],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    weapons: Each[Weapon],
    salvoes: Each[Salvo],
) -> None:
    """Each weapon gets the fewest hands that can work it; those left over fill up the crews, group by group."""
    if not mounts.weapons:
        return
    crew = crews[ship.index]
    hands = 0 if crew.melees or mounts.shaken else max(0, gunners(ship, crew) - crew.busy)
    mounts.shaken = max(0, mounts.shaken - 1)
    over, left = hands - mounts.weapons * weapons[mounts.kind[0]].fewest, int(mounts.weapons)
    hindrance, shot = Refusal.IN_A_MELEE.value if crew.melees else Refusal.NO_HANDS.value, False
    for group in range(mounts.groups):
        weapon = weapons[mounts.kind[group]]
        count = min(int(mounts.count[group]), left)
        left -= count
        count = count if over >= 0 else min(count, hands // weapon.fewest)
        if not count:
            continue
        missing = weapon.crew - weapon.fewest
        extra = missing if over >= missing * count else max(0, over) // count
        hands, over = hands - count * weapon.fewest, over - extra * count
        if 0 < mounts.loading[group] < weapon.rounds + missing - extra:
            mounts.loading[group] += 1
            hindrance = Refusal.NOT_LOADED.value
            continue
        mounts.loading[group] = 0
        facing = mounts.facing[group]
        target = _target(ref, sea, ship, orders, weapon, facing, ships, crews, neighbours, chart)
        if target != NOBODY:
            salvoes[0].ship += 1
            salvo, first = salvoes[salvoes[0].ship], ref.battle.row * len(ships)
            salvo.ship, salvo.target, salvo.count = first + ship.index, first + target, count
            salvo.range, salvo.group = range_to(ship, ships[target]), mounts.kind[group] * FACINGS + facing
            mounts.loading[group], ref.battle.quiet, shot = 1, 0, True
        elif orders.fire >= 0 and hindrance != Refusal.NOT_LOADED:
            hindrance = _hindrance(ship, ships[orders.fire], orders, weapon, facing, crews)
    if orders.fire >= 0 and not shot and hindrance != Refusal.NOT_LOADED:
        refuse(ref, ship, FIRE, Refusal.LINE_BLOCKED.value if hindrance == CAN_SHOOT else hindrance)


@inlined
def _target(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    weapon: Weapon,
    facing: int,
    ships: Each[Ship],
    crews: Each[Crew],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
) -> int:
    """The nearest enemy that the orders allow and the weapon can reach."""
    best, least = NOBODY, int(weapon.most)
    first, last = foes_within(neighbours, ship, least)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        apart = range_to(ship, other)
        if apart > least or not is_meant(orders.fire, ship, other):
            continue
        if _hindrance(ship, other, orders, weapon, facing, crews) == CAN_SHOOT:
            better = best == NOBODY or apart < least or prefers(ref.battle, ship, other, ships[best])
            if better and clear_line(sea, chart, ships, neighbours, ship, other):
                best, least = other.index, apart
    return best


@inlined
def _hindrance(ship: Ship, target: Ship, orders: Orders, weapon: Weapon, facing: int, crews: Each[Crew]) -> int:
    apart = range_to(ship, target)
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if not weapon.least <= apart <= weapon.most or 0 < orders.within < apart:
        return Refusal.OUT_OF_RANGE.value
    if crews[target.index].melees:
        return Refusal.IN_A_MELEE.value
    return CAN_SHOOT if bears(facing, angle_to(ship, target)) else Refusal.DOES_NOT_BEAR.value


def salvoes_by_group(batch: Batch) -> Iterator[tuple[int, int, Ints]]:
    """Take the round's salvoes, by kind and facing: the kind, its first dice index, and salvoes of distinct ships."""
    laid = batch.shared(Salvo)
    salvoes = laid[1 : laid["ship"][0] + 1]
    laid["ship"][0] = 0
    groups = np.flatnonzero(np.bincount(salvoes["group"])).tolist()
    for group in groups:
        alike = salvoes if len(groups) == 1 else salvoes.take(np.flatnonzero(salvoes["group"] == group))
        yield group // FACINGS, group * DICE_A_GROUP, alike


def throw_each(batch: Batch, ships: Ints, counts: Ints, purpose: int, dice: Throw, first: int) -> Ints:
    """`counts[i]` throws of a table's dice for ship `ships[i]`, end to end."""
    faces = roll_pools(batch, ships, counts * dice.dice, purpose, dice.sides, first)
    sums = sum_pools(faces, np.full(counts.sum(), dice.dice))
    throws: Ints = np.maximum(0, (sums + dice.bonus) * dice.times)
    return throws


def mount(mounts: Mounts, groups: Mapping[tuple[int, int], int], lost: int = 0) -> None:
    """`groups` gives the number of weapons of each kind and facing."""
    for (kind, facing), count in groups.items():
        if count:
            mounts.kind[mounts.groups], mounts.facing[mounts.groups], mounts.count[mounts.groups] = kind, facing, count
            mounts.groups += 1
    mounts.weapons_full = sum(groups.values())
    mounts.weapons = max(0, mounts.weapons_full - lost)


@phase
def clear_for_action(ship: Ship, crew: Crew, mounts: Mounts, weapons: Each[Weapon]) -> None:
    measure_reach(ship, crew, mounts, weapons)
