"""The end of a battle: a win, a draw, or unfinished at the round limit."""

from navalsim.engine.core import NO_SIDE, BattleState, Fate, Reason, Ship, at_war, in_action
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import Each

_REASONS = max(Reason) + 1


@phase
def judge(battle: BattleState, ships: Each[Ship]) -> None:
    """The last party with ships in action, or still to come, wins. Neutrals that it has left alone are no matter."""
    party, contested, dangerous, fighting, peace = NO_SIDE, False, False, 0, 0
    for ship in ships:
        if ship.fate <= Fate.AWAITED:
            contested |= party != NO_SIDE and party != ship.party
            party, dangerous, peace = ship.party, dangerous or ship.reach > 0, peace | ship.peace
            fighting += in_action(ship)
    if peace:
        contested, party = _among_neutrals(ships)
    if battle.round < battle.first_verdict:
        battle.winner, battle.reason, battle.ship_rounds = NO_SIDE, Reason.NONE, battle.ship_rounds + fighting
    elif battle.reason != Reason.NONE:
        battle.decided = True
    elif not contested:
        _name_winner(battle, ships, party)
    elif battle.round and (battle.becalmed or not dangerous) and not battle.has_objectives:
        battle.reason, battle.decided = Reason.STALEMATE, True
    elif battle.parted and not battle.has_objectives:
        battle.reason, battle.decided = Reason.LOST_CONTACT, True
    elif battle.round >= battle.max_rounds:
        battle.reason, battle.decided = Reason.ROUND_LIMIT, True
    else:
        battle.ship_rounds += fighting


@kernel
def is_drawn_in(ships: Each[Ship], party: int) -> bool:
    """Whether a neutral party is hunted, or fights anyone."""
    for ship in ships:
        if ship.party == party:
            for other in ships:
                if at_war(ship, other) or at_war(other, ship):
                    return True
            return False
    return False


@kernel
def _among_neutrals(ships: Each[Ship]) -> tuple[bool, int]:
    """Whether any two ships left are at war; and if not, who has won. A neutral wins only a fight of its own."""
    party, neutral, several = NO_SIDE, NO_SIDE, False
    for ship in ships:
        if ship.fate <= Fate.AWAITED:
            for other in ships:
                if other.fate <= Fate.AWAITED and at_war(ship, other):
                    return True, NO_SIDE
            if not ship.neutral:
                party = ship.party
            elif is_drawn_in(ships, ship.party):
                several, neutral = several or (neutral != NO_SIDE and neutral != ship.party), ship.party
    return False, party if party != NO_SIDE or several else neutral


@kernel
def _name_winner(battle: BattleState, ships: Each[Ship], party: int) -> None:
    """The reason and the cause are those of the last enemy to go out; of several in one round, of most of them."""
    left, victor = -1, ships[0]
    for ship in ships:
        if ship.party == party:
            victor = ship
    for ship in ships:
        if _was_enemy(ship, victor, party):
            left = max(left, ship.left)
    most, reason, cause = 0, Reason.CHANGED_SIDES.value, 0
    for each in range(_REASONS):
        count = worst = 0
        for ship in ships:
            if ship.left == left and _reason_of(ship) == each and _was_enemy(ship, victor, party):
                count, worst = count + 1, max(worst, ship.cause)
        if count and count >= most:
            most, reason, cause = count, each, worst
    battle.winner, battle.cause, battle.decided = party, cause, True
    battle.reason = Reason.BOTH_OUT.value if party == NO_SIDE else reason


@kernel
def _was_enemy(ship: Ship, victor: Ship, party: int) -> bool:
    """A ship in action has a round of leaving only if the referee changed her side in it."""
    return party == NO_SIDE or at_war(victor, ship) or at_war(ship, victor) or (in_action(ship) and ship.left > 0)


@kernel
def _reason_of(ship: Ship) -> int:
    if in_action(ship):
        return Reason.CHANGED_SIDES.value
    if ship.fate >= Fate.SINKING:
        return Reason.SLAIN.value if ship.creature else Reason.SUNK.value
    return max(Fate.ESCAPED.value, ship.fate)


@phase_if("decided")
def finish_sinking(ship: Ship) -> None:
    """Nothing can save a ship that is sinking when the battle ends."""
    if ship.fate == Fate.SINKING:
        ship.fate = Fate.SUNK
