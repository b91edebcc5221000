"""A round of High Seas, phase by phase."""

from typing import cast

from navalsim.engine.gauge import Gauge
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.grappling import winch_in
from navalsim.mechanics.combat.missiles import draw_bows, loose_missiles
from navalsim.mechanics.combat.ramming import Ram, draw_out_rams, drive_rams_home
from navalsim.mechanics.combat.shearing import Benches, shear_oars
from navalsim.mechanics.damage.people import share_the_boats
from navalsim.mechanics.fit_out.scene import shared_by
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.striking import strike_colours
from navalsim.mechanics.outcome.victory import finish_sinking
from navalsim.mechanics.plan import Plan, only
from navalsim.mechanics.round import (
    BOARDING,
    CLOSE_GAUGES,
    CREW_GAUGES,
    first_phases,
    last_phases,
    movement_phases,
)
from navalsim.mechanics.weather.wind import blow
from navalsim.rulebook.rulebook import GRADES, SHEARED_SIDES
from navalsim.scenario.setup import Setup

from ..book import HighSeasOptions
from ..book.vessel import MAINTENANCE
from ..captain.lookout import galley_lookout, lookout, regrade_crews, survey
from ..captain.secrets import guess_at_maneuvers, guess_at_oar_timers
from ..captain.wizardry import measure_spells
from .accounts import reckon_accounts
from .batteries import Battery, muster_gangs
from .boats import abandon_ship
from .condition import Condition, roll_condition, roll_rowers
from .fantasy import Fantasy, spell_book
from .fire import swing_fire_pots
from .fit_out import fit_out, vessels_of
from .gunnery import lay_engines, man_the_harpax
from .hazards import (
    DAMAGE_CONTROL,
    HAZARD_GAUGES,
    after_the_helm,
    before_the_helm,
    bosuns_habits,
    fire_and_weather,
    weigh_upkeep,
)
from .helm import galley_helm, sail_helm
from .mass_fire import fire_each_engine, fire_massed
from .oars import Oars
from .rigging import Rig
from .sailing import Sails, trip_anchors
from .spells_felt import follow_named_casters
from .upkeep import mark_damage, upkeep

GAUGES = (
    Gauge("masts", Rig, "masts", "masts_full", most=10),
    Gauge("mast_damage", Rig, "mast_damage"),
    Gauge("rigging", Rig, "rigging", "rigging_full"),
    Gauge("irons", Way, "irons"),
    Gauge("maneuver", Sails, "maneuver_rounds"),
    Gauge("next_heading", Sails, "next_heading", most=11),
    Gauge(
        "way",
        Sails,
        "task",
        words=("under way", "heaving to", "at rest", "weighing anchor", "gathering way"),
        then=(trip_anchors,),
    ),
    Gauge("reloading", Battery, "reloading", most=4, then=(muster_gangs,)),
    Gauge("maintenance", Condition, "maintenance", words=MAINTENANCE),
    Gauge("crew", Condition, "crew", words=GRADES, then=(regrade_crews,)),
    *CREW_GAUGES,
    *CLOSE_GAUGES,
)
GALLEY_GAUGES = (
    Gauge("stroke", Oars, "stroke", words=("rest", "normal", "battle", "sprint")),
    Gauge("fatigue", Oars, "fatigue"),
    Gauge("resting", Oars, "resting"),
    Gauge("steady", Oars, "steady_rounds"),
    Gauge("sheared", Benches, "sheared", words=SHEARED_SIDES),
    Gauge("mast", Rig, "lowered", words=("raised", "lowered")),
    Gauge("ram", Ram, "fitted", words=("no", "yes")),
    Gauge("rowing_crew", Condition, "rowing_crew", words=GRADES, then=(roll_rowers,)),
)


def plan(setup: Setup) -> Plan:
    vessels, options = vessels_of(setup), cast(HighSeasOptions, setup.options)
    galleys = any(vessel.galley for vessel in vessels)
    rams = any(vessel.ram for vessel in vessels)
    harpaxes = any(vessel.harpax for vessel in vessels)
    pots, fantasy = any(vessel.fire_pots for vessel in vessels), Fantasy.of(setup)
    condition = (roll_condition, *only(galleys, roll_rowers), weigh_upkeep)
    return Plan(
        template=fit_out(setup),
        shared=shared_by(setup) | spell_book(setup),
        opening=(*first_phases(setup), *condition, survey, *only(fantasy.casters, measure_spells), *last_phases(setup)),
        lookout=(lookout, *only(galleys, galley_lookout), *fantasy.lookout()),
        specialists=(*bosuns_habits(setup), *fantasy.habits()),
        round=(
            strike_colours,
            *fantasy.helm(),
            before_the_helm(fantasy.raiders),
            sail_helm,
            *only(galleys, galley_helm),
            *after_the_helm(setup, fantasy.raiders),
            *only(harpaxes, winch_in),
            *only(rams, draw_out_rams),
            *fantasy.before_movement(),
            *movement_phases(setup),
            collide,
            *fantasy.contact(),
            *only(rams, drive_rams_home),
            *only(galleys, shear_oars),
            *only(harpaxes, man_the_harpax),
            *BOARDING,
            *fantasy.before_shooting(),
            *only(pots, swing_fire_pots),
            *DAMAGE_CONTROL,
            lay_engines,
            draw_bows,
            fire_massed if options.fire == "mass" else fire_each_engine,
            loose_missiles,
            *fantasy.before_marking(),
            *fire_and_weather(setup, pots or fantasy.casters),
            mark_damage,
            upkeep,
            *fantasy.upkeep(),
            *only(setup.wind.gusts or setup.wind.shifting, blow),
            *last_phases(setup),
            abandon_ship,
            *only(setup.known["people"], share_the_boats),
            *only(fantasy.named, follow_named_casters),
            finish_sinking,
            reckon_accounts(setup),
        ),
        secrets=(guess_at_maneuvers, *only(galleys, guess_at_oar_timers)),
        gauges=(*GAUGES, *(GALLEY_GAUGES if galleys else ()), *HAZARD_GAUGES, *fantasy.gauges()),
    )
