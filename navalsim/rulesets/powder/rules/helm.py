"""The helm: the turn that her class allows, and her way under sail, oars or both."""

from navalsim.engine.core import BattleState, Orders, Ship, in_action
from navalsim.engine.hexes import advance, headings_between
from navalsim.engine.journal import Referee, note, word
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.ramming import Ram, aim_ram
from navalsim.mechanics.combat.shearing import BOTH_SIDES, Benches
from navalsim.mechanics.damage.crew import Crew, working_hands
from navalsim.mechanics.motion.movement import ENTERED
from navalsim.mechanics.motion.putting_over import back_water, put_helm_over, towards
from navalsim.mechanics.motion.strokes import REST
from navalsim.mechanics.motion.way import ROW, STEER, Refusal, Way, go_ahead, refuse
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at
from navalsim.mechanics.weather.wind import Sky
from navalsim.rulebook.orders import NO_HEADING, NOBODY

from .classes import NO_SAILS, Classes, Handling
from .rowing import Rowing, Stint, ramming_speed
from .wind import Sailing

MUST_MOVE_FIRST = word("must move first")


@inlined
def best_speed(battle: BattleState, heading: int, handling: Handling, rowed: int, table: Sailing) -> int:
    """With the wind, oars add to sails. Against it she uses whichever is better."""
    points = headings_between(heading, battle.wind)
    sailed = (100 - handling.hampered) * battle.force if points >= handling.closest else 0
    return sailed + rowed if points >= table.square_points else max(sailed, rowed)


@phase
def take_the_helm(
    ref: Referee,
    sea: Sea,
    sky: Sky,
    ship: Ship,
    orders: Orders,
    way: Way,
    handling: Handling,
    stint: Stint,
    benches: Benches,
    crew: Crew,
    ram: Ram,
    chart: Each[Sounding],
    classes: Classes,
    sailing: Sailing,
    rowing: Rowing,
) -> None:
    handling.ahead = False
    if not in_action(ship):
        return
    backing = ram.buried or (orders.back and stint.pace > 0)
    if orders.steer != NO_HEADING and orders.steer != ship.heading:
        swing = classes.turn_points[handling.present]
        if way.held or not swing:
            refuse(ref, ship, STEER, Refusal.HELD_FAST if way.held else Refusal.UNABLE_TO_TURN)
        elif classes.hex_first[handling.present] and ram.buried:
            refuse(ref, ship, STEER, MUST_MOVE_FIRST)
        elif classes.hex_first[handling.present]:
            _turn_after_a_hex(ref, sea, chart, ship, orders, way, handling, stint.pace, swing, sailing)
        else:
            put_helm_over(ref, ship, orders.steer, swing)
    best = best_speed(ref.battle, ship.heading, handling, stint.pace, sailing) if working_hands(ship, crew) else 0
    go_ahead(ship, way, max(0, min(orders.speed, best) - 100 * handling.ahead), best)
    way.shearing = orders.shear
    if backing:
        astern = stint.pace * rowing.backing_percent // 100
        back_water(ship, way, astern if ram.buried else min(orders.speed, astern))
    elif orders.ram != NOBODY:
        pulling = stint.stroke >= rowing.ram_stroke and orders.speed >= stint.pace
        aim_ram(ref, ship, way, ram, orders.ram, pulling and min(orders.speed, best) >= ramming_speed(rowing), 0)
    if not benches.places and (orders.row > REST or orders.back):
        refuse(ref, ship, ROW, Refusal.NO_OARS)
    way.helpless = not best and _lies_helpless(sky, handling, benches, crew, classes)


@kernel
def _turn_after_a_hex(
    ref: Referee,
    sea: Sea,
    chart: Each[Sounding],
    ship: Ship,
    orders: Orders,
    way: Way,
    handling: Handling,
    rowed: int,
    swing: int,
    table: Sailing,
) -> None:
    """Class F. She makes that hex here, and the rest of her move with everyone else."""
    if orders.back or min(orders.speed, best_speed(ref.battle, ship.heading, handling, rowed, table)) + way.carry < 100:
        refuse(ref, ship, STEER, MUST_MOVE_FIRST)
        return
    best = best_speed(ref.battle, towards(ship.heading, orders.steer, swing), handling, rowed, table)
    if not best:
        # With no way on her she could never turn again.
        refuse(ref, ship, STEER, Refusal.TOO_CLOSE_TO_THE_WIND)
        return
    dq, dr = advance(ship.heading, way.zig, 1)
    if hazard_at(sea, chart, ship.q + dq, ship.r + dr, way.draft) == Ground.SEA:
        ship.q, ship.r, way.zig, handling.ahead = ship.q + dq, ship.r + dr, way.zig ^ 1, True
        way.carry = max(0, way.carry - max(0, 100 - min(orders.speed, best)))
        note(ref, ENTERED, ship, ship.q, ship.r)
        put_helm_over(ref, ship, orders.steer, swing)
    else:
        refuse(ref, ship, STEER, MUST_MOVE_FIRST)


@inlined
def _lies_helpless(sky: Sky, handling: Handling, benches: Benches, crew: Crew, table: Classes) -> bool:
    """For a ship that makes no way this round: whether she never will."""
    if benches.sheared == BOTH_SIDES:
        return True
    if crew.rowers or handling.hampered == 100:
        return False
    no_wind = handling.closest == NO_SAILS or not (sky.usual_force or sky.gusts)
    cannot_turn = table.hex_first[handling.present] > 0 or not table.turn_points[handling.present]
    return no_wind or (cannot_turn and not sky.shifting)


@phase
def count_first_hex(ship: Ship, handling: Handling) -> None:
    """After movement."""
    ship.speed += 100 * handling.ahead
