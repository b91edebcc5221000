"""A round of High Seas, phase by phase."""

from typing import cast

from navalsim.rulebooks.high_seas.book import HighSeasOptions
from navalsim.rulebooks.high_seas.vessel import MAINTENANCE
from navalsim.rulebooks.rulebook import GRADES
from navalsim.rules.batteries import Battery
from navalsim.rules.collision import collide
from navalsim.rules.grappling import reach_with_harpax, winch_in
from navalsim.rules.gunnery import lay_engines
from navalsim.rules.mass_fire import fire_each_engine, fire_massed
from navalsim.rules.missiles import draw_bows, loose_missiles
from navalsim.rules.oars import Oars
from navalsim.rules.outcome import close_accounts
from navalsim.rules.ramming import Ram, draw_out_rams, drive_rams_home
from navalsim.rules.rigging import Rig
from navalsim.rules.sailing import Sails
from navalsim.rules.shearing import Benches, shear_oars
from navalsim.rules.striking import strike_colours
from navalsim.rules.way import Way
from navalsim.rules.wind import blow
from navalsim.rulesets.common import (
    BOARDING,
    CLOSE_GAUGES,
    CREW_GAUGES,
    chart_of,
    first_phases,
    last_phases,
    movement_phases,
)
from navalsim.rulesets.high_seas.condition import Condition, roll_condition, roll_rowers
from navalsim.rulesets.high_seas.fit_out import fit_out, vessels_of
from navalsim.rulesets.high_seas.helm import galley_helm, sail_helm
from navalsim.rulesets.high_seas.lookout import galley_lookout, lookout, survey
from navalsim.rulesets.high_seas.upkeep import mark_damage, upkeep
from navalsim.rulesets.plan import Gauge, Plan, only
from navalsim.scenario.setup import Setup

GAUGES = (
    Gauge("masts", Rig, "masts", "masts_full", most=10),
    Gauge("mast_damage", Rig, "mast_damage"),
    Gauge("rigging", Rig, "rigging", "rigging_full"),
    Gauge("irons", Way, "irons"),
    Gauge("maneuver", Sails, "maneuver_rounds"),
    Gauge("next_heading", Sails, "next_heading", most=11),
    Gauge("way", Sails, "task", words=("under way", "heaving to", "at rest", "weighing anchor", "gathering way")),
    Gauge("reloading", Battery, "reloading", most=4),
    Gauge("maintenance", Condition, "maintenance", words=MAINTENANCE),
    Gauge("crew", Condition, "crew", words=GRADES),
    *CREW_GAUGES,
    *CLOSE_GAUGES,
)
GALLEY_GAUGES = (
    Gauge("stroke", Oars, "stroke", words=("rest", "normal", "battle", "sprint")),
    Gauge("fatigue", Oars, "fatigue"),
    Gauge("resting", Oars, "resting"),
    Gauge("steady", Oars, "steady_rounds"),
    Gauge("sheared", Benches, "sheared", words=("no", "port", "starboard", "both")),
    Gauge("mast", Rig, "lowered", words=("raised", "lowered")),
    Gauge("ram", Ram, "fitted", words=("no", "yes")),
    Gauge("rowing_crew", Condition, "rowing_crew", words=GRADES),
)


def plan(setup: Setup) -> Plan:
    vessels, options = vessels_of(setup), cast(HighSeasOptions, setup.options)
    galleys = any(vessel.galley for vessel in vessels)
    rams = any(vessel.ram for vessel in vessels)
    harpaxes = any(vessel.harpax for vessel in vessels)
    return Plan(
        template=fit_out(setup),
        shared=chart_of(setup),
        opening=(*first_phases(setup), roll_condition, *only(galleys, roll_rowers), survey, *last_phases(setup)),
        lookout=(lookout, *only(galleys, galley_lookout)),
        round=(
            strike_colours,
            sail_helm,
            *only(galleys, galley_helm),
            *only(harpaxes, winch_in),
            *only(rams, draw_out_rams),
            *movement_phases(setup),
            collide,
            *only(rams, drive_rams_home),
            *only(galleys, shear_oars),
            *only(harpaxes, reach_with_harpax),
            *BOARDING,
            lay_engines,
            fire_massed if options.fire == "mass" else fire_each_engine,
            draw_bows,
            loose_missiles,
            mark_damage,
            upkeep,
            *only(setup.wind.gusts or setup.wind.shifting, blow),
            *last_phases(setup),
            close_accounts,
        ),
        gauges=(*GAUGES, *(GALLEY_GAUGES if galleys else ())),
    )
