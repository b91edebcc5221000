"""A captain's habits that go with these rules: husbanding the rowers, and setting boarders to work."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.view import View
from navalsim.engine.core import Orders, Ship, in_action, range_to
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.strokes import LOWER
from navalsim.rulebook.orders import ANYONE, NOBODY

from ..rules.command_control import BoardingOrders
from ..rules.melee import Company
from ..rules.rowing import CRUISE, FAST, REST, SLOW, Rowers, Strokes, stroke_of
from ..rules.seamanship import Craft, CrewTasks
from ..rules.wrecking import DOORS, NOTHING, Wrecking

USUAL_PARTY = 10  # what the order means when it is not given
CLOSING_HEXES, ROUNDS_IN_HAND = 5, 2  # how a rammer judges the range at which to start lowering her mast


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
    tasks: CrewTasks,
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
    orders.row, orders.ram = min(orders.row, CRUISE), NOBODY
    if intent.foe == NOBODY or intent.tactic == Doctrine.AUTO:
        return
    apart = range_to(ship, ships[intent.foe])
    means_to_ram = intent.tactic == Doctrine.RAMMER or (view.ram_stroke > 0 and not view.strokes[SLOW])
    if means_to_ram and intent.tactic != Doctrine.RUNNER and view.ram_stroke:
        if apart <= CLOSING_HEXES * (tasks.mast_rounds + ROUNDS_IN_HAND):
            orders.mast = -1 if craft.lowered else LOWER
        if table.fatigue - rowers.fatigue < _needed_for_a_run(rowers, table):
            orders.row = REST
    if orders.row >= CRUISE and views[intent.foe].oars_out and orders.grapple == NOBODY:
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
