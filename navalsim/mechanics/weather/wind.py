"""The Beaufort wind: its gusts and shifts, and the courses that it allows."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState
from navalsim.engine.dice import roll_for_all
from navalsim.engine.hexes import headings_between, turn
from navalsim.engine.journal import HEADING, Referee, event, note_all, purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I32, BattleRecord, Flag, Ints, Table

STRONGEST = 17
TACKING = 2  # points off the wind: the closest that she can sail
_TACKS = np.array([np.roll([0, *[1] * 5, 0, *[-1] * 5], wind) for wind in range(12)], np.int8)  # [wind, heading]
GUST, SHIFT, CHANGE = purpose("gust"), purpose("wind_shift"), purpose("wind_change")
GUSTED = event("gust", force=int)
WIND_CHANGED = event("wind_changed", source=HEADING, force=int)


class Wind(Table):
    speed_percent: Annotated[Ints, np.int32, 18]
    least_force: Annotated[Ints, np.int32, 5]
    most_force: Annotated[Ints, np.int32, 5]
    point_percent: Annotated[Ints, np.int32, 5]


class Weather(Table):
    gust_force: I32
    gust_percent: I32
    shift_rounds: I32
    shift_percent: I32
    change_percent: I32
    most_change: I32


class Sky(BattleRecord):
    usual_force: I8  # the scenario's
    steady_force: I8  # between gusts
    gusts: Flag
    shifting: Flag


@inlined
def point_of_sail_percent(table: Wind, force: int, off_the_wind: int) -> int:
    """Her speed so many points off the wind, as a share of her best. 0 if the course cannot be sailed."""
    point = off_the_wind - TACKING
    usable = point >= 0 and table.least_force[point] <= force <= table.most_force[point]
    return int(table.point_percent[point]) if usable else 0


@inlined
def course_percent(table: Wind, battle: BattleState, heading: int) -> int:
    return point_of_sail_percent(table, battle.force, headings_between(heading, battle.wind))


@inlined
def changes_tack(heading: int, new_heading: int, wind: int) -> bool:
    """Whether the wind ends up on her other side. Dead ahead and dead astern are on neither."""
    return bool(_TACKS[wind, heading] * _TACKS[wind, new_heading] < 0)


@phase
def blow(ref: Referee, battle: BattleState, sky: Sky, table: Weather) -> None:
    """Roll the next round's wind, so that captains know it when they give their orders."""
    if sky.shifting and battle.round % table.shift_rounds == 0:
        shift = roll_shift(ref, table)
        force = sky.steady_force + _either_way(roll_for_all(ref, CHANGE, 100), table.change_percent)
        if not (0 <= force <= STRONGEST and abs(force - sky.usual_force) <= table.most_change):
            force = sky.steady_force
        if shift or force != sky.steady_force:
            battle.wind, sky.steady_force = turn(battle.wind, shift), force
            note_all(ref, WIND_CHANGED, battle.wind, force)
    battle.force = min(STRONGEST, sky.steady_force + roll_gust(ref, sky, table))
    if battle.gust:
        note_all(ref, GUSTED, battle.force)


@inlined
def roll_shift(ref: Referee, table: Weather) -> int:
    """The compass points by which the wind swings: 1 clockwise, -1 or 0."""
    return _either_way(roll_for_all(ref, SHIFT, 100), table.shift_percent)


@inlined
def roll_gust(ref: Referee, sky: Sky, table: Weather) -> int:
    """Set whether the next round has a gust, and give the force that it adds."""
    ref.battle.gust = sky.gusts and roll_for_all(ref, GUST, 100) <= table.gust_percent
    return ref.battle.gust * table.gust_force


@inlined
def _either_way(face: int, percent: int) -> int:
    return 1 if face <= percent else -1 if face <= 2 * percent else 0
