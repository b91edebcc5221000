"""Drawing matchups between fleets of about equal points."""

import math
import zlib
from collections.abc import Callable, Sequence

from navalsim.studies.arena import MOST_SHIPS, Draws, Fleet, Matchup

EQUAL = 0.02  # how far apart two totals may be, and still be called equal
_MOST_KINDS = 3  # in a fleet
_SHAPES, _TRIES = 8, 100  # a shape is given many tries, or those that are easy to match would crowd out the rest


class Matchmaker:
    """Fleets have one to three types and one to twenty ships. A quarter of those with several ships are held out."""

    def __init__(self, seed: int, types: int) -> None:
        self._seed, self._types, self._draws = seed, types, Draws(seed)

    def held_out(self, fleet: Fleet) -> bool:
        return sum(fleet) > 1 and zlib.crc32(repr((self._seed, fleet)).encode()) >> 8 & 3 == 0

    def to_fit(self, points: Sequence[float], count: int, spread: float, only: int | None = None) -> list[Matchup]:
        """One fleet has up to `spread` times the other's points. Each type leads a fleet in turn, unless Blue is
        always to have `only` one."""
        found = []
        for number in range(count):
            ratio, lead = spread ** (2 * self._draws.fraction() - 1), number % self._types if only is None else only
            _, matchup = self._nearest(points, lead, ratio, 3 * EQUAL, only is not None, self._unreserved)
            found.append(self._either_way(matchup) if only is None else matchup)
        return found

    def to_check(self, points: Sequence[float], count: int) -> list[Matchup]:
        """Different matchups of equal points, each with a fleet that no fit has seen. There may not be so many."""
        found: list[Matchup] = []

        def allowed(matchup: Matchup) -> bool:
            return not self._unreserved(matchup) and matchup not in found and matchup[::-1] not in found

        for number in range(count):
            miss, matchup = self._nearest(points, number % self._types, 1, EQUAL, False, allowed)
            found += [self._either_way(matchup)] * (miss <= EQUAL)
        return found

    def _either_way(self, matchup: Matchup) -> Matchup:
        return matchup if self._draws.below(2) else (matchup[1], matchup[0])

    def _unreserved(self, matchup: Matchup) -> bool:
        return not any(map(self.held_out, matchup))

    def _nearest(
        self,
        points: Sequence[float],
        lead: int,
        ratio: float,
        tolerance: float,
        alone: bool,
        allowed: Callable[[Matchup], bool],
    ) -> tuple[float, Matchup]:
        """A matchup within `tolerance` of the ratio, or else the nearest that was tried; and by how much it misses."""
        best = math.inf, (self._counted({lead: 1}), self._counted({(lead + 1) % self._types: 1}))
        for _ in range(_SHAPES):
            size = int((MOST_SHIPS + 1) ** self._draws.fraction())  # as many from 1 to 3 as from 7 to 20
            kinds = [1 + self._draws.below(_MOST_KINDS) for _ in range(2)]
            for _ in range(_TRIES):
                blue = self._of_size(lead, size, 1 if alone else kinds[0])
                wanted = ratio * _total(blue, points)
                red = self._of_points(wanted, kinds[1], points)
                miss = abs(math.log(_total(red, points) / wanted))
                # Ships that both sides have test nothing.
                shared = sum(min(count, red.get(kind, 0)) * points[kind] for kind, count in blue.items())
                if miss < best[0] and sum(red.values()) <= MOST_SHIPS and 2 * shared <= min(wanted, wanted / ratio):
                    matchup = self._counted(blue), self._counted(red)
                    best = (miss, matchup) if allowed(matchup) else best
                if best[0] <= tolerance:
                    return best
        return best

    def _of_size(self, lead: int, size: int, kinds: int) -> dict[int, int]:
        others = self._draws.some([kind for kind in range(self._types) if kind != lead], min(kinds, size) - 1)
        cuts = [0, *sorted(self._draws.some(range(1, size), len(others))), size]
        return {kind: cuts[place + 1] - cuts[place] for place, kind in enumerate([lead, *others])}

    def _of_points(self, wanted: float, kinds: int, points: Sequence[float]) -> dict[int, int]:
        """The dearest types take a random part of the points, and the cheapest makes up the rest."""
        within = [kind for kind in range(self._types) if points[kind] <= wanted * (1 + EQUAL)]
        *dearer, cheapest = sorted(self._draws.some(within or range(self._types), kinds), key=lambda k: -points[k])
        fleet: dict[int, int] = {}
        for kind in dearer:
            fleet[kind] = max(1, round((wanted - _total(fleet, points)) * self._draws.fraction() / points[kind]))
        return fleet | {cheapest: min(MOST_SHIPS, max(1, round((wanted - _total(fleet, points)) / points[cheapest])))}

    def _counted(self, fleet: dict[int, int]) -> Fleet:
        return tuple(fleet.get(kind, 0) for kind in range(self._types))


def _total(fleet: dict[int, int], points: Sequence[float]) -> float:
    return math.fsum(count * points[kind] for kind, count in fleet.items())
