"""Getting away: who is running, when she is away, and when two sides have parted with neither running."""

from navalsim.engine.core import BattleState, Cause, Fate, Orders, Ship, in_action, is_foe, range_to
from navalsim.engine.hexes import advance, distance, dot, offset
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.damage.harm import put_out
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.waters.sea import Sea, Sounding, chart_place, shoal_between
from navalsim.rulebook.orders import NO_HEADING, NOBODY

ESCAPED = event("escaped")
ZIGZAG = 1  # hexes by which the range wavers between ships that keep pace


class Ending(Table):
    escape_rounds: I32
    sure_escape_percent: I32
    running_percent: I32
    parted_range: I32
    break_percent: I32


class Mark(ShipRecord):
    """Her doings since the firing stopped. The silence is looked at in legs, each as long as a sure escape."""

    q: I32  # where she was when it began
    r: I32
    leg_q: I32  # and when this leg did
    leg_r: I32
    silent: I16  # rounds counted
    opened: I16  # those in which her own movement opened the range
    helm: I8  # the heading that she was last ordered to, if she is `turning`
    turning: Flag  # she has not come to it yet
    strayed: Flag  # her own movement has opened the range in this leg
    taken: Flag  # the places have been noted
    bound: Flag  # she is making for a place, which is not running away
    leaves: Flag  # her side's objective is to escape
    outside: Flag  # she is past the map's edge
    away: Flag


@inlined
def leg_rounds(table: Ending) -> int:
    return max(1, table.escape_rounds * table.sure_escape_percent // 100)


@kernel
def escape(ref: Referee, ship: Ship) -> None:
    put_out(ref, ship, Fate.ESCAPED, Cause.NONE)
    note(ref, ESCAPED, ship)


@phase_in_action
def cross_the_edge(ref: Referee, sea: Sea, ship: Ship, orders: Orders, way: Way, mark: Mark) -> None:
    """Only a ship that means to leave has left. Any other stays in action, on open sea."""
    outside = chart_place(sea, ship.q, ship.r) < 0
    if outside and not mark.outside:
        steered = not orders.by_captain and _moves_herself(ship, orders, way) and _heads_out(sea, ship, way.course)
        _note_helm(ship, orders, mark)
        steered = steered and (not mark.turning or _heads_out(sea, ship, mark.helm))
        if orders.flee or mark.leaves or steered:
            escape(ref, ship)
    mark.outside = outside


@inlined
def _note_helm(ship: Ship, orders: Orders, mark: Mark) -> None:
    """A turn may take many rounds, in which she holds a course that she no longer wants."""
    ordered, steer, helm = orders.steer != NO_HEADING, orders.steer, mark.helm
    helm = mark.helm = steer if ordered else helm
    mark.turning = (mark.turning | ordered) & (helm != ship.heading)


@inlined
def _heads_out(sea: Sea, ship: Ship, course: int) -> bool:
    column, row = offset(ship.q, ship.r)
    east, dr = advance(course, 0, 2)
    south = 2 * dr + east
    sideways = (column < sea.west and east < 0) or (column >= sea.west + sea.columns and east > 0)
    return sideways or (row < sea.north and south < 0) or (row >= sea.north + sea.rows and south > 0)


@inlined
def _moves_herself(ship: Ship, orders: Orders, way: Way) -> bool:
    return (ship.speed > 0) & (way.driven | orders.back)


@inlined
def _opening(ship: Ship, orders: Orders, way: Way, foe: Ship) -> int:
    """Positive if her own movement this round took her from the foe, and negative if towards. It is judged half way."""
    dq, dr = advance(way.course, 0, 2)
    outward = 400 * dot(dq, dr, ship.q - foe.q, ship.r - foe.r) - ship.speed * dot(dq, dr, dq, dr)
    return outward * _moves_herself(ship, orders, way)


@phase
def watch_for_escapes(
    ref: Referee,
    battle: BattleState,
    sea: Sea,
    ships: Each[Ship],
    orders: Each[Orders],
    neighbours: Each[Neighbour],
    ways: Each[Way],
    marks: Each[Mark],
    chart: Each[Sounding],
    table: Ending,
) -> None:
    """A sure escape is judged at the end of each leg of a silence, and all else at the end of the whole."""
    for index in range(len(ships)):
        _note_helm(ships[index], orders[index], marks[index])
    if battle.quiet and marks[0].taken:
        for ship in ships:
            _count_round(battle, ship, orders[ship.index], ways[ship.index], marks[ship.index], ships, neighbours)
        whole = battle.quiet >= table.escape_rounds
        if not whole and battle.quiet % leg_rounds(table):
            return
        _let_runners_go(ref, sea, ships, orders, neighbours, ways, marks, chart, table)
        if whole:
            battle.becalmed = _nobody_can_move(ships, ways)
            battle.parted = _have_parted(battle, sea, ships, orders, neighbours, ways, marks, chart, table)
            battle.quiet = 0
    else:
        battle.quiet = 0
    for index in range(len(ships)):
        ship, mark = ships[index], marks[index]
        mark.leg_q, mark.leg_r, mark.strayed = ship.q, ship.r, False
        if not battle.quiet:
            mark.q, mark.r, mark.silent, mark.opened, mark.taken = ship.q, ship.r, 0, 0, True


@inlined
def _count_round(
    battle: BattleState,
    ship: Ship,
    orders: Orders,
    way: Way,
    mark: Mark,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
) -> None:
    foe = nearest_foe(battle, ship, ships, neighbours) if in_action(ship) else NOBODY
    if foe != NOBODY:
        opens = _opening(ship, orders, way, ships[foe]) > 0
        mark.silent, mark.opened, mark.strayed = mark.silent + 1, mark.opened + opens, mark.strayed | opens


@inlined
def _is_running(orders: Orders, mark: Mark, table: Ending) -> bool:
    """A captain is taken at his word. Anyone else is judged by her wake as well."""
    by_her_wake = not orders.by_captain and mark.opened > 0 and 100 * mark.opened >= table.running_percent * mark.silent
    return (orders.flee or by_her_wake) and not mark.bound


@kernel
def _let_runners_go(
    ref: Referee,
    sea: Sea,
    ships: Each[Ship],
    orders: Each[Orders],
    neighbours: Each[Neighbour],
    ways: Each[Way],
    marks: Each[Mark],
    chart: Each[Sounding],
    table: Ending,
) -> None:
    for ship in ships:
        mark, way = marks[ship.index], ways[ship.index]
        free = in_action(ship) and not (way.held or way.helpless) and (ship.q != mark.q or ship.r != mark.r)
        running = free and _is_running(orders[ship.index], mark, table)
        foe = nearest_foe(ref.battle, ship, ships, neighbours) if running else NOBODY
        mark.away = False
        if foe != NOBODY and ref.battle.quiet >= table.escape_rounds:
            mark.away = range_to(ship, ships[foe]) > 1 and not _closing(ship, ships[foe], marks)
        elif foe != NOBODY:
            hers = orders[ship.index]
            plain = hers.flee or not _may_come_back(sea, chart, ship, hers, way, mark, ships[foe])
            mark.away = plain and _draws_ahead(ship, ships, orders, ways, marks, table)
    for ship in ships:
        if marks[ship.index].away:
            escape(ref, ship)


@kernel
def _may_come_back(
    sea: Sea, chart: Each[Sounding], ship: Ship, orders: Orders, way: Way, mark: Mark, foe: Ship
) -> bool:
    """She is heading for her enemy, has been ordered round towards her, or may be going round the land."""
    dq, dr = advance(mark.helm, 0, 2)
    coming_round = mark.turning and dot(dq, dr, foe.q - ship.q, foe.r - ship.r) > 0
    return coming_round or _opening(ship, orders, way, foe) < 0 or shoal_between(sea, chart, ship, foe, way.draft)


@inlined
def _gain(ship: Ship, foe: Ship, marks: Each[Mark]) -> tuple[int, int]:
    """How far the range has opened: in the whole silence, and in this leg."""
    ours, theirs, apart = marks[ship.index], marks[foe.index], range_to(ship, foe)
    at_first, lately = (
        distance(ours.q - theirs.q, ours.r - theirs.r),
        distance(ours.leg_q - theirs.leg_q, ours.leg_r - theirs.leg_r),
    )
    return apart - at_first, apart - lately


@kernel
def _closing(ship: Ship, foe: Ship, marks: Each[Mark]) -> bool:
    in_all, lately = _gain(ship, foe, marks)
    return min(in_all, lately) < -ZIGZAG


@kernel
def _draws_ahead(
    ship: Ship, ships: Each[Ship], orders: Each[Orders], ways: Each[Way], marks: Each[Mark], table: Ending
) -> bool:
    """Out of every enemy's range, and gaining on each. A chaser in irons, or a faster one, may yet catch her."""
    for foe in ships:
        if is_foe(ship, foe):
            if range_to(ship, foe) <= max(1, foe.reach) or _gain(ship, foe, marks)[1] <= ZIGZAG:
                return False
            chases = not _is_running(orders[foe.index], marks[foe.index], table)
            # One that has lost ground by turning has not yet shown what she can do.
            pace = max(foe.speed, ways[foe.index].best * marks[foe.index].strayed)
            if ways[ship.index].irons or (chases and (ways[foe.index].irons or pace > ship.speed)):
                return False
    return True


@kernel
def _nobody_can_move(ships: Each[Ship], ways: Each[Way]) -> bool:
    for ship in ships:
        if ship.fate == Fate.AWAITED or (in_action(ship) and not ways[ship.index].helpless):
            return False
    return True


@kernel
def _have_parted(
    battle: BattleState,
    sea: Sea,
    ships: Each[Ship],
    orders: Each[Orders],
    neighbours: Each[Neighbour],
    ways: Each[Way],
    marks: Each[Mark],
    chart: Each[Sounding],
    table: Ending,
) -> bool:
    """Every ship is far from her nearest enemy and getting farther, and none is on her way back."""
    for ship in ships:
        way, hers, mark = ways[ship.index], orders[ship.index], marks[ship.index]
        if ship.fate == Fate.AWAITED:
            return False
        nearest = nearest_foe(battle, ship, ships, neighbours) if in_action(ship) else NOBODY
        if nearest != NOBODY:
            foe = ships[nearest]
            in_all, lately = _gain(ship, foe, marks)
            if range_to(ship, foe) <= max(table.parted_range, ship.reach) or in_all <= ZIGZAG or lately < 0:
                return False
            # A captain lies still only until he can go on: for a wind, for his rowers, or to kedge off.
            delayed = way.irons > 0 or (hers.by_captain and not ship.speed)
            returning = ship.speed > 0 and _may_come_back(sea, chart, ship, hers, way, mark, foe)
            if not way.helpless and (mark.bound or delayed or returning):
                return False
    return True
