"""Does a verdict hold however the ships are fought, and what are the odds if both sides choose well?"""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from attrs import frozen

from navalsim.errors import InputError
from navalsim.scenario.model import DOCTRINES
from navalsim.studies.cells import Cell
from navalsim.studies.dispatch import pieces_of
from navalsim.studies.fairness import Verdict
from navalsim.studies.lab import Lab, Run
from navalsim.studies.measures import measured, wins
from navalsim.studies.result import Data
from navalsim.studies.statistics import RISK, Estimate, Moments

Pairing = tuple[str, str]  # each side's doctrine
PAIRINGS: list[Pairing] = list(product(DOCTRINES, DOCTRINES))
HOLDS, REVERSED, NOT_SETTLED = "holds", "is reversed", "not settled"
_SHARE, _FEWEST = 10, 200  # each pairing first plays a tenth of the study's battles, but no fewer than this
_LOOKS = (1, 4, 16)  # and so many times that while it is in doubt
_RARE = 0.05  # a side that won no battle, and surely wins fewer than this, is taken never to win


@frozen
class Doctrines:
    """Each side's wins in every pairing, and the verdict that they test.

    The verdict is that side `favourite` is the stronger; or else that the fight is fair `within` so much. With
    neither, there is no verdict to test.
    """

    wins: dict[Pairing, Moments]
    favourite: int | None
    within: float | None = None

    def score(self, pairing: Pairing, risk: float = RISK) -> Estimate:
        """The first side's."""
        return self.wins[pairing].difference(0, 1, risk=risk).scaled(0.5, 0.5)

    def _sure_score(self, pairing: Pairing) -> Estimate:
        """So wide that luck alone would rarely mislead in any pairing, at any look."""
        return self.score(pairing, RISK / len(PAIRINGS) / len(_LOOKS))

    def leader(self, pairing: Pairing) -> int | None:
        score = self._sure_score(pairing)
        return int(score.value < 0.5) if score.excludes(0.5) else None

    def _standing(self, pairing: Pairing) -> str:
        """One pairing is enough to reverse a verdict, so they share that risk. All must agree for it to hold, so each
        may take the whole of that one."""
        if self.favourite is None and self.within is None:
            return NOT_SETTLED
        sure, likely = self._sure_score(pairing), self.score(pairing, RISK / len(_LOOKS))
        worst = HOLDS
        for side in (0, 1) if self.favourite is None else (self.favourite,):
            other = self.wins[pairing].mean(1 - side)
            # A side that runs gives up the field, which says nothing of its strength.
            if pairing[side] == "runner" or (not other.value and other.high < _RARE):
                continue
            least = 0.5 - (self.within or 0)
            if (1 - sure.low if side else sure.high) < least:
                return REVERSED
            if (1 - likely.high if side else likely.low) <= least:
                worst = NOT_SETTLED
        return worst

    def standing(self, word: str) -> list[Pairing]:
        return [pairing for pairing in self.wins if self._standing(pairing) == word]

    @property
    def verdict(self) -> str:
        if self.standing(REVERSED):
            return REVERSED
        return HOLDS if len(self.standing(HOLDS)) == len(PAIRINGS) else NOT_SETTLED

    def in_doubt(self) -> list[Pairing]:
        """Those in which more battles might settle the verdict."""
        testable = self.favourite is not None or self.within is not None
        return self.standing(NOT_SETTLED) if testable and self.verdict == NOT_SETTLED else []

    def best_play(self) -> tuple[Estimate, list[dict[str, float]]]:
        """The first side's score if both choose as well as they can, and how often each chooses each doctrine.

        No score can fall when a pairing's rises, so the tables of every pairing's bounds give its bounds.
        """
        from navalsim.studies.best_play import best_mix

        sure = [[self._sure_score((ours, theirs)) for theirs in DOCTRINES] for ours in DOCTRINES]
        tables = [
            np.array([[getattr(score, end) for score in row] for row in sure]) for end in ("value", "low", "high")
        ]
        mixes = best_mix(tables[0])[0], best_mix(1 - tables[0].T)[0]
        chosen = [{name: share for name, share in zip(DOCTRINES, mix.tolist(), strict=True) if share} for mix in mixes]
        return Estimate(*(best_mix(table)[1] for table in tables)), chosen

    def at_stake_in_best_play(self) -> list[Pairing]:
        """A chosen doctrine, and each answer to it that may be the best."""
        value, (ours, theirs) = self.best_play()
        scores = {pairing: self._sure_score(pairing) for pairing in self.wins}
        return [
            pairing
            for pairing, score in scores.items()
            if (pairing[0] in ours and score.low < value.value) or (pairing[1] in theirs and score.high > value.value)
        ]

    def summary(self, run: Run, cells: dict[Pairing, Cell]) -> Data:
        sides, lines = cells[PAIRINGS[0]].sides, [self._line(pairing, cells[pairing], run) for pairing in self.wins]
        best_play = None
        if len(self.wins) == len(PAIRINGS):
            score, mixes = self.best_play()
            choices = [{"name": name, "doctrines": mix} for name, mix in zip(sides, mixes, strict=True)]
            best_play = {"score": score.summary(), "sides": choices}
        return {
            "verdict": self.verdict,
            "holds": self.verdict == HOLDS,
            "agree": sum(self.leader(pairing) == self.favourite for pairing in self.wins),
            "reversed": len(self.standing(REVERSED)),
            "in_doubt": len(self.standing(NOT_SETTLED)),
            "best_play": best_play,
            "safest": [self._safest(side, name) for side, name in enumerate(sides)],
            "pairings": lines,
        }

    def _line(self, pairing: Pairing, cell: Cell, run: Run) -> Data:
        moments, leader = self.wins[pairing], self.leader(pairing)
        return {
            "doctrines": list(pairing),
            "battles": moments.battles,
            "sides": [{"name": name} | moments.mean(side).summary("rate") for side, name in enumerate(cell.sides)],
            "score": self.score(pairing).summary(),
            "favourite": None if leader is None else cell.sides[leader],
            "verdict": self._standing(pairing),
            "command": run.command(cell, 0),
        }

    def _safest(self, side: int, name: str) -> Data:
        """The doctrine that does best against the enemy's best answer to it."""
        worst: dict[str, float] = {}
        for pairing in self.wins:
            worst[pairing[side]] = min(abs(side - self.score(pairing).value), worst.get(pairing[side], 1))
        doctrine = max(worst, key=worst.__getitem__)
        return {"name": name, "doctrine": doctrine, "worst_score": worst[doctrine]}


def settle(doctrines: Doctrines, battles: int, play: Callable[[Sequence[Pairing], int], bool]) -> None:
    """Play every pairing, and then more of those that matter. `play` brings each up to so many, or gives False."""
    first = max(min(battles + battles % 2, _FEWEST), battles // _SHARE // 2 * 2)
    wanted = PAIRINGS
    for look in _LOOKS:
        if not (wanted and play(wanted, look * first)):
            return
        again = {*doctrines.in_doubt(), *(doctrines.at_stake_in_best_play() if look == 1 else ())}
        wanted = [pairing for pairing in PAIRINGS if pairing in again]


def doctrine_cells(cell: Cell) -> dict[Pairing, Cell]:
    if len(cell.sides) != 2:
        raise InputError(f"--every-doctrine needs two sides, and this scenario has {len(cell.sides)}")
    return {
        pairing: cell.changed(
            {f"sides.{side}.doctrine.name": name for side, name in zip(cell.sides, pairing, strict=True)}
        ).labelled(**{f"{side}_doctrine": name for side, name in zip(cell.sides, pairing, strict=True)})
        for pairing in PAIRINGS
    }


def play_doctrines(
    lab: Lab, cells: dict[Pairing, Cell], battles: int, verdict: Verdict, precision: float | None
) -> Doctrines | None:
    doctrines = Doctrines({}, verdict.favourite, precision if verdict.word == "balanced" else None)
    measures = [wins(cells[PAIRINGS[0]].sides, side) for side in range(2)]
    pairing_of = {cell: pairing for pairing, cell in cells.items()}

    def play(pairings: Sequence[Pairing], total: int) -> bool:
        left = {each: range(doctrines.wins[each].battles if each in doctrines.wins else 0, total) for each in pairings}
        pieces = (piece for each, numbers in left.items() for piece in pieces_of([cells[each]], numbers))
        for cell, rows in lab.play_pieces(pieces, sum(map(len, left.values()))):
            moments = doctrines.wins.setdefault(pairing_of[cell], Moments(cell.unit, 2, crossed=True))
            moments.add(measured(measures, rows))
        return not lab.stopped

    settle(doctrines, battles, play)
    return doctrines if doctrines.wins else None
