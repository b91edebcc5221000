"""A round of one-roll, stage by stage, and the gauges on its sheets."""

from navalsim.engine.gauge import Gauge
from navalsim.mechanics.combat.boarding import BOARDING, CLOSE_GAUGES
from navalsim.mechanics.combat.collision import collide
from navalsim.mechanics.combat.ramming import draw_out_rams, drive_rams_home
from navalsim.mechanics.damage.crew import Crew, rank_gauges
from navalsim.mechanics.damage.foundering import patch_or_fill
from navalsim.mechanics.damage.grades import GRADE_GAUGE, grade_crews
from navalsim.mechanics.damage.holes import HOLE_GAUGES, Planking, hole_rammed_ships
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.motion.mooring import ride_at_anchor
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.mechanics.weather.wind import blow
from navalsim.scenario.setup import Setup

from ..book.vessel import LOCATIONS, OneRollVessel
from ..captain.lookout import give_one_roll_orders, lookout
from .attacks import carry_out_attacks
from .effects import Trim, go_down, mark_damage
from .fit_out import fit_out
from .helm import call_the_helm, take_the_helm
from .perils import face_perils, sight_perils
from .pools import Pool, rolling
from .structure import Structure
from .weapons import call_artillerists, choose_targets, measure_reach, try_artillerists

GAUGES = (
    *(Gauge(location, Structure, location, f"{location}_full") for location in LOCATIONS if location != "hull"),
    *(Gauge(f"{location}_superficial", Structure, f"{location}_superficial") for location in LOCATIONS),
    Gauge("cargo", Structure, "cargo", "cargo_full"),
    Gauge("difficulty", Trim, "difficulty", editable=False),
    GRADE_GAUGE,
    *rank_gauges("officers", "sailors"),
    Gauge("archers", Crew, "marines"),
    *CLOSE_GAUGES,
)


def plan(setup: Setup) -> Plan:
    vessels = vessels_of(setup, OneRollVessel)
    rams = any(vessel.ram for vessel in vessels)
    artillerists = any(vessel.artillerist for vessel in vessels)
    template = fit_out(setup)
    holes = rams or Planking in template
    return Plan(
        template=template,
        opening=(
            grade_crews,
            *only(artillerists, call_artillerists, rolling(Pool.ARTILLERIST), try_artillerists),
            mark_damage,
            measure_reach,
        ),
        lookout=(lookout,),
        specialists=(give_one_roll_orders,),
        stages=Stages(
            helm=(ride_at_anchor, call_the_helm, rolling(Pool.HELM), take_the_helm, *only(rams, draw_out_rams)),
            # A referee may raise a storm in any scenario, so these are never left out.
            move=(sight_perils, rolling(Pool.SEAMANSHIP), face_perils),
            contact=(collide, *only(rams, drive_rams_home, hole_rammed_ships)),
            board=BOARDING,
            fire=(choose_targets, rolling(Pool.PORT, Pool.STARBOARD, Pool.ARCHERS, Pool.MAGIC), carry_out_attacks),
            damage=(mark_damage, *only(holes, go_down, patch_or_fill), measure_reach),
            weather=only(setup.wind.gusts or setup.wind.shifting, blow),
        ),
        gauges=(*GAUGES, *(HOLE_GAUGES if holes else ())),
    )
