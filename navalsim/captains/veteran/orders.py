"""Saying what he has settled in her orders: the heading, the speed that makes the run, and the stroke."""

from navalsim.captains.command import Doctrine, Intent, Task
from navalsim.captains.figures import Figures
from navalsim.captains.navigator.geometry import to_abeam
from navalsim.captains.navigator.motion import Motion, most_hexes
from navalsim.captains.navigator.traffic import someone_in_the_way
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, sail_speed, speed_with
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.motion.strokes import NORMAL, REST, SPRINT
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import FULL_SPEED, NOBODY

PADDLE = 1  # hundredths of a hex: enough to count as rowing


@phase_in_action
def give_orders(
    battle: BattleState,
    figures: Figures,
    ship: Ship,
    view: View,
    signal: Signal,
    intent: Intent,
    orders: Orders,
    motion: Motion,
    ships: Each[Ship],
) -> None:
    """It leaves in `Intent` the run that she will really make, for her consorts to keep clear of."""
    intent.gently = -1
    if intent.task == Task.NONE:
        orders.row = REST if view.plod and (view.lashed or view.stuck) else orders.row
        return
    turning = intent.heading != ship.heading
    orders.steer = intent.heading if turning else orders.steer
    course = ship.heading if motion.delay else intent.heading
    sailed, most = sail_speed(battle, view, course), most_hexes(battle, view, motion, course)
    hexes = max(int(intent.hexes), int(motion.hex_first and turning))
    if view.stopping and motion.delay:
        orders.speed = 0
    elif orders.back:
        orders.speed = FULL_SPEED if hexes > most else 100 * hexes
    else:
        orders.speed = 100 * hexes if (hexes < most) | (not intent.hexes) else orders.speed
    if signal.speed and intent.task != Task.FLIGHT:
        binds = signal.duty == Duty.COURSE or signal.speed < speed_with(view, sailed, motion.rowed)
        orders.speed = min(orders.speed, signal.speed) if binds else orders.speed
    intent.hexes = 0 if orders.back else min(most, (orders.speed + motion.carry) // 100)
    if view.plod:
        # She needs way on both headings, if she must make a hex before she turns.
        drawing = min(sailed, sail_speed(battle, view, ship.heading)) if motion.hex_first else sailed
        _call_the_stroke(ship, view, intent, orders, motion, drawing, turning, ships)
    rowed = view.strokes[max(REST, orders.row)]
    best = max(view.strokes[SPRINT], speed_with(view, sailed, rowed) if view.together else 0) if rowed else sailed
    pace = speed_with(view, sailed, rowed) if view.together or not rowed else int(rowed)
    gently = best * figures.gently // 100
    intent.gently = gently if (min(orders.speed, pace) > gently) & (intent.hexes != 0) else -1


@inlined
def _call_the_stroke(
    ship: Ship,
    view: View,
    intent: Intent,
    orders: Orders,
    motion: Motion,
    sailed: int,
    turning: bool,
    ships: Each[Ship],
) -> None:
    """The easiest that makes the run, and none if the sail will. A rammer keeps way on her as he waits."""
    stroke, poised = int(intent.stroke), False
    if intent.tactic == Doctrine.RAMMER and not orders.back:
        foe = ships[intent.foe]
        apart = range_to(ship, foe)
        facing = 4 * to_abeam(foe.q - ship.q, foe.r - ship.r, intent.heading) >= 3 * apart
        poised = facing and 100 * apart <= 2 * view.strokes[SPRINT] and intent.task == Task.SETTLED
    # A galley that keeps a new course for a time counts only rounds under way, and under sail cannot stop at once.
    paddles = motion.holds and (view.steady > 0 or turning or view.top > 0)
    harmless = motion.carry + PADDLE < 100 or motion.offing > 1  # it may complete a hex
    if not orders.speed and (paddles or poised) and harmless and not orders.anchor:
        orders.speed = PADDLE
    wanted = min(int(orders.speed), speed_with(view, sailed, view.strokes[stroke]))
    needs_oars = orders.back or (motion.holds and (turning or wanted < min(100, sailed) or not sailed))
    while (
        orders.ram == NOBODY
        and stroke > (needs_oars or poised)
        and speed_with(view, sailed, view.strokes[stroke - 1]) >= wanted
    ):
        stroke -= 1
    spent = motion.holds and view.endurance[NORMAL] <= 1  # a few rounds on the oars cost less than the long rest
    orders.row = REST if spent else stroke
    if motion.holds and not orders.row:
        orders.speed = orders.speed if view.top else FULL_SPEED


@phase_in_action
def keep_clear(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    orders: Orders,
    motion: Motion,
    ships: Each[Ship],
    views: Each[View],
    intents: Each[Intent],
    neighbours: Each[Neighbour],
) -> None:
    """With a ship that may be in his way, he keeps to a speed at which meeting her would only stop him."""
    intent, view = intents[ship.index], views[ship.index]
    if intent.gently < 0 or not sea.alongside:
        return
    course = ship.heading if motion.delay else intent.heading
    ramming = orders.ram != NOBODY or (view.ram_ready and not view.plod and intent.tactic != Doctrine.RUNNER)
    if someone_in_the_way(battle, ship, course, motion.zig, intent.hexes, ramming, ships, views, intents, neighbours):
        orders.speed, orders.ram = intent.gently // 100 * 100 or intent.gently, NOBODY
