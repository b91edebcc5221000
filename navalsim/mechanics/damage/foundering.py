"""The end of a ship under rules that have no sinking roll: she breaks up, floods or is swamped."""

from navalsim.engine.core import Fate, Ship, swims
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.mounts import Mounts, Weapon, measure_reach
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds, put_out, worst_cause
from navalsim.mechanics.damage.holes import Holes, Planking, cause_of_holes, floods
from navalsim.mechanics.damage.marking import lose_if_unmanned, mark_hull, mark_people
from navalsim.mechanics.damage.sinking import go_under

BROKEN_UP, FLOODED, SWAMPED = range(3)
SETTLING = event("settling", why=("broken up", "flooded", "swamped"))


@kernel
def founder(ref: Referee, ship: Ship, why: int, cause: int) -> None:
    if swims(ship):
        put_out(ref, ship, Fate.SINKING, cause)
        note(ref, SETTLING, ship, why)


@inlined
def mark_harm(
    ref: Referee, ship: Ship, harm: Harm, wounds: Wounds, crew: Crew, mounts: Mounts, weapons: Each[Weapon]
) -> None:
    """For a ship with `Mounts`. One that began to sink in an earlier round goes down now."""
    go_under(ref, ship)
    if not harm.pending:
        return
    mark_hull(ship, harm, wounds, 0)
    felled_by = mark_people(ref, ship, harm, wounds, crew)
    measure_reach(ship, crew, mounts, weapons)
    if not ship.hull:
        founder(ref, ship, BROKEN_UP, worst_cause(wounds))
    lose_if_unmanned(ref, ship, crew, felled_by)


@inlined
def flood(ref: Referee, ship: Ship, crew: Crew, planking: Planking, table: Holes) -> None:
    if (planking.holes or planking.fresh) and swims(ship) and floods(ref, ship, crew, planking, table):
        founder(ref, ship, FLOODED, cause_of_holes(planking))


@phase
def patch_or_fill(ref: Referee, ship: Ship, crew: Crew, planking: Planking, table: Holes) -> None:
    """After the round's damage is marked."""
    flood(ref, ship, crew, planking, table)
