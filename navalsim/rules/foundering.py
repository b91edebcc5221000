"""The end of a ship under rules that have no sinking roll."""

from navalsim.engine.core import Fate, Ship
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.rules.harm import put_out
from navalsim.rules.sinking import SANK

BROKEN_UP, FLOODED, SWAMPED = range(3)
SETTLING = event("settling", why=("broken up", "flooded", "swamped"))


@kernel
def founder(ref: Referee, ship: Ship, why: int, cause: int) -> None:
    if ship.fate < Fate.SINKING:
        put_out(ref, ship, Fate.SINKING, cause)
        note(ref, SETTLING, ship, why)


@inlined
def go_down(ref: Referee, ship: Ship) -> None:
    """Before anything else can start her sinking: she has filled her hex for one round more."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
        note(ref, SANK, ship)
