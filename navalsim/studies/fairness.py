"""Whether a fight is fair, and when enough battles have been played to say."""

import math
from collections.abc import Sequence

from attrs import frozen

from navalsim.errors import InputError
from navalsim.studies.statistics import RISK, Estimate, Moments

Sides = int | Sequence[int]  # how many there are, or the numbers of those to compare


def _numbers(sides: Sides) -> Sequence[int]:
    return range(sides) if isinstance(sides, int) else sides


@frozen
class Verdict:
    """`edge` is half the gap between the best side's win rate and the worst's: 0.03 for 53% against 47%."""

    word: str  # balanced, favoured or undecided
    best: int
    worst: int
    edge: Estimate
    rivals: tuple[int, ...] = ()  # the sides that the best is not surely ahead of

    @property
    def favourite(self) -> int | None:
        """Among three sides or more, a fight can be unfair with no one favourite."""
        return self.best if self.word == "favoured" and not self.rivals else None


def verdict_of(wins: Moments, sides: Sides, within: float = 0, risk: float = RISK) -> Verdict:
    """Favoured if the edge is surely more than `within`; balanced if every edge is surely less."""
    ranked = sorted(_numbers(sides), key=lambda side: -wins.totals[side])
    risk /= max(1, math.comb(len(ranked), 2))  # the widest gap is picked from that many
    edge = wins.difference(ranked[0], ranked[-1], risk=risk).scaled(0.5)
    word = "favoured" if edge.low > within else "balanced" if max(edge.high, -edge.low) <= within else "undecided"
    rivals = tuple(side for side in ranked[1:] if wins.difference(ranked[0], side, risk=risk).low <= 0)
    return Verdict(word, ranked[0], ranked[-1], edge, rivals)


@frozen
class Looks:
    """The fixed battle numbers at which a study may stop. They share the 5% risk of a false verdict between them."""

    precision: float
    numbers: Sequence[int]

    def verdict(self, wins: Moments, sides: Sides) -> Verdict:
        return verdict_of(wins, sides, self.precision, RISK / len(self.numbers))

    def settled(self, wins: Moments, sides: Sides) -> bool:
        """The verdict is known, and so is each win rate to within the precision."""
        rates = (wins.mean(side) for side in _numbers(sides))
        narrow = all(max(rate.high - rate.value, rate.value - rate.low) <= self.precision for rate in rates)
        return narrow and self.verdict(wins, sides).word != "undecided"


def looks_for(precision: float, most: int | None = None) -> Looks:
    """Each look has twice the battles of the last. By default they end where the edge is known to a quarter of the
    precision, since only an edge on the very line needs more."""
    if not 0.0001 <= precision < 0.5:
        raise InputError(f"the precision is a share from 0.0001 to below 0.5 (0.01 is one point), not {precision:g}")
    first = 2 * math.ceil(max(50, round(0.125 / precision**2, 6)))
    most = most or 128 * first
    return Looks(precision, [*(first << step for step in range(40) if first << step < most), most])
