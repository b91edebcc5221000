"""Neutrals: how a side picks a quarrel with one, and how she is drawn into the fight."""

from navalsim.engine.core import BattleState, Fate, Orders, Ship, at_war, in_action, is_friend, is_meant, range_to
from navalsim.engine.journal import SHIP, Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe

PROVOKED = event("provoked", by=SHIP, side="sides", against="sides")


@inlined
def _leaves_alone(ship: Ship, other: Ship) -> bool:
    return not (is_friend(ship, other) or at_war(ship, other))


@kernel
def _break_peace(ships: Each[Ship], party: int, against: int) -> None:
    for ship in ships:
        if ship.party == party:
            ship.peace &= ~(1 << against)


@phase
def pick_quarrels(ships: Each[Ship], orders: Each[Orders]) -> None:
    """An order to attack a ship by name makes her side fair game for the whole of the attacker's."""
    for ship in ships:
        hers = orders[ship.index]
        for named in (hers.fire, hers.ram, hers.shear, hers.grapple, hers.board):
            if named >= 0 and in_action(ship) and in_action(ships[named]) and _leaves_alone(ship, ships[named]):
                _break_peace(ships, ship.party, ships[named].party)


@phase
def take_offence(
    ref: Referee, ships: Each[Ship], orders: Each[Orders], harms: Each[Harm], neighbours: Each[Neighbour]
) -> None:
    """Once the round's blows are struck, a side that was attacked is at war with the attacker's."""
    if ref.battle.quiet:
        return
    for ship in ships:
        for other in ships:
            hunted = in_action(other) and _leaves_alone(ship, other) and at_war(other, ship)
            if hunted and _attacks(ref.battle, other, ship, orders[other.index], harms[ship.index], ships, neighbours):
                _break_peace(ships, ship.party, other.party)
                note(ref, PROVOKED, ship, other.index, ship.side, other.side)


@kernel
def _attacks(
    battle: BattleState,
    ship: Ship,
    other: Ship,
    orders: Orders,
    harm: Harm,
    ships: Each[Ship],
    neighbours: Each[Neighbour],
) -> bool:
    """In a round with fighting: she has the other under her weapons, or lies alongside to ram, shear or grapple her."""
    apart, lost_now = range_to(ship, other), other.fate >= Fate.CRIPPLED and other.left == battle.round
    if apart > max(1, ship.reach) or not (in_action(other) or lost_now):
        return False
    if lost_now or harm.pending:
        return True
    for order in (orders.ram, orders.shear, orders.grapple, orders.board):
        if apart <= 1 and is_meant(order, ship, other):
            return True
    aimed = orders.fire == other.index or nearest_foe(battle, ship, ships, neighbours) == other.index
    return aimed and is_meant(orders.fire, ship, other) and apart <= (orders.within or apart)
