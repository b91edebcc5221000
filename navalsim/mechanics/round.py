"""What every ruleset's plan starts and ends with."""

from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import Phase
from navalsim.mechanics.combat.boarding import fight_melees, join_melees
from navalsim.mechanics.combat.grappling import Grapples, cut_and_grapple
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.holes import HOLE_GAUGES
from navalsim.mechanics.damage.people import tell_fates
from navalsim.mechanics.fit_out.scene import has_objectives, may_tow
from navalsim.mechanics.motion.berths import (
    draw_wind,
    take_berths,
)
from navalsim.mechanics.motion.movement import move_ships
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.motion.steerage import Tiller
from navalsim.mechanics.motion.towing import take_in_tow
from navalsim.mechanics.outcome.escape import cross_the_edge, watch_for_escapes
from navalsim.mechanics.outcome.objectives import break_fleets, judge_objectives
from navalsim.mechanics.outcome.reinforcements import bring_reinforcements
from navalsim.mechanics.outcome.victory import judge
from navalsim.mechanics.plan import only
from navalsim.mechanics.waters.current import set_by_current
from navalsim.mechanics.waters.grounding import kedge_off, run_aground, run_tide, take_soundings
from navalsim.rulebook.rulebook import SHEARED_SIDES
from navalsim.scenario.setup import Setup

BOARDING = (cut_and_grapple, join_melees, fight_melees)
CREW_GAUGES = tuple(Gauge(rank, Crew, rank) for rank in ("officers", "petty", "idlers", "sailors", "rowers", "marines"))
CLOSE_GAUGES = (Gauge("lines", Grapples, "lines", most=100), Gauge("melees", Crew, "melees", most=6))
RANKS = ("sailors", "rowers", "marines")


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


SHARED_GAUGES = (
    Gauge("allowance", Tiller, "allowance", most=360),
    *HOLE_GAUGES,
    Gauge("sheared", Benches, "sheared", words=SHEARED_SIDES),
    *(Gauge(rank, Crew, rank) for rank in RANKS),
    *CLOSE_GAUGES,
)
