"""The heading that keeps a ship out of a pursuer's reach the longest: by speed, the wind, or water too shoal."""

from navalsim.captains.navigator.charts import Sheet
from navalsim.captains.navigator.geometry import heading_for, run, to_abeam
from navalsim.captains.navigator.legs import CRAMPED
from navalsim.captains.navigator.motion import NEVER, ROUND, Motion, come_round, pace_on, time_for
from navalsim.captains.navigator.passage import FLAT_OUT, LONGEST_TURN
from navalsim.captains.navigator.waters import Waters, cramped, room, sea_room
from navalsim.captains.view import View, fastest, sail_speed, speed_with
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import distance, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.mechanics.weather.wind import changes_tack

HORIZON = 15 * ROUND  # at which he judges how far ahead of her he is
REFUGE = 8 * ROUND  # what it is worth to put a shoal between them
BEATING = 2  # a pursuer who cannot steer straight for a place is taken to need this many times as long
RESOLVE = ROUND // 2  # what another course must gain before he changes


@kernel
def run_from(
    battle: BattleState, waters: Waters, ship: Ship, foe: Ship, hers: View, her_sheet: Sheet, hand: int
) -> tuple[int, int]:
    """Gives the heading to order and the hexes to run."""
    motion = waters.motion
    away = to_abeam(foe.q - ship.q, foe.r - ship.r, ship.heading) <= 0
    best, heading, hexes = -NEVER, int(ship.heading), FLAT_OUT
    may_turn = motion.swing > 0 if motion.delay else motion.step > 0
    for number in range(1 + 2 * (6 if motion.delay else LONGEST_TURN) * may_turn):
        points = (number + 1) // 2 * (hand if number & 1 else -hand)
        wanted = turn(ship.heading, points)
        pace = pace_on(motion, wanted)
        pivots = abs(points) > motion.swing and not motion.delay
        for way_on in range(1 - pivots, 2 if pace else 0):
            time, dq, dr = _turn_away(motion, ship.heading, points, away if motion.delay else way_on > 0)
            if time >= NEVER:
                continue
            q, r = ship.q + dq, ship.r + dr
            wished = max(2 * ROUND, HORIZON - time) * pace // (100 * ROUND)
            clear = room(waters, q, r, wanted, motion.zig, wished)
            far_q, far_r = run(wanted, clear)
            passing_q, passing_r = run(wanted, min(max(to_abeam(foe.q - q, foe.r - r, wanted), 0), clear))
            lead = _her_time(battle, foe, hers, q + far_q, r + far_r) - max(HORIZON, time + 2 * ROUND)
            lead -= ROUND * max(0, foe.reach + 2 - distance(q + passing_q - foe.q, r + passing_r - foe.r)) // 2
            lead -= (motion.turn_cost + RESOLVE) * (points != 0) + CRAMPED * cramped(waters, q, r, wanted, motion.zig)
            if waters.sea.rows and her_sheet.offings != waters.sheet.offings:
                pursuit = Waters(waters.sea, waters.offings, her_sheet, motion)
                lead += REFUGE * (sea_room(pursuit, q, r, wanted, motion.zig, clear) < clear - motion.reserve)
            if lead > best:
                first = wanted if motion.delay else turn(ship.heading, min(max(points, -motion.swing), motion.swing))
                best, heading, hexes = lead, first, FLAT_OUT * way_on
    holding_on = motion.delay > 0 and (heading != ship.heading or not may_turn)
    return heading, 1 if holding_on and not away else hexes


@inlined
def _turn_away(motion: Motion, heading: int, points: int, way_on: bool) -> tuple[int, int, int]:
    if not (motion.delay and points):
        return come_round(motion, heading, points, motion.swing, way_on)
    rounds = motion.delay * (motion.tack_factor if changes_tack(heading, turn(heading, points), motion.wind) else 1)
    pace = pace_on(motion, heading)
    dq, dr = run(heading, rounds * (pace if way_on and motion.offing > motion.reserve else min(pace, 100)) // 100)
    return rounds * ROUND + motion.turn_cost * (rounds > motion.delay), dq, dr


@kernel
def _her_time(battle: BattleState, foe: Ship, hers: View, q: int, r: int) -> int:
    dq, dr = q - foe.q, r - foe.r
    pace = speed_with(hers, sail_speed(battle, hers, heading_for(dq, dr)), hers.strokes[1])
    return time_for(distance(dq, dr), max(pace, fastest(hers) // BEATING, 100))
