"""Laying the artillery: who fires what at whom. `mass_fire` then resolves every volley of the batch at once."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Orders, Ship, angle_to, at_war, in_action, is_foe, range_to
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I8, I16, I32, Each, Flag, Ints, Shared
from navalsim.mechanics.combat.arcs import ARCS, Arc
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.damage.crew import Crew, spare_hands
from navalsim.mechanics.motion.neighbours import Neighbour, prefers, ship_at, window
from navalsim.mechanics.motion.way import FIRE, Held, Refusal, Way, refuse
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import ANYONE, NOBODY

from .batteries import BALLISTA, KINDS, Battery, Engines, fewest_hands, ready, ready_chasers, reload, spend
from .refusals import Hindrance
from .rigging import Rig

MOST_VOLLEYS = 2  # from one ship in a round: one to each side
CAN_FIRE = -1


class Volley(Shared):
    """The round's volleys. Ships' first ones run from place 1, their second ones back from the end.

    Place 0 counts the first in `ship` and the second in `target`.
    """

    ship: I32  # places in `Batch.flat`
    target: I32
    artillery: Annotated[Ints, np.int16, 4]
    potential: I16  # the most damage that they can do
    range: I8
    angle: I8
    # What the modifiers depend on
    force: I8
    crew: I8
    armour: I8
    size: I8
    target_speed: I8  # still, slow, moving or fast
    raking: Flag
    aloft: Flag  # the target has something standing for shot to hit

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return MOST_VOLLEYS * battles * ships + 1


@phase_in_action
def lay_artillery(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    ways: Each[Way],
    crews: Each[Crew],
    batteries: Each[Battery],
    rigs: Each[Rig],
    chart: Each[Sounding],
    volleys: Each[Volley],
    table: Engines,
) -> None:
    """She reloads, then fires at the ship named in her orders, or at will at the nearest on each side."""
    battery, crew = batteries[ship.index], crews[ship.index]
    battery.hands = max(0, spare_hands(ship, crew) - crew.busy)
    if battery.reloading and not crew.melees:
        reload(battery, battery.hands, table)
    reach = min(ship.reach, orders.within) if orders.within else ship.reach
    if orders.fire >= 0:
        hindrance = _hindrance(ship, ships[orders.fire], reach, ways[ship.index], crews, battery, table)
        if hindrance == CAN_FIRE and clear_line(sea, chart, ships, neighbours, ship, ships[orders.fire]):
            _let_fly(ref, ship, ships[orders.fire], ways, batteries, rigs, volleys, False, table)
        elif not (
            hindrance == Hindrance.NO_ENGINES.value and crew.marines and range_to(ship, ships[orders.fire]) <= reach
        ):
            refuse(ref, ship, FIRE, Refusal.LINE_BLOCKED.value if hindrance == CAN_FIRE else hindrance)
    elif orders.fire == ANYONE and ship.foe_range <= reach and _at_quarters(ship, ways[ship.index], crew):
        # The nearest enemy is known. Any other takes a search, if there is one within reach.
        fired_at, fired = ship.foe, 0
        if fired_at != NOBODY and _is_mark(sea, chart, ship, ships[fired_at], ships, neighbours, crews, battery, table):
            _let_fly(ref, ship, ships[fired_at], ways, batteries, rigs, volleys, False, table)
            fired = 1
        while fired < MOST_VOLLEYS and ship.next_range <= reach:
            fired_at = _nearest_mark(
                ref.battle, sea, chart, ship, reach, fired_at, ships, neighbours, crews, battery, table
            )
            if fired_at == NOBODY:
                break
            _let_fly(ref, ship, ships[fired_at], ways, batteries, rigs, volleys, fired, table)
            fired += 1


@inlined
def ballistas_manned(ship: Ship, way: Way, crew: Crew, battery: Battery, table: Engines) -> int:
    """How many she can turn to another use than a volley. None shoots in irons, or from a deck that is not level."""
    if way.irons or way.held & Held.LAID_UP:
        return 0
    return min(
        int(battery.artillery[BALLISTA]), max(0, spare_hands(ship, crew) - crew.busy) // fewest_hands(table, BALLISTA)
    )


@inlined
def _at_quarters(ship: Ship, way: Way, crew: Crew) -> bool:
    return not (way.irons or crew.melees) and spare_hands(ship, crew) > crew.busy


@inlined
def _nearest_mark(
    battle: BattleState,
    sea: Sea,
    chart: Each[Sounding],
    ship: Ship,
    reach: int,
    fired_at: int,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    crews: Each[Crew],
    battery: Battery,
    table: Engines,
) -> int:
    """The nearest enemy that she can fire at, other than her nearest and the one last fired at; or NOBODY."""
    best, least = NOBODY, reach + 1
    first, last = window(neighbours, ship, reach)
    for place in range(first, last):
        target = ship_at(ships, neighbours, place)
        if not at_war(ship, target):
            continue
        apart = range_to(ship, target)
        untried = (target.index != fired_at) & (target.index != ship.foe)
        if (apart <= min(least, reach)) & untried & in_action(target):
            better = apart < least or prefers(battle, ship, target, ships[best])
            if better and _is_mark(sea, chart, ship, target, ships, neighbours, crews, battery, table):
                best, least = target.index, apart
    return best


@inlined
def _is_mark(
    sea: Sea,
    chart: Each[Sounding],
    ship: Ship,
    target: Ship,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    crews: Each[Crew],
    battery: Battery,
    table: Engines,
) -> bool:
    exposed = in_action(target) and not (crews[target.index].melees or crews[target.index].submerged)
    bears = exposed and _any_bears(battery, angle_to(ship, target), range_to(ship, target), table)
    return bears and clear_line(sea, chart, ships, neighbours, ship, target)


@inlined
def _any_bears(battery: Battery, angle: int, apart: int, table: Engines) -> bool:
    """Whether any piece that bears and reaches is loaded, and has its least crew."""
    for kind in range(KINDS if ARCS[abs(angle)] == Arc.BROADSIDE else 1):
        if battery.hands >= fewest_hands(table, kind) and _bearing(battery, kind, angle, apart, table) > 0:
            return True
    return False


@kernel
def _hindrance(
    ship: Ship, target: Ship, reach: int, way: Way, crews: Each[Crew], battery: Battery, table: Engines
) -> int:
    """Why she cannot fire at a ship, or CAN_FIRE."""
    crew = crews[ship.index]
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if not battery.artillery[0] + battery.artillery[1] + battery.artillery[2] + battery.artillery[3]:
        return Hindrance.NO_ENGINES.value
    if way.irons:
        return Refusal.IN_IRONS.value
    if crew.melees or crews[target.index].melees:
        return Refusal.IN_A_MELEE.value
    if crews[target.index].submerged:
        return Hindrance.SUBMERGED.value
    if spare_hands(ship, crew) <= crew.busy:
        return Refusal.NO_HANDS.value
    angle, apart = angle_to(ship, target), range_to(ship, target)
    if apart > reach:
        return Refusal.NO_HANDS.value if _short_handed(battery, apart, table) else Refusal.OUT_OF_RANGE.value
    if _any_bears(battery, angle, apart, table):
        return CAN_FIRE
    reaches = bears = False
    for kind in range(KINDS):
        if _bearing(battery, kind, angle, apart, table) > 0:
            return Refusal.NO_HANDS.value
        if battery.artillery[kind] and 3 * apart <= table.range_in[kind]:
            reaches, bears = True, bears or kind == BALLISTA or ARCS[abs(angle)] == Arc.BROADSIDE
    if bears and battery.reloading:
        return Refusal.NOT_LOADED.value
    return Refusal.DOES_NOT_BEAR.value if reaches else Refusal.OUT_OF_RANGE.value


@inlined
def _short_handed(battery: Battery, apart: int, table: Engines) -> bool:
    """She has pieces that would reach, and the least crew of none of them."""
    reaches = manned = False
    for kind in range(KINDS):
        if battery.artillery[kind] and 3 * apart <= table.range_in[kind]:
            reaches, manned = True, manned or battery.hands >= fewest_hands(table, kind)
    return reaches and not manned


@inlined
def _bearing(battery: Battery, kind: int, angle: int, apart: int, table: Engines) -> int:
    """The loaded pieces of a kind that bear and reach."""
    arc = ARCS[abs(angle)]
    if 3 * apart > table.range_in[kind] or (kind != BALLISTA and arc != Arc.BROADSIDE):
        return 0
    return (
        ready_chasers(battery, arc) if arc == Arc.AHEAD or arc == Arc.ASTERN else ready(battery, int(angle > 0), kind)
    )


@inlined
def _manned(pieces: int, battery: Battery, kind: int, table: Engines) -> int:
    fewest = fewest_hands(table, kind)
    return pieces if pieces * fewest <= battery.hands else battery.hands // fewest


@kernel
def _let_fly(
    ref: Referee,
    ship: Ship,
    target: Ship,
    ways: Each[Way],
    batteries: Each[Battery],
    rigs: Each[Rig],
    volleys: Each[Volley],
    second: int,
    table: Engines,
) -> None:
    volleys[0].ship, volleys[0].target = volleys[0].ship + (not second), volleys[0].target + second
    volley, battery = volleys[len(volleys) - volleys[0].target if second else volleys[0].ship], batteries[ship.index]
    angle, apart = angle_to(ship, target), range_to(ship, target)
    side, volley.potential = int(angle > 0), 0
    # Too few hands go where each does most: light, medium and heavy mangonels, and then ballistas.
    for kind in range(1, KINDS):
        count = volley.artillery[kind] = _manned(_bearing(battery, kind, angle, apart, table), battery, kind, table)
        volley.potential += count * table.damage[kind]
        spend(battery, side, kind, count, table)
    ballistas = _manned(_bearing(battery, BALLISTA, angle, apart, table), battery, BALLISTA, table)
    # Chasers are drawn evenly from both sides.
    far_side = min(ballistas // 2, ready(battery, 1 - side, BALLISTA)) if abs(angle) < 2 or abs(angle) > 10 else 0
    far_side = max(far_side, ballistas - ready(battery, side, BALLISTA))
    spend(battery, side, BALLISTA, ballistas - far_side, table)
    spend(battery, 1 - side, BALLISTA, far_side, table)
    volley.artillery[BALLISTA] = ballistas
    volley.potential += ballistas * table.damage[BALLISTA]
    volley.range, volley.angle, ref.battle.quiet = apart, angle, 0
    volley.aloft = not rigs[target.index].lowered
    _describe(ref, ship, target, ways[target.index], batteries, volley)


@inlined
def _describe(ref: Referee, ship: Ship, target: Ship, her_way: Way, batteries: Each[Battery], volley: Volley) -> None:
    first = ref.battle.row * len(batteries)
    volley.ship, volley.target, volley.force = first + ship.index, first + target.index, ref.battle.force
    volley.crew = batteries[ship.index].to_hit
    volley.armour, volley.size = batteries[target.index].armour, batteries[target.index].size
    volley.target_speed = 1 if her_way.irons else (target.speed > 0) + (target.speed >= 100) + (target.speed > 400)
    volley.raking = not 2 < abs(angle_to(target, ship)) < 10
