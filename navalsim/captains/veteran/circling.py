"""A gun fight in a ship that waits for her turns. He plans for where both ships will be when a turn takes effect.

His habit is to put the helm hard over towards her, and so to keep circling close. He wears rather than tack.
"""

from navalsim.captains.navigator.geometry import run, to_abeam, to_starboard
from navalsim.captains.navigator.motion import NEVER, pace_on
from navalsim.captains.navigator.waters import Waters, cramped, room
from navalsim.captains.veteran.worth import VOLLEY, Aims, worth
from navalsim.captains.view import View
from navalsim.engine.core import Ship
from navalsim.engine.hexes import distance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.mechanics.weather.wind import changes_tack

HARD_OVER, HARD_OVER_WORTH = 4, 700 * VOLLEY  # points, and what such a turn is worth to him
NEAR = 24  # hexes within which it is
SLIGHT = 2  # points: close in, a turn of so few is not worth the wait and the risk
TURN_COST = 10 * VOLLEY  # for each percent of risk in a turn, and one more
LOOKS = 3  # places that he weighs along each course; one fewer when he is close
FIRST_LOOK = 6  # the weight of the first. Each counts one less than the one before
SHORT_OF_WATER = 300 * VOLLEY  # for each hex
SHE_STAYS = 5  # an enemy who is manoeuvring too makes good only one part in so many of her speed


@kernel
def next_course(
    waters: Waters, ship: Ship, view: View, foe: Ship, hers: View, aims: Aims, least: int, most: int, hand: int
) -> int:
    """The heading to order now. She may be expected to make from `least` to `most` hexes a round."""
    motion, speed_now = waters.motion, pace_on(waters.motion, ship.heading) // 100
    delay, downwind = int(motion.delay), turn(motion.wind, 6)
    dq, dr, ran = _after(foe.q - ship.q, foe.r - ship.r, ship.heading, speed_now, foe.heading, least, most, delay)
    worn_q, worn_r, _ = _after(dq, dr, downwind, motion.top // 100, foe.heading, least, most, delay)
    ran_q, ran_r = run(ship.heading, room(waters, ship.q, ship.r, ship.heading, motion.zig, min(ran, 2 * delay)))
    stride = max(2, distance(dq, dr) // (LOOKS * max(1, speed_now)))  # rounds between his looks
    near = distance(dq, dr) <= NEAR
    close = near and stride == 2 and speed_now > 0
    looks, first = LOOKS - close, stride if stride > 2 else 1
    her_run = stride * most if least == most else stride * most // SHE_STAYS
    her_q, her_r = run(foe.heading, her_run)
    first_q, first_r = run(foe.heading, her_run * first // stride)
    turn_cost = (1 + view.risk) * (TURN_COST + 2 * stride * aims.pull)
    towards_her = 1 if to_starboard(dq, dr, ship.heading) > 0 else -1
    best, greatest = downwind, -NEVER
    for points in range(-5, 7):
        heading = turn(ship.heading, hand * points)
        speed, wears = (pace_on(motion, heading) + 99) // 100, changes_tack(ship.heading, heading, motion.wind)
        slight = close & (points != 0) & (abs(points) <= SLIGHT)
        if (not speed) | slight | (wears & (headings_between(heading, downwind) < 3)):
            continue
        value = HARD_OVER_WORTH * near * (hand * points * towards_her >= HARD_OVER) - turn_cost * (
            (points != 0) + wears
        )
        if points:
            value -= SHORT_OF_WATER * _want_of_water(
                waters, ship.q + ran_q, ship.r + ran_r, downwind if wears else heading
            )
        else:
            value -= SHORT_OF_WATER * _want_of_water(waters, ship.q, ship.r, heading)
        at_q, at_r, rounds = (worn_q if wears else dq) + first_q, (worn_r if wears else dr) + first_r, first
        for look in range(looks):
            hexes = min(max(to_abeam(at_q, at_r, heading), rounds), rounds * speed)
            our_q, our_r = run(heading, hexes)
            at_q, at_r, slow = at_q - our_q, at_r - our_r, hexes <= view.slow * rounds
            weight = FIRST_LOOK - look + 2 * close
            value += weight * worth(aims, view, hers, at_q, at_r, heading, foe.heading, slow, False)
            at_q, at_r, rounds = at_q + her_q, at_r + her_r, stride
        if value > greatest:
            best, greatest = downwind if wears else heading, value
    return best


@inlined
def _want_of_water(waters: Waters, q: int, r: int, heading: int) -> int:
    """A hull in the way stops her as surely as the ground does, though it does her no harm."""
    motion = waters.motion
    if not (waters.sea.rows or motion.hulls):
        return 0
    stopped_by = motion.delay - room(waters, q, r, heading, motion.zig, motion.delay)
    return stopped_by + cramped(waters, q, r, heading, motion.zig)


@inlined
def _after(
    dq: int, dr: int, heading: int, speed: int, her_heading: int, least: int, most: int, rounds: int
) -> tuple[int, int, int]:
    """Where she lies after so many rounds, each ship keeping the other abeam if she can; and his run."""
    her_q, her_r = run(her_heading, min(max(to_abeam(-dq, -dr, her_heading), rounds * least), rounds * most))
    hexes = min(max(to_abeam(dq + her_q, dr + her_r, heading), rounds), rounds * speed)
    our_q, our_r = run(heading, hexes)
    return dq + her_q - our_q, dr + her_r - our_r, hexes
