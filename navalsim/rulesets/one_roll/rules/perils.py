"""Storms and treacherous waters: each asks for a set that meets her Difficulty."""

from navalsim.engine.core import BattleState, Cause, Ship, in_action
from navalsim.engine.dice import roll
from navalsim.engine.hexes import advance
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.damage.harm import Harm, Wounds
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at

from .effects import Trim
from .pools import SIDES, Pool, Pools, best_set, take_up
from .structure import Location, Locations, Structure, damage
from .weapons import Weapons

SEAS = purpose("heavy_seas")
SEAMANSHIP = event("seamanship", peril=("storm", "shoals"), width=int, height=int, dice=int, difficulty=int)
SEA_STRUCK = event("sea_struck", location=Location, damage=int)


class Storms(Table):
    least_force: I32
    rounds: I32


class Pilot(ShipRecord):
    draft: I16  # her own. While she threads a shoal, `Way.draft` is 0
    in_shoals: Flag


@inlined
def _storm_strikes(battle: BattleState, table: Storms) -> bool:
    return battle.force >= table.least_force and battle.round % table.rounds == 0


@phase
def sight_perils(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    way: Way,
    pilot: Pilot,
    trim: Trim,
    pools: Pools,
    chart: Each[Sounding],
    table: Storms,
) -> None:
    """Just before she moves. One roll serves for both perils."""
    if in_action(ship):
        pilot.in_shoals = sea.rows > 0 and not way.held & Held.AGROUND and _shoal_ahead(sea, chart, ship, way, pilot)
        take_up(pools, Pool.SEAMANSHIP, trim.seamanship_dice if pilot.in_shoals or _storm_strikes(battle, table) else 0)


@kernel
def _shoal_ahead(sea: Sea, chart: Each[Sounding], ship: Ship, way: Way, pilot: Pilot) -> bool:
    """Whether she lies in water too shallow for her, or will enter some before she meets land."""
    for hexes in range(1 if way.held else (way.carry + way.pace) // 100 + 1):
        dq, dr = advance(way.course, way.zig, hexes)
        ground = hazard_at(sea, chart, ship.q + dq, ship.r + dr, pilot.draft)
        if ground != Ground.SEA:
            return ground != Ground.LAND
    return False


@phase
def face_perils(
    ref: Referee,
    ship: Ship,
    way: Way,
    pilot: Pilot,
    trim: Trim,
    pools: Pools,
    structure: Structure,
    harm: Harm,
    wounds: Wounds,
    table: Storms,
    locations: Locations,
    weapons: Weapons,
) -> None:
    """With a set she finds a channel, or rides the seas. Without one she takes the ground, or they come aboard."""
    way.draft = pilot.draft
    if not (in_action(ship) and (pilot.in_shoals or _storm_strikes(ref.battle, table))):
        return
    width, height = best_set(pools.tally[Pool.SEAMANSHIP.value], trim.difficulty)
    if pilot.in_shoals:
        way.draft = 0 if width else pilot.draft
        note(ref, SEAMANSHIP, ship, 1, width, height, trim.seamanship_dice, trim.difficulty)
    if _storm_strikes(ref.battle, table):
        note(ref, SEAMANSHIP, ship, 0, width, height, trim.seamanship_dice, trim.difficulty)
        for die in range(0 if width else 1 + ref.battle.force - table.least_force):
            location = locations.by_height[roll(ref, ship, SEAS, SIDES, die) - 1]
            damage(ship, structure, harm, wounds, location, weapons.area_damage, weapons.area_damage, Cause.WEATHER)
            note(ref, SEA_STRUCK, ship, location, weapons.area_damage)
