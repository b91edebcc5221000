"""Means and their intervals. Sums are whole numbers, so no result depends on how the battles were shared out."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from attrs import asdict, frozen
from numpy.typing import NDArray

RISK = 0.05  # that an interval misses the truth
_SAFE_TO_SQUARE = 2**22  # half a million such squares add up within 64 bits


@frozen
class Estimate:
    """A mean, with its interval: 95% unless said otherwise."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float, shift: float = 0) -> "Estimate":
        return Estimate(*(number * factor + shift for number in (self.value, self.low, self.high)))

    def excludes(self, number: float) -> bool:
        return not self.low <= number <= self.high

    def summary(self, name: str = "value") -> dict[str, float]:
        return dict(zip((name, "low", "high"), asdict(self).values(), strict=True))

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def z_of(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def interval(mean: float, variance: float, samples: int, least: float, most: float, risk: float = RISK) -> Estimate:
    """Wilson's score interval, widened to any measure with bounds.

    A mean is ruled out if the samples could not have come from their own distribution with just enough weight moved
    to the bound to give that mean. So the interval has width even when every sample is the same.
    """
    if not samples:
        return Estimate(mean, least, most)
    z2 = z_of(risk) ** 2

    def reach(room: float) -> float:
        if room <= 0:
            return 0
        half = z2 * (room - variance / room) / 2
        return min(room, (half + math.sqrt(half**2 + (samples + z2) * z2 * variance)) / (samples + z2))

    return Estimate(mean, mean - reach(mean - least), mean + reach(most - mean))


class Moments:
    """Running sums of some measures, a column each. A sample is `unit` battles in a row: two, for swapped pairs."""

    def __init__(self, unit: int, columns: int = 1, crossed: bool = False) -> None:
        self.unit, self.battles, self.samples = unit, 0, 0
        self.totals, self._sums, self._squares = (np.zeros(columns, object) for _ in range(3))
        self._products = np.zeros((columns, columns), object) if crossed else None
        self._most = np.zeros(columns, np.int64)

    def add(self, values: NDArray[Any]) -> None:
        """`values` is [battle] or [battle, column], whole and not negative, and starts with a sample's first battle."""
        # numpy sums along a row many times faster than down a column.
        columns = np.ascontiguousarray(values.reshape(len(values), len(self.totals)).T, np.int64)
        whole = len(values) // self.unit
        samples = sum(columns[:, place : whole * self.unit : self.unit] for place in range(self.unit))
        assert isinstance(samples, np.ndarray)
        self.battles, self.samples = self.battles + len(values), self.samples + whole
        self.totals += columns.sum(1).astype(object)
        self._sums += samples.sum(1).astype(object)
        if samples.max(initial=0) > _SAFE_TO_SQUARE:
            samples = samples.astype(object)
        self._squares += (samples * samples).sum(1).astype(object)
        self._most = np.maximum(self._most, columns.max(1, initial=0))
        if self._products is not None:
            self._products += (samples @ samples.T).astype(object)

    def absorb(self, other: "Moments", taken_from: int | None = None) -> "Moments":
        """Add the first column of `other` to this one's; or else each of its values `taken_from` a number."""
        total, sums, squares = other.totals[0], other._sums[0], other._squares[0]
        if taken_from is not None:
            whole = taken_from * other.unit
            squares += other.samples * whole**2 - 2 * whole * sums
            total, sums = taken_from * other.battles - total, whole * other.samples - sums
        self.battles, self.samples = self.battles + other.battles, self.samples + other.samples
        self.totals[0] += total
        self._sums[0] += sums
        self._squares[0] += squares
        self._most[0] = max(self._most[0], taken_from or other._most[0])
        return self

    def variance(self, column: int = 0) -> float:
        """Of one sample's mean."""
        return self._spread(self._sums[column], self._squares[column])

    def mean(self, column: int = 0, most: int | None = 1, risk: float = RISK) -> Estimate:
        """`most` is the highest that a battle can give; None if that is not known."""
        mean = self.totals[column] / max(1, self.battles)
        return interval(mean, self.variance(column), self.samples, 0, most or int(self._most[column]) + 1, risk)

    def difference(self, one: int, other: int, most: int | None = 1, risk: float = RISK) -> Estimate:
        """Column `one` less column `other`, sample by sample. The moments must be `crossed`."""
        assert self._products is not None
        squares = self._squares[one] + self._squares[other] - 2 * self._products[one, other]
        variance = self._spread(self._sums[one] - self._sums[other], squares)
        mean = (self.totals[one] - self.totals[other]) / max(1, self.battles)
        most = most or int(self._most[[one, other]].max()) + 1
        return interval(mean, variance, self.samples, -most, most, risk)

    def _spread(self, total: int, squares: int) -> float:
        return (self.samples * squares - total * total) / max(1, self.samples * self.unit) ** 2


class Blocks:
    """A measure's totals over sets of battles that share no dice. Battles of one number do, in any scenario."""

    COUNT = 20
    FEWEST_BATTLES = 4  # to fill two

    def __init__(self) -> None:
        self.totals, self.battles = np.zeros((2, self.COUNT), np.int64)

    def add(self, numbers: NDArray[Any], values: NDArray[Any]) -> None:
        blocks = numbers // 2 % self.COUNT
        self.totals += np.bincount(blocks, values, self.COUNT).astype(np.int64)
        self.battles += np.bincount(blocks, minlength=self.COUNT)


def jackknife(scenarios: Sequence[Blocks], figures: Callable[[Any, Any], NDArray[Any]]) -> list[Estimate]:
    """Intervals for figures worked out from many scenarios' totals and battles, by leaving out each block in turn."""
    from scipy.special import stdtrit

    totals, battles = np.array([one.totals for one in scenarios]), np.array([one.battles for one in scenarios])
    whole, used = figures(totals.sum(1), battles.sum(1)), np.flatnonzero(battles.sum(0))
    partial = [figures(totals.sum(1) - totals[:, block], battles.sum(1) - battles[:, block]) for block in used]
    reach = stdtrit(len(used) - 1, 1 - RISK / 2) * np.sqrt((len(used) - 1) * np.var(partial, axis=0))
    return [Estimate(*numbers) for numbers in np.column_stack([whole, whole - reach, whole + reach]).tolist()]


def count_into(counter: Counter[int], values: NDArray[Any]) -> None:
    distinct, counts = np.unique(values, return_counts=True)
    counter.update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that at least this share of the counted ones do not exceed."""
    values = sorted(counts)
    below = np.cumsum([counts[value] for value in values])
    return values[int(np.searchsorted(below, share * below[-1]))]
