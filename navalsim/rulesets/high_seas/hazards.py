"""Fire, weather and damage control: each ship's part in them, and where they come in a round.

Any ship may be set on fire or meet a gale by a referee's word, or be ordered to careen. So these rules are in every
plan, but asleep, and uncompiled, until some battle of the batch has work for them.
"""

from typing import cast

from navalsim.engine.batch import Batch, State
from navalsim.engine.core import Battle
from navalsim.engine.loop import run_phases
from navalsim.engine.phase import Phase, array_phase, phase
from navalsim.engine.records import Each, Flag, Shared
from navalsim.rulebooks.high_seas.book import HighSeasDamage
from navalsim.rulebooks.high_seas.vessel import SIZES, HighSeasVessel
from navalsim.rules.boats import Boats
from navalsim.rules.careening import Bilge, lay_up, leave_the_engines
from navalsim.rules.fire import Blaze, burn, catch_fire, fight_fires
from navalsim.rules.repairs import Duties, Work, control_damage
from navalsim.rules.sailing import Sails
from navalsim.rules.sea_anchors import Drag, ride_to_sea_anchors
from navalsim.rules.sinking import Leaks
from navalsim.rules.storms import Storms, Strain, drive_before_the_gale, in_a_gale, weather_the_storm
from navalsim.rulesets.high_seas.bosun import heave_down, turn_the_hands_to
from navalsim.rulesets.high_seas.condition import Condition, Maintenance
from navalsim.rulesets.plan import Gauge, only
from navalsim.scenario.setup import Setup, ShipSetup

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


def fit_for_hazards(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    damage = cast(HighSeasDamage, given.damage)
    blaze, work, leaks = template.each(Blaze)[index], template.each(Work)[index], template.each(Leaks)[index]
    blaze.size, blaze.pumps, blaze.fireproof = damage.fire, vessel.pumps, vessel.swims
    blaze.pots = vessel.fire_pots - damage.fire_pots
    as_from_weapons = min(damage.hull * setup.table("damage", "below_percent"), 100 * (damage.hull - damage.patched))
    leaks.below = max(as_from_weapons, 100 * damage.fothered) if damage.below is None else 100 * damage.below
    leaks.stopped, leaks.swims = damage.fothered + damage.patched, vessel.swims
    work.fothered, work.patched, work.carpenters = damage.fothered, damage.patched, vessel.chips
    work.masts_mended, work.rigging_mended = damage.masts_mended, damage.rigging_mended
    template.each(Boats)[index].aboard = vessel.boats
    template.each(Bilge)[index].light = vessel.ancient
    template.each(Sails)[index].rudderless = damage.rudder
    drag, strain = template.each(Drag)[index], template.each(Strain)[index]
    drag.stock = setup.table("sea_anchors", "carried") if vessel.sea_anchors is None else vessel.sea_anchors
    drag.to_stop = setup.table("sea_anchors", "each_size") * (SIZES.index(vessel.size) + 1)
    build = "boat_percent" if vessel.size == SIZES[0] else "galley_percent" if vessel.galley else None
    strain.build_percent = 0 if vessel.swims else setup.table("storms", build) if build else 100
    strain.step = damage.storms


@array_phase(Condition, Strain, Maintenance)
def weigh_upkeep(batch: Batch) -> None:
    """In the set-up, once her maintenance has been rolled."""
    batch[Strain]["upkeep_percent"] = batch.shared(Maintenance).storm_percent.take(batch[Condition]["maintenance"])


class Astir(Shared):
    """What any battle of the batch needs this round."""

    fire: Flag
    gale: Flag
    laying_up: Flag
    sea_anchors: Flag

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return 1


@phase
def _look_round(
    battle: Battle, duties: Duties, blaze: Blaze, bilge: Bilge, drag: Drag, astir: Each[Astir], table: Storms
) -> None:
    if blaze.size:
        astir[0].fire = True
    if in_a_gale(battle, table):
        astir[0].gale = True
    if duties.careen or duties.beach or bilge.heaved:
        astir[0].laying_up = True
    if duties.sea_anchors or drag.streamed:
        astir[0].sea_anchors = True


@array_phase(*_look_round.kinds)
def _rouse(batch: Batch) -> None:
    batch.shared(Astir).fill(0)
    _look_round(batch)


def _when(need: str, *phases: Phase) -> Phase:
    """The phases must do nothing in a battle that does not need them, so that no result depends on its batch."""

    def wake(batch: Batch) -> None:
        if batch.shared(Astir)[need][0]:
            run_phases(batch, phases)

    wake.__name__ = f"when_{need}"
    return Phase(wake, tuple(kind for step in phases for kind in step.kinds))


def after_the_helm(raiders: bool) -> tuple[Phase, ...]:
    dragging = ride_to_sea_anchors if raiders else _when("sea_anchors", ride_to_sea_anchors)
    return _rouse, _when("laying_up", lay_up), dragging, _when("gale", drive_before_the_gale)


DAMAGE_CONTROL = (_when("fire", fight_fires), control_damage, _when("laying_up", leave_the_engines))


def fire_and_weather(arson: bool) -> tuple[Phase, ...]:
    """Before the damage is marked. With `arson`, spells or fire pots can start a fire where there was none."""
    burning = (burn, catch_fire) if arson else (_when("fire", burn, catch_fire),)
    return *burning, _when("gale", weather_the_storm)


def bosuns_habits(setup: Setup) -> tuple[Phase, ...]:
    calm = (setup.wind.force or 0) <= setup.table("careening", "most_force") or setup.wind.shifting
    beaches = setup.chart.ground.size and any(cast(HighSeasVessel, ship.vessel).ancient for ship in setup.ships)
    return turn_the_hands_to, *only(calm or beaches, heave_down)
