"""A round of powder, phase by phase."""

from attrs import evolve

from navalsim.engine.gauge import Gauge
from navalsim.mechanics.combat.ramming import Ram, draw_out_rams, drive_rams_home
from navalsim.mechanics.combat.shearing import Benches, lose_own_oars, shear_oars
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.foundering import patch_or_fill
from navalsim.mechanics.damage.grades import GRADE_GAUGE, grade_crews
from navalsim.mechanics.damage.holes import HOLE_GAUGES, Planking, hole_rammed_ships
from navalsim.mechanics.fit_out.scene import shared_by
from navalsim.mechanics.motion.mooring import ride_at_anchor
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.outcome.striking import strike_colours
from navalsim.mechanics.outcome.victory import finish_sinking
from navalsim.mechanics.plan import Plan, only
from navalsim.mechanics.round import BOARDING, CLOSE_GAUGES, first_phases, last_phases, movement_phases
from navalsim.rulebook.rulebook import SHEARED_SIDES
from navalsim.scenario.setup import Setup

from ..book.vessel import CLASSES
from ..captain.lookout import give_powder_orders, lookout, rowers_lookout, survey
from .cannon import Guns, lay_cannon
from .classes import Handling, man_the_sails
from .fit_out import fit_out, vessels_of
from .helm import count_first_hex, take_the_helm
from .rowing import Stint, pull
from .shot import fire_cannon
from .upkeep import mark_damage, take_stock
from .wind import roll_wind

GAUGES = (
    Gauge("class", Handling, "present", words=CLASSES),
    Gauge("topped_out", Handling, "topped_out", words=("no", "yes")),
    Gauge("powder", Guns, "powder", "powder_full", most=30_000),
    evolve(GRADE_GAUGE, then=(grade_crews, survey)),
    *(Gauge(rank, Crew, rank) for rank in ("sailors", "rowers", "marines")),
    Gauge("unloaded", Guns, "unloaded"),
    *CLOSE_GAUGES,
)
OAR_GAUGES = (
    Gauge("stroke", Stint, "stroke", words=("rest", "normal", "battle", "sprint")),
    Gauge("fatigue", Stint, "effort"),
    Gauge("sheared", Benches, "sheared", words=SHEARED_SIDES),
    Gauge("ram", Ram, "fitted", words=("no", "yes")),
)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup)
    oars, rams = any(vessel.oars for vessel in vessels), any(vessel.ram for vessel in vessels)
    template = fit_out(setup)
    holes = rams or Planking in template
    return Plan(
        template=template,
        shared=shared_by(setup),
        opening=(*first_phases(setup), grade_crews, take_stock, survey, roll_wind, *last_phases(setup)),
        lookout=(lookout, *only(oars, rowers_lookout)),
        specialists=(give_powder_orders,),
        round=(
            strike_colours,
            ride_at_anchor,
            man_the_sails,
            *only(oars, pull),
            take_the_helm,
            index_neighbours,  # class F has moved already
            *only(rams, draw_out_rams),
            *movement_phases(setup),
            count_first_hex,
            *only(rams, drive_rams_home, hole_rammed_ships),
            *only(oars, shear_oars),
            *only(rams, lose_own_oars),
            *BOARDING,
            lay_cannon,
            fire_cannon,
            mark_damage,
            *only(holes, patch_or_fill),
            take_stock,
            roll_wind,
            *last_phases(setup),
            finish_sinking,
        ),
        gauges=(*GAUGES, *(OAR_GAUGES if oars else ()), *(HOLE_GAUGES if holes else ())),
    )
