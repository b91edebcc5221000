"""Giving each ship her post under the commodore, and choosing the phases that a scenario needs of him."""

from collections import Counter

from navalsim.captains.commodore.convoy import offer_tows, screen_convoys
from navalsim.captains.commodore.guide import lead_lines
from navalsim.captains.commodore.line import Post, dress_lines
from navalsim.captains.commodore.peace import stand_on
from navalsim.captains.commodore.prizes import see_to_prizes
from navalsim.captains.commodore.stations import keep_station
from navalsim.captains.commodore.strength import Squadron, Weight, fight_or_run, weigh_sides
from navalsim.captains.commodore.targets import choose_targets, count_company
from navalsim.engine.batch import State
from navalsim.engine.phase import Phase
from navalsim.inputs import names
from navalsim.mechanics.fit_out.scene import has_objectives
from navalsim.mechanics.motion.towing import Hawser
from navalsim.mechanics.plan import only
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.formations import by_name
from navalsim.scenario.setup import Setup


def post_ships(setup: Setup, template: State) -> list[Phase]:
    """Fill the commodores' records, and give their phases. A plain duel has none."""
    sizes = Counter(ship.side for ship in setup.ships if not ship.entry.reserve)
    commanded = [side.commodore and sizes[number] > 1 for number, side in enumerate(setup.sides)]
    lines = [line for side in range(len(setup.sides)) for line in lines_of(setup, side)]
    objectives = has_objectives(setup)
    idlers = setup.has_prizes or any(side.neutral for side in setup.sides)
    if not (any(commanded) or lines or objectives or idlers):
        return []
    for side, has_commodore in enumerate(commanded):
        template.each(Squadron)[side].has_commodore = has_commodore
    for ship, weight in zip(setup.ships, template.each(Weight), strict=True):
        weight.own_limits = ship.entry.doctrine.flee_at is not None or ship.entry.doctrine.strike_at is not None
    for line in lines:
        for index, astern in zip(line, [*line[1:], NOBODY], strict=True):
            post = template.each(Post)[index]
            post.leads, post.astern, post.spacing = index == line[0], astern, setup.ships[line[1]].entry.spacing
    return [
        weigh_sides,
        fight_or_run,
        *only(any(commanded), count_company, choose_targets),
        *only(objectives, screen_convoys),
        *only(objectives and Hawser in template, offer_tows),
        *only(lines, dress_lines, lead_lines, keep_station),
        *only(setup.has_prizes, see_to_prizes),
        *only(idlers, stand_on),
    ]


def lines_of(setup: Setup, side: int) -> list[list[int]]:
    """A side's lines, each from van to rear: a flagship, and then by name the ships that name her."""
    ours = {setup.ships[index].name: index for index in by_name(setup, side)}
    doctrines = {index: setup.ships[index].entry.doctrine for index in ours.values()}
    named = {doctrine.flagship for doctrine in doctrines.values() if doctrine.name == "line"}
    flagships = {name: ours.get(names.find(name or "", ours) or "") for name in named}
    lines = {flagship: [] if flagship is None else [flagship] for flagship in flagships.values()}
    for index, doctrine in doctrines.items():
        if doctrine.name == "line" and index not in lines:
            lines[flagships[doctrine.flagship]].append(index)
    return [line for line in lines.values() if len(line) > 1]
