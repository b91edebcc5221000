"""The roll that a damaged ship makes to stay afloat, and what sinks her without one."""

from navalsim.engine.core import Ship
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I32, Dice, Table
from navalsim.mechanics.damage.harm import Harm, Wounds, worst_cause
from navalsim.mechanics.damage.sinking import Leaks, start_sinking

SINKING_ROLL = purpose("sinking")
STAYED_AFLOAT = event("stayed_afloat", chance=int, roll=int)


class Sinking(Table):
    roll_rounds: I32
    chance_percent: I32
    rounds: Dice


@inlined
def doom(leaks: Leaks, harm: Harm, cause: int) -> None:
    """She will start to sink when the round's damage is marked, whatever hull she has left."""
    leaks.doomed, harm.pending = max(int(leaks.doomed), cause), True


@inlined
def capsize(leaks: Leaks, harm: Harm, cause: int) -> None:
    leaks.capsized = True
    doom(leaks, harm, cause)


@inlined
def sinking_percent(ship: Ship, leaks: Leaks, table: Sinking) -> int:
    return max(0, ship.hull_full - ship.hull - leaks.stopped) * table.chance_percent // ship.hull_full


@kernel
def roll_for_sinking(ref: Referee, ship: Ship, leaks: Leaks, wounds: Wounds, table: Sinking) -> None:
    percent = sinking_percent(ship, leaks, table)
    if percent and not leaks.creature:
        face = roll(ref, ship, SINKING_ROLL, 100)
        if face <= percent:
            start_sinking(ref, ship, leaks, worst_cause(wounds), table.rounds, percent, face)
        else:
            note(ref, STAYED_AFLOAT, ship, percent, face)
