"""Where the navigator is to take her: to her enemy, away from her, to a place, to her station, or on a course."""

from navalsim.captains.answers import Answer
from navalsim.captains.command import Command, Doctrine, Intent, Task
from navalsim.captains.navigator.charts import Offing, Sheet, Signpost
from navalsim.captains.navigator.flight import run_from
from navalsim.captains.navigator.geometry import run, to_abeam, to_starboard
from navalsim.captains.navigator.motion import Motion, favoured_hand
from navalsim.captains.navigator.passage import FLAT_OUT, make_for
from navalsim.captains.navigator.route import find_the_way
from navalsim.captains.navigator.waters import Waters, sea_room
from navalsim.captains.signals import Signal
from navalsim.captains.veteran.hampered import cannot_meet, without_a_helm
from navalsim.captains.veteran.station import hold_course, keep_station
from navalsim.captains.veteran.worth import before_her_bow, fears_her_ram
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, range_to
from navalsim.engine.hexes import distance, turn
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.waters.current import Current
from navalsim.mechanics.waters.sea import Sea

WIDE_OF_A_RAM = 5  # hexes
FORESIGHT = 8  # rounds for which he trusts an enemy to hold her course
SET = 30  # and a current to hold its own
VAGUE = 6  # a moving ship's place is known to one hex in so many of the distance to it
VAGUEST = 1_000  # hexes, however far off she is


@phase_in_action
def choose_a_mark(
    battle: BattleState,
    sea: Sea,
    current: Current,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    motion: Motion,
    sheet: Sheet,
    ships: Each[Ship],
    views: Each[View],
    signals: Each[Signal],
    offings: Each[Offing],
) -> None:
    """Whatever is not settled here, or is not a flight, becomes a passage to some place."""
    waters, signal = Waters(sea, offings, sheet, motion), signals[ship.index]
    if intent.task == Task.ATTACK and not motion.step:
        without_a_helm(battle, ship, intent, orders, motion, ships[intent.foe], views[intent.foe])
    elif intent.task == Task.ATTACK and cannot_meet(battle, ship, motion, ships[intent.foe], views[intent.foe]):
        hold_course(battle, waters, ship, intent, turn(battle.wind, 6), FLAT_OUT)
    elif intent.task == Task.ATTACK:
        foe, view = ships[intent.foe], views[ship.index]
        wanted = max(1, command.range or view.best_range) if intent.tactic == Doctrine.GUNNER else sea.alongside
        _intercept(waters, ship, intent, foe, wanted)
        if intent.tactic != Doctrine.BOARDER and fears_her_ram(battle, views[foe.index]) and sea.alongside:
            _stand_off(battle, ship, intent, foe)
    elif intent.task == Task.PASSAGE:
        intent.q, intent.r, intent.within = signal.q, signal.r, signal.within
        if distance(signal.q - ship.q, signal.r - ship.r) <= signal.within:
            intent.task, intent.hexes = Task.SETTLED, motion.delay > 0 and ship.speed > 100
        elif current.speed:
            rounds = min(100 * distance(signal.q - ship.q, signal.r - ship.r) // max(100, motion.top) + 1, SET)
            dq, dr = run(current.course, min(current.speed, motion.top // 2) * rounds // 100)
            intent.q, intent.r = signal.q - dq, signal.r - dr
    elif intent.task == Task.STATION:
        keep_station(battle, waters, ship, intent, signal, ships[signal.ship], views[signal.ship], signals)
    elif intent.task == Task.COURSE:
        hold_course(battle, waters, ship, intent, signal.heading if intent.bound else ship.heading, FLAT_OUT)


@inlined
def _stand_off(battle: BattleState, ship: Ship, intent: Intent, foe: Ship) -> None:
    """To steer straight for a ram invites it. He passes wide of it, to turn in when she shows her side."""
    dq, dr = ship.q - foe.q, ship.r - foe.r
    if before_her_bow(ship, foe):
        side = to_starboard(dq, dr, foe.heading) or favoured_hand(battle, ship)
        wide_q, wide_r = run(turn(foe.heading, 3 if side > 0 else -3), WIDE_OF_A_RAM)
        intent.q, intent.r, intent.within = intent.q + wide_q, intent.r + wide_r, 1


@inlined
def _intercept(waters: Waters, ship: Ship, intent: Intent, foe: Ship, wanted: int) -> None:
    """He steers for where she will be when he gets there."""
    dq, dr, apart = foe.q - ship.q, foe.r - ship.r, range_to(ship, foe)
    opening = foe.speed * to_abeam(dq, dr, foe.heading) // max(1, apart)
    lead = foe.speed * min(100 * apart // max(100, waters.motion.top - opening), FORESIGHT) // 100
    lead = lead if waters.motion.delay else min(lead, apart)
    run_q, run_r = run(foe.heading, sea_room(waters, foe.q, foe.r, foe.heading, 0, lead))
    intent.q, intent.r, intent.task = foe.q + run_q, foe.r + run_r, Task.PASSAGE
    intent.within = max(min(wanted, apart - 1), min(apart // VAGUE, VAGUEST) * (foe.speed > 0), 0)


@phase_in_action
def go_round_land(
    sea: Sea,
    ship: Ship,
    intent: Intent,
    motion: Motion,
    sheet: Sheet,
    offings: Each[Offing],
    signposts: Each[Signpost],
) -> None:
    if intent.task == Task.PASSAGE:
        find_the_way(Waters(sea, offings, sheet, motion), signposts, ship, intent)


@phase_in_action
def navigate(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    view: View,
    intent: Intent,
    motion: Motion,
    sheet: Sheet,
    offings: Each[Offing],
    answers: Each[Answer],
) -> None:
    if intent.task == Task.PASSAGE:
        heading, hexes = make_for(battle, Waters(sea, offings, sheet, motion), ship, view, intent, answers)
        intent.heading, intent.hexes = heading, intent.hexes if intent.paced else min(hexes, FLAT_OUT)


@phase_in_action
def take_flight(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    intent: Intent,
    motion: Motion,
    ships: Each[Ship],
    views: Each[View],
    sheets: Each[Sheet],
    offings: Each[Offing],
) -> None:
    if intent.task == Task.FLIGHT:
        waters, foe = Waters(sea, offings, sheets[ship.index], motion), ships[intent.foe]
        intent.heading, intent.hexes = run_from(
            battle, waters, ship, foe, views[foe.index], sheets[foe.index], favoured_hand(battle, ship)
        )
