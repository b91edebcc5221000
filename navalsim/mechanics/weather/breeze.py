"""A wind of four strengths, rolled on two tables, and a ship's speed on each point of sail in it."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import roll_for_all, roll_for_pair
from navalsim.engine.hexes import headings_between
from navalsim.engine.journal import HEADING, Referee, event, note_all, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I32, BattleRecord, Flag, Ints, ShipRecord, Table

CALM, LIGHT, STRONG, STORM = range(4)
STRENGTH, DIRECTION = purpose("breeze"), purpose("breeze_direction")
BREEZE = event("breeze", source=HEADING, strength=("calm", "light", "strong", "storm"))


class Breeze(Table):
    highest_roll: Annotated[Ints, np.int32, 3]
    rolled_force: Annotated[Ints, np.int32, 4]
    least_force: Annotated[Ints, np.int32, 3]
    directions: Annotated[Ints, np.int32, 8]
    shift_rounds: I32


class Air(BattleRecord):
    """What the scenario leaves to the dice."""

    any_strength: Flag
    any_direction: Flag
    shifting: Flag


class Canvas(ShipRecord):
    """Her speed under sail 0 to 6 points off the wind, in hundredths of a hex."""

    light: Annotated[Ints, np.int16, 7]
    strong: Annotated[Ints, np.int16, 7]


@inlined
def strength_of(battle: BattleState, table: Breeze) -> int:
    least = table.least_force
    return int(battle.force >= least[0]) + int(battle.force >= least[1]) + int(battle.force >= least[2])


@inlined
def canvas_speed(canvas: Canvas, strength: int, points: int) -> int:
    """No ship sails in a calm or a storm."""
    return int(canvas.light[points]) if strength == LIGHT else int(canvas.strong[points]) if strength == STRONG else 0


@inlined
def speed_on_course(battle: BattleState, ship: Ship, canvas: Canvas, table: Breeze) -> int:
    return canvas_speed(canvas, strength_of(battle, table), headings_between(ship.heading, battle.wind))


@phase
def roll_breeze(ref: Referee, battle: BattleState, air: Air, table: Breeze) -> None:
    """Before the ships are set down. Both battles of a swapped pair get the same wind."""
    if air.any_direction:
        battle.wind = table.directions[roll_for_pair(ref, DIRECTION, 8) - 1]
    if air.any_strength:
        battle.force = _force(roll_for_pair(ref, STRENGTH, 6, 0) + roll_for_pair(ref, STRENGTH, 6, 1), table)
    note_all(ref, BREEZE, battle.wind, strength_of(battle, table))


@phase
def shift_breeze(ref: Referee, battle: BattleState, table: Breeze) -> None:
    if battle.round % table.shift_rounds == 0:
        battle.wind = table.directions[roll_for_all(ref, DIRECTION, 8) - 1]
        battle.force = _force(roll_for_all(ref, STRENGTH, 6, 0) + roll_for_all(ref, STRENGTH, 6, 1), table)
        note_all(ref, BREEZE, battle.wind, strength_of(battle, table))


@kernel
def _force(total: int, table: Breeze) -> int:
    strength = CALM
    while strength < STORM and total > table.highest_roll[strength]:
        strength += 1
    return int(table.rolled_force[strength])
