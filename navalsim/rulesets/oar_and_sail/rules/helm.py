"""The helm: turning each ship's orders into her way for the round."""

from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.hexes import turn
from navalsim.engine.journal import Referee, note, word
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.mechanics.combat.ramming import BACKED_OFF, Ram, aim_ram
from navalsim.mechanics.combat.shearing import BOTH_SIDES, Benches, Shearing, clear_benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.steerage import Tiller, put_helm_over
from navalsim.mechanics.motion.way import RAM, ROW, SPEED, Refusal, Way, be_carried, go_ahead, refuse
from navalsim.mechanics.weather.breeze import Air, Breeze, Canvas, canvas_speed, speed_on_course, strength_of
from navalsim.rulebook.orders import FULL_SPEED, NOBODY

from .melee import Company
from .rowing import (
    BACK_CRUISE,
    BACK_SLOW,
    CRUISE,
    FAST,
    REST,
    SLOW,
    Rowers,
    Stream,
    Strokes,
    is_ramming_speed,
    next_stroke,
    pull,
    rowed_speed,
    with_current,
)
from .seamanship import (
    Craft,
    CrewTasks,
    Waters,
    can_hand_sail,
    hampered,
    shift_mast,
    under_canvas,
)

ANCHOR, MAST_IS_UP, CABLE_CUT = word("anchor"), word("mast is up"), word("cable cut")


@phase_in_action
def steer_and_sail(
    ref: Referee,
    battle: BattleState,
    air: Air,
    ship: Ship,
    orders: Orders,
    way: Way,
    tiller: Tiller,
    canvas: Canvas,
    craft: Craft,
    benches: Benches,
    breeze: Breeze,
    tasks: CrewTasks,
    waters: Waters,
    shearing: Shearing,
) -> None:
    """Every ship turns, and is given her way under sail. `man_the_oars` then overrules that for those who row."""
    if orders.anchor and tiller.no_anchor:
        refuse(ref, ship, ANCHOR, CABLE_CUT)
    put_helm_over(ref, ship, way, tiller, orders)
    best = hampered(
        under_canvas(speed_on_course(battle, ship, canvas, breeze), craft), craft, benches, waters, shearing
    )
    handy = can_hand_sail(ship, benches, tasks)
    if craft.lowered or craft.mast_rounds:
        craft.sail_set = False
    elif handy:
        craft.sail_set = orders.speed > 0 and (tiller.no_anchor or not orders.anchor)
    elif orders.speed < best if craft.sail_set else orders.speed > 0 and not benches.places:
        refuse(ref, ship, SPEED, Refusal.NO_HANDS)
    go_ahead(ship, way, 0 if not craft.sail_set else min(orders.speed, best) if handy else best, best)
    way.shearing = orders.shear if way.pace and not way.held else NOBODY
    windless = not (air.shifting or canvas_speed(canvas, strength_of(battle, breeze), 6))
    way.helpless = windless or not craft.rigging or not (handy or craft.sail_set)
    if orders.mast >= 0 or craft.mast_rounds:
        shift_mast(ref, ship, craft, orders.mast, tasks)
    if not benches.places and (orders.row > REST or orders.back):
        refuse(ref, ship, ROW, Refusal.NO_OARS)
    if not benches.places and orders.ram != NOBODY:
        refuse(ref, ship, RAM, Refusal.NO_RAM)


@phase_in_action
def man_the_oars(
    ref: Referee,
    stream: Stream,
    ship: Ship,
    orders: Orders,
    way: Way,
    craft: Craft,
    crew: Crew,
    company: Company,
    rowers: Rowers,
    benches: Benches,
    ram: Ram,
    table: Strokes,
    waters: Waters,
    shearing: Shearing,
) -> None:
    if not benches.places:
        return
    if ram.buried:
        rowers.step = REST - BACK_CRUISE
    wanted = _stroke_wanted(orders, way, craft, rowers, ram)
    fastest = hampered(rowed_speed(rowers, benches, crew, FAST, table), craft, benches, waters, shearing)
    able = hampered(rowed_speed(rowers, benches, crew, CRUISE, table), craft, benches, waters, shearing) or fastest
    shipped = orders.ship_oars and not ram.buried
    stroke = next_stroke(rowers, wanted, table) if able and not (way.held or shipped) else REST
    if ram.buried and able and not (stroke or way.held):
        stroke = BACK_SLOW  # she must, however spent her rowers
    if wanted and not stroke and (way.held or not able or next_stroke(rowers, -1, table) == REST) and orders.row > REST:
        refuse(ref, ship, ROW, Refusal.HELD_FAST if way.held else Refusal.ROWERS_SPENT if able else Refusal.NO_OARS)
    full = True
    if stroke:
        course = ship.heading if stroke > 0 else turn(ship.heading, 6)
        speed = hampered(rowed_speed(rowers, benches, crew, stroke, table), craft, benches, waters, shearing)
        speed = with_current(speed, course, stream, table)
        # She may row short of her stroke, but not shed way faster than the steps allow.
        full = orders.speed >= speed or ram.buried or not (0 < stroke <= wanted or wanted <= stroke < 0)
        if stroke > 0:
            go_ahead(ship, way, speed if full else orders.speed, max(speed, fastest))
            way.shearing = orders.shear
        else:
            be_carried(way, course, speed if full else orders.speed)
    if ram.buried and stroke:
        note(ref, BACKED_OFF, ship)
    elif orders.ram != NOBODY and not ram.buried:
        at_speed = stroke == FAST and full and is_ramming_speed(fastest, rowers)
        aim_ram(ref, ship, way, ram, orders.ram, at_speed, MAST_IS_UP if craft.mast_rounds or not craft.lowered else 0)
    way.helpless = benches.sheared == BOTH_SIDES or (way.helpless and not (able or benches.stopped_rounds))
    ram.buried, benches.shipped, way.stems = False, shipped, stroke != REST
    clear_benches(benches)
    pull(ref, ship, rowers, stroke, crew.melees > 0 and company.rowers_fight, table)


@inlined
def _stroke_wanted(orders: Orders, way: Way, craft: Craft, rowers: Rowers, ram: Ram) -> int:
    """Told no stroke, she sails if she can, and otherwise rows: slow, or as hard as the speed ordered needs."""
    if ram.buried:
        return -min(max(SLOW, orders.row if orders.back else SLOW), CRUISE)
    if not orders.speed:
        return REST
    stroke = int(orders.row)
    if stroke < 0 and not orders.back and craft.sail_set and way.best:
        return REST
    if stroke < 0:
        stroke = SLOW
        while orders.speed < FULL_SPEED and stroke < FAST and 3 * orders.speed > 100 * rowers.inches[stroke] + 2:
            stroke += 1
    return -min(stroke, CRUISE) if orders.back else stroke
