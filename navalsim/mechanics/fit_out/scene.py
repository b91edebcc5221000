"""What a scenario adds to any ruleset: its waters, its reinforcements and its objectives."""

import numpy as np

from navalsim import grid
from navalsim.engine.batch import Kind, State
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.records import Ints
from navalsim.inputs import names
from navalsim.mechanics.motion.towing import Hawser
from navalsim.mechanics.outcome.escape import Mark
from navalsim.mechanics.outcome.objectives import Goal
from navalsim.mechanics.outcome.reinforcements import Arrival
from navalsim.mechanics.waters.current import Current
from navalsim.mechanics.waters.grounding import Tide
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.model import Objective
from navalsim.scenario.setup import Setup


def has_objectives(setup: Setup) -> bool:
    return any(side.objective != Objective() for side in setup.sides)


def may_tow(setup: Setup) -> bool:
    """It takes a consort, or a wind light enough for boats; and an order to tow must at least be refused."""
    light = (setup.wind.force or 0) <= setup.table("towing", "boats_force") or setup.wind.shifting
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


def shared_by(setup: Setup) -> dict[Kind, Ints]:
    """The `Shared` arrays that the common phases read."""
    soundings = np.zeros(setup.chart.ground.size, Sounding.dtype)
    soundings["ground"], soundings["depth"] = setup.chart.ground.ravel(), setup.chart.depth.ravel()
    return {Sounding: soundings, **({Goal: _goals(setup)} if has_objectives(setup) else {})}


def _goals(setup: Setup) -> Ints:
    def ship_named(name: str | None) -> int:
        known = names.find(name or "", setup.known["ships"])
        return setup.ship_index(known) if known else NOBODY

    goals = np.zeros(len(setup.sides), Goal.dtype)
    for goal, objective in zip(goals, (side.objective for side in setup.sides), strict=True):
        goal.escape, goal.reach, goal.survive = objective.escape, objective.reach is not None, objective.survive or 0
        goal.q, goal.r = grid.axial(*objective.reach or (0, 0))
        goal.within, goal.ships = objective.within, 1 if objective.protect else objective.ships
        goal.protect, goal.take = ship_named(objective.protect), ship_named(objective.take)
    return goals
