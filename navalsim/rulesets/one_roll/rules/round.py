"""A round of one-roll, phase by phase."""

from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import Phase
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.ramming import draw_out_rams, drive_rams_home
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.foundering import go_down, patch_or_fill
from navalsim.mechanics.damage.grades import GRADE_GAUGE, grade_crews
from navalsim.mechanics.damage.holes import HOLE_GAUGES, Planking, hole_rammed_ships
from navalsim.mechanics.fit_out.scene import shared_by
from navalsim.mechanics.motion.mooring import ride_at_anchor
from navalsim.mechanics.motion.movement import move_ships
from navalsim.mechanics.outcome.striking import strike_colours
from navalsim.mechanics.outcome.victory import finish_sinking
from navalsim.mechanics.plan import Plan, only
from navalsim.mechanics.round import BOARDING, CLOSE_GAUGES, first_phases, last_phases, movement_phases
from navalsim.mechanics.weather.wind import blow
from navalsim.scenario.setup import Setup

from ..book.vessel import LOCATIONS
from ..captain.lookout import give_one_roll_orders, lookout
from .attacks import carry_out_attacks
from .effects import Trim, mark_damage
from .fit_out import fit_out, vessels_of
from .helm import call_the_helm, take_the_helm
from .perils import face_perils, sight_perils
from .pools import Pool, rolling
from .structure import Structure
from .weapons import call_artillerists, choose_targets, measure_reach, try_artillerists

GAUGES = (
    *(Gauge(location, Structure, location, f"{location}_full") for location in LOCATIONS if location != "hull"),
    *(Gauge(f"{location}_superficial", Structure, f"{location}_superficial") for location in LOCATIONS),
    Gauge("cargo", Structure, "cargo", "cargo_full"),
    Gauge("difficulty", Trim, "difficulty"),
    GRADE_GAUGE,
    Gauge("officers", Crew, "officers"),
    Gauge("sailors", Crew, "sailors"),
    Gauge("archers", Crew, "marines"),
    *CLOSE_GAUGES,
)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup)
    rams = any(vessel.ram for vessel in vessels)
    artillerists = any(vessel.artillerist for vessel in vessels)
    template = fit_out(setup)
    holes = rams or Planking in template
    return Plan(
        template=template,
        shared=shared_by(setup),
        opening=(
            *first_phases(setup),
            grade_crews,
            *only(artillerists, call_artillerists, rolling(Pool.ARTILLERIST), try_artillerists),
            mark_damage,
            measure_reach,
            *last_phases(setup),
        ),
        lookout=(lookout,),
        specialists=(give_one_roll_orders,),
        round=(
            strike_colours,
            ride_at_anchor,
            call_the_helm,
            rolling(Pool.HELM),
            take_the_helm,
            *only(rams, draw_out_rams),
            *_movement(setup),
            collide,
            *only(rams, drive_rams_home, hole_rammed_ships),
            *BOARDING,
            choose_targets,
            rolling(Pool.PORT, Pool.STARBOARD, Pool.ARCHERS, Pool.MAGIC),
            carry_out_attacks,
            mark_damage,
            *only(holes, go_down, patch_or_fill),
            measure_reach,
            *only(setup.wind.gusts or setup.wind.shifting, blow),
            *last_phases(setup),
            finish_sinking,
        ),
        gauges=(*GAUGES, *(HOLE_GAUGES if holes else ())),
    )


def _movement(setup: Setup) -> tuple[Phase, ...]:
    """Storms and shoals are rolled for once tows and currents have settled what each ship's track will be."""
    phases = movement_phases(setup)
    # A referee may raise a storm in any scenario, so these phases are never left out.
    place = phases.index(move_ships)
    return (*phases[:place], sight_perils, rolling(Pool.SEAMANSHIP), face_perils, *phases[place:])
