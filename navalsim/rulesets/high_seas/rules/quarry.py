"""Whom an order means, among the ships close by."""

from navalsim.engine.core import BattleState, Ship, is_foe, range_to
from navalsim.engine.kernel import kernel
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.rulebook.orders import ANYONE, NOBODY


@kernel
def foe_within(
    battle: BattleState, ship: Ship, order: int, ships: Each[Ship], neighbours: Each[Neighbour], hexes: int
) -> int:
    """The enemy named, or the nearest if any will do; NOBODY if she is farther off than this."""
    meant = nearest_foe(battle, ship, ships, neighbours) if order == ANYONE else order
    return meant if meant >= 0 and is_foe(ship, ships[meant]) and range_to(ship, ships[meant]) <= hexes else NOBODY
