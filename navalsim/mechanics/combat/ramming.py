"""Ramming. Movement finds who strikes whom; this is what the blow does."""

from navalsim.engine.core import Cause, Ship, in_action
from navalsim.engine.dice import chance, throw
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import DAMAGES, SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import I32, Dice, Each, Flag, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull, share_of_hull
from navalsim.mechanics.motion.way import RAM, Refusal, Way, aspect, on_the_beam, refuse
from navalsim.rulebook.orders import NOBODY

RAM_DAMAGE, RAM_HOLDS = purpose("ram"), purpose("lost_ram")
RAMMED = event("rammed", DAMAGES, target=SHIP, where=("bow", "side", "stern"), damage=int, percent=int)
BACKED_OFF, LOST_RAM = event("backed_off"), event("lost_ram")


class Ramming(Table):
    damage_percent: Dice
    most_percent: I32
    side_crew_percent: I32
    side_rowers_percent: I32
    end_crew_percent: I32
    lost_ram_percent: I32


class Ram(ShipRecord):
    fitted: Flag
    buried: Flag  # in the ship that she struck last round


@inlined
def aim_ram(ref: Referee, ship: Ship, way: Way, ram: Ram, order: int, at_speed: bool, hindrance: int) -> None:
    """Have her ram whom the order means, or refuse it. `hindrance` is her ruleset's own reason against it, or 0."""
    reason = Refusal.NO_RAM.value if not ram.fitted else hindrance if hindrance or at_speed else Refusal.TOO_SLOW.value
    if reason:
        refuse(ref, ship, RAM, reason)
    else:
        way.ramming = order


@phase
def draw_out_rams(ref: Referee, ship: Ship, way: Way, ram: Ram, table: Ramming) -> None:
    """After the helm, before movement: a rammer who does not back off at once may leave her ram behind."""
    if ram.buried and in_action(ship):
        ram.buried = False
        if way.pace > 0 and not (way.driven or way.held or way.irons):
            note(ref, BACKED_OFF, ship)
        elif chance(ref, ship, RAM_HOLDS, table.lost_ram_percent):
            ram.fitted = False
            note(ref, LOST_RAM, ship)
        way.ramming = NOBODY


@phase_if("touching")
def drive_rams_home(
    ref: Referee,
    ship: Ship,
    way: Way,
    ram: Ram,
    ships: Each[Ship],
    crews: Each[Crew],
    harms: Each[Harm],
    wounds: Each[Wounds],
    table: Ramming,
) -> None:
    if way.rammed != NOBODY:
        target = ships[way.rammed]
        percent = throw(ref, ship, RAM_DAMAGE, table.damage_percent)
        damage = min(share_of_hull(percent, target), ship.hull_full * table.most_percent // 100)
        hurt_hull(harms[target.index], wounds[target.index], damage, Cause.RAM, 100)
        strike_home(ref, ship, ram, target, crews[target.index], harms[target.index], damage, percent, table)


@kernel
def strike_home(
    ref: Referee, ship: Ship, ram: Ram, target: Ship, crew: Crew, harm: Harm, damage: int, percent: int, table: Ramming
) -> None:
    """All that a ram does but the damage to the hull."""
    angle = aspect(target, ship)
    lost = (target.hands * (table.side_crew_percent if on_the_beam(angle) else table.end_crew_percent) + 50) // 100
    rowers = 0
    if on_the_beam(angle):
        # The rest of the loss falls on those on deck; when they are too few, on the benches too.
        least = max((target.hands * table.side_rowers_percent + 50) // 100, lost - (target.hands - crew.rowers))
        rowers = min(crew.rowers, lost, least)
    harm.rowers += rowers
    harm.deck_hands += lost - rowers
    harm.pending = ram.buried = True
    ref.battle.quiet = 0
    note(ref, RAMMED, ship, target.index, 1 if on_the_beam(angle) else 0 if abs(angle) < 4 else 2, damage, percent)


RAM_GAUGE = Gauge("ram", Ram, "fitted", words=("no", "yes"))
