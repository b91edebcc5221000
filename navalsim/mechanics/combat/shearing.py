"""Shearing an enemy's oars by running along her side."""

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import roll
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import SHIP, Blow, Referee, event, note, purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import prefers
from navalsim.mechanics.motion.way import Way, aspect
from navalsim.rulebook.orders import NOBODY
from navalsim.rulebook.rulebook import SHEARED_SIDES

SHIP_OARS = purpose("ship_oars_in_time")
SHEARED = event("sheared", Blow("people", "rowers", "ship"), by=SHIP, side=("port", "starboard"), rowers=int)
OARS_SAVED = event("oars_saved", by=SHIP, planned=bool)
BOTH_SIDES = 3


class Shearing(Table):
    rowers_percent: I32
    stopped_rounds: I32
    speed_percent: I32
    ship_oars_in_4: I32


class Benches(ShipRecord):
    places: I16  # the rowers that her oars need; 0 if she has none
    stopped_rounds: I16  # `clear_benches` counts these down
    sheared: I8  # bit 0 port, bit 1 starboard
    shipped: Flag


@inlined
def oar_speed(speed: int, benches: Benches, crew: Crew, table: Shearing) -> int:
    """What is left of a stroke's speed with empty benches and broken oars."""
    if benches.stopped_rounds or benches.sheared == BOTH_SIDES or not benches.places:
        return 0
    manned = speed if crew.rowers >= benches.places else speed * crew.rowers // benches.places
    return min(manned, speed * table.speed_percent // 100) if benches.sheared else manned


@inlined
def clear_benches(benches: Benches) -> None:
    """A round's work on the wreckage of sheared oars. The helm calls it once she has been given her way."""
    benches.stopped_rounds = max(0, benches.stopped_rounds - 1)


@inlined
def _break_oars(
    ref: Referee, ship: Ship, benches: Benches, harm: Harm, by: int, side: int, lost: int, table: Shearing
) -> None:
    harm.rowers += lost
    harm.pending, benches.stopped_rounds = True, table.stopped_rounds
    benches.sheared |= 1 << side
    note(ref, SHEARED, ship, by, side, lost)


@phase_if("touching")
def shear_oars(
    ref: Referee,
    ship: Ship,
    way: Way,
    benches: Benches,
    crew: Crew,
    harm: Harm,
    ships: Each[Ship],
    ways: Each[Way],
    table: Shearing,
) -> None:
    """Seen from the victim, who may be sheared on both sides at once, but on each only once."""
    if not benches.places:
        return
    # With one side already thinned, the other holds more than half of those who are left.
    each_side = crew.rowers * 100 // (200 - (table.rowers_percent if benches.sheared else 0))
    for side in range(2):
        shearer = NOBODY if benches.sheared & (1 << side) else _shearer(ref.battle, ship, side, ships, ways)
        if shearer == NOBODY:
            continue
        ref.battle.quiet = 0
        # A shearer has her own oars in, but only in the round in which she passes her target.
        planned = benches.shipped or way.sheared != NOBODY
        if planned or roll(ref, ship, SHIP_OARS, 4, side) <= table.ship_oars_in_4:
            note(ref, OARS_SAVED, ship, shearer, planned)
        else:
            _break_oars(ref, ship, benches, harm, shearer, side, each_side * table.rowers_percent // 100, table)


@inlined
def _shearer(battle: BattleState, ship: Ship, side: int, ships: Each[Ship], ways: Each[Way]) -> int:
    """Who ran down this side of her. Of two, a die says which came first."""
    first = NOBODY
    for other in ships:
        passed = ways[other.index].sheared == ship.index and ways[other.index].shear_side == side
        if passed and (first == NOBODY or prefers(battle, ship, other, ships[first])):
            first = other.index
    return first


@inlined
def sail_percent(benches: Benches, table: Shearing) -> int:
    """Sheared oars hamper her under sail as they do in rowing."""
    if benches.stopped_rounds or benches.sheared == BOTH_SIDES:
        return 0
    return int(table.speed_percent) if benches.sheared else 100


@phase_if("touching")
def lose_own_oars(
    ref: Referee, ship: Ship, way: Way, benches: Benches, crew: Crew, harm: Harm, ships: Each[Ship], table: Shearing
) -> None:
    """A ship that shears has her oars in, unless she is pulling to ram: then she loses her own on that side."""
    if way.sheared == NOBODY or way.ramming == NOBODY or way.rammed != NOBODY:
        return
    if benches.shipped or not benches.places:
        return
    side = int(aspect(ship, ships[way.sheared]) > 0)
    if not benches.sheared & (1 << side):
        lost = crew.rowers * table.rowers_percent // (200 - (table.rowers_percent if benches.sheared else 0))
        _break_oars(ref, ship, benches, harm, way.sheared, side, lost, table)


SHEARED_GAUGE = Gauge("sheared", Benches, "sheared", words=SHEARED_SIDES)
