"""Putting a scenario's captains aboard."""

from navalsim import grid, names
from navalsim.captains.pilot import keep_clear
from navalsim.captains.rammer import ram
from navalsim.captains.random import give_random_orders
from navalsim.captains.steering import shape_course
from navalsim.captains.veteran import size_up
from navalsim.engine.batch import State
from navalsim.engine.phase import Phase
from navalsim.rulebooks.orders import NOBODY
from navalsim.rules.command import NEAREST, Command, Doctrine, Skill
from navalsim.rules.ramming import Ram
from navalsim.scenario.formations import by_name
from navalsim.scenario.model import TARGETS
from navalsim.scenario.setup import Setup


def appoint_captains(setup: Setup, template: State) -> list[Phase]:
    """Fill each ship's `Command`, and give the phases that issue the captains' orders."""
    for given, command in zip(setup.ships, template.each(Command), strict=True):
        doctrine, objective = given.entry.doctrine, setup.sides[given.side].objective
        command.skill, command.doctrine = Skill[given.entry.captain.upper()], Doctrine[doctrine.name.upper()]
        command.range, command.leader = doctrine.range or 0, NOBODY
        command.strike_at = setup.table("captains", "strike_at") if doctrine.strike_at is None else doctrine.strike_at
        command.flee_at = setup.table("captains", "flee_at") if doctrine.flee_at is None else doctrine.flee_at
        command.target = _target(
            setup, objective.take if doctrine.target == "nearest" and objective.take else doctrine.target
        )
        ward = objective.protect and names.find(objective.protect, [given.name])
        command.runs = bool(objective.escape and (ward or not objective.protect))
        command.has_goal = objective.reach is not None
        command.goal_q, command.goal_r = grid.axial(*objective.reach or (0, 0))
    for side in range(len(setup.sides)):
        _form_line(setup, template, side)
    skills = {given.entry.captain for given in setup.ships}
    rams = Ram in template and template[Ram]["fitted"].any()
    veteran = [size_up, shape_course, *([ram] if rams else []), keep_clear]
    return [*(veteran if skills - {"random"} else []), *([give_random_orders] if "random" in skills else [])]


def _target(setup: Setup, name: str) -> int:
    if ship := names.find(name, setup.known["ships"]):
        return setup.ship_index(ship)
    return NEAREST - TARGETS.index(names.find(name, TARGETS) or "nearest")


def _form_line(setup: Setup, template: State, side: int) -> None:
    """Each ship of a line follows the one before her by name; the first follows the flagship, if one is named."""
    last: dict[str | None, int] = {}
    for index in by_name(setup, side):
        doctrine = setup.ships[index].entry.doctrine
        flagship = names.find(doctrine.flagship or "", setup.known["ships"])
        if doctrine.name == "line" and flagship != setup.ships[index].name:
            template.each(Command)[index].leader = last.get(
                flagship, setup.ship_index(flagship) if flagship else NOBODY
            )
            last[flagship] = index
