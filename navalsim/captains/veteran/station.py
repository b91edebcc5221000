"""Keeping station on another ship, and holding a course."""

from navalsim.captains.command import Intent, Task
from navalsim.captains.navigator.geometry import run, to_abeam
from navalsim.captains.navigator.motion import favoured_hand, pace_on
from navalsim.captains.navigator.passage import FLAT_OUT, come_to
from navalsim.captains.navigator.waters import Waters, room, sea_room
from navalsim.captains.signals import Signal
from navalsim.captains.view import View, is_consort
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import distance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each

ON_STATION = 1  # hexes to either side
REJOIN = 4  # rounds ahead on her leader's track at which a ship out of station makes for it
SHEER_OFF = 2  # points


@inlined
def keep_station(
    battle: BattleState,
    waters: Waters,
    ship: Ship,
    intent: Intent,
    signal: Signal,
    leader: Ship,
    hers: View,
    signals: Each[Signal],
) -> None:
    """Near her station she steers as her leader does, and turns when a consort signals that she is turning."""
    motion, friend = waters.motion, is_consort(ship, leader)
    speed = leader.speed if battle.round > 1 else pace_on(motion, leader.heading)
    if friend and signals[leader.index].speed:
        speed = min(speed, signals[leader.index].speed)
    run_q, run_r = run(leader.heading, (speed + 50) // 100)
    dq, dr = leader.q + signal.q + run_q - ship.q, leader.r + signal.r + run_r - ship.r
    turning = friend and hers.turning_in > 0
    course = hers.turning_to if turning else leader.heading
    hexes = to_abeam(dq, dr, leader.heading)
    along_q, along_r = run(leader.heading, hexes)
    wide = distance(dq - along_q, dr - along_r)
    if wide <= ON_STATION + (motion.delay > 0) * (1 + 2 * turning) and (speed or distance(dq, dr) <= ON_STATION):
        hold_course(battle, waters, ship, intent, course, to_abeam(dq, dr, ship.heading))
        return
    ahead = sea_room(waters, ship.q + dq, ship.r + dr, course, 0, speed * (motion.delay + REJOIN * wide // 4) // 100)
    run_q, run_r = run(course, max(ahead, (wide - hexes) * (speed > 0)))
    intent.q, intent.r, intent.task = ship.q + dq + run_q, ship.r + dr + run_r, Task.PASSAGE
    intent.within, intent.then = ON_STATION, course if speed else intent.then
    if speed and hexes < motion.top // 100 and headings_between(ship.heading, leader.heading) <= 2:
        intent.hexes, intent.paced = max(1, hexes + wide // 2), True  # so as not to overrun it as she closes


@kernel
def hold_course(battle: BattleState, waters: Waters, ship: Ship, intent: Intent, course: int, hexes: int) -> None:
    """He sheers off from what lies in the way, and comes back to the course when it is clear."""
    motion, hand = waters.motion, favoured_hand(battle, ship)
    needed, wanted = min(max(hexes, 1), motion.top // 100 + 1) + motion.reserve, course
    for number in range(2 * SHEER_OFF + 1 if waters.sea.rows or motion.hulls else 0):
        heading = turn(course, (number + 1) // 2 * (hand if number & 1 else -hand))
        if pace_on(motion, heading) and room(waters, ship.q, ship.r, heading, motion.zig, needed) == needed:
            wanted = heading
            break
    intent.heading = come_to(motion, ship.heading, wanted, hand)
    intent.hexes, intent.task = min(max(hexes, motion.delay > 0), FLAT_OUT), Task.SETTLED
