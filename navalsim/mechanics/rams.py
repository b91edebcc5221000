"""What follows from oar-and-sail's ram, under those rules and the ones that borrow it."""

from navalsim.engine.core import Fate, Ship, swims
from navalsim.engine.journal import Referee, note
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import Each
from navalsim.mechanics.combat.shearing import BOTH_SIDES, SHEARED, Benches, Shearing
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.foundering import FLOODED, founder
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.damage.holes import Holes, Planking, cause_of_holes, floods
from navalsim.mechanics.damage.sinking import SANK
from navalsim.mechanics.motion.way import Way, aspect
from navalsim.mechanics.plan import Gauge
from navalsim.rulebook.orders import NOBODY
from navalsim.rulebook.rulebook import MOST_HOLES

HOLE_GAUGES = (
    Gauge("holes", Planking, "holes", most=MOST_HOLES),
    Gauge("sinks_in", Planking, "sinks_in"),
    Gauge("patching", Planking, "work", most=100),
)


@inlined
def sail_percent(benches: Benches, table: Shearing) -> int:
    """Sheared oars hamper her under sail as they do in rowing."""
    if benches.stopped_rounds or benches.sheared == BOTH_SIDES:
        return 0
    return int(table.speed_percent) if benches.sheared else 100


@phase_if("touching")
def lose_own_oars(
    ref: Referee, ship: Ship, way: Way, benches: Benches, crew: Crew, harm: Harm, ships: Each[Ship], table: Shearing
) -> None:
    """A ship that shears has her oars in, unless she is pulling to ram: then she loses her own on that side."""
    if way.sheared == NOBODY or way.ramming == NOBODY or way.rammed != NOBODY:
        return
    if benches.shipped or not benches.places:
        return
    side = int(aspect(ship, ships[way.sheared]) > 0)
    if not benches.sheared & (1 << side):
        lost = crew.rowers * table.rowers_percent // (200 - (table.rowers_percent if benches.sheared else 0))
        harm.rowers += lost
        harm.pending, benches.stopped_rounds = True, table.stopped_rounds
        benches.sheared |= 1 << side
        note(ref, SHEARED, ship, way.sheared, side, lost)


@inlined
def flood(ref: Referee, ship: Ship, crew: Crew, planking: Planking, table: Holes) -> None:
    if (planking.holes or planking.fresh) and swims(ship) and floods(ref, ship, crew, planking, table):
        founder(ref, ship, FLOODED, cause_of_holes(planking))


@phase
def patch_or_fill(ref: Referee, ship: Ship, crew: Crew, planking: Planking, table: Holes) -> None:
    """After the round's damage is marked."""
    flood(ref, ship, crew, planking, table)


@phase
def go_down(ref: Referee, ship: Ship) -> None:
    """Before `patch_or_fill`, for a ruleset with no sinking of its own: a ship that filled last round is gone."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
        note(ref, SANK, ship)
