"""Fleet morale: a house rule, by which a side that has lost enough gives up the fight."""

from navalsim.engine.core import Cause, Fate, Ship, in_action
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import kernel
from navalsim.engine.records import I32, Each, Shared
from navalsim.rules.harm import put_out
from navalsim.rules.striking import STRUCK
from navalsim.rules.way import Way

BROKE_OFF = event("broke_off", percent=int)


class Losses(Shared):
    """Working space: a side's hull points, at its number."""

    lost: I32
    full: I32


@kernel
def break_off(ref: Referee, ships: Each[Ship], ways: Each[Way], losses: Each[Losses], percent: int) -> None:
    """A ship that is sunk or taken counts as wholly lost. Those that can get away do, and the rest strike."""
    for ship in ships:
        losses[ship.side].lost = losses[ship.side].full = 0
    for ship in ships:
        losses[ship.side].lost += ship.hull_full - (0 if ship.fate >= Fate.CRIPPLED else ship.hull)
        losses[ship.side].full += ship.hull_full
    for ship in ships:
        way, lost = ways[ship.index], 100 * losses[ship.side].lost // losses[ship.side].full
        if not in_action(ship) or lost < percent:
            continue
        if way.held or way.irons or way.helpless:
            put_out(ref, ship, Fate.STRUCK, Cause.NONE)
            note(ref, STRUCK, ship)
        else:
            put_out(ref, ship, Fate.ESCAPED, Cause.NONE)
            note(ref, BROKE_OFF, ship, lost)
