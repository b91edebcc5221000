"""How to choose when the enemy is choosing too: the solution of a zero-sum game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog


def best_mix(scores: NDArray[Any]) -> tuple[NDArray[Any], float]:
    """How often to choose each row, and the score which that makes sure of, whichever column the enemy chooses."""
    rows, columns = scores.shape
    solved = linprog(
        np.append(np.zeros(rows), -1),
        A_ub=np.column_stack([-scores.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[np.append(np.ones(rows), 0)],
        b_eq=[1],
        bounds=[(0, 1)] * rows + [(None, None)],
    )
    # Rounded, since the last digits differ between machines.
    return np.round(solved.x[:-1], 6) + 0.0, round(float(solved.x[-1]), 9) + 0.0
