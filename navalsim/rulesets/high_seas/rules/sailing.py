"""Under sail: speed, changes of course on a timer, heaving to, getting under way, and anchors."""

from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.dice import roll, throw
from navalsim.engine.hexes import headings_between
from navalsim.engine.journal import HEADING, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Dice, Flag, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew, working_hands
from navalsim.mechanics.motion.mooring import ANCHORED, GETTING_UNDER_WAY, WEIGHING_ANCHOR
from navalsim.mechanics.motion.way import (
    SPEED,
    STEER,
    Held,
    LyingStill,
    Refusal,
    Way,
    go_ahead,
    lies_at_rest,
    refuse,
    refuse_too_fast,
)
from navalsim.mechanics.weather.wind import TACKING, Wind, changes_tack, course_percent

from .irons import Irons, Mishap, risk_irons
from .refusals import Hindrance
from .rigging import Rig

MANEUVER, HEAVE_TO, UNDER_WAY, WEIGH = map(purpose, ("maneuver", "heave_to", "under_way", "weigh_anchor"))
MANEUVER_BEGUN = event("maneuver_begun", heading=HEADING, rounds=int, roll=int, modifier=int, tacks=bool)
CAME_ABOUT = event("came_about", heading=HEADING, tacks=bool)
HEAVING_TO, HOVE_TO = event("heaving_to", rounds=int), event("hove_to")


class Sailing(Table):
    tack_factor: I32
    least_speed_percent: I32
    heave_to_rounds: Dice
    under_way_rounds: Dice
    weigh_anchor_rounds: Dice


class Sails(ShipRecord):
    base_speed: I16  # in hundredths of an inch, after maintenance
    bonus_percent: I16  # from a friendly gust of wind, or (negative) from what she drags
    maneuver_rounds: I16
    task_rounds: I16  # left of heaving to, gathering way or weighing anchor
    task_length: I16
    task_speed: I16  # what she made when she began to heave to
    from_rest: I16  # under oars: 0 if she is under way, else 1 and the rounds that she has rowed since she lay at rest
    idle_rounds: I16  # that she has lain on her oars
    die: I8
    handling: I8  # added to the maneuverability roll
    irons_percent: I8
    next_heading: I8
    tacks: Flag  # the maneuver in hand takes her across the wind
    task: I8
    timed: I8  # the task that `task_rounds` was rolled for
    rudderless: Flag
    furled: Flag  # she is under oars alone


# `Sails.task`
SAILING, STOPPING, AT_REST, WEIGHING, GATHERING = range(5)
LONGEST_COUNT = 30_000


@inlined
def top_speed(battle: BattleState, ship: Ship, sails: Sails, rig: Rig, crew: Crew, wind: Wind) -> int:
    """The actual speed, in hundredths of a hex: base and maintenance, then wind, damage, and a friendly gust."""
    if rig.lowered or not rig.masts:
        return 0
    speed = sails.base_speed * int(wind.speed_percent[battle.force]) * rig.rigging // (300 * rig.rigging_full)
    if working_hands(ship, crew) < crew.watch:
        speed = speed * working_hands(ship, crew) // crew.watch
    return max(0, speed * (100 + sails.bonus_percent) // 100)


@inlined
def under_sail(way: Way, sails: Sails, rig: Rig) -> bool:
    """She has canvas set, and is free to move by it."""
    lying = way.held or way.dragged or sails.task == AT_REST or sails.task == WEIGHING
    return rig.masts > 0 and rig.rigging > 0 and not (rig.lowered or sails.furled or lying)


@inlined
def time_the_task(ref: Referee, ship: Ship, sails: Sails, table: Sailing) -> None:
    """A task that she did not begin herself, such as one that a referee has set her, takes its whole time from now."""
    if sails.task != SAILING and sails.task != AT_REST and (sails.timed != sails.task or sails.task_rounds <= 0):
        _begin_afresh(ref, ship, sails, table)


@kernel
def _begin_afresh(ref: Referee, ship: Ship, sails: Sails, table: Sailing) -> None:
    if sails.task == STOPPING:
        sails.task_speed, rounds = ship.speed, throw(ref, ship, HEAVE_TO, table.heave_to_rounds)
    elif sails.task == WEIGHING:
        rounds = throw(ref, ship, WEIGH, table.weigh_anchor_rounds)
    else:
        rounds = throw(ref, ship, UNDER_WAY, table.under_way_rounds)
    _begin(sails, sails.task, rounds)


@phase
def trip_anchors(way: Way, sails: Sails) -> None:
    """After a referee has changed a ship's way: one that is moving is not at anchor."""
    if way.held & Held.ANCHORED and sails.task != AT_REST and sails.task != WEIGHING:
        way.held, way.held_rounds = way.held & ~Held.ANCHORED.value, 0


@inlined
def come_to_rest(way: Way, sails: Sails, table: LyingStill) -> None:
    if lies_at_rest(way, table) and sails.task != WEIGHING:
        sails.task = AT_REST


@inlined
def least_speed(best: int, table: Sailing) -> int:
    return min(100, best * table.least_speed_percent // 100)


@inlined
def may_steer(ship: Ship, way: Way, sails: Sails, rig: Rig) -> bool:
    return not (way.irons or way.held or sails.maneuver_rounds or sails.rudderless) and rig.rigging > 0


@kernel
def steer(ref: Referee, ship: Ship, way: Way, sails: Sails, rig: Rig, heading: int, wind: Wind, table: Sailing) -> None:
    if sails.maneuver_rounds:
        if heading != sails.next_heading:
            refuse(ref, ship, STEER, Hindrance.ALREADY_TURNING)
    elif heading == ship.heading:
        return
    elif not may_steer(ship, way, sails, rig):
        lacking = Refusal.NO_RUDDER.value if sails.rudderless else Hindrance.NO_RIGGING.value
        refuse(
            ref, ship, STEER, Refusal.IN_IRONS.value if way.irons else Refusal.HELD_FAST.value if way.held else lacking
        )
    elif not course_percent(wind, ref.battle, heading):
        point = headings_between(heading, ref.battle.wind) - TACKING
        weather = (
            Hindrance.WIND_TOO_LIGHT.value
            if ref.battle.force < wind.least_force[max(0, point)]
            else Hindrance.WIND_TOO_STRONG.value
        )
        refuse(ref, ship, STEER, Refusal.TOO_CLOSE_TO_THE_WIND.value if point < 0 else weather)
    else:
        begin_maneuver(ref, ship, sails, heading, table)


@inlined
def begin_maneuver(ref: Referee, ship: Ship, sails: Sails, heading: int, table: Sailing) -> None:
    """Start the timer for a change of course. She holds her old course until it runs out."""
    face = roll(ref, ship, MANEUVER, sails.die)
    sails.tacks = changes_tack(ship.heading, heading, ref.battle.wind)
    sails.maneuver_rounds = max(1, face + sails.handling) * (table.tack_factor if sails.tacks else 1)
    sails.next_heading = heading
    note(ref, MANEUVER_BEGUN, ship, heading, sails.maneuver_rounds, face, sails.handling, sails.tacks)


@inlined
def run_maneuver_timer(ref: Referee, ship: Ship, way: Way, sails: Sails, table: Sailing, irons: Irons) -> None:
    """At the end of its last round she comes about, and may find herself in irons."""
    if way.irons or way.held:
        sails.maneuver_rounds = 0
    elif sails.maneuver_rounds:
        sails.maneuver_rounds -= 1
        if not sails.maneuver_rounds:
            ship.heading = sails.next_heading
            note(ref, CAME_ABOUT, ship, ship.heading, sails.tacks)
            percent = sails.irons_percent * (table.tack_factor if sails.tacks else 1)
            risk_irons(ref, ship, way, irons, Mishap.MANEUVER, percent)


@inlined
def make_sail(ref: Referee, ship: Ship, way: Way, sails: Sails, orders: Orders, best: int, table: Sailing) -> None:
    """She spills wind to make the speed ordered, unless she is stopping or starting."""
    pace = max(min(orders.speed, best), least_speed(best, table))
    stop = orders.anchor or orders.speed == 0
    if ref.battle.watched and not stop:
        _refuse_speed(ref, ship, way, sails, orders, best, table)
    if stop or sails.task != SAILING:
        pace = min(
            pace if sails.task == GATHERING and not stop else best,
            _stop_or_start(ref, ship, way, sails, orders, best, table),
        )
    go_ahead(ship, way, pace, best)


@kernel
def _refuse_speed(ref: Referee, ship: Ship, way: Way, sails: Sails, orders: Orders, best: int, table: Sailing) -> None:
    if sails.task == STOPPING:
        refuse(ref, ship, SPEED, Hindrance.HEAVING_TO)
    elif orders.speed < least_speed(best, table):
        refuse(ref, ship, SPEED, Hindrance.NO_STEERAGE_WAY)
    elif not way.held:
        refuse_too_fast(ref, ship, orders, best)


@kernel
def _stop_or_start(ref: Referee, ship: Ship, way: Way, sails: Sails, orders: Orders, best: int, table: Sailing) -> int:
    """The most that she can make this round."""
    stop = orders.anchor or orders.speed == 0
    if stop and (sails.task == SAILING or sails.task == GATHERING):
        sails.task_speed = ship.speed if ref.battle.round > 1 else best
        _begin(sails, STOPPING, throw(ref, ship, HEAVE_TO, table.heave_to_rounds))
        note(ref, HEAVING_TO, ship, sails.task_length)
    elif sails.task == AT_REST and way.held & Held.ANCHORED and not stop:
        _begin(sails, WEIGHING, throw(ref, ship, WEIGH, table.weigh_anchor_rounds))
        note(ref, WEIGHING_ANCHOR, ship, sails.task_length)
    elif sails.task == AT_REST and not (stop or way.held or way.dragged):
        _begin(sails, GATHERING, throw(ref, ship, UNDER_WAY, table.under_way_rounds))
        note(ref, GETTING_UNDER_WAY, ship, sails.task_length)
    task, speed = sails.task, 0
    if task != AT_REST:
        sails.task_rounds -= 1
        if task == STOPPING:
            speed = sails.task_speed * sails.task_rounds // sails.task_length
        elif task == GATHERING:
            speed = gathered(best, sails)
        if not sails.task_rounds:
            sails.task = SAILING if task == GATHERING else AT_REST
            way.held &= ~Held.ANCHORED.value
            if task == STOPPING:
                note(ref, HOVE_TO, ship)
    if orders.anchor and sails.task == AT_REST and not way.held & Held.ANCHORED:
        way.held |= Held.ANCHORED
        note(ref, ANCHORED, ship)
    return speed


@inlined
def gathered(best: int, sails: Sails) -> int:
    """What her sails give so far, if she is getting under way."""
    return best * (sails.task_length - sails.task_rounds) // sails.task_length if sails.task == GATHERING else best


@inlined
def _begin(sails: Sails, task: int, rounds: int) -> None:
    sails.task = sails.timed = task
    sails.task_rounds = sails.task_length = max(1, rounds)


@kernel
def lie_on_oars(ref: Referee, ship: Ship, way: Way, sails: Sails, orders: Orders, table: Sailing) -> None:
    """Oars stop and start a galley at once, so that only her anchor takes time."""
    sails.maneuver_rounds = 0
    if orders.anchor or way.held & Held.ANCHORED:
        sails.task = WEIGHING if sails.task == WEIGHING else AT_REST
        _stop_or_start(ref, ship, way, sails, orders, 0, table)
    elif sails.task != GATHERING:
        sails.from_rest = 1 if sails.task == AT_REST else sails.from_rest
        sails.task = SAILING


@inlined
def count_strokes(sails: Sails, going_ahead: bool, table: LyingStill) -> None:
    """Each round that a galley rows ahead counts towards getting under way. Lying on her oars, she comes to rest."""
    sails.idle_rounds = 0 if going_ahead else min(sails.idle_rounds + 1, LONGEST_COUNT)
    if going_ahead and sails.task == GATHERING:
        sails.task_rounds -= 1
        sails.task = GATHERING if sails.task_rounds else SAILING
    elif going_ahead and sails.from_rest:
        sails.from_rest = min(sails.from_rest + 1, LONGEST_COUNT)
    elif sails.idle_rounds > table.rest_rounds and (sails.task == SAILING or sails.task == GATHERING):
        sails.task, sails.from_rest = SAILING, 1


@kernel
def fill_sail(ref: Referee, ship: Ship, sails: Sails, table: Sailing) -> None:
    """A galley's sail begins to draw. She needs the time to get under way, less what she has rowed since she rested."""
    rowed, sails.from_rest, sails.idle_rounds = sails.from_rest - 1, 0, 0
    if rowed == 0 and sails.task == SAILING:
        sails.task = AT_REST
    elif rowed > 0 and sails.task == SAILING:
        rounds = throw(ref, ship, UNDER_WAY, table.under_way_rounds)
        if rounds > rowed:
            _begin(sails, GATHERING, rounds)
            sails.task_rounds -= rowed
            note(ref, GETTING_UNDER_WAY, ship, sails.task_rounds)
