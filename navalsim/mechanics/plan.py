"""What a ruleset gives for one scenario: its starting state, its phases and its gauges."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np
from attrs import Factory, frozen

from navalsim.engine.batch import Kind, State
from navalsim.engine.gauge import Counter, Gauge
from navalsim.engine.phase import Phase
from navalsim.engine.records import Ints, ShipRecord
from navalsim.inputs.names import snake_case
from navalsim.inputs.values import throw_of
from navalsim.mechanics.evidence import Evidence
from navalsim.rulebook.registry import part_of
from navalsim.scenario.setup import Setup

Phases = Sequence[Phase]
Field = tuple[type[ShipRecord], str]


@frozen(kw_only=True)
class Stages:
    """A ruleset's phases for one round, by the stage in which they run. `mechanics.round` adds the fixed parts."""

    helm: Phases = ()  # orders become each ship's heading and `Way`
    move: Phases = ()  # tows and currents have settled each ship's track, and she is about to sail it
    contact: Phases = ()  # ships have moved: collisions, rams and sheared oars
    board: Phases = ()
    fire: Phases = ()
    damage: Phases = ()  # the round's `Harm` is marked off, and timers run
    weather: Phases = ()  # the next round's wind
    end: Phases = ()  # the round has been judged, so `BattleState.decided` says whether it was the last


@frozen(kw_only=True)
class Plan:
    """A ruleset's part in one scenario. Phases that the scenario cannot use are left out, and so never compiled."""

    template: State  # one battle, before any die is rolled
    first_wind: Phases = ()  # rolled before the ships take their places
    opening: Phases  # the rest of the set-up
    lookout: Phases  # fills each ship's `View` for the captains, and changes nothing else
    stages: Stages  # carry out the orders
    gauges: Sequence[Gauge]
    shared: dict[Kind, Ints] = Factory(dict)  # `Shared` arrays that hold the scenario's data
    specialists: Phases = ()  # orders that only this ruleset has, given after the captain's
    before_captains: Phases = ()  # rule modules blank their orders, and give their advice
    secrets: Phases = ()  # roll afresh what a `Viewpoint` side could not know
    private: Sequence[Field] = ()  # besides gauges: what only her own people know, though she is in plain sight
    timers: Sequence[Field] = ()  # likewise, but others can tell whether it is 0
    pointers: Sequence[Field] = ()  # those that keep another ship's index from round to round
    counters: Mapping[str, Counter] = Factory(dict)  # what else a referee may change, by name
    turn_timer: Gauge | None = None  # the rounds until an ordered turn takes effect, where turns are not made at once
    hulless: Collection[int] = ()  # ships whose hull is for form's sake: a blow to it fells one of their people
    followers: Sequence[Callable[[Evidence], None]] = ()  # set what an old log's events tell, and its sheets do not


def plan_for(setup: Setup) -> Plan:
    plan: Plan = part_of(setup.book.name, "rules.round").plan(setup)
    for module in setup.book.modules:
        plan = module.rule.extend(plan, setup)
    return plan


def table_record(setup: Setup, kind: Kind) -> Any:
    """A `Table` record, filled from the rulebook."""
    entries = setup.book.tables[snake_case(kind.__name__)]
    record = np.zeros(1, kind.dtype)[0]
    for name in kind.dtype.names or ():
        value = entries[name].value
        record[name] = throw_of(value) if isinstance(value, str) else value
    return record


def only(condition: object, *phases: Phase) -> tuple[Phase, ...]:
    return phases if condition else ()
