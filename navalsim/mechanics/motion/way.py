"""A ship's way through the water: what her helm asks of a round's movement, and what came of it."""

from enum import IntEnum

from navalsim.engine.core import Orders, Ship, angle_to, range_to
from navalsim.engine.hexes import off_the_bow, turn
from navalsim.engine.journal import WORDS, Referee, event, note, word
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I8, I16, I32, Flag, ShipRecord, Table
from navalsim.rulebook.orders import FULL_SPEED, NOBODY


class Held(IntEnum):
    """Bits of `Way.held`."""

    LASHED = 1
    ANCHORED = 2
    AGROUND = 4
    SEIZED = 8  # by a monster
    LAID_UP = 16  # careened or beached


class LyingStill(Table):
    rest_rounds: I32


class Way(ShipRecord):
    # Set by the helm. Speeds are in hundredths of a hex.
    pace: I16
    best: I16  # the most that she could make
    ramming: I16  # whom she will ram, as an order says it
    shearing: I16
    course: I8  # the way she moves: not her heading if she backs or drifts
    driven: Flag  # she goes ahead under her own power
    helpless: Flag  # she has no means to move, now or later
    stems: Flag  # her ruleset has already allowed for the current, so it does not carry her
    # Lasting
    irons: I16  # rounds that she is out of control
    draft: I16
    carry: I8  # the fraction of a hex left over
    zig: I8  # which hex side comes next on an odd heading
    held: I8
    dragged: Flag  # sea anchors or a net stop her dead
    held_rounds: I16  # for which she has been held or dragged, without a break
    stopped: Flag  # she has lost her way, and not made a hex since
    # Set by movement
    brought_up: Flag  # something cut her move short
    grounded: I8  # the `Ground` that she struck
    met: I16  # the ship that stopped her
    rammed: I16
    sheared: I16
    shear_side: I8  # the side of the ship that she sheared: 0 port, 1 starboard


class Refusal(IntEnum):
    """Why an order was not obeyed. A ruleset declares reasons of its own with `word`."""

    IN_IRONS = word("in irons")
    TOO_CLOSE_TO_THE_WIND = word("too close to the wind")
    HELD_FAST = word("held fast")
    ROWERS_SPENT = word("rowers spent")
    NO_OARS = word("no oars")
    NO_RAM = word("no ram")
    TOO_SLOW = word("too slow")
    OUT_OF_RANGE = word("out of range")
    DOES_NOT_BEAR = word("does not bear")
    LINE_BLOCKED = word("line blocked")
    NOT_LOADED = word("not loaded")
    NO_HANDS = word("no hands")
    NOT_AN_ENEMY_IN_ACTION = word("not an enemy in action")
    NOT_ALONGSIDE = word("not alongside")
    NOT_GRAPPLED = word("not grappled")
    IN_A_MELEE = word("in a melee")
    NO_RUDDER = word("no rudder")
    NONE_LEFT = word("none left")
    NOT_POSSIBLE_HERE = word("not possible here")
    TOO_FAST = word("too fast")
    HELD_BY_A_CORVUS = word("held by a corvus")
    NO_BOAT = word("no boat")
    UNABLE_TO_TURN = word("unable to turn")


STEER, SPEED, ROW, MAST, FIRE = map(word, ("steer", "speed", "row", "mast", "fire"))
RAM, SHEAR, GRAPPLE, BOARD, CUT_FREE, KEDGE = map(word, ("ram", "shear", "grapple", "board", "cut", "kedge"))
REFUSED = event("refused", order=WORDS, reason=WORDS)


@inlined
def refuse(ref: Referee, ship: Ship, order: int, reason: int) -> None:
    """Tell that an order was not obeyed. Both the order and the reason are numbers from `word`."""
    note(ref, REFUSED, ship, order, reason)


@inlined
def refuse_too_fast(ref: Referee, ship: Ship, orders: Orders, best: int) -> None:
    """Her best speed rounded up to a whole hex is taken to mean her best."""
    if orders.speed != FULL_SPEED and orders.speed > best + 100:
        refuse(ref, ship, SPEED, Refusal.TOO_FAST)


@inlined
def go_ahead(ship: Ship, way: Way, pace: int, best: int) -> None:
    way.pace, way.best, way.course, way.driven = pace, best, ship.heading, True
    way.ramming = way.shearing = NOBODY


@inlined
def be_carried(way: Way, course: int, pace: int) -> None:
    """She drifts, backs or is hauled: too gently to hurt what she meets."""
    way.pace, way.course, way.driven = pace, course, False
    way.ramming = way.shearing = NOBODY


@inlined
def keep_or_lose_way(ship: Ship, way: Way) -> None:
    """As she sets out on the round's move, with `Ship.speed` settled."""
    way.stopped |= way.brought_up | (ship.speed == 0)
    way.held_rounds = min(way.held_rounds + 1, 30_000) * ((way.held != 0) | way.dragged)
    way.brought_up = False


@inlined
def lies_at_rest(way: Way, table: LyingStill) -> bool:
    """Held so long that she must get under way afresh. The helm still finds it true in her first free round."""
    return way.held_rounds > table.rest_rounds


@inlined
def aspect(ship: Ship, other: Ship) -> int:
    """Like `angle_to`. In a shared hex the other is taken to have come from straight astern of herself."""
    return angle_to(ship, other) if range_to(ship, other) else off_the_bow(2 * turn(other.heading, 6), ship.heading)


@inlined
def on_the_beam(angle: int) -> bool:
    """From 60 to 120 degrees off the bow, limits included."""
    return 4 <= abs(angle) <= 8
