"""A round of High Seas, stage by stage, and the gauges on its sheets."""

from typing import cast

from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import in_one_pass
from navalsim.mechanics.combat.boarding import BOARDING, CLOSE_GAUGES
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.missiles import draw_bows, loose_missiles
from navalsim.mechanics.combat.ramming import RAM_GAUGE, draw_out_rams, drive_rams_home
from navalsim.mechanics.combat.shearing import SHEARED_GAUGE, shear_oars
from navalsim.mechanics.damage.crew import rank_gauges
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.motion.strokes import STROKES
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.mechanics.weather.wind import blow
from navalsim.rulebook.rulebook import GRADES
from navalsim.scenario.setup import Setup

from ..book import HighSeasOptions
from ..book.vessel import MAINTENANCE, HighSeasVessel
from ..captain.lookout import galley_lookout, lookout, regrade_crews, survey
from ..captain.secrets import guess_at_maneuvers, guess_at_oar_timers
from ..captain.wizardry import measure_spells
from .accounts import reckon_accounts
from .batteries import Battery, muster_gangs
from .boats import abandon_ship, share_the_boats
from .condition import Condition, roll_condition, roll_rowers
from .creatures import Creature, wound_creatures
from .fantasy import Fantasy
from .fire import swing_fire_pots
from .fit_out import fit_out, spell_book
from .gunnery import lay_artillery
from .harpax import man_the_harpax, winch_in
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
from .mass_fire import fire_each_piece, fire_massed
from .oars import Oars
from .recovery import follow_grips, follow_sails, follow_spells, follow_volleys
from .rigging import Rig
from .sailing import Sails, trip_anchors
from .spell_lists import spell_counters
from .spells_felt import follow_named_casters
from .upkeep import mark_damage, upkeep
from .walls import run_at_walls

MANEUVER_GAUGE = Gauge("maneuver", Sails, "maneuver_rounds")
GAUGES = (
    Gauge("masts", Rig, "masts", "masts_full", most=10),
    Gauge("mast_damage", Rig, "mast_damage"),
    Gauge("rigging", Rig, "rigging", "rigging_full"),
    Gauge("irons", Way, "irons"),
    MANEUVER_GAUGE,
    Gauge("next_heading", Sails, "next_heading", most=11),
    Gauge(
        "way",
        Sails,
        "task",
        words=("under way", "heaving to", "at rest", "weighing anchor", "gathering way"),
        then=(trip_anchors,),
    ),
    Gauge("reloading", Battery, "reloading", most=4, then=(muster_gangs,)),
    Gauge("maintenance", Condition, "maintenance", words=MAINTENANCE, editable=False),
    Gauge("crew", Condition, "crew", words=GRADES, then=(regrade_crews,)),
    *rank_gauges("officers", "petty", "idlers", "sailors", "rowers", "marines"),
    *CLOSE_GAUGES,
)
GALLEY_GAUGES = (
    Gauge("stroke", Oars, "stroke", words=STROKES),
    Gauge("fatigue", Oars, "fatigue"),
    Gauge("resting", Oars, "resting"),
    Gauge("steady", Oars, "steady_rounds"),
    SHEARED_GAUGE,
    Gauge("mast", Rig, "lowered", words=("raised", "lowered")),
    RAM_GAUGE,
    Gauge("rowing_crew", Condition, "rowing_crew", words=GRADES, then=(roll_rowers,)),
)


def plan(setup: Setup) -> Plan:
    vessels, options = vessels_of(setup, HighSeasVessel), cast(HighSeasOptions, setup.options)
    galleys = any(vessel.galley for vessel in vessels)
    rams = any(vessel.ram for vessel in vessels)
    harpaxes = any(vessel.harpax for vessel in vessels)
    pots, fantasy = any(vessel.fire_pots for vessel in vessels), Fantasy.of(setup)
    condition = (roll_condition, *only(galleys, roll_rowers), weigh_upkeep)
    return Plan(
        template=fit_out(setup),
        shared=spell_book(setup),
        opening=(*condition, survey, *only(fantasy.casters, measure_spells)),
        lookout=(lookout, *only(galleys, galley_lookout), *fantasy.lookout()),
        specialists=(*bosuns_habits(setup), *fantasy.habits()),
        stages=Stages(
            helm=(
                *fantasy.helm(),
                before_the_helm(fantasy.raiders),
                sail_helm,
                *only(galleys, galley_helm),
                *after_the_helm(setup, fantasy.raiders),
                *only(harpaxes, winch_in),
                *only(rams, draw_out_rams),
                *only(fantasy.walls, run_at_walls),
            ),
            contact=(collide, *fantasy.contact(), *only(rams, drive_rams_home), *only(galleys, shear_oars)),
            board=(*only(harpaxes, man_the_harpax), *BOARDING),
            fire=(
                *fantasy.before_shooting(),
                *only(pots, swing_fire_pots),
                *DAMAGE_CONTROL,
                *in_one_pass(lay_artillery, draw_bows),
                fire_massed if options.fire == "mass" else fire_each_piece,
                loose_missiles,
                *fantasy.casting(),
            ),
            damage=(
                *only(fantasy.attacks, wound_creatures),
                *fire_and_weather(setup, pots or fantasy.casters),
                *in_one_pass(mark_damage, upkeep),
                *fantasy.upkeep(),
            ),
            weather=only(setup.wind.gusts or setup.wind.shifting, blow),
            end=(
                abandon_ship,
                *only(setup.known["people"], share_the_boats),
                *only(fantasy.named, follow_named_casters),
                reckon_accounts(setup),
            ),
        ),
        secrets=(guess_at_maneuvers, *only(galleys, guess_at_oar_timers)),
        private=((Battery, "owed"), (Sails, "tacks")),
        timers=((Sails, "task_rounds"), (Oars, "mast_rounds"), (Creature, "recovering")),
        pointers=((Creature, "prey"),),
        gauges=(*GAUGES, *(GALLEY_GAUGES if galleys else ()), *HAZARD_GAUGES, *fantasy.gauges()),
        counters=spell_counters(setup) if fantasy.casters else {},
        turn_timer=MANEUVER_GAUGE,
        hulless=[index for index, vessel in enumerate(vessels) if vessel.role == "raiders"],
        followers=(follow_grips, follow_sails, follow_spells, follow_volleys),
    )
