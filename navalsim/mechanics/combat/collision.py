"""Running into another ship."""

from navalsim.engine.core import Cause, Ship
from navalsim.engine.dice import throw
from navalsim.engine.journal import DAMAGES_HER, SHIP, Blow, Referee, event, note, purpose
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I32, Dice, Each, Table
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull, share_of_hull
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import NOBODY

COLLISION, COLLISION_DEALT = purpose("collision"), purpose("collision_dealt")
COLLIDED = event("collided", DAMAGES_HER, Blow("hull", "dealt", "other"), other=SHIP, damage=int, dealt=int)
BLOCKED = event("blocked", other=SHIP)


class Collision(Table):
    speed_percent: I32
    below_percent: I32
    damage_percent: Dice


@phase_if("touching")
def collide(
    ref: Referee,
    ship: Ship,
    way: Way,
    ships: Each[Ship],
    ways: Each[Way],
    harms: Each[Harm],
    wounds: Each[Wounds],
    table: Collision,
) -> None:
    if way.met == NOBODY or way.rammed == way.met or ways[way.met].rammed == ship.index:
        return
    other = ships[way.met]
    if way.stopped or not at_speed(way, table):
        note(ref, BLOCKED, ship, other.index)
        return
    damage = share_of_hull(throw(ref, ship, COLLISION, table.damage_percent), other)
    hurt_hull(harms[ship.index], wounds[ship.index], damage, Cause.COLLISION, table.below_percent)
    dealt = 0
    # When each ran into the other it is one crash, and each rolls for her own damage.
    hers = ways[other.index]
    if hers.stopped or not (hers.met == ship.index and at_speed(hers, table)):
        dealt = share_of_hull(throw(ref, ship, COLLISION_DEALT, table.damage_percent), ship)
        hurt_hull(harms[other.index], wounds[other.index], dealt, Cause.COLLISION, table.below_percent)
    note(ref, COLLIDED, ship, other.index, damage, dealt)


@inlined
def at_speed(way: Way, table: Collision) -> bool:
    return way.driven and way.pace * 100 >= way.best * table.speed_percent
