"""Holes below the waterline: each sinks her unless it is patched in time."""

from navalsim.engine.core import Cause, Ship
from navalsim.engine.dice import chance, throw
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I8, I16, I32, Dice, Each, Flag, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import NOBODY
from navalsim.rulebook.rulebook import MOST_HOLES

HOLE, FLOODING, PATCH = map(purpose, ("ram_hole", "hole_rounds", "patch_fails"))
STOVE_IN = event("stove_in", rounds=int)
HOLE_PATCHED = event("hole_patched", held=bool, left=int)


class Holes(Table):
    hole_percent: I32
    sinking_rounds: Dice
    patch_rounds: I32
    patch_hands: I32
    fail_percent: I32


class Planking(ShipRecord):
    fresh: I16  # holes made this round
    sinks_in: I16  # rounds, by the worst hole
    holes: I8
    work: I8  # rounds spent on the patch in hand
    rammed: I8  # 1 if a ram made any of them
    shot: Flag  # likewise, a weapon


@phase_if("touching")
def hole_rammed_ships(ref: Referee, ship: Ship, way: Way, plankings: Each[Planking], table: Holes) -> None:
    if way.rammed != NOBODY and chance(ref, ship, HOLE, table.hole_percent):
        plankings[way.rammed].fresh += 1
        plankings[way.rammed].rammed = 1


@kernel
def floods(ref: Referee, ship: Ship, crew: Crew, planking: Planking, table: Holes) -> bool:
    """A round's work on her holes, one at a time. Gives whether time has run out."""
    if not planking.sinks_in:  # any that she has came from the scenario or the referee, and have no time yet
        planking.fresh, planking.holes = planking.fresh + planking.holes, 0
    if planking.holes:
        if ship.hands >= table.patch_hands and not crew.melees:
            _patch(ref, ship, planking, table)
        planking.sinks_in = max(0, planking.sinks_in - 1) if planking.holes else 0
    too_late = planking.holes > 0 and not planking.sinks_in
    for number in range(planking.fresh):
        rounds = max(1, throw(ref, ship, FLOODING, table.sinking_rounds, number))
        planking.sinks_in = min(planking.sinks_in, rounds) if planking.holes else rounds
        planking.holes = min(MOST_HOLES, planking.holes + 1)
        note(ref, STOVE_IN, ship, rounds)
    planking.fresh = 0
    crew.busy = table.patch_hands if planking.holes and ship.hands >= table.patch_hands else 0
    return too_late


@inlined
def cause_of_holes(planking: Planking) -> int:
    """Those that the scenario or the referee gave her have none."""
    return Cause.RAM.value if planking.rammed else Cause.GUNFIRE.value if planking.shot else Cause.NONE.value


@kernel
def _patch(ref: Referee, ship: Ship, planking: Planking, table: Holes) -> None:
    planking.work += 1
    if planking.work >= table.patch_rounds:
        held = not chance(ref, ship, PATCH, table.fail_percent)
        planking.work, planking.holes = 0, planking.holes - held
        if not planking.holes + planking.fresh:
            planking.rammed, planking.shot = 0, False
        note(ref, HOLE_PATCHED, ship, held, planking.holes)


HOLE_GAUGES = (
    Gauge("holes", Planking, "holes", most=MOST_HOLES),
    Gauge("sinks_in", Planking, "sinks_in"),
    Gauge("patching", Planking, "work", most=100),
)
