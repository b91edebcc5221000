"""What does this number do?"""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, Unpack

from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.studies.cells import Cell, Settings, Subject, cell_of
from navalsim.studies.lab import Lab, Running, check_battles
from navalsim.studies.measures import measures_named, usual_measures
from navalsim.studies.readings import Reading, readings_of
from navalsim.studies.result import Data, Result
from navalsim.studies.values import MOST_SCENARIOS, alike, labels_for, values_in

USUAL_BATTLES = 2_000


@frozen(kw_only=True, repr=False)
class Sweep(Result):
    """Its `table` has a line for each value, or each pair of values."""

    cell: Cell
    axes: dict[str, list[Any]]
    readings: list[Reading]

    def records(self) -> list[Data]:
        return [reading.record(self.run) for reading in self.readings]

    def summary(self) -> Data:
        measures = [measure.name for measure in self.readings[0].measures]
        found = {"name": self.cell.setup.name, "vary": self.axes, "measures": measures, "points": self.records()}
        return self.run.summary() | found


@checked
def sweep(
    *scenario: Subject,
    vary: Mapping[str, str | Sequence[Any]],
    battles: int = USUAL_BATTLES,
    measures: Sequence[str] = (),
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Sweep:
    """Play the same `battles` at every value of one path, or every pair of values of two."""
    settings = settings_with(settings, running.get("modules"))
    check_battles(battles)
    if len(vary) not in (1, 2):
        raise InputError(f"a sweep varies one path or two, not {len(vary)}")
    values = {path: values_in(given) for path, given in vary.items()}
    if (count := math.prod(map(len, values.values()))) > MOST_SCENARIOS:
        raise InputError(f"{count:,} scenarios are more than the limit of {MOST_SCENARIOS:,}")
    base = cell_of(scenario, rules, {**(settings or {}), **{path: given[0] for path, given in values.items()}})
    axes = {path: labels_for(given) for path, given in values.items()}
    cells = [
        base.changed(dict(zip(values, combination, strict=True))).labelled(**dict(zip(axes, labels, strict=True)))
        for combination, labels in zip(product(*values.values()), product(*axes.values()), strict=True)
    ]
    cells = alike(cells)
    wanted = measures_named(measures or usual_measures(base.sides), cells[0])
    inputs = base.inputs() | {"vary": values, "battles": battles}
    with Lab("sweep", inputs, base.setup.files, running) as lab:
        readings = readings_of(lab.play(cells, range(battles)), wanted)
    return lab.conclude(lambda run: Sweep(run=run, cell=base, axes=axes, readings=readings))
