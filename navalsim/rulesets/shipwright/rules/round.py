"""A round of shipwright, phase by phase."""

from navalsim.engine.gauge import Gauge
from navalsim.mechanics.combat.boarding import fight_melees, join_melees
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.grappling import cut_and_grapple
from navalsim.mechanics.combat.missiles import draw_bows, loose_missiles
from navalsim.mechanics.combat.mounts import Mounts, clear_for_action, serve_mounts
from navalsim.mechanics.combat.shearing import lose_own_oars, shear_oars
from navalsim.mechanics.damage.holes import hole_rammed_ships
from navalsim.mechanics.fit_out.scene import shared_by
from navalsim.mechanics.motion.steerage import Tiller
from navalsim.mechanics.outcome.striking import strike_colours
from navalsim.mechanics.outcome.victory import finish_sinking
from navalsim.mechanics.plan import Plan, only
from navalsim.mechanics.round import SHARED_GAUGES, first_phases, last_phases, movement_phases
from navalsim.mechanics.weather.breeze import roll_breeze, shift_breeze
from navalsim.scenario.setup import Setup

from ..book.outfit import CASTLES
from ..captain.lookout import drive_and_load, lookout
from .criticals import take_criticals
from .defences import Nets, fight_through_netting, man_the_platforms, take_shelter
from .fit_out import armoury, fit_out, vessels_of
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
    *SHARED_GAUGES,
)
NETTING_GAUGE = Gauge("netting", Nets, "hit_points", "hit_points_full", most=100)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup)
    rams, nets, castles = (any(vessel.has(*names) for vessel in vessels) for names in (["ram"], ["netting"], CASTLES))
    return Plan(
        template=fit_out(setup),
        shared=shared_by(setup) | armoury(setup),
        opening=(roll_breeze, *first_phases(setup), launch, clear_for_action, *last_phases(setup)),
        lookout=(lookout,),
        specialists=(drive_and_load,),
        round=(
            strike_colours,
            work_ship,
            *movement_phases(setup),
            collide,
            *only(rams, ram_by_size, hole_rammed_ships),
            *only(any(vessel.benches for vessel in vessels), shear_oars),
            *only(rams, lose_own_oars),
            cut_and_grapple,
            *only(rams, lock_together),
            join_melees,
            fight_through_netting if nets or castles else fight_melees,
            draw_bows,
            *only(castles, man_the_platforms),
            loose_missiles,
            *only(nets or castles, take_shelter),
            *only(any(vessel.weapons for vessel in vessels), serve_mounts, shoot_weapons),
            take_criticals,
            upkeep,
            *only(setup.wind.shifting, shift_breeze),
            *last_phases(setup),
            finish_sinking,
        ),
        gauges=(*GAUGES, *[NETTING_GAUGE] * nets),
    )
