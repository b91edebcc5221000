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
from collections.abc import Callable, Hashable, Iterable
from typing import Any, get_args

from attrs import frozen

from navalsim.engine.batch import Batch, Kind
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.journal import Entry, Referee
from navalsim.engine.records import I32, BattleRecord, Shared, ShipRecord


class Phase:
    """A step of a round, and the records that it uses."""

    def __init__(self, rule: Callable[..., None], kinds: tuple[Kind, ...]) -> None:
        self.name = rule.__name__
        self.rule = rule
        self.kinds = kinds

    @property
    def key(self) -> Hashable:
        """Equal for phases that do the same, so that their scenarios can share a batch.

        A rule that a function makes afresh equals no other. If it depends only on that function's arguments, cache it.
        """
        return self.rule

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


class ScalarPhase(Phase):
    """A scalar rule, which the driver takes through each battle that is not over."""

    company: tuple["ScalarPhase", ...] = ()  # see `in_one_pass`

    def __init__(self, rule: Callable[..., None], only_if: str | None = None, rostered: bool = False) -> None:
        self.wanted = [parameter.annotation for parameter in inspect.signature(rule).parameters.values()]
        self.only_if, self.rostered = only_if, rostered
        self.each_ship = rostered or any(
            isinstance(each, type) and issubclass(each, ShipRecord) for each in self.wanted
        )
        self.gates: tuple[Gate, ...] = (Gate(BattleState, only_if),) if only_if else ()
        named = (Entry if wanted is Referee else kind_of(wanted) for wanted in self.wanted)
        self.used = tuple(dict.fromkeys((BattleState, *((Ship, Roster) if rostered else ()), *named)))
        super().__init__(rule, self.used)

    @property
    def key(self) -> Hashable:
        return self.rule, self.gates

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScalarPhase) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.rule)

    def asleep_until(self, *gates: Gate) -> "ScalarPhase":
        """A copy that may be passed over while none of the gates is open. It must do nothing then in any case."""
        sleeper = copy.copy(self)
        sleeper.gates = gates
        sleeper.kinds = tuple(dict.fromkeys((*self.kinds, *(gate.record for gate in gates))))
        return sleeper


def kind_of(annotation: Any) -> Kind:
    """The record that a parameter asks for, alone or as `Each`."""
    kind: Kind = (*get_args(annotation), annotation)[0]
    return kind


def phase(rule: Callable[..., None]) -> ScalarPhase:
    """Make a phase of a scalar rule."""
    return ScalarPhase(rule)


def phase_in_action(rule: Callable[..., None]) -> ScalarPhase:
    """Make a phase that runs for each ship in action."""
    return ScalarPhase(rule, rostered=True)


def phase_if(flag: str) -> Callable[[Callable[..., None]], ScalarPhase]:
    """Make a phase that runs only in battles where this field of `BattleState` is set."""
    return lambda rule: ScalarPhase(rule, flag)


def in_one_pass(*phases: ScalarPhase) -> tuple[ScalarPhase, ...]:
    """The same phases, to be compiled as one loop wherever they stand together. None may be `asleep_until`.

    Each battle goes through them all in turn, which changes nothing. But if all are for ships in action, each ship
    does. Then none may read of another ship what another of them writes, and only one may note events or roll dice.
    The interpreter still runs them apart, and so the tests of the eighth promise check this.
    """
    members = tuple(map(copy.copy, phases))
    for member in members:
        assert not member.gates or member.gates == (Gate(BattleState, member.only_if or ""),)
        member.company = phases
    return members


def passes_of(phases: Iterable[ScalarPhase]) -> list[tuple[ScalarPhase, ...]]:
    """The phases, in the groups that are compiled together."""
    passes: list[tuple[ScalarPhase, ...]] = []
    for step in phases:
        if passes and step.company and step.company[: len(passes[-1]) + 1] == (*passes[-1], step):
            passes[-1] += (step,)
        else:
            passes.append((step,))
    return passes


def array_phase(*kinds: Kind) -> Callable[[Callable[[Batch], None]], Phase]:
    """Make a phase of a numpy rule that uses these records. It must leave alone battles that are `over`."""
    return lambda rule: Phase(rule, kinds)
