"""What beats what?"""

from collections.abc import Sequence
from itertools import permutations
from typing import Unpack

import numpy as np
from attrs import frozen

from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.rulebook.rulebook import Rulebook
from navalsim.studies.cells import Settings
from navalsim.studies.fleets import Roster, fleets_of, one_sided
from navalsim.studies.lab import Lab, Running, check_battles
from navalsim.studies.measures import measures_named
from navalsim.studies.ratings import ratings
from navalsim.studies.readings import Reading, readings_of
from navalsim.studies.result import Data, Result
from navalsim.studies.statistics import RISK, Blocks, jackknife

USUAL_BATTLES = 1_000
USUAL_MEASURES = ("Blue_score", "Blue_wins", "Red_wins", "draws", "unfinished", "rounds")


@frozen(kw_only=True, repr=False)
class Matrix(Result):
    """Its `table` has a line for each pair of fleets."""

    book: Rulebook
    readings: list[Reading]

    @property
    def fleets(self) -> list[str]:
        return list(dict.fromkeys(fleet for reading in self.readings for fleet in fleets_of(reading.cell)))

    def records(self) -> list[Data]:
        return [reading.record(self.run) for reading in self.readings]

    def scores(self) -> dict[tuple[str, str], float]:
        """The first fleet's score against the second: as Blue, if the pair was played both ways."""
        played = {fleets_of(reading.cell): reading.mean().value for reading in self.readings}
        return {(red, blue): 1 - score for (blue, red), score in played.items()} | played

    def ratings(self) -> list[Data]:
        """Strongest first. A lead of 100 is a score of 64%, and one of 400 is 91%."""
        fleets = self.fleets
        meetings = np.zeros((len(self.readings), len(fleets)))
        for meeting, reading in zip(meetings, self.readings, strict=True):
            meeting[list(map(fleets.index, fleets_of(reading.cell)))] = 1, -1
        blocks = [reading.blocks for reading in self.readings]
        rated = jackknife(blocks, lambda halves, battles: ratings(meetings, halves / 2, battles))
        scores = self.scores()
        lines = [
            {"fleet": fleet, **rating.summary("rating")}
            | {"mean_score": float(np.mean([score for (own, _), score in scores.items() if own == fleet]))}
            for fleet, rating in zip(fleets, rated, strict=True)
        ]
        return sorted(lines, key=lambda line: -line["rating"])

    def cycles(self) -> list[Data]:
        """Each beats the next, and the last the first; most marked first. Luck alone would rarely show even one."""
        wins: dict[tuple[str, str], list[float]] = {}  # how surely the first beats the second, in each meeting
        for reading in self.readings:
            (blue, red), score = fleets_of(reading.cell), reading.mean(risk=RISK / len(self.readings))
            wins.setdefault((blue, red), []).append(score.value if score.low > 0.5 else 0)
            wins.setdefault((red, blue), []).append(1 - score.value if score.high < 0.5 else 0)
        beats = {pair: sum(scores) / len(scores) for pair, scores in wins.items() if all(scores)}
        found = [
            ([beats[a, b], beats[b, c], beats[c, a]], [a, b, c])
            for a, b, c in permutations(self.fleets, 3)
            if a < b and a < c and (a, b) in beats and (b, c) in beats and (c, a) in beats
        ]
        return [{"fleets": fleets, "scores": scores} for scores, fleets in sorted(found, key=lambda c: -min(c[0]))]

    def summary(self) -> Data:
        found = {"fleets": self.fleets, "ratings": self.ratings(), "cycles": self.cycles(), "pairs": self.records()}
        return self.run.summary() | {"rules": self.book.name} | found


@checked
def matrix(
    *fleets: str,
    battles: int = USUAL_BATTLES,
    measures: Sequence[str] = (),
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Matrix:
    """Play every pair of these fleets, or of the rules' types, `battles` times."""
    settings = settings_with(settings, running.get("modules"))
    check_battles(battles, Blocks.FEWEST_BATTLES)
    roster = Roster(fleets, rules, settings)
    cells = roster.cells(one_sided(roster.settings, running.get("bots")))
    wanted = measures_named([*USUAL_MEASURES, *measures], cells[0])
    with Lab("matrix", roster.inputs() | {"battles": battles}, roster.files, running) as lab:
        readings = readings_of(lab.play(cells, range(battles)), wanted)
    return lab.conclude(lambda run: Matrix(run=run, book=roster.book, readings=readings))
