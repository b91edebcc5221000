"""Fire, weather and damage control: their gauges, and where they come in a round.

Any ship may be set on fire or meet a gale by a referee's word, or be ordered to careen. So these rules are in every
plan, but asleep, and uncompiled, until some battle of the batch has work for them.
"""

from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState
from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import Gate, Phase, array_phase
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.plan import only
from navalsim.scenario.setup import Setup

from ..book.vessel import HighSeasVessel
from ..captain.bosun import back_and_fill, heave_down, turn_the_hands_to
from .boats import Boats, lend_a_boat
from .careening import Bilge, lay_up, leave_the_artillery
from .condition import Condition, Maintenance
from .fire import Blaze, burn, catch_fire, fight_fires
from .repairs import Duties, Work, control_damage
from .sailing import Sails
from .sea_anchors import Drag, ride_to_sea_anchors, stream_sea_anchors
from .storms import Strain, drive_before_the_gale, weather_the_storm

HAZARD_GAUGES = (
    Gauge("fire", Blaze, "size"),
    Gauge("fire_pots", Blaze, "pots", most=100),
    Gauge("below_hundredths", Leaks, "below", most=3_000_000),
    Gauge("fothered", Work, "fothered"),
    Gauge("patched", Work, "patched"),
    Gauge("masts_mended", Work, "masts_mended"),
    Gauge("rigging_mended", Work, "rigging_mended"),
    Gauge("rudder", Sails, "rudderless", words=("sound", "lost")),
    Gauge("sea_anchors", Drag, "streamed", most=100),
    Gauge("storms", Strain, "step", most=3),
    Gauge("boats", Boats, "aboard", most=100),
)


@array_phase(Condition, Strain, Maintenance)
def weigh_upkeep(batch: Batch) -> None:
    """In the set-up, once her maintenance has been rolled."""
    batch[Strain]["upkeep_percent"] = batch.shared(Maintenance).storm_percent.take(batch[Condition]["maintenance"])


_BURNING, _HEELED = Gate(Blaze, "size"), Gate(Bilge, "heaved")
_STREAMED = Gate(Drag, "streamed")
_DRAGGING = Gate(Duties, "sea_anchors"), _STREAMED, Gate(Way, "dragged")


def _gale(setup: Setup) -> Gate:
    chances = setup.table("storms", "percent")
    return Gate(BattleState, "force", next((force for force, percent in enumerate(chances) if percent), len(chances)))


def before_the_helm(raiders: bool) -> Phase:
    return stream_sea_anchors if raiders else stream_sea_anchors.asleep_until(*_DRAGGING)


def after_the_helm(setup: Setup, raiders: bool) -> tuple[Phase, ...]:
    return (
        lay_up.asleep_until(Gate(Duties, "careen"), Gate(Duties, "beach"), _HEELED),
        ride_to_sea_anchors if raiders else ride_to_sea_anchors.asleep_until(_STREAMED),
        drive_before_the_gale.asleep_until(_gale(setup)),
        *only(setup.chart.ground.size, lend_a_boat),
    )


DAMAGE_CONTROL = (fight_fires.asleep_until(_BURNING), control_damage, leave_the_artillery.asleep_until(_HEELED))


def fire_and_weather(setup: Setup, arson: bool) -> tuple[Phase, ...]:
    """Before the damage is marked. With `arson`, spells or fire pots can start a fire where there was none."""
    fires = (step if arson else step.asleep_until(_BURNING) for step in (burn, catch_fire))
    return (*fires, weather_the_storm.asleep_until(_gale(setup)))


def bosuns_habits(setup: Setup) -> tuple[Phase, ...]:
    calm = (setup.wind.force or 0) <= setup.table("careening", "most_force") or setup.wind_may_change
    beaches = setup.chart.ground.size and any(vessel.ancient for vessel in vessels_of(setup, HighSeasVessel))
    narrows = setup.chart.ground.size and any(vessel.galley for vessel in vessels_of(setup, HighSeasVessel))
    return turn_the_hands_to, *only(narrows, back_and_fill), *only(calm or beaches, heave_down)
