"""Finding the strongest fleets, by playing best replies until none gains."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, islice

import numpy as np

from navalsim.studies.arena import Draws, Fleet, Matchup, even_up
from navalsim.studies.best_play import best_mix
from navalsim.studies.market import Market
from navalsim.studies.statistics import RISK, Estimate, Moments, interval

Mix = dict[Fleet, float]  # how often each is chosen
# Plays these battles of each matchup, and gives the first fleet's score in each, in halves.
Play = Callable[[list[tuple[Matchup, range]]], list[Moments]]
EVERY_FLEET_UP_TO = 80
MOST_REPLIES = 20
_PATIENCE = 2  # searches in a row that find no reply, where a search cannot try every fleet
_NEIGHBOURS, _STRANGERS, _PROMISING = 30, 8, 5  # tried in a search; and the leaders whose types are tried again
_HEATS = ((1 / 25, 8), (1 / 6, 3), (1, 1))  # the part of the battles that a heat plays, and how many fleets go on
_LOPSIDED = 0.3  # from even: such a score needs no more battles


class Replies:
    """`found` holds each fleet that gained against the best mix of those before it."""

    def __init__(self, market: Market, battles: int, draws: Draws, play: Play) -> None:
        self._market, self._battles, self._draws, self._play = market, battles, draws, play
        self._played: dict[Matchup, Moments] = {}
        self._had: Counter[Matchup] = Counter()
        few = list(islice(market.every_fleet(), EVERY_FLEET_UP_TO + 1))
        self.every_fleet = few if len(few) <= EVERY_FLEET_UP_TO else None
        self.found = [market.filled(market.nothing, market.kinds)]
        self.mix: Mix = {self.found[0]: 1.0}
        self.tried: set[Fleet] = set(self.found)
        self.settled = False

    @property
    def least_gain(self) -> float:
        """Over an even score. Luck gives one equal fleet in ten as much."""
        return 1.28 * 0.5 / math.sqrt(self._battles)

    def search(self) -> None:
        fruitless = 0
        while fruitless < (1 if self.every_fleet else _PATIENCE):
            if (reply := self._best_reply()) is None:
                fruitless += 1
            elif len(self.found) > MOST_REPLIES:
                return
            else:
                fruitless = 0
                self._admit(reply)
        self.settled = True

    def score(self, one: Fleet, other: Fleet, risk: float = RISK) -> Estimate:
        if one == other:
            return Estimate(0.5, 0.5, 0.5)
        if one < other:
            score = self.score(other, one, risk)
            return Estimate(1 - score.value, 1 - score.high, 1 - score.low)
        return self._played[one, other].mean(most=2, risk=risk).scaled(0.5)

    def against_the_mix(self, fleet: Fleet) -> Estimate | None:
        """None if it has not met every fleet of the mix."""
        played = {other: self._played.get(_ordered(fleet, other)) for other in self.mix if other != fleet}
        if not all(played.values()):
            return None
        mean = sum(share * self.score(fleet, other).value for other, share in self.mix.items())
        if not (met := [(self.mix[other], moments) for other, moments in played.items() if moments]):
            return Estimate(0.5, 0.5, 0.5)
        # Each is met in proportion to its share, so together they are one sample of the mix.
        samples = min(moments.samples / share for share, moments in met)
        return interval(mean, sum(share * moments.variance() / 4 for share, moments in met), int(samples), 0, 1)

    def _bring_up(self, wanted: Iterable[tuple[Fleet, Fleet, float]]) -> None:
        """Play each pair until it has had so many battles."""
        totals = {_ordered(one, other): even_up(battles) for one, other, battles in wanted if one != other}
        bouts = [(pair, range(self._had[pair], total)) for pair, total in totals.items() if total > self._had[pair]]
        for (pair, numbers), moments in zip(bouts, self._play(bouts) if bouts else [], strict=True):
            self._had[pair] = numbers.stop
            self._played.setdefault(pair, Moments(moments.unit)).absorb(moments)

    def _admit(self, reply: Fleet) -> None:
        self._bring_up((reply, other, self._battles / 6) for other in self.found)
        close = [other for other in self.found if abs(self.score(reply, other).value - 0.5) < _LOPSIDED]
        self._bring_up((reply, other, self._battles) for other in close)
        self.found.append(reply)
        scores = np.full((len(self.found),) * 2, 0.5)
        for (row, one), (column, other) in combinations(enumerate(self.found), 2):
            scores[row, column] = self.score(one, other).value
            scores[column, row] = 1 - scores[row, column]
        self.mix = {
            fleet: share for fleet, share in zip(self.found, best_mix(scores)[0].tolist(), strict=True) if share
        }

    def _best_reply(self) -> Fleet | None:
        market, draws = self._market, self._draws
        if self.every_fleet:
            return self._winner_of(self.every_fleet)
        plain = [
            market.filled(market.of_one_type(kind), kinds) for kind in market.kinds for kinds in ((), market.kinds)
        ]
        near = [each for fleet in self.mix for each in market.neighbours(fleet, market.kinds)]
        strangers = [market.at_random(draws) for _ in range(_STRANGERS)]
        leaders = self._heat([*plain, *self._untried_first(near), *strangers], _HEATS[0][0])[: _HEATS[0][1]]
        promising = [kind for kind in market.kinds if any(fleet[kind] for fleet in (*leaders[:_PROMISING], *self.mix))]
        near = [each for fleet in (*leaders[:2], *self.mix) for each in market.neighbours(fleet, promising)]
        return self._winner_of([*leaders, *self._untried_first(near)])

    def _untried_first(self, fleets: Sequence[Fleet]) -> list[Fleet]:
        fresh = [fleet for fleet in dict.fromkeys(fleets) if self.against_the_mix(fleet) is None]
        return self._draws.some(fresh, _NEIGHBOURS)

    def _heat(self, fleets: Sequence[Fleet], part: float) -> list[Fleet]:
        """Those that may yet gain against the mix, best first."""
        fleets = [fleet for fleet in dict.fromkeys(fleets) if fleet not in self.found]
        self._bring_up(
            (one, other, part * self._battles * share) for one in fleets for other, share in self.mix.items()
        )
        self.tried.update(fleets)
        scores = {fleet: score for fleet in fleets if (score := self.against_the_mix(fleet))}
        hopeful = [fleet for fleet, score in scores.items() if score.high > 0.5 + self.least_gain]
        return sorted(hopeful, key=lambda fleet: (-round(scores[fleet].value, 9), -self._market.cost(fleet)))

    def _winner_of(self, fleets: Sequence[Fleet]) -> Fleet | None:
        for part, going_on in _HEATS:
            if not (fleets := self._heat(fleets, part)[:going_on]):
                return None
            score = self.against_the_mix(fleets[0])
            assert score
            if part > _HEATS[0][0] and score.low > 0.5 + self.least_gain:
                return fleets[0]
        return fleets[0] if score and score.value > 0.5 + self.least_gain else None


def _ordered(one: Fleet, other: Fleet) -> Matchup:
    return max(one, other), min(one, other)
