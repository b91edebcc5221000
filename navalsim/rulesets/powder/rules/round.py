"""A round of powder, stage by stage, and the gauges on its sheets."""

from attrs import evolve

from navalsim.engine.gauge import Gauge
from navalsim.mechanics.combat.boarding import BOARDING, CLOSE_GAUGES
from navalsim.mechanics.combat.ramming import RAM_GAUGE, draw_out_rams, drive_rams_home
from navalsim.mechanics.combat.shearing import SHEARED_GAUGE, lose_own_oars, shear_oars
from navalsim.mechanics.damage.crew import rank_gauges
from navalsim.mechanics.damage.foundering import patch_or_fill
from navalsim.mechanics.damage.grades import GRADE_GAUGE, grade_crews
from navalsim.mechanics.damage.holes import HOLE_GAUGES, Planking, hole_rammed_ships
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.motion.mooring import ride_at_anchor
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.motion.strokes import STROKES
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.scenario.setup import Setup

from ..book.vessel import CLASSES, PowderVessel
from ..captain.lookout import give_powder_orders, lookout, rowers_lookout, survey
from .cannon import Guns, Loading, lay_cannon
from .classes import Handling, man_the_sails
from .fit_out import fit_out
from .helm import count_first_hex, take_the_helm
from .recovery import follow_cannonades
from .rowing import Stint, pull
from .shot import fire_cannon
from .upkeep import mark_damage, take_stock
from .wind import roll_wind

GAUGES = (
    Gauge("class", Handling, "present", words=CLASSES, editable=False),
    Gauge("topped_out", Handling, "topped_out", words=("no", "yes")),
    Gauge("powder", Guns, "powder", "powder_full", most=30_000),
    evolve(GRADE_GAUGE, then=(grade_crews, survey)),
    *rank_gauges("sailors", "rowers", "marines"),
    Gauge("unloaded", Guns, "unloaded", editable=False),
    *CLOSE_GAUGES,
)
OAR_GAUGES = (
    Gauge("stroke", Stint, "stroke", words=STROKES),
    Gauge("fatigue", Stint, "effort"),
    SHEARED_GAUGE,
    RAM_GAUGE,
)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup, PowderVessel)
    oars, rams = any(vessel.oars for vessel in vessels), any(vessel.ram for vessel in vessels)
    template = fit_out(setup)
    holes = rams or Planking in template
    return Plan(
        template=template,
        opening=(grade_crews, take_stock, survey, roll_wind),
        lookout=(lookout, *only(oars, rowers_lookout)),
        specialists=(give_powder_orders,),
        stages=Stages(
            helm=(
                ride_at_anchor,
                man_the_sails,
                *only(oars, pull),
                take_the_helm,
                index_neighbours,  # class F has moved already
                *only(rams, draw_out_rams),
            ),
            contact=(
                count_first_hex,
                *only(rams, drive_rams_home, hole_rammed_ships),
                *only(oars, shear_oars),
                *only(rams, lose_own_oars),
            ),
            board=BOARDING,
            fire=(lay_cannon, fire_cannon),
            damage=(mark_damage, *only(holes, patch_or_fill), take_stock),
            weather=(roll_wind,),
        ),
        private=((Loading, "owed"),),
        gauges=(*GAUGES, *(OAR_GAUGES if oars else ()), *(HOLE_GAUGES if holes else ())),
        followers=(follow_cannonades,),
    )
