"""A round of powder, phase by phase."""

from attrs import evolve

from navalsim.rulebooks.powder.vessel import CLASSES
from navalsim.rulebooks.rulebook import SHEARED_SIDES
from navalsim.rules.crew import Crew
from navalsim.rules.grades import grade_crews
from navalsim.rules.holes import Planking, hole_rammed_ships
from navalsim.rules.mooring import ride_at_anchor
from navalsim.rules.outcome import close_accounts
from navalsim.rules.ramming import Ram, draw_out_rams, drive_rams_home
from navalsim.rules.ranks import rank_ships
from navalsim.rules.shearing import Benches, shear_oars
from navalsim.rules.striking import strike_colours
from navalsim.rulesets.common import BOARDING, CLOSE_GAUGES, first_phases, last_phases, movement_phases
from navalsim.rulesets.plain import GRADE_GAUGE
from navalsim.rulesets.plan import Gauge, Plan, only
from navalsim.rulesets.powder.cannon import Guns, lay_cannon
from navalsim.rulesets.powder.classes import Handling, man_the_sails
from navalsim.rulesets.powder.fit_out import fit_out, vessels_of
from navalsim.rulesets.powder.helm import count_first_hex, take_the_helm
from navalsim.rulesets.powder.lookout import give_powder_orders, lookout, rowers_lookout, survey
from navalsim.rulesets.powder.rowing import Stint, pull
from navalsim.rulesets.powder.shot import fire_cannon
from navalsim.rulesets.powder.upkeep import mark_damage, take_stock
from navalsim.rulesets.powder.wind import roll_wind
from navalsim.rulesets.rams import HOLE_GAUGES, lose_own_oars, patch_or_fill
from navalsim.rulesets.setting import shared_by
from navalsim.scenario.setup import Setup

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
            rank_ships,  # class F has moved already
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
            close_accounts,
        ),
        gauges=(*GAUGES, *(OAR_GAUGES if oars else ()), *(HOLE_GAUGES if holes else ())),
    )
