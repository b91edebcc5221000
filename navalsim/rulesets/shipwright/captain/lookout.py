"""Telling the captains how these ships move and shoot, and their habits with the orders of these rules."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.navigator.motion import Motion
from navalsim.captains.sightings import (
    best_sailing_speed,
    look_about,
    sight_mounts,
    sight_oars,
    sight_tiller,
    sum_up_ranges,
)
from navalsim.captains.veteran.means import is_a_long_chase
from navalsim.captains.view import LONGEST_RANGE, TIRELESS, View, sail_speed
from navalsim.engine.core import BattleState, Orders, Ship, in_action, range_to
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I16, Each, ShipRecord
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.collision import Collision
from navalsim.mechanics.combat.mounts import Facing, Mounts, Weapon
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches, Shearing
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.steerage import Tiller, Turning
from navalsim.mechanics.motion.strokes import BATTLE, NORMAL, REST, SPRINT
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.weather.breeze import Breeze, Canvas
from navalsim.rulebook.orders import FULL_SPEED, NO_HEADING, NOBODY

from ..rules.helm import (
    BASE,
    EMERGENCY,
    Drive,
    Moves,
    ShipwrightOrders,
    ramming_speed,
    rowing_speed,
    sailing_speed,
)
from ..rules.shooting import Ordnance, Shooting

NO_THREAT = 100  # hexes from the enemy beyond which he will spend it on a passage
CHASE = 8  # hexes beyond an enemy's reach within which a chase is worth emergency move


class Survey(ShipRecord):
    weapons: I16  # those that she had when her view of them was drawn


@phase_in_action
def lookout(
    battle: BattleState,
    ship: Ship,
    view: View,
    way: Way,
    tiller: Tiller,
    canvas: Canvas,
    drive: Drive,
    benches: Benches,
    ram: Ram,
    crew: Crew,
    deck: Deck,
    mounts: Mounts,
    survey: Survey,
    weapons: Each[Weapon],
    ordnance: Each[Ordnance],
    breeze: Breeze,
    table: Moves,
    shearing: Shearing,
    shooting: Shooting,
    turning: Turning,
) -> None:
    drawn = best_sailing_speed(battle, view, canvas, breeze)
    view.top = sailing_speed(drawn, BASE, ship, drive, benches, table, shearing)
    sight_tiller(view, way, tiller, turning)
    sight_mounts(view, mounts, weapons)
    left = max(0, table.emergency_rounds - drive.emergency)
    if benches.places:
        view.strokes[NORMAL] = view.strokes[BATTLE] = rowing_speed(BASE, drive, benches, crew, table, shearing)
        view.strokes[SPRINT] = rowing_speed(int(left > 0), drive, benches, crew, table, shearing)
        view.endurance[NORMAL] = view.endurance[BATTLE] = TIRELESS
        view.endurance[SPRINT], view.plod, view.long_stroke = min(left, TIRELESS), view.strokes[NORMAL], SPRINT
        # Base move never tires the rowers, so they are never more than half spent.
        stamina = 100 - 50 * drive.emergency // max(1, drive.emergency + left)
        can_ram = left > 0 and view.strokes[SPRINT] >= ramming_speed(drive.oars)
        sight_oars(view, benches, ram, stamina, SPRINT if can_ram else REST, drive.has_way)
    if survey.weapons != mounts.weapons:
        survey.weapons = mounts.weapons
        _weigh_weapons(view, mounts, weapons, ordnance, shooting.hit_points)
    look_about(ship, view, way, crew, deck)
    view.stuck = benches.stopped_rounds


@kernel
def _weigh_weapons(view: View, mounts: Mounts, weapons: Each[Weapon], ordnance: Each[Ordnance], a_point: int) -> None:
    pivots = ahead = astern = abeam = 0
    for hexes in range(LONGEST_RANGE + 1):
        left, usual, most = int(mounts.weapons), 0, 0
        for group in range(mounts.groups):
            kind, facing, count = mounts.kind[group], mounts.facing[group], min(left, int(mounts.count[group]))
            left, weight = left - count, count * ordnance[kind].most
            usual += count * ordnance[kind].usual * (weapons[kind].least <= hexes <= weapons[kind].most)
            most += weight
            if not hexes:
                pivots, ahead = pivots + weight * (facing == Facing.PIVOT), ahead + weight * (facing == Facing.AHEAD)
                astern += weight * (facing == Facing.ASTERN)
                abeam += weight * (facing == Facing.PORT or facing == Facing.STARBOARD)
        view.hit[hexes] = usual // max(1, most)
    view.power[Arc.SWIVEL] = _points(pivots, a_point)
    view.power[Arc.AHEAD], view.power[Arc.ASTERN] = _points(pivots + ahead, a_point), _points(pivots + astern, a_point)
    view.power[Arc.BROADSIDE] = _points(pivots + (abeam if view.lacking else abeam // 2), a_point)
    sum_up_ranges(view)


@kernel
def _points(hit_points: int, a_point: int) -> int:
    return min(-(-hit_points // a_point), 10_000)


@phase
def drive_and_load(
    battle: BattleState,
    ship: Ship,
    view: View,
    command: Command,
    intent: Intent,
    orders: Orders,
    own: ShipwrightOrders,
    drive: Drive,
    mounts: Mounts,
    motion: Motion,
    ships: Each[Ship],
    ordnance: Each[Ordnance],
    table: Moves,
    collision: Collision,
) -> None:
    """Emergency move is for a ram, a flight or a chase. A ship that is to be boarded gets stone shot."""
    own.emergency = own.stone_shot = False
    left = drive.emergency < table.emergency_rounds
    if orders.row == SPRINT and not (left and (drive.has_way or orders.ram == NOBODY)):
        orders.row, orders.ram = BATTLE, NOBODY
    if orders.ram != NOBODY:
        orders.shear = NOBODY  # shearing as he pulls to ram would cost him his own oars
    if not in_action(ship) or command.skill == Skill.RANDOM:
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    apart, flat_out = range_to(ship, foe), orders.speed == FULL_SPEED and not orders.back
    unhindered = intent.bound and (intent.foe == NOBODY or apart > NO_THREAT)
    running = intent.tactic == Doctrine.RUNNER and (apart <= foe.reach + CHASE or unhindered)
    catching = intent.tactic == Doctrine.BOARDER and 1 < apart <= CHASE
    chasing = not intent.bound and intent.tactic != Doctrine.RUNNER and is_a_long_chase(ship, foe)
    hard = sail_speed(battle, view, intent.heading) * drive.sail[EMERGENCY] // max(1, drive.sail[BASE])
    # The navigator planned for base move, so he drives her only where there is water for more.
    roomy = 100 * (motion.offing - 1) >= hard and not motion.hulls
    own.emergency = left and flat_out and roomy and (running or catching or chasing) and orders.row <= REST
    if own.emergency and catching:
        # Within a round's run of her, he keeps to a speed at which meeting her only stops him.
        base = sail_speed(battle, view, ship.heading if orders.steer == NO_HEADING else orders.steer)
        if 100 * (apart - 1) <= hard + foe.speed:
            gentle = hard * (collision.speed_percent - 5) // 100
            own.emergency, orders.speed = gentle > base, gentle if gentle > base else FULL_SPEED
    nimble = 2 * view.strokes[BATTLE] >= view.strokes[SPRINT]
    if orders.row == SPRINT and intent.tactic == Doctrine.RAMMER and orders.ram == NOBODY and nimble and not chasing:
        orders.row = BATTLE
    own.stone_shot = intent.tactic == Doctrine.BOARDER and _has_catapults(mounts, ordnance)


@inlined
def _has_catapults(mounts: Mounts, ordnance: Each[Ordnance]) -> bool:
    found, left = False, int(mounts.weapons)
    for group in range(mounts.groups):
        found, left = found or (left > 0 and ordnance[mounts.kind[group]].catapult), left - mounts.count[group]
    return found
