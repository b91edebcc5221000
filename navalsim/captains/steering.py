"""Handling a ship: the course and the speed that put her where her captain wants to be.

He plans for where both ships will be when a turn takes effect, picks each round's speed to end it with the enemy
abeam, wears in two steps rather than tack, and grows bolder while no shots are fired.
"""

from typing import NamedTuple

from navalsim.captains.reckoning import Aims, run, to_abeam, worth
from navalsim.engine.core import Battle, Orders, Ship, in_action
from navalsim.engine.dice import whim
from navalsim.engine.hexes import advance, distance, points_between, turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.rulebooks.orders import NOBODY
from navalsim.rules.batteries import Arc
from navalsim.rules.command import Command, Doctrine, Intent
from navalsim.rules.view import View, sail_speed
from navalsim.rules.way import Way
from navalsim.rules.wind import changes_tack

HAND = purpose("helm_tie")
BROADSIDE = 10_000  # the worth of a full broadside at one percent
STATION = 3  # hexes astern of the next ahead
LOOKS = 4  # positions that he weighs along a new course


class Quarry(NamedTuple):
    """What he steers by: an enemy, a place, or his station in the line."""

    dq: int
    dr: int
    heading: int
    least: int  # the hexes a round that she may be expected to make
    most: int


@phase
def shape_course(
    battle: Battle,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    way: Way,
    ships: Each[Ship],
    views: Each[View],
) -> None:
    view = views[ship.index]
    if intent.tactic == Doctrine.AUTO or view.stuck:
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    hers = views[foe.index]
    aims, quarry = _aims(battle, ship, view, command, intent, foe, hers), _enemy(battle, ship, foe, hers)
    if command.has_goal:
        aims, quarry = (
            Aims(0, 0, 8 * BROADSIDE, 0, 0),
            _quarry(command.goal_q - ship.q, command.goal_r - ship.r, 0, 0, 0),
        )
    elif (
        intent.tactic == Doctrine.LINE
        and command.leader != NOBODY
        and in_action(ships[command.leader])
        and ships[command.leader].speed >= 100
    ):
        aims, quarry = Aims(0, 0, 8 * BROADSIDE, 0, 0), _station(ship, ships[command.leader])
    heading = ship.heading
    if view.oar_swing if intent.stroke else view.swing:
        wanted = _best_heading(battle, ship, view, hers, intent.stroke, aims, quarry)
        if wanted != ship.heading:
            orders.steer = wanted
            heading = wanted if intent.stroke or not view.delay else heading
    if aims.pull > 0:
        then = view.turning_to if view.turning_in == 1 else heading
        best = pace(battle, view, intent.stroke, heading)
        hexes = _best_speed(
            view,
            hers,
            aims,
            quarry,
            heading,
            way.zig,
            (best + way.carry) // 100,
            then,
            pace(battle, view, intent.stroke, then) // 100,
        )
        if 100 * hexes < best:
            orders.speed = 100 * hexes


@inlined
def _quarry(dq: int, dr: int, heading: int, least: int, most: int) -> Quarry:
    """As a kernel's arguments, the fields all become one type of integer."""
    return Quarry(dq, dr, heading, least, most)


@inlined
def pace(battle: Battle, view: View, stroke: int, heading: int) -> int:
    """Her best speed on a heading."""
    sailed = sail_speed(battle, view, heading)
    if not stroke:
        return sailed
    return int(view.strokes[stroke]) + (sailed // 2 if view.rows_and_sails else 0)


@inlined
def _aims(battle: Battle, ship: Ship, view: View, command: Command, intent: Intent, foe: Ship, hers: View) -> Aims:
    guns = BROADSIDE // max(1, view.power[Arc.BROADSIDE])
    danger = BROADSIDE // max(1, hers.power[Arc.BROADSIDE], view.power[Arc.BROADSIDE] // 2)
    caution = 0 if hers.stuck else danger * max(0, 75 - 3 * battle.quiet // 2) // 100
    if intent.tactic == Doctrine.RUNNER:
        return Aims(guns // 4, danger // 2, -4 * BROADSIDE, 0, -40 * BROADSIDE)
    if intent.tactic == Doctrine.BOARDER or intent.tactic == Doctrine.RAMMER:
        return Aims(guns // 8, caution // 4, 6 * BROADSIDE, 1, 40 * BROADSIDE)
    shy = hers.ram_stroke > 0 or 2 * hers.fighters >= 3 * view.fighters
    pull = 6 * BROADSIDE if command.range else BROADSIDE + BROADSIDE * min(battle.quiet, 60) // 30
    return Aims(guns, caution, pull, max(1, command.range), -60 * BROADSIDE if shy else 0)


@inlined
def _enemy(battle: Battle, ship: Ship, foe: Ship, hers: View) -> Quarry:
    """An enemy who fights will spill wind to keep him abeam, though not so neatly as he might fear."""
    dq, dr, made = foe.q - ship.q, foe.r - ship.r, (foe.speed + 50) // 100
    if hers.stuck or hers.lashed:
        return _quarry(dq, dr, foe.heading, 0, 0)
    best = max(sail_speed(battle, hers, foe.heading), hers.strokes[2]) // 100
    made = best if battle.round == 1 else min(made, best)
    if not hers.merchant and to_abeam(-dq, -dr, foe.heading) > -2 * best:
        return _quarry(dq, dr, foe.heading, min(best, (made + 2) // 2), (made + best + 1) // 2)
    return _quarry(dq, dr, foe.heading, made, made)


@inlined
def _station(ship: Ship, leader: Ship) -> Quarry:
    astern_q, astern_r = run(leader.heading, -STATION)
    made = (leader.speed + 50) // 100
    return _quarry(leader.q + astern_q - ship.q, leader.r + astern_r - ship.r, leader.heading, made, made)


@inlined
def _sail_on(
    quarry: Quarry, dq: int, dr: int, heading: int, most: int, rounds: int, running: bool
) -> tuple[int, int, int]:
    """Where the quarry lies after so many rounds, each ship keeping the other abeam if she can; and his speed."""
    her_run = min(max(to_abeam(-dq, -dr, quarry.heading), rounds * quarry.least), rounds * quarry.most)
    her_q, her_r = run(quarry.heading, her_run)
    dq, dr = dq + her_q, dr + her_r
    our_run = rounds * most if running else min(max(to_abeam(dq, dr, heading), rounds), rounds * most)
    our_q, our_r = run(heading, our_run)
    return dq - our_q, dr - our_r, our_run


@kernel
def _best_heading(battle: Battle, ship: Ship, view: View, hers: View, stroke: int, aims: Aims, quarry: Quarry) -> int:
    swing = view.oar_swing if stroke else view.swing
    delay, risk = (0, view.oar_risk) if stroke else (view.delay, view.risk)
    running, now = aims.pull < 0, pace(battle, view, stroke, ship.heading) // 100
    dq, dr, _ = _sail_on(quarry, quarry.dq, quarry.dr, ship.heading, now, delay, running)
    # Far off, he looks as far ahead as it will take to get there.
    stride = 1 if not delay else 2
    stride = max(stride, min(12, distance(dq, dr) // (LOOKS * max(1, now))), 4 * running)
    downwind = turn(battle.wind, 6)
    worn_q, worn_r, _ = _sail_on(quarry, dq, dr, downwind, pace(battle, view, stroke, downwind) // 100, delay, running)
    hand = 2 * whim(battle, ship, HAND, 2) - 3
    best, most = ship.heading, -(1 << 62)
    for points in range(-min(swing, 5), swing + 1):
        heading = turn(ship.heading, hand * points)
        speed = pace(battle, view, stroke, heading)
        wears = delay > 0 and changes_tack(ship.heading, heading, battle.wind)
        if not speed:
            continue
        at_q, at_r, value = (worn_q, worn_r, 0) if wears else (dq, dr, 0)
        for look in range(LOOKS):
            rounds = stride if look or stride > 2 else 1
            at_q, at_r, hexes = _sail_on(quarry, at_q, at_r, heading, (speed + 50) // 100, rounds, running)
            value += (6 - look) * worth(
                aims, view, hers, at_q, at_r, heading, quarry.heading, hexes if rounds == 1 else hexes >> 1
            )
        if points:
            value -= (1 + wears) * (1 + risk) * (10 * BROADSIDE + abs(aims.pull) * stride * 2)
        if wears:
            value -= abs(value) // 4 * (stride <= 2)
        if value > most:
            best, most = downwind if wears else heading, value
    return best if most > -(1 << 61) else _pay_off(battle, ship, swing)


@inlined
def _pay_off(battle: Battle, ship: Ship, swing: int) -> int:
    """With no course in reach that she can sail, she turns as far from the wind as she may."""
    downwind = turn(battle.wind, 6)
    points = min(swing, points_between(ship.heading, downwind))
    return turn(ship.heading, points if turn(downwind, -ship.heading) < 6 else -points)


@kernel
def _best_speed(
    view: View, hers: View, aims: Aims, quarry: Quarry, heading: int, zig: int, most: int, then: int, most_then: int
) -> int:
    """The run that is best at the end of this round, whether she slows or not, and leaves a good next round."""
    slow_q, slow_r = run(quarry.heading, quarry.least)
    fast_q, fast_r = run(quarry.heading, quarry.most)
    mid_q, mid_r = (slow_q + fast_q) >> 1, (slow_r + fast_r) >> 1
    if distance(quarry.dq, quarry.dr) > 12 + most + quarry.most or not (aims.guns or aims.caution):
        return min(max(to_abeam(quarry.dq + mid_q, quarry.dr + mid_r, heading), 1), max(1, most))
    best, greatest = max(1, most), -(1 << 62)
    for hexes in range(most, 0, -1):
        our_q, our_r = advance(heading, zig, hexes)
        dq, dr = quarry.dq - our_q, quarry.dr - our_r
        value = worth(aims, view, hers, dq + slow_q, dr + slow_r, heading, quarry.heading, hexes)
        value += worth(aims, view, hers, dq + fast_q, dr + fast_r, heading, quarry.heading, hexes)
        next_q, next_r, next_run = _sail_on(quarry, dq + mid_q, dr + mid_r, then, most_then, 1, False)
        value += worth(aims, view, hers, next_q, next_r, then, quarry.heading, next_run)
        if value > greatest:
            best, greatest = hexes, value
    return best
