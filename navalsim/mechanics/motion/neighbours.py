"""Finding a ship's neighbours without looking at the whole fleet.

Ships are kept sorted along whichever of the grid's three axes they spread over most. Two ships are at least as far
apart as they are along any axis, so a ship's neighbours are close to her in that order.
"""

from navalsim.engine.core import BattleState, Ship, at_war, in_action, is_foe, range_to
from navalsim.engine.dice import lot
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, I32, Each, ShipRecord
from navalsim.rulebook.orders import NOBODY

NEAREST = purpose("nearest")
FEW = 16  # so few ships are not worth sorting
IN_SIGHT = 16  # hexes: beyond any weapon
FAR = 1 << 30


class Neighbour(ShipRecord):
    """`ship` and `along` describe the nth ship in order; `place` is where ship n stands in it."""

    along: I32
    ship: I16
    place: I16


@phase
def index_neighbours(ships: Each[Ship], neighbours: Each[Neighbour]) -> None:
    """Must follow anything that moves a ship. It also measures `Ship.foe_range`, which spares most searches."""
    if len(ships) > FEW:
        _sort(ships, neighbours)
    # Among a few ships every pair is measured anyway, so that a far enemy can be remembered too.
    horizon = IN_SIGHT if len(ships) > FEW else 127
    for ship in ships:
        ship.foe_range, ship.next_range, ship.foe = horizon, horizon, NOBODY
    for place in range(len(ships)):
        ship = ship_at(ships, neighbours, place)
        for later in range(place + 1, past(neighbours, place, IN_SIGHT) if in_action(ship) else 0):
            other = ship_at(ships, neighbours, later)
            if other.party != ship.party and (not ship.peace or at_war(ship, other) or at_war(other, ship)):
                apart = range_to(ship, other) + FAR * (not in_action(other))
                _sight(ship, other, apart)
                _sight(other, ship, apart)
    for ship in ships:
        if ship.peace and ship.foe != NOBODY and not at_war(ship, ships[ship.foe]):
            ship.foe, ship.next_range = NOBODY, ship.foe_range


@inlined
def _sight(ship: Ship, foe: Ship, apart: int) -> None:
    nearest, least, index = ship.foe, ship.foe_range, foe.index
    ship.foe, ship.foe_range = index if apart < least else NOBODY if apart == least else nearest, min(least, apart)
    ship.next_range = min(ship.next_range, max(least, apart))


@inlined
def past(neighbours: Each[Neighbour], place: int, hexes: int) -> int:
    """The first place after this one that is more than so many hexes on."""
    last = place if len(neighbours) > FEW else len(neighbours)
    while last < len(neighbours) and neighbours[last].along - neighbours[place].along <= hexes:
        last += 1
    return last


@kernel
def _sort(ships: Each[Ship], neighbours: Each[Neighbour]) -> None:
    spread_q = spread_r = spread_s = 0
    for ship in ships:
        dq, dr = ship.q - ships[0].q, ship.r - ships[0].r
        spread_q, spread_r, spread_s = spread_q + abs(dq), spread_r + abs(dr), spread_s + abs(dq + dr)
    with_q, with_r = spread_r < max(spread_q, spread_s), spread_q < max(spread_r, spread_s) or spread_q == spread_r
    # An insertion sort, as the order hardly changes from round to round.
    for sorted_so_far in range(len(ships)):
        index, place = neighbours[sorted_so_far].ship, sorted_so_far
        along = with_q * ships[index].q + with_r * ships[index].r
        while place and neighbours[place - 1].along > along:
            neighbours[place].along, neighbours[place].ship = neighbours[place - 1].along, neighbours[place - 1].ship
            place -= 1
        neighbours[place].along, neighbours[place].ship = along, index
    for place in range(len(ships)):
        neighbours[neighbours[place].ship].place = place


@inlined
def index_at(neighbours: Each[Neighbour], place: int) -> int:
    """The index of the ship at a place in the order."""
    return neighbours[place].ship if len(neighbours) > FEW else place


@inlined
def ship_at(ships: Each[Ship], neighbours: Each[Neighbour], place: int) -> Ship:
    return ships[index_at(neighbours, place)]


@inlined
def window(neighbours: Each[Neighbour], ship: Ship, hexes: int) -> tuple[int, int]:
    """The places, first and past the last, of all who may be within so many hexes. She is among them."""
    if len(neighbours) <= FEW:
        return 0, len(neighbours)
    first = home = int(neighbours[ship.index].place)
    while first > 0 and neighbours[home].along - neighbours[first - 1].along <= hexes:
        first -= 1
    return first, past(neighbours, home, hexes)


@inlined
def foes_within(neighbours: Each[Neighbour], ship: Ship, hexes: int) -> tuple[int, int]:
    """Like `window`, for her enemies in action alone. It is often known that there is none so near, or only one."""
    if ship.foe_range > hexes:
        return 0, 0
    if ship.next_range > hexes and ship.foe != NOBODY:
        return neighbours[ship.foe].place, neighbours[ship.foe].place + 1
    return window(neighbours, ship, hexes)


@inlined
def nearest_foe(battle: BattleState, ship: Ship, ships: Each[Ship], neighbours: Each[Neighbour]) -> int:
    """The nearest enemy in action, or NOBODY. A die settles a tie."""
    if ship.foe != NOBODY and in_action(ships[ship.foe]):
        return ship.foe
    return _sweep_for_foe(battle, ship, ships, neighbours)


@kernel
def _sweep_for_foe(battle: BattleState, ship: Ship, ships: Each[Ship], neighbours: Each[Neighbour]) -> int:
    best, least = NOBODY, FAR
    home = neighbours[ship.index].place
    for step in (-1, 1):
        place = home + step
        while 0 <= place < len(neighbours) and abs(neighbours[place].along - neighbours[home].along) <= least:
            other = ship_at(ships, neighbours, place)
            place += step
            apart = range_to(ship, other) if is_foe(ship, other) else FAR + 1
            if apart < least or (apart == least and prefers(battle, ship, other, ships[best])):
                best, least = other.index, apart
    return best


@kernel
def prefers(battle: BattleState, ship: Ship, one: Ship, other: Ship) -> bool:
    """Of two ships with nothing to choose between them, whether her die falls on the first."""
    return lot(battle, ship, one, NEAREST) > lot(battle, ship, other, NEAREST)


@kernel
def is_nearer(battle: BattleState, ship: Ship, one: Ship, ships: Each[Ship], best: int) -> bool:
    """Whether one ship is nearer to her than the best so far, who may be NOBODY. A die settles a tie."""
    if best == NOBODY:
        return True
    gain = range_to(ship, ships[best]) - range_to(ship, one)
    return gain > 0 or (gain == 0 and prefers(battle, ship, one, ships[best]))
