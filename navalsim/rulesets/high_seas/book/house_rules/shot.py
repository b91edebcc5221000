"""Round shot for the hull, chain for the rigging, and grape for the people."""

from navalsim.rules import Each, Ints, Orders, Rule, Ship, entry, is_foe, order, range_to
from navalsim.rulesets.high_seas.parts import Aim, Rig

rule = Rule()
ROUND, CHAIN, GRAPE = range(3)
STEP = 1  # hexes that a captain allows for the range to open before he fires
WORTH_STOPPING = 40  # percent of her rigging: with less, a ship that runs will be caught anyway


@rule.table
class Shot:
    chain_range: int = entry(6, "Hexes. Beyond it chain does nothing.", most=15)
    chain_percent: Ints = entry([10, 35, 75, 20], "Of a volley: hull, masts, rigging and people.", most=1_000)
    grape_range: int = entry(3, "Hexes. Beyond it grape does nothing.", most=15)
    grape_percent: Ints = entry([0, 0, 15, 220], "Of a volley: hull, masts, rigging and people.", most=1_000)


@rule.orders
class Loading:
    shot: int = order("What her engines fire.", choices=("round", "chain", "grape"), standing=True)


@rule.phase("fire", first=True)
def serve_out_shot(loading: Loading, aim: Aim, table: Shot) -> None:
    aim.special = loading.shot != ROUND
    if aim.special:
        chain = loading.shot == CHAIN
        aim.range = table.chain_range if chain else table.grape_range
        for part in range(4):
            aim.percent[part] = table.chain_percent[part] if chain else table.grape_percent[part]


@rule.habit
def choose_shot(ship: Ship, orders: Orders, loading: Loading, ships: Each[Ship], rigs: Each[Rig], table: Shot) -> None:
    """Grape at close quarters; chain to stop a beaten enemy from running, or a pursuer from following."""
    apart, aloft, beaten = 1_000, True, True
    for other in ships:
        if is_foe(ship, other) and (orders.fire < 0 or orders.fire == other.index):
            hexes, rig = range_to(ship, other), rigs[other.index]
            if hexes < apart:
                apart, aloft, beaten = hexes, True, True
            if hexes == apart:
                if other.creature:
                    return
                aloft = aloft and not rig.lowered and 100 * rig.rigging > WORTH_STOPPING * rig.rigging_full
                beaten = beaten and 2 * other.hull < other.hull_full and other.hull < ship.hull
    if apart + STEP <= table.chain_range and aloft and (beaten or orders.flee):
        loading.shot = CHAIN
    elif apart + STEP <= table.grape_range:
        loading.shot = GRAPE
