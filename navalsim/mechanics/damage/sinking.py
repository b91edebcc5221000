"""A ship that takes some rounds to sink."""

from navalsim.engine.core import Fate, Ship
from navalsim.engine.dice import throw
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Dice, Flag, ShipRecord
from navalsim.mechanics.damage.harm import put_out

SINKING_ROUNDS = purpose("sinking_rounds")
SINKING = event("sinking", rounds=int, chance=int, roll=int)
SANK = event("sank")


class Leaks(ShipRecord):
    below: I32  # hundredths of the hull points lost below the waterline
    stopped: I16  # hull points fothered or patched
    sinking_rounds: I16
    doomed: I8  # the `Cause` that has capsized or swamped her this round
    capsized: Flag  # her boats are under her
    creature: Flag  # a monster, which wounds do not sink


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
        go_under(ref, ship)


@inlined
def go_under(ref: Referee, ship: Ship) -> None:
    """If she is sinking, she is now sunk."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
        note(ref, SANK, ship)
