"""What spells are worth to a captain, and which one the veteran calls for."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.sightings import sum_up_arcs, sum_up_ranges
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship, in_action, range_to
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import ANYONE, NOBODY

from ..book.magic import MOST_PREPARED
from ..rules.batteries import Battery, Engines
from ..rules.fire import Blaze, Fire
from ..rules.mass_fire import ToHit
from ..rules.rigging import Rig
from ..rules.sailing import Sails, under_sail
from ..rules.spells import NO_SPELL, Aim, Casters, Charms, Effect, Spell, SpellOrders, Spells
from ..rules.upkeep import measure_reach
from .lookout import weigh_engines

MOST_POWER = 1_000


@inlined
def _points(spell: Spell, level: int) -> int:
    """What a blast does on average, counting a fire, and each two people, as a point."""
    dice = spell.damage
    rolled = max(0, (dice[0] * (dice[1] + 1) // 2 + dice[2]) * dice[3]) + level * spell.damage_per_level // 100
    return int(rolled * (spell.hurts + spell.burns) + level * spell.fells_per_level // 200)


@kernel
def _best_blast(casters: Casters, spells: Each[Spell]) -> tuple[int, int]:
    """The most points, and the longest range, among the blasts that she has left."""
    points = reach = 0
    for place in range(MOST_PREPARED if casters.left > 0 else 0):
        spell = spells[casters.spell[place]]
        if casters.uses[place] and spell.effect == Effect.BLAST:
            points, reach = max(points, _points(spell, casters.levels[casters.caster[place]])), max(reach, spell.range)
    return points, reach


@phase
def measure_spells(
    ship: Ship, casters: Casters, crew: Crew, battery: Battery, spells: Each[Spell], engines: Engines
) -> None:
    """She can hurt an enemy as far off as her spells reach, for as long as they last."""
    casters.hands = ship.hands
    if casters.aboard:
        measure_reach(ship, crew, battery, engines)
        ship.reach = max(int(ship.reach), _best_blast(casters, spells)[1])


@phase
def weigh_spells(
    battle: BattleState,
    ship: Ship,
    view: View,
    casters: Casters,
    battery: Battery,
    spells: Each[Spell],
    engines: Engines,
    to_hit: ToHit,
    table: Spells,
) -> None:
    """A spell bears all round, and is as sure at its longest range as close aboard."""
    if casters.aboard and in_action(ship):
        weigh_engines(battle, ship, view, battery, engines, to_hit)
        points, reach = _best_blast(casters, spells)
        for arc in range(4):
            view.power[arc] += min(points, MOST_POWER)
        for hexes in range(1, reach + 1):
            view.hit[hexes] = max(int(view.hit[hexes]), 5 * (table.save - 1))
        sum_up_arcs(view)
        sum_up_ranges(view)


@phase
def choose_spells(
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: SpellOrders,
    casters: Casters,
    blaze: Blaze,
    charms: Charms,
    ships: Each[Ship],
    views: Each[View],
    rigs: Each[Rig],
    ways: Each[Way],
    sails: Each[Sails],
    spells: Each[Spell],
    table: Spells,
    fire: Fire,
) -> None:
    """Water for a fire that the pumps cannot master; else what will hurt the enemy most; else a wind to run with."""
    orders.cast, orders.cast_at, orders.aim = NO_SPELL, NOBODY, -1
    if casters.left <= 0 or not in_action(ship) or command.skill == Skill.RANDOM:
        return
    foe = ships[ship.index if intent.foe == NOBODY else intent.foe]
    hers, running, most = views[foe.index], intent.tactic == Doctrine.RUNNER, 0
    drawing = under_sail(ways[foe.index], sails[foe.index], rigs[foe.index]) and hers.top > 0
    for place in range(MOST_PREPARED):
        if not casters.uses[place]:
            continue
        spell, level = spells[casters.spell[place]], int(casters.levels[casters.caster[place]])
        near = intent.foe != NOBODY and 100 * (range_to(ship, foe) - spell.range) <= ship.speed + foe.speed
        worth, at = 0, ANYONE
        if spell.effect == Effect.WATER:
            beyond_the_pumps = blaze.size - (0 if hers.lashed else blaze.pumps * fire.pump_points[1])
            worth, at = 4 * min(beyond_the_pumps, level * spell.gallons_per_level // fire.gallons), NOBODY
        elif spell.effect == Effect.BLAST and near:
            worth = 1 + _points(spell, level)
        elif spell.effect == Effect.WALL and near and not (hers.stuck or charms.wall_rounds) and foe.speed >= 200:
            worth = 1 + foe.hull_full // 8
        elif spell.effect == Effect.GUST and near and drawing and not hers.stuck:
            worth = min(100, level * table.gust_irons_percent) // 4
        elif (
            spell.effect == Effect.GUST and running and not (near or charms.fair_rounds > 1) and casters.uses[place] > 1
        ):
            worth, at = int(views[ship.index].top > 0), NOBODY
        if worth > most:
            most, orders.cast, orders.cast_at = worth, casters.spell[place], at
    if running and drawing and orders.cast != NO_SPELL and spells[orders.cast].effect == Effect.BLAST:
        orders.aim = Aim.RIGGING
