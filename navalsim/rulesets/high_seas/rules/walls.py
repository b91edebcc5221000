"""Walls of force. One fills a hex, stops the first ship that runs into it, and is dispelled by her."""

from navalsim.engine.core import Cause, Ship, in_action
from navalsim.engine.dice import throw
from navalsim.engine.hexes import advance
from navalsim.engine.journal import DAMAGES_HER, Referee, event, note, purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.collision import Collision, at_speed
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull, share_of_hull
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import NOBODY

from .spells import Charms, Spells

WALL_DAMAGE = purpose("wall_damage")
WALL_STRUCK = event("wall_struck", DAMAGES_HER, damage=int)


@phase
def run_at_walls(ship: Ship, way: Way, charms: Each[Charms], table: Collision) -> None:
    """The last thing before movement: her move will end in the first wall on her track."""
    ours = charms[ship.index]
    ours.walled = NOBODY
    if not in_action(ship) or (way.held and way.driven):
        return
    ours.crashing = at_speed(way, table)
    for caster in range(len(charms)):
        wall = charms[caster]
        for hexes in range(1, (way.carry + way.pace) // 100 + 1 if wall.wall_rounds else 0):
            dq, dr = advance(way.course, way.zig, hexes)
            if ship.q + dq == wall.wall_q and ship.r + dr == wall.wall_r:
                ours.walled, way.pace = caster, 100 * hexes - way.carry
                break


@phase
def burst_walls(
    ref: Referee,
    ships: Each[Ship],
    charms: Each[Charms],
    harms: Each[Harm],
    wounds: Each[Wounds],
    table: Spells,
    collision: Collision,
) -> None:
    """After movement, since something else may have stopped her short."""
    for ship in ships:
        ours = charms[ship.index]
        if ours.walled == NOBODY or (ship.q, ship.r) != (charms[ours.walled].wall_q, charms[ours.walled].wall_r):
            continue
        percent = throw(ref, ship, WALL_DAMAGE, table.wall_damage_percent) if ours.crashing else 0
        damage = share_of_hull(percent, ship)
        hurt_hull(harms[ship.index], wounds[ship.index], damage, Cause.MAGIC, collision.below_percent)
        note(ref, WALL_STRUCK, ship, damage)
        for wall in charms:
            if (ship.q, ship.r) == (wall.wall_q, wall.wall_r):
                wall.wall_rounds = 0
    for wall in charms:
        wall.wall_rounds = max(0, wall.wall_rounds - 1)
