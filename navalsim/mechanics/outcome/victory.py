"""The end of a battle: a win, a draw, or unfinished at the round limit."""

from navalsim.engine.core import NO_SIDE, BattleState, Fate, Reason, Ship, in_action
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import Each


@phase
def judge(battle: BattleState, ships: Each[Ship]) -> None:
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
    elif battle.parted and not battle.has_objectives:
        battle.reason, battle.decided = Reason.LOST_CONTACT, True
    elif battle.round >= battle.max_rounds:
        battle.reason, battle.decided = Reason.ROUND_LIMIT, True
    else:
        battle.ship_rounds += fighting


@kernel
def _name_winner(battle: BattleState, ships: Each[Ship], side: int) -> None:
    """The reason and the cause are those of the last enemy to go out."""
    left, reason, cause = -1, 0, 0
    for ship in ships:
        if ship.side != side and (ship.left, _reason_of(ship), ship.cause) > (left, reason, cause):
            left, reason, cause = ship.left, _reason_of(ship), ship.cause
    battle.winner, battle.cause, battle.decided = side, cause, True
    battle.reason = Reason.BOTH_OUT.value if side == NO_SIDE else reason


@kernel
def _reason_of(ship: Ship) -> int:
    if ship.fate >= Fate.SINKING:
        return Reason.SLAIN.value if ship.creature else Reason.SUNK.value
    return max(Fate.ESCAPED.value, ship.fate)


@phase_if("decided")
def finish_sinking(ship: Ship) -> None:
    """Nothing can save a ship that is sinking when the battle ends."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
