"""Sea monsters: those that ram and may capsize a ship, and those that wrap her round and crush her."""

from navalsim.engine.core import Cause, Orders, Ship, in_action, is_meant, range_to
from navalsim.engine.dice import chance, throw
from navalsim.engine.journal import SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.rulebooks.orders import NOBODY
from navalsim.rules.batteries import Battery
from navalsim.rules.harm import Harm, Wounds, hurt_hull
from navalsim.rules.quarry import foe_within
from navalsim.rules.ranks import Rank
from navalsim.rules.sinking import Leaks, capsize
from navalsim.rules.swimmers import Attack, Monsters, Swimmer, SwimmerOrders
from navalsim.rules.way import Held, Way

BLOW, CAPSIZE, GRIP, HACK = map(purpose, ("monster_blow", "monster_capsize", "monster_grip", "hack_free"))
BUTTED = event("monster_rammed", target=SHIP, damage=int)
CAPSIZED = event("monster_capsized", target=SHIP, chance=int)
GRIPPED = event("monster_gripped", target=SHIP, arms=int, needed=int, first=bool)
HACKED = event("arms_hacked", by=SHIP, arms=int, left=int)
CRUSHED = event("monster_crushed", target=SHIP, damage=int)
LET_GO = event("monster_let_go", target=SHIP)


@phase
def monsters_ram(
    ref: Referee,
    ship: Ship,
    swimmer: Swimmer,
    way: Way,
    batteries: Each[Battery],
    harms: Each[Harm],
    wounds: Each[Wounds],
    leaks: Each[Leaks],
    table: Monsters,
) -> None:
    """Only its first ram can capsize a ship."""
    if swimmer.attack != Attack.RAM:
        return
    target, way.rammed = way.rammed, NOBODY
    swimmer.recovering = max(0, swimmer.recovering - 1)
    if target == NOBODY:
        return
    damage = throw(ref, ship, BLOW, swimmer.blow)
    hurt_hull(harms[target], wounds[target], damage, Cause.MONSTER, 100)
    note(ref, BUTTED, ship, target, damage)
    if swimmer.capsize_percent and not (swimmer.has_rammed or leaks[target].swims):
        percent = max(0, swimmer.capsize_percent + table.capsize_percent[batteries[target].size])
        if chance(ref, ship, CAPSIZE, percent):
            capsize(leaks[target], harms[target], Cause.MONSTER)
            note(ref, CAPSIZED, ship, target, min(100, percent))
    swimmer.has_rammed, swimmer.recovering, ref.battle.quiet = True, table.recover_rounds, 0


@phase
def monsters_crush(
    ref: Referee,
    ship: Ship,
    swimmer: Swimmer,
    own: SwimmerOrders,
    way: Way,
    ships: Each[Ship],
    orders: Each[Orders],
    ranks: Each[Rank],
    harms: Each[Harm],
    wounds: Each[Wounds],
    table: Monsters,
) -> None:
    if swimmer.attack != Attack.CRUSH:
        return
    way.rammed = NOBODY
    order = own.attack if in_action(ship) and not orders[ship.index].flee else NOBODY
    prey = ships[swimmer.prey]
    if swimmer.holding and not (is_meant(order, ship, prey) and range_to(ship, prey) == 1):
        swimmer.holding = 0
        note(ref, LET_GO, ship, prey.index)
    if not swimmer.holding:
        chosen = foe_within(ref.battle, ship, order, ships, ranks, 1)
        if chosen == NOBODY:
            return
        swimmer.prey, swimmer.gripped_rounds = chosen, 0
    _wrestle(ref, ship, swimmer, orders[swimmer.prey].cut, table)
    swimmer.gripped_rounds = min(swimmer.gripped_rounds + 1, 1_000) if swimmer.holding >= swimmer.arms_needed else 0
    if swimmer.gripped_rounds > swimmer.squeeze_rounds:
        damage = throw(ref, ship, BLOW, swimmer.blow)
        hurt_hull(harms[swimmer.prey], wounds[swimmer.prey], damage, Cause.MONSTER, 100)
        note(ref, CRUSHED, ship, swimmer.prey, damage)
    ref.battle.quiet = 0


@kernel
def _wrestle(ref: Referee, ship: Ship, swimmer: Swimmer, hacking: bool, table: Monsters) -> None:
    """The crew hacks at the arms that hold, while the free ones feel for a grip."""
    before, loosed, gained = swimmer.holding, 0, 0
    for arm in range(swimmer.arms):
        if arm >= before:
            gained += chance(ref, ship, GRIP, table.grip_percent, arm)
        elif hacking:
            loosed += chance(ref, ship, HACK, table.hack_percent, arm)
    swimmer.holding += gained - loosed
    if loosed:
        note(ref, HACKED, ship, swimmer.prey, loosed, swimmer.holding)
    if gained:
        note(ref, GRIPPED, ship, swimmer.prey, swimmer.holding, swimmer.arms_needed, not before)


@phase
def hold_fast(ships: Each[Ship], swimmers: Each[Swimmer], ways: Each[Way]) -> None:
    """At the end of the round, so that a monster that has just died holds nobody."""
    for way in ways:
        way.held &= ~Held.SEIZED.value
    for ship in ships:
        if not in_action(ship):
            swimmers[ship.index].holding = 0
        elif swimmers[ship.index].holding:
            ways[swimmers[ship.index].prey].held |= Held.SEIZED
