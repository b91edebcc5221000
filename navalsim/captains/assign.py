"""Putting a scenario's captains aboard."""

from navalsim import grid
from navalsim.captains.admiral import Playout, search, think_of_candidates
from navalsim.captains.command import NEAREST, Command, Doctrine, Skill
from navalsim.captains.consort import offer_tows
from navalsim.captains.passage import Passage, passages_for
from navalsim.captains.pilot import keep_clear, look_out_again
from navalsim.captains.purpose import declare_purpose
from navalsim.captains.rammer import ram
from navalsim.captains.random import give_random_orders
from navalsim.captains.shoals import pilot_shoals
from navalsim.captains.steering import shape_course
from navalsim.captains.veteran import size_up
from navalsim.captains.view import View
from navalsim.engine.batch import Kind, State
from navalsim.engine.phase import Phase
from navalsim.engine.records import Ints
from navalsim.inputs import names
from navalsim.inputs.values import throw_of
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.motion.towing import Hawser
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.formations import by_name
from navalsim.scenario.model import TARGETS
from navalsim.scenario.setup import Setup

SPEED_IN_HAND = 5  # percent of her best that he keeps below the speed at which a collision does damage


def assign_captains(setup: Setup, template: State) -> dict[Kind, Ints]:
    """Fill each ship's `Command`, and give the `Shared` arrays that the captains read."""
    for given, command in zip(setup.ships, template.each(Command), strict=True):
        doctrine, objective = given.entry.doctrine, setup.sides[given.side].objective
        command.skill, command.doctrine = Skill[given.entry.captain.upper()], Doctrine[doctrine.name.upper()]
        command.range, command.leader, command.follower = doctrine.range or 0, NOBODY, NOBODY
        command.strike_at = setup.table("captains", "strike_at") if doctrine.strike_at is None else doctrine.strike_at
        command.flee_at = setup.table("captains", "flee_at") if doctrine.flee_at is None else doctrine.flee_at
        command.target = _target(
            setup, objective.take if doctrine.target == "nearest" and objective.take else doctrine.target
        )
        ward = names.find(objective.protect or "", setup.known["ships"])
        command.ward = setup.ship_index(ward) if ward and ward != given.name else NOBODY
        command.runs = ward == given.name or (
            not ward and bool(objective.escape or objective.reach or objective.survive)
        )
        command.goal_within = objective.within
        command.has_goal = objective.reach is not None
        command.goal_q, command.goal_r = grid.axial(*objective.reach or (0, 0))
    for given, view in zip(setup.ships, template.each(View), strict=True):
        view.draft = given.vessel.draft_ft
    _read_the_tables(setup, template)
    for side in range(len(setup.sides)):
        _name_escorts(setup, template, side)
        _form_line(setup, template, side)
    goals = [
        (int(command.goal_q), int(command.goal_r), given.vessel.draft_ft) if command.has_goal else None
        for given, command in zip(setup.ships, template.each(Command), strict=True)
    ]
    passages, template[Command]["passage"] = passages_for(setup.chart, goals)
    return {Passage: passages} if setup.chart.ground.size else {}


def captains_phases(setup: Setup, template: State, skills: set[str], playout: Playout) -> list[Phase]:
    """The phases in which captains of these skills give their orders."""
    rams = Ram in template and template[Ram]["fitted"].any()
    wanted = {
        size_up: True,
        offer_tows: Hawser in template,
        shape_course: skills - {"random"},
        ram: skills - {"random"} and rams,
        keep_clear: skills - {"random"},
        give_random_orders: "random" in skills,
        declare_purpose: True,
        think_of_candidates: "admiral" in skills,
        search(playout): "admiral" in skills,
        pilot_shoals: setup.chart.ground.size,
        look_out_again: setup.chart.ground.size and skills - {"random"},
    }
    return [step for step, needed in wanted.items() if needed]


def _read_the_tables(setup: Setup, template: State) -> None:
    """The rules' numbers that bear on a captain's judgement. Not every ruleset has each."""
    commands, tables = template[Command], setup.book.tables
    commands["harpax_range"] = setup.table("grappling", "harpax_range")
    if "speed_percent" in tables.get("collision", {}):
        commands["gently"] = max(1, setup.table("collision", "speed_percent") - SPEED_IN_HAND)
    heaving_to = tables.get("sailing", {}).get("heave_to_rounds")
    dice, sides, bonus, times = throw_of(str(heaving_to.value if heaving_to else 0))
    # She loses her way evenly, so she makes half a hex for each round of it.
    commands["crawling_stop"] = max(0, (dice * sides + bonus) * times + 1) // 2


def _target(setup: Setup, name: str) -> int:
    if ship := names.find(name, setup.known["ships"]):
        return setup.ship_index(ship)
    return NEAREST - TARGETS.index(names.find(name, TARGETS) or "nearest")


def _name_escorts(setup: Setup, template: State, side: int) -> None:
    fleet, views, objective = by_name(setup, side), template.each(View), setup.sides[side].objective
    if not objective.protect and sum(views[index].merchant for index in fleet) >= objective.ships:
        for command in (template.each(Command)[index] for index in fleet if not views[index].merchant):
            command.escorts, command.runs = True, False


def _form_line(setup: Setup, template: State, side: int) -> None:
    """Each ship of a line follows the one before her by name; the first follows the flagship, if one is named."""
    last: dict[str | None, int] = {}
    commands = template.each(Command)
    for index in by_name(setup, side):
        doctrine = setup.ships[index].entry.doctrine
        flagship = names.find(doctrine.flagship or "", setup.known["ships"])
        if doctrine.name == "line" and flagship != setup.ships[index].name:
            leader = commands[index].leader = last.get(flagship, setup.ship_index(flagship) if flagship else NOBODY)
            if leader != NOBODY:
                commands[leader].follower = index
            last[flagship] = index
