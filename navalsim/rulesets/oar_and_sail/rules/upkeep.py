"""The set-up's dice, and the end of a round: marking damage, and everything that runs on a timer."""

from navalsim.engine.core import BattleState, Fate, Ship, in_action, swims
from navalsim.engine.dice import throw
from navalsim.engine.journal import Referee, purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, Dice, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.mounts import Mounts, Weapon
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.foundering import flood, mark_harm
from navalsim.mechanics.damage.harm import Harm, Wounds
from navalsim.mechanics.damage.holes import Holes, Planking, floods
from navalsim.mechanics.motion.steerage import Tiller, Turning, gain_steerage
from navalsim.mechanics.weather.breeze import STRONG, Breeze, Canvas, speed_on_course, strength_of

from .melee import Company, yield_if_overrun
from .overboard import Swimmers, Swimming, abandon_ship
from .rowing import REST, Rowers, hundredths, stroke_of
from .seamanship import Craft, Waters, risk_seas

HIT_POINTS = purpose("hit_points")


class HitPoints(Table):
    large: Dice
    small: Dice
    boat: Dice


class Build(ShipRecord):
    size: I8
    rolled: Flag


@phase
def launch(
    ref: Referee,
    battle: BattleState,
    ship: Ship,
    build: Build,
    crew: Crew,
    tiller: Tiller,
    canvas: Canvas,
    rowers: Rowers,
    planking: Planking,
    table: HitPoints,
    breeze: Breeze,
    turning: Turning,
    holes: Holes,
) -> None:
    """Roll her hit points. A ship that starts under way has a round's turning allowance in hand."""
    if build.rolled:
        dice = table.large if build.size == 0 else table.small if build.size == 1 else table.boat
        lost, ship.hull_full = ship.hull_full - ship.hull, max(1, throw(ref, ship, HIT_POINTS, dice))
        ship.hull = ship.hull_full - lost
    ship.hull = max(1, ship.hull)
    floods(ref, ship, crew, planking, holes)
    if tiller.under_way:
        stroke = stroke_of(rowers)
        speed = hundredths(rowers.inches[stroke]) if stroke else speed_on_course(battle, ship, canvas, breeze)
        gain_steerage(tiller, speed, stroke != REST, turning)


@phase
def upkeep(
    ref: Referee,
    battle: BattleState,
    ship: Ship,
    harm: Harm,
    wounds: Wounds,
    crew: Crew,
    company: Company,
    mounts: Mounts,
    craft: Craft,
    tiller: Tiller,
    rowers: Rowers,
    planking: Planking,
    swimmers: Swimmers,
    weapons: Each[Weapon],
    breeze: Breeze,
    turning: Turning,
    holes: Holes,
    waters: Waters,
    swimming: Swimming,
) -> None:
    mark_harm(ref, ship, harm, wounds, crew, mounts, weapons)
    company.giants = min(company.giants, crew.marines)
    yield_if_overrun(ref, ship, crew, company)
    flood(ref, ship, crew, planking, holes)
    if craft.galley and swims(ship) and strength_of(battle, breeze) >= STRONG:
        risk_seas(ref, ship, craft, waters)
    if in_action(ship):
        gain_steerage(tiller, ship.speed, stroke_of(rowers) != REST, turning)
    if ship.fate == Fate.SUNK and ship.hands:
        abandon_ship(ref, ship, crew, swimmers, swimming)
