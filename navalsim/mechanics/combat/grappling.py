"""Grapples, the corvus and the harpax. Each ship holds at most one other, and rafts are chains of such holds."""

from enum import IntEnum

from navalsim.engine.core import BattleState, Fate, Orders, Ship, in_action, is_foe, is_meant, range_to
from navalsim.engine.dice import chance
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.motion.neighbours import Neighbour, prefers, ship_at, window
from navalsim.mechanics.motion.way import CUT_FREE, GRAPPLE, Held, Refusal, Way, aspect, refuse
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY


class Gear(IntEnum):
    GRAPPLES = 0
    CORVUS = 1
    HARPAX = 2


THROW, CUT, DROP, SHOOT = map(purpose, ("grapple", "cut", "corvus", "harpax"))
GRAPPLED = event("grappled", target=SHIP, gear=Gear, lines=int, first=bool)
GRAPPLE_MISSED = event("grapple_missed", target=SHIP, gear=Gear)
LINES_CUT = event("lines_cut", holder=SHIP, left=int)
CAST_OFF = event("cast_off", target=SHIP)


class Grappling(Table):
    tries: I32
    grapple_percent: I32
    cut_percent: I32
    most_lines: I32
    corvus_percent: I32
    harpax_percent: I32
    harpax_range: I32
    harpax_cut_percent: I32


class Grapples(ShipRecord):
    target: I16  # whom she holds, while she has lines
    lines: I8
    gear: I8
    has_corvus: Flag
    has_harpax: Flag
    harpax_idle: Flag  # it cannot be shot this round
    why_idle: I32  # a `Refusal`


@inlined
def holds(grapples: Each[Grapples], ship: Ship, other: Ship) -> bool:
    return grapples[ship.index].lines > 0 and grapples[ship.index].target == other.index


@phase_if("touching")
def cut_and_grapple(
    ref: Referee,
    sea: Sea,
    ships: Each[Ship],
    orders: Each[Orders],
    ways: Each[Way],
    grapples: Each[Grapples],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    table: Grappling,
) -> None:
    """After movement: lines are cast off, then cut, then thrown."""
    for ship in ships:
        ours = grapples[ship.index]
        if ours.lines and (orders[ship.index].cut or not in_action(ship) or ships[ours.target].fate != Fate.AFLOAT):
            ours.lines = 0
            note(ref, CAST_OFF, ship, ours.target)
    for ship in ships:
        if orders[ship.index].cut and in_action(ship) and ways[ship.index].held & Held.LASHED:
            _cut(ref, ship, ships, grapples, table)
    for ship in ships:
        if orders[ship.index].grapple != NOBODY and in_action(ship) and not orders[ship.index].cut:
            _grapple(ref, sea, ship, orders[ship.index].grapple, ships, grapples[ship.index], neighbours, chart, table)
    mark_lashed(ways, grapples)


@kernel
def mark_lashed(ways: Each[Way], grapples: Each[Grapples]) -> None:
    for way in ways:
        way.held &= ~Held.LASHED.value
    for index in range(len(ways)):
        if grapples[index].lines:
            ways[index].held |= Held.LASHED
            ways[grapples[index].target].held |= Held.LASHED


@kernel
def _cut(ref: Referee, ship: Ship, ships: Each[Ship], grapples: Each[Grapples], table: Grappling) -> None:
    for other in ships:
        if holds(grapples, other, ship) and grapples[other.index].gear == Gear.CORVUS:
            refuse(ref, ship, CUT_FREE, Refusal.HELD_BY_A_CORVUS)
            break
    for attempt in range(table.tries):
        holder = NOBODY
        for other in ships:
            cuttable = holds(grapples, other, ship) and grapples[other.index].gear != Gear.CORVUS
            if cuttable and (holder == NOBODY or prefers(ref.battle, ship, other, ships[holder])):
                holder = other.index
        if holder == NOBODY:
            return
        theirs = grapples[holder]
        if chance(
            ref, ship, CUT, table.harpax_cut_percent if theirs.gear == Gear.HARPAX else table.cut_percent, attempt
        ):
            theirs.lines -= 1
            note(ref, LINES_CUT, ship, holder, theirs.lines)


@kernel
def _grapple(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    order: int,
    ships: Each[Ship],
    ours: Grapples,
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    table: Grappling,
) -> None:
    reach = table.harpax_range if ours.has_harpax and not ours.harpax_idle else sea.alongside
    chosen = ours.target if ours.lines else nearest_meant(ref.battle, sea, ship, order, ships, neighbours, chart, reach)
    if order >= 0 and chosen != order:
        refuse(ref, ship, GRAPPLE, _hindrance(ship, ships[order], ours, reach))
    if chosen == NOBODY or (order >= 0 and chosen != order):
        return
    if ours.lines and (ours.gear != Gear.GRAPPLES or ours.lines >= table.most_lines):
        return
    before, gear = ours.lines, Gear.GRAPPLES
    if range_to(ship, ships[chosen]) > sea.alongside:
        gear, ours.lines = Gear.HARPAX, chance(ref, ship, SHOOT, table.harpax_percent)
    elif ours.has_corvus and abs(aspect(ship, ships[chosen])) <= 6 and chance(ref, ship, DROP, table.corvus_percent):
        gear, ours.lines = Gear.CORVUS, before + 1
    else:
        for attempt in range(table.tries):
            ours.lines = min(table.most_lines, ours.lines + chance(ref, ship, THROW, table.grapple_percent, attempt))
    if ours.lines > before:
        ours.target, ours.gear, ref.battle.quiet = chosen, gear, 0
        note(ref, GRAPPLED, ship, chosen, gear, ours.lines, not before)
    elif not before:
        note(ref, GRAPPLE_MISSED, ship, chosen, gear)


@inlined
def _hindrance(ship: Ship, target: Ship, ours: Grapples, reach: int) -> int:
    """Why she cannot grapple the ship named in her orders."""
    if not is_foe(ship, target):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if ours.lines:
        return Refusal.HELD_FAST.value
    if not ours.has_harpax:
        return Refusal.NOT_ALONGSIDE.value
    if ours.harpax_idle:
        return int(ours.why_idle)
    return Refusal.OUT_OF_RANGE.value if range_to(ship, target) > reach else Refusal.LINE_BLOCKED.value


@inlined
def nearest_meant(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    order: int,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    reach: int,
) -> int:
    best, least = NOBODY, reach + 1
    first, last = window(neighbours, ship, reach)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        apart = range_to(ship, other)
        eligible = apart <= min(least, reach) and is_meant(order, ship, other)
        better = eligible and (apart < least or prefers(battle, ship, other, ships[best]))
        if better and (apart <= 1 or clear_line(sea, chart, ships, neighbours, ship, other)):
            best, least = other.index, apart
    return best


LINES_GAUGE = Gauge("lines", Grapples, "lines", most=100)
