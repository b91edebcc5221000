"""Looking for an enemy who is out of sight, and the verdict when nobody finds anyone.

A lost ship is first taken to hold her course. After that a party makes for one point after another: where she was
heading, and then round ever wider hexagons about where she was last seen.
"""

from navalsim.engine.core import BattleState, Fate, Ship, in_action
from navalsim.engine.hexes import advance, distance
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I32, BattleRecord, Each
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Ending, Mark, escape
from navalsim.mechanics.sight.disguise import takes_part
from navalsim.mechanics.sight.light import UNLIMITED, Light, can_see
from navalsim.mechanics.sight.lookout import Contact, Small, Track, Wide
from navalsim.mechanics.waters.sea import Sea, Sounding, chart_place, is_land
from navalsim.scenario.model import MOST_SIDES_WITH_SECRETS as PARTIES

RECKONING_ROUNDS = 10  # for which a lost ship is taken to hold her course
LEG_ROUNDS = 20  # spent at most on making for one point
NEAR_ENOUGH = 5  # hexes from a point
LEAST_RADIUS = 12
FIRST_LEG = 40  # hexes that a party stands on at the start, before it casts about


class Search(BattleRecord):
    """By party."""

    q: Wide  # the point that it is making for, if it is `looking`
    r: Wide
    datum_q: Wide  # the middle of its search
    datum_r: Wide
    leg: Wide
    rounds: Wide  # on this leg
    quiet: Wide  # rounds since it knew of a shot
    seeks: Small  # it has no other errand, and a ship that can fight
    met: Small  # it has had an enemy in sight
    sighted: Small  # it has one now
    engaged: Small  # it has one in sight, or reckons that it knows where one is
    looking: Small
    blind: I32  # rounds for which no party has had an enemy in sight


@phase_in_action
def discount_blind_wakes(ship: Ship, mark: Mark, search: Search) -> None:
    """A ship that knows of no enemy is not running from one, wherever her course takes her."""
    if not search.engaged[ship.party] and not mark.leaves:
        mark.opened = -1  # this round may yet be counted


@phase
def reckon_lost_ships(
    battle: BattleState, light: Light, sea: Sea, contact: Contact, ships: Each[Ship], chart: Each[Sounding]
) -> None:
    """The reckoning is given up when it grows stale, runs ashore, or puts her where they can see that she is not."""
    for ship in ships:
        lost = in_action(ship) and contact.track[ship.party] == Track.LOST and contact.fate[ship.party] == Fate.STRUCK
        if lost and distance(contact.q[ship.party] - ship.q, contact.r[ship.party] - ship.r) <= NEAR_ENOUGH:
            contact.visited[ship.party] = 1
    for party in range(PARTIES):
        if contact.track[party] != Track.RECKONED:
            continue
        rounds = battle.round - contact.round[party]
        dq, dr = advance(contact.heading[party], 0, abs(contact.speed[party]) * rounds // 100)
        q, r = contact.q[party] + dq, contact.r[party] + dr
        wrong = rounds > RECKONING_ROUNDS or contact.fate[party] != Fate.AFLOAT or not _is_sea(sea, chart, q, r)
        for ship in ships:
            wrong = wrong or (ship.party == party and in_action(ship) and can_see(light, sea, chart, ship, q, r))
        contact.track[party] = Track.LOST.value if wrong else Track.RECKONED.value
        contact.guess_q[party] = contact.q[party] if wrong else q
        contact.guess_r[party] = contact.r[party] if wrong else r


@inlined
def _is_sea(sea: Sea, chart: Each[Sounding], q: int, r: int) -> bool:
    return not is_land(sea, chart, q, r) and not (sea.edged and chart_place(sea, q, r) < 0)


@phase
def plan_searches(
    battle: BattleState,
    light: Light,
    sea: Sea,
    search: Search,
    ships: Each[Ship],
    contacts: Each[Contact],
    chart: Each[Sounding],
) -> None:
    for party in range(PARTIES):
        if not battle.round:
            _stand_on(search, party, ships)
        _note_enemies(search, party, ships, contacts)
        search.quiet[party] = 0 if search.sighted[party] and not battle.quiet else search.quiet[party] + 1
        idle = search.seeks[party] and not search.engaged[party]
        search.looking[party] = idle and _visit_a_hulk(search, party, ships, contacts)
        if idle and not search.looking[party] and light.visibility != UNLIMITED:
            search.looking[party] = 1
            _next_point(light, sea, chart, search, party, ships)


@kernel
def _stand_on(search: Search, party: int, ships: Each[Ship]) -> None:
    """Until it has seen an enemy, it looks for one the way that its ships are heading."""
    count = q = r = ahead_q = ahead_r = 0
    for ship in ships:
        if ship.party == party and in_action(ship):
            dq, dr = advance(ship.heading, 0, FIRST_LEG)
            count, q, r, ahead_q, ahead_r = count + 1, q + ship.q, r + ship.r, ahead_q + dq, ahead_r + dr
    if count:
        _begin(search, party, (q + ahead_q // 2) // count, (r + ahead_r // 2) // count)
        search.q[party], search.r[party] = (q + ahead_q) // count, (r + ahead_r) // count


@inlined
def _begin(search: Search, party: int, q: int, r: int) -> None:
    search.datum_q[party], search.datum_r[party], search.leg[party], search.rounds[party] = q, r, 0, 0


@kernel
def _note_enemies(search: Search, party: int, ships: Each[Ship], contacts: Each[Contact]) -> None:
    count = q = r = ahead_q = ahead_r = 0
    engaged = False
    for ship in ships:
        contact = contacts[ship.index]
        if ship.party == party or not contact.hostile[party] or contact.fate[party] != Fate.AFLOAT:
            continue
        engaged = engaged or contact.track[party] >= Track.RECKONED
        if contact.track[party] == Track.IN_SIGHT:
            dq, dr = advance(contact.heading[party], 0, abs(contact.speed[party]) * RECKONING_ROUNDS // 200)
            count, q, r, ahead_q, ahead_r = count + 1, q + ship.q, r + ship.r, ahead_q + dq, ahead_r + dr
    search.engaged[party], search.sighted[party] = engaged, count > 0
    if count:
        search.met[party] = 1
        _begin(search, party, q // count, r // count)
        search.q[party], search.r[party] = (q + ahead_q) // count, (r + ahead_r) // count


@kernel
def _visit_a_hulk(search: Search, party: int, ships: Each[Ship], contacts: Each[Contact]) -> bool:
    """With nothing left to fight, it goes alongside an enemy who has struck. A feigned surrender counts on that."""
    found = False
    for ship in ships:
        contact = contacts[ship.index]
        struck = contact.hostile[party] and contact.fate[party] == Fate.STRUCK and not contact.visited[party]
        q, r = contact.q[party], contact.r[party]
        first = not found or q < search.q[party] or (q == search.q[party] and r < search.r[party])
        if ship.party != party and struck and first:
            found, search.q[party], search.r[party] = True, q, r
    return found


@kernel
def _next_point(light: Light, sea: Sea, chart: Each[Sounding], search: Search, party: int, ships: Each[Ship]) -> None:
    search.rounds[party] += 1
    done = search.rounds[party] > LEG_ROUNDS or not _is_sea(sea, chart, search.q[party], search.r[party])
    for ship in ships:
        near = distance(search.q[party] - ship.q, search.r[party] - ship.r) <= NEAR_ENOUGH
        done = done or (ship.party == party and in_action(ship) and near)
    for _ in range(6 if done else 0):
        leg = int(search.leg[party])
        dq, dr = advance(2 * (leg % 6), 0, max(LEAST_RADIUS, light.visibility) * (1 + leg // 6 % 3))
        search.q[party], search.r[party] = search.datum_q[party] + dq, search.datum_r[party] + dr
        search.leg[party], search.rounds[party] = leg + 1, 0
        if _is_sea(sea, chart, search.q[party], search.r[party]):
            return
    if done:
        search.q[party], search.r[party] = search.datum_q[party], search.datum_r[party]


@phase
def give_up_searching(
    ref: Referee,
    battle: BattleState,
    search: Search,
    ships: Each[Ship],
    ways: Each[Way],
    marks: Each[Mark],
    table: Ending,
) -> None:
    """When nobody has seen an enemy for long enough, those who meant to get away have, and the rest have lost contact.

    Not while a ship is awaited, or is on her way to a place.
    """
    search.blind += 1
    unsettled = False
    for ship in ships:
        if ship.fate == Fate.AWAITED or (takes_part(battle, ship) and search.sighted[ship.party]):
            search.blind = 0
        unsettled = unsettled or (in_action(ship) and marks[ship.index].bound and not ways[ship.index].helpless)
    if search.blind >= table.escape_rounds:
        battle.parted = not unsettled
        for ship in ships:
            way = ways[ship.index]
            if in_action(ship) and marks[ship.index].leaves and not (way.held or way.helpless):
                escape(ref, ship)
