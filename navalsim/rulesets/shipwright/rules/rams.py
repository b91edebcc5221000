"""The ram, whose effect depends on the two ships' sizes, and which may lock them together."""

from navalsim.engine.core import Cause, Ship
from navalsim.engine.dice import roll, throw
from navalsim.engine.journal import SHIP, Referee, event, note, purpose
from navalsim.engine.phase import phase_if
from navalsim.engine.records import I32, Each, Flag, ShipRecord, Table
from navalsim.mechanics.combat.grappling import Gear, Grapples, mark_lashed
from navalsim.mechanics.combat.ramming import RAM_DAMAGE, Ram, Ramming, strike_home
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull
from navalsim.mechanics.motion.neighbours import prefers
from navalsim.mechanics.motion.way import Way
from navalsim.rulebook.orders import NOBODY

LOCK = purpose("ram_locks")
LOCKED = event("locked_together", target=SHIP)


class RamSize(Table):
    least_percent: I32
    most_percent: I32
    lock_in_6: I32


class Beak(ShipRecord):
    locked: Flag  # this round


@phase_if("touching")
def ram_by_size(
    ref: Referee,
    ship: Ship,
    way: Way,
    ram: Ram,
    beak: Beak,
    ships: Each[Ship],
    crews: Each[Crew],
    harms: Each[Harm],
    wounds: Each[Wounds],
    table: Ramming,
    size: RamSize,
) -> None:
    beak.locked = False
    if way.rammed != NOBODY:
        target, percent = ships[way.rammed], throw(ref, ship, RAM_DAMAGE, table.damage_percent)
        weight = min(
            max(100 * ship.hull_full, size.least_percent * target.hull_full), size.most_percent * target.hull_full
        )
        damage = min((percent * weight + 5_000) // 10_000, 30_000)
        hurt_hull(harms[target.index], wounds[target.index], damage, Cause.RAM, 100)
        strike_home(ref, ship, ram, target, crews[target.index], harms[target.index], damage, percent, table)
        beak.locked = roll(ref, ship, LOCK, 6) <= size.lock_in_6


@phase_if("touching")
def lock_together(
    ref: Referee, ships: Each[Ship], ways: Each[Way], beaks: Each[Beak], grapples: Each[Grapples]
) -> None:
    """After grappling. Each ship holds the other as if by one line, so they part at once only if both wish it."""
    for ship in ships:
        held = ways[ship.index].rammed if beaks[ship.index].locked else NOBODY
        if held != NOBODY:
            note(ref, LOCKED, ship, held)
        elif not grapples[ship.index].lines:
            for other in ships:
                rammer = beaks[other.index].locked and ways[other.index].rammed == ship.index
                if rammer and (held == NOBODY or prefers(ref.battle, ship, other, ships[held])):
                    held = other.index
        if held != NOBODY:
            ours = grapples[ship.index]
            ours.target, ours.lines, ours.gear = held, max(1, ours.lines), Gear.GRAPPLES
    mark_lashed(ways, grapples)
