"""Running a stretch of compiled phases over the batch, with one call from Python.

It takes a few battles at a time through the whole stretch, so that their state stays in the processor's cache. A
phase is compiled, or loaded, only when some battle first has work for it.
"""

from collections.abc import Sequence

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.kernel import entry_point, inlined
from navalsim.engine.phase import CompiledPhase
from navalsim.engine.pointers import call_loop, integer_at
from navalsim.engine.records import I64, Each, Record

SHIPS_A_TILE = 256
_DONE, _FAILED = -1, -2


class Step(Record):
    loop: I64  # its address; 0 until it is compiled
    slots: I64  # the address of its arrays' addresses and lengths
    first_gate: I64
    last_gate: I64


class Watch(Record):
    """A `Gate`, as the bytes to look at."""

    address: I64
    stride: I64
    each_battle: I64
    width: I64
    least: I64


class Stretch:
    """Some compiled phases, bound to one batch's arrays."""

    def __init__(self, batch: Batch, phases: Sequence[CompiledPhase]) -> None:
        self.phases, self.ships, self.battles = phases, batch.ships, len(batch)
        self.steps = np.zeros(len(phases), Step.dtype)
        self.slots = [batch.slots(step.kinds) for step in phases]
        watches: list[tuple[int, ...]] = []
        for number, (step, slots) in enumerate(zip(phases, self.slots, strict=True)):
            gates = [batch[gate.record][gate.field] for gate in step.gates]
            self.steps[number] = step.loaded_address, slots.ctypes.data, len(watches), len(watches) + len(gates)
            for gate, column in zip(step.gates, gates, strict=True):
                each_battle = batch.ships if column.ndim == 2 else 1
                watches.append(
                    (column.ctypes.data, gate.record.dtype.itemsize, each_battle, column.itemsize, gate.least)
                )
        self.watches = np.array(watches, Watch.dtype)

    def run(self) -> None:
        first, step, tile = 0, 0, max(1, SHIPS_A_TILE // self.ships)
        while True:
            stop, first, step = _drive(self.steps, self.watches, self.ships, self.battles, tile, first, step)
            if stop == _DONE:
                return
            if stop == _FAILED:
                raise IndexError(f"{self.phases[step].name} went outside an array, or overflowed a field")
            self.steps["loop"][step] = self.phases[step].address()


@entry_point
def _drive(
    steps: Each[Step], watches: Each[Watch], ships: int, battles: int, tile: int, first: int, step: int
) -> tuple[int, int, int]:
    """From this battle and step on. Gives why it stopped, and where."""
    while first < battles:
        last = min(first + tile, battles)
        while step < len(steps):
            ours = steps[step]
            awake = ours.first_gate == ours.last_gate
            for gate in range(ours.first_gate, ours.last_gate):
                awake = awake or _opens(watches[gate], first, last)
            if awake and not ours.loop:
                return 0, first, step
            if awake and call_loop(ours.loop, ours.slots, ships, first, last):
                return _FAILED, first, step
            step += 1
        first, step = last, 0
    return _DONE, first, step


@inlined
def _opens(watch: Watch, first: int, last: int) -> bool:
    address, stride, least = watch.address, watch.stride, watch.least
    for offset in range(first * watch.each_battle * stride, last * watch.each_battle * stride, stride):
        if watch.width == 1:
            value = integer_at(address, offset, np.int8)
        elif watch.width == 2:
            value = integer_at(address, offset, np.int16)
        else:
            value = integer_at(address, offset, np.int32)
        if value >= least:
            return True
    return False
