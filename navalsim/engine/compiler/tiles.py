"""Running a stretch of phases as compiled code, with one call from Python for as far as there is code."""

from collections.abc import Iterator, Sequence

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.compiler import library
from navalsim.engine.compiler.lines import failure_of
from navalsim.engine.compiler.routines import DRIVER, Cursor, Step, Watch, kinds_used, loop_of, slots_of
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.modes import Mode
from navalsim.engine.phase import Gate, Roster, ScalarPhase, passes_of

SHIPS_A_TILE = 256


class Tiles:
    """Some scalar phases, bound to one batch's arrays."""

    def __init__(self, batch: Batch, phases: Sequence[ScalarPhase], checked: bool) -> None:
        self.checked, self.phases, self.passes = checked, phases, passes_of(phases)
        self.loops = [loop_of(each, checked) for each in self.passes]
        self.tile, self.battles = max(1, SHIPS_A_TILE // batch.ships), len(batch)
        self.cursor, self.steps = np.zeros(1, Cursor.dtype), np.zeros(len(self.passes), Step.dtype)
        kinds, used = kinds_used(phases), list(map(kinds_used, self.passes))
        slots = np.reshape(slots_of([batch.array_of(kind).reshape(-1) for kind in kinds]), (-1, 2))
        self.slots = slots.take([kinds.index(kind) for some in used for kind in some], axis=0)
        watches: list[tuple[int, ...]] = []
        address = self.slots.ctypes.data
        for number, steps in enumerate(self.passes):
            gates = dict.fromkeys(gate for step in steps for gate in step.gates if all(each.gates for each in steps))
            self.steps[number] = (
                library.loaded_address(self.loops[number]),
                address,
                len(watches),
                len(watches) + len(gates),
                all(step.rostered for step in steps),
                all(step.only_if for step in steps),
            )
            address += len(used[number]) * self.slots.strides[0]
            watches += (_watch(batch, gate) for gate in gates)
        self.watches = np.array(watches, Watch.dtype)
        self.driven = slots_of(
            [self.cursor, self.steps, self.watches, batch[BattleState], batch.flat(Ship), batch.shared(Roster)]
        )

    def run(self, mode: Mode) -> Iterator[tuple[int, range]]:
        """Yields each phase that the mode finds no code for, with the battles that the caller must take through it."""
        if not (driver := library.address(DRIVER, mode)):
            if mode is Mode.BACKGROUND:
                library.prepare(self.phases, self.checked)
            yield from ((step, range(self.battles)) for step in range(len(self.phases)))
            return
        first = step = 0
        while True:
            self.cursor[0] = first, step, self.tile, 0
            library.run(driver, self.driven)
            first, step, _, failed = self.cursor.item()
            if failed:
                code, names = self.loops[step].code, " or ".join(each.name for each in self.passes[step])
                raise (code and failure_of(code, failed)) or IndexError(
                    f"{names} went outside an array, or overflowed a field"
                )
            if first >= self.battles:
                return
            wanted = self.loops[step]
            if mode is Mode.COMPILED and not library.address(wanted, Mode.BACKGROUND):
                # What wakes one rule often wakes the next: grapples lead to melees.
                library.guess(self.loops[step + 1 : step + 3])
            self.steps["loop"][step] = loop = library.address(wanted, mode)
            if not loop:
                before = sum(map(len, self.passes[:step]))
                for place in range(before, before + len(self.passes[step])):
                    yield place, range(first, min(first + self.tile, self.battles))
                step += 1


def _watch(batch: Batch, gate: Gate) -> tuple[int, ...]:
    column = batch[gate.record][gate.field]
    each_battle = batch.ships if column.ndim == 2 else 1
    return column.ctypes.data, gate.record.dtype.itemsize, each_battle, column.itemsize, gate.least
