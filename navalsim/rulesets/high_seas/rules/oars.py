"""Under oars, as High Seas has it: three strokes, fatigue, and a timer between turns."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Orders, Ship
from navalsim.engine.dice import roll, throw
from navalsim.engine.hexes import headings_between, turn
from navalsim.engine.journal import HEADING, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Dice, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.combat.shearing import BOTH_SIDES, Benches, Shearing, oar_speed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.strokes import (
    LOWER,
    MAST_SHIFTED,
    NORMAL,
    RAISE,
    REST,
    ROWERS_RESTED,
    ROWERS_SPENT,
    STROKE_CHANGED,
)
from navalsim.mechanics.motion.way import MAST, ROW, STEER, Refusal, Way, be_carried, go_ahead, refuse

from .irons import Irons, Mishap, risk_irons
from .refusals import Hindrance
from .rigging import Rig

OAR_MANEUVER, SHIPPING_OARS = purpose("oar_maneuver"), purpose("ship_oars")
TURNED = event("turned", heading=HEADING, rounds=int)
OARS_SHIPPED = event("oars_shipped")


class Rowing(Table):
    stamina: I32
    fatigue: Annotated[Ints, np.int32, 3]
    rest_rounds: I32
    most_turn: I32
    back_percent: I32
    ram_stroke: I32
    ship_oars_rounds: Dice
    mast_rounds: I32
    mast_hands: I32
    together_percent: I32


class Oars(ShipRecord):
    speeds: Annotated[Ints, np.int16, 4]  # by stroke, in hundredths of a hex
    fatigue: I16
    resting: I16  # rounds of forced rest to go
    steady_rounds: I16  # before she may turn again
    shipping_rounds: I16
    mast_rounds: I8
    stroke: I8  # last round's
    die: I8
    handling: I8
    irons_percent: I8
    backing: Flag
    from_rest: Flag  # she must work up through normal speed
    with_sail: Flag  # she can row and sail at once


@inlined
def can_row(oars: Oars, benches: Benches, crew: Crew, shearing: Shearing) -> bool:
    return not oars.resting and oar_speed(oars.speeds[NORMAL], benches, crew, shearing) > 0


@kernel
def why_not_row(way: Way, oars: Oars, benches: Benches) -> int:
    if way.irons or way.held:
        return Refusal.IN_IRONS.value if way.irons else Refusal.HELD_FAST.value
    if oars.resting:
        return Refusal.ROWERS_SPENT.value
    mending = benches.stopped_rounds and benches.sheared != BOTH_SIDES
    return Hindrance.BENCHES_IN_DISORDER.value if mending else Refusal.NO_OARS.value


@kernel
def choose_stroke(
    ref: Referee,
    ship: Ship,
    way: Way,
    oars: Oars,
    benches: Benches,
    rig: Rig,
    crew: Crew,
    orders: Orders,
    shearing: Shearing,
) -> int:
    """The stroke that she pulls this round. Told nothing, she rows at normal speed unless her sail is up."""
    stroke = orders.row if orders.row >= 0 else NORMAL if rig.lowered or orders.back else REST
    if stroke == REST or orders.speed == 0 or orders.anchor or orders.ship_oars:
        return REST
    if way.irons or way.held or not can_row(oars, benches, crew, shearing):
        if orders.row > REST or orders.back:
            refuse(ref, ship, ROW, why_not_row(way, oars, benches))
        return REST
    return NORMAL if oars.from_rest and not orders.back else stroke


@kernel
def turn_under_oars(ref: Referee, ship: Ship, way: Way, oars: Oars, heading: int, table: Rowing, irons: Irons) -> None:
    """She turns at once, and must then keep that course for her maneuverability roll."""
    if heading == ship.heading:
        return
    if oars.steady_rounds:
        refuse(ref, ship, STEER, Hindrance.TOO_SOON_TO_TURN)
    elif headings_between(heading, ship.heading) > table.most_turn:
        refuse(ref, ship, STEER, Hindrance.TURN_TOO_SHARP)
    else:
        ship.heading = heading
        oars.steady_rounds = max(1, roll(ref, ship, OAR_MANEUVER, oars.die) + oars.handling)
        note(ref, TURNED, ship, heading, oars.steady_rounds)
        risk_irons(ref, ship, way, irons, Mishap.OARS, oars.irons_percent)


@inlined
def hold_course(way: Way, oars: Oars) -> None:
    """Only a round in which she travels counts towards her next turn."""
    if way.pace and not (way.held or way.dragged or way.irons):
        oars.steady_rounds = max(0, oars.steady_rounds - 1)


@inlined
def ramming_speed(oars: Oars, benches: Benches, crew: Crew, table: Rowing, shearing: Shearing) -> int:
    """All that her ramming stroke gives, and more than the next easier one would with full benches."""
    pulled = oar_speed(oars.speeds[table.ram_stroke], benches, crew, shearing)
    return max(pulled, min(oars.speeds[table.ram_stroke - 1] + 1, int(oars.speeds[table.ram_stroke])))


@inlined
def give_way(ship: Ship, way: Way, orders: Orders, rowed: int, sailed: int, fastest: int, table: Rowing) -> None:
    """`rowed` is the stroke's speed, and `sailed` what her sail would give besides. She may row below her pace."""
    if orders.back:
        be_carried(way, turn(ship.heading, 6), min(orders.speed, rowed * table.back_percent // 100))
    else:
        best = max(rowed, sailed) + min(rowed, sailed) * table.together_percent // 100
        go_ahead(ship, way, min(orders.speed, best), max(best, fastest))


@kernel
def tire(ref: Referee, ship: Ship, oars: Oars, crew: Crew, stroke: int, backing: bool, table: Rowing) -> None:
    """Mark off a round's rowing, or its rest. A melee is no rest."""
    if stroke != oars.stroke or backing != oars.backing:
        note(ref, STROKE_CHANGED, ship, stroke, backing)
    oars.stroke, oars.backing = stroke, backing
    if stroke == REST and crew.melees:
        return
    if oars.resting:
        oars.resting -= 1
        if not oars.resting:
            oars.fatigue = 0
            note(ref, ROWERS_RESTED, ship)
    elif stroke == REST:
        oars.fatigue = max(0, oars.fatigue - max(1, table.stamina // table.rest_rounds))
    else:
        oars.fatigue = min(table.stamina, oars.fatigue + table.fatigue[stroke - 1])
        if oars.fatigue >= table.stamina:
            oars.resting = table.rest_rounds
            note(ref, ROWERS_SPENT, ship, oars.resting)


@kernel
def ship_oars(ref: Referee, ship: Ship, oars: Oars, benches: Benches, ordered: bool, table: Rowing) -> None:
    if not ordered:
        benches.shipped, oars.shipping_rounds = False, 0
    elif not benches.shipped:
        oars.shipping_rounds = (
            oars.shipping_rounds or max(1, throw(ref, ship, SHIPPING_OARS, table.ship_oars_rounds))
        ) - 1
        if not oars.shipping_rounds:
            benches.shipped = True
            note(ref, OARS_SHIPPED, ship)


@kernel
def shift_mast(ref: Referee, ship: Ship, oars: Oars, rig: Rig, order: int, table: Rowing) -> None:
    if not rig.masts:
        oars.mast_rounds = 0  # shot away while they were lowering it
    if order == (LOWER if rig.lowered else RAISE):
        oars.mast_rounds = 0  # countermanded, if the work had begun
    elif order >= 0 and not oars.mast_rounds:
        if not rig.masts or ship.hands < table.mast_hands:
            refuse(ref, ship, MAST, Refusal.NO_HANDS.value if rig.masts else Hindrance.NO_MAST.value)
        else:
            oars.mast_rounds = table.mast_rounds
    if oars.mast_rounds:
        oars.mast_rounds -= 1
        if not oars.mast_rounds:
            rig.lowered = not rig.lowered
            note(ref, MAST_SHIFTED, ship, not rig.lowered)
