"""Fitting out what oar-and-sail and shipwright share: the wind, the tiller, holes and mounted weapons."""

from collections.abc import Mapping, Sequence

from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.mounts import Mounts, Weapon, measure_reach
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.berths import Meeting
from navalsim.mechanics.motion.steerage import Tiller
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.plan import Gauge
from navalsim.mechanics.rams import HOLE_GAUGES
from navalsim.mechanics.round import CLOSE_GAUGES, muster, new_template
from navalsim.mechanics.weather.breeze import Air, Canvas
from navalsim.rulebook.orders import NO_HEADING
from navalsim.rulebook.rulebook import SHEARED_SIDES
from navalsim.scenario.setup import Setup

RANKS = ("sailors", "rowers", "marines")
SHARED_GAUGES = (
    Gauge("allowance", Tiller, "allowance", most=360),
    *HOLE_GAUGES,
    Gauge("sheared", Benches, "sheared", words=SHEARED_SIDES),
    *(Gauge(rank, Crew, rank) for rank in RANKS),
    *CLOSE_GAUGES,
)


def breezy_template(setup: Setup) -> State:
    template = new_template(setup)
    air, meeting = template.one(Air), template.one(Meeting)
    air.any_strength, air.shifting = setup.wind.force is None, setup.wind.shifting
    air.any_direction, meeting.random_wind = meeting.random_wind, False
    for index, given in enumerate(setup.ships):
        template.each(Tiller)[index].wanted, template.each(View)[index].force = NO_HEADING, -1
        template.each(View)[index].needs_way = True
        template.each(Tiller)[index].under_way = given.entry.start == "under-way"
        template.each(Way)[index].held |= Held.ANCHORED if given.entry.start == "anchored" else 0
    return template


def bend_sails(canvas: Canvas, light: Sequence[int], strong: Sequence[int]) -> None:
    """From speeds for beating, beam reaching, broad reaching and running. Broad reaching covers two points."""
    for by_points, (beating, beam, broad, running) in ((canvas.light, light), (canvas.strong, strong)):
        by_points[2:] = beating, beam, broad, broad, running


def muster_survivors(template: State, index: int, ranks: Mapping[str, int], casualties: int) -> None:
    """Those lost before the battle are shared among the ranks in proportion."""
    left, people = {}, sum(ranks.values())
    for rank, count in ranks.items():
        share = casualties * count // max(1, people)
        left[rank], casualties, people = count - share, casualties - share, people - count
    muster(template, index, **left)


def mount(mounts: Mounts, groups: Mapping[tuple[int, int], int], lost: int = 0) -> None:
    """`groups` gives the number of weapons of each kind and facing."""
    for (kind, facing), count in groups.items():
        if count:
            mounts.kind[mounts.groups], mounts.facing[mounts.groups], mounts.count[mounts.groups] = kind, facing, count
            mounts.groups += 1
    mounts.weapons_full = sum(groups.values())
    mounts.weapons = max(0, mounts.weapons_full - lost)


@phase
def clear_for_action(ship: Ship, crew: Crew, mounts: Mounts, weapons: Each[Weapon]) -> None:
    measure_reach(ship, crew, mounts, weapons)
