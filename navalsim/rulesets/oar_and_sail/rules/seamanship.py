"""Masts, sails, and the water that a galley ships."""

from navalsim.engine.core import Cause, Ship
from navalsim.engine.dice import chance
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I32, Flag, ShipRecord, Table
from navalsim.mechanics.combat.shearing import Benches, Shearing, sail_percent
from navalsim.mechanics.damage.foundering import SWAMPED, founder
from navalsim.mechanics.motion.strokes import LOWER, MAST_SHIFTED, RAISE
from navalsim.mechanics.motion.way import MAST, Refusal, refuse

SEA = purpose("shipping_water")
SHIPPED_WATER = event("shipped_water", slowed=int)


class CrewTasks(Table):
    mast_hands: I32
    mast_rounds: I32
    rowed_sail_hands: I32
    sail_hands: I32


class Waters(Table):
    water_percent: I32
    slowed_percent: I32
    swamped_percent: I32


class Craft(ShipRecord):
    water: I8  # times that she has shipped it
    rigging: I8  # pieces uncut
    rigging_full: I8
    mast_rounds: I8  # left of stepping or unstepping
    lowered: Flag
    steps_mast: Flag
    sail_set: Flag
    galley: Flag


@inlined
def hampered(speed: int, craft: Craft, benches: Benches, waters: Waters, shearing: Shearing) -> int:
    """What is left of a speed, under oars or sail, with sheared oars and water aboard."""
    speed = speed * sail_percent(benches, shearing) // 100
    return speed * max(0, 100 - craft.water * waters.slowed_percent) // 100 if craft.water else speed


@inlined
def under_canvas(speed: int, craft: Craft) -> int:
    """What her sail gives of a speed, with the rigging that she has left."""
    return speed if craft.rigging == craft.rigging_full else speed * craft.rigging // craft.rigging_full


@inlined
def can_hand_sail(ship: Ship, benches: Benches, table: CrewTasks) -> bool:
    return ship.hands >= (table.rowed_sail_hands if benches.places else table.sail_hands)


@kernel
def shift_mast(ref: Referee, ship: Ship, craft: Craft, order: int, table: CrewTasks) -> None:
    """The work goes on only while there are hands for it."""
    enough = ship.hands >= table.mast_hands
    if not craft.mast_rounds and order == (RAISE if craft.lowered else LOWER):
        if craft.steps_mast and enough:
            craft.mast_rounds = table.mast_rounds
        else:
            refuse(ref, ship, MAST, Refusal.NO_HANDS if craft.steps_mast else Refusal.NOT_POSSIBLE_HERE)
    if craft.mast_rounds and enough:
        craft.mast_rounds -= 1
        if not craft.mast_rounds:
            craft.lowered = not craft.lowered
            note(ref, MAST_SHIFTED, ship, not craft.lowered)


@inlined
def risk_seas(ref: Referee, ship: Ship, craft: Craft, table: Waters) -> None:
    if chance(ref, ship, SEA, table.water_percent):
        craft.water = min(100, craft.water + 1)
        note(ref, SHIPPED_WATER, ship, min(100, craft.water * table.slowed_percent))
        if craft.water * table.slowed_percent >= table.swamped_percent:
            founder(ref, ship, SWAMPED, Cause.WEATHER)
