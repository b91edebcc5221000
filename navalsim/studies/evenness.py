"""The hard check of a price list: how even are fleets of equal points, and where are they not?"""

from collections.abc import Sequence

import numpy as np
from attrs import Factory, frozen
from scipy.special import erf, expit, logit

from navalsim.studies.arena import Matchup
from navalsim.studies.ratings import Floats
from navalsim.studies.readings import Reading
from navalsim.studies.result import Data
from navalsim.studies.statistics import interval

EVEN, CLOSE = 0.15, 0.10  # how far from 50% a score may be
WANTED = 0.8  # the share of matchups that a good price list makes even
SWARM = 3  # times the enemy's numbers
_FEW, _MANY = 3, 10  # ships a side
_FEWEST_FOR_A_TYPE = 4  # matchups, before she is blamed


@frozen
class Trials:
    matchups: list[Matchup] = Factory(list)
    readings: list[Reading] = Factory(list)

    def counts(self, side: int) -> Floats:
        return np.array([matchup[side] for matchup in self.matchups])

    def scores(self) -> Floats:
        return np.array([reading.mean().value for reading in self.readings])

    def __add__(self, other: "Trials") -> "Trials":
        return Trials(self.matchups + other.matchups, self.readings + other.readings)


def share_within(scores: Floats, margin: float = EVEN) -> Data:
    share = float(np.mean(np.abs(scores - 0.5) <= margin + 1e-9))
    return interval(share, share * (1 - share), len(scores), 0, 1).summary() | {"matchups": len(scores)}


def evenness(trials: Trials) -> Data | None:
    if not trials.matchups:
        return None
    return share_within(trials.scores()) | {"within_40_to_60": share_within(trials.scores(), CLOSE)["value"]}


def verdict_on(even: Data, hindsight: float, no_winner: float, battles: int) -> str:
    """Battles that nobody wins score 50% under any prices. With few battles, luck alone makes matchups look uneven."""
    if no_winner > 0.5:
        return "unchecked"
    if even["value"] >= WANTED:
        return "even"
    if_all_were_even = erf(EVEN * np.sqrt(2 * battles))
    return "no single number" if max(even["high"], hindsight) < WANTED * if_all_were_even else "uneven"


def by_kind_of_matchup(trials: Trials) -> list[Data]:
    """The kinds overlap. `larger_fleet_scores` is the mean for the fleet with more ships, where one has."""
    blue, red, scores = trials.counts(0), trials.counts(1), trials.scores()
    fewer, more = np.sort([blue.sum(1), red.sum(1)], 0)
    pure = ((blue > 0).sum(1) == 1) & ((red > 0).sum(1) == 1)
    kinds = {
        "swarms": more >= SWARM * fewer,
        "like numbers": more < SWARM * fewer,
        f"up to {_FEW} a side": more <= _FEW,
        f"{_MANY} or more a side": fewer >= _MANY,
        "one type a side": pure,
        "mixed fleets": ~pure,
    }
    larger = np.where(blue.sum(1) > red.sum(1), scores, 1 - scores)
    return [
        {"kind": name, **share_within(scores[chosen])}
        | {"larger_fleet_scores": float(larger[unlike].mean()) if (unlike := chosen & (more > fewer)).any() else None}
        for name, chosen in kinds.items()
        if chosen.any()
    ]


def _parts(trials: Trials, points: Floats) -> tuple[Floats, Floats]:
    """For each side, [matchup, type]: the part of its points that she makes up."""
    blue, red = (trials.counts(side) * points for side in range(2))
    return blue / blue.sum(1)[:, None], red / red.sum(1)[:, None]


def by_type(trials: Trials, points: Floats, types: Sequence[str]) -> list[Data]:
    """How fleets fare that are mostly of one type, least even first."""
    (blue, red), scores = _parts(trials, points), trials.scores()
    own = [np.append(scores[blue[:, kind] > 0.5], 1 - scores[red[:, kind] > 0.5]) for kind in range(len(types))]
    lines = [
        {"type": name, **share_within(its), "worst_score": float(its.min()), "best_score": float(its.max())}
        for name, its in zip(types, own, strict=True)
        if len(its) >= _FEWEST_FOR_A_TYPE
    ]
    return sorted(lines, key=lambda line: line["high"])


def with_hindsight(trials: Trials, points: Floats) -> float:
    """About the share that would be even under values fitted to these very matchups, which flatters any price list."""
    blue, red = _parts(trials, points)
    odds = logit(np.clip(trials.scores(), 0.02, 0.98))
    changes, left, best = blue - red, odds, 0.0
    # Least squares first, and then with less and less heed to the matchups that no points would make even.
    for reach in np.geomspace(8, logit(0.5 + EVEN), 30):
        best = max(best, share_within(expit(left))["value"])
        weights = 1 / (1 + (left / reach) ** 2)
        left = odds - changes @ np.linalg.lstsq(changes * weights[:, None], odds * weights, rcond=1e-9)[0]
    return best
