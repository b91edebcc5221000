"""What every ruleset's plan starts and ends with."""

import numpy as np

from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.core import NO_SIDE, BattleState, Ship
from navalsim.engine.dice import key_of
from navalsim.engine.phase import Phase
from navalsim.inputs import names
from navalsim.mechanics.combat.boarding import fight_melees, join_melees
from navalsim.mechanics.combat.grappling import Grapples, cut_and_grapple
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.people import embark, tell_fates
from navalsim.mechanics.motion.berths import (
    EITHER_TO_WINDWARD,
    NEITHER_TO_WINDWARD,
    Berth,
    Meeting,
    draw_wind,
    take_berths,
)
from navalsim.mechanics.motion.movement import move_ships
from navalsim.mechanics.motion.neighbours import Neighbour, index_neighbours
from navalsim.mechanics.motion.towing import take_in_tow
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.outcome.escape import cross_the_edge, watch_for_escapes
from navalsim.mechanics.outcome.objectives import break_fleets, judge_objectives
from navalsim.mechanics.outcome.reinforcements import bring_reinforcements
from navalsim.mechanics.outcome.victory import judge
from navalsim.mechanics.plan import Gauge, only
from navalsim.mechanics.setting import has_objectives, may_tow, set_the_scene
from navalsim.mechanics.waters.current import set_by_current
from navalsim.mechanics.waters.grounding import kedge_off, run_aground, run_tide, take_soundings
from navalsim.scenario.formations import by_name, exchanged_berths, written_berths
from navalsim.scenario.setup import Setup

_ABREAST = 4  # hexes between the ships of a drawn fleet
BOARDING = (cut_and_grapple, join_melees, fight_melees)
CREW_GAUGES = tuple(Gauge(rank, Crew, rank) for rank in ("officers", "petty", "idlers", "sailors", "rowers", "marines"))
CLOSE_GAUGES = (Gauge("lines", Grapples, "lines", most=100), Gauge("melees", Crew, "melees", most=6))


def new_template(setup: Setup) -> State:
    """The core of one battle. The ruleset adds hands, reach and records of its own, and `Berth.closest`."""
    template = State(len(setup.ships))
    battle = template.one(BattleState)
    battle.max_rounds, battle.winner, battle.force = setup.max_rounds, NO_SIDE, setup.wind.force or 0
    battle.wind = 0 if isinstance(setup.wind.from_, str) else setup.wind.from_ // 30
    for index, (given, berth) in enumerate(zip(setup.ships, written_berths(setup), strict=True)):
        ship, rank = template.each(Ship)[index], template.each(Neighbour)[index]
        ship.index, ship.side, ship.creature = index, given.side, given.vessel.shape == "monster"
        ship.key = np.uint64(key_of(setup.sides[given.side].name, given.name))
        ship.q, ship.r, ship.heading = berth
        ship.hull_full, ship.hull = given.vessel.hull, given.vessel.hull - given.damage.hull
        rank.ship = rank.place = index
        template.each(Way)[index].draft = template.each(View)[index].draft = given.vessel.draft_ft
    set_the_scene(template, setup)
    _set_berths(template, setup)
    _lash(template, setup)
    embark(template, setup)
    return template


def _set_berths(template: State, setup: Setup) -> None:
    meeting, berths = template.one(Meeting), template.each(Berth)
    meeting.random_wind, meeting.drawn = setup.wind.from_ == "random", setup.drawn_berths
    if setup.drawn_berths:
        sides = sorted(side.name for side in setup.sides)
        gauge = names.find(setup.berths.gauge, ["random", "neither", *sides])
        meeting.range = setup.berths.range or 0
        meeting.gauge = (
            sides.index(gauge) if gauge in sides else NEITHER_TO_WINDWARD if gauge == "neither" else EITHER_TO_WINDWARD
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


def muster(template: State, index: int, **ranks: int) -> None:
    """Put a ship's people aboard, by the ranks of `Crew`."""
    for rank, count in ranks.items():
        setattr(template.each(Crew)[index], rank, count)
    ship = template.each(Ship)[index]
    ship.hands = ship.hands_full = sum(ranks.values())


def first_phases(setup: Setup) -> tuple[Phase, ...]:
    """The start of the opening: the wind's direction and every ship's place."""
    return draw_wind, take_berths, index_neighbours


def movement_phases(setup: Setup, current: bool = True) -> tuple[Phase, ...]:
    """From the helm to the end of movement. Without `current`, the ruleset has its own rule for one."""
    charted = setup.chart.ground.size
    return (
        *only(charted, kedge_off),
        *only(may_tow(setup), take_in_tow),
        *only(current and setup.map.current, set_by_current, index_neighbours),
        move_ships,
        index_neighbours,
        *only(charted, run_aground),
    )


def last_phases(setup: Setup) -> tuple[Phase, ...]:
    """Decide whether the battle is over. They end the opening as well as each round."""
    return (
        *only(setup.map.tide, run_tide),
        *only(any(ship.entry.arrives for ship in setup.ships), bring_reinforcements, index_neighbours),
        *only(setup.chart.ground.size, take_soundings),
        *only(setup.chart.edged, cross_the_edge),
        watch_for_escapes,
        *only(setup.table("ending", "break_percent"), break_fleets),
        *only(has_objectives(setup), judge_objectives),
        judge,
        *only(setup.known["people"], tell_fates),
    )
