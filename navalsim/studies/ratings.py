"""Fitting strengths to results: ratings for fleets, and point values for the ships in them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, softmax

from navalsim.studies.statistics import RISK, Estimate, z_of

Floats = NDArray[Any]
ELO = 400 / np.log(10)
MEAN_RATING = 1500
_SPREAD = 3.0  # of log values, before any battle: it keeps a ship that always wins or loses at a finite price


def ratings(meetings: Floats, scores: Floats, battles: Floats) -> Floats:
    """Bradley-Terry ratings on the Elo scale. `meetings` is [meeting, fleet]: 1 for Blue and -1 for Red.

    Each meeting is given one more battle, a draw, so that a fleet that never loses still has a rating.
    """
    scores, battles = scores + 0.5, battles + 1
    strengths = np.zeros(meetings.shape[1])
    for _ in range(200):
        chances = expit(meetings @ strengths)
        curve = meetings.T @ (meetings * (battles * chances * (1 - chances))[:, None])
        step = np.linalg.solve(curve + 1e-6 * np.eye(len(curve)), meetings.T @ (scores - battles * chances))
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-7:
            break
    return np.asarray(MEAN_RATING + ELO * (strengths - strengths.mean()))


class Values:
    """A value for each type, such that a fleet's odds are the ratio of the two fleets' totals to some `power`.

    `blue` and `red` are [matchup, type] counts, and `scores` Blue's share of each matchup.
    """

    def __init__(self, blue: Floats, red: Floats, scores: Floats) -> None:
        self._blue, self._red, self._scores = blue, red, scores
        start = np.append(np.zeros(blue.shape[1]), 2.0)
        bounds = [(-30, 30)] * blue.shape[1] + [(0.1, 30)]
        self._fitted = minimize(self._loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-12).x
        self.power = float(self._fitted[-1])
        self.shares: Floats = softmax(self._fitted[:-1])  # of the value of one ship of every type

    def _log_odds(self, fitted: Floats) -> tuple[Floats, Floats]:
        """Each matchup's, and its slope in each thing fitted."""
        blue, red = (counts * np.exp(fitted[:-1]) for counts in (self._blue, self._red))
        ratio = np.log(blue.sum(1) / red.sum(1))
        slopes = fitted[-1] * (blue / blue.sum(1)[:, None] - red / red.sum(1)[:, None])
        return fitted[-1] * ratio, np.column_stack([slopes, ratio])

    def _prior(self) -> Floats:
        # A matchup's score rests on many battles, and so outweighs the prior several times over.
        return np.append(np.full(self._blue.shape[1], 0.1 / _SPREAD**2), 0)

    def _loss(self, fitted: Floats) -> tuple[float, Floats]:
        odds, slopes = self._log_odds(fitted)
        fit = self._scores @ log_expit(odds) + (1 - self._scores) @ log_expit(-odds)
        pull = self._prior() * fitted
        return pull @ fitted / 2 - fit, pull - slopes.T @ (self._scores - expit(odds))

    def estimates(self) -> list[Estimate]:
        """Each share, with a sandwich interval: the matchup is the sample, so a poor fit widens it."""
        odds, slopes = self._log_odds(self._fitted)
        chances = expit(odds)
        weights = chances * (1 - chances)
        bread = np.linalg.pinv(slopes.T @ (slopes * weights[:, None]) + np.diag(self._prior()))
        leverage = np.minimum(0.9, weights * ((slopes @ bread) * slopes).sum(1))
        pulls = slopes * ((self._scores - chances) / (1 - leverage))[:, None]
        covariance = (bread @ (pulls.T @ pulls + 0.1 * np.diag(self._prior())) @ bread)[:-1, :-1]
        to_share = np.eye(len(self.shares)) - self.shares
        reach = np.exp(z_of(RISK) * np.sqrt(np.abs(np.diag(to_share @ covariance @ to_share.T))))
        pairs = zip(self.shares.tolist(), reach.tolist(), strict=True)
        return [Estimate(share, share / factor, min(1, share * factor)) for share, factor in pairs]
