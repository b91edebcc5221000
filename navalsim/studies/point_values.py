"""Fitting a value to each type of ship, from how fleets of them fare."""

import numpy as np
from scipy.special import expit, log_expit, softmax, stdtrit

from navalsim.studies.ratings import Floats
from navalsim.studies.statistics import RISK, Estimate

_DOUBT = 2.0  # in a guess, as a spread of log values. It keeps a ship that always wins or loses at a finite price
_MATCHUP = 10  # a matchup tells about as much as this many single battles, since its misfit is common to all of its own
_POWERS = 0.5, 30  # the least and the greatest
_NEAR = 0.5  # a matchup counts half if the log of the ratio of its totals is this


class Values:
    """A value for each type, such that a fleet's odds are the ratio of the two fleets' totals to some `power`.

    `blue` and `red` are [matchup, type] counts, and `scores` Blue's share of each matchup's `battles`. Matchups between
    near equals count most: the values are for making those.
    """

    def __init__(self, blue: Floats, red: Floats, scores: Floats, battles: int, guess: Floats) -> None:
        self._blue, self._red, self._scores, self._battles = blue, red, scores, battles
        self._guess = np.append(np.log(guess) - np.log(guess).mean(), 3.0)
        self._prior = np.append(np.full(len(guess), 1 / _DOUBT**2), 1 / 10**2) / _MATCHUP
        self._fitted, self._weights = self._guess, np.ones(len(scores))
        for again in range(3):
            if again:
                self._weights = 1 / (1 + (self._log_odds(self._fitted)[1][:, -1] / _NEAR) ** 2)
            self._descend()
        self.power = float(self._fitted[-1])
        self.shares: Floats = softmax(self._fitted[:-1])  # of the value of one ship of every type

    def rounded(self) -> list[float]:
        """The shares without their last digits, which differ between machines and must choose no other fleets."""
        return [float(f"{share:.3g}") for share in self.shares]

    def _log_odds(self, fitted: Floats) -> tuple[Floats, Floats]:
        """Each matchup's, and its slope in each thing fitted."""
        blue, red = (counts * np.exp(fitted[:-1]) for counts in (self._blue, self._red))
        ratio = np.log(blue.sum(1) / red.sum(1))
        slopes = fitted[-1] * (blue / blue.sum(1)[:, None] - red / red.sum(1)[:, None])
        return fitted[-1] * ratio, np.column_stack([slopes, ratio])

    def _loss(self, fitted: Floats) -> float:
        odds, _ = self._log_odds(fitted)
        fit = self._weights @ (self._scores * log_expit(odds) + (1 - self._scores) * log_expit(-odds))
        return float(self._prior @ (fitted - self._guess) ** 2 / 2 - fit)

    def _curvature(self, slopes: Floats, chances: Floats) -> Floats:
        weights = self._weights * chances * (1 - chances)
        return np.asarray(slopes.T @ (slopes * weights[:, None]) + np.diag(self._prior))

    def _descend(self) -> None:
        """Fisher scoring, with each step halved until it gains."""
        for _ in range(200):
            odds, slopes = self._log_odds(self._fitted)
            chances, loss = expit(odds), self._loss(self._fitted)
            pull = slopes.T @ (self._weights * (self._scores - chances)) - self._prior * (self._fitted - self._guess)
            curvature = self._curvature(slopes, chances)
            step = np.linalg.solve(curvature, pull)
            if (power := np.clip(self._fitted[-1] + step[-1], *_POWERS)) in _POWERS:
                step[-1] = power - self._fitted[-1]
                step[:-1] = np.linalg.solve(curvature[:-1, :-1], pull[:-1] - curvature[:-1, -1] * step[-1])
            step /= max(1, np.abs(step).max())
            while np.abs(step).max() > 1e-7 and self._loss(self._fitted + step) > loss:
                step /= 2
            self._fitted = self._fitted + step
            if np.abs(step).max() <= 1e-7:
                return

    def estimates(self, anchor: int | None = None) -> list[Estimate]:
        """Each share; or each value as a multiple of the `anchor` type's.

        The matchup is the sample, so a poor fit widens an interval. Its variance is the larger of a sandwich estimate
        and the one from the misfit of all the matchups. Student's t allows for how few of them bear on each type.
        """
        odds, slopes = self._log_odds(self._fitted)
        chances, types = expit(odds), len(self.shares)
        spreads, misses = chances * (1 - chances), self._scores - chances
        bread = np.linalg.inv(self._curvature(slopes, chances))
        room = 1 - np.minimum(0.9, self._weights * spreads * ((slopes @ bread) * slopes).sum(1))
        misfit = max(2 / self._battles, self._weights @ (misses**2 / room) / (self._weights @ spreads))
        base = self.shares if anchor is None else np.eye(types)[anchor]
        response = (np.eye(types) - base) @ bread[:-1]  # [type, thing fitted]
        influence = (response @ slopes.T * self._weights) ** 2  # [type, matchup]
        expected = influence * spreads
        variance = np.maximum(influence @ (misses / room) ** 2, misfit * expected.sum(1))
        variance += response**2 @ self._prior / _MATCHUP
        telling = expected.sum(1) ** 2 / np.maximum(1e-300, (expected**2).sum(1))
        freedom = np.clip(telling, 2, max(2, len(odds) - types))
        reach = np.exp(np.minimum(20, stdtrit(freedom, 1 - RISK / 2) * np.sqrt(variance)))
        values, most = (self.shares, 1) if anchor is None else (self.shares / self.shares[anchor], np.inf)
        pairs = zip(values.tolist(), reach.tolist(), strict=True)
        return [Estimate(value, value / factor, min(most, value * factor)) for value, factor in pairs]
