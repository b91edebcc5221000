"""What a scenario adds to any ruleset: its waters, its reinforcements and its objectives."""

import numpy as np

from navalsim import grid
from navalsim.engine.batch import Kind, State
from navalsim.engine.core import IN_RESERVE, BattleState, Fate, Orders, Ship
from navalsim.engine.records import Ints
from navalsim.mechanics.motion.towing import Hawser
from navalsim.mechanics.outcome.escape import Mark
from navalsim.mechanics.outcome.events import SAME, Cue
from navalsim.mechanics.outcome.objectives import Goal, Named
from navalsim.mechanics.outcome.prizes import Colours, PrizeLaw, PrizeOrder
from navalsim.mechanics.outcome.reinforcements import Arrival
from navalsim.mechanics.sight.light import UNLIMITED
from navalsim.mechanics.waters.current import Current
from navalsim.mechanics.waters.grounding import Tide
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.aims import convoy_of, peace_of, prey_of, wards_of
from navalsim.scenario.model import Objective
from navalsim.scenario.setup import Setup


def has_objectives(setup: Setup) -> bool:
    return any(side.objective != Objective() for side in setup.sides)


def may_tow(setup: Setup) -> bool:
    """It takes a consort, or a wind light enough for boats; and an order to tow must at least be refused."""
    light = (setup.wind.force or 0) <= setup.table("towing", "boats_force") or setup.wind_may_change
    ordered = any(order.keys() & {"tow", "boats"} for ship in setup.ships for order in ship.entry.orders)
    return (
        len(setup.ships) > len(setup.sides) or ordered or (light and any(ship.vessel.tow_boats for ship in setup.ships))
    )


def set_the_scene(template: State, setup: Setup) -> None:
    sea, chart = template.one(Sea), setup.chart
    sea.west, sea.north, sea.edged, sea.alongside = chart.west, chart.north, chart.edged, not setup.book.shared_hexes
    sea.rows, sea.columns = chart.ground.shape
    if given_tide := setup.map.tide:
        tide = template.one(Tide)
        tide.feet, tide.rounds = given_tide.feet, given_tide.rounds
        tide.start = ("low", "flood", "high", "ebb").index(given_tide.start) * given_tide.rounds // 4
    if given_current := setup.map.current:
        current = template.one(Current)
        current.course, current.speed = given_current.to // 30, round(100 * given_current.speed)
    # Lasting until a round is the one objective that can be met when nobody is able to move.
    template.one(BattleState).has_objectives = any(side.objective.survive for side in setup.sides)
    tows = may_tow(setup)
    for index, given in enumerate(setup.ships):
        mark, objective = template.each(Mark)[index], setup.sides[given.side].objective
        mark.bound, mark.leaves = objective.reach is not None, objective.escape
        if tows:
            template.each(Hawser)[index].has_boats = given.vessel.tow_boats
        if given.entry.arrives:
            template.each(Ship)[index].fate = Fate.AWAITED
            template.each(Arrival)[index].round = given.entry.arrives
        if given.entry.reserve:
            template.each(Ship)[index].fate, template.each(Ship)[index].left = Fate.ARRIVED, IN_RESERVE
    for number, side in enumerate(setup.sides):
        for index in wards_of(setup, number).ships:
            if setup.allied(number, setup.ships[index].side):
                template.each(Mark)[index].bound |= side.objective.reach is not None
                template.each(Mark)[index].leaves |= side.objective.escape
    _hoist_colours(template, setup)


def shared_by(setup: Setup) -> dict[Kind, Ints]:
    """The `Shared` arrays that the common phases read."""
    soundings = np.zeros(setup.chart.ground.size, Sounding.dtype)
    soundings["ground"], soundings["depth"] = setup.chart.ground.ravel(), setup.chart.depth.ravel()
    cues: dict[Kind, Ints] = {Cue: _cues(setup)} if setup.events else {}
    return {Sounding: soundings, **cues, **(_goals(setup) if has_objectives(setup) else {})}


def _goals(setup: Setup) -> dict[Kind, Ints]:
    goals, peace = np.zeros(len(setup.sides), Goal.dtype), peace_of(setup)
    listed: list[tuple[int, int, bool]] = []
    for number, (goal, side) in enumerate(zip(goals, setup.sides, strict=True)):
        objective, convoy, prey = side.objective, convoy_of(setup, number), prey_of(setup, number)
        goal.escape, goal.reach, goal.survive = objective.escape, objective.reach is not None, objective.survive or 0
        goal.q, goal.r = grid.axial(*objective.reach or (0, 0))
        goal.within, goal.ships, goal.take = objective.within, convoy.needed, prey.needed
        goal.protect, goal.party, goal.neutral = bool(objective.protect), side.party, side.neutral
        goal.given = goal.escape or goal.reach or goal.survive or goal.protect or goal.take
        goal.sails_off, goal.retakes = side.prizes, setup.has_prizes
        goal.first, goal.first_prey = len(listed), len(listed) + len(convoy.ships)
        for index in (*convoy.ships, *prey.ships):
            party = setup.sides[setup.ships[index].side].party
            listed.append((index, party, party == side.party or bool(peace[number] >> party & 1)))
        goal.end = len(listed)
    named = np.zeros(len(listed), Named.dtype)
    named["ship"], named["party"], named["friendly"] = zip(*listed, strict=True)
    return {Goal: goals, Named: named}


def _cues(setup: Setup) -> Ints:
    cues = np.zeros(len(setup.events), Cue.dtype)
    for cue, given in zip(cues, setup.events, strict=True):
        cue.round, cue.told = given.round, bool(given.text.strip())
        cue.wind = SAME if given.wind.from_ is None else given.wind.from_ // 30
        cue.force = SAME if given.wind.force is None else given.wind.force
        hexes = given.visibility
        cue.visibility = SAME if hexes is None else UNLIMITED if isinstance(hexes, str) else hexes
    return cues


def _hoist_colours(template: State, setup: Setup) -> None:
    template.one(PrizeLaw).hexes = max(1, int(setup.table("prizes", "boat_yards") // setup.book.hex_yards))
    template.each(PrizeOrder)
    for orders in template.each(Orders):  # a word that the ruleset lacks is never written, and must name nobody
        orders.ram = orders.shear = orders.grapple = orders.board = NOBODY
    peace = peace_of(setup)
    for given, ship, mark, colours in zip(
        setup.ships, template.each(Ship), template.each(Mark), template.each(Colours), strict=True
    ):
        side = setup.sides[given.side]
        ship.peace = colours.peace = peace[given.side]
        ship.neutral = colours.neutral = side.neutral
        colours.side, colours.party, colours.wants_prizes = given.side, side.party, side.prizes
        colours.bound, colours.leaves = mark.bound, mark.leaves
