"""Who wins, how, and at what price?"""

from collections import Counter
from itertools import pairwise
from typing import Any, Unpack

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.scenario.fleets import fleet_text
from navalsim.studies.cells import Cell, Settings, Subject, cell_of
from navalsim.studies.conditions import parse_condition
from navalsim.studies.deciders import shares_of
from navalsim.studies.dispatch import pieces_of
from navalsim.studies.doctrines import PAIRINGS, Doctrines, Pairing, doctrine_cells, play_doctrines
from navalsim.studies.fairness import Looks, Verdict, looks_for, verdict_of
from navalsim.studies.lab import Lab, Run, Running, check_battles
from navalsim.studies.result import Data, Result
from navalsim.studies.rows import Rows, columns_of
from navalsim.studies.statistics import Moments, quantile
from navalsim.studies.tally import Tally

USUAL_BATTLES = 10_000


class Search:
    """The battles that meet a condition: how many, and the first few."""

    def __init__(self, condition: str, cell: Cell, limit: int) -> None:
        self.condition, self._test, self._limit = condition, parse_condition(condition, cell), limit
        self._columns = {name: columns_of(cell)[name] for name in ("battle", "winner", "reason", "cause", "rounds")}
        self.share = Moments(cell.unit)
        self.found: list[Data] = []

    def add(self, rows: Rows) -> None:
        matches = self._test(rows)
        self.share.add(matches)
        for row in rows[np.flatnonzero(matches)[: self._limit - len(self.found)]]:
            values = [(name, column.words, int(row[column.field])) for name, column in self._columns.items()]
            self.found.append({name: words.get(value) if words else value for name, words, value in values})


def _verdict_of(tally: Tally, looks: Looks | None) -> Verdict:
    return (looks.verdict if looks else verdict_of)(tally.wins, tally.cell.contenders)


@frozen(kw_only=True, repr=False)
class Balance(Result):
    """Its `table` has a line a side."""

    tally: Tally
    looks: Looks | None
    search: Search | None
    doctrines: Doctrines | None
    variants: dict[Pairing, Cell]

    @property
    def cell(self) -> Cell:
        return self.tally.cell

    @property
    def verdict(self) -> Verdict:
        return _verdict_of(self.tally, self.looks)

    @property
    def decided_by(self) -> dict[str, float]:
        return shares_of(self.tally.deciders, self.tally.battles)

    def records(self) -> list[Data]:
        tally, sides = self.tally, self.cell.sides
        return [
            {
                "name": name,
                "fleet": fleet_text(Counter(ship.type for ship in self.cell.setup.ships if ship.side == side)),
                "wins": tally.wins.totals[side],
                **tally.wins.mean(side).summary("rate"),
                "mean_casualties": tally.amounts.totals[1 + side] / tally.battles,
                "typical_casualties": quantile(tally.casualties[side], 0.5),
                "worst_tenth_casualties": quantile(tally.casualties[side], 0.9),
                "mean_damage": tally.amounts.totals[1 + len(sides) + side] / tally.battles,
                "mean_points": tally.points.totals[side] / tally.battles,
            }
            for side, name in enumerate(sides)
        ]

    def summary(self) -> Data:
        tally, sides, verdict = self.tally, self.cell.sides, self.verdict
        endings, position, upset = tally.endings(), tally.position(), tally.upset()
        alliances = [
            names for party in sorted(set(self.cell.parties)) if len(names := self.cell.setup.alliance(party)) > 1
        ]
        reasons: Counter[str] = Counter()
        causes: Counter[str] = Counter()
        for _, reason, cause, count in endings:
            reasons[reason] += count
            causes.update({cause: count} if cause else {})
        return self.run.summary() | {
            "name": self.cell.setup.name,
            "rules": self.cell.setup.book.name,
            "battles": tally.battles,
            "ship_rounds": tally.ship_rounds,
            "decided_by": self.decided_by,
            "swapped": self.cell.unit == 2,
            "verdict": verdict.word,
            "favourite": None if verdict.favourite is None else sides[verdict.favourite],
            "edge": verdict.edge.summary(),
            "precision": self.looks and self.looks.precision,
            "position": position and position.scaled(1, -0.5).summary(),
            "sides": self.records(),
            **({"alliances": alliances} if alliances else {}),
            "draws": tally.wins.totals[-2],
            "draw_rate": tally.wins.mean(-2).summary(),
            "unfinished": tally.wins.totals[-1],
            "unfinished_rate": tally.wins.mean(-1).summary(),
            "mean_rounds": tally.amounts.totals[0] / tally.battles,
            "rounds": {name: quantile(tally.lengths, share) for name, share in _QUANTILES.items()},
            "reasons": dict(reasons.most_common()),
            "causes": dict(causes.most_common()),
            "endings": [dict(zip(("winner", "reason", "cause", "battles"), line, strict=True)) for line in endings],
            "ships": self._ships(),
            "people": self._people(),
            "winds": self._winds(),
            "wind_matters": tally.wind_matters(),
            "typical": self._replay(tally.typical()),
            "upset": upset and {"winner": sides[upset[0]]} | self._replay(upset[1]),
            **({"find": self._found(self.search)} if self.search else {}),
            **({"doctrines": self.doctrines.summary(self.run, self.variants)} if self.doctrines else {}),
        }

    def _replay(self, battle: int) -> Data:
        return {"battle": battle, "command": self.run.command(self.cell, battle)}

    def _ships(self) -> list[Data]:
        return [
            {"name": ship.name, "side": self.cell.sides[ship.side], "type": ship.type}
            | {outcome: moments.mean(index).summary() for outcome, moments in self.tally.fates.items()}
            for index, ship in enumerate(self.cell.setup.ships)
        ]

    def _people(self) -> list[Data]:
        aboard = [(person.name, ship.name) for ship in self.cell.setup.ships for person in ship.people]
        return [
            {"name": name, "ship": ship}
            | {lot: moments.mean(place).summary() for lot, moments in self.tally.lots.items()}
            for place, (name, ship) in enumerate(aboard)
        ]

    def _winds(self) -> list[Data]:
        return [
            {
                "from": grid.COMPASS[wind],
                "battles": wins.battles,
                "sides": [
                    {"name": name} | wins.mean(side).summary("rate") for side, name in enumerate(self.cell.sides)
                ],
            }
            for wind, wins in sorted(self.tally.by_wind.items())
        ]

    def _found(self, search: Search) -> Data:
        battles = [line | self._replay(line["battle"]) for line in search.found]
        share = search.share.mean().summary("rate")
        return {"condition": search.condition, "matches": search.share.totals[0], **share, "battles": battles}


_QUANTILES = {"shortest": 0, "tenth": 0.1, "median": 0.5, "ninth_tenth": 0.9, "longest": 1}


@checked
def balance(
    *scenario: Subject,
    battles: int | None = None,
    precision: float | None = None,
    find: str | None = None,
    limit: int = 10,
    every_doctrine: bool = False,
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Balance:
    """Play a scenario, or two fleets, many times.

    With a `precision`, play until the fight is known to be fair or not to within it, or `battles` are used up.
    `find` lists the first `limit` battles that meet a condition. `every_doctrine` fights it in every manner as well.
    """
    settings = settings_with(settings, running.get("modules"))
    cell = cell_of(scenario, rules, settings)
    if battles is not None:
        check_battles(battles)
    looks = None if precision is None else looks_for(precision, battles)
    stops = looks.numbers if looks else [battles or USUAL_BATTLES]
    variants = doctrine_cells(cell) if every_doctrine else {}
    cell = cell.labelled(**dict.fromkeys(variants[PAIRINGS[0]].labels, "as given")) if variants else cell
    tally, search, doctrines = Tally(cell), None if find is None else Search(find, cell, max(0, limit)), None
    inputs: dict[str, Any] = {"scenario": cell.setup.document, "battles": stops[-1], "precision": precision}
    with Lab("balance", inputs | {"every_doctrine": every_doctrine}, cell.setup.files, running) as lab:
        stretches = (range(start, stop) for start, stop in pairwise([0, *stops]))
        pieces = (piece for stretch in stretches for piece in pieces_of([cell], stretch))
        for _, rows in lab.play_pieces(pieces, stops[-1]):
            tally.add(rows)
            if search:
                search.add(rows)
            if looks and tally.battles in stops and looks.settled(tally.wins, cell.contenders):
                break
        if variants and not lab.stopped:
            doctrines = play_doctrines(lab, variants, tally.battles, _verdict_of(tally, looks), precision)

    def report(run: Run) -> Balance:
        return Balance(run=run, tally=tally, looks=looks, search=search, doctrines=doctrines, variants=variants)

    return lab.conclude(report)
