"""Getting away."""

from navalsim.engine.core import Battle, Cause, Fate, Ship, in_action, range_to
from navalsim.engine.hexes import distance, dot
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import kernel
from navalsim.engine.records import I32, Each, Flag, ShipRecord
from navalsim.rulebooks.orders import NOBODY
from navalsim.rules.harm import put_out
from navalsim.rules.ranks import Rank, nearest_foe
from navalsim.rules.way import Way

ESCAPED = event("escaped")


class Mark(ShipRecord):
    """Where she was when the firing stopped."""

    q: I32
    r: I32
    bound: Flag  # she is making for an objective, which is not running away
    away: Flag


@kernel
def judge_escapes(ref: Referee, ships: Each[Ship], ranks: Each[Rank], ways: Each[Way], marks: Each[Mark]) -> bool:
    """After a long silence, let go those who have run. True if nobody is left who can move."""
    still = True
    for ship in ships:
        mark = marks[ship.index]
        mark.away = in_action(ship) and not mark.bound and _has_run(ref.battle, ship, ships, ranks, marks)
        still &= ship.fate != Fate.AWAITED and (ways[ship.index].helpless or not in_action(ship))
    for ship in ships:
        if marks[ship.index].away:
            escape(ref, ship)
    return still


@kernel
def escape(ref: Referee, ship: Ship) -> None:
    put_out(ref, ship, Fate.ESCAPED, Cause.NONE)
    note(ref, ESCAPED, ship)


@kernel
def _has_run(battle: Battle, ship: Ship, ships: Each[Ship], ranks: Each[Rank], marks: Each[Mark]) -> bool:
    """She is out of range, the range has not shrunk, and she did at least as much as her enemy to open it."""
    nearest = nearest_foe(battle, ship, ships, ranks)
    if nearest == NOBODY:
        return False
    foe, ours, theirs = ships[nearest], marks[ship.index], marks[nearest]
    apart, dq, dr = range_to(ship, foe), ship.q - foe.q, ship.r - foe.r
    if apart <= max(1, foe.reach) or apart < distance(ours.q - theirs.q, ours.r - theirs.r):
        return False
    opened = dot(ship.q - ours.q, ship.r - ours.r, dq, dr)
    return opened > 0 and opened >= dot(theirs.q - foe.q, theirs.r - foe.r, dq, dr)
