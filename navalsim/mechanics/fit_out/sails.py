"""The wind, and how each ship lies in it at the start."""

from collections.abc import Sequence

from navalsim.engine.batch import State
from navalsim.mechanics.motion.berths import Meeting
from navalsim.mechanics.motion.steerage import Tiller
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.weather.breeze import Air, Canvas
from navalsim.mechanics.weather.wind import Sky
from navalsim.rulebook.orders import NO_HEADING
from navalsim.scenario.setup import Setup


def set_sky(template: State, setup: Setup) -> None:
    """For a ruleset that plays `weather.wind`."""
    sky = template.one(Sky)
    sky.usual_force = sky.steady_force = setup.wind.force or 0
    sky.gusts, sky.shifting = setup.wind.gusts, setup.wind.shifting


def set_breeze_and_tillers(template: State, setup: Setup) -> None:
    """For one that plays `weather.breeze` and `motion.steerage`."""
    air, meeting = template.one(Air), template.one(Meeting)
    air.any_strength, air.shifting = setup.wind.force is None, setup.wind.shifting
    air.any_direction, meeting.random_wind = meeting.random_wind, False
    for index, given in enumerate(setup.ships):
        template.each(Tiller)[index].wanted = NO_HEADING
        template.each(Tiller)[index].under_way = given.entry.start == "under-way"
        template.each(Way)[index].held |= Held.ANCHORED if given.entry.start == "anchored" else 0


def bend_sails(canvas: Canvas, light: Sequence[int], strong: Sequence[int]) -> None:
    """From speeds for beating, beam reaching, broad reaching and running. Broad reaching covers two points."""
    for by_points, (beating, beam, broad, running) in ((canvas.light, light), (canvas.strong, strong)):
        by_points[2:] = beating, beam, broad, broad, running
