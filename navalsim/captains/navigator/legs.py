r"""The quickest way to a place for a ship that starts on a given heading: straight there, or in two legs.

                goal
               /
              /  second leg, on `then`
    ship ----+
      first leg

Two legs are enough on open water, whether she is beating or has only twelve headings to choose from. Where they do
not fit, the plan is charged for what it lacks, and is made again as she goes.
"""

from navalsim.captains.command import Intent
from navalsim.captains.navigator.geometry import closest_approach, first_leg, run, to_starboard
from navalsim.captains.navigator.motion import NEVER, ROUND, Motion, come_round, pace_on, time_for
from navalsim.captains.navigator.waters import Waters, cramped, room
from navalsim.engine.hexes import advance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.mechanics.weather.wind import changes_tack
from navalsim.rulebook.orders import NO_HEADING

HOPELESS = 1 << 30  # added to the time of a course that only brings her nearer
CRAMPED = 2 * ROUND  # for each hex that she would lack of the water that he keeps in hand
BLOCKED = 2 * ROUND  # for a leg that is cut short, besides two more turns and the rest of it sailed twice
CHOICES = 2  # of second legs, on open water: those that turn her the least


@kernel
def best_legs(waters: Waters, goal: Intent, q: int, r: int, zig: int, heading: int, kept: int) -> tuple[int, int, int]:
    """Gives the time, the hexes to run before the next turn is ordered, and that turn's heading or NO_HEADING.

    She cannot turn again until she has `kept` this heading for so long.
    """
    motion = waters.motion
    dq, dr, pace = goal.q - q, goal.r - r, pace_on(motion, heading)
    if not pace:
        return NEVER, 0, NO_HEADING
    along, miss = closest_approach(dq, dr, heading, zig)
    best, hexes, then = NEVER, along, NO_HEADING
    if miss <= goal.within:
        best = _last_leg(waters, goal, q, r, zig, heading, along, miss)
    elif along and room(waters, q, r, heading, zig, 1):
        best = HOPELESS + miss * 10 * ROUND
    hand, tried = 1 if to_starboard(dq, dr, heading) > 0 else -1, 0
    hemmed_in = waters.sea.rows > 0 or motion.hulls > 0
    for points in range(1, 6 if motion.step or motion.delay else 0):
        second = turn(heading, hand * points)
        # The second leg must point past the goal as she sees it now, or the legs would never meet.
        if (pace_on(motion, second) != 0) & (hand * to_starboard(dq, dr, second) <= 0):
            tried += 1
            crosses = motion.delay > 0 and changes_tack(heading, second, motion.wind)
            for wears in range(1 + (crosses and motion.paces[6] > 0)):
                time, first = _two_legs(waters, goal, q, r, zig, heading, kept, hand * points, wears > 0, best)
                if time < best:
                    best, hexes, then = time, first, turn(motion.wind, 6) if wears else second
            if tried == CHOICES and not hemmed_in:
                break
    return best, hexes, then


@kernel
def _two_legs(
    waters: Waters, goal: Intent, q: int, r: int, zig: int, heading: int, kept: int, points: int, wears: bool, beat: int
) -> tuple[int, int]:
    """The time, if it is less than `beat`, and the hexes to run before the turn is ordered."""
    motion, second, pace = waters.motion, turn(heading, points), pace_on(waters.motion, heading)
    turning, turn_q, turn_r, least, lead = _the_turn(motion, goal, heading, points, wears, kept)
    hexes = max(least, first_leg(goal.q - q - turn_q, goal.r - r - turn_r, heading, second))
    best, before = NEVER, 0
    # In narrow waters a hex more or less may be what clears the ground.
    for nudge in range(3 if waters.sea.rows else 1):
        first = hexes + (nudge == 1) - (nudge == 2)
        time = turning + max(time_for(max(0, first - lead), pace), kept)
        if first < least or time >= beat:
            continue
        clear = room(waters, q, r, heading, zig, first)
        dq, dr = advance(heading, zig, first)
        at_q, at_r, at_zig = q + dq + turn_q, r + dr + turn_r, zig ^ (first & 1)
        along, miss = closest_approach(goal.q - at_q, goal.r - at_r, second, at_zig)
        if clear < least or (not along and miss > goal.within):
            continue
        plain = time_for(along, pace_on(motion, second))
        if time + plain >= beat and not nudge:
            break
        last = _last_leg(waters, goal, at_q, at_r, at_zig, second, along, miss)
        time += last + (_for_want_of(motion, first - clear, pace) if clear < first else 0)
        if time < best:
            best, before = time, min(first, clear - motion.reserve // 2 * (clear < first)) - lead
        if last <= plain and clear == first:
            break
    return best, before


@inlined
def _the_turn(
    motion: Motion, goal: Intent, heading: int, points: int, wears: bool, kept: int
) -> tuple[int, int, int, int, int]:
    """Its time and displacement, the shortest leg that it can end, and the hexes of that leg that it is ordered in."""
    pace = pace_on(motion, heading)
    if not motion.delay:
        in_hand = max(int(motion.step), pace // motion.arc) if motion.arc else int(motion.step)
        time, dq, dr = come_round(motion, heading, points, in_hand, motion.arc > 0)
        if time >= NEVER:  # she cannot pass through the wind, so she goes the long way round
            time, dq, dr = come_round(motion, heading, points - 12 if points > 0 else points + 12, in_hand, False)
        return time + motion.turn_cost, dq, dr, max(1, motion.arc // 100 if kept > ROUND else 0), 0
    tacks = not wears and changes_tack(heading, turn(heading, points), motion.wind)
    factor = motion.tack_factor if tacks else 1
    rounds, crawl = motion.delay * factor, min(pace, 100)
    # Once he knows the wait, he can crawl through the longest or press on through the shortest, and turn on the spot.
    lead = max((motion.latest * factor - 1) * crawl, (motion.soonest * factor - 1) * pace) // 100
    lead = max(lead, min(2 * goal.within, (rounds - 1) * pace // 100))
    # To wear too soon is to fall short of the goal to leeward, which costs two more wears. To be late costs little.
    lead, (dq, dr) = lead * (not wears), run(turn(motion.wind, 6), (motion.delay + 1) * wears)
    time = (rounds - 1 + motion.delay * wears) * ROUND + motion.turn_cost * (factor + wears)
    return time, dq, dr, max(1, rounds * crawl // 100), lead


@kernel
def _last_leg(waters: Waters, goal: Intent, q: int, r: int, zig: int, heading: int, along: int, miss: int) -> int:
    """Its time, with what it costs to miss the goal, to be stopped short of it, or to arrive there badly placed."""
    motion, pace = waters.motion, pace_on(waters.motion, heading)
    hexes = max(0, along - max(0, goal.within - miss))
    time, a_turn = time_for(hexes, pace), _a_turn(motion)
    if miss > goal.within:
        time += a_turn + time_for(2 * (miss - goal.within), pace)
        # A ship that cannot turn on the spot needs room to mend her aim, or she would circle the goal for ever.
        time += HOPELESS * (motion.hex_first and along <= motion.reserve * min(miss - goal.within, 2))
    if goal.then != NO_HEADING and goal.then != heading:
        time += a_turn + (0 if motion.delay else motion.dwell * headings_between(heading, goal.then) // 4)
    clear = room(waters, q, r, heading, zig, hexes)
    if clear < hexes:
        return time + _for_want_of(motion, hexes - clear, pace) + CRAMPED * (motion.reserve + (not clear))
    if motion.delay and waters.sea.rows:
        dq, dr = advance(heading, zig, hexes)
        time += CRAMPED * cramped(waters, q + dq, r + dr, heading, zig ^ (hexes & 1))
    return time


@inlined
def _a_turn(motion: Motion) -> int:
    """What one more small turn costs."""
    return motion.turn_cost + (motion.delay * ROUND if motion.delay else ROUND // 2)


@inlined
def _for_want_of(motion: Motion, hexes: int, pace: int) -> int:
    return BLOCKED + 2 * _a_turn(motion) + time_for(hexes, pace)
