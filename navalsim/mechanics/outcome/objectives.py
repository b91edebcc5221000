"""Winning by something other than being the last side in action; and fleets that lose heart."""

from navalsim.engine.core import NO_SIDE, BattleState, Cause, Fate, Reason, Ship, in_action, in_reserve, range_to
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
from navalsim.mechanics.outcome.prizes import has_given_up
from navalsim.mechanics.outcome.striking import give_up
from navalsim.mechanics.outcome.victory import is_drawn_in
from navalsim.rulebook.orders import NOBODY

ARRIVED, BROKE = event("arrived"), event("broke")
OPEN, MET, FAILED, CONVOY_LOST, OUT = range(5)
CLOSE_ABOARD = 4  # hexes: too near an enemy to slip away


class Goal(Shared):
    """Each side's objective. Its convoy, and then its prey, are runs of `Named`."""

    q: I32
    r: I32
    survive: I32  # the round to last until, or 0
    first: I32
    first_prey: I32
    end: I32
    within: I16
    ships: I16  # of the convoy, that must get through or away
    take: I16  # of the prey, that must be taken
    party: I16
    given: Flag  # the side has an objective
    protect: Flag  # its convoy was named
    escape: Flag
    reach: Flag
    neutral: Flag
    sails_off: Flag  # a prize counts only once she is away
    retakes: Flag  # a ship that is taken is not lost until she is away


class Named(Shared):
    """A ship that an objective is about."""

    ship: I16
    party: I16  # hers at the start
    friendly: Flag  # she is no enemy of the side, so it gains by her getting through


class Tally(Shared):
    """Working space, by side or by ship."""

    hull: I32
    lost: I32
    strikes: Flag
    runs: Flag


@phase
def judge_objectives(
    ref: Referee, battle: BattleState, ships: Each[Ship], goals: Each[Goal], named: Each[Named]
) -> None:
    """A party that meets an objective wins. One that no longer can is beaten, as if it had no ship left."""
    for goal in goals:
        for place in range(goal.first, goal.first_prey if goal.reach else 0):
            ship = ships[named[place].ship]
            bound = in_action(ship) and named[place].friendly and not _changed_hands(ship, named[place], goal)
            if bound and distance(goal.q - ship.q, goal.r - ship.r) <= goal.within:
                put_out(ref, ship, Fate.ARRIVED, Cause.NONE)
                note(ref, ARRIVED, ship)
    met = still_open = neutrals_open = failed_in_action = 0
    winner = last_open = last_neutral = NO_SIDE
    for party in range(0 if battle.aims_set_aside else len(goals)):
        if goals[party].party != party or (goals[party].neutral and not is_drawn_in(ships, party)):
            continue
        standing = _standing_of_party(battle, ships, party, goals, named)
        if standing == MET:
            met, winner = met + 1, party
        elif standing == OPEN and goals[party].neutral:
            neutrals_open, last_neutral = neutrals_open + 1, party
        elif standing == OPEN:
            still_open, last_open = still_open + 1, party
        failed_in_action += standing == FAILED
    if not still_open:
        still_open, last_open = neutrals_open, last_neutral
    if met:
        battle.winner = winner if met == 1 else NO_SIDE
        battle.reason = Reason.OBJECTIVE if met == 1 else Reason.BOTH_MET
    elif failed_in_action and still_open <= 1:
        battle.winner = last_open
        battle.reason = Reason.OBJECTIVE_FAILED if still_open else Reason.BOTH_BEATEN


@kernel
def _standing_of_party(
    battle: BattleState, ships: Each[Ship], party: int, goals: Each[Goal], named: Each[Named]
) -> int:
    """Allies win by any of their objectives. They are beaten if they lose a convoy, or fail in them all."""
    fighting = aims = met = failed = lost = 0
    for ship in ships:
        fighting += ship.party == party and ship.fate <= Fate.AWAITED
    for side in range(len(goals)):
        if goals[side].party == party and goals[side].given:
            standing = _standing(battle, ships, side, goals[side], named, fighting)
            aims, met = aims + 1, met + (standing == MET)
            failed, lost = failed + (standing == FAILED), lost + (standing == CONVOY_LOST)
    if met and not lost:
        return MET
    if not fighting:
        return OUT
    return FAILED if lost or (aims and failed == aims) else OPEN


@kernel
def _standing(battle: BattleState, ships: Each[Ship], side: int, goal: Goal, named: Each[Named], fighting: int) -> int:
    """`fighting` counts the ships of the side and its allies that are in action, or still to come."""
    own = 0
    if goal.survive:
        for ship in ships:
            own += ship.side == side and ship.fate <= Fate.AWAITED
    kept, coming, away = _count_convoy(ships, goal, named)
    taken, at_large = _count_prey(ships, goal, named)
    if goal.protect and kept < goal.ships:
        return CONVOY_LOST
    if goal.take and taken >= goal.take and (fighting or goal.sails_off):
        return MET
    if away >= goal.ships and (goal.escape or goal.reach or goal.protect or (goal.survive > 0 and not own)):
        return MET
    if own and battle.round >= goal.survive:
        return MET
    if (goal.escape or goal.reach) and coming + away < goal.ships:
        return CONVOY_LOST
    return FAILED if taken + at_large < goal.take or (goal.survive and not own) else OPEN


@inlined
def _changed_hands(ship: Ship, entry: Named, goal: Goal) -> bool:
    return ship.party != entry.party and ship.party != goal.party


@inlined
def _count_convoy(ships: Each[Ship], goal: Goal, named: Each[Named]) -> tuple[int, int, int]:
    """Those that are not lost; those that may yet get through or away; and those that have."""
    safe_anywhere = goal.escape or goal.survive > 0 or (goal.protect and not goal.reach)
    kept = coming = away = 0
    for place in range(goal.first, goal.first_prey):
        entry = named[place]
        ship = ships[entry.ship]
        lost = ship.fate >= Fate.CRIPPLED or _changed_hands(ship, entry, goal)
        in_doubt = goal.retakes and entry.party == goal.party and (in_action(ship) or has_given_up(ship))
        safe = ship.fate == Fate.ARRIVED or (ship.fate == Fate.ESCAPED and safe_anywhere)
        kept += in_doubt or not lost
        coming += in_doubt or (ship.fate <= Fate.AWAITED and not lost)
        away += safe and entry.friendly and not lost
    return kept, coming, away


@inlined
def _count_prey(ships: Each[Ship], goal: Goal, named: Each[Named]) -> tuple[int, int]:
    """Those that are taken, and those that may yet be."""
    taken = at_large = 0
    for place in range(goal.first_prey, goal.end):
        ship = ships[named[place].ship]
        ours = ship.party == goal.party and ship.fate < Fate.SINKING
        in_hand = (ours and not (ship.prize and ship.fate != Fate.ESCAPED)) if goal.sails_off else ours
        if in_hand or ship.fate == Fate.CRIPPLED or (has_given_up(ship) and (ship.creature or not goal.sails_off)):
            taken += 1
        else:
            at_large += ship.fate <= Fate.AWAITED or has_given_up(ship)
    return taken, at_large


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
        tallies[ship.side].hull += ship.hull_full * (not in_reserve(ship))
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
