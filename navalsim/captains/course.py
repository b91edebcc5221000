"""Choosing a course: he plans for where both ships will be when the turn takes effect, and wears rather than tack."""

from navalsim.captains.reckoning import BROADSIDE, Aims, Quarry, must_beat, pace, run, sailing_distance, to_abeam, worth
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import whim
from navalsim.engine.hexes import distance, headings_between, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.mechanics.motion.putting_over import towards

HAND = purpose("helm_tie")
NO_COURSE = -(1 << 62)
HARD_OVER, HARD_OVER_WORTH = 4, 700 * BROADSIDE  # points, and what such a turn is worth to him
NEAR = 24  # hexes
LOOKS = 3  # positions that he weighs along each course


@kernel
def best_heading(
    battle: BattleState, ship: Ship, view: View, hers: View, stroke: int, aims: Aims, quarry: Quarry
) -> int:
    """The heading to order now."""
    swing = view.oar_swing if stroke else view.swing
    delay, risk = (0, view.oar_risk) if stroke else (view.delay, view.risk)
    running, now = aims.pull < 0, pace(battle, view, stroke, ship.heading) // 100
    dq, dr = _sail_on(quarry, quarry.dq, quarry.dr, ship.heading, now, delay, running)
    downwind, tack = turn(battle.wind, 6), turn(ship.heading, -battle.wind)
    worn_q, worn_r = _sail_on(quarry, dq, dr, downwind, view.top // 100, delay, running)
    # Rounds between his looks. Far off, he looks as far ahead as it will take to get there.
    stride = max(1 + (delay > 0), min(16, distance(dq, dr) // (LOOKS * max(1, now))), 5 * running)
    first = stride if stride > 2 else 1
    # An enemy who is manoeuvring too will not hold her course that long: the best guess is that she stays near.
    her_run = stride * quarry.most if quarry.least == quarry.most else stride * quarry.most // (5 if delay else 2)
    her_q, her_r = run(quarry.heading, her_run)
    first_q, first_r = run(quarry.heading, her_run * first // stride)
    turn_cost = (1 + risk) * (10 * BROADSIDE + 2 * stride * abs(aims.pull))
    # The admiral's habit: in a gun fight, put the helm hard over towards her, and so keep circling close.
    towards_her = 1 if to_abeam(dq, dr, turn(ship.heading, 3)) > 0 else -1
    circling = HARD_OVER_WORTH * (
        delay > 0 and aims.guns != 0 and aims.contact <= 0 and not running and distance(dq, dr) <= NEAR
    )
    # Close in, a slight turn is not worth the wait and the risk, and the third look is too far ahead to tell.
    close_fight = circling > 0 and stride <= 2 and now > 0
    # Nor does it for a ship that can turn again next round.
    looks = LOOKS - (close_fight or (not delay and stride <= 2))
    beating = not (stroke or running or view.polar[0] or close_fight) and (distance(dq, dr) > NEAR or not aims.guns)
    if beating and now and quarry.most == 0 and must_beat(battle, ship.heading, dq, dr):
        return ship.heading
    hand, reach = 2 * whim(battle, ship, HAND, 2) - 3, swing if stroke and not view.needs_way else 6
    best, most = ship.heading if stroke else downwind, NO_COURSE
    for points in range(-min(reach, 5), reach + 1):
        # Of the headings that she cannot reach this round, every other one is enough to steer by.
        if not delay and abs(points) > swing and (abs(points) - swing) & 1 == battle.round & 1:
            continue
        heading = turn(ship.heading, hand * points)
        if close_fight and 0 < abs(points) < 3:
            continue
        speed = (pace(battle, view, stroke, heading) + 99) // 100
        wears = not (stroke or view.polar[0]) and tack > 0 and (tack - 6) * (turn(heading, -battle.wind) - 6) < 0
        if not speed or (wears and delay > 0 and headings_between(heading, battle.wind) > 3):
            continue
        at_q, at_r = (worn_q + first_q, worn_r + first_r) if wears else (dq + first_q, dr + first_r)
        value, rounds = -turn_cost * ((points != 0) + wears), first
        value += circling * (hand * points * towards_her >= HARD_OVER)
        for look in range(looks):
            hurries = running or (beating and must_beat(battle, heading, at_q, at_r))
            hexes = rounds * speed if hurries else min(max(to_abeam(at_q, at_r, heading), rounds), rounds * speed)
            our_q, our_r = run(heading, hexes)
            at_q, at_r, slow = at_q - our_q, at_r - our_r, hexes <= view.slow * rounds
            value += (6 - look + 2 * (LOOKS - looks)) * worth(
                aims, view, hers, at_q, at_r, heading, quarry.heading, slow
            )
            if beating:
                value -= (6 - look) * aims.pull * (sailing_distance(at_q, at_r, battle.wind) - distance(at_q, at_r))
            at_q, at_r, rounds = at_q + her_q, at_r + her_r, stride
        if not delay and abs(points) > swing:
            # A ship that turns by degrees loses ground for each round that it takes.
            value -= 4 * abs(aims.pull) * now * (abs(points) - swing) // swing
        if value > most:
            best, most = heading, value
    if stroke or view.polar[0]:  # the wind is nothing to her, so she takes the shorter way round
        return towards(ship.heading, best, swing)
    return first_step(battle, ship, best, swing, delay)


@inlined
def first_step(battle: BattleState, ship: Ship, heading: int, swing: int, delay: int) -> int:
    """Under sail the way to the other tack is round by the stern, unless she can go about at once."""
    old, new = turn(ship.heading, -battle.wind), turn(heading, -battle.wind)
    if not delay and headings_between(ship.heading, heading) <= swing:
        return heading
    if delay:
        return turn(battle.wind, 6) if old and (old - 6) * (new - 6) < 0 else heading
    points = new - old if old or new <= 6 else new - 12
    return turn(ship.heading, min(max(points, -swing), swing))


@inlined
def _sail_on(quarry: Quarry, dq: int, dr: int, heading: int, most: int, rounds: int, running: bool) -> tuple[int, int]:
    """Where the quarry lies after so many rounds, each ship keeping the other abeam if she can."""
    her_run = min(max(to_abeam(-dq, -dr, quarry.heading), rounds * quarry.least), rounds * quarry.most)
    her_q, her_r = run(quarry.heading, her_run)
    dq, dr = dq + her_q, dr + her_r
    our_run = rounds * most if running else min(max(to_abeam(dq, dr, heading), rounds), rounds * most)
    our_q, our_r = run(heading, our_run)
    return dq - our_q, dr - our_r
