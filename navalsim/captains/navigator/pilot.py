"""The last check against running aground, whoever has chosen her course.

A ship that turns at once need only stop short. One that waits for her turns keeps enough water ahead to crawl through
the longest wait and then heave to.
"""

from navalsim.captains.command import Intent, Task
from navalsim.captains.figures import Figures
from navalsim.captains.navigator.charts import Offing, Sheet
from navalsim.captains.navigator.motion import NEVER, Motion, most_hexes, pace_on
from navalsim.captains.navigator.waters import Waters, sea_room
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.hexes import advance, headings_between, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.grounding import Kedge
from navalsim.mechanics.waters.sea import Sea
from navalsim.mechanics.weather.wind import changes_tack

LOOK = 60  # hexes along a course
SHORT = 12  # what a hex of water that a course lacks weighs, against a point that it is off the one he wants


@phase_in_action
def kedge_when_aground(kedge: Kedge, way: Way) -> None:
    kedge.kedge = way.held & Held.AGROUND != 0


@phase_in_action
def keep_off_the_ground(
    battle: BattleState,
    sea: Sea,
    figures: Figures,
    ship: Ship,
    view: View,
    intent: Intent,
    orders: Orders,
    motion: Motion,
    sheet: Sheet,
    offings: Each[Offing],
) -> None:
    if intent.task == Task.NONE:
        return
    waters = Waters(sea, offings, sheet, motion)
    if orders.back:
        intent.hexes = sea_room(waters, ship.q, ship.r, turn(ship.heading, 6), motion.zig, min(intent.hexes, LOOK))
    elif motion.delay:
        _feel_her_way(battle, waters, ship, view, intent, figures.crawling_stop)
    elif motion.hex_first:
        _shuffle(waters, ship, intent, orders)
    else:
        intent.hexes = sea_room(waters, ship.q, ship.r, intent.heading, motion.zig, min(intent.hexes, LOOK))


@inlined
def _shuffle(waters: Waters, ship: Ship, intent: Intent, orders: Orders) -> None:
    """She makes a hex before she turns, and with no water for that she must back."""
    motion = waters.motion
    if not sea_room(waters, ship.q, ship.r, ship.heading, motion.zig, 1):
        orders.back, intent.heading = motion.rowed > 0, ship.heading
        intent.hexes = orders.back * sea_room(waters, ship.q, ship.r, turn(ship.heading, 6), motion.zig, motion.reserve)
    elif intent.hexes or intent.heading != ship.heading:
        dq, dr = advance(ship.heading, motion.zig, 1)
        after = min(max(0, intent.hexes - 1), LOOK)
        intent.hexes = 1 + sea_room(waters, ship.q + dq, ship.r + dr, intent.heading, motion.zig ^ 1, after)


@inlined
def _feel_her_way(battle: BattleState, waters: Waters, ship: Ship, view: View, intent: Intent, stop: int) -> None:
    motion = waters.motion
    most = max(1, most_hexes(battle, view, motion, ship.heading))
    wished = min(int(intent.hexes), most)
    if motion.offing > motion.reserve + most * (1 + view.turning_in):
        return
    ahead = sea_room(waters, ship.q, ship.r, ship.heading, motion.zig, LOOK)
    if view.turning_in:
        hexes = _run_to_the_turn(waters, ship, view, wished, most, ahead, motion.reserve)
        hexes = hexes or _run_to_the_turn(waters, ship, view, 1, most, ahead, stop + 1)
    else:
        turning = intent.heading != ship.heading
        if motion.swing and (
            not _is_safe(waters, ship, intent.heading, ahead, stop) if turning else ahead <= motion.reserve
        ):
            intent.heading = _safest(waters, ship, intent.heading, ahead, stop)
        hexes = max(1, min(wished, ahead - motion.reserve)) * (ahead > stop)
        if intent.heading != ship.heading and _lacks(waters, ship, intent.heading, hexes, stop + 1):
            hexes = min(hexes, 1)  # the turn might come at once
    # She carries her way as she heaves to, so she must be crawling first.
    intent.hexes = hexes * (wished > 0) if ship.speed <= 100 or not ahead else max(1, hexes)


@kernel
def _lacks(waters: Waters, ship: Ship, heading: int, after: int, needed: int) -> int:
    """The hexes that she would lack on a new heading, if she came to it after so long a run."""
    zig = waters.motion.zig
    dq, dr = advance(ship.heading, zig, after)
    return needed - sea_room(waters, ship.q + dq, ship.r + dr, heading, zig ^ (after & 1), needed)


@kernel
def _is_safe(waters: Waters, ship: Ship, heading: int, ahead: int, stop: int) -> bool:
    """Whether there is some place within the usual wait, or a little beyond, where she could come to this heading."""
    motion = waters.motion
    rounds = motion.delay * (motion.tack_factor if changes_tack(ship.heading, heading, motion.wind) else 1)
    if ahead <= stop:
        return not _lacks(waters, ship, heading, ahead * (ship.speed > 0), stop + 1)
    for after in range(min(rounds, ahead), min(ahead, rounds * max(1, motion.top // 100)) + 1):
        if not _lacks(waters, ship, heading, after, motion.reserve):
            return True
    return False


@kernel
def _safest(waters: Waters, ship: Ship, wanted: int, ahead: int, stop: int) -> int:
    """The heading nearest the one that he wants that has water enough, or else the one with most."""
    motion = waters.motion
    best, least = int(ship.heading), NEVER
    for points in range(12):
        heading = turn(wanted, points)
        tacks = changes_tack(ship.heading, heading, motion.wind)
        after = min(motion.delay * (motion.tack_factor if tacks else 1), max(0, ahead - stop))
        cost = SHORT * _lacks(waters, ship, heading, after, motion.reserve + 1)
        cost += headings_between(heading, wanted) + motion.tack_factor * tacks
        if pace_on(motion, heading) and cost < least:
            best, least = heading, cost
    return best


@kernel
def _run_to_the_turn(waters: Waters, ship: Ship, view: View, wished: int, most: int, ahead: int, needed: int) -> int:
    """This round's run, nearest his wish, after which the turn in hand can still find water enough. 0 if none."""
    later, best, least = view.turning_in - 1, 0, NEVER
    if view.slack:  # she is gathering way, and will make what she can
        total = view.turning_in * pace_on(waters.motion, ship.heading) // 100
        if total <= view.turning_in:
            return int(total < ahead and not _lacks(waters, ship, view.turning_to, total, needed))
        most = min(most, total // view.turning_in)
    for total in range(view.turning_in, min(ahead, view.turning_in * most) + 1):
        hexes = min(max(wished, total - later * most, 1), total - later, most)
        if abs(hexes - wished) < least and not _lacks(waters, ship, view.turning_to, total, needed):
            best, least = hexes, abs(hexes - wished)
    return best
