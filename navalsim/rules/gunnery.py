"""Laying the engines: who fires what at whom. `mass_fire` then resolves every volley of the batch at once."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Orders, Ship, angle_to, in_action, is_foe, range_to
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Each, Flag, Ints, Shared
from navalsim.rulebooks.orders import ANYONE, NOBODY
from navalsim.rules.batteries import ARCS, BALLISTA, KINDS, Arc, Battery, Engines, ready, ready_chasers, reload, spend
from navalsim.rules.crew import Crew, spare_hands
from navalsim.rules.ranks import Rank, prefers, window
from navalsim.rules.sea import Sea, Sounding
from navalsim.rules.sight import clear_line
from navalsim.rules.way import FIRE, Refusal, Way, refuse

MOST_VOLLEYS = 2  # from one ship in a round: one to each side
CAN_FIRE = -1


class Volley(Shared):
    """The round's volleys, from place 1 on. Place 0 counts them in `ship`."""

    ship: I32  # places in `Batch.flat`
    target: I32
    engines: Annotated[Ints, np.int16, 4]
    potential: I16  # the most damage that they can do
    range: I8
    angle: I8
    second: Flag  # her second this round
    # What the modifiers depend on
    force: I8
    crew: I8
    armour: I8
    size: I8
    target_speed: I8  # still, slow, moving or fast
    raking: Flag

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return MOST_VOLLEYS * battles * ships + 1


@phase
def lay_engines(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    ships: Each[Ship],
    ranks: Each[Rank],
    ways: Each[Way],
    crews: Each[Crew],
    batteries: Each[Battery],
    chart: Each[Sounding],
    volleys: Each[Volley],
    table: Engines,
) -> None:
    """She reloads, then fires at the ship named in her orders, or at will at the nearest on each side."""
    if not in_action(ship):
        return
    battery, crew = batteries[ship.index], crews[ship.index]
    if battery.reloading and not crew.melees:
        reload(battery, max(0, spare_hands(ship, crew) - crew.busy), table)
    if orders.fire == NOBODY:
        return
    reach = min(ship.reach, orders.within) if orders.within else ship.reach
    first, last = window(ranks, ship, reach)
    fired_at = NOBODY
    for _ in range(MOST_VOLLEYS):
        best, least = NOBODY, reach + 1
        for place in range(first, last) if orders.fire == ANYONE else range(0, 1):
            target = ships[ranks[place].ship if orders.fire == ANYONE else orders.fire]
            apart = range_to(ship, target)
            if target.index == fired_at or (
                orders.fire == ANYONE and (apart > min(least, reach) or not is_foe(ship, target))
            ):
                continue
            hindrance = _hindrance(ship, target, reach, ways[ship.index], crews, battery, table)
            if hindrance == CAN_FIRE and not clear_line(sea, chart, ships, ranks, ship, target):
                hindrance = Refusal.LINE_BLOCKED.value
            if hindrance == CAN_FIRE and (apart < least or prefers(ref.battle, ship, target, ships[best])):
                best, least = target.index, apart
            elif hindrance != CAN_FIRE and orders.fire != ANYONE:
                left_to_marines = hindrance == Refusal.NO_ENGINES and crew.marines > 0 and apart <= reach
                if not left_to_marines:
                    refuse(ref, ship, FIRE, hindrance)
        if best == NOBODY:
            return
        volleys[0].ship += 1
        volley = volleys[volleys[0].ship]
        _let_fly(ship, ships[best], battery, volley, table)
        _describe(ref, ship, ships[best], ways[best], batteries, volley)
        volley.second, fired_at, ref.battle.quiet = fired_at != NOBODY, best, 0


@kernel
def _hindrance(
    ship: Ship, target: Ship, reach: int, way: Way, crews: Each[Crew], battery: Battery, table: Engines
) -> int:
    """Why she cannot fire at a ship, or CAN_FIRE."""
    crew = crews[ship.index]
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if not battery.engines[0] + battery.engines[1] + battery.engines[2] + battery.engines[3]:
        return Refusal.NO_ENGINES.value
    if way.irons:
        return Refusal.IN_IRONS.value
    if crew.melees or crews[target.index].melees:
        return Refusal.IN_A_MELEE.value
    if crews[target.index].submerged:
        return Refusal.SUBMERGED.value
    if spare_hands(ship, crew) <= crew.busy:
        return Refusal.NO_HANDS.value
    angle, apart = angle_to(ship, target), range_to(ship, target)
    if apart > reach:
        return Refusal.OUT_OF_RANGE.value
    reaches = bears = False
    for kind in range(KINDS):
        if _bearing_engines(battery, kind, angle, apart, table):
            return CAN_FIRE
        if battery.engines[kind] and 3 * apart <= table.range_in[kind]:
            reaches, bears = True, bears or kind == BALLISTA or ARCS[abs(angle)] == Arc.BROADSIDE
    if bears and battery.reloading:
        return Refusal.NOT_LOADED.value
    return Refusal.DOES_NOT_BEAR.value if reaches else Refusal.OUT_OF_RANGE.value


@inlined
def _bearing_engines(battery: Battery, kind: int, angle: int, apart: int, table: Engines) -> int:
    """The loaded engines of a kind that bear and reach."""
    arc = ARCS[abs(angle)]
    if 3 * apart > table.range_in[kind] or (kind != BALLISTA and arc != Arc.BROADSIDE):
        return 0
    return (
        ready_chasers(battery, arc) if arc == Arc.AHEAD or arc == Arc.ASTERN else ready(battery, int(angle > 0), kind)
    )


@kernel
def _let_fly(ship: Ship, target: Ship, battery: Battery, volley: Volley, table: Engines) -> None:
    angle, apart = angle_to(ship, target), range_to(ship, target)
    chasers, side = abs(angle) < 2 or abs(angle) > 10, int(angle > 0)
    volley.range, volley.angle, volley.potential = apart, angle, 0
    for kind in range(KINDS):
        count = _bearing_engines(battery, kind, angle, apart, table)
        volley.engines[kind] = count
        volley.potential += count * table.damage[kind]
        far_side = min(count // 2, ready(battery, 1 - side, kind)) if chasers else 0
        far_side = max(far_side, count - ready(battery, side, kind))
        spend(battery, side, kind, count - far_side, table)
        spend(battery, 1 - side, kind, far_side, table)


@inlined
def _describe(ref: Referee, ship: Ship, target: Ship, her_way: Way, batteries: Each[Battery], volley: Volley) -> None:
    first = ref.battle.row * len(batteries)
    volley.ship, volley.target, volley.force = first + ship.index, first + target.index, ref.battle.force
    volley.crew = batteries[ship.index].to_hit
    volley.armour, volley.size = batteries[target.index].armour, batteries[target.index].size
    volley.target_speed = 1 if her_way.irons else (target.speed > 0) + (target.speed >= 100) + (target.speed > 400)
    volley.raking = not 2 < abs(angle_to(target, ship)) < 10
