"""Sinking."""

from navalsim.engine.core import Fate, Ship
from navalsim.engine.dice import roll, throw
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Dice, Flag, ShipRecord, Table
from navalsim.mechanics.damage.harm import Harm, put_out

SINKING_ROLL, SINKING_ROUNDS = purpose("sinking"), purpose("sinking_rounds")
STAYED_AFLOAT = event("stayed_afloat", chance=int, roll=int)
SINKING = event("sinking", rounds=int, chance=int, roll=int)
SANK = event("sank")


class Sinking(Table):
    roll_rounds: I32
    chance_percent: I32
    rounds: Dice


class Leaks(ShipRecord):
    below: I32  # hundredths of the hull points lost below the waterline
    stopped: I16  # hull points fothered or patched
    sinking_rounds: I16
    doomed: I8  # the `Cause` that has capsized or swamped her this round
    capsized: Flag  # her boats are under her
    swims: Flag  # a monster, which wounds do not sink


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
def roll_for_sinking(ref: Referee, ship: Ship, leaks: Leaks, cause: int, table: Sinking) -> None:
    percent = sinking_percent(ship, leaks, table)
    if percent and not leaks.swims:
        face = roll(ref, ship, SINKING_ROLL, 100)
        if face <= percent:
            start_sinking(ref, ship, leaks, cause, table.rounds, percent, face)
        else:
            note(ref, STAYED_AFLOAT, ship, percent, face)


@kernel
def start_sinking(ref: Referee, ship: Ship, leaks: Leaks, cause: int, rounds: Dice, percent: int, face: int) -> None:
    """`percent` and `face` are of the roll that she failed. With no roll, 100 and 0; or 0 and 0 for a `doom`."""
    leaks.sinking_rounds = max(1, throw(ref, ship, SINKING_ROUNDS, rounds))
    put_out(ref, ship, Fate.SINKING, cause)
    note(ref, SINKING, ship, leaks.sinking_rounds, percent, face)


@inlined
def settle(ref: Referee, ship: Ship, leaks: Leaks) -> None:
    """A sinking ship fills her hex until she goes under."""
    leaks.sinking_rounds -= 1
    if leaks.sinking_rounds <= 0:
        ship.fate = Fate.SUNK
        note(ref, SANK, ship)
