"""The event loop: one round at a time, for every battle in the batch."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from navalsim.engine.batch import Batch, Kind, State
from navalsim.engine.checking import doubt_in_hand, doubting
from navalsim.engine.core import BattleState
from navalsim.engine.dice import shake
from navalsim.engine.driver import Stretch
from navalsim.engine.modes import Mode, mode_in_hand, preferring
from navalsim.engine.phase import Phase, ScalarPhase, phase
from navalsim.engine.remarks import Remark

INTERPRETED_PACE = 5_000  # ship-rounds a second, roughly
# In ship-rounds, played or expected.
REPAYS_LOADING, REPAYS_COMPILING = 3_000, 50_000
ROUNDS_AHEAD = 40


@phase
def end_round(battle: BattleState) -> None:
    """The last phase of the set-up and of every round. Until now, rules could still see a battle just decided."""
    if battle.decided:
        battle.over = True
    else:
        battle.round += 1
        battle.quiet += 1
        shake(battle)


def mode_for(batch: Batch) -> Mode:
    """Bulk waits for compiled code. One watched battle never does, nor do the playouts that its captains make."""
    if not batch.watched:
        return Mode.COMPILED if mode_in_hand() in (None, Mode.COMPILED) else Mode.BACKGROUND
    expected = int(batch[BattleState]["ship_rounds"][0]) + ROUNDS_AHEAD * batch.ships
    return (
        Mode.BACKGROUND
        if expected >= REPAYS_COMPILING
        else Mode.CACHED
        if expected >= REPAYS_LOADING
        else Mode.INTERPRETED
    )


def prepare(phases: Iterable[Phase], checked: bool = False) -> bool:
    """Have these phases compiled in the background, on every core. True if they are ready now."""
    from navalsim.engine.compiler import library

    return library.prepare(phases, checked or bool(doubt_in_hand()))


def run_phases(batch: Batch, phases: Iterable[Phase]) -> None:
    run_steps(batch, steps_for(batch, phases))


def steps_for(batch: Batch, phases: Iterable[Phase]) -> list[Stretch | Phase]:
    """The phases, with each run of scalar ones bound to the batch as a stretch."""
    steps: list[Stretch | Phase] = []
    wanted = (step for step in phases if batch.watched or not isinstance(step, Remark))
    for scalar, group in itertools.groupby(wanted, lambda step: isinstance(step, ScalarPhase)):
        alike: tuple[Any, ...] = tuple(group)
        if scalar and alike not in batch.stretches:
            batch.stretches[alike] = Stretch(batch, alike)
        steps += [batch.stretches[alike]] if scalar else alike
    return steps


def run_steps(batch: Batch, steps: Iterable[Stretch | Phase]) -> None:
    with preferring(mode_for(batch)), doubting(batch.doubt):
        for step in steps:
            if isinstance(step, Stretch):
                step.run()
                if batch.watched:
                    batch.read_journal()
            else:
                step.rule(batch)


def play_out(
    fresh: Iterator[State], common: dict[Kind, object], phases: Sequence[Phase], kept: Sequence[Kind]
) -> Iterator[State]:
    """Play battles to their ends, and yield the `kept` records of those that finish, in no set order.

    The first state sets the size of the batch. Later ones take the places that finished battles leave, so that a few
    long battles never have the loop to themselves until the very end. It yields every round, if only an empty state.
    """
    batch = Batch(next(fresh), common)
    waiting, used = next(fresh, None), 0
    gone = np.zeros(len(batch), np.bool_)
    nothing = batch.take(np.zeros(0, np.intp), kept)
    steps = steps_for(batch, phases)
    while len(batch):
        run_steps(batch, steps)
        over = batch[BattleState]["over"].copy()
        # Moving battles about has a price of its own, so it waits until it is worth paying.
        if np.count_nonzero(over) * 12 < len(batch):
            yield nothing
            continue
        yield batch.take(np.flatnonzero(over & ~gone), kept)
        places = np.flatnonzero(over)
        while len(places) and waiting is not None:
            count = min(len(places), len(waiting) - used)
            batch.put(places[:count], waiting, used)
            places, used = places[count:], used + count
            if used == len(waiting):
                waiting, used = next(fresh, None), 0
        gone[:] = False
        gone[places] = True
        if len(places) * 3 > len(batch):
            batch = batch.without(places)
            gone, steps = np.zeros(len(batch), np.bool_), steps_for(batch, phases)
