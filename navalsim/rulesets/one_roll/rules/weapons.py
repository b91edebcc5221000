"""Weapon pools: who attacks whom, and with how many dice."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Orders, Ship, angle_to, in_action, is_foe, is_meant, range_to
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Each, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.neighbours import Neighbour, foes_within, prefers, ship_at
from navalsim.mechanics.motion.way import FIRE, Refusal, on_the_beam, refuse
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY

from .effects import Trim
from .pools import ATTACKS, SIDES, OneRollOrders, Pool, Pools, best_set, take_up, with_die

KINDS = 3  # ballista, catapult, flaming catapult
PLAIN, EXPERT, MASTER = range(3)
ByKind = Annotated[Ints, np.int32, KINDS]
ARTILLERIST = event("artillerist", helps=bool, die=("plain", "expert", "master"))


class Weapons(Table):
    dice: ByKind
    ignores: ByKind
    area_dice: ByKind
    hexes: ByKind
    hands: ByKind
    area_damage: I32
    archer_dice: I32
    archer_hexes: I32
    magic_hexes: I32
    armour_times: I32
    felled_a_set: I32
    artillerist_dice: I32
    most_dice: I32
    most_archer_dice: I32


class Armament(ShipRecord):
    targets: Annotated[Ints, np.int16, ATTACKS]  # this round, by pool
    dice: Annotated[Ints, np.int8, ATTACKS]  # that each was given, an expert or master die included
    artillery: Annotated[Ints, np.int8, KINDS]  # a side
    unmanned: Annotated[Ints, np.int8, KINDS]  # of those
    magic: I8
    fire_arrows: Flag
    skill: I8  # the artillerist's dice
    best_die: I8  # hers: PLAIN, EXPERT or MASTER
    helps: Flag  # she made her roll
    helped: I16  # the pool that she serves this round, or NOBODY


@inlined
def served(arms: Armament, kind: int) -> int:
    return int(arms.artillery[kind] - arms.unmanned[kind])


@inlined
def _man_the_artillery(arms: Armament, trim: Trim, hands: int, table: Weapons) -> None:
    """The heaviest get their crews first. The same hands cross the deck to serve the other side."""
    for kind in range(KINDS - 1, -1, -1):
        pieces = int(arms.artillery[kind])
        manned = pieces if pieces * table.hands[kind] <= hands else hands // table.hands[kind]
        hands -= manned * table.hands[kind]
        trim.changed |= manned != served(arms, kind)
        arms.unmanned[kind] = arms.artillery[kind] - manned


@inlined
def of_artillery(arms: Armament, trim: Trim, side: int, apart: int, each: Ints, table: Weapons) -> int:
    """Dice from the pieces of one side that reach so far, at `each` apiece. A battered deck halves them."""
    dice = 0
    for kind in range(KINDS):
        dice += served(arms, kind) * each[kind] * (apart <= table.hexes[kind])
    return int(min((dice * trim.weapons_percent[side] + 99) // 100, table.most_dice))


@inlined
def pool_of(arms: Armament, trim: Trim, crew: Crew, pool: int, apart: int, table: Weapons) -> int:
    """The dice of one of her attacks at a range, without the artillerist's."""
    if pool == Pool.ARCHERS:
        dice = min(crew.marines * table.archer_dice, table.most_archer_dice) * (apart <= table.archer_hexes)
    elif pool == Pool.MAGIC:
        dice = min(arms.magic, table.most_dice) * (apart <= table.magic_hexes)
    else:
        return of_artillery(arms, trim, pool, apart, table.dice, table)
    return max(0, dice - trim.crew_penalty)


@inlined
def _enough(arms: Armament, trim: Trim, crew: Crew, pool: int, apart: int, table: Weapons) -> bool:
    """One die alone can make no set."""
    return pool_of(arms, trim, crew, pool, apart, table) >= (1 if arms.helps and pool < Pool.ARCHERS else 2)


@phase
def measure_reach(ship: Ship, arms: Armament, trim: Trim, crew: Crew, table: Weapons) -> None:
    """The farthest that she can roll dice enough for a set. With no weapons she can still board."""
    _man_the_artillery(arms, trim, max(0, ship.hands - crew.busy), table)
    if trim.changed:
        ship.reach, trim.changed = 1, False
        for pool in range(ATTACKS):
            for kind in range(KINDS if pool < Pool.ARCHERS else 1):
                hexes = (table.hexes[kind], table.hexes[kind], table.archer_hexes, table.magic_hexes)[pool]
                if hexes > ship.reach and _enough(arms, trim, crew, pool, hexes, table):
                    ship.reach = hexes


@phase
def call_artillerists(arms: Armament, pools: Pools) -> None:
    take_up(pools, Pool.ARTILLERIST, arms.skill - (arms.best_die != PLAIN))


@phase
def try_artillerists(ref: Referee, ship: Ship, arms: Armament, pools: Pools) -> None:
    """Before the fighting. A master die makes a set of any other die; an expert die is set to 10."""
    if arms.skill:
        tally = pools.tally[Pool.ARTILLERIST.value]
        width, _ = best_set(with_die(tally, SIDES) if arms.best_die == EXPERT else tally, 0)
        arms.helps = width > 0 or (arms.best_die == MASTER and tally > 0)
        note(ref, ARTILLERIST, ship, arms.helps, arms.best_die)


@phase
def choose_targets(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    own: OneRollOrders,
    arms: Armament,
    trim: Trim,
    pools: Pools,
    ships: Each[Ship],
    crews: Each[Crew],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    table: Weapons,
) -> None:
    """Each pool goes at the nearest enemy that it bears on and that her orders allow."""
    for pool in range(ATTACKS):
        arms.targets[pool] = NOBODY
    if not in_action(ship):
        return
    crew, found = crews[ship.index], False
    reach = min(ship.reach, orders.within) if orders.within else ship.reach
    first, last = foes_within(neighbours, ship, reach)
    for place in range(first, first if crew.melees else last):
        other = ship_at(ships, neighbours, place)
        apart = range_to(ship, other)
        meant = apart <= reach and is_meant(orders.fire, ship, other) and not crews[other.index].melees
        if meant and clear_line(sea, chart, ships, neighbours, ship, other):
            angle = angle_to(ship, other)
            for pool in range(ATTACKS):
                bears = pool >= Pool.ARCHERS or (on_the_beam(angle) and pool == (angle > 0))
                if (
                    bears
                    and _enough(arms, trim, crew, pool, apart, table)
                    and _nearer(ref, ship, other, ships, arms, pool)
                ):
                    arms.targets[pool], found = other.index, True
    if found:
        _take_up_pools(ship, ships, arms, trim, crew, pools, arms.helps and not own.stand_down, table)
        ref.battle.quiet = 0
    elif orders.fire >= 0:
        blocked = (
            not clear_line(sea, chart, ships, neighbours, ship, ships[orders.fire]) if ref.battle.watched else False
        )
        refuse(ref, ship, FIRE, _hindrance(ship, ships[orders.fire], reach, crews, blocked))


@inlined
def _nearer(ref: Referee, ship: Ship, other: Ship, ships: Each[Ship], arms: Armament, pool: int) -> bool:
    if arms.targets[pool] == NOBODY:
        return True
    rival = ships[arms.targets[pool]]
    gain = range_to(ship, rival) - range_to(ship, other)
    return gain > 0 or (gain == 0 and prefers(ref.battle, ship, other, rival))


@kernel
def _take_up_pools(
    ship: Ship, ships: Each[Ship], arms: Armament, trim: Trim, crew: Crew, pools: Pools, helping: bool, table: Weapons
) -> None:
    """The artillerist serves one side: the one with the nearer enemy."""
    arms.helped, nearest = NOBODY, 1 << 30
    for pool in range(ATTACKS):
        if arms.targets[pool] != NOBODY:
            apart = range_to(ship, ships[arms.targets[pool]])
            arms.dice[pool] = pool_of(arms, trim, crew, pool, apart, table)
            take_up(pools, pool, arms.dice[pool])
            if helping and pool < Pool.ARCHERS and apart < nearest:
                arms.helped, nearest = pool, apart
    if arms.helped != NOBODY:
        special = arms.best_die != PLAIN
        dice = min(arms.dice[arms.helped] + (1 if special else table.artillerist_dice), table.most_dice)
        arms.dice[arms.helped] = dice
        take_up(pools, arms.helped, dice - special)


@kernel
def _hindrance(ship: Ship, target: Ship, reach: int, crews: Each[Crew], blocked: bool) -> int:
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if range_to(ship, target) > reach:
        return Refusal.OUT_OF_RANGE.value
    if crews[ship.index].melees or crews[target.index].melees:
        return Refusal.IN_A_MELEE.value
    return Refusal.LINE_BLOCKED.value if blocked else Refusal.DOES_NOT_BEAR.value
