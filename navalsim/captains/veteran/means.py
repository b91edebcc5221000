"""Oars or sail, and how hard to row. The navigator is then told what that gives him to work with."""

from navalsim.captains.command import Doctrine, Intent, Task
from navalsim.captains.figures import Figures
from navalsim.captains.navigator.charts import Offing, Sheet
from navalsim.captains.navigator.geometry import to_abeam
from navalsim.captains.navigator.motion import Motion, take_stock
from navalsim.captains.navigator.waters import Hulk, Waters, clearance, note_hulls
from navalsim.captains.signals import Signal
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.hexes import distance
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.motion.strokes import BATTLE, LOWER, NORMAL, RAISE, REST, SPRINT
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.waters.sea import Sea, chart_place
from navalsim.rulebook.orders import NOBODY

BATTLE_RANGE, SPRINT_RANGE = 20, 10  # hexes from his enemy at which he calls for those strokes
FRESH, TIRED = 50, 25  # percent of stamina that he wants in hand for the sprint, and for hard rowing in a flight
PRESSED = 8  # hexes beyond a pursuer's reach within which he rows as hard as he can
MAST_DOWN, MAST_UP = 25, 40  # hexes from the enemy: a rammer lowers it within the one, and raises it beyond the other
LONG_CHASE = 45  # hexes
LONG_WAY = 60  # hexes that he expects to go, when he does not know
LAST_ROUNDS = 1  # of rowing that he leaves in the rowers, where spending them all would cost a long rest


@phase_in_action
def choose_means(
    battle: BattleState,
    sea: Sea,
    figures: Figures,
    ship: Ship,
    view: View,
    signal: Signal,
    intent: Intent,
    orders: Orders,
    way: Way,
    motion: Motion,
    sheet: Sheet,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
    hulks: Each[Hulk],
    offings: Each[Offing],
) -> None:
    intent.stroke = REST
    if intent.task == Task.NONE:
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    to_go = range_to(ship, foe) if intent.task == Task.ATTACK else LONG_WAY
    if intent.task == Task.PASSAGE:
        to_go = distance(signal.q - ship.q, signal.r - ship.r)
    kept_up = 0
    if view.plod or view.mast_down:
        intent.stroke = _stroke(ship, view, intent, foe, to_go)
        kept_up = _kept_up(view, intent.stroke, to_go)
        orders.mast = _mast(view, intent, to_go, kept_up)
    take_stock(battle, ship, view, way, figures, intent.stroke, kept_up, motion)
    # Once he or his enemy has been carried over the edge, the fight goes on in the open sea beyond it.
    motion.keeps_on = (
        sea.edged
        and intent.task != Task.FLIGHT
        and chart_place(sea, ship.q, ship.r) >= 0
        and (intent.task != Task.ATTACK or chart_place(sea, foe.q, foe.r) >= 0)
        and (intent.task != Task.PASSAGE or chart_place(sea, signal.q, signal.r) >= 0)
    )
    motion.offing, motion.hulls = clearance(Waters(sea, offings, sheet, motion), ship.q, ship.r), 0
    if sea.alongside:
        lays_alongside = intent.tactic == Doctrine.BOARDER or intent.tactic == Doctrine.RAMMER
        note_hulls(ship, motion, ships, neighbours, hulks, intent.foe if lays_alongside else NOBODY)


@inlined
def is_a_long_chase(ship: Ship, foe: Ship) -> bool:
    """She is far off and making away, so that strength saved for the fight might never be used."""
    apart = range_to(ship, foe)
    return apart > LONG_CHASE and foe.speed > 0 and 2 * to_abeam(foe.q - ship.q, foe.r - ship.r, foe.heading) > apart


@kernel
def _stroke(ship: Ship, view: View, intent: Intent, foe: Ship, to_go: int) -> int:
    """He saves the rowers until they are needed."""
    if not view.plod or (view.hold and view.endurance[NORMAL] <= LAST_ROUNDS and view.top):
        return REST
    apart, stroke = range_to(ship, foe), NORMAL
    if intent.task == Task.ATTACK and is_a_long_chase(ship, foe):
        stroke = view.long_stroke
    elif intent.task == Task.ATTACK:
        stroke = (
            SPRINT if apart <= SPRINT_RANGE and view.stamina > FRESH else BATTLE if apart <= BATTLE_RANGE else NORMAL
        )
    elif intent.task == Task.PASSAGE or intent.task == Task.FLIGHT:
        stroke = view.long_stroke
        for harder in range(stroke + 1, SPRINT + 1):
            if (view.endurance[harder] - LAST_ROUNDS) * view.strokes[harder] >= 100 * to_go:
                stroke = harder
        if intent.foe != NOBODY and apart <= foe.reach + PRESSED and view.stamina > TIRED:
            stroke = max(stroke, SPRINT if view.stamina > FRESH else BATTLE)
    while stroke > NORMAL and view.endurance[stroke] <= LAST_ROUNDS * (view.hold > 0):
        stroke -= 1
    return stroke


@inlined
def _kept_up(view: View, stroke: int, to_go: int) -> int:
    """Her speed under oars over the whole way: at this stroke while it lasts, and then at a plod."""
    speed, whole = int(view.strokes[stroke]), 100 * max(1, to_go)
    lasts = min(view.endurance[stroke] * speed, whole)
    return (speed * lasts + view.plod * (whole - lasts)) // whole if stroke else 0


@inlined
def _mast(view: View, intent: Intent, to_go: int, rowed: int) -> int:
    """Between the two ranges it stays as it is, so that he never undoes his own work."""
    ramming = intent.task == Task.ATTACK and view.ram_stroke > 0
    if intent.tactic == Doctrine.RAMMER and to_go <= MAST_DOWN and not view.together:
        return -1 if view.mast_down else LOWER if view.top else -1
    useful = view.stowed_speed > 0 and (view.stowed_speed > rowed or view.together > 0 or not view.hold)
    return RAISE if view.mast_down and useful and (to_go > MAST_UP or not ramming) else -1
