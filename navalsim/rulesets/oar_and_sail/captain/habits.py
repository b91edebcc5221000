"""A captain's habits that go with these rules: husbanding the rowers, and setting boarders to work."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, in_action, range_to
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.damage.crew import Crew
from navalsim.rulebook.orders import ANYONE, NOBODY

from ..rules.command_control import BoardingOrders
from ..rules.melee import Company
from ..rules.rowing import CRUISE, FAST, Rowers, Strokes, stroke_of
from ..rules.seamanship import Craft
from ..rules.wrecking import DOORS, NOTHING, Wrecking

ENOUGH = 125  # percent of her weight in a melee with which he boards at once
SIGNAL_ROUNDS = 6
USUAL_PARTY = 10  # what the order means when it is not given


@phase
def spare_the_rowers(
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    craft: Craft,
    rowers: Rowers,
    ships: Each[Ship],
    views: Each[View],
    table: Strokes,
) -> None:
    """The fast stroke is kept for ramming, or for the end of a passage."""
    view = views[ship.index]
    if not (in_action(ship) and view.oars_out):
        return
    if not view.ram_ready:
        orders.ram = NOBODY
    if command.skill == Skill.RANDOM or orders.back:
        return
    if orders.ram != NOBODY and orders.row == FAST:
        orders.shear = NOBODY
        return
    orders.ram = NOBODY
    if not intent.bound:
        orders.row = min(orders.row, CRUISE)
    if intent.tactic == Doctrine.RAMMER and orders.speed and craft.lowered:
        # She can step up to the fast stroke only from the cruise.
        within_a_run = 100 * range_to(ship, ships[intent.foe]) <= ship.speed + 100 * rowers.inches[FAST] // 2
        orders.row = CRUISE if within_a_run and orders.row else orders.row
    if stroke_of(rowers) > table.steps_down and not (orders.speed and orders.row):
        # She cannot stop rowing at once, but told to row she may go as slowly as he likes.
        orders.row, orders.speed = stroke_of(rowers) - table.steps_down, max(1, orders.speed)
    if orders.row >= CRUISE and intent.foe != NOBODY and views[intent.foe].oars_out and orders.grapple == NOBODY:
        orders.shear = ANYONE


@phase_in_action
def await_boarders(
    battle: BattleState,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    crew: Crew,
    deck: Deck,
    views: Each[View],
) -> None:
    """Defenders can all get at the boarders, and their leader can be heard farther. So with even numbers he waits.

    If she does not come he goes at the next signal, which is the same for both, so that neither then has the advantage.
    """
    if orders.board != NOBODY and command.skill != Skill.RANDOM and intent.foe != NOBODY and not deck.boarding:
        even = 100 * views[ship.index].fighters < ENOUGH * views[intent.foe].fighters
        if even and command.doctrine != Doctrine.BOARDER and (crew.melees or battle.round % SIGNAL_ROUNDS):
            orders.board = NOBODY


@phase
def direct_boarders(
    ship: Ship,
    command: Command,
    intent: Intent,
    crew: Crew,
    tasks: BoardingOrders,
    decks: Each[Deck],
    companies: Each[Company],
    table: Wrecking,
) -> None:
    """Boarders who have cleared a deck break down the doors that its people are holding."""
    tasks.wreck, tasks.party = NOTHING, USUAL_PARTY
    if crew.melees and command.skill != Skill.RANDOM and in_action(ship) and intent.foe != NOBODY:
        theirs, spare = companies[intent.foe], companies[ship.index].across >= 2 * table.door_hands
        if spare and theirs.doors and theirs.ground >= decks[intent.foe].feet:
            tasks.wreck, tasks.party = DOORS, table.door_hands
