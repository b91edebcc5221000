"""Everything that `balance` reports of one scenario, counted as the rows go by so that none need be kept."""

from collections import Counter, defaultdict

import numpy as np

from navalsim.engine.core import NO_SIDE
from navalsim.studies.cells import Cell
from navalsim.studies.deciders import deciders_in
from navalsim.studies.measures import drawn, unfinished
from navalsim.studies.rows import CAUSES, LOTS, OUTCOMES, REASONS, Rows, met
from navalsim.studies.statistics import RISK, Estimate, Moments, count_into, quantile

_CODES = 32  # more than there are reasons or causes


class Tally:
    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        sides, unit = len(cell.sides), cell.unit
        self.wins = Moments(unit, sides + 2, crossed=True)  # each side's; then draws, then unfinished battles
        self.by_wind: dict[int, Moments] = defaultdict(lambda: Moments(unit, sides))
        self.fates = {outcome: Moments(unit, len(cell.setup.ships)) for outcome in OUTCOMES}
        self.lots = {word: Moments(unit, len(cell.people)) for word in LOTS.values()}
        self.amounts = Moments(unit, 1 + 2 * sides)  # rounds; each side's casualties; each side's damage
        self.points = Moments(unit, sides)
        self.deciders: Counter[str] = Counter()
        self.ship_rounds = 0
        self.lengths: Counter[int] = Counter()
        self.casualties: list[Counter[int]] = [Counter() for _ in range(sides)]
        self._endings: Counter[int] = Counter()
        self._position = Moments(unit)
        self._firsts: dict[tuple[int, int], int] = {}  # the first battle of each ending and length
        self._cheapest: dict[int, tuple[int, int, int]] = {}  # each side's best win: losses, rounds, battle

    @property
    def battles(self) -> int:
        return self.wins.battles

    def add(self, rows: Rows) -> None:
        won = rows["winner"][:, None] == np.array(self.cell.parties)
        self.wins.add(np.column_stack([won, drawn(rows), unfinished(rows)]))
        for wind in np.unique(rows["wind"]).tolist():
            self.by_wind[wind].add(won[rows["wind"] == wind])
        for outcome, moments in self.fates.items():
            moments.add(met(rows["fates"], outcome))
        for lot, word in LOTS.items() if self.cell.people else ():
            self.lots[word].add(rows["people"] == lot)
        self.amounts.add(np.column_stack([rows["rounds"], rows["casualties"], rows["damage"]]))
        self.points.add(rows["points"])
        self.deciders.update(deciders_in(rows))
        self.ship_rounds += int(rows["ship_rounds"].sum())
        count_into(self.lengths, rows["rounds"])
        for side, counter in enumerate(self.casualties):
            count_into(counter, rows["casualties"][:, side])
        self._add_position(rows)
        self._add_examples(rows)

    def _add_position(self, rows: Rows) -> None:
        """The score of whoever holds the weather gauge, or the berth that the file gives the first side."""
        holder = rows["gauge"] if self.cell.setup.drawn_berths else rows["battle"] % 2
        open_question = (holder == NO_SIDE) | (rows["winner"] == NO_SIDE)
        self._position.add(np.where(open_question, 1, 2 * (rows["winner"] == holder)))

    def _add_examples(self, rows: Rows) -> None:
        endings = ((rows["held_field"].astype(np.int64) + 1) * _CODES + rows["reason"]) * _CODES + rows["cause"]
        count_into(self._endings, endings)
        _, firsts = np.unique(endings << 32 | rows["rounds"], return_index=True)
        kinds = zip(endings[firsts].tolist(), rows["rounds"][firsts].tolist(), strict=True)
        for kind, battle in zip(kinds, rows["battle"][firsts].tolist(), strict=True):
            self._firsts.setdefault(kind, battle)
        for side in set(np.unique(rows["winner"]).tolist()) - {NO_SIDE}:
            won = np.flatnonzero(rows["winner"] == side)
            # The more harm done for the harm taken, the greater the win.
            cost = 2 * rows["damage"][won, side].astype(np.int64) - rows["damage"][won].sum(1)
            place = np.lexsort((rows["rounds"][won], cost))[0]
            best = int(cost[place]), int(rows["rounds"][won[place]]), int(rows["battle"][won[place]])
            self._cheapest[side] = min(best, self._cheapest.get(side, best))

    def endings(self) -> list[tuple[str | None, str, str | None, int]]:
        """Winner, reason, cause and count, commonest first."""
        found = []
        for code, count in sorted(self._endings.items(), key=lambda item: (-item[1], item[0])):
            winner, reason, cause = code // _CODES**2 - 1, code // _CODES % _CODES, code % _CODES
            found.append((self.cell.sides[winner] if winner >= 0 else None, REASONS[reason], CAUSES.get(cause), count))
        return found

    def position(self) -> Estimate | None:
        """What the better place is worth, if each pair of battles gives it to both sides in turn."""
        setup = self.cell.setup
        exchanged = setup.berths.swap and not (setup.drawn_berths and setup.berths.gauge.lower() != "random")
        return self._position.mean(most=2).scaled(0.5) if exchanged else None

    def wind_matters(self) -> bool:
        """Whether the first side surely wins more with the wind from one quarter than from another."""
        rates = [wins.mean(risk=RISK / len(self.by_wind)) for wins in self.by_wind.values()]
        return max(rate.low for rate in rates) > min(rate.high for rate in rates)

    def typical(self) -> int:
        """A battle with the commonest ending of the commonest result, as near as can be to the usual length."""
        results: Counter[int] = Counter()
        for code, count in sorted(self._endings.items()):
            results[code // _CODES**2] += count
        result, usual = results.most_common(1)[0][0], quantile(self.lengths, 0.5)
        ending = max(
            sorted(code for code in self._endings if code // _CODES**2 == result), key=self._endings.__getitem__
        )
        return min((abs(rounds - usual), first) for (code, rounds), first in self._firsts.items() if code == ending)[1]

    def upset(self) -> tuple[int, int] | None:
        """The side that wins least, of those that ever beat the favourite, and its most one-sided win."""
        ranked = sorted(set(self.cell.parties), key=lambda side: -self.wins.totals[side])
        underdogs = [side for side in ranked[1:] if side in self._cheapest]
        return (underdogs[-1], self._cheapest[underdogs[-1]][2]) if underdogs else None
