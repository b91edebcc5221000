"""Putting a scenario's captains aboard."""

from navalsim.captains.admiral import Playout, search, think_of_candidates
from navalsim.captains.command import NEAREST, Command, Doctrine, Skill
from navalsim.captains.figures import read_the_tables
from navalsim.captains.navigator.charts import survey_chart
from navalsim.captains.navigator.pilot import kedge_when_aground
from navalsim.captains.purpose import declare_purpose
from navalsim.captains.random import give_random_orders
from navalsim.captains.veteran.judgement import size_up
from navalsim.captains.veteran.phases import veteran_phases
from navalsim.captains.view import View
from navalsim.engine.batch import Kind, State
from navalsim.engine.phase import Phase, in_one_pass
from navalsim.engine.records import Ints
from navalsim.inputs import names
from navalsim.mechanics.plan import only
from navalsim.scenario.model import TARGETS
from navalsim.scenario.setup import Setup
from navalsim.scenario.ship_lists import names_in


def assign_captains(setup: Setup, template: State) -> dict[Kind, Ints]:
    """Fill each ship's `Command`, and give the `Shared` arrays that the captains read."""
    for given, command in zip(setup.ships, template.each(Command), strict=True):
        doctrine, objective = given.entry.doctrine, setup.sides[given.side].objective
        command.skill, command.doctrine = Skill[given.entry.captain.upper()], Doctrine[doctrine.name.upper()]
        command.range = doctrine.range or 0
        command.strike_at = setup.table("captains", "strike_at") if doctrine.strike_at is None else doctrine.strike_at
        command.flee_at = setup.table("captains", "flee_at") if doctrine.flee_at is None else doctrine.flee_at
        prey = names_in(objective.take)  # among several, the commodore chooses
        command.target = _target(setup, prey[0] if doctrine.target == "nearest" and len(prey) == 1 else doctrine.target)
    for given, view in zip(setup.ships, template.each(View), strict=True):
        view.draft = given.vessel.draft_ft
    read_the_tables(setup, template)
    return survey_chart(setup, template)


def captains_phases(setup: Setup, template: State, skills: set[str], playout: Playout) -> list[Phase]:
    """The phases in which captains of these skills give their orders."""
    return [
        *(veteran_phases(setup, template) if skills - {"random"} else in_one_pass(size_up, declare_purpose)),
        *only("random" in skills, give_random_orders),
        *only("admiral" in skills, think_of_candidates, search(playout)),
        *only(setup.chart.ground.size, kedge_when_aground),
    ]


def _target(setup: Setup, name: str) -> int:
    if ship := names.find(name, setup.known["ships"]):
        return setup.ship_index(ship)
    return NEAREST - TARGETS.index(names.find(name, TARGETS) or "nearest")
