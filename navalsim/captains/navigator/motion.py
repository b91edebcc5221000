"""How a ship goes this round, by the means that her captain has chosen, and what a turn costs her."""

from typing import Annotated

import numpy as np

from navalsim.captains.answers import Question, given
from navalsim.captains.figures import Figures
from navalsim.captains.navigator.geometry import TWO_HEXES
from navalsim.captains.view import View, sail_speed, speed_with
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import whim
from navalsim.engine.hexes import turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord
from navalsim.mechanics.motion.way import Way

HAND = purpose("helm_tie")
ROUND = 100
NEVER = 1 << 40
CLOSE_HAULED = 2  # points off the wind
MOST_HULLS = 4
HELM_COST = 10  # of any turn, so that he does not fidget between two courses that are as good
SHUFFLE = 3  # hexes that a ship needs to come round in, if she must make one before each turn


class Motion(ShipRecord):
    """Working, from this round's `View`, which explains the four ways of turning."""

    hull_q: Annotated[Ints, np.int32, MOST_HULLS]  # the nearest ships that lie still
    hull_r: Annotated[Ints, np.int32, MOST_HULLS]
    turn_cost: I32  # the time that each turn is expected to lose by going wrong
    paces: Annotated[Ints, np.int16, 12]  # the speed that she can keep up, so many points round from the wind
    top: I16  # the best of those
    drawn: I16  # this and the next three are what those were reckoned from, and seldom change
    kept_up: I16
    force: I8
    together: I8
    rowed: I16  # what her oars give this round
    dwell: I16  # the time from one step of a turn to the next, unless she earns it by distance
    arc: I16  # the distance that earns it, or 0
    reserve: I16  # hexes of water that he keeps ahead of her, to turn or stop in
    wind: I8
    swing: I8
    step: I8
    delay: I8
    soonest: I8
    latest: I8
    tack_factor: I8
    zig: I8
    carry: I8
    hulls: I8
    offing: I8  # hexes to the nearest ground or edge
    hex_first: Flag
    holds: Flag  # she must keep a new course for a time
    keeps_on: Flag  # she is on a map with an edge, and does not mean to leave it


@inlined
def take_stock(
    battle: BattleState, ship: Ship, view: View, way: Way, figures: Figures, stroke: int, kept_up: int, motion: Motion
) -> None:
    """`kept_up` is the speed that her oars will give on the whole, and `stroke` is 0 if she is to use none."""
    drawn = view.top * (100 - view.slack) // 100 if view.slack else view.top
    if (drawn, kept_up, view.force, view.together) != (motion.drawn, motion.kept_up, motion.force, motion.together):
        _reckon_paces(view, drawn, kept_up, motion)
    motion.wind, motion.zig, motion.carry, motion.rowed = battle.wind, way.zig, way.carry, view.strokes[stroke]
    motion.swing, motion.delay = (view.oar_swing, 0) if stroke else (view.swing, view.delay)
    motion.step, motion.soonest, motion.latest, motion.hex_first = view.step, view.soonest, view.latest, view.hex_first
    motion.holds, motion.tack_factor = stroke > 0 and view.hold > 0, figures.tack_factor
    motion.arc = view.oar_arc if stroke else view.sail_arc
    motion.dwell = view.pivot if motion.arc else ROUND * view.hold if motion.holds else ROUND
    motion.turn_cost = HELM_COST + (view.oar_risk if stroke else view.risk) * figures.irons_rounds
    if view.hex_first and not pace_on(motion, ship.heading):
        motion.swing = motion.step = 0
    motion.reserve = view.latest + figures.crawling_stop if motion.delay else SHUFFLE * view.hex_first


@inlined
def _reckon_paces(view: View, drawn: int, kept_up: int, motion: Motion) -> None:
    top = 0
    for points in range(7):
        pace = speed_with(view, drawn * int(view.polar[points]) // 100, kept_up)
        motion.paces[points] = motion.paces[-points % 12] = pace
        top = max(top, pace)
    motion.top, motion.drawn, motion.kept_up = top, drawn, kept_up
    motion.force, motion.together = view.force, view.together


@inlined
def about_her_motion(question: Question, ship: Ship, motion: Motion) -> Question:
    """With all that a passage on open sea reads, for a ship that turns at once."""
    paces, feels_the_wind = motion.paces, False
    for points in range(7):
        feels_the_wind |= paces[points] != motion.top
    question = given(question, paces[0], paces[1], paces[2], paces[3])
    question = given(question, paces[4], paces[5], paces[6], motion.wind * feels_the_wind)
    question = given(question, motion.zig, motion.swing, motion.step, motion.hex_first)
    question = given(question, motion.dwell, motion.arc, motion.turn_cost, motion.reserve << 8 | motion.hulls)
    for hull in range(motion.hulls):
        question = given(question, motion.hull_q[hull] - ship.q, motion.hull_r[hull] - ship.r)
    return question


@inlined
def favoured_hand(battle: BattleState, ship: Ship) -> int:
    """1 for starboard or -1 for port: the way that he turns this round, of two that are as good."""
    return 2 * whim(battle, ship, HAND, 2) - 3


@inlined
def pace_on(motion: Motion, heading: int) -> int:
    return int(motion.paces[abs(heading - motion.wind)])


@inlined
def most_hexes(battle: BattleState, view: View, motion: Motion, heading: int) -> int:
    """That she can run this round."""
    return (speed_with(view, sail_speed(battle, view, heading), motion.rowed) + motion.carry) // 100


@inlined
def time_for(hexes: int, pace: int) -> int:
    return hexes * 100 * ROUND // pace


@kernel
def come_round(motion: Motion, heading: int, points: int, in_hand: int, way_on: bool) -> tuple[int, int, int]:
    """The time and the displacement of a turn made by steps, of which `in_hand` points can be made at once.

    `points` is positive to starboard. Without `way_on` she turns where she lies, as nearly as her rules allow.
    """
    time, dq, dr = -ROUND * (motion.hex_first and points != 0), 0, 0  # that hex is part of the round's run
    made = 0 if motion.hex_first else in_hand
    while made < abs(points):
        through = turn(heading, made if points > 0 else -made)
        pace = pace_on(motion, through)
        if not motion.step or (motion.hex_first and not pace):
            return NEVER, 0, 0
        pace = 100 if motion.hex_first and not (way_on and made) else pace * way_on
        dwell = motion.arc * ROUND // pace if motion.arc and pace else int(motion.dwell)
        time, made = time + dwell, made + max(1, motion.step)
        dq, dr = dq + TWO_HEXES[through, 0] * pace * dwell, dr + TWO_HEXES[through, 1] * pace * dwell
    whole = 2 * 100 * ROUND
    return time, (dq + whole // 2) // whole, (dr + whole // 2) // whole
