"""Keeping station in a line."""

from navalsim.captains.commodore.bearings import cruising_speed, heading_to, hexes_along
from navalsim.captains.commodore.line import CRAWL, Line, Place, Post
from navalsim.captains.commodore.strength import give
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import advance, distance, turn
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.rulebook.orders import NO_HEADING, NOBODY

EDGING_ROUNDS = 2  # in which a ship that can turn at once makes good a small error
SMALL_ERROR = 4  # hexes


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
    """In succession, her station is in the wake of the ship ahead. Otherwise it is on a bearing from the guide.

    While she is near it she steers the line's course as the guide does, and mends her place by her speed.
    """
    line = lines[place.first]
    if not place.rank or line.broken:
        return
    if line.in_succession:
        ahead = ships[place.ahead]
        give(signal, Duty.STATION, place.ahead)
        signal.q, signal.r = advance(turn(ahead.heading, 6), 0, post.spacing)
        run = (ahead.speed if line.heading == NO_HEADING else line.speed) // 100
        dq, dr = advance(ahead.heading, 0, max(0, run - post.spacing))
        dq, dr = ahead.q + dq - ship.q, ahead.r + dr - ship.r
        heading, hexes = heading_to(dq, dr), distance(dq, dr) - max(0, post.spacing - run)
        if not view.delay and run and hexes <= run + SMALL_ERROR and cruising_speed(battle, view, heading):
            give(signal, Duty.COURSE, NOBODY)
            signal.heading, signal.speed = heading, max(CRAWL, 100 * hexes)
        return
    guide = ships[line.guide]
    give(signal, Duty.STATION, line.guide)
    signal.q, signal.r = advance(turn(line.axis, 6), 0, place.rank * post.spacing)
    if line.heading == NO_HEADING:
        return
    dq, dr = guide.q + signal.q - ship.q, guide.r + signal.r - ship.r
    heading, aside = int(line.heading), abs(hexes_along(dq, dr, turn(line.heading, 3)))
    if aside > SMALL_ERROR:
        return
    if not view.delay and distance(dq, dr) > 1 and aside:
        run_q, run_r = advance(heading, 0, max(SMALL_ERROR, EDGING_ROUNDS * line.speed // 100))
        edging = heading_to(run_q + dq, run_r + dr) if hexes_along(dq, dr, heading) >= -1 else heading
        heading = edging if cruising_speed(battle, view, edging) >= line.speed else heading
    give(signal, Duty.COURSE, NOBODY)
    signal.heading, signal.speed = heading, max(CRAWL, line.speed + 100 * hexes_along(dq, dr, ship.heading))
