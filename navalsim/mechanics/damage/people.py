"""Named people: player characters, casters and the like. They are among a ship's hands, not added to them."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.batch import State
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.dice import chance, roll
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I32, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.scenario.model import MOST_PEOPLE
from navalsim.scenario.setup import Setup


class Lot(IntEnum):
    """What has become of a named person."""

    UNHURT = 0
    WOUNDED = 1
    PRISONER = 2  # her ship has struck or been taken
    SHIPWRECKED = 3  # her ship has sunk, and she lives
    FALLEN = 4
    DROWNED = 5


HIT, SWIM = purpose("named_casualty"), purpose("named_drowning")
PERSON = event("person", name="people", fate=Lot, hits_left=int)
Bytes = Annotated[Ints, np.int8, MOST_PEOPLE]


class NamedPeople(Table):
    drown_percent: I32


class People(ShipRecord):
    """Places are those of `ShipSetup.people`, and then of any whom the referee has brought aboard."""

    who: Annotated[Ints, np.int16, MOST_PEOPLE]  # in `Setup.known["people"]`; its complement once she has left the ship
    counted: I32  # `Crew.fallen`, when they last took their chance
    count: I8
    has_boats: Flag  # the ruleset counts who drowns, and draws lots for them itself
    fate: Bytes  # a `Lot`
    hits: Bytes  # left
    hits_full: Bytes
    fights_as: Bytes


def embark(template: State, setup: Setup) -> None:
    first = 0
    for index, given in enumerate(setup.ships if setup.known["people"] else ()):
        people = template.each(People)[index]
        people.count = len(given.people)
        people.who[: people.count] = range(first, first + len(given.people))
        first += len(given.people)
        for place, person in enumerate(given.people):
            people.hits[place], people.hits_full[place] = person.hits - person.wounds, person.hits
            people.fate[place] = Lot.WOUNDED if person.wounds else Lot.UNHURT
            people.fights_as[place] = person.fights_as


def fates_of(setup: Setup, ended: State) -> dict[str, Ints]:
    """Each named person's `Lot` in every battle, from a state that has kept `People`."""
    return {
        person.name: ended[People]["fate"][:, index, place]
        for index, ship in enumerate(setup.ships)
        for place, person in enumerate(ship.people)
    }


@inlined
def stands(people: People, place: int) -> bool:
    return bool(people.fate[place] <= Lot.WOUNDED.value)


@phase
def tell_fates(ref: Referee, battle: BattleState, ship: Ship, crew: Crew, people: People, table: NamedPeople) -> None:
    """After the round has been judged, since a ship that is sinking when the battle ends is lost."""
    if not people.count:
        return
    if battle.round and crew.fallen > people.counted and (ship.fate < Fate.SINKING or ship.left == battle.round):
        _share_casualties(ref, ship, people, crew.fallen - people.counted)
        people.counted = crew.fallen
    if ship.fate != Fate.SUNK:
        people.counted = crew.fallen
    for place in range(people.count):
        if goes_down(battle, ship, people, place) and not people.has_boats:
            drowns = chance(ref, ship, SWIM, table.drown_percent, place)
            befall(ref, ship, people, place, Lot.DROWNED if drowns else Lot.SHIPWRECKED)
        elif (ship.fate == Fate.STRUCK or ship.fate == Fate.CAPTURED) and stands(people, place):
            befall(ref, ship, people, place, Lot.PRISONER)
    count_prowess(crew, people)


@inlined
def goes_down(battle: BattleState, ship: Ship, people: People, place: int) -> bool:
    sunk = ship.fate == Fate.SUNK or (ship.fate == Fate.SINKING and battle.decided)
    return sunk and people.fate[place] < Lot.SHIPWRECKED.value


@kernel
def count_prowess(crew: Crew, people: People) -> None:
    crew.prowess = 0
    for place in range(people.count):
        if stands(people, place):
            crew.prowess += people.fights_as[place] - 1


@kernel
def _share_casualties(ref: Referee, ship: Ship, people: People, lost: int) -> None:
    """Each is as likely as anyone else aboard to be among the round's casualties, and no casualty is two of them."""
    among = ship.hands + lost
    for place in range(people.count):
        if people.fate[place] <= Lot.PRISONER.value:
            if not ship.hands or (lost > 0 and roll(ref, ship, HIT, max(1, among), place) <= lost):
                lost -= 1
                people.hits[place] = people.hits[place] - 1 if ship.hands else 0
                befall(ref, ship, people, place, Lot.WOUNDED if people.hits[place] else Lot.FALLEN)
            among -= 1


@kernel
def befall(ref: Referee, ship: Ship, people: People, place: int, fate: int) -> None:
    people.fate[place], people.hits[place] = fate, people.hits[place] * (fate < Lot.FALLEN.value)
    note(ref, PERSON, ship, people.who[place], fate, people.hits[place])
