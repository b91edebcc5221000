"""Keeping station in a line. A ship that is near hers is given a course and speed; any other is left to find it."""

from navalsim.captains.commodore.bearings import cruising_speed, heading_to, hexes_along
from navalsim.captains.commodore.line import ASTRAY, CRAWL, ON_STATION, Line, Place, Post
from navalsim.captains.commodore.strength import give
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, fastest
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import advance, distance, turn
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.rulebook.orders import NO_HEADING, NOBODY

EDGING_ROUNDS = 2  # in which a ship that can turn at once makes good a small error


@phase_in_action
def keep_station(
    battle: BattleState,
    ship: Ship,
    view: View,
    post: Post,
    place: Place,
    signal: Signal,
    ships: Each[Ship],
    lines: Each[Line],
) -> None:
    line = lines[place.first]
    if not place.rank or line.broken:
        return
    if line.in_succession:
        _follow_in_the_wake(battle, ship, view, signal, line, ships[place.ahead], post.spacing)
    else:
        _keep_the_bearing(battle, ship, view, signal, line, ships[line.guide], place.rank * post.spacing)


@inlined
def _follow_in_the_wake(
    battle: BattleState, ship: Ship, view: View, signal: Signal, line: Line, ahead: Ship, spacing: int
) -> None:
    """She steers for where the ship ahead now is, or will just have passed."""
    give(signal, Duty.STATION, ahead.index)
    signal.q, signal.r = advance(turn(ahead.heading, 6), 0, spacing)
    run = (ahead.speed if line.heading == NO_HEADING else line.speed) // 100
    dq, dr = advance(ahead.heading, 0, max(0, run - spacing))
    dq, dr = ahead.q + dq - ship.q, ahead.r + dr - ship.r
    heading, hexes = heading_to(dq, dr), distance(dq, dr) - max(0, spacing - run)
    if not view.delay and run and hexes <= run + ASTRAY and cruising_speed(battle, view, heading):
        _steer(signal, view, heading, 100 * hexes)


@inlined
def _keep_the_bearing(
    battle: BattleState, ship: Ship, view: View, signal: Signal, line: Line, guide: Ship, hexes: int
) -> None:
    """She steers as the guide does, and mends her place by speed and helm. A slow helm is spared in action."""
    give(signal, Duty.STATION, guide.index)
    signal.q, signal.r = advance(turn(line.axis, 6), 0, hexes)
    if line.heading == NO_HEADING:
        return
    dq, dr = guide.q + signal.q - ship.q, guide.r + signal.r - ship.r
    heading, aside = int(line.heading), abs(hexes_along(dq, dr, turn(line.heading, 3)))
    if aside > ASTRAY:
        return
    if not view.delay and aside and distance(dq, dr) > 1 and hexes_along(dq, dr, heading) >= -1:
        run_q, run_r = advance(heading, 0, max(ASTRAY, EDGING_ROUNDS * line.speed // 100))
        edging = heading_to(run_q + dq, run_r + dr)
        heading = edging if cruising_speed(battle, view, edging) >= line.speed else heading
    elif view.delay and aside > ON_STATION and ship.heading == heading and line.foe_range > guide.reach:
        # She is ordered back as soon as she has come round, and edges over while she waits for that.
        edging = turn(heading, 1 if hexes_along(dq, dr, turn(heading, 3)) > 0 else -1)
        heading = edging if cruising_speed(battle, view, edging) and line.speed > CRAWL else heading
    _steer(signal, view, heading, line.speed + 100 * hexes_along(dq, dr, ship.heading if view.delay else heading))


@inlined
def _steer(signal: Signal, view: View, heading: int, speed: int) -> None:
    give(signal, Duty.COURSE, NOBODY)
    signal.heading, signal.speed = heading, max(CRAWL, min(speed, 2 * fastest(view)))
