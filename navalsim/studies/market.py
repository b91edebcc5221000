"""The fleets that a budget will buy."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from navalsim.studies.arena import Draws, Fleet


def _with(fleet: Fleet, kind: int, more: int) -> Fleet:
    return (*fleet[:kind], fleet[kind] + more, *fleet[kind + 1 :])


@frozen
class Market:
    costs: tuple[int, ...]
    budget: int
    most_ships: int

    @property
    def kinds(self) -> list[int]:
        """Those that the budget can buy one of, dearest first."""
        return sorted(
            (kind for kind, cost in enumerate(self.costs) if cost <= self.budget), key=lambda k: -self.costs[k]
        )

    @property
    def nothing(self) -> Fleet:
        return (0,) * len(self.costs)

    def cost(self, fleet: Fleet) -> int:
        return sum(count * cost for count, cost in zip(fleet, self.costs, strict=True))

    def room(self, fleet: Fleet, kind: int) -> int:
        """How many more of this type it can have."""
        return min((self.budget - self.cost(fleet)) // self.costs[kind], self.most_ships - sum(fleet))

    def filled(self, fleet: Fleet, kinds: Iterable[int]) -> Fleet:
        """With as many as can be had of each of these in turn."""
        for kind in kinds:
            fleet = _with(fleet, kind, self.room(fleet, kind))
        return fleet

    def of_one_type(self, kind: int) -> Fleet:
        return self.filled(self.nothing, [kind])

    def every_fleet(self) -> Iterator[Fleet]:
        def from_here(fleet: Fleet, kinds: list[int]) -> Iterator[Fleet]:
            for place, kind in enumerate(kinds):
                for count in range(1, self.room(fleet, kind) + 1):
                    yield (larger := _with(fleet, kind, count))
                    yield from from_here(larger, kinds[place + 1 :])

        return from_here(self.nothing, self.kinds)

    def at_random(self, draws: Draws) -> Fleet:
        """An ordinary fleet: of a few types, and of some tries the first that spends nearly all the budget."""
        tried = []
        for _ in range(20):
            fleet, chosen = self.nothing, draws.some(self.kinds, 1 + draws.below(3))
            chosen.sort(key=lambda kind: -self.costs[kind])
            for kind in chosen:
                fleet = _with(fleet, kind, min(room := self.room(fleet, kind), 1 + draws.below(room)))
            tried.append(self.filled(fleet, [*chosen[::-1], *self.kinds]))
            if self.cost(tried[-1]) >= 0.95 * self.budget:
                break
        return max(tried, key=self.cost)

    def neighbours(self, fleet: Fleet, kinds: Iterable[int]) -> list[Fleet]:
        """The fleets made by selling some ships of one type, and buying one or many of one of these `kinds`."""
        found = []
        for bought in kinds:
            found.append(self.filled(fleet, [bought]))
            for sold in (kind for kind, count in enumerate(fleet) if count and kind != bought):
                enough = [n for n in range(1, fleet[sold] + 1) if self.room(_with(fleet, sold, -n), bought)]
                for count in sorted({*enough[:1], *enough[len(enough) // 2 :][:1], *enough[-1:]}):
                    rest = _with(fleet, sold, -count)
                    many = self.filled(rest, [bought])
                    found += [many, self.filled(many, self.kinds), self.filled(_with(rest, bought, 1), [sold])]
        return [each for each in dict.fromkeys(found) if each != fleet]
