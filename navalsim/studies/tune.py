"""What would make it fair, or less deadly?"""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Unpack

from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.studies.cells import Cell, Settings, Subject, cell_of
from navalsim.studies.lab import Lab, Run, Running, check_battles
from navalsim.studies.measures import Measure, measure_named, score
from navalsim.studies.readings import Reading, readings_of
from navalsim.studies.result import Data, Result
from navalsim.studies.values import Span, alike, labels_for, span_in, values_in

USUAL_BATTLES = 10_000
USUAL_TOLERANCE = 0.02  # two points of a share, or 2% of an amount
_SURVEY = 7  # values tried across the whole span, since a measure need not rise or fall all the way
_FINEST = 1_000  # a span of fractions is searched to this part of its width


@frozen(kw_only=True, repr=False)
class Tuning(Result):
    """Its `table` has a line for each value tried, and last the best one again on fresh dice."""

    cell: Cell
    path: str
    measure: Measure
    target: float
    tolerance: float
    trials: list[Reading]  # in order of value
    check: Reading | None  # None if the study was stopped

    @property
    def best(self) -> Reading:
        return _nearest(self.trials, self.target)

    @property
    def outcome(self) -> str:
        """`found`; `unconfirmed` by the fresh dice; `between` two neighbouring values; `out of reach`; or `stopped`."""
        if self.check is None or self.run.stopped:
            return "stopped"
        if abs(self.check.mean().value - self.target) <= self.tolerance:
            return "found"
        if abs(self.best.mean().value - self.target) <= self.tolerance or not self.check.mean().excludes(self.target):
            return "unconfirmed"
        return "between" if self.crossing else "out of reach"

    @property
    def value(self) -> Any:
        """The value that meets the target, or None if there is none."""
        return self.best.cell.labels[self.path] if self.outcome == "found" else None

    @property
    def crossing(self) -> tuple[Reading, Reading] | None:
        return _crossing(self.trials, self.target)

    def records(self) -> list[Data]:
        return [reading.record(self.run) for reading in (*self.trials, *([self.check] if self.check else []))]

    def summary(self) -> Data:
        return self.run.summary() | {
            "name": self.cell.setup.name,
            "path": self.path,
            "measure": self.measure.name,
            "target": self.target,
            "tolerance": self.tolerance,
            "outcome": self.outcome,
            "found": self.outcome == "found",
            "value": self.value,
            "nearest": self.best.cell.labels[self.path],
            "confirmed": self.check and self.check.mean().summary(),
            "trials": self.records(),
        }


@checked
def tune(
    *scenario: Subject,
    vary: Mapping[str, str | tuple[Any, ...] | Sequence[Any]],
    measure: str | None = None,
    target: float | None = None,
    tolerance: float | None = None,
    battles: int = USUAL_BATTLES,
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Tuning:
    """Find the value of one path that brings a measure to a target. By default, make both sides win equally often.

    `vary` gives the path a tuple `(low, high)` to search, or a list of values in order. A side's name as the `measure`
    means its win rate.
    """
    settings = settings_with(settings, running.get("modules"))
    check_battles(battles)
    if len(vary) != 1:
        raise InputError(f"tune varies one path, not {len(vary)}")
    ((path, given),) = vary.items()
    if isinstance(given, tuple) and not (len(given) == 2 and all(type(end) in (int, float) for end in given)):
        raise InputError(f"{path}: a tuple is two numbers, (low, high); give other values as a list")
    span = span_in(given) if isinstance(given, str) else Span(*sorted(given)) if isinstance(given, tuple) else None
    values = _survey(span) if span else values_in(given)
    base = cell_of(scenario, rules, {**(settings or {}), path: values[0]})

    def cell_at(value: Any, label: Any) -> Cell:
        return base.changed({path: value}).labelled(**{path: label, "dice": "search"})

    cells = alike(list(map(cell_at, values, labels_for(values))))
    wanted, target, tolerance = _aim(cells[0], measure, target, tolerance)
    inputs = {"vary": {path: values}, "measure": wanted.name, "target": target, "battles": battles}
    with Lab("tune", base.inputs() | inputs, base.setup.files, running) as lab:
        trials, checks = readings_of(lab.play(cells, range(battles)), [wanted]), []
        while span and not lab.stopped and (middle := _middle(trials, target, span, path)) is not None:
            trials += readings_of(lab.play([cell_at(middle, middle)], range(battles)), [wanted])
            trials.sort(key=lambda trial: trial.cell.labels[path])
        if not lab.stopped:
            best, fresh = _nearest(trials, target).cell, battles + battles % 2
            again = best.labelled(**{**best.labels, "dice": "fresh"})
            checks = readings_of(lab.play([again], range(fresh, fresh + battles)), [wanted])

    def report(run: Run) -> Tuning:
        aim: dict[str, Any] = {"path": path, "measure": wanted, "target": target, "tolerance": tolerance}
        return Tuning(run=run, cell=base, trials=trials, check=checks[0] if checks else None, **aim)

    return lab.conclude(report)


def _aim(cell: Cell, name: str | None, target: float | None, tolerance: float | None) -> tuple[Measure, float, float]:
    if name is None and len(cell.sides) != 2:
        raise InputError("with more than two sides, say whose win rate to tune with --side, or give a --measure")
    measure = score(cell.sides, 0, cell.parties) if name is None else measure_named(name, cell)
    if target is None and not measure.name.endswith(("_wins", "_score")):
        raise InputError(f"give a --target for {measure.title}")
    target = 1 / len(cell.sides) if target is None else target
    if not (math.isfinite(target) and 0 <= target <= (1 if measure.whole else math.inf)):
        kind = "a share from 0 to 1, such as 0.5 or 50%" if measure.whole else "a number from 0 up"
        raise InputError(f"the target for {measure.title} must be {kind}, not {target:g}")
    tolerance = USUAL_TOLERANCE * (1 if measure.whole else target) if tolerance is None else tolerance
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance must be a number from 0 up, not {tolerance:g}")
    return measure, target, tolerance


def _rounding(span: Span) -> Callable[[float], float]:
    if isinstance(span.low, int) and isinstance(span.high, int):
        return round
    places = -math.floor(math.log10((span.high - span.low or 1) / _FINEST))
    return lambda value: float(min(span.high, max(span.low, round(value, places))))


def _survey(span: Span) -> list[float]:
    step = (span.high - span.low) / (_SURVEY - 1)
    return sorted(set(map(_rounding(span), (span.low + place * step for place in range(_SURVEY)))))


def _nearest(trials: Sequence[Reading], target: float) -> Reading:
    return min(trials, key=lambda trial: abs(trial.mean().value - target))


def _crossing(trials: Sequence[Reading], target: float) -> tuple[Reading, Reading] | None:
    """Neighbouring trials on either side of the target: of several such, the pair that comes nearest to it."""
    gaps = {trial: trial.mean().value - target for trial in trials}
    pairs = [(one, other) for one, other in pairwise(trials) if gaps[one] * gaps[other] < 0]
    return min(pairs, key=lambda pair: min(abs(gaps[trial]) for trial in pair), default=None)


def _middle(trials: Sequence[Reading], target: float, span: Span, path: str) -> float | None:
    """The next value to try: halfway across the crossing, until there is nothing between its ends."""
    if (crossing := _crossing(trials, target)) is None:
        return None
    low, high = (trial.cell.labels[path] for trial in crossing)
    return middle if low < (middle := _rounding(span)((low + high) / 2)) < high else None
