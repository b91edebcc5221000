"""What a ruleset hands the engine for one scenario."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import Factory, frozen

from navalsim.engine.batch import Kind, State
from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import Phase
from navalsim.engine.records import Ints
from navalsim.inputs.values import throw_of
from navalsim.rulebook.registry import part_of
from navalsim.scenario.setup import Setup


@frozen(kw_only=True)
class Plan:
    """Phases that the scenario cannot use are left out, and are then never compiled."""

    template: State  # one battle, before any die is rolled
    opening: Sequence[Phase]  # the set-up's dice
    lookout: Sequence[Phase]  # fills each ship's `View` for the captains, and changes nothing else
    round: Sequence[Phase]  # carries out the orders
    gauges: Sequence[Gauge]
    shared: dict[Kind, Ints] = Factory(dict)  # `Shared` arrays that hold the scenario's data
    specialists: Sequence[Phase] = ()  # orders that only this ruleset has, given after the captain's
    secrets: Sequence[Phase] = ()  # roll afresh what a `Viewpoint` side could not know


def plan_for(setup: Setup) -> Plan:
    plan: Plan = part_of(setup.book.name, "rules.round").plan(setup)
    return plan


def table_record(setup: Setup, kind: Kind) -> Any:
    """A `Table` record, filled from the rulebook."""
    entries = setup.book.tables[re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()]
    record = np.zeros(1, kind.dtype)[0]
    for name in kind.dtype.names or ():
        value = entries[name].value
        record[name] = throw_of(value) if isinstance(value, str) else value
    return record


def only(condition: object, *phases: Phase) -> tuple[Phase, ...]:
    return phases if condition else ()
