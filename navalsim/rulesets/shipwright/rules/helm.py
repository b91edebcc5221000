"""The helm: base and emergency move, under sail or oars."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.hexes import turn
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import I8, I16, I32, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.combat.ramming import BACKED_OFF, Ram, aim_ram
from navalsim.mechanics.combat.shearing import BOTH_SIDES, Benches, Shearing, clear_benches, oar_speed, sail_percent
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.steerage import Tiller, put_helm_over
from navalsim.mechanics.motion.strokes import REST, SPRINT
from navalsim.mechanics.motion.way import ROW, SPEED, Refusal, Way, be_carried, go_ahead, refuse
from navalsim.mechanics.weather.breeze import Air, Breeze, Canvas, canvas_speed, speed_on_course, strength_of
from navalsim.rulebook.orders import NOBODY

BASE, EMERGENCY = 0, 1
DRIVEN_HARD = event("driven_hard", rowing=bool, left=int)


class Moves(Table):
    emergency_rounds: I32
    hour_rounds: I32
    back_percent: I32
    slowed_percent: I32


class ShipwrightOrders(OrderRecord):
    emergency: Flag
    stone_shot: Flag


class Drive(ShipRecord):
    sail: Annotated[Ints, np.int16, 2]  # base and emergency, in hundredths of a hex
    oars: Annotated[Ints, np.int16, 2]
    least_crew: I16
    emergency: I16  # rounds of it used this hour
    minutes: I16  # of that hour gone
    slowed: I8  # critical hits on her speed
    rowing: Flag  # this round
    hard: Flag  # likewise
    has_way: Flag  # she went ahead last round


@inlined
def sailing_speed(
    speed: int, move: int, ship: Ship, drive: Drive, benches: Benches, table: Moves, shearing: Shearing
) -> int:
    """From what her canvas gives at base move. Fewer than her least crew sail her slower in proportion."""
    if move == EMERGENCY:
        speed = speed * drive.sail[EMERGENCY] // max(1, drive.sail[BASE])
    if ship.hands < drive.least_crew:
        speed = speed * ship.hands // drive.least_crew
    return _slowed(speed * sail_percent(benches, shearing) // 100, drive, table)


@inlined
def rowing_speed(move: int, drive: Drive, benches: Benches, crew: Crew, table: Moves, shearing: Shearing) -> int:
    return _slowed(oar_speed(drive.oars[move], benches, crew, shearing), drive, table)


@inlined
def ramming_speed(moves: Ints) -> int:
    """The least way at which a ram tells, from a sound ship's moves: more than her base move, if she has more."""
    return min(int(moves[BASE]) + 1, int(moves[EMERGENCY]))


@inlined
def _fast_enough(speed: int, drive: Drive) -> bool:
    return speed >= (ramming_speed(drive.oars) if drive.rowing else ramming_speed(drive.sail))


@inlined
def _slowed(speed: int, drive: Drive, table: Moves) -> int:
    return speed * (100 - drive.slowed * table.slowed_percent) // 100 if drive.slowed else speed


@phase_in_action
def work_ship(
    ref: Referee,
    battle: BattleState,
    air: Air,
    ship: Ship,
    orders: Orders,
    own: ShipwrightOrders,
    way: Way,
    tiller: Tiller,
    canvas: Canvas,
    drive: Drive,
    benches: Benches,
    crew: Crew,
    ram: Ram,
    breeze: Breeze,
    table: Moves,
    shearing: Shearing,
) -> None:
    """Told nothing of her oars, she uses them if they are the faster."""
    put_helm_over(ref, ship, way, tiller, orders)
    urged = (own.emergency or orders.row == SPRINT) and not (ram.buried or way.held)
    move = int(urged and drive.emergency < table.emergency_rounds)
    if urged and move == BASE:
        refuse(ref, ship, SPEED, Refusal.NONE_LEFT)
    drawn = speed_on_course(battle, ship, canvas, breeze)
    sailed = sailing_speed(drawn, move, ship, drive, benches, table, shearing)
    shipped = orders.ship_oars and not ram.buried
    rowed = 0 if shipped else rowing_speed(move, drive, benches, crew, table, shearing)
    backing = orders.back or ram.buried
    drive.rowing = rowed > 0 and (backing or orders.row > REST or (orders.row < 0 and rowed > sailed))
    if not rowed and (orders.back or orders.row > REST):
        refuse(ref, ship, ROW, Refusal.NO_OARS)
    best = rowed if drive.rowing else sailed
    if drive.rowing and backing and not way.held:
        astern = best * table.back_percent // 100
        be_carried(way, turn(ship.heading, 6), astern if ram.buried else min(orders.speed, astern))
    else:
        fastest = rowing_speed(EMERGENCY, drive, benches, crew, table, shearing) if drive.rowing else best
        go_ahead(ship, way, 0 if ram.buried or way.held else min(orders.speed, best), fastest)
        way.shearing = orders.shear if way.pace else NOBODY
    if ram.buried and way.pace:
        note(ref, BACKED_OFF, ship)
    elif orders.ram != NOBODY and not backing:
        at_speed = move == EMERGENCY and way.pace == best and drive.has_way and _fast_enough(best, drive)
        aim_ram(ref, ship, way, ram, orders.ram, at_speed, 0)
    _count_the_hour(ref, ship, drive, move == EMERGENCY and way.pace > 0, table)
    windless = not (air.shifting or canvas_speed(canvas, strength_of(battle, breeze), 6))
    way.helpless = benches.sheared == BOTH_SIDES or (windless and not (benches.places and crew.rowers))
    ram.buried, benches.shipped = False, shipped
    clear_benches(benches)


@inlined
def _count_the_hour(ref: Referee, ship: Ship, drive: Drive, hard: bool, table: Moves) -> None:
    if hard and not drive.hard:
        note(ref, DRIVEN_HARD, ship, drive.rowing, table.emergency_rounds - drive.emergency)
    drive.hard = hard
    drive.emergency += hard
    drive.minutes += drive.emergency > 0
    if drive.minutes >= table.hour_rounds:
        drive.emergency = drive.minutes = 0
