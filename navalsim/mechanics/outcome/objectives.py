"""Winning by something other than being the last side in action; and fleets that lose heart."""

from navalsim.engine.core import NO_SIDE, BattleState, Cause, Fate, Reason, Ship, in_action, range_to
from navalsim.engine.hexes import distance
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, I32, Each, Flag, Shared
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Wounds, put_out
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Ending, escape
from navalsim.mechanics.outcome.striking import give_up
from navalsim.rulebook.orders import NOBODY

ARRIVED, BROKE = event("arrived"), event("broke")
OPEN, MET, FAILED, OUT = range(4)
CLOSE_ABOARD = 4  # hexes: too near an enemy to slip away


class Goal(Shared):
    """Each side's objective."""

    q: I32
    r: I32
    survive: I32  # the round to last until, or 0
    within: I16
    ships: I16
    protect: I16
    take: I16
    escape: Flag
    reach: Flag


class Tally(Shared):
    """Working space, by side or by ship."""

    hull: I32
    lost: I32
    strikes: Flag
    runs: Flag


@phase
def judge_objectives(ref: Referee, battle: BattleState, ships: Each[Ship], goals: Each[Goal]) -> None:
    """A side that meets its objective wins. One that no longer can is beaten, as if it had no ship left."""
    for ship in ships:
        goal = goals[ship.side]
        bound = goal.reach and in_action(ship) and (goal.protect == NOBODY or goal.protect == ship.index)
        if bound and distance(goal.q - ship.q, goal.r - ship.r) <= goal.within:
            put_out(ref, ship, Fate.ARRIVED, Cause.NONE)
            note(ref, ARRIVED, ship)
    met = still_open = failed_in_action = 0
    winner = last_open = NO_SIDE
    for side in range(len(goals)):
        standing = _standing(battle, ships, side, goals[side])
        if standing == MET:
            met, winner = met + 1, side
        elif standing == OPEN:
            still_open, last_open = still_open + 1, side
        failed_in_action += standing == FAILED
    if met:
        battle.winner = winner if met == 1 else NO_SIDE
        battle.reason = Reason.OBJECTIVE if met == 1 else Reason.BOTH_MET
    elif failed_in_action and still_open <= 1:
        battle.winner = last_open
        battle.reason = Reason.OBJECTIVE_FAILED if still_open else Reason.BOTH_BEATEN


@kernel
def _standing(battle: BattleState, ships: Each[Ship], side: int, goal: Goal) -> int:
    fighting = away = 0
    for ship in ships:
        if ship.side == side:
            fighting += ship.fate <= Fate.AWAITED
            away += _counts_as_away(ship, goal)
    if goal.protect != NOBODY and ships[goal.protect].fate >= Fate.CRIPPLED:
        return FAILED if fighting else OUT
    if goal.take != NOBODY and Fate.CRIPPLED <= ships[goal.take].fate <= Fate.CAPTURED and fighting:
        return MET
    if away >= goal.ships and (goal.escape or goal.reach or goal.protect != NOBODY or not fighting):
        return MET
    if not fighting:
        return OUT
    if goal.survive and battle.round >= goal.survive:
        return MET
    too_few = (goal.escape or goal.reach) and fighting + away < goal.ships
    return FAILED if too_few or (goal.take != NOBODY and ships[goal.take].fate > Fate.AWAITED) else OPEN


@inlined
def _counts_as_away(ship: Ship, goal: Goal) -> bool:
    """Where one ship is to be protected, it is she who must get through."""
    if goal.protect != NOBODY and goal.protect != ship.index:
        return False
    safe_anywhere = goal.escape or goal.survive > 0 or (goal.protect != NOBODY and not goal.reach)
    return ship.fate == Fate.ARRIVED or (ship.fate == Fate.ESCAPED and safe_anywhere)


@phase
def break_fleets(
    ref: Referee,
    ships: Each[Ship],
    ways: Each[Way],
    crews: Each[Crew],
    wounds: Each[Wounds],
    neighbours: Each[Neighbour],
    tallies: Each[Tally],
    table: Ending,
) -> None:
    """A side that has lost too much gives up the fight: those who can slip away do, and the rest strike."""
    for index in range(len(ships)):
        tallies[index].hull = tallies[index].lost = 0
    for ship in ships:
        tallies[ship.side].hull += ship.hull_full
        tallies[ship.side].lost += ship.hull_full * (ship.fate >= Fate.CRIPPLED)
    for ship in ships:
        side, way = tallies[ship.side], ways[ship.index]
        broken = in_action(ship) and 100 * side.lost >= table.break_percent * side.hull
        foe = nearest_foe(ref.battle, ship, ships, neighbours) if broken else NOBODY
        caught = foe != NOBODY and (way.helpless or way.held != 0 or range_to(ship, ships[foe]) <= CLOSE_ABOARD)
        tallies[ship.index].strikes, tallies[ship.index].runs = caught, foe != NOBODY and not caught
    for ship in ships:
        if tallies[ship.index].strikes or tallies[ship.index].runs:
            note(ref, BROKE, ship)
            if tallies[ship.index].strikes:
                give_up(ref, ship, crews[ship.index], wounds[ship.index])
            else:
                escape(ref, ship)
