"""Pools of d10s, rolled as arrays over the batch, and the sets in them.

A rolled pool is a tally: one integer with four bits for each face, counting the dice that show it. Equal dice make a
set, as wide as their number and as high as their face.
"""

import functools
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import entry_point, inlined
from navalsim.engine.phase import Phase, array_phase
from navalsim.engine.pools import roll_pools
from navalsim.engine.records import I8, Flag, Ints, OrderRecord, ShipRecord

SIDES = 10


class Pool(IntEnum):
    """The first four are attacks."""

    PORT = 0
    STARBOARD = 1
    ARCHERS = 2
    MAGIC = 3
    HELM = 4
    SEAMANSHIP = 5
    ARTILLERIST = 6


ATTACKS, POOLS = 4, len(Pool)
_PURPOSES = {pool: purpose(f"{pool.name.lower()}_pool") for pool in Pool}


class OneRollOrders(OrderRecord):
    helm: I8
    aim: I8
    archers: I8
    stand_down: Flag


class Pools(ShipRecord):
    tally: Annotated[Ints, np.int64, POOLS]  # as last rolled
    dice: Annotated[Ints, np.int8, POOLS]  # waiting to be rolled


@inlined
def take_up(pools: Pools, pool: int, dice: int) -> None:
    """Have so many dice rolled when the pool's turn comes."""
    pools.dice[pool], pools.tally[pool] = max(0, dice), 0


@functools.cache
def rolling(*which: Pool) -> Phase:
    """A phase that rolls these pools for every ship that has taken them up."""

    def roll_dice_pools(batch: Batch) -> None:
        pools = batch.flat(Pools)
        for pool in which:
            dice = pools["dice"][:, pool].copy()
            if len(who := np.flatnonzero(dice != 0)):
                _tally(pools, pool.value, who, roll_pools(batch, who, dice.take(who), _PURPOSES[pool], SIDES))

    return array_phase(Pools)(roll_dice_pools)


@entry_point
def _tally(pools: Any, pool: int, who: Ints, faces: Ints) -> None:
    """Count up faces that lie end to end, and put the dice down."""
    first = 0
    for ship in who:
        tally, last = 0, first + pools[ship].dice[pool]
        for place in range(first, last):
            tally = with_die(tally, faces[place])
        pools[ship].tally[pool], pools[ship].dice[pool], first = tally, 0, last


@inlined
def showing(tally: int, height: int) -> int:
    return tally >> 4 * (height - 1) & 15


@inlined
def with_die(tally: int, height: int) -> int:
    return tally + (1 << 4 * (height - 1))


@inlined
def best_set(tally: int, difficulty: int) -> tuple[int, int]:
    """The width and height of the widest, then highest, set that is high enough. Width 0 if there is none."""
    best = 0
    for height in range(1, SIDES + 1):
        best = max(best, (showing(tally, height) << 4 | height) * (height >= difficulty))
    return (best >> 4, best & 15) if best >> 4 > 1 else (0, 0)


@inlined
def highest_waste(tally: int) -> int:
    """The highest die that matches no other; 0 if all are in sets."""
    waste = 0
    for height in range(1, SIDES + 1):
        waste = height if showing(tally, height) == 1 else waste
    return waste
