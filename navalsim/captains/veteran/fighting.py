"""The helm once his enemy is in reach: the heading and the run that end the round in the place of most worth.

He does not know her orders, so he weighs each of his own against a few guesses at hers.
"""

from navalsim.captains.command import Command, Doctrine, Intent, Task
from navalsim.captains.navigator.charts import Offing, Sheet
from navalsim.captains.navigator.geometry import run, to_abeam, to_starboard
from navalsim.captains.navigator.motion import NEVER, Motion, favoured_hand, most_hexes, pace_on
from navalsim.captains.navigator.waters import Waters, open_between, room
from navalsim.captains.veteran.circling import NEAR, next_course
from navalsim.captains.veteran.lying_to import bears, may_heave_to
from navalsim.captains.veteran.worth import (
    VOLLEY,
    Aims,
    angle_of,
    before_her_bow,
    fears_her_ram,
    load,
    look_a_round_ahead,
    set_aims,
    worth,
)
from navalsim.captains.view import LONGEST_RANGE, View, heaviest, sail_speed, speed_with, usual_turn
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.dice import whim
from navalsim.engine.hexes import advance, bearing, distance, off_the_bow, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I32, Each, Shared
from navalsim.mechanics.motion.strokes import BATTLE
from navalsim.mechanics.waters.current import Current
from navalsim.mechanics.waters.sea import Sea, Sounding, shoal_between

PAUSE = purpose("pause")
APPROACH = 48  # hexes within which a ship that waits for her turns is steered to get the first broadside
REPLAN_ROUNDS = 3  # a turn that takes rounds to tell is not worth planning afresh in every one
STALE = 20  # silent rounds, after which he leaves it to the navigator to bring her into range
STALLED = 6  # likewise, for a ship that turns at once and has no shot in prospect
CLOSE = 4  # hexes: within this, a wrong guess at her move is costly
GUESSES = 4
MANY = 4  # hexes: at long range, of more runs than this he tries every other one
UPSET = VOLLEY  # the most that a move is likely to gain by her doing something else, for each percent that hits
LAND_ONLY = -30_000  # as a draft
FIDGET = 20  # against each point of a turn, and a percent of risk in it counts for `VOLLEY`
NO_WAY_ON = 3 * VOLLEY  # against a heading that she cannot go on along


class Guess(Shared):
    """Working space: where his enemy may end the round, as seen from where he is now."""

    dq: I32
    dr: I32
    heading: I32
    weight: I32

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return GUESSES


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
    least, most = _her_speeds(battle, ship, foe, hers)
    circling = motion.delay > 0 and gunner and heaviest(view) > 0 and motion.step > 0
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
    count, replans = _guess(battle, ship, foe, hers, least, most, guesses), battle.round % REPLAN_ROUNDS == 1
    if circling and not (replans and motion.swing):
        hexes = min(max(to_abeam(guesses[0].dq, guesses[0].dr, ship.heading), 1), motion.top // 100 + 1)
        run_q, run_r = run(ship.heading, hexes)
        if distance(guesses[0].dq - run_q, guesses[0].dr - run_r) > reach and not (sea.rows or motion.hulls):
            intent.hexes, intent.task = hexes, Task.SETTLED  # nobody can fire this round, so he only closes
            return
    guns, caution = set_aims(battle, sea.alongside, ship, view, command, intent, foe, hers, aims)
    hand = favoured_hand(battle, ship) if motion.swing else 1
    if circling and motion.swing and replans:
        load(aims, view, hers, guns, caution, False)
        intent.heading = next_course(waters, ship, view, foe, hers, aims, least, most, hand)
    load(aims, view, hers, guns, caution, True)
    if not motion.delay:
        look_a_round_ahead(aims, view, hers, guns, caution)
    heading, hexes, ends_at = _best_move(battle, waters, ship, view, hers, aims, guesses, count, reach, hand)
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


@inlined
def _her_speeds(battle: BattleState, ship: Ship, foe: Ship, hers: View) -> tuple[int, int]:
    """The least and the most hexes a round to expect of her. An enemy who fights will slow to keep him abeam."""
    if hers.stuck or hers.lashed or hers.moored:
        return 0, 0
    best = speed_with(hers, sail_speed(battle, hers, foe.heading), hers.strokes[BATTLE]) // 100
    made = best if battle.round == 1 else min((foe.speed + 50) // 100, best)
    if hers.merchant or not made or to_abeam(ship.q - foe.q, ship.r - foe.r, foe.heading) < -2 * best:
        return made, made
    return 1, (made + best + 1) >> 1


@inlined
def _guess(battle: BattleState, ship: Ship, foe: Ship, hers: View, least: int, most: int, guesses: Each[Guess]) -> int:
    """The likeliest comes first. Gives how many there are."""
    dq, dr = foe.q - ship.q, foe.r - ship.r
    abeam = min(max(to_abeam(-dq, -dr, foe.heading), least), most)
    if hers.stuck or hers.lashed or hers.moored or (hers.delay and not hers.strokes[BATTLE]):
        _write(guesses[0], dq, dr, foe.heading, abeam, 2)
        _write(guesses[1], dq, dr, foe.heading, least + most - abeam, 1)
        return 1 + (least < most)
    made = most if battle.round == 1 else min((foe.speed + 50) // 100, most)
    points = min(usual_turn(foe, hers), 2) * (1 if to_starboard(-dq, -dr, foe.heading) > 0 else -1)
    _write(guesses[0], dq, dr, foe.heading, made, 3)
    _write(guesses[1], dq, dr, turn(foe.heading, points), made, 2)
    _write(guesses[2], dq, dr, turn(foe.heading, -points), made, 1)
    _write(guesses[3], dq, dr, foe.heading, abeam if abeam != made else least + most - made, 1)
    return GUESSES


@inlined
def _write(guess: Guess, dq: int, dr: int, heading: int, hexes: int, weight: int) -> None:
    run_q, run_r = run(heading, hexes)
    guess.dq, guess.dr, guess.heading, guess.weight = dq + run_q, dr + run_r, heading, weight


@inlined
def _best_move(
    battle: BattleState,
    waters: Waters,
    ship: Ship,
    view: View,
    hers: View,
    aims: Aims,
    guesses: Each[Guess],
    count: int,
    reach: int,
    hand: int,
) -> tuple[int, int, int]:
    """The heading, the run, and the range at which it most likely ends."""
    motion, likely = waters.motion, guesses[0]
    swing, weights = 0 if motion.delay else int(motion.swing), 0
    for number in range(count):
        weights += guesses[number].weight
    best, best_hexes, ends_at, greatest = int(ship.heading), 0, 0, -NEVER
    for points in range(-min(swing, 5), swing + 1):
        heading = turn(ship.heading, hand * points)
        first = int(motion.hex_first and points != 0)
        most = most_hexes(battle, view, motion, heading)
        if first and not (most and most_hexes(battle, view, motion, ship.heading)):
            continue
        from_q, from_r = advance(ship.heading, motion.zig, first)
        clear = first + room(waters, ship.q + from_q, ship.r + from_r, heading, motion.zig ^ first, most + 1 - first)
        least = max(first, motion.delay > 0)
        cost = (FIDGET * abs(points) + VOLLEY * view.oar_risk * motion.holds * (points != 0)) * weights
        longest = max(least, min(most, clear))
        stride = 2 if longest > MANY and distance(likely.dq, likely.dr) > CLOSE + 2 and not motion.delay else 1
        for step in range(0, longest - least + stride, stride):
            hexes = max(least, longest - step)
            run_q, run_r = advance(heading, motion.zig ^ first, hexes - first)
            run_q, run_r = run_q + from_q, run_r + from_r
            dq, dr, slow = likely.dq - run_q, likely.dr - run_r, hexes <= view.slow
            apart = distance(dq, dr)
            value = worth(aims, view, hers, dq, dr, heading, likely.heading, slow)
            promising = weights * value + (weights - likely.weight) * UPSET * view.usual_hit > greatest + cost
            if apart <= (CLOSE if motion.delay else reach + 2) and (promising or motion.delay or apart <= 1):
                value *= likely.weight
                for number in range(1, count):
                    guess = guesses[number]
                    at_q, at_r = guess.dq - run_q, guess.dr - run_r
                    value += guess.weight * worth(aims, view, hers, at_q, at_r, heading, guess.heading, slow)
            else:
                value *= weights
            if not motion.delay:
                value += weights * _placed_to_go_on(motion, aims, dq, dr, heading, hexes, hexes < clear) - cost
            if value > greatest:
                best, best_hexes, ends_at, greatest = heading, hexes, apart, value
    return best, best_hexes, ends_at


@inlined
def _placed_to_go_on(motion: Motion, aims: Aims, dq: int, dr: int, heading: int, hexes: int, has_room: bool) -> int:
    """For heading the way that he wants the range to go, with water ahead, a wind, and a turn earned."""
    value = 0 if has_room and pace_on(motion, heading) else -NO_WAY_ON
    apart = distance(dq, dr)
    angle = angle_of(dq, dr, heading) if apart <= LONGEST_RANGE else abs(off_the_bow(bearing(dq, dr), heading))
    off = min(angle, 24 - angle)
    if apart > aims.range + 1 or (apart and aims.pull > VOLLEY and aims.contact and aims.range <= CLOSE):
        value -= aims.pull * off // 4
    elif 0 < apart < aims.range - 1:
        value -= aims.pull * (12 - off) // 4
    return value + (FIDGET if motion.arc and (not hexes or 100 * hexes >= motion.arc) else 0)
