"""What did my house rule change?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.scenario.setup import Setup
from navalsim.studies.cells import Cell, Settings, Subject, cell_of, typed
from navalsim.studies.dispatch import pieces_of
from navalsim.studies.fleets import Roster, fleets_of, one_sided
from navalsim.studies.lab import Lab, Run, Running, check_battles
from navalsim.studies.measures import Measure, measured, measures_named, usual_measures
from navalsim.studies.result import Data, Result
from navalsim.studies.rows import Rows
from navalsim.studies.statistics import RISK, Blocks, Estimate, Moments, jackknife
from navalsim.studies.values import alike

USUAL_BATTLES, USUAL_BATTLES_A_PAIR = 10_000, 1_000


def _in_effect(setup: Setup) -> object:
    """What a scenario comes to, however it was written."""
    terms = setup.wind, setup.berths, setup.map, setup.options, setup.sections, setup.max_rounds, setup.book.modules
    return setup.book.name, setup.document["tables"], setup.document["types"], setup.sides, setup.ships, terms


class Pairing:
    """A scenario before and after a change, battle by battle on the same dice."""

    def __init__(self, before: Cell, after: Cell, measures: Sequence[Measure]) -> None:
        self.before = before.labelled(variant="before", **before.labels)
        self.after = after.labelled(variant="after", **before.labels)
        self.measures = measures
        self.moments = Moments(max(before.unit, after.unit), 2 * len(measures), crossed=True)
        self.blocks = Blocks()  # of the change in the first measure
        self.turned = 0  # battles with another winner
        self.example: int | None = None  # the first of them
        self._same = _in_effect(before.setup) == _in_effect(after.setup)

    def add(self, before: Rows, after: Rows) -> None:
        old, new = (measured(self.measures, rows).astype(np.int64) for rows in (before, after))
        self.moments.add(np.hstack([old, new]))
        self.blocks.add(before["battle"], new[:, 0] - old[:, 0])
        turned = before["battle"][before["winner"] != after["winner"]]
        self.turned += len(turned)
        if self.example is None and len(turned):
            self.example = int(turned[0])

    def difference(self, place: int = 0, risk: float = RISK) -> Estimate:
        if self._same:
            return Estimate(0.0, 0.0, 0.0)
        return self.measures[place].difference(self.moments, len(self.measures) + place, place, risk)

    def records(self, run: Run, risk: float) -> list[Data]:
        labels = {name: label for name, label in self.before.labels.items() if name != "variant"}
        commands = {
            f"command_{name}": run.command(cell, self.example or 0)
            for name, cell in (("before", self.before), ("after", self.after))
        }
        return [
            labels
            | {"measure": measure.name, "battles": self.moments.battles}
            | measure.mean(self.moments, place).columns("before")
            | measure.mean(self.moments, len(self.measures) + place).columns("after")
            | self.difference(place).summary("difference")
            | {"clear": self.difference(place, risk).excludes(0), "turned": self.turned, **commands}
            for place, measure in enumerate(self.measures)
        ]


@frozen(kw_only=True, repr=False)
class Comparison(Result):
    """Its `table` has a line for each measure of each matchup. A difference is `clear` if it stands out among all."""

    change: str
    pairings: list[Pairing]
    matrix: bool

    def records(self) -> list[Data]:
        risk = RISK / len(self.pairings) / len(self.pairings[0].measures)
        return [line for pairing in self.pairings for line in pairing.records(self.run, risk)]

    def fleets(self) -> list[Data]:
        """In a matrix, the change in each fleet's mean score: greatest gain first."""
        pairs = [fleets_of(pairing.before) for pairing in self.pairings]
        fleets = list(dict.fromkeys(fleet for pair in pairs for fleet in pair))
        signs = np.array([[(blue == fleet) - (red == fleet) for blue, red in pairs] for fleet in fleets])
        weights = signs / np.abs(signs).sum(1)[:, None]
        blocks = [pairing.blocks for pairing in self.pairings]
        changes = jackknife(blocks, lambda halves, battles: weights @ (halves / 2 / np.maximum(1, battles)))
        lines = [{"fleet": fleet} | change.summary("difference") for fleet, change in zip(fleets, changes, strict=True)]
        return sorted(lines, key=lambda line: -line["difference"])

    def summary(self) -> Data:
        found = {"with": self.change, "differences": self.records()}
        return self.run.summary() | found | ({"fleets": self.fleets()} if self.matrix else {})


@checked
def compare(
    *scenario: Subject,
    with_settings: Settings | None = None,
    with_rules: Rules = None,
    with_modules: Sequence[str | Path] = (),
    matrix: bool = False,
    battles: int | None = None,
    measures: Sequence[str] = (),
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Comparison:
    """Play a scenario as it is and with a change, on the same dice.

    With `matrix`, more than two fleets or none, do so for every pair of the fleets, or of the rules' types.
    """
    settings = settings_with(settings, running.get("modules"))
    changes, house = settings_with(with_settings, with_modules), with_rules or None
    if not (changes or house):
        raise InputError("say what to compare it with: --with PATH=VALUE, --with house rules, or --with a rule module")
    matrix = matrix or len(scenario) not in (1, 2)
    battles = (USUAL_BATTLES_A_PAIR if matrix else USUAL_BATTLES) if battles is None else battles
    check_battles(battles, Blocks.FEWEST_BATTLES if matrix else 1)
    inputs: dict[str, Any]
    if matrix:
        roster = Roster(list(map(str, scenario)), rules, settings)
        changed = Roster(roster.fleets, house or rules, {**(settings or {}), **changes})
        cells = roster.cells(one_sided(changed.settings, running.get("bots")))
        inputs, names = roster.inputs() | {"with": changed.inputs()}, ["Blue_score", *measures]
    else:
        cells = [cell_of(scenario, rules, settings)]
        inputs = cells[0].inputs() | {"with": cells[0].changed(changes, house).setup.document}
        names = list(measures or [*usual_measures(cells[0].sides), "casualties"])
    variants = [alike([cell, cell.changed(changes, house)]) for cell in cells]
    wanted = measures_named(names, variants[0][0])
    pairings = [Pairing(before, after, wanted) for before, after in variants]
    files = [*pairings[0].before.setup.files, *pairings[0].after.setup.files]
    with Lab("compare", inputs | {"battles": battles}, files, running) as lab:
        _play(lab, pairings, battles)
    rules_told = house.get("name", "house rules") if isinstance(house, Mapping) else house
    settings_told = (f"{path}={typed(value)}" for path, value in (with_settings or {}).items())
    told = ", ".join([*([str(rules_told)] if house else []), *map(str, with_modules), *settings_told])
    done = [pairing for pairing in pairings if pairing.moments.battles]
    return lab.conclude(lambda run: Comparison(run=run, change=told, pairings=done, matrix=matrix), enough=done)


def _play(lab: Lab, pairings: list[Pairing], battles: int) -> None:
    by_cell = {pairing.before: pairing for pairing in pairings}
    pieces = (piece for pair in pairings for piece in pieces_of([pair.before, pair.after], range(battles)))
    played = lab.play_pieces(pieces, 2 * battles * len(pairings))
    for (cell, before), (_, after) in zip(played, played, strict=False):
        by_cell[cell].add(before, after)
