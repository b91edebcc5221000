"""The helm: turning each ship's orders into her way for the round."""

from navalsim.engine.core import BattleState, Orders, Ship, is_foe
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.ramming import Ram, aim_ram
from navalsim.mechanics.combat.shearing import BOTH_SIDES, Benches, Shearing, clear_benches, oar_speed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.strokes import REST
from navalsim.mechanics.motion.way import (
    MAST,
    RAM,
    ROW,
    SHEAR,
    STEER,
    LyingStill,
    Refusal,
    Way,
    refuse,
    refuse_too_fast,
)
from navalsim.mechanics.weather.wind import Sky, Wind, course_percent
from navalsim.rulebook.orders import NO_HEADING, NOBODY

from .irons import Irons, Mishap, drift, risk_irons
from .oars import (
    Oars,
    Rowing,
    can_row,
    choose_stroke,
    give_way,
    hold_course,
    ramming_speed,
    shift_mast,
    ship_oars,
    tire,
    turn_under_oars,
    why_not_row,
)
from .refusals import Hindrance
from .rigging import Rig
from .sailing import (
    Sailing,
    Sails,
    come_to_rest,
    count_strokes,
    fill_sail,
    gathered,
    lie_on_oars,
    make_sail,
    steer,
    time_the_task,
    top_speed,
    under_sail,
)


@phase_in_action
def sail_helm(
    ref: Referee,
    sky: Sky,
    ship: Ship,
    orders: Orders,
    way: Way,
    sails: Sails,
    rig: Rig,
    crew: Crew,
    ships: Each[Ship],
    crews: Each[Crew],
    wind: Wind,
    table: Sailing,
    irons: Irons,
    still: LyingStill,
) -> None:
    come_to_rest(way, sails, still)
    time_the_task(ref, ship, sails, table)
    if ref.battle.watched and orders.shear >= 0:
        _refuse_shear(ref, ship, way, ships[orders.shear], crews[orders.shear])
    if sails.die and not crew.rowed:  # a creature has no die
        top = top_speed(ref.battle, ship, sails, rig, crew, wind)
        _sail(ref, ship, orders, way, sails, rig, top, wind, table, irons)
        way.helpless = not top and (not sky.shifting or not rig.rigging)
        if ref.battle.watched:
            _refuse_oars(ref, ship, orders)


@inlined
def _sail(
    ref: Referee,
    ship: Ship,
    orders: Orders,
    way: Way,
    sails: Sails,
    rig: Rig,
    top: int,
    wind: Wind,
    table: Sailing,
    irons: Irons,
) -> None:
    _weather_gust(ref, ship, way, sails, rig, irons)
    if way.irons or way.held:
        sails.maneuver_rounds = 0
    if orders.steer != NO_HEADING:
        steer(ref, ship, way, sails, rig, orders.steer, wind, table)
    if way.irons:
        drift(ref.battle, way, irons)
    else:
        make_sail(ref, ship, way, sails, orders, top * course_percent(wind, ref.battle, ship.heading) // 100, table)
        way.shearing = orders.shear


@inlined
def _weather_gust(ref: Referee, ship: Ship, way: Way, sails: Sails, rig: Rig, irons: Irons) -> None:
    if ref.battle.gust and under_sail(way, sails, rig) and not way.irons:
        risk_irons(ref, ship, way, irons, Mishap.GUST, sails.irons_percent)


@kernel
def _refuse_shear(ref: Referee, ship: Ship, way: Way, target: Ship, her_crew: Crew) -> None:
    if not is_foe(ship, target):
        refuse(ref, ship, SHEAR, Refusal.NOT_AN_ENEMY_IN_ACTION)
    elif not her_crew.rowed:
        refuse(ref, ship, SHEAR, Hindrance.NO_OARS_TO_SHEAR)
    elif way.irons or way.held:
        refuse(ref, ship, SHEAR, Refusal.IN_IRONS if way.irons else Refusal.HELD_FAST)


@kernel
def _refuse_oars(ref: Referee, ship: Ship, orders: Orders) -> None:
    if orders.row > REST or orders.back or orders.ship_oars:
        refuse(ref, ship, ROW, Refusal.NO_OARS)
    if orders.mast >= 0:
        refuse(ref, ship, MAST, Refusal.NOT_POSSIBLE_HERE)
    if orders.ram != NOBODY:
        refuse(ref, ship, RAM, Refusal.NO_RAM)


@phase_in_action
def galley_helm(
    ref: Referee,
    battle: BattleState,
    ship: Ship,
    orders: Orders,
    way: Way,
    sails: Sails,
    rig: Rig,
    crew: Crew,
    oars: Oars,
    benches: Benches,
    ram: Ram,
    ships: Each[Ship],
    wind: Wind,
    sailing: Sailing,
    irons: Irons,
    table: Rowing,
    shearing: Shearing,
    still: LyingStill,
) -> None:
    """With her mast up and her rowers resting a galley sails like a ship. Otherwise she steers by her oars."""
    if not crew.rowed:
        return
    top = top_speed(battle, ship, sails, rig, crew, wind)
    stroke = choose_stroke(ref, ship, way, oars, benches, rig, crew, orders, shearing)
    if ram.buried and not orders.back:
        if stroke != REST and orders.row > REST:
            refuse(ref, ship, ROW, Refusal.HELD_FAST)
        stroke, top = REST, 0  # she cannot go ahead with her ram in another's timbers
    sails.furled = stroke != REST and not oars.with_sail
    if stroke == REST and top:
        if sails.from_rest or sails.idle_rounds:
            fill_sail(ref, ship, sails, sailing)
        _sail(ref, ship, orders, way, sails, rig, top, wind, sailing, irons)
    else:
        lie_on_oars(ref, ship, way, sails, orders, sailing)
        _weather_gust(ref, ship, way, sails, rig, irons)
        _steer_by_oars(ref, ship, orders, way, oars, benches, can_row(oars, benches, crew, shearing), table, irons)
        stroke = REST if way.irons else stroke
        sailed = top * course_percent(wind, battle, ship.heading) // 100 if oars.with_sail else 0
        if not way.irons:
            count_strokes(sails, stroke != REST and not (orders.back or way.dragged), still)
        if sailed and sails.from_rest > 1:
            fill_sail(ref, ship, sails, sailing)
        sailed = 0 if sails.from_rest else gathered(sailed, sails)
        rowed = oar_speed(oars.speeds[stroke], benches, crew, shearing)
        give_way(ship, way, orders, rowed, sailed, oar_speed(oars.speeds[3], benches, crew, shearing), table)
        if way.irons:
            drift(battle, way, irons)
        elif way.driven:
            way.shearing = orders.shear
            if stroke != REST and not oars.from_rest:
                refuse_too_fast(ref, ship, orders, way.pace)
    if orders.ram != NOBODY and not orders.back:
        least = ramming_speed(oars, benches, crew, table, shearing)
        at_speed = stroke >= table.ram_stroke and way.pace >= least
        aim_ram(ref, ship, way, ram, orders.ram, at_speed, _why_not_ram(ship, way, orders.ram, ships))
    way.helpless = (not crew.rowers or benches.sheared == BOTH_SIDES) and not (
        rig.masts and rig.rigging and battle.force
    )
    oars.from_rest = not (way.driven and way.pace and not (way.held or way.dragged))
    hold_course(way, oars)
    clear_benches(benches)
    tire(ref, ship, oars, crew, stroke, orders.back and stroke != REST, table)
    ship_oars(ref, ship, oars, benches, orders.ship_oars, table)
    shift_mast(ref, ship, oars, rig, orders.mast, table)


@inlined
def _why_not_ram(ship: Ship, way: Way, order: int, ships: Each[Ship]) -> int:
    if order >= 0 and not is_foe(ship, ships[order]):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    return Refusal.IN_IRONS.value if way.irons else Refusal.HELD_FAST.value if way.held else 0


@inlined
def _steer_by_oars(
    ref: Referee,
    ship: Ship,
    orders: Orders,
    way: Way,
    oars: Oars,
    benches: Benches,
    able: bool,
    table: Rowing,
    irons: Irons,
) -> None:
    if orders.steer == NO_HEADING or orders.steer == ship.heading:
        return
    if way.irons or way.held or not able:
        refuse(ref, ship, STEER, why_not_row(way, oars, benches))
    else:
        turn_under_oars(ref, ship, way, oars, orders.steer, table, irons)
