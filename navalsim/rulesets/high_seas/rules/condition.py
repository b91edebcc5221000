"""How a ship is kept and manned (Tables II and III), and the damage that she starts with."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Ship
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.damage.crew import CASUALTY, Crew, fell

from .batteries import Battery
from .oars import Oars
from .rigging import Rig, hurt_rig
from .sailing import Sails

ROLLED = -1
MAINTENANCE, CREW, ROWING_CREW, VARIATION = map(purpose, ("maintenance", "crew", "rowing_crew", "variation"))
Levels = Annotated[Ints, np.int32, 6]
Grades = Annotated[Ints, np.int32, 5]


class Maintenance(Table):
    naval: Levels
    pirate: Levels
    privateer: Levels
    commercial: Levels
    speed_percent: Levels
    defence_percent: Levels
    maneuver: Levels
    storm_percent: Levels
    variation_percent: I32


class CrewAbility(Table):
    naval: Grades
    pirate: Grades
    privateer: Grades
    commercial: Grades
    to_hit: Grades
    maneuver: Grades
    irons_percent: Grades
    reload_percent: Grades
    melee: Grades


class Condition(ShipRecord):
    rigging_lost: I16  # before the battle
    casualties: I32
    masts_lost: I8
    service: I8
    maintenance: I8  # ROLLED until it has been
    crew: I8
    rowing_crew: I8
    varies: Flag


@kernel
def _grade(ref: Referee, ship: Ship, chosen: int, what: int, service: int, table: Maintenance | CrewAbility) -> int:
    if chosen != ROLLED:
        return chosen
    face, grade = roll(ref, ship, what, 100), 0
    while face > (table.naval[grade], table.pirate[grade], table.privateer[grade], table.commercial[grade])[service]:
        grade += 1
    return grade


@kernel
def _defence(ref: Referee, ship: Ship, condition: Condition, amount: int, part: int, table: Maintenance) -> int:
    percent = 100 + table.defence_percent[condition.maintenance]
    variation = 100
    if condition.varies:
        face = roll(ref, ship, VARIATION, 2 * table.variation_percent, part) - table.variation_percent
        variation += face if face > 0 else face - 1
    return int(min(max(1, (amount * percent * variation + 5_000) // 10_000), 30_000 if part != 1 else 3_000))


@phase
def roll_condition(
    ref: Referee,
    ship: Ship,
    condition: Condition,
    sails: Sails,
    rig: Rig,
    crew: Crew,
    battery: Battery,
    deck: Deck,
    upkeep: Maintenance,
    ability: CrewAbility,
) -> None:
    level = condition.maintenance = _grade(ref, ship, condition.maintenance, MAINTENANCE, condition.service, upkeep)
    condition.crew = _grade(ref, ship, condition.crew, CREW, condition.service, ability)
    hull_lost = ship.hull_full - ship.hull
    ship.hull_full = _defence(ref, ship, condition, ship.hull_full, 0, upkeep)
    ship.hull = max(1, ship.hull_full - hull_lost)
    rig.each_mast = _defence(ref, ship, condition, rig.each_mast, 1, upkeep)
    rig.rigging = rig.rigging_full = _defence(ref, ship, condition, rig.rigging_full, 2, upkeep)
    rig.masts -= condition.masts_lost
    # What is given as lost rigging includes the share that went with lost masts.
    hurt_rig(rig, 0, max(condition.rigging_lost, rig.rigging * condition.masts_lost // max(1, rig.masts_full)))
    for number in range(min(condition.casualties, ship.hands - 1)):
        fell(ship, crew, 1 + roll(ref, ship, CASUALTY, ship.hands - 1, number))
    ship.hands_full, crew.helmsman_fell = ship.hands, False
    crew.commanded = crew.officers + crew.petty > 0
    sails.base_speed = sails.base_speed * (100 + upkeep.speed_percent[level]) // 100
    drill(condition, sails, battery, deck, upkeep, ability)


@kernel
def drill(
    condition: Condition, sails: Sails, battery: Battery, deck: Deck, upkeep: Maintenance, ability: CrewAbility
) -> None:
    """What follows from her crew's grade."""
    grade = condition.crew
    sails.handling = upkeep.maneuver[condition.maintenance] + ability.maneuver[grade]
    sails.irons_percent, deck.skill = ability.irons_percent[grade], ability.melee[grade]
    battery.to_hit, battery.pace_percent = ability.to_hit[grade], ability.reload_percent[grade]


@phase
def roll_rowers(ref: Referee, ship: Ship, condition: Condition, crew: Crew, oars: Oars, ability: CrewAbility) -> None:
    """A galley's people have a second rating, as rowers."""
    grade = condition.rowing_crew = _grade(
        ref, ship, condition.rowing_crew if crew.rowed else condition.crew, ROWING_CREW, condition.service, ability
    )
    oars.handling, oars.irons_percent = ability.maneuver[grade], ability.irons_percent[grade]
