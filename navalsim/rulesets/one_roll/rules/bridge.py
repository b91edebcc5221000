"""The command crew: a hit that gets through to the bridge wounds the officer who has the con."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import kernel
from navalsim.engine.records import Ints, ShipRecord, Table
from navalsim.mechanics.damage.crew import CAPTAIN_FELL, Crew

from .structure import absorb


class Body(IntEnum):
    LEFT_LEG = 0
    RIGHT_LEG = 1
    LEFT_ARM = 2
    RIGHT_ARM = 3
    TORSO = 4
    HEAD = 5


OFFICER_HIT = event("officer_hit", where=Body, shock=int, killing=int, waste=int)
_NOBODY, _AN_OFFICER = 0, 2  # who takes command


class Officers(Table):
    by_height: Annotated[Ints, np.int32, 10]
    boxes: Annotated[Ints, np.int32, 6]


class Con(ShipRecord):
    """His wounds, by part of the body."""

    killing: Annotated[Ints, np.int8, 6]
    shock: Annotated[Ints, np.int8, 6]


@kernel
def hit_officer(
    ref: Referee, ship: Ship, crew: Crew, con: Con, waste: int, shock: int, killing: int, table: Officers
) -> None:
    """He falls when his head or his torso is filled, and the next takes over."""
    if not (crew.officers and waste and shock + killing):
        return
    part = int(table.by_height[waste - 1])
    note(ref, OFFICER_HIT, ship, part, shock, killing, waste)
    shock, killing = _wound(con, part, shock, killing, table)
    _wound(con, Body.TORSO, shock, killing, table)
    if _filled(con, Body.TORSO, table) or _filled(con, Body.HEAD, table):
        crew.officers, crew.fallen, ship.hands = crew.officers - 1, crew.fallen + 1, ship.hands - 1
        for healed in range(len(con.killing)):
            con.killing[healed] = con.shock[healed] = 0
        note(ref, CAPTAIN_FELL, ship, _AN_OFFICER if crew.officers else _NOBODY)


@kernel
def _wound(con: Con, part: int, shock: int, killing: int, table: Officers) -> tuple[int, int]:
    """Gives the shock and the killing damage that the part cannot hold."""
    left, con.shock[part], excess = absorb(table.boxes[part] - con.killing[part], con.shock[part], shock, killing)
    con.killing[part] = table.boxes[part] - left
    return excess


@kernel
def _filled(con: Con, part: int, table: Officers) -> bool:
    return bool(con.killing[part] + con.shock[part] >= table.boxes[part])
