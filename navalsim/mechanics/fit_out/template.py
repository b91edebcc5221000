"""The records that every ruleset has, filled from the scenario."""

from typing import TypeVar, cast

import numpy as np

from navalsim.engine.batch import State
from navalsim.engine.core import NO_SIDE, BattleState, Ship
from navalsim.engine.dice import key_of
from navalsim.inputs import names
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.damage.people import embark
from navalsim.mechanics.fit_out.scene import set_the_scene
from navalsim.mechanics.motion.berths import EITHER_TO_WINDWARD, NEITHER_TO_WINDWARD, Berth, Meeting
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.motion.way import Held, Way
from navalsim.rulebook.vessel import Vessel
from navalsim.scenario.formations import by_name, exchanged_berths, written_berths
from navalsim.scenario.setup import Setup

V = TypeVar("V", bound=Vessel)
_ABREAST = 4  # hexes between the ships of a drawn fleet


def new_template(setup: Setup) -> State:
    """The core of one battle. The ruleset adds hands, reach and records of its own, and `Berth.closest`."""
    template = State(len(setup.ships))
    battle = template.one(BattleState)
    battle.max_rounds, battle.winner, battle.force = setup.max_rounds, NO_SIDE, setup.wind.force or 0
    battle.wind = 0 if isinstance(setup.wind.from_, str) else setup.wind.from_ // 30
    for index, (given, berth) in enumerate(zip(setup.ships, written_berths(setup), strict=True)):
        ship, neighbour = template.each(Ship)[index], template.each(Neighbour)[index]
        ship.index, ship.side, ship.creature = index, given.side, given.vessel.shape == "monster"
        ship.party = setup.sides[given.side].party
        ship.key = np.uint64(key_of(setup.sides[given.side].name, given.name))
        ship.q, ship.r, ship.heading = berth
        ship.hull_full, ship.hull = given.vessel.hull, given.vessel.hull - given.damage.hull
        neighbour.ship = neighbour.place = index
        template.each(Way)[index].draft = given.vessel.draft_ft
    set_the_scene(template, setup)
    _set_berths(template, setup)
    _lash(template, setup)
    embark(template, setup)
    return template


def _set_berths(template: State, setup: Setup) -> None:
    meeting, berths = template.one(Meeting), template.each(Berth)
    meeting.random_wind, meeting.drawn = setup.wind.from_ == "random", setup.drawn_berths
    if setup.drawn_berths:
        sides = sorted(setup.sides[number].name for number in setup.starting_sides)
        named = names.find(setup.berths.gauge, ["random", "neither", *sides])
        meeting.range = setup.berths.range or 0
        meeting.windward = (
            sides.index(named) if named in sides else NEITHER_TO_WINDWARD if named == "neither" else EITHER_TO_WINDWARD
        )
        for number, side in enumerate(setup.sides):
            fleet = by_name(setup, number)
            for station, index in enumerate(fleet):
                berths[index].berth = sides.index(side.name)
                berths[index].station = _ABREAST * (2 * station - len(fleet) + 1) // 2
    elif setup.berths.swap:
        for berth, swapped in zip(berths, exchanged_berths(setup), strict=True):
            berth.swapped_q, berth.swapped_r, berth.swapped_heading = swapped


def _lash(template: State, setup: Setup) -> None:
    for index, given in enumerate(setup.ships):
        if partner := names.find(given.entry.lashed_to or "", setup.known["ships"]):
            grapples = template.each(Grapples)[index]
            grapples.target, grapples.lines = setup.ship_index(partner), setup.table("grappling", "most_lines")
            for lashed in (index, grapples.target):
                template.each(Way)[lashed].held |= Held.LASHED


def vessels_of(setup: Setup, kind: type[V]) -> list[V]:
    """Each ship's vessel, typed as the ruleset's own kind."""
    return cast(list[V], [ship.vessel for ship in setup.ships])
