"""The helm once his enemy is in reach: whether to circle her, lie to, wait, or make the move of most worth."""

from navalsim.captains.answers import Answer
from navalsim.captains.command import Command, Doctrine, Intent, Task
from navalsim.captains.navigator.charts import Offing, Sheet
from navalsim.captains.navigator.geometry import run, to_abeam
from navalsim.captains.navigator.motion import Motion, favoured_hand
from navalsim.captains.navigator.waters import Waters, open_between
from navalsim.captains.veteran.circling import NEAR, next_course
from navalsim.captains.veteran.guesses import Guess, guess_her_move, her_speeds
from navalsim.captains.veteran.lying_to import bears, may_heave_to
from navalsim.captains.veteran.moves import CLOSE, Course, best_move, best_run
from navalsim.captains.veteran.worth import Aims, before_her_bow, fears_her_ram, load, set_aims
from navalsim.captains.view import LONGEST_RANGE, View
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import distance
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.waters.current import Current
from navalsim.mechanics.waters.sea import Sea, Sounding, shoal_between

PAUSE = purpose("pause")
APPROACH = 48  # hexes within which a ship that waits for her turns is steered to get the first broadside
REPLAN_ROUNDS = 3  # a turn that takes rounds to tell is not worth planning afresh in every one
STALE = 20  # silent rounds, after which he leaves it to the navigator to bring her into range
STALLED = 6  # likewise, for a ship that turns at once and has no shot in prospect
LAND_ONLY = -30_000  # as a draft


@phase_in_action
def fight(
    battle: BattleState,
    sea: Sea,
    current: Current,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    motion: Motion,
    sheet: Sheet,
    ships: Each[Ship],
    views: Each[View],
    chart: Each[Sounding],
    offings: Each[Offing],
    wants: Each[Aims],
    guesses: Each[Guess],
    courses: Each[Course],
    answers: Each[Answer],
) -> None:
    """If he settles nothing here, the navigator closes the enemy."""
    if intent.task != Task.ATTACK:
        return
    view, foe, hers, aims = views[ship.index], ships[intent.foe], views[intent.foe], wants[0]
    apart, gunner = range_to(ship, foe), intent.tactic == Doctrine.GUNNER
    if intent.tactic == Doctrine.RAMMER and (hers.moored or battle.quiet > STALE):
        return  # there is nothing to wait for
    if intent.tactic == Doctrine.RAMMER and sea.alongside and fears_her_ram(battle, hers) and before_her_bow(ship, foe):
        return  # the navigator takes him wide of her ram
    reach = max(ship.reach, foe.reach, CLOSE) if gunner else CLOSE
    least, most = her_speeds(battle, ship, foe, hers)
    circling = motion.delay > 0 and gunner and view.heaviest > 0 and motion.step > 0
    circling = circling and apart <= _circling_range(battle, ship, motion, least, most)
    if apart > reach + most + motion.top // 100 + 1 and not circling:
        return
    waters = Waters(sea, offings, sheet, motion)
    parted = sea.rows > 0 and not open_between(waters, ship.q, ship.r, foe.q, foe.r)
    if parted and (not gunner or apart > ship.reach or shoal_between(sea, chart, ship, foe, LAND_ONLY)):
        return  # across a shoal he can still shoot, but nothing else
    lies_still = (hers.moored or not hers.top + hers.plod) and not foe.speed
    if motion.delay and gunner and lies_still and may_heave_to(ship, view, foe, hers, current):
        intent.task, orders.anchor = Task.SETTLED, current.speed > 0 and hers.moored
        intent.hexes = ship.speed > 100
        return
    if (
        not motion.delay
        and apart <= CLOSE
        and battle.quiet > STALLED
        and foe.speed
        and whim(battle, ship, PAUSE, 3) == 1
    ):
        intent.task = Task.SETTLED  # two who think alike could dodge each other for ever, so now and then he waits
        return
    count, replans = guess_her_move(battle, ship, foe, hers, least, most, guesses), battle.round % REPLAN_ROUNDS == 1
    if circling and not (replans and motion.swing):
        hexes = min(max(to_abeam(guesses[0].dq, guesses[0].dr, ship.heading), 1), motion.top // 100 + 1)
        run_q, run_r = run(ship.heading, hexes)
        if distance(guesses[0].dq - run_q, guesses[0].dr - run_r) > reach and not (sea.rows or motion.hulls):
            intent.hexes, intent.task = hexes, Task.SETTLED  # nobody can fire this round, so he only closes
            return
    set_aims(battle, sea.alongside, ship, view, command, intent, foe, hers, aims)
    if circling and motion.swing and replans:
        load(aims, view, hers, False)
        intent.heading = next_course(waters, ship, view, foe, hers, aims, least, most, favoured_hand(battle, ship))
    if motion.delay:
        heading, hexes, ends_at = best_run(battle, waters, ship, view, hers, aims, guesses, count)
    else:
        heading, hexes, ends_at = best_move(
            battle, waters, ship, view, hers, aims, guesses, count, reach, courses, answers
        )
    in_range = view.hit[min(ends_at, LONGEST_RANGE + 1)] > 0 or ends_at < aims.range
    engaged = in_range if gunner else ends_at <= max(aims.range, sea.alongside) + (not motion.delay)
    if circling or (engaged and motion.delay):
        intent.hexes, intent.paced, intent.task = hexes, True, Task.SETTLED.value if circling else intent.task
    elif not motion.delay and (engaged or (gunner and ends_at <= reach and battle.quiet <= STALLED)):
        if battle.quiet <= STALE or hexes or heading != ship.heading:
            intent.heading, intent.hexes, intent.task = heading, hexes, Task.SETTLED
        stays = bears(view, foe.q - ship.q, foe.r - ship.r, ship.heading)
        orders.anchor = current.speed > 0 and hers.moored and gunner and stays and not hexes and not ship.creature


@inlined
def _circling_range(battle: BattleState, ship: Ship, motion: Motion, least: int, most: int) -> int:
    """It is short if she is running about as fast as he can, or if nothing has come of his circling."""
    if battle.quiet > 2 * STALE or (least == most and 4 * (100 * most + 50) >= 3 * motion.top):
        return ship.reach
    return APPROACH if most and battle.quiet <= STALE else NEAR
