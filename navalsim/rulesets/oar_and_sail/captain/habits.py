"""A captain's habits that go with these rules: husbanding the rowers, and setting boarders to work."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.view import View
from navalsim.engine.core import Orders, Ship, in_action, range_to
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.damage.crew import Crew
from navalsim.rulebook.orders import ANYONE, NOBODY

from ..rules.command_control import BoardingOrders
from ..rules.melee import Company
from ..rules.rowing import CRUISE, FAST, REST, SLOW, Rowers, Strokes, stroke_of
from ..rules.wrecking import DOORS, NOTHING, Wrecking

USUAL_PARTY = 10  # what the order means when it is not given
RESTS_WITHIN = 25  # hexes from the enemy: farther off, a rammer rows on with what strength she has


@phase
def spare_the_rowers(
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    rowers: Rowers,
    ships: Each[Ship],
    views: Each[View],
    table: Strokes,
) -> None:
    """The fast stroke is kept for ramming, and a rammer rests until her crew has a whole run in it."""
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
    if intent.tactic == Doctrine.RAMMER:
        near = range_to(ship, ships[intent.foe]) <= RESTS_WITHIN
        if near and table.fatigue - rowers.fatigue < _needed_for_a_run(rowers, table):
            orders.row = REST
    if stroke_of(rowers) > table.steps_down and not (orders.speed and orders.row):
        # She cannot stop rowing at once, but told to row she may go as slowly as he likes.
        orders.row, orders.speed = stroke_of(rowers) - table.steps_down, max(1, orders.speed)
    if orders.row >= CRUISE and intent.foe != NOBODY and views[intent.foe].oars_out and orders.grapple == NOBODY:
        orders.shear = ANYONE


@inlined
def _needed_for_a_run(rowers: Rowers, table: Strokes) -> int:
    """To work up to the fast stroke, with a round at cruise to spare; from rest, two."""
    slow, cruise, fast = table.cost[SLOW - 1], table.cost[CRUISE - 1], table.cost[FAST - 1]
    return int(min(table.fatigue, fast + cruise + (stroke_of(rowers) < SLOW) * (slow + 2 * cruise)))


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
