"""A round of shipwright, phase by phase."""

from navalsim.rulebooks.shipwright.outfit import CASTLES
from navalsim.rules.boarding import fight_melees, join_melees
from navalsim.rules.breeze import roll_breeze, shift_breeze
from navalsim.rules.collision import collide
from navalsim.rules.grappling import cut_and_grapple
from navalsim.rules.holes import hole_rammed_ships
from navalsim.rules.missiles import draw_bows, loose_missiles
from navalsim.rules.mounts import Mounts, serve_mounts
from navalsim.rules.outcome import close_accounts
from navalsim.rules.shearing import shear_oars
from navalsim.rules.steerage import Tiller
from navalsim.rules.striking import strike_colours
from navalsim.rulesets.breezes import SHARED_GAUGES, clear_for_action
from navalsim.rulesets.common import first_phases, last_phases, movement_phases
from navalsim.rulesets.plan import Gauge, Plan, only
from navalsim.rulesets.rams import lose_own_oars
from navalsim.rulesets.setting import shared_by
from navalsim.rulesets.shipwright.criticals import take_criticals
from navalsim.rulesets.shipwright.defences import Nets, fight_through_netting, man_the_platforms, take_shelter
from navalsim.rulesets.shipwright.fit_out import armoury, fit_out, vessels_of
from navalsim.rulesets.shipwright.helm import Drive, work_ship
from navalsim.rulesets.shipwright.lookout import drive_and_load, lookout
from navalsim.rulesets.shipwright.rams import lock_together, ram_by_size
from navalsim.rulesets.shipwright.shooting import Timbers, shoot_weapons
from navalsim.rulesets.shipwright.upkeep import launch, upkeep
from navalsim.scenario.setup import Setup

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
            close_accounts,
        ),
        gauges=(*GAUGES, *[NETTING_GAUGE] * nets),
    )
