"""The fight on deck, in groups: boarders cross, those under command press on, and the losers give ground."""

import numpy as np

from navalsim.engine.core import Cause, Fate, Orders, Ship, in_action
from navalsim.engine.dice import roll
from navalsim.engine.journal import FELLS, SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.boarding import Boarding, Deck, boards
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, put_out
from navalsim.mechanics.motion.neighbours import Neighbour, ship_at, window
from navalsim.mechanics.outcome.striking import CAPTURED
from navalsim.mechanics.waters.sea import Sea

from .command_control import CommandControl, Leaders, commanded_feet

BLOW = purpose("deck_blow")
FOUGHT = event("fought", FELLS, target=SHIP, boarding=bool, present=int, pressing=int, warriors=int, felled=int)
GAVE_GROUND = event("gave_ground", feet=int, room=int)


class DeckFight(Table):
    ground_ft: I32
    giant_blows: I32
    against_one: I32


class Company(ShipRecord):
    """Her people in a melee."""

    across: I32  # boarders on enemy decks
    working: I32  # of those, the ones told off to wreck
    ground: I32  # feet that they have given
    # This round's
    felled: I32
    lost: I32
    crossing: I32
    cornered: I32  # forced back with no ground left to give
    giants: I16
    doors: I8
    doors_full: I8
    rowers_fight: Flag
    giants_working: Flag


@inlined
def warriors(crew: Crew, company: Company) -> int:
    """Those who strike as marines."""
    return crew.marines + (crew.rowers if company.rowers_fight else 0)


@inlined
def fighters(ship: Ship, crew: Crew, company: Company) -> int:
    return ship.hands - (0 if company.rowers_fight else crew.rowers)


@phase_if("touching")
def fight_on_deck(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    crew: Crew,
    leaders: Leaders,
    ships: Each[Ship],
    orders: Each[Orders],
    grapples: Each[Grapples],
    decks: Each[Deck],
    companies: Each[Company],
    neighbours: Each[Neighbour],
    table: Boarding,
    fight: DeckFight,
    control: CommandControl,
) -> None:
    if not crew.melees:
        return
    ours = companies[ship.index]
    first, last = window(neighbours, ship, 1)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        attacking, defending = boards(sea, ship, other, orders, grapples), boards(sea, other, ship, orders, grapples)
        if not (attacking or defending):
            continue
        present = -(-fighters(ship, crew, ours) // crew.melees)
        gangway = max(1, min(decks[ship.index].feet, decks[other.index].feet) // table.feet_each)
        ours.crossing += gangway * attacking
        # When both board, everyone is in the fight on one deck or the other.
        if not defending:
            present = min(present, gangway + ours.across // crew.melees)
        elif not attacking:
            present = min(present, gangway + fight.against_one * companies[other.index].across)
        feet = max(1, decks[other.index if attacking else ship.index].feet)
        reached = feet if leaders.needless else min(feet, commanded_feet(leaders, attacking, control))
        pressing = max(0, -(-present * reached // feet) - ours.working)
        armed = min(pressing, -(-warriors(crew, ours) // crew.melees))
        giants = 0 if ours.giants_working else min(armed, -(-ours.giants // crew.melees))
        others = pressing - armed + crew.prowess // crew.melees
        felled = _blows(ref, ship, other, armed + giants * (fight.giant_blows - 1), others, table)
        ours.felled += felled
        companies[other.index].lost += felled
        note(ref, FOUGHT, ship, other.index, attacking, present, pressing, armed, felled)


@kernel
def _blows(ref: Referee, ship: Ship, other: Ship, armed: int, others: int, table: Boarding) -> int:
    first_die, felled = int(np.int64(other.key >> np.uint64(49))) << 16, 0
    for blow in range(armed + others):
        sixths = table.marine_in_6 if blow < armed else table.sailor_in_6
        felled += roll(ref, ship, BLOW, 6, first_die + blow) <= sixths
    return felled


@phase_if("touching")
def give_ground(
    ref: Referee, ship: Ship, crew: Crew, deck: Deck, company: Company, harm: Harm, table: DeckFight
) -> None:
    """Those who lost more than they felled fall back. With no room left, as many as they lost by are cornered."""
    standing = fighters(ship, crew, company)
    lost = min(company.lost, standing)
    first = min(lost, standing if company.rowers_fight else crew.marines)
    harm.fighters += first
    harm.deck_hands += lost - first
    harm.pending |= lost > 0
    company.across = max(0, min(standing, company.across + company.crossing) - lost) if company.crossing else 0
    margin, room = company.lost - company.felled, deck.feet + company.doors * table.ground_ft
    if not crew.melees or margin < 0:
        company.ground = max(0, company.ground - table.ground_ft) if crew.melees else 0
    elif margin > 0 and company.ground >= room:
        company.cornered = min(margin, standing - lost)
    elif margin > 0:
        company.ground = min(room, company.ground + table.ground_ft)
        note(ref, GAVE_GROUND, ship, company.ground, room)
    company.felled = company.lost = company.crossing = 0


@inlined
def yield_if_overrun(ref: Referee, ship: Ship, crew: Crew, company: Company) -> None:
    """Rowers who do not fight surrender to boarders when the last of the others is down or overboard."""
    if crew.melees and in_action(ship) and not fighters(ship, crew, company):
        put_out(ref, ship, Fate.CAPTURED, Cause.BOARDING)
        note(ref, CAPTURED, ship)
