"""Sea monsters: those that ram and may capsize a ship, and those that wrap her round and crush her."""

from navalsim.engine.core import Cause, Orders, Ship, in_action, is_meant, range_to
from navalsim.engine.dice import chance, throw
from navalsim.engine.journal import DAMAGES, SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.motion.neighbours import Neighbour
from navalsim.mechanics.motion.way import Held, Way
from navalsim.rulebook.orders import NOBODY

from .batteries import Battery
from .creatures import Attack, Creature, CreatureOrders, Monsters
from .leaks import capsize
from .quarry import foe_within

BLOW, CAPSIZE, GRIP, HACK = map(purpose, ("monster_blow", "monster_capsize", "monster_grip", "hack_free"))
BUTTED = event("monster_rammed", DAMAGES, target=SHIP, damage=int)
CAPSIZED = event("monster_capsized", target=SHIP, chance=int)
GRIPPED = event("monster_gripped", target=SHIP, arms=int, needed=int, first=bool)
HACKED = event("arms_hacked", by=SHIP, arms=int, left=int)
CRUSHED = event("monster_crushed", DAMAGES, target=SHIP, damage=int)
LET_GO = event("monster_let_go", target=SHIP)


@phase
def monsters_ram(
    ref: Referee,
    ship: Ship,
    creature: Creature,
    way: Way,
    batteries: Each[Battery],
    harms: Each[Harm],
    wounds: Each[Wounds],
    leaks: Each[Leaks],
    table: Monsters,
) -> None:
    """Only its first ram can capsize a ship."""
    if creature.attack != Attack.RAM:
        return
    target, way.rammed = way.rammed, NOBODY
    creature.recovering = max(0, creature.recovering - 1)
    if target == NOBODY:
        return
    damage = throw(ref, ship, BLOW, creature.blow)
    hurt_hull(harms[target], wounds[target], damage, Cause.MONSTER, 100)
    note(ref, BUTTED, ship, target, damage)
    if creature.capsize_percent and not (creature.has_rammed or leaks[target].creature):
        percent = max(0, creature.capsize_percent + table.capsize_percent[batteries[target].size])
        if chance(ref, ship, CAPSIZE, percent):
            capsize(leaks[target], harms[target], Cause.MONSTER)
            note(ref, CAPSIZED, ship, target, min(100, percent))
    creature.has_rammed, creature.recovering, ref.battle.quiet = True, table.recover_rounds, 0


@phase
def monsters_crush(
    ref: Referee,
    ship: Ship,
    creature: Creature,
    own: CreatureOrders,
    way: Way,
    ships: Each[Ship],
    orders: Each[Orders],
    neighbours: Each[Neighbour],
    harms: Each[Harm],
    wounds: Each[Wounds],
    table: Monsters,
) -> None:
    if creature.attack != Attack.CRUSH:
        return
    way.rammed = NOBODY
    order = own.attack if in_action(ship) and not orders[ship.index].flee else NOBODY
    prey = ships[creature.prey]
    if creature.holding and not (is_meant(order, ship, prey) and range_to(ship, prey) == 1):
        creature.holding = 0
        note(ref, LET_GO, ship, prey.index)
    if not creature.holding:
        chosen = foe_within(ref.battle, ship, order, ships, neighbours, 1)
        if chosen == NOBODY:
            return
        creature.prey, creature.gripped_rounds = chosen, 0
    _wrestle(ref, ship, creature, orders[creature.prey].cut, table)
    creature.gripped_rounds = min(creature.gripped_rounds + 1, 1_000) if creature.holding >= creature.arms_needed else 0
    if creature.gripped_rounds > creature.squeeze_rounds:
        damage = throw(ref, ship, BLOW, creature.blow)
        hurt_hull(harms[creature.prey], wounds[creature.prey], damage, Cause.MONSTER, 100)
        note(ref, CRUSHED, ship, creature.prey, damage)
    ref.battle.quiet = 0


@kernel
def _wrestle(ref: Referee, ship: Ship, creature: Creature, hacking: bool, table: Monsters) -> None:
    """The crew hacks at the arms that hold, while the free ones feel for a grip."""
    before, loosed, gained = creature.holding, 0, 0
    for arm in range(creature.arms):
        if arm >= before:
            gained += chance(ref, ship, GRIP, table.grip_percent, arm)
        elif hacking:
            loosed += chance(ref, ship, HACK, table.hack_percent, arm)
    creature.holding += gained - loosed
    if loosed:
        note(ref, HACKED, ship, creature.prey, loosed, creature.holding)
    if gained:
        note(ref, GRIPPED, ship, creature.prey, creature.holding, creature.arms_needed, not before)


@phase
def hold_fast(ships: Each[Ship], creatures: Each[Creature], ways: Each[Way]) -> None:
    """At the end of the round, so that a monster that has just died holds nobody."""
    for way in ways:
        way.held &= ~Held.SEIZED.value
    for ship in ships:
        if not in_action(ship):
            creatures[ship.index].holding = 0
        elif creatures[ship.index].holding:
            ways[creatures[ship.index].prey].held |= Held.SEIZED
