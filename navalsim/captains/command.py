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

    goal_q: I32
    goal_r: I32
    passage: I32  # where her `Passage` starts, if she has one
    goal_within: I16
    crawling_stop: I16  # the most hexes that she carries on when heaving to from one hex a round
    gently: I16  # percent of her best speed at which running into a ship only stops her
    harpax_range: I8
    target: I16
    leader: I16  # the ship next ahead in a line, or NOBODY
    follower: I16  # the ship next astern, or NOBODY
    ward: I16  # the ship that he escorts, or NOBODY
    skill: I8
    doctrine: I8
    range: I8  # 0: his own choice
    strike_at: I8
    flee_at: I8
    has_goal: Flag  # her side is bound for a place
    runs: Flag  # she is to avoid battle: her side wins by her getting away or getting through
    escorts: Flag  # her side has enough merchants to meet its objective without her


class Intent(ShipRecord):
    """A captain's working for this round. Nothing in it is read in the next."""

    q: I32  # the place that he is making for, if `bound`
    r: I32
    bound: Flag
    slowing: Flag  # she may not hold her course and speed
    foe: I16  # the enemy that he is fighting, or NOBODY
    tactic: I8  # a `Doctrine`; AUTO when there is nothing more to decide
    stroke: I8  # the most that he will ask of his rowers; 0 if he means to sail


@inlined
def clear_orders(orders: Orders) -> None:
    """Hold the course at full speed and fire at will. Only the intention to flee stands."""
    orders.steer, orders.speed, orders.fire, orders.within = NO_HEADING, FULL_SPEED, ANYONE, 0
    orders.ram = orders.shear = orders.grapple = orders.board = NOBODY
    orders.row = orders.mast = -1
    orders.back = orders.ship_oars = orders.anchor = orders.cut = orders.strike = False


@inlined
def is_running(intent: Intent) -> bool:
    return intent.tactic == Doctrine.RUNNER and not intent.bound


@inlined
def overwhelmed(ship: Ship, boarders: int, table: Captains) -> bool:
    return boarders > 0 and boarders >= ship.hands * table.give_up_odds
