"""The heading and the run for this round that get a ship to the place in her `Intent` soonest."""

from navalsim.captains.answers import Answer, Search, answer_to, given, is_open, question_for
from navalsim.captains.command import Intent
from navalsim.captains.navigator.geometry import closest_approach, first_leg, to_abeam
from navalsim.captains.navigator.legs import CRAMPED, HOPELESS, best_legs
from navalsim.captains.navigator.motion import (
    CLOSE_HAULED,
    NEVER,
    ROUND,
    Motion,
    about_her_motion,
    come_round,
    favoured_hand,
    pace_on,
    time_for,
)
from navalsim.captains.navigator.waters import Waters, cramped, room
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import advance, distance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each
from navalsim.mechanics.weather.wind import changes_tack
from navalsim.rulebook.orders import NO_HEADING

FLAT_OUT = 1_000  # hexes, as a run: as many as she can
LONGEST_TURN = 8  # points: from close-hauled on one tack, round by the stern, to close-hauled on the other
ON_OPEN_SEA = 3  # of `_runs_to_try`, those that are enough with nothing in the way
TURNING_ROOM = 2  # hexes
NEARLY_BEST = 85  # percent of her best speed: on a heading that gives this and fetches the goal, he looks no further


@kernel
def make_for(
    battle: BattleState, waters: Waters, ship: Ship, view: View, goal: Intent, answers: Each[Answer]
) -> tuple[int, int]:
    """Gives the heading to order and the hexes to run."""
    motion, hand = waters.motion, favoured_hand(battle, ship)
    if motion.delay and view.turning_in:
        return ship.heading, _time_the_turn(waters, ship, view, goal)
    along, miss = closest_approach(goal.q - ship.q, goal.r - ship.r, ship.heading, motion.zig)
    fetches = miss <= goal.within and 100 * pace_on(motion, ship.heading) >= NEARLY_BEST * motion.top > 0
    if fetches and not waters.sea.rows and room(waters, ship.q, ship.r, ship.heading, motion.zig, along) == along:
        return ship.heading, _run_for(goal, along, NO_HEADING)
    if motion.delay:
        return _after_a_wait(waters, ship, goal, hand)
    kept = ROUND * max(1, view.steady * motion.holds)
    if waters.sea.rows:
        return _by_steps(waters, ship, goal, kept, hand)
    question = given(question_for(Search.PASSAGE), goal.q - ship.q, goal.r - ship.r, goal.within, goal.then)
    question = given(question, ship.heading, kept, hand)
    question = about_her_motion(question, ship, motion)
    answer = answer_to(answers, question)
    if is_open(battle, answer, question):
        answer.heading, answer.hexes = _by_steps(waters, ship, goal, kept, hand)
    return int(answer.heading), int(answer.hexes)


@inlined
def _run_for(goal: Intent, hexes: int, then: int) -> int:
    """She slows for the end of a leg, but not for a place that she is only passing."""
    return FLAT_OUT if then == NO_HEADING and goal.then != NO_HEADING else hexes


@kernel
def _by_steps(waters: Waters, ship: Ship, goal: Intent, kept: int, hand: int) -> tuple[int, int]:
    """He tries every heading, by either way round, both with way on her and turning where she lies.

    Whatever this reads on open sea must be part of `make_for`'s question.
    """
    motion = waters.motion
    best, hexes, then = best_legs(waters, goal, ship.q, ship.r, motion.zig, ship.heading, kept)
    heading, hexes = int(ship.heading), _run_for(goal, hexes, then) if best < NEVER else 0
    if motion.arc and then != NO_HEADING and not waters.sea.rows:
        hexes = max(hexes, motion.arc // 100)  # to dawdle is to earn no turn
    to_q, to_r, longest = goal.q - ship.q, goal.r - ship.r, 6 if motion.paces[0] else LONGEST_TURN
    apart = distance(to_q, to_r)
    # On open sea, a first leg that makes good less than this is never the best.
    least = -NEVER if waters.sea.rows or motion.hulls else apart * (3 if motion.paces[0] else 1) // 4 - TURNING_ROOM
    for number in range(2 * longest if motion.step and motion.top else 0):
        points = (number // 2 + 1) * (hand if number & 1 else -hand)
        wanted = turn(ship.heading, points)
        pace = pace_on(motion, wanted) * (to_abeam(to_q, to_r, wanted) >= least)
        for way_on in range(1 if abs(points) <= motion.swing else 0, 2 if pace else 0):
            time, dq, dr = come_round(motion, ship.heading, points, motion.swing, way_on > 0)
            q, r, time = ship.q + dq, ship.r + dr, time + motion.turn_cost
            if time + time_for(distance(goal.q - q, goal.r - r) - goal.within, motion.top) >= best:
                continue
            first = turn(ship.heading, min(max(points, -motion.swing), motion.swing))
            if (dq or dr) and not motion.hex_first and not _has_room_to_turn(waters, ship, first, dq, dr):
                continue
            kept = max(ROUND + 1, motion.arc * ROUND // pace) if motion.arc else int(motion.dwell)
            legs, run, then = best_legs(waters, goal, q, r, motion.zig, wanted, kept)
            if time + legs < best:
                best, heading = time + legs, first
                hexes = _run_for(goal, run, then) if first == wanted else FLAT_OUT * way_on
    near = apart <= 2 * motion.reserve
    if best >= HOPELESS and motion.hex_first and near and motion.paces[CLOSE_HAULED]:
        return ship.heading, 1  # the goal is inside her turning circle, so she stands on to gain room
    return heading, hexes


@inlined
def _has_room_to_turn(waters: Waters, ship: Ship, first: int, dq: int, dr: int) -> bool:
    """Roughly: the first half of the arc is taken to be straight."""
    half = (distance(dq, dr) + 1) // 2
    return room(waters, ship.q, ship.r, first, waters.motion.zig, half) == half


@inlined
def _after_a_wait(waters: Waters, ship: Ship, goal: Intent, hand: int) -> tuple[int, int]:
    """He holds on until it is time to order the next turn, unless it is better to turn now and again later."""
    motion = waters.motion
    pace = pace_on(motion, ship.heading)
    best, hexes, then = best_legs(waters, goal, ship.q, ship.r, motion.zig, ship.heading, ROUND)
    due = then != NO_HEADING and 100 * hexes <= pace and motion.swing > 0
    heading, hexes = then if due else ship.heading, max(1, _run_for(goal, hexes, then))
    for points in range(-5, 7 if motion.swing and motion.top else -5):
        wanted = turn(ship.heading, hand * points)
        factor = motion.tack_factor if changes_tack(ship.heading, wanted, motion.wind) else 1
        rounds = motion.delay * factor
        crawled = room(waters, ship.q, ship.r, ship.heading, motion.zig, rounds * min(pace, 100) // 100)
        dq, dr = advance(ship.heading, motion.zig, crawled)
        q, r, zig = ship.q + dq, ship.r + dr, motion.zig ^ (crawled & 1)
        time = rounds * ROUND + motion.turn_cost * factor
        if points and time + time_for(distance(goal.q - q, goal.r - r) - goal.within, motion.top) < best:
            time += best_legs(waters, goal, q, r, zig, wanted, ROUND)[0] + CRAMPED * cramped(waters, q, r, wanted, zig)
            if time < best:
                best, heading, hexes = time, wanted, 1
    return heading, hexes


@inlined
def _time_the_turn(waters: Waters, ship: Ship, view: View, goal: Intent) -> int:
    """With a turn in hand he knows when it will come. Gives this round's share of the run that places it best."""
    motion, rounds, then = waters.motion, int(view.turning_in), int(view.turning_to)
    pace, dq, dr = pace_on(motion, ship.heading), goal.q - ship.q, goal.r - ship.r
    longest = room(waters, ship.q, ship.r, ship.heading, motion.zig, (rounds * pace + motion.carry) // 100)
    shortest = min(longest, rounds * min(pace, 100) // 100)
    crossing = 0 < headings_between(ship.heading, then) < 6
    likely = first_leg(dq, dr, ship.heading, then) if crossing else to_abeam(dq, dr, ship.heading)
    best, total = NEVER, shortest
    runs, last = _runs_to_try(min(max(likely, shortest), longest), shortest, longest), -1
    for number in range(len(runs) if waters.sea.rows or motion.hulls else ON_OPEN_SEA):
        hexes = runs[number]
        if shortest <= hexes <= longest and hexes != last and (not number or hexes != runs[0]):
            last = hexes
            run_q, run_r = advance(ship.heading, motion.zig, hexes)
            q, r, zig = ship.q + run_q, ship.r + run_r, motion.zig ^ (hexes & 1)
            time = best_legs(waters, goal, q, r, zig, then, ROUND)[0] + CRAMPED * cramped(waters, q, r, then, zig)
            best, total = min(best, time), hexes if time < best else total
    return max(1, (total + rounds - 1) // rounds)


@inlined
def _runs_to_try(likely: int, shortest: int, longest: int) -> tuple[int, int, int, int, int, int, int]:
    return likely, shortest, longest, likely + 1, likely - 1, shortest + 1, (shortest + longest) // 2


@kernel
def come_to(motion: Motion, heading: int, wanted: int, hand: int) -> int:
    """The heading to order now so as to come to another by the quicker way round."""
    if motion.delay:
        wears = changes_tack(heading, wanted, motion.wind) and motion.paces[6] > 0 and motion.tack_factor > 2
        return heading if not (motion.swing and pace_on(motion, wanted)) else turn(motion.wind, 6) if wears else wanted
    points = turn(wanted, -heading)
    starboard = come_round(motion, heading, points, motion.swing, True)[0] + 2 * points - hand
    port = come_round(motion, heading, points - 12, motion.swing, True)[0] + 2 * (12 - points)
    return turn(heading, min(points, motion.swing) if starboard < port else max(points - 12, -motion.swing))
