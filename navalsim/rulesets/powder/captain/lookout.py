"""Telling the captains how powder ships move and shoot, and their habits with the orders that only powder has."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.sightings import look_about, sight_oars, sum_up_ranges
from navalsim.captains.view import TIRELESS, View
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase, phase_in_action
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches, Shearing, sail_percent
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.grades import Quality
from navalsim.mechanics.motion.strokes import BATTLE, NORMAL, REST, SPRINT
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.outcome.escape import Ending
from navalsim.rulebook.orders import NOBODY

from ..rules.cannon import FULL_CREW, Cannon, Guns, Loading, rounds_to_load
from ..rules.classes import (
    NO_SAILS,
    Classes,
    Handling,
    PowderOrders,
    can_top_out,
    class_of,
    gunners,
)
from ..rules.rowing import Rowing, Stint, hardest_stroke, ramming_speed, stamina, stroke_speed

A_GOOD_WHILE = 3  # rounds
PATIENCE = 3  # reloads' worth of rounds without a shot before a captain will fire at any range


@phase
def survey(view: View, handling: Handling, guns: Guns, quality: Quality, table: Cannon) -> None:
    """What does not change."""
    for points in range(handling.closest, 7):
        view.polar[points] = 100
    for hexes in range(guns.range + 1 if guns.cannon else 0):
        view.hit[hexes] = 5 * min(max(21 - table.ship_roll[hexes] + table.crew_to_hit[quality.grade], 1), 20)
    sum_up_ranges(view)


@phase_in_action
def lookout(
    battle: BattleState,
    ship: Ship,
    view: View,
    way: Way,
    handling: Handling,
    guns: Guns,
    loading: Loading,
    crew: Crew,
    deck: Deck,
    classes: Classes,
    cannon: Cannon,
) -> None:
    view.top, view.force = 0 if handling.closest == NO_SAILS else 100 * battle.force, battle.force
    present = int(handling.present)
    if can_top_out(ship, crew, handling, classes):
        present = class_of(ship, crew, handling, _tops_out(ship, crew, handling, guns, classes), classes)
    view.step, view.hex_first = classes.turn_points[present], classes.hex_first[present] > 0
    view.swing = 0 if way.held else view.step
    manned = min(guns.cannon, gunners(ship, crew, False, classes)) if ship.reach > 1 else 0
    view.power[Arc.BROADSIDE], view.reloading = (manned + 1) // 2 * (cannon.damage_die + 1) // 2, guns.unloaded > 0
    hands = gunners(ship, crew, handling.topped_out, classes)
    view.reload = min(cannon.reload_rounds[min(max(hands // max(1, guns.cannon), 1), FULL_CREW) - 1], 100)
    view.unready = view.lacking = 0
    for side in range(2 if guns.unloaded else 0):
        rounds = rounds_to_load(guns, loading, side, hands, cannon)
        view.unready |= (rounds > 1) << side
        view.lacking |= (rounds > A_GOOD_WHILE) << side
    look_about(ship, view, way, crew, deck)


@phase_in_action
def rowers_lookout(
    ship: Ship,
    view: View,
    stint: Stint,
    benches: Benches,
    crew: Crew,
    ram: Ram,
    table: Rowing,
    shearing: Shearing,
) -> None:
    if not benches.places:
        return
    hardest = hardest_stroke(stint, table)
    for stroke in range(NORMAL, SPRINT + 1):
        view.strokes[stroke] = stroke_speed(min(stroke, hardest), benches, crew, table, shearing)
    view.top = view.top * sail_percent(benches, shearing) // 100
    left = max(0, stamina(table) - stint.effort)
    view.endurance[NORMAL] = TIRELESS * (hardest >= NORMAL)
    view.endurance[BATTLE] = min((left + table.rounds[1] - 1) // table.rounds[1], TIRELESS)
    view.endurance[SPRINT] = min((left + table.rounds[0] - 1) // table.rounds[0], TIRELESS)
    # They may row at the normal stroke while they rest from the battle stroke, so it costs nothing.
    view.plod, view.long_stroke = stroke_speed(NORMAL, benches, crew, table, shearing), BATTLE
    view.oar_swing, view.together = view.swing, 100 * (view.top > 0)
    can_ram = stroke_speed(table.ram_stroke, benches, crew, table, shearing) >= ramming_speed(table)
    ram_stroke = table.ram_stroke if can_ram else REST
    sight_oars(view, benches, ram, 100 * left // stamina(table), ram_stroke, hardest >= table.ram_stroke)


@inlined
def _tops_out(ship: Ship, crew: Crew, handling: Handling, guns: Guns, classes: Classes) -> bool:
    """For a ship that can: he does when it sharpens her turn and costs no reloading, or she could not turn without."""
    plain, topped = class_of(ship, crew, handling, False, classes), class_of(ship, crew, handling, True, classes)
    sharper = classes.turn_points[topped] > classes.turn_points[plain] or classes.hex_first[plain] > 0
    needed = guns.cannon * (FULL_CREW if guns.unloaded and classes.turn_points[plain] else 1)
    return bool(sharper and (ship.reach <= 1 or gunners(ship, crew, True, classes) >= needed))


@phase_in_action
def give_powder_orders(
    battle: BattleState,
    ship: Ship,
    view: View,
    orders: Orders,
    own: PowderOrders,
    command: Command,
    intent: Intent,
    handling: Handling,
    guns: Guns,
    crew: Crew,
    stint: Stint,
    classes: Classes,
    rowing: Rowing,
    cannon: Cannon,
    ending: Ending,
) -> None:
    """He keeps a broadside, so slow to load, for close range."""
    own.aim, own.top_out, orders.row = -1, False, min(orders.row, hardest_stroke(stint, rowing))
    if command.skill == Skill.RANDOM:
        return
    if orders.back:
        # Her ram cannot strike again until she has made a hex, so he backs hard enough to make one in a round.
        while orders.row < hardest_stroke(stint, rowing) and view.strokes[orders.row] * rowing.backing_percent < 10_000:
            orders.row += 1
    if orders.shear != NOBODY:
        orders.ram = NOBODY  # pulling to ram as he shears would cost him his own oars
    own.top_out = can_top_out(ship, crew, handling, classes) and _tops_out(ship, crew, handling, guns, classes)
    patience = min(PATIENCE * cannon.reload_rounds[FULL_CREW - 1], ending.escape_rounds // 2)
    if guns.cannon and battle.quiet < patience and intent.tactic != Doctrine.RUNNER:
        orders.within = max(command.range, _close_range(guns, cannon))


@inlined
def _close_range(guns: Guns, table: Cannon) -> int:
    """The farthest that she hits half as often as alongside. Waiting for less loses more chances than it gains hits."""
    hexes = int(guns.range)
    while hexes > 1 and 2 * (21 - table.ship_roll[hexes]) < 21 - table.ship_roll[1]:
        hexes -= 1
    return hexes
