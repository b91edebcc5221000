"""Marking harm, and the end of a ship, under rules that have no sinking roll."""

from navalsim.engine.core import Cause, Fate, Ship, in_action, swims
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.boarding import lose_unmanned
from navalsim.mechanics.combat.mounts import Mounts, Weapon, measure_reach
from navalsim.mechanics.damage.crew import Crew, lose_people
from navalsim.mechanics.damage.harm import Harm, Wounds, cause_of_losses, clear, hurt_hull, put_out, worst_cause
from navalsim.mechanics.damage.holes import Holes, Planking, cause_of_holes, floods
from navalsim.mechanics.damage.sinking import SANK

BROKEN_UP, FLOODED, SWAMPED = range(3)
SETTLING = event("settling", why=("broken up", "flooded", "swamped"))


@kernel
def founder(ref: Referee, ship: Ship, why: int, cause: int) -> None:
    if swims(ship):
        put_out(ref, ship, Fate.SINKING, cause)
        note(ref, SETTLING, ship, why)


@inlined
def mark_hull_and_people(ref: Referee, ship: Ship, harm: Harm, wounds: Wounds, crew: Crew) -> None:
    hurt_hull(harm, wounds, harm.shot, Cause.GUNFIRE, 0)
    ship.hull = max(0, ship.hull - harm.hull)
    lose_people(ref, ship, crew, harm)
    clear(harm)


@inlined
def mark_harm(
    ref: Referee, ship: Ship, harm: Harm, wounds: Wounds, crew: Crew, mounts: Mounts, weapons: Each[Weapon]
) -> None:
    """A ship that began to sink in an earlier round goes down now."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
        note(ref, SANK, ship)
    if not harm.pending:
        return
    felled_by = cause_of_losses(harm, wounds)
    mark_hull_and_people(ref, ship, harm, wounds, crew)
    measure_reach(ship, crew, mounts, weapons)
    if not ship.hull:
        founder(ref, ship, BROKEN_UP, worst_cause(wounds))
    elif in_action(ship) and not ship.hands:
        lose_unmanned(ref, ship, crew, felled_by)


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
