"""Fitting ratings for fleets to their results."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Floats = NDArray[Any]
ELO = 400 / np.log(10)
MEAN_RATING = 1500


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
