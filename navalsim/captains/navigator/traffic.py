"""Whether another ship may be in the way this round. If so, her captain keeps below the speed at which that hurts."""

from navalsim.captains.command import Doctrine, Intent, Task
from navalsim.captains.navigator.geometry import TWO_HEXES, run, to_abeam, to_starboard
from navalsim.captains.view import View, is_consort, usual_turn
from navalsim.engine.core import BattleState, Ship, in_action, is_foe, on_the_water
from navalsim.engine.hexes import advance, distance, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.motion.strokes import SPRINT

FASTEST = 16  # hexes a round: he does not look out for a ship that is farther off than she could come at this
SUDDEN = 6  # hexes more than last round's that she might run
EASED = 60  # percent of her run that a consort may slow to, when she sees someone in her own way


@inlined
def someone_in_the_way(
    battle: BattleState,
    ship: Ship,
    course: int,
    zig: int,
    hexes: int,
    ramming: bool,
    ships: Each[Ship],
    views: Each[View],
    intents: Each[Intent],
    neighbours: Each[Neighbour],
) -> bool:
    first, last = window(neighbours, ship, hexes + FASTEST)
    abeam = turn(course, 3)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        dq, dr = other.q - ship.q, other.r - ship.r
        apart, reach = distance(dq, dr), other.speed // 100 + SUDDEN if battle.round > 1 else FASTEST
        near = (apart <= hexes + FASTEST) & (other.index != ship.index) & on_the_water(other)
        # Nothing well abaft his beam, or wide of his track, can get in the way.
        near &= (to_abeam(dq, dr, course) >= -reach) & (abs(to_abeam(dq, dr, abeam)) <= reach)
        if near and not (ramming and is_foe(ship, other)):
            her_course, least, most, swing = _her_move(battle, ship, other, views[other.index], intents)
            crosses = (apart <= hexes + most + 1) & _nears_her_track(-dq, -dr, course, hexes, her_course, most, swing)
            if crosses and _may_meet(ship, course, zig, hexes, other, her_course, least, most, swing):
                return True
    return False


@inlined
def _her_move(
    battle: BattleState, ship: Ship, other: Ship, hers: View, intents: Each[Intent]
) -> tuple[int, int, int, int]:
    """Her course, the least and the most that she may run, and the points that she may turn first."""
    if not in_action(other) or hers.lashed or hers.moored:
        return other.heading, 0, 0, 0
    if hers.stuck:
        return other.heading, 0, 1, 6
    waits = hers.delay > 0 and not hers.strokes[SPRINT]
    if is_consort(ship, other) and intents[other.index].task != Task.NONE:
        signalled = intents[other.index]
        return other.heading if waits else signalled.heading, signalled.hexes * EASED // 100, signalled.hexes, 0
    most, ours = (max(hers.top, hers.strokes[SPRINT]) + 99) // 100, intents[ship.index]
    chased = ours.tactic == Doctrine.BOARDER and ours.foe == other.index and battle.round > 1
    if chased and to_abeam(other.q - ship.q, other.r - ship.r, other.heading) > 0:
        return other.heading, other.speed // 100, most, 0  # he would never catch her if he allowed for her stopping
    return other.heading, 0, most, 0 if waits else usual_turn(other, hers)


@inlined
def _leeway(her_course: int, along: int, swing: int) -> int:
    """The hexes by which she may be off her straight track, after so long a run."""
    return (her_course & (along > 0)) + min(swing, 2) * (along + 1) // 2


@inlined
def _nears_her_track(dq: int, dr: int, course: int, hexes: int, her_course: int, most: int, swing: int) -> bool:
    """False if his run from (dq, dr) keeps well to one side of it. Offsets are in quarters of a hex."""
    closing = to_starboard(TWO_HEXES[course, 0], TWO_HEXES[course, 1], her_course)
    start = 2 * to_starboard(dq, dr, her_course) + closing
    end, wide = start + (hexes - 1) * closing, 4 * (_leeway(her_course, most, swing) + 1)  # a hex for rounding
    return (min(start, end) <= wide) & (max(start, end) >= -wide)


@kernel
def _may_meet(
    ship: Ship, course: int, zig: int, hexes: int, other: Ship, her_course: int, least: int, most: int, swing: int
) -> bool:
    """Whether she can be in any hex of his run at about the time that he enters it."""
    for step in range(1, hexes + 1):
        dq, dr = advance(course, zig, step)
        dq, dr = ship.q + dq - other.q, ship.r + dr - other.r
        farthest = min(most, most * step // hexes + 1)
        along = min(max(to_abeam(dq, dr, her_course), least * (step - 1) // hexes), farthest)
        her_q, her_r = run(her_course, along)
        if distance(dq - her_q, dr - her_r) <= _leeway(her_course, along, swing * (most > 0)):
            return True
    return False
