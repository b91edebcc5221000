"""The end of a battle: a win, a draw, or unfinished at the round limit."""

from navalsim.engine.core import NO_SIDE, Battle, Fate, Reason, Ship, in_action
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import I32, Each, Table
from navalsim.rules.escape import Mark, judge_escapes
from navalsim.rules.ranks import Rank
from navalsim.rules.way import Way


class Ending(Table):
    escape_rounds: I32
    break_percent: I32


@phase
def watch_for_escapes(
    ref: Referee,
    battle: Battle,
    ships: Each[Ship],
    ranks: Each[Rank],
    ways: Each[Way],
    marks: Each[Mark],
    table: Ending,
) -> None:
    if battle.quiet >= table.escape_rounds:
        battle.becalmed = judge_escapes(ref, ships, ranks, ways, marks)
        battle.quiet = 0
    if battle.quiet == 0:
        for index in range(len(ships)):
            marks[index].q, marks[index].r = ships[index].q, ships[index].r


@phase
def judge(battle: Battle, ships: Each[Ship]) -> None:
    """The last side with ships in action, or still to come, wins."""
    side, contested, dangerous, fighting = NO_SIDE, False, False, 0
    for ship in ships:
        if ship.fate <= Fate.AWAITED:
            contested |= side != NO_SIDE and side != ship.side
            side, dangerous = ship.side, dangerous or ship.reach > 0
            fighting += in_action(ship)
    if battle.reason != Reason.NONE:
        battle.decided = True
    elif not contested:
        _name_winner(battle, ships, side)
    elif battle.round and (battle.becalmed or not dangerous) and not battle.has_objectives:
        battle.reason, battle.decided = Reason.STALEMATE, True
    elif battle.round >= battle.max_rounds:
        battle.reason, battle.decided = Reason.ROUND_LIMIT, True
    else:
        battle.ship_rounds += fighting


@kernel
def _name_winner(battle: Battle, ships: Each[Ship], side: int) -> None:
    left, fate, cause = -1, 0, 0
    for ship in ships:
        if ship.side != side and (ship.left, ship.fate, ship.cause) > (left, fate, cause):
            left, fate, cause = ship.left, ship.fate, ship.cause
    fate = Fate.SUNK.value if fate == Fate.SINKING else max(Fate.ESCAPED.value, fate)
    battle.winner, battle.cause, battle.decided = side, cause, True
    battle.reason = Reason.BOTH_OUT.value if side == NO_SIDE else fate


@phase_if("decided")
def close_accounts(ship: Ship) -> None:
    """Nothing can save a ship that is sinking when the battle ends."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
