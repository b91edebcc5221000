"""Phases: the steps of a round. A phase names the records that it needs in its annotations, and is handed them.

    @phase
    def steer(ref: Referee, ship: Ship, orders: Orders, ships: Each[Ship], table: Sailing) -> None: ...

| annotation            | what it is handed                                                       |
|-----------------------|-------------------------------------------------------------------------|
| `Referee`             | the battle's dice and journal                                           |
| a `BattleRecord`      | that battle's                                                           |
| a `ShipRecord`        | one ship's. A phase that asks for any runs for each ship, of any fate   |
| `Each[a ShipRecord]`  | all of that battle's ships'                                             |
| `Each[a Shared]`      | the array that serves the whole batch                                   |
| a `Table`             | that table of the rulebook                                              |

`@phase_in_action` is for a rule that only a ship in action follows. It is not run for the others.

Rules must not depend on the order in which ships are visited: read the others, but write only to this one, or add
to a total that a later phase reads.
"""

import copy
import inspect
from collections.abc import Callable
from typing import Any, get_args

import numpy as np
from attrs import frozen

from navalsim.engine import pointers
from navalsim.engine.batch import Batch, Kind
from navalsim.engine.core import Battle, Ship, in_action
from navalsim.engine.journal import Entry, Referee
from navalsim.engine.kernel import address_of, inlined
from navalsim.engine.records import I32, BattleRecord, Shared, ShipRecord, Table


class Phase:
    """A step of a round, and the records that it uses."""

    def __init__(self, rule: Callable[..., None], kinds: tuple[Kind, ...]) -> None:
        self.name = rule.__name__
        self.rule = rule
        self.kinds = kinds

    def __repr__(self) -> str:
        return f"<phase {self.name}>"


@frozen
class Gate:
    """A field of a record having reached some value."""

    record: type[ShipRecord] | type[BattleRecord]
    field: str
    least: int = 1


class Roster(Shared):
    """Working space: the ships that may still be in action, in the battles that the driver has in hand."""

    battle: I32
    ship: I32  # her place in `Batch.flat`

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return battles * ships


class CompiledPhase(Phase):
    """A scalar rule, and a compiled loop that takes it through each battle that is not over."""

    def __init__(self, rule: Callable[..., None], only_if: str | None = None, rostered: bool = False) -> None:
        self._wanted = [parameter.annotation for parameter in inspect.signature(rule).parameters.values()]
        self._only_if, self.rostered = only_if, rostered
        self._compiled: list[int] = []  # shared with its copies
        self.gates: tuple[Gate, ...] = (Gate(Battle, only_if),) if only_if else ()
        named = (Entry if wanted is Referee else _kind_of(wanted) for wanted in self._wanted)
        self._used = tuple(dict.fromkeys((Battle, *((Ship, Roster) if rostered else ()), *named)))
        super().__init__(rule, self._used)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CompiledPhase) and (self.rule, self.gates) == (other.rule, other.gates)

    def __hash__(self) -> int:
        return hash(self.rule)

    def asleep_until(self, *gates: Gate) -> "CompiledPhase":
        """A copy that may be passed over while none of the gates is open. It must do nothing then in any case."""
        sleeper = copy.copy(self)
        sleeper.gates = gates
        sleeper.kinds = tuple(dict.fromkeys((*self.kinds, *(gate.record for gate in gates))))
        return sleeper

    @property
    def loaded_address(self) -> int:
        return self._compiled[0] if self._compiled else 0

    def address(self) -> int:
        """Of the compiled loop, which is loaded or compiled now if it has not been."""
        if not self._compiled:
            scope: dict[str, Any] = {f"kind{place}": kind.dtype for place, kind in enumerate(self.kinds)}
            scope |= {**vars(pointers), "__name__": self.rule.__module__, "int64": np.int64}
            scope |= {"rule": inlined(self.rule), "Referee": Referee, "in_action": in_action}
            exec(compile(self._loop_source(), inspect.getfile(self.rule), "exec"), scope)
            self._compiled.append(address_of(scope[f"{self.name}_loop"], pointers.LOOP))
        return self._compiled[0]

    def _loop_source(self) -> str:
        """`slots` holds the address and the length of each of `kinds`."""
        lines = [f"def {self.name}_loop(slots, ships, first, last):"]
        for place, kind in enumerate(self._used):
            lines.append(f"    at{place} = integer_at(slots, {16 * place}, int64)")
            if not issubclass(kind, ShipRecord | BattleRecord | Table):
                length = f"integer_at(slots, {16 * place + 8}, int64)"
                lines.append(f"    all{place} = records_at(at{place}, 0, {length}, kind{place})")
        call = f"rule({', '.join(map(self._argument, self._wanted))})"
        if self.rostered:
            loop = f"""
    for place in range(first, last):
        b, s = record_at(at2, place, kind2).battle, record_at(at2, place, kind2).ship
        battle = record_at(at0, b, kind0)
        if in_action(record_at(at1, s, kind1)) and not battle.over:
            {call}
"""
        else:
            each_ship = any(isinstance(wanted, type) and issubclass(wanted, ShipRecord) for wanted in self._wanted)
            loop = f"""
    for b in range(first, last):
        battle = record_at(at0, b, kind0)
        if {f"battle.{self._only_if} and " if self._only_if else ""}not battle.over:
            {"for s in range(b * ships, b * ships + ships):" if each_ship else "if True:"}
                {call}
"""
        return "\n".join(lines) + loop

    def _argument(self, wanted: Any) -> str:
        if wanted is Referee:
            return f"Referee(battle, all{self.kinds.index(Entry)})"
        kind = _kind_of(wanted)
        place = self.kinds.index(kind)
        if issubclass(kind, ShipRecord):
            return (
                f"record_at(at{place}, s, kind{place})"
                if kind is wanted
                else f"records_at(at{place}, b * ships, ships, kind{place})"
            )
        if issubclass(kind, BattleRecord | Table):
            return f"record_at(at{place}, {'b' if issubclass(kind, BattleRecord) else 0}, kind{place})"
        return f"all{place}"


def _kind_of(annotation: Any) -> Kind:
    kind: Kind = (*get_args(annotation), annotation)[0]
    return kind


def phase(rule: Callable[..., None]) -> CompiledPhase:
    """Make a compiled phase of a scalar rule."""
    return CompiledPhase(rule)


def phase_in_action(rule: Callable[..., None]) -> CompiledPhase:
    """Make a compiled phase that runs for each ship in action."""
    return CompiledPhase(rule, rostered=True)


def phase_if(flag: str) -> Callable[[Callable[..., None]], CompiledPhase]:
    """Make a compiled phase that runs only in battles where this field of `Battle` is set."""
    return lambda rule: CompiledPhase(rule, flag)


def array_phase(*kinds: Kind) -> Callable[[Callable[[Batch], None]], Phase]:
    """Make a phase of a numpy rule that uses these records. It must leave alone battles that are `over`."""
    return lambda rule: Phase(rule, kinds)
