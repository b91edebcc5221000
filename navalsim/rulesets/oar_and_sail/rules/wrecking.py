"""Boarders' work on an enemy: breaking her doors, and cutting her rigging and her anchor rope."""

from navalsim.engine.core import Orders, Ship
from navalsim.engine.journal import SHIP, Referee, event, note
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I8, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.boarding import boards
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.neighbours import Neighbour, prefers, ship_at, window
from navalsim.mechanics.motion.steerage import Tiller
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import NOBODY

from .command_control import BoardingOrders
from .melee import Company
from .seamanship import Craft

NOTHING, DOORS, RIGGING, CABLE = range(4)
WRECKED = event("wrecked_gear", what=("nothing", "doors", "rigging", "cable"), count=int, left=int)
WRECKING = event("wrecking", target=SHIP, what=("nothing", "doors", "rigging", "cable"), party=int, giants=int)


class Wrecking(Table):
    door_hands: I32
    giant_doors: I32
    sword_rounds: I32
    axe_rounds: I32
    giant_pieces: I32


class Wreckers(ShipRecord):
    task: I8
    rounds: I8  # that the humans have spent on it
    axes: Flag
    # Done to her this round
    doors: I32
    rigging: I32
    cable: I32


@phase_if("touching")
def set_to_work(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    crew: Crew,
    tasks: BoardingOrders,
    company: Company,
    ships: Each[Ship],
    orders: Each[Orders],
    grapples: Each[Grapples],
    neighbours: Each[Neighbour],
    parties: Each[Wreckers],
    table: Wrecking,
) -> None:
    """The party is drawn from those who are already across, giants first. It strikes no blows meanwhile."""
    ours, victim = parties[ship.index], NOBODY
    if tasks.wreck and crew.melees:
        first, last = window(neighbours, ship, 1)
        for place in range(first, last):
            other = ship_at(ships, neighbours, place)
            if boards(sea, ship, other, orders, grapples) and (
                victim == NOBODY or prefers(ref.battle, ship, other, ships[victim])
            ):
                victim = other.index
    company.working = min(tasks.party, company.across) if victim != NOBODY else 0
    giants = min(company.working, company.giants)
    company.giants_working = giants > 0
    if not company.working or tasks.wreck != ours.task:
        ours.task, ours.rounds = tasks.wreck if company.working else NOTHING, 0
        if company.working:
            note(ref, WRECKING, ship, victim, ours.task, company.working, giants)
    if company.working:
        _work(ours, parties[victim], company.working - giants, giants, table)


@kernel
def _work(ours: Wreckers, theirs: Wreckers, humans: int, giants: int, table: Wrecking) -> None:
    if ours.task == DOORS:
        theirs.doors += humans // table.door_hands + giants * table.giant_doors
        return
    ours.rounds = (ours.rounds + 1) % (table.axe_rounds if ours.axes else table.sword_rounds)
    pieces = giants * table.giant_pieces + (0 if ours.rounds else humans)
    if ours.task == RIGGING:
        theirs.rigging += pieces
    else:
        theirs.cable += pieces


@phase_if("touching")
def mark_wreckage(
    ref: Referee, ship: Ship, way: Way, tiller: Tiller, craft: Craft, company: Company, done: Wreckers
) -> None:
    doors, rigging = min(done.doors, company.doors), min(done.rigging, craft.rigging)
    if doors:
        company.doors -= doors
        note(ref, WRECKED, ship, DOORS, doors, company.doors)
    if rigging:
        craft.rigging -= rigging
        note(ref, WRECKED, ship, RIGGING, rigging, craft.rigging)
    if done.cable and not tiller.no_anchor:
        tiller.no_anchor = True
        way.held &= ~Held.ANCHORED.value
        note(ref, WRECKED, ship, CABLE, 1, 0)
    done.doors = done.rigging = done.cable = 0
