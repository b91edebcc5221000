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

Rules must not depend on the order in which ships are visited: read the others, but write only to this one, or add
to a total that a later phase reads.
"""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, get_args

from navalsim.engine.batch import Batch, Kind
from navalsim.engine.core import Battle, Ship
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import entry_point, inlined
from navalsim.engine.records import BattleRecord, ShipRecord


class Phase:
    """A rule that works on the batch's arrays with numpy."""

    def __init__(self, rule: Callable[..., None], kinds: tuple[Kind, ...]) -> None:
        self.name = rule.__name__
        self.rule = rule
        self.kinds = kinds

    def __call__(self, batch: Batch) -> None:
        self.rule(batch)

    def __repr__(self) -> str:
        return f"<phase {self.name}>"


class _CompiledPhase(Phase):
    """A scalar rule, and a compiled loop that takes it through every battle that is not over."""

    def __init__(self, rule: Callable[..., None], only_if: str | None) -> None:
        self._wanted = [parameter.annotation for parameter in inspect.signature(rule).parameters.values()]
        self._only_if = only_if
        named = ((*get_args(wanted), wanted)[0] for wanted in self._wanted if wanted is not Referee)
        super().__init__(rule, tuple(dict.fromkeys((Battle, Ship, *named))))

    def __call__(self, batch: Batch) -> None:
        if self not in batch.bound:
            arrays = (batch[kind] if kind in batch else batch.shared(kind) for kind in self.kinds)
            batch.bound[self] = (batch.journal, *arrays)
        self._loop(*batch.bound[self])

    @cached_property
    def _loop(self) -> Callable[..., None]:
        arguments = list(map(self._argument, self._wanted))
        each_ship = any(argument.endswith("[b, s]") for argument in arguments)
        source = f"""
def {self.name}_loop(journal, {", ".join(f"a{place}" for place in range(len(self.kinds)))}):
    for b in range(len(a0)):
        if {f"a0[b].{self._only_if} and " if self._only_if else ""}not a0[b].over:
            for s in range({"a1.shape[1]" if each_ship else 1}):
                rule({", ".join(arguments)})
"""
        scope: dict[str, Any] = {"rule": inlined(self.rule), "Referee": Referee, "__name__": self.rule.__module__}
        exec(compile(source, inspect.getfile(self.rule), "exec"), scope)
        loop: Callable[..., None] = entry_point(scope[f"{self.name}_loop"])
        return loop

    def _argument(self, wanted: Any) -> str:
        if wanted is Referee:
            return "Referee(a0[b], journal)"
        kind = (*get_args(wanted), wanted)[0]
        array = f"a{self.kinds.index(kind)}"
        if issubclass(kind, ShipRecord):
            return f"{array}[b, s]" if kind is wanted else f"{array}[b]"
        return f"{array}[b]" if issubclass(kind, BattleRecord) else array


def phase(rule: Callable[..., None]) -> Phase:
    """Make a compiled phase of a scalar rule."""
    return _CompiledPhase(rule, None)


def phase_if(flag: str) -> Callable[[Callable[..., None]], Phase]:
    """Make a compiled phase that runs only in battles where this field of `Battle` is set."""
    return lambda rule: _CompiledPhase(rule, flag)


def array_phase(*kinds: Kind) -> Callable[[Callable[[Batch], None]], Phase]:
    """Make a phase of a numpy rule that uses these records. It must leave alone battles that are `over`."""
    return lambda rule: Phase(rule, kinds)
