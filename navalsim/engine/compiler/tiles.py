"""Running a stretch of compiled phases over the batch, with one call from Python.

It takes a few battles at a time through the whole stretch, so that their state stays in the processor's cache. A
phase is compiled, or loaded, only when some battle first has work for it.
"""

from collections.abc import Sequence

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.compiler import loops
from navalsim.engine.compiler.kernels import compiled
from navalsim.engine.compiler.pointers import call_loop, integer_at
from navalsim.engine.core import Battle, Fate, Ship
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import Roster, ScalarPhase
from navalsim.engine.records import I64, Each, Record

SHIPS_A_TILE = 256
_DONE, _FAILED = -1, -2
_NOT_YET = -1


class Step(Record):
    loop: I64  # its address; 0 until it is compiled
    slots: I64  # the address of its arrays' addresses and lengths
    first_gate: I64
    last_gate: I64
    rostered: I64


class Watch(Record):
    """A `Gate`, as the bytes to look at."""

    address: I64
    stride: I64
    each_battle: I64
    width: I64
    least: I64


class Tiles:
    """Some compiled phases, bound to one batch's arrays."""

    def __init__(self, batch: Batch, phases: Sequence[ScalarPhase]) -> None:
        self.phases, self.tile = phases, max(1, SHIPS_A_TILE // batch.ships)
        self.arrays = batch[Battle], batch.flat(Ship), batch.shared(Roster)
        self.steps = np.zeros(len(phases), Step.dtype)
        self.slots = [
            np.array([(array.ctypes.data, array.size) for array in map(batch.array_of, step.used)], np.int64)
            for step in phases
        ]
        watches: list[tuple[int, ...]] = []
        for number, (step, slots) in enumerate(zip(phases, self.slots, strict=True)):
            gates = [batch[gate.record][gate.field] for gate in step.gates]
            first_gate, last_gate = len(watches), len(watches) + len(gates)
            self.steps[number] = loops.loaded_address(step), slots.ctypes.data, first_gate, last_gate, step.rostered
            for gate, column in zip(step.gates, gates, strict=True):
                each_battle = batch.ships if column.ndim == 2 else 1
                watches.append(
                    (column.ctypes.data, gate.record.dtype.itemsize, each_battle, column.itemsize, gate.least)
                )
        self.watches = np.array(watches, Watch.dtype)

    def run(self) -> None:
        first = step = 0
        while True:
            stop, first, step = compiled(_drive)(self.steps, self.watches, *self.arrays, self.tile, first, step)
            if stop == _DONE:
                return
            if stop == _FAILED:
                raise IndexError(f"{self.phases[step].name} went outside an array, or overflowed a field")
            self.steps["loop"][step] = loops.address(self.phases[step])


def _drive(
    steps: Each[Step],
    watches: Each[Watch],
    battles: Each[Battle],
    ships: Each[Ship],
    roster: Each[Roster],
    tile: int,
    first: int,
    step: int,
) -> tuple[int, int, int]:
    """From this battle and step on. Gives why it stopped, and where."""
    each_battle = len(ships) // max(1, len(battles))
    while first < len(battles):
        last, listed = min(first + tile, len(battles)), _NOT_YET
        while step < len(steps):
            ours = steps[step]
            awake = ours.first_gate == ours.last_gate
            for gate in range(ours.first_gate, ours.last_gate):
                awake = awake or _opens(watches[gate], first, last)
            if awake and not ours.loop:
                return 0, first, step
            if awake and ours.rostered and listed == _NOT_YET:
                listed = _call_the_roll(battles, ships, roster, each_battle, first, last)
            begin, end = (0, listed) if ours.rostered else (first, last)
            if awake and call_loop(ours.loop, ours.slots, each_battle, begin, end):
                return _FAILED, first, step
            step += 1
        first, step = last, 0
    return _DONE, first, step


@inlined
def _call_the_roll(
    battles: Each[Battle], ships: Each[Ship], roster: Each[Roster], each_battle: int, first: int, last: int
) -> int:
    """Who is out is hard for the processor to foresee, so it is asked once, without a branch. None of them returns."""
    listed = 0
    for battle in range(first, last):
        for ship in range(battle * each_battle, (battle + 1) * each_battle):
            entry = roster[np.uint64(listed)]
            entry.battle, entry.ship = battle, ship
            listed += (ships[np.uint64(ship)].fate <= Fate.AWAITED) & (not battles[np.uint64(battle)].over)
    return listed


@inlined
def _opens(watch: Watch, first: int, last: int) -> bool:
    start, count = watch.address + first * watch.each_battle * watch.stride, (last - first) * watch.each_battle
    if watch.width == 1:
        return _highest(start, count, watch.stride, np.int8) >= watch.least
    if watch.width == 2:
        return _highest(start, count, watch.stride, np.int16) >= watch.least
    return _highest(start, count, watch.stride, np.int32) >= watch.least


@inlined
def _highest(start: int, count: int, stride: int, kind: type) -> int:
    """Four runs side by side, which may overlap: the processor can then work on them all at once."""
    quarter = (count + 3) // 4
    rest = count - quarter
    second, third, fourth = rest // 3 * stride, 2 * rest // 3 * stride, rest * stride
    highest = 0
    for step in range(quarter):
        at = start + step * stride
        early = max(integer_at(at, 0, kind), integer_at(at, second, kind))
        highest = max(highest, max(early, max(integer_at(at, third, kind), integer_at(at, fourth, kind))))
    return highest
