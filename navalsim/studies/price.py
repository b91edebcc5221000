"""What is a ship worth?"""

import hashlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Unpack

import numpy as np
import tomli_w
from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs, named_from, read_text, replacing
from navalsim.rulebook.house import bundled_house_rules
from navalsim.rulebook.rulebook import Rulebook
from navalsim.scenario.fleets import SIDE_NAMES, fleet_text
from navalsim.studies.cells import Cell, Settings
from navalsim.studies.dispatch import pieces_of
from navalsim.studies.fleets import Roster
from navalsim.studies.lab import Lab, Running, check_battles
from navalsim.studies.measures import score
from navalsim.studies.ratings import Floats, Values
from navalsim.studies.readings import Reading, readings_of
from navalsim.studies.result import Data, Result
from navalsim.studies.statistics import Moments

USUAL_BATTLES = 40
MATCHUPS_A_TYPE, FEWEST_MATCHUPS, MOST_MATCHUPS = 30, 20, 50_000
MOST_SHIPS = 4  # in a fleet
MEAN_POINTS = 100  # if the rules print no costs
Fleet = tuple[int, ...]  # how many of each type
Matchup = tuple[Fleet, Fleet]


@frozen
class Trials:
    matchups: list[Matchup]
    readings: list[Reading]

    def counts(self, side: int) -> Floats:
        return np.array([matchup[side] for matchup in self.matchups])

    def scores(self) -> Floats:
        return np.array([reading.mean().value for reading in self.readings])

    def fit(self) -> Values:
        return Values(self.counts(0), self.counts(1), self.scores())

    def __add__(self, other: "Trials") -> "Trials":
        return Trials(self.matchups + other.matchups, self.readings + other.readings)


@frozen(kw_only=True, repr=False)
class Prices(Result):
    """Its `table` has a line a type. Points add up to what the printed costs do, so that the two can be compared."""

    book: Rulebook
    types: list[str]
    values: Values
    fitted: Trials
    held_out: Trials

    @property
    def costs(self) -> list[int | None]:
        """Of each ship as she fought, with her outfit."""
        vessels = map(self.book.vessel_of, self.types)
        return [vessel.cost and vessel.cost + vessel.outfit_cost(self.book.tables) for vessel in vessels]

    def records(self) -> list[Data]:
        costs = self.costs
        priced = sum(share for share, cost in zip(self.values.shares.tolist(), costs, strict=True) if cost)
        scale = sum(filter(None, costs)) / priced if priced else MEAN_POINTS * len(costs)
        lines = []
        for name, share, cost in zip(self.types, self.values.estimates(), costs, strict=True):
            points = share.scaled(scale)
            deal = "bargain" if points.low > (cost or 0) else "dear" if points.high < (cost or 0) else "unclear"
            against = {"cost": cost, "worth": points.value / cost if cost else None, "deal": deal if cost else None}
            lines.append({"type": name} | points.summary("points") | against)
        return sorted(lines, key=lambda line: -line["points"])

    def check(self) -> Data:
        """How often each price list picks the favourite, in the held-out matchups that have a clear one."""
        clear = np.array([reading.mean().excludes(0.5) for reading in self.held_out.readings], np.bool_)

        def picks(prices: Sequence[float | None]) -> Data | None:
            if not clear.any() or None in prices:
                return None
            lead = (self.held_out.counts(0) - self.held_out.counts(1)) @ np.array(prices)
            halves = Moments(1)  # equal totals count as half a pick
            halves.add((1 + np.sign(lead) * np.sign(self.held_out.scores() - 0.5))[clear])
            return halves.mean(most=2).scaled(0.5).summary()

        counts = {"matchups": len(clear), "with_a_favourite": int(clear.sum())}
        return counts | {"points": picks(self.values.shares.tolist()), "cost": picks(self.costs)}

    def surprise(self) -> Data | None:
        """The held-out matchup that the points foretell worst."""
        if not self.held_out.readings:
            return None
        blue, red = (self.held_out.counts(side) @ self.values.shares for side in range(2))
        expected = 1 / (1 + (red / blue) ** self.values.power)
        worst = int(np.abs(expected - self.held_out.scores()).argmax())
        return self.held_out.readings[worst].record(self.run) | {"expected": float(expected[worst])}

    def summary(self) -> Data:
        fit = {"rules": self.book.name, "matchups": len(self.fitted.matchups), "power": self.values.power}
        return (
            self.run.summary() | fit | {"types": self.records(), "held_out": self.check(), "surprise": self.surprise()}
        )

    def write_house_rules(self, path: str | Path, force: bool = False) -> None:
        """Write the points as each type's `cost`, in house rules that extend the rules played.

        Without `force`, they replace only house rules that were written so, and have not been edited since.
        """
        path, extends = Path(path), self.book.name
        check_outputs([path], self.book.files, force or is_unedited_price_list(path))
        if self.book.files and self.book.files[-1] in bundled_house_rules().values():
            extends = self.book.files[-1].stem
        elif self.book.files:
            extends = named_from(path.resolve().parent, self.book.files[-1])
        rules = {
            "description": f"Costs fitted to {self.run.battles:,} battles by `navalsim price`, seed {self.run.seed}.",
            "extends": extends,
            "types": {line["type"]: {"cost": self._hull_cost(line)} for line in self.records()},
        }
        with replacing(path) as draft:
            draft.write_text(_signed(tomli_w.dumps(rules)), encoding="utf-8")

    def _hull_cost(self, line: Data) -> int:
        """The points are the armed ship's, so an outfit that is billed apart comes off them."""
        outfit = self.book.vessel_of(line["type"]).outfit_cost(self.book.tables)
        return max(1, round(float(f"{line['points']:.3g}")) - outfit)


def _signed(text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"# `navalsim price --write` may replace this file until you edit it ({digest}).\n{text}"


def is_unedited_price_list(path: Path) -> bool:
    with suppress(InputError, OSError):
        return path.is_file() and (text := read_text(path)) == _signed(text.partition("\n")[2])
    return False


def price(
    *types: str,
    matchups: int | None = None,
    battles: int = USUAL_BATTLES,
    rules: str | Path | None = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Prices:
    """Fit a point value to each of these types, or of the rules', from `matchups` between mixed fleets.

    A third of the matchups are drawn at random, and the rest between fleets that those show to be near equals, which
    tell more. A quarter as many again, between fleets that the fit has never seen, check it.
    """
    check_battles(battles)
    roster = Roster(types, rules, settings)
    if stray := [fleet for fleet in roster.fleets if not roster.book.type_named(fleet)]:
        raise InputError(f'price takes types of ship, and makes its own fleets of them: "{stray[0]}" is a fleet')
    matchups = MATCHUPS_A_TYPE * max(6, len(roster.fleets)) if matchups is None else matchups
    if not (fewest := max(FEWEST_MATCHUPS, 4 * len(roster.fleets))) <= matchups <= MOST_MATCHUPS:
        raise InputError(f"{len(roster.fleets)} types need from {fewest} to {MOST_MATCHUPS:,} matchups, not {matchups}")
    with Lab("price", roster.inputs() | {"matchups": matchups, "battles": battles}, roster.files, running) as lab:
        yard = _Yard(lab, roster, battles, matchups)
        fitted, held_out = yard.play(yard.at_random(yard.seen, matchups // 3), "fit"), Trials([], [])
        enough = not lab.stopped
        if enough:
            fitted += yard.play(yard.near_equals(fitted.fit(), matchups - matchups // 3), "fit")
            held_out = yard.play(yard.at_random(yard.unseen, matchups // 4), "check")
    return lab.conclude(
        lambda run: Prices(
            run=run, book=roster.book, types=roster.fleets, values=fitted.fit(), fitted=fitted, held_out=held_out
        ),
        enough,
    )


class _Yard:
    """Builds fleets, keeps a quarter of them unseen, and plays them against each other."""

    def __init__(self, lab: Lab, roster: Roster, battles: int, matchups: int) -> None:
        self._lab, self._roster, self._battles = lab, roster, battles
        self._shapes = [roster.book.vessel_of(name).shape for name in roster.fleets]
        self._dice, self._first = random.Random(lab.seed), 0
        fleets = list(dict.fromkeys(self._fleet() for _ in range(2 * matchups)))
        self.unseen = [fleet for fleet in fleets if sum(fleet) > 1][::4]
        self.seen = sorted({*fleets} - {*self.unseen})

    def _roll(self, sides: int) -> int:
        return int(self._dice.random() * sides)  # the one method whose results Python promises to keep

    def _fleet(self) -> Fleet:
        kinds = [self._roll(len(self._roster.fleets)) for _ in range(3)]
        counts = Counter(kinds[self._roll(3)] for _ in range(1 + self._roll(MOST_SHIPS)))
        return tuple(counts[kind] for kind in range(len(self._roster.fleets)))

    def _pairs(self, fleets: list[Fleet], count: int, apart: int) -> Iterator[Matchup]:
        for _ in range(count):
            one = self._roll(len(fleets))
            near = [*range(max(0, one - apart), one), *range(one + 1, min(len(fleets), one + apart + 1))] or [one]
            yield fleets[one], fleets[near[self._roll(len(near))]]

    def at_random(self, fleets: list[Fleet], count: int) -> list[Matchup]:
        return list(self._pairs(fleets, count, len(fleets)))

    def near_equals(self, values: Values, count: int) -> list[Matchup]:
        # Rounded, so that the last digits of a fit, which differ between machines, choose no other fleets.
        shares = np.array([float(f"{share:.2g}") for share in values.shares])
        ranked = sorted(self.seen, key=lambda fleet: round(float(shares @ fleet), 9))
        return list(self._pairs(ranked, count, max(3, len(ranked) // 8)))

    def play(self, matchups: list[Matchup], stage: str) -> Trials:
        """Each matchup has battle numbers, and so dice, of its own. Like ones go together, to share batches."""
        matchups = sorted(matchups, key=self._likeness)
        stride, first = self._battles + self._battles % 2, self._first
        self._first += stride * len(matchups)
        pieces = (
            piece
            for start, matchup in zip(range(first, self._first, stride), matchups, strict=True)
            for piece in pieces_of([self._cell(matchup, stage)], range(start, start + self._battles))
        )
        readings = readings_of(self._lab.play_pieces(pieces, self._battles * len(matchups)), [score(SIDE_NAMES, 0)])
        return Trials(matchups[: len(readings)], readings)

    def _likeness(self, matchup: Matchup) -> tuple[int, list[str]]:
        shapes = {shape for shape, *counts in zip(self._shapes, *matchup, strict=True) if any(counts)}
        return sum(map(sum, matchup)), sorted(shapes - {"ship"})

    def _cell(self, matchup: Matchup, stage: str) -> Cell:
        blue, red = (
            fleet_text({name: count for name, count in zip(self._roster.fleets, fleet, strict=True) if count})
            for fleet in matchup
        )
        return self._roster.cell(blue, red, stage=stage)
