"""Whom an order means, among the ships close by."""

from navalsim.engine.core import Battle, Ship, is_foe, range_to
from navalsim.engine.kernel import kernel
from navalsim.engine.records import Each
from navalsim.rulebooks.orders import ANYONE, NOBODY
from navalsim.rules.ranks import Rank, nearest_foe


@kernel
def foe_within(battle: Battle, ship: Ship, order: int, ships: Each[Ship], ranks: Each[Rank], hexes: int) -> int:
    """The enemy named, or the nearest if any will do; NOBODY if she is farther off than this."""
    meant = nearest_foe(battle, ship, ships, ranks) if order == ANYONE else order
    return meant if meant >= 0 and is_foe(ship, ships[meant]) and range_to(ship, ships[meant]) <= hexes else NOBODY
