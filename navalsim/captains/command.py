"""Who commands each ship, and what he means to do this round. Only captains and specialists read these."""

from enum import IntEnum

from navalsim.engine.core import Orders, Ship
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I8, I16, I32, Flag, ShipRecord, Table
from navalsim.rulebook.orders import ANYONE, FULL_SPEED, NO_HEADING, NOBODY


class Skill(IntEnum):
    VETERAN = 0
    RANDOM = 1
    ADMIRAL = 2


class Doctrine(IntEnum):
    AUTO = 0
    GUNNER = 1
    BOARDER = 2
    RAMMER = 3
    RUNNER = 4
    LINE = 5


# `Command.target`, when it is not a ship
NEAREST, WEAKEST, STRONGEST = -1, -2, -3


class Captains(Table):
    strike_at: I32
    flee_at: I32
    beaten_percent: I32
    give_up_odds: I32


class Command(ShipRecord):
    """What the scenario says of her captain. It never changes."""

    target: I16
    skill: I8
    doctrine: I8
    range: I8  # 0: his own choice
    strike_at: I8
    flee_at: I8


class Task(IntEnum):
    """What is still to be settled of her helm this round."""

    NONE = 0  # she is not under his command, or cannot move
    ATTACK = 1
    FLIGHT = 2
    PASSAGE = 3  # to the place in `Intent`
    STATION = 4
    COURSE = 5
    SETTLED = 6


class Intent(ShipRecord):
    """A captain's working for this round. Nothing in it is read in the next."""

    q: I32  # the place that he is making for
    r: I32
    within: I16  # hexes from it that will do
    foe: I16  # the enemy that he is fighting, or NOBODY
    odds: I16  # against her, with engines, if he attacks
    hexes: I16  # that he means to run
    gently: I16  # the speed at which meeting a ship would only stop her, if she is ordered to make more; else -1
    heading: I8  # that he means to order
    then: I8  # the heading that he would like to arrive on, or NO_HEADING
    tactic: I8  # a `Doctrine`; AUTO when there is nothing more to decide
    task: I8
    stroke: I8  # the most that he will ask of his rowers; 0 if he means to sail
    bound: Flag  # he steers as he is signalled to, and not by his enemy
    parts: Flag  # he cannot come at his enemy, nor she at him
    paced: Flag  # the fight has settled her run, whatever heading the navigator chooses


@inlined
def clear_orders(orders: Orders) -> None:
    """Hold the course at full speed and fire at will. Only the intention to flee stands."""
    orders.steer, orders.speed, orders.fire, orders.within = NO_HEADING, FULL_SPEED, ANYONE, 0
    orders.ram = orders.shear = orders.grapple = orders.board = NOBODY
    orders.row = orders.mast = -1
    orders.back = orders.ship_oars = orders.anchor = orders.cut = orders.strike = False


@inlined
def has_a_free_hand(command: Command) -> bool:
    """His doctrine leaves the manner of fighting to him. A line is his commodore's affair."""
    return command.doctrine == Doctrine.AUTO or command.doctrine == Doctrine.LINE


@inlined
def is_running(intent: Intent) -> bool:
    return intent.tactic == Doctrine.RUNNER and not intent.bound


@inlined
def overwhelmed(ship: Ship, boarders: int, table: Captains) -> bool:
    return boarders > 0 and boarders >= ship.hands * table.give_up_odds
