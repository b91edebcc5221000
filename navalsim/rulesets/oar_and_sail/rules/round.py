"""A round of oar-and-sail, stage by stage, and the gauges on its sheets."""

from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import in_one_pass
from navalsim.mechanics.combat.boarding import CLOSE_GAUGES, join_melees
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.grappling import cut_and_grapple
from navalsim.mechanics.combat.missiles import draw_bows, loose_missiles
from navalsim.mechanics.combat.mounts import Weapon, clear_for_action, serve_mounts
from navalsim.mechanics.combat.ramming import drive_rams_home
from navalsim.mechanics.combat.shearing import SHEARED_GAUGE, lose_own_oars, shear_oars
from navalsim.mechanics.damage.crew import rank_gauges
from navalsim.mechanics.damage.holes import HOLE_GAUGES, hole_rammed_ships
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.motion.steerage import ALLOWANCE_GAUGE
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.mechanics.weather.breeze import roll_breeze, shift_breeze
from navalsim.scenario.setup import Setup

from ..book.vessel import OarAndSailVessel
from ..captain.habits import await_boarders, direct_boarders, spare_the_rowers
from ..captain.lookout import lookout, oar_lookout
from .catapults import loose_catapults
from .command_control import pass_the_word
from .fit_out import fit_out, the_catapult
from .helm import man_the_oars, steer_and_sail
from .melee import Company, fight_on_deck, give_ground
from .overboard import Swimmers, go_overboard, swim
from .rowing import STROKE_NAMES, Rowers
from .seamanship import Craft
from .upkeep import launch, upkeep
from .wrecking import mark_wreckage, set_to_work

GAUGES = (
    ALLOWANCE_GAUGE,
    *HOLE_GAUGES,
    SHEARED_GAUGE,
    *rank_gauges("sailors", "rowers", "marines"),
    *CLOSE_GAUGES,
    Gauge("rigging", Craft, "rigging", "rigging_full", most=100),
    Gauge("doors", Company, "doors", "doors_full", most=100),
    Gauge("across", Company, "across"),
    Gauge("ground", Company, "ground"),
    *(Gauge(name, Swimmers, name) for name in ("swimming", "rescued", "prisoners")),
)
OAR_GAUGES = (
    Gauge("stroke", Rowers, "step", words=STROKE_NAMES),
    Gauge("fatigue", Rowers, "fatigue"),
    Gauge("water", Craft, "water", most=2),
    Gauge("mast", Craft, "lowered", words=("raised", "lowered")),
)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup, OarAndSailVessel)
    oars, rams = any(vessel.benches for vessel in vessels), any(vessel.ram for vessel in vessels)
    return Plan(
        template=fit_out(setup),
        shared={Weapon: the_catapult(setup)},
        first_wind=(roll_breeze,),
        opening=(launch, clear_for_action),
        lookout=(lookout, *only(oars, oar_lookout)),
        specialists=(*only(oars, spare_the_rowers), await_boarders, direct_boarders),
        stages=Stages(
            helm=(steer_and_sail, *only(oars, man_the_oars)),
            contact=(
                collide,
                *only(rams, drive_rams_home, hole_rammed_ships),
                *only(oars, shear_oars),
                *only(rams, lose_own_oars),
            ),
            board=in_one_pass(
                pass_the_word, cut_and_grapple, join_melees, set_to_work, mark_wreckage, fight_on_deck, give_ground
            ),
            fire=(
                *only(any(vessel.catapults for vessel in vessels), serve_mounts, loose_catapults),
                *only(any(vessel.marines for vessel in vessels), draw_bows, loose_missiles),
            ),
            damage=in_one_pass(swim, go_overboard, upkeep),
            weather=only(setup.wind.shifting, shift_breeze),
        ),
        gauges=(*GAUGES, *(OAR_GAUGES if oars else ())),
    )
