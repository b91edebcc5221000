"""Handfuls of dice for rules that work on whole arrays. They are the same dice that `roll` gives."""

from typing import Any

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import EVERY, ROLLED, face_of
from navalsim.engine.kernel import entry_point, inlined
from navalsim.engine.records import Ints

_FETCHED = np.uint64(0)  # in place of a ship's key, which `_fetch` has already put in


@inlined
def _fetch(keys: Ints, battles: Any, ships: Any, who: Ints) -> None:
    """Each pool's battle and ship, as one key. In a loop of its own, the processor fetches many at once."""
    each_battle = len(ships) // len(battles)
    for pool in range(len(who)):
        keys[pool] = battles[who[pool] // each_battle].dice ^ ships[who[pool]].key


@entry_point
def _fill(
    faces: Ints, keys: Ints, battles: Any, ships: Any, who: Ints, counts: Ints, purpose: int, sides: int, first: int
) -> None:
    _fetch(keys, battles, ships, who)
    place = 0
    for pool in range(len(who)):
        for index in range(first, first + counts[pool]):
            faces[place] = face_of(keys[pool], _FETCHED, purpose, sides, index)
            place += 1


def roll_pools(batch: Batch, who: Ints, counts: Ints, purpose: int, sides: int, first: int = 0) -> Ints:
    """`counts[i]` dice for ship `who[i]` (a place in `batch.flat`), end to end. Their indexes run from `first`."""
    who, counts = np.ascontiguousarray(who, np.int64), np.ascontiguousarray(counts, np.int64)
    faces = np.empty(counts.sum(), np.int16)
    _fill(
        faces, np.empty(len(who), np.uint64), batch[BattleState], batch.flat(Ship), who, counts, purpose, sides, first
    )
    if batch.watched:
        rolls = [
            (ship, first + n) for ship, count in zip(who.tolist(), counts.tolist(), strict=True) for n in range(count)
        ]
        given = [die for die in batch.given if die.purpose == purpose]
        for place, (ship, index) in enumerate(rolls):
            matches = [die.face for die in given if die.ship in (EVERY, ship) and die.index in (EVERY, index)]
            if matches:
                faces[place] = min(max(matches[-1], 1), sides)
            batch.notes.append((ROLLED, ship, (purpose, index, 1, sides, int(faces[place]), bool(matches))))
    return faces


@entry_point
def _count(
    totals: Ints, keys: Ints, battles: Any, ships: Any, who: Ints, counts: Ints, purpose: int, scores: Ints, first: int
) -> None:
    _fetch(keys, battles, ships, who)
    for pool in range(len(who)):
        total = 0
        for index in range(first, first + counts[pool]):
            total += scores[face_of(keys[pool], _FETCHED, purpose, len(scores) - 1, index)]
        totals[pool] = total


def score_pools(batch: Batch, who: Ints, counts: Ints, purpose: int, scores: Ints, first: int = 0) -> Ints:
    """Roll as `roll_pools` does, and add up `scores[face]` for each pool. The die has `len(scores) - 1` sides."""
    if batch.watched:
        return sum_pools(scores.take(roll_pools(batch, who, counts, purpose, len(scores) - 1, first)), counts)
    who, counts = np.ascontiguousarray(who, np.int64), np.ascontiguousarray(counts, np.int64)
    totals = np.empty(len(who), np.int64)
    _count(
        totals, np.empty(len(who), np.uint64), batch[BattleState], batch.flat(Ship), who, counts, purpose, scores, first
    )
    return totals


def sum_pools(values: Ints, counts: Ints) -> Ints:
    """The sum of each pool's values, for values laid end to end as `roll_pools` lays its faces."""
    running = np.zeros(len(values) + 1, np.int64)
    np.cumsum(values, out=running[1:])
    ends = np.cumsum(counts)
    sums: Ints = running.take(ends) - running.take(ends - counts)
    return sums
