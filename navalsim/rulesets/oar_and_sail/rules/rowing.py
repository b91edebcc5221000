"""Under oars: three strokes that change by steps, the rowers' fatigue, and currents."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship
from navalsim.engine.hexes import headings_between
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I8, I16, I32, BattleRecord, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew

BACK_CRUISE, BACK_SLOW, REST, SLOW, CRUISE, FAST = range(-2, 4)
STROKE_NAMES = ("back cruise", "back slow", "rest", "slow", "cruise", "fast")
PULLED = event("pulled", stroke=STROKE_NAMES, left=int)


class Strokes(Table):
    fatigue: I32
    cost: Annotated[Ints, np.int32, 3]
    rest: I32
    current_in: I32
    current_points: I32
    back_percent: I32
    steps_up: I32
    steps_down: I32


class Stream(BattleRecord):
    to: I8  # the heading that the current sets towards
    runs: Flag


class Rowers(ShipRecord):
    inches: Annotated[Ints, np.int16, 4]  # by stroke; 0 for one that she has not got
    fatigue: I16  # spent
    step: I8  # last round's stroke, counted from BACK_CRUISE


@inlined
def stroke_of(rowers: Rowers) -> int:
    return rowers.step + BACK_CRUISE


@inlined
def hundredths(inches: int) -> int:
    return (100 * inches + 1) // 3


@inlined
def next_stroke(rowers: Rowers, wanted: int, table: Strokes) -> int:
    """The nearest to the stroke wanted that she can step to, has got, and has the strength for."""
    last = stroke_of(rowers)
    stroke = min(max(wanted, last - table.steps_down), last + table.steps_up)
    effort, most = abs(stroke), FAST if stroke > 0 else CRUISE
    while 0 < effort < most and not rowers.inches[effort]:
        effort += 1
    while effort and (not rowers.inches[effort] or rowers.fatigue + table.cost[effort - 1] > table.fatigue):
        effort -= 1
    return effort if stroke > 0 else -effort


@inlined
def rowed_speed(rowers: Rowers, benches: Benches, crew: Crew, stroke: int, table: Strokes) -> int:
    """In hundredths of a hex. Empty benches slow her in proportion, rounded down to whole inches."""
    inches = int(rowers.inches[abs(stroke)])
    speed = hundredths(inches if crew.rowers >= benches.places else inches * crew.rowers // benches.places)
    return speed if stroke >= 0 else speed * table.back_percent // 100


@inlined
def is_ramming_speed(speed: int, rowers: Rowers) -> bool:
    """More way than she makes at the cruise with full benches."""
    return speed > hundredths(rowers.inches[CRUISE])


@inlined
def with_current(speed: int, course: int, stream: Stream, table: Strokes) -> int:
    if not (stream.runs and speed):
        return speed
    points = headings_between(course, stream.to)
    sign = int(points <= table.current_points) - int(points >= 6 - table.current_points)
    return max(0, hundredths((3 * speed + 50) // 100 + sign * table.current_in)) if sign else speed


@inlined
def pull(ref: Referee, ship: Ship, rowers: Rowers, stroke: int, fighting: bool, table: Strokes) -> None:
    """Mark off a round's rowing, or its rest. Rowers who are `fighting` get none."""
    spent = rowers.fatigue + (table.cost[abs(stroke) - 1] if stroke else 0 if fighting else -table.rest)
    rowers.fatigue = min(max(spent, 0), table.fatigue)
    if stroke != stroke_of(rowers):
        rowers.step = stroke - BACK_CRUISE
        note(ref, PULLED, ship, rowers.step, table.fatigue - rowers.fatigue)
