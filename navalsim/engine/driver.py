"""Running a stretch of scalar phases over a batch, interpreted or compiled."""

import weakref
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from navalsim.engine import interpreter
from navalsim.engine.batch import Batch, Kind
from navalsim.engine.checking import doubt_in_hand
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.journal import Entry, Referee
from navalsim.engine.modes import Mode, mode_in_hand
from navalsim.engine.phase import ScalarPhase, kind_of
from navalsim.engine.records import BattleRecord, ShipRecord, Table

if TYPE_CHECKING:
    from navalsim.engine.compiler.tiles import Tiles


class Stretch:
    """Some scalar phases, bound to one batch's arrays."""

    def __init__(self, batch: Batch, phases: Sequence[ScalarPhase]) -> None:
        self.batch, self.phases = weakref.proxy(batch), phases  # a cycle would keep its arrays in memory
        self._compiled: dict[bool, Tiles] = {}

    def run(self) -> None:
        mode = mode_in_hand() or Mode.INTERPRETED
        if mode is Mode.INTERPRETED:
            for step in self._steps:
                step.run(range(len(self.batch)))
        else:
            for place, battles in self._tiles(bool(doubt_in_hand())).run(mode):
                self._steps[place].run(battles)

    def _tiles(self, checked: bool) -> "Tiles":
        if checked not in self._compiled:
            from navalsim.engine.compiler.tiles import Tiles

            self._compiled[checked] = Tiles(self.batch, self.phases, checked)
        return self._compiled[checked]

    @cached_property
    def _steps(self) -> list["_Interpreted"]:
        return [_Interpreted(self.batch, step) for step in self.phases]


class _Interpreted:
    """One phase, run as Python."""

    def __init__(self, batch: Batch, phase: ScalarPhase) -> None:
        self.batch, self.phase = batch, phase
        self.battles, self.ships = self._views(BattleState), self._views(Ship)
        self.gates = [(batch[gate.record][gate.field], gate.least) for gate in phase.gates]
        self.arguments: dict[int, list[tuple[Any, ...]]] = {}  # by battle, for each call of the rule

    def run(self, battles: range) -> None:
        phase, ships = self.phase, self.batch.ships
        if self.gates and not any(
            column[battles.start : battles.stop].max(initial=0) >= least for column, least in self.gates
        ):
            return
        rule = interpreter.plain(phase.rule)
        for number in battles:
            battle = self.battles[number]
            if battle.over or (phase.only_if and not getattr(battle, phase.only_if)):
                continue
            if number not in self.arguments:
                self.arguments[number] = list(zip(*(self._handed(each, number) for each in phase.wanted), strict=True))
            for place, arguments in enumerate(self.arguments[number], number * ships):
                if not (phase.rostered and self.ships[place].fate):
                    rule(*arguments)

    def _handed(self, wanted: Any, number: int) -> Sequence[Any]:
        """One argument of the rule, for each of its calls in a battle."""
        ships, value = self.batch.ships, None
        if wanted is Referee:
            value = Referee(self.battles[number], self._views(Entry))
        elif issubclass(kind := kind_of(wanted), ShipRecord):
            value = self._views(kind)[number * ships : (number + 1) * ships]
            if kind is wanted:
                return list(value)
        elif issubclass(kind, BattleRecord | Table):
            value = self._views(kind)[number if issubclass(kind, BattleRecord) else 0]
        else:
            value = self._views(kind)
        return [value] * (ships if self.phase.each_ship else 1)

    def _views(self, kind: Kind) -> Any:
        if kind not in self.batch.views:
            self.batch.views[kind] = interpreter.views_of(self.batch.array_of(kind))
        return self.batch.views[kind]
