"""A round of shipwright, stage by stage, and the gauges on its sheets."""

from navalsim.engine.gauge import Gauge
from navalsim.mechanics.combat.boarding import CLOSE_GAUGES, fight_melees, join_melees
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.grappling import cut_and_grapple
from navalsim.mechanics.combat.missiles import draw_bows, loose_missiles
from navalsim.mechanics.combat.mounts import Mounts, clear_for_action, serve_mounts
from navalsim.mechanics.combat.shearing import SHEARED_GAUGE, lose_own_oars, shear_oars
from navalsim.mechanics.damage.crew import rank_gauges
from navalsim.mechanics.damage.holes import HOLE_GAUGES, hole_rammed_ships
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.motion.steerage import ALLOWANCE_GAUGE, Tiller
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.mechanics.weather.breeze import roll_breeze, shift_breeze
from navalsim.scenario.setup import Setup

from ..book.outfit import CASTLES
from ..book.vessel import ShipwrightVessel
from ..captain.lookout import drive_and_load, lookout
from .criticals import take_criticals
from .defences import Nets, fight_through_netting, man_the_platforms, take_shelter
from .fit_out import armoury, fit_out
from .helm import Drive, work_ship
from .rams import lock_together, ram_by_size
from .shooting import Timbers, shoot_weapons
from .upkeep import launch, upkeep

GAUGES = (
    Gauge("weapons", Mounts, "weapons", "weapons_full"),
    Gauge("fires", Timbers, "fires", most=100),
    Gauge("slowed", Drive, "slowed", most=3),
    Gauge("emergency", Drive, "emergency"),
    Gauge("steering", Tiller, "jammed"),
    Gauge("shaken", Mounts, "shaken"),
    ALLOWANCE_GAUGE,
    *HOLE_GAUGES,
    SHEARED_GAUGE,
    *rank_gauges("sailors", "rowers", "marines"),
    *CLOSE_GAUGES,
)
NETTING_GAUGE = Gauge("netting", Nets, "hit_points", "hit_points_full", most=100)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup, ShipwrightVessel)
    rams, nets, castles = (any(vessel.has(*names) for vessel in vessels) for names in (["ram"], ["netting"], CASTLES))
    return Plan(
        template=fit_out(setup),
        shared=armoury(setup),
        first_wind=(roll_breeze,),
        opening=(launch, clear_for_action),
        lookout=(lookout,),
        specialists=(drive_and_load,),
        stages=Stages(
            helm=(work_ship,),
            contact=(
                collide,
                *only(rams, ram_by_size, hole_rammed_ships),
                *only(any(vessel.benches for vessel in vessels), shear_oars),
                *only(rams, lose_own_oars),
            ),
            board=(
                cut_and_grapple,
                *only(rams, lock_together),
                join_melees,
                fight_through_netting if nets or castles else fight_melees,
            ),
            fire=(
                draw_bows,
                *only(castles, man_the_platforms),
                loose_missiles,
                *only(nets or castles, take_shelter),
                *only(any(vessel.weapons for vessel in vessels), serve_mounts, shoot_weapons),
            ),
            damage=(take_criticals, upkeep),
            weather=only(setup.wind.shifting, shift_breeze),
        ),
        gauges=(*GAUGES, *[NETTING_GAUGE] * nets),
    )
