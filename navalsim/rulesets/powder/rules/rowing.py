"""Rowing at one, two or three hexes a round, and the rests that the last two cost."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Orders, Ship
from navalsim.engine.journal import Referee, note
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I8, I16, I32, Ints, ShipRecord, Table
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches, Shearing, clear_benches, oar_speed, sail_percent
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.strokes import BATTLE, NORMAL, REST, ROWERS_RESTED, ROWERS_SPENT, SPRINT, STROKE_CHANGED
from navalsim.mechanics.motion.way import ROW, Refusal, Way, refuse

from .classes import Handling

Hard = Annotated[Ints, np.int32, 2]  # for the two strokes that tire


class Rowing(Table):
    hexes: Annotated[Ints, np.int32, 3]
    rounds: Hard
    rest_rounds: Hard
    rest_stroke: Hard
    ram_stroke: I32
    backing_percent: I32


class Stint(ShipRecord):
    """The rowers' work since they were last rested."""

    effort: I32  # out of `stamina`
    rested: I16  # rounds of rest in a row
    pace: I16  # what the oars give this round
    hardest: I8  # the stroke that sets their rest; 0 while they are fresh
    stroke: I8
    ordered: I8  # the stroke that stands until another is ordered


@inlined
def stamina(table: Rowing) -> int:
    """A round at one hard stroke costs as much as the other lasts, so that each alone runs its printed time."""
    return int(table.rounds[0] * table.rounds[1])


@inlined
def hardest_stroke(stint: Stint, table: Rowing) -> int:
    """The most that the rowers can be asked for now."""
    return int(table.rest_stroke[stint.hardest - BATTLE]) if stint.effort >= stamina(table) else SPRINT


@inlined
def stroke_speed(stroke: int, benches: Benches, crew: Crew, table: Rowing, shearing: Shearing) -> int:
    return oar_speed(100 * table.hexes[stroke - NORMAL], benches, crew, shearing) if stroke else 0


@inlined
def ramming_speed(table: Rowing) -> int:
    """The least way at which a ram tells: more than full benches give at the stroke below the ramming stroke."""
    return 1 + (100 * int(table.hexes[table.ram_stroke - BATTLE]) if table.ram_stroke > NORMAL else 0)


@phase_in_action
def pull(
    ref: Referee,
    ship: Ship,
    orders: Orders,
    way: Way,
    stint: Stint,
    benches: Benches,
    crew: Crew,
    ram: Ram,
    handling: Handling,
    table: Rowing,
    shearing: Shearing,
) -> None:
    """Before the helm: settle the stroke, and tire or rest the rowers."""
    if not benches.places:
        return
    stint.ordered = orders.row if orders.row >= REST else stint.ordered
    benches.shipped = orders.ship_oars and not ram.buried
    handling.hampered = 100 - sail_percent(benches, shearing)
    idle = way.held or benches.shipped or not orders.speed
    wanted = REST if idle else max(stint.ordered, NORMAL * orders.back)
    stroke = min(wanted, hardest_stroke(stint, table))
    if ram.buried and not way.held:  # she must back off, whatever her orders and however spent her rowers
        wanted = stroke = max(NORMAL, stroke * orders.back)
    stint.pace = stroke_speed(stroke, benches, crew, table, shearing)
    if orders.row > REST and wanted and (stroke < wanted or not stint.pace):
        refuse(ref, ship, ROW, Refusal.ROWERS_SPENT if stroke < wanted else Refusal.NO_OARS)
    stroke = stroke if stint.pace else REST
    if stroke != stint.stroke:
        note(ref, STROKE_CHANGED, ship, stroke, (orders.back or ram.buried) and stroke != REST)
    stint.stroke = stroke
    clear_benches(benches)
    _tire(ref, ship, stint, crew.melees > 0, table)


@inlined
def _tire(ref: Referee, ship: Ship, stint: Stint, fighting: bool, table: Rowing) -> None:
    if stint.stroke >= BATTLE:
        stint.effort += table.rounds[SPRINT - stint.stroke]
        stint.hardest, stint.rested = max(stint.hardest, stint.stroke), 0
        if stint.effort >= stamina(table):
            note(ref, ROWERS_SPENT, ship, table.rest_rounds[stint.hardest - BATTLE])
    elif stint.hardest:
        resting = stint.stroke <= table.rest_stroke[stint.hardest - BATTLE] and not fighting
        stint.rested = stint.rested + 1 if resting else 0
        if stint.rested >= table.rest_rounds[stint.hardest - BATTLE]:
            stint.effort = stint.hardest = stint.rested = 0
            note(ref, ROWERS_RESTED, ship)
