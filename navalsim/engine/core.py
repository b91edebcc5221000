"""The records that every ruleset shares."""

from enum import IntEnum

from navalsim.engine.hexes import bearing, distance, off_the_bow
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I8, I16, I32, I64, U64, BattleRecord, Flag, OrderRecord, ShipRecord
from navalsim.rulebook.orders import ANYONE

NO_SIDE = -1
IN_RESERVE = -2  # as `Ship.left`, with the fate ARRIVED: she has no part in the battle until the referee calls her


class Fate(IntEnum):
    """Of fates that befell equally many of a side's last ships, a report gives the highest."""

    AFLOAT = 0  # in action
    AWAITED = 1  # a reinforcement that has not come yet
    ARRIVED = 2  # at the place that was her objective
    ESCAPED = 3
    CRIPPLED = 4
    STRUCK = 5
    CAPTURED = 6
    SINKING = 7
    SUNK = 8


_ON_THE_WATER = sum(1 << fate for fate in (Fate.AFLOAT, Fate.CRIPPLED, Fate.STRUCK, Fate.CAPTURED, Fate.SINKING))


class Cause(IntEnum):
    """What put a ship out of the action."""

    NONE = 0
    GUNFIRE = 1
    COLLISION = 2
    RAM = 3
    BOARDING = 4
    FIRE = 5
    WEATHER = 6
    GROUNDING = 7
    MAGIC = 8
    MONSTER = 9


class Reason(IntEnum):
    """Why a battle ended. The first are the fate of the loser's last ship."""

    NONE = 0
    ESCAPED = 3
    CRIPPLED = 4
    STRUCK = 5
    CAPTURED = 6
    SLAIN = 7  # a creature, where a ship would be sunk
    SUNK = 8
    OBJECTIVE = 9  # the winner met its own
    OBJECTIVE_FAILED = 10  # its enemy no longer can
    BOTH_OUT = 11  # a draw
    STALEMATE = 12  # a draw
    ROUND_LIMIT = 13  # unfinished
    LOST_CONTACT = 14  # a draw
    BOTH_MET = 15  # a draw: two sides met their objectives in one round
    BOTH_BEATEN = 16  # a draw: those who still have ships have failed in their objectives
    CHANGED_SIDES = 17  # the referee gave the winner its last enemy


class BattleState(BattleRecord):
    number: I64
    stream: U64  # the seed and the number, hashed
    pair_stream: U64  # the same for both battles of a swapped pair
    dice: U64  # the stream and the round, hashed
    variant: I32  # which scenario it is, in a batch that plays several
    row: I32  # its place in the batch
    round: I32
    max_rounds: I32
    first_verdict: I32  # the referee will have none before this round
    ship_rounds: I32
    quiet: I32  # rounds since anyone was shot at or struck
    winner: I16  # a party
    reason: I8
    cause: I8  # what put the loser's last ship out
    wind: I8  # the heading that it blows from
    first_wind: I8
    force: I8
    gust: Flag
    swapped: Flag
    touching: Flag  # enemies lay alongside this round, or some ships met or were held
    becalmed: Flag  # nobody has fired for a long while, and nobody can move
    parted: Flag  # nobody has fired for a long while, and the sides have gone their ways
    has_objectives: Flag
    aims_set_aside: Flag  # the referee has played on after a verdict that objectives gave
    decided: Flag  # this is its last round
    over: Flag
    watched: Flag  # it keeps a journal


class Ship(ShipRecord):
    key: U64  # a hash of her side's name and her own, for her dice
    q: I32
    r: I32
    hands: I32  # everyone aboard
    hands_full: I32
    left: I32  # the round in which she went out of the action
    hull: I16
    hull_full: I16
    speed: I16  # what she made this round, in hundredths of a hex
    index: I16
    side: I16  # whose colours she flies now
    party: I16  # her side and its allies: the number of the first of them by name
    peace: I16  # a bit for each other party that she leaves alone; 0 unless the scenario has neutrals
    foe: I16  # the one enemy at `foe_range`, if there is just one; else NOBODY
    heading: I8
    fate: I8
    cause: I8
    foe_range: I8  # since this round's movement, no enemy in action has been nearer
    next_range: I8  # nor any but that one nearer than this
    reach: I8  # the farthest that she can hurt anyone, in hexes; 0 if she cannot
    creature: Flag  # a monster or a band of raiders
    neutral: Flag  # her side fights only those who attack it
    prize: Flag  # she is sailed by her captors


class Orders(OrderRecord):
    """`navalsim.rulebook.orders` explains each word."""

    speed: I16
    fire: I16
    ram: I16
    shear: I16
    grapple: I16
    board: I16
    steer: I8
    within: I8
    row: I8
    mast: I8
    back: Flag
    ship_oars: Flag
    anchor: Flag
    cut: Flag
    strike: Flag
    flee: Flag
    by_captain: Flag


@inlined
def in_action(ship: Ship) -> bool:
    return ship.fate == Fate.AFLOAT


@inlined
def on_the_water(ship: Ship) -> bool:
    """She fills a hex, whether or not she still fights."""
    return bool(_ON_THE_WATER >> int(ship.fate) & 1)


@inlined
def swims(ship: Ship) -> bool:
    """In action or not, she is on the water and not yet sinking."""
    return on_the_water(ship) and ship.fate != Fate.SINKING


@inlined
def in_reserve(ship: Ship) -> bool:
    return ship.left == IN_RESERVE


@inlined
def is_friend(ship: Ship, other: Ship) -> bool:
    """Of her own side or an ally's, whatever her fate."""
    return other.party == ship.party


@inlined
def at_war(ship: Ship, other: Ship) -> bool:
    """Whether she may attack the other, whatever their fates. It is one way while a neutral is only hunted."""
    return (other.party != ship.party) & (not ship.peace >> (other.party & 15) & 1)


@inlined
def is_foe(ship: Ship, other: Ship) -> bool:
    """An enemy who is still in action."""
    return at_war(ship, other) & in_action(other)


@inlined
def is_meant(order: int, ship: Ship, other: Ship) -> bool:
    """Whether an order that names a ship, or any enemy, applies to this one."""
    return is_foe(ship, other) and (order == ANYONE or order == other.index)


@inlined
def range_to(ship: Ship, other: Ship) -> int:
    return distance(other.q - ship.q, other.r - ship.r)


@inlined
def angle_to(ship: Ship, other: Ship) -> int:
    """Where the other lies off her bow, -11 to 12: 15 degrees a unit, starboard positive."""
    return off_the_bow(bearing(other.q - ship.q, other.r - ship.r), ship.heading)
