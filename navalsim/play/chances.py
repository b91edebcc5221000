"""Each side's chances, from battles that captains have fought out."""

import numpy as np

from navalsim.engine.batch import State
from navalsim.engine.core import BattleState
from navalsim.engine.records import Ints
from navalsim.scenario.setup import Setup
from navalsim.studies.measures import drawn, unfinished
from navalsim.studies.statistics import Estimate, interval
from navalsim.telling.words import listed

VICTORY = "Victory to "


def outcomes_of(setup: Setup, ended: State) -> dict[str, Ints]:
    """For each way that a battle can end, which of these did."""
    battles = ended[BattleState]
    wins = {VICTORY + listed(setup.alliance(side.party)): battles["winner"] == side.party for side in setup.sides}
    return wins | {"Draw": drawn(battles), "Unfinished": unfinished(battles)}


def chance_of(happened: Ints) -> Estimate:
    return interval(float(happened.mean()), float(happened.var()), len(happened), 0, 1)


def change_in(before: Ints, after: Ints) -> Estimate:
    """Battle by battle, since the two share their dice."""
    changes = after.astype(np.int64) - before
    return interval(float(changes.mean()), float(changes.var()), len(changes), -1, 1)


def in_percent(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (round(100 * share) for share in (estimate.value, estimate.low, estimate.high))
    return f"{value:{sign}} ({low:{sign}} to {high:{sign}})" if sign else f"{value}% ({low}-{high})"
