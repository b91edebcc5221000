"""Simultaneous movement, hex by hex.

A round has as many ticks as the longest move has hexes, and each ship spreads her own hexes evenly over them. A ship
that is blocked loses the rest of her move. Ships whose tracks come near nobody's simply make their whole move.
"""

from navalsim.engine.core import BattleState, Orders, Ship, in_action, is_meant, on_the_water, range_to
from navalsim.engine.dice import lot
from navalsim.engine.hexes import advance, headings_between
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, I32, I64, Each, Flag, Shared
from navalsim.grid import STEPS
from navalsim.mechanics.motion.neighbours import FAR, Neighbour, index_at, past, prefers, ship_at
from navalsim.mechanics.motion.way import Way, aspect, keep_or_lose_way, on_the_beam
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at
from navalsim.rulebook.orders import NOBODY

ENTERED = event("entered", q=int, r=int)  # a log gathers these into each ship's path
CONTEST = purpose("contested_hex")
# Three 21-bit lanes, so that one subtraction compares all three axes. A lane's top bit survives if it did not borrow.
_LANES = 1 | 1 << 21 | 1 << 42
_TOP_BITS, _MIDDLE = _LANES << 20, 1 << 19


class Move(Shared):
    """Working space: a ship's move in the battle at hand."""

    low: I64  # her track's bounds on the three axes, side by side in one integer
    high: I64
    to_q: I32  # the hex that she wants this tick
    to_r: I32
    hexes: I16
    made: I16
    in_crowd: I16  # not her own: the nth of the `crowded` ships that have hexes to make
    crowded: Flag
    stepping: Flag
    stopped: Flag
    halting: Flag
    waiting: Flag


class Pair(Shared):
    """Working space: two ships that may come alongside this round."""

    one: I16
    other: I16

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return ships * ships // 2 + 1


@phase
def move_ships(
    ref: Referee,
    sea: Sea,
    ships: Each[Ship],
    orders: Each[Orders],
    ways: Each[Way],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    moves: Each[Move],
    pairs: Each[Pair],
) -> None:
    ticks = 0
    ref.battle.touching = False
    for index in range(len(ships)):
        _set_out(ships[index], ways[index], moves[index], ships[0], sea.rows > 0)
        ticks = max(ticks, moves[index].hexes)
        # An order to grapple or board a ship by name is owed an answer, however far off she is.
        ref.battle.touching |= ways[index].held != 0 or max(orders[index].grapple, orders[index].board) >= 0
    count = _find_pairs(ships, neighbours, moves, pairs, 2 * ticks + 1)
    crowd = 0
    for index in range(len(ships)):
        crowded = moves[index].crowded
        moves[crowd].in_crowd, crowd = index, crowd + (crowded & (moves[index].hexes > 0))
        _sail_on(ref, ships[index], ways[index], moves[index].hexes * (not crowded))
    if crowd or count:
        _move_together(ref, sea, ships, ways, chart, moves, pairs, count, crowd, ticks)


@inlined
def _set_out(ship: Ship, way: Way, move: Move, origin: Ship, charted: bool) -> None:
    ship.speed = way.pace * (in_action(ship) & ((way.held == 0) | (not way.driven)))
    keep_or_lose_way(ship, way)
    move.hexes, way.carry = divmod(way.carry + ship.speed, 100)
    move.made, move.crowded = 0, charted
    move.stepping = move.stopped = move.halting = False
    way.met = way.rammed = way.sheared = NOBODY
    way.grounded = Ground.SEA
    dq, dr = advance(way.course, way.zig, move.hexes)
    # On an odd heading she strays a hex to either side of the straight line.
    stray = (way.course & 1) * _LANES
    # Ships held to these limits only seem closer than they are.
    q, r = min(max(ship.q - origin.q, -100_000), 100_000), min(max(ship.r - origin.r, -100_000), 100_000)
    start = _in_lanes(q, r, q + r) + _MIDDLE * _LANES
    move.low = start + _in_lanes(min(dq, 0), min(dr, 0), min(dq + dr, 0)) - stray
    high = start + _in_lanes(max(dq, 0), max(dr, 0), max(dq + dr, 0)) + stray + _LANES
    move.high = high * on_the_water(ship) + _TOP_BITS  # a ship that has gone has no bounds to touch


@inlined
def _in_lanes(q: int, r: int, s: int) -> int:
    return q + (r << 21) + (s << 42)


@inlined
def _find_pairs(
    ships: Each[Ship], neighbours: Each[Neighbour], moves: Each[Move], pairs: Each[Pair], hexes: int
) -> int:
    count = 0
    for place in range(len(ships)):
        ship = ship_at(ships, neighbours, place)
        ours = moves[ship.index]
        low, high = ours.low, ours.high
        for later in range(place + 1, past(neighbours, place, hexes) if on_the_water(ship) else 0):
            other = index_at(neighbours, later)
            # Their bounds come within a hex on every axis. `high` already has that hex added.
            if (high - moves[other].low) & (moves[other].high - low) & _TOP_BITS == _TOP_BITS:
                pairs[count].one, pairs[count].other, count = ship.index, other, count + 1
                ours.crowded = moves[other].crowded = True
    return count


@inlined
def _sail_on(ref: Referee, ship: Ship, way: Way, hexes: int) -> None:
    if ref.battle.watched:
        _note_path(ref, ship, way, hexes)
    dq, dr = advance(way.course, way.zig, hexes)
    ship.q, ship.r, way.zig = ship.q + dq, ship.r + dr, way.zig ^ (hexes & 1)
    way.stopped &= hexes == 0


@kernel
def _note_path(ref: Referee, ship: Ship, way: Way, hexes: int) -> None:
    for made in range(1, hexes + 1):
        dq, dr = advance(way.course, way.zig, made)
        note(ref, ENTERED, ship, ship.q + dq, ship.r + dr)


@kernel
def _move_together(
    ref: Referee,
    sea: Sea,
    ships: Each[Ship],
    ways: Each[Way],
    chart: Each[Sounding],
    moves: Each[Move],
    pairs: Each[Pair],
    count: int,
    crowd: int,
    ticks: int,
) -> None:
    tick = 0
    while True:
        closest, close, kept = FAR, 0, 0
        for pair in range(count):
            one, other = pairs[pair].one, pairs[pair].other
            apart = range_to(ships[one], ships[other])
            may_meet = apart - _hexes_left(moves[one]) - _hexes_left(moves[other]) <= 1
            closest = min(closest, apart if may_meet else FAR)
            # Those that may yet meet are kept, and at the front those that could do so in the next tick.
            front = close if may_meet & (apart <= 2) else kept
            pairs[kept].one, pairs[kept].other = pairs[front].one, pairs[front].other
            pairs[front].one, pairs[front].other = one, other
            close, kept = close + (may_meet & (apart <= 2)), kept + may_meet
            if apart == sea.alongside:
                fouled = max(ways[one].met, ways[other].met) != NOBODY
                ref.battle.touching |= fouled or ships[one].party != ships[other].party
                _pass_close(ref.battle, ships, ways, moves, one, other)
                _pass_close(ref.battle, ships, ways, moves, other, one)
        count = kept
        if tick == ticks:
            break
        if not close and sea.alongside and not sea.rows:
            # Two ships close by at most two hexes a tick, so until then nobody can be in anyone's way.
            tick = min(ticks, tick + (closest - 1) // 2)
            for number in range(crowd):
                index = moves[number].in_crowd
                _catch_up(ref, ships[index], ways[index], moves[index], tick * moves[index].hexes // ticks)
            continue
        tick += 1
        for number in range(crowd):
            index = moves[number].in_crowd
            _look_ahead(sea, chart, ships[index], ways[index], moves[index], tick, ticks)
        if not sea.alongside:
            _meet_head_on(ref.battle, ships, ways, moves, pairs, close)
        elif _any_blocked(ships, moves, pairs, close):
            _give_way(ref.battle, ships, ways, moves, pairs, close)
        for number in range(crowd):
            index = moves[number].in_crowd
            _step(ref, sea, chart, ships[index], ways[index], moves[index])
    for each in range(len(ships)):
        ways[each].brought_up = moves[each].halting | moves[each].stopped
        if (moves[each].made < moves[each].hexes) & moves[each].crowded:
            ships[each].speed = 100 * moves[each].made


@inlined
def _hexes_left(move: Move) -> int:
    return move.hexes - move.made


@inlined
def _catch_up(ref: Referee, ship: Ship, way: Way, move: Move, made: int) -> None:
    move.stopped |= move.halting
    if not move.stopped:
        _sail_on(ref, ship, way, made - move.made)
        move.made = made


@inlined
def _step(ref: Referee, sea: Sea, chart: Each[Sounding], ship: Ship, way: Way, move: Move) -> None:
    stepping = move.stepping
    ship.q, ship.r = move.to_q if stepping else ship.q, move.to_r if stepping else ship.r
    way.zig, way.stopped, move.made = way.zig ^ stepping, way.stopped & (not stepping), move.made + stepping
    if ref.battle.watched and stepping:
        note(ref, ENTERED, ship, ship.q, ship.r)
    if sea.rows and stepping:
        way.grounded = hazard_at(sea, chart, ship.q, ship.r, way.draft)
        move.stopped = way.grounded != Ground.SEA


@inlined
def _look_ahead(sea: Sea, chart: Each[Sounding], ship: Ship, way: Way, move: Move, tick: int, ticks: int) -> None:
    move.stopped |= move.halting
    move.stepping = (not move.stopped) & ((move.made + 1) * ticks <= tick * move.hexes)
    move.to_q, move.to_r = ship.q + STEPS[way.course, way.zig, 0], ship.r + STEPS[way.course, way.zig, 1]
    if sea.rows and move.stepping and hazard_at(sea, chart, move.to_q, move.to_r, way.draft) == Ground.LAND:
        way.grounded, move.stepping, move.stopped = Ground.LAND, False, True


@inlined
def _any_blocked(ships: Each[Ship], moves: Each[Move], pairs: Each[Pair], count: int) -> bool:
    """Whether any ship makes for a hex that another is in, or wants too."""
    blocked = False
    for number in range(count):
        one, other = pairs[number].one, pairs[number].other
        move, rival = moves[one], moves[other]
        blocked |= _makes_for(move, ships[other].q, ships[other].r) | _makes_for(rival, ships[one].q, ships[one].r)
        blocked |= _makes_for(move, rival.to_q, rival.to_r) & rival.stepping
    return blocked


@kernel
def _give_way(
    battle: BattleState, ships: Each[Ship], ways: Each[Way], moves: Each[Move], pairs: Each[Pair], count: int
) -> None:
    """Stop each ship whose next hex is lost to another. One that stops may block one behind her in turn."""
    for pair in range(2 * count):
        ours, theirs = _either_way(pairs, pair)
        ship, other, move, rival = ships[ours], ships[theirs], moves[ours], moves[theirs]
        if _makes_for(move, rival.to_q, rival.to_r) & rival.stepping:
            leader = ships[ways[ours].met] if move.halting else ship
            if lot(battle, other, other, CONTEST) > lot(battle, leader, leader, CONTEST):
                ways[ours].met, move.halting = theirs, True
    settled = False
    while not settled:
        settled = True
        for pair in range(2 * count):
            ours, theirs = _either_way(pairs, pair)
            ship, other, move, rival = ships[ours], ships[theirs], moves[ours], moves[theirs]
            if _makes_for(move, other.q, other.r):
                head_on = rival.to_q == ship.q and rival.to_r == ship.r
                if head_on or rival.halting or not rival.stepping:
                    settled &= move.halting
                    ways[ours].met, move.halting = theirs, True
    for pair in range(2 * count):
        move = moves[_either_way(pairs, pair)[0]]
        move.stepping &= not move.halting


@inlined
def _makes_for(move: Move, q: int, r: int) -> bool:
    return move.stepping & (move.to_q == q) & (move.to_r == r)


@kernel
def _meet_head_on(
    battle: BattleState, ships: Each[Ship], ways: Each[Way], moves: Each[Move], pairs: Each[Pair], count: int
) -> None:
    """Where hexes are shared, two ships could change places and never touch. If either seeks contact, one waits."""
    for pair in range(2 * count):
        ours, theirs = _either_way(pairs, pair)
        ship, other, move, rival = ships[ours], ships[theirs], moves[ours], moves[theirs]
        swap = move.to_q == other.q and move.to_r == other.r and rival.to_q == ship.q and rival.to_r == ship.r
        if swap and move.stepping and rival.stepping:
            sought = _seeks(ways[ours], ship, other) or _seeks(ways[theirs], other, ship)
            move.waiting |= sought and lot(battle, other, other, CONTEST) > lot(battle, ship, ship, CONTEST)
    for pair in range(2 * count):
        move = moves[_either_way(pairs, pair)[0]]
        move.stepping, move.waiting = move.stepping and not move.waiting, False


@inlined
def _seeks(way: Way, ship: Ship, other: Ship) -> bool:
    return is_meant(way.ramming, ship, other) or is_meant(way.shearing, ship, other)


@inlined
def _either_way(pairs: Each[Pair], number: int) -> tuple[int, int]:
    pair = pairs[number >> 1]
    return (pair.other, pair.one) if number & 1 else (pair.one, pair.other)


@kernel
def _pass_close(
    battle: BattleState, ships: Each[Ship], ways: Each[Way], moves: Each[Move], ours: int, theirs: int
) -> None:
    """A ram strikes within 60 degrees of the bow, and stops both. Oars are sheared abeam, on parallel courses."""
    ship, other, way = ships[ours], ships[theirs], ways[ours]
    if way.ramming == way.shearing == NOBODY or way.stopped or moves[ours].stopped or not moves[ours].hexes:
        return
    angle = aspect(ship, other) if range_to(ship, other) else 0
    if is_meant(way.ramming, ship, other) and abs(angle) <= 4:
        if way.rammed == NOBODY or prefers(battle, ship, other, ships[way.rammed]):
            way.rammed = theirs
        moves[ours].halting = moves[theirs].halting = True
    elif is_meant(way.shearing, ship, other) and (on_the_beam(angle) or not range_to(ship, other)):
        parallel = not 1 < headings_between(ship.heading, other.heading) < 5
        if parallel and (way.sheared == NOBODY or prefers(battle, ship, other, ships[way.sheared])):
            way.sheared, way.shear_side = theirs, aspect(other, ship) > 0
