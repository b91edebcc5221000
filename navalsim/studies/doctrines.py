"""Does a verdict hold however the ships are fought?"""

from itertools import product

from attrs import frozen

from navalsim.errors import InputError
from navalsim.scenario.model import DOCTRINES
from navalsim.studies.cells import Cell
from navalsim.studies.fairness import Verdict, verdict_of
from navalsim.studies.lab import Lab, Run
from navalsim.studies.measures import measured, wins
from navalsim.studies.result import Data
from navalsim.studies.statistics import RISK, Moments

_SHARE, _FEWEST = 10, 200  # each pairing plays a tenth of the study's battles, but no fewer than this


@frozen
class Doctrines:
    """Each side's wins, for every pairing of doctrines."""

    pairings: dict[Cell, Moments]

    def summary(self, run: Run, overall: Verdict) -> Data:
        sides = next(iter(self.pairings)).sides
        lines = [self._line(cell, moments, run) for cell, moments in self.pairings.items()]
        favourite = sides[overall.best] if overall.word == "favoured" else None
        # A side that runs gives up the field, which says nothing of its strength.
        against = [
            line
            for line in lines
            if line["favourite"] not in (None, favourite)
            and line["doctrines"][1 - sides.index(line["favourite"])] != "runner"
        ]
        return {
            "holds": not against,
            "agree": sum(line["favourite"] == favourite for line in lines),
            "reversed": len(against),
            "safest": [self._safest(lines, side, name) for side, name in enumerate(sides)],
            "pairings": lines,
        }

    def _line(self, cell: Cell, moments: Moments, run: Run) -> Data:
        verdict = verdict_of(moments, 2, risk=RISK / len(self.pairings))  # so that luck alone reverses none
        return {
            "doctrines": list(cell.labels.values()),
            "battles": moments.battles,
            "sides": [{"name": name} | moments.mean(side).summary("rate") for side, name in enumerate(cell.sides)],
            "score": moments.difference(0, 1).scaled(0.5, 0.5).summary(),
            "favourite": cell.sides[verdict.best] if verdict.word == "favoured" else None,
            "command": run.command(cell, 0),
        }

    @staticmethod
    def _safest(lines: list[Data], side: int, name: str) -> Data:
        """The doctrine that does best against the enemy's best answer to it."""
        worst: dict[str, float] = {}
        for line in lines:
            own, score = line["doctrines"][side], abs(side - line["score"]["value"])
            worst[own] = min(score, worst.get(own, 1))
        doctrine = max(worst, key=worst.__getitem__)
        return {"name": name, "doctrine": doctrine, "worst_score": worst[doctrine]}


def doctrine_cells(cell: Cell) -> list[Cell]:
    if len(cell.sides) != 2:
        raise InputError(f"--every-doctrine needs two sides, and this scenario has {len(cell.sides)}")
    return [
        cell.changed(
            {f"sides.{side}.doctrine.name": name for side, name in zip(cell.sides, pairing, strict=True)}
        ).labelled(**{f"{side}_doctrine": name for side, name in zip(cell.sides, pairing, strict=True)})
        for pairing in product(DOCTRINES, repeat=2)
    ]


def play_doctrines(lab: Lab, cells: list[Cell], battles: int) -> Doctrines | None:
    measures = [wins(cells[0].sides, side) for side in range(2)]
    pairings: dict[Cell, Moments] = {}
    for cell, rows in lab.play(cells, range(max(min(battles, _FEWEST), battles // _SHARE // 2 * 2))):
        pairings.setdefault(cell, Moments(cell.unit, 2, crossed=True)).add(measured(measures, rows))
    return Doctrines(pairings) if pairings else None
