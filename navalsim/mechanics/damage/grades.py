"""The quality of a crew, for rulesets whose texts have no word on it."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship
from navalsim.engine.dice import roll
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import Referee, purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, Ints, ShipRecord, Table
from navalsim.mechanics.combat.boarding import Deck
from navalsim.rulebook.rulebook import GRADES

ROLLED = -1
CREW = purpose("crew")
ByGrade = Annotated[Ints, np.int32, 5]


class Grades(Table):
    rolls: ByGrade
    melee: ByGrade


class Quality(ShipRecord):
    grade: I8  # ROLLED until it has been


@phase
def grade_crews(ref: Referee, ship: Ship, quality: Quality, deck: Deck, table: Grades) -> None:
    if quality.grade == ROLLED:
        face, quality.grade = roll(ref, ship, CREW, 100), 0
        while quality.grade < len(table.rolls) - 1 and face > table.rolls[quality.grade]:
            quality.grade += 1
    deck.skill = table.melee[quality.grade]


GRADE_GAUGE = Gauge("crew", Quality, "grade", words=GRADES, then=(grade_crews,))
