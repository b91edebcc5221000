"""What is a ship worth?"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Unpack

import numpy as np
from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.rulebook.rulebook import Rulebook
from navalsim.studies import evenness
from navalsim.studies.arena import (
    NO_WINNER,
    Arena,
    Bout,
    CutShort,
    Doctrine,
    GivenDoctrine,
    Matchup,
    doctrines_open,
    even_up,
    name_of,
    roster_of_types,
)
from navalsim.studies.cells import Settings
from navalsim.studies.evenness import Trials
from navalsim.studies.fleets import Roster
from navalsim.studies.lab import Lab, Run, Running, check_battles
from navalsim.studies.matchups import Matchmaker
from navalsim.studies.point_values import Values
from navalsim.studies.price_list import write_price_list
from navalsim.studies.result import Data, Result
from navalsim.studies.scoring import cost_of

USUAL_BATTLES = 40
MATCHUPS_A_TYPE, FEWEST_MATCHUPS, MOST_MATCHUPS = 30, 20, 50_000
MEAN_POINTS = 100  # if the rules print no costs
_MOST_POINTS = 10**7  # for an anchor, so that dearer ships still have a cost that can be written
# Each stage draws matchups in which one fleet has up to so many times the other's points, by the latest fit.
_SURVEYS, _FITS = (3.0, 1.7), (1.6, 1.35, 1.25)
_CHECK_BATTLES = 2.5  # times as many as in the fit, so that luck alone seldom makes an even matchup look uneven
_MOST_MISSES = 3


class Pricing:
    """The stages of the study. Whenever it is stopped, `values` are the best so far."""

    def __init__(self, arena: Arena, seed: int, hulls: Sequence[int], matchups: int, battles: int) -> None:
        self._arena, self._maker, self._hulls = arena, Matchmaker(seed, len(hulls)), hulls
        self._matchups, self._battles, self.check_battles = matchups, battles, even_up(_CHECK_BATTLES * battles)
        self.values: Values | None = None
        self.fitted = self.equal_points = self.equal_cost = Trials()

    def fit(self) -> None:
        """A survey finds rough values, with which each type's best doctrine is found. The fit counts only what is
        played after that."""
        types, brief = len(self._hulls), even_up(self._battles / 4)
        for spread in _SURVEYS:
            self.fitted += self._play(self._draw(max(2 * types, self._matchups // 8), spread), brief, "survey")
            self.values = self._values(self.fitted)
        each = max(2, self._matchups // types // 5)
        self._arena.choose_doctrines(lambda kind: self._draw(each, 1, kind), even_up(self._battles / 2))
        survey, fitted = self.fitted, Trials()
        for stage, spread in enumerate(_FITS):
            fitted += self._play(self._draw((self._matchups + stage) // len(_FITS), spread), self._battles, "fit")
            self.fitted = fitted if stage else survey + fitted
            self.values = self._values(self.fitted)

    def check(self, costs: Sequence[int | None]) -> None:
        battles = self.check_battles
        self.equal_points = self._play(self._maker.to_check(self._points(), self._matchups // 4), battles, "check")
        if all(costs):
            matchups = self._maker.to_check([cost or 0 for cost in costs], self._matchups // 8)
            self.equal_cost = self._play(matchups, battles, "check of cost")

    def _points(self) -> Sequence[float]:
        return self.values.rounded() if self.values else self._hulls

    def _draw(self, count: int, spread: float, only: int | None = None) -> list[Matchup]:
        return self._maker.to_fit(self._points(), count, spread, only)

    def _play(self, matchups: list[Matchup], battles: int, stage: str) -> Trials:
        bouts = [Bout(*matchup, self._arena.fresh_dice(battles)) for matchup in matchups]
        return Trials(matchups, self._arena.play(bouts, stage))

    def _values(self, trials: Trials) -> Values:
        return Values(trials.counts(0), trials.counts(1), trials.scores(), self._battles, np.array(self._hulls))


@frozen(kw_only=True, repr=False)
class Prices(Result):
    """Its `table` has a line a type. Unless they are anchored, points add up to what the printed costs do."""

    roster: Roster
    values: Values
    anchor: tuple[str, float] | None
    doctrines: dict[str, Doctrine]  # how each type was fought
    fitted: Trials
    held_out: Trials  # of equal points
    equal_cost: Trials
    check_battles: int  # in each of those

    @property
    def book(self) -> Rulebook:
        return self.roster.book

    @property
    def types(self) -> list[str]:
        return self.roster.fleets

    @property
    def costs(self) -> list[int | None]:
        return _costs_in(self.roster)

    def records(self) -> list[Data]:
        """`worth` is her share of the points over her share of the costs, so no anchor changes it."""
        costs = self.costs
        priced = sum(share for share, cost in zip(self.values.shares.tolist(), costs, strict=True) if cost)
        scale = sum(filter(None, costs)) / priced if priced else MEAN_POINTS * len(costs)
        shown = as_costs = [share.scaled(scale) for share in self.values.estimates()]
        if self.anchor:
            shown = [ratio.scaled(self.anchor[1]) for ratio in self.values.estimates(self.types.index(self.anchor[0]))]
        lines = []
        for name, points, as_cost, cost in zip(self.types, shown, as_costs, costs, strict=True):
            deal = "bargain" if as_cost.low > (cost or 0) else "dear" if as_cost.high < (cost or 0) else "unclear"
            against = {"cost": cost, "worth": as_cost.value / cost if cost else None, "deal": deal if cost else None}
            lines.append(
                {"type": name, **points.summary("points"), **against, "doctrine": name_of(self.doctrines.get(name))}
            )
        return sorted(lines, key=lambda line: -line["points"])

    def check(self) -> Data:
        """The share of held-out matchups that score from 35% to 65%: of equal `points`, and of equal `cost`."""
        trials, shares = self.held_out, self.values.shares
        found: Data = {
            "matchups": len(trials.matchups),
            "with_a_favourite": sum(reading.mean().excludes(0.5) for reading in trials.readings),
            "points": evenness.evenness(trials),
            "cost": evenness.evenness(self.equal_cost),
        }
        if not trials.matchups:
            return found | {"verdict": "unchecked", "with_hindsight": None, "no_winner": None, "kinds": [], "types": []}
        hindsight = evenness.with_hindsight(trials, shares)
        no_winner = float(np.mean([reading.mean(NO_WINNER).value for reading in trials.readings]))
        return found | {
            "verdict": evenness.verdict_on(found["points"], hindsight, no_winner, self.check_battles),
            "with_hindsight": hindsight,
            "no_winner": no_winner,
            "kinds": evenness.by_kind_of_matchup(trials),
            "types": evenness.by_type(trials, shares, self.types),
        }

    def misses(self) -> list[Data]:
        """The least even of the held-out matchups."""
        worst = sorted(self.held_out.readings, key=lambda reading: -abs(reading.mean().value - 0.5))
        return [reading.record(self.run) | {"expected": 0.5} for reading in worst[:_MOST_MISSES]]

    def summary(self) -> Data:
        misses = self.misses()
        return self.run.summary() | {
            "rules": self.book.name,
            "matchups": len(self.fitted.matchups),
            "power": self.values.power,
            "anchor": self.anchor and dict([self.anchor]),
            "types": self.records(),
            "held_out": self.check(),
            "surprise": misses[0] if misses else None,
            "misses": misses,
        }

    @checked
    def write_house_rules(self, path: str | Path, force: bool = False) -> list[str]:
        """Write the points as each type's `cost`, in house rules that extend the rules played.

        Without `force`, they replace only house rules that were written so, and have not been edited since. Gives the
        types whose points are too few for a whole number, or for her outfit.
        """
        about = f"Costs fitted to {self.run.battles:,} battles by `navalsim price`, seed {self.run.seed}."
        points = {line["type"]: line["points"] for line in self.records()}
        return write_price_list(Path(path), self.book, self.roster.amendments, points, about, force)


def _costs_in(roster: Roster) -> list[int | None]:
    return [cost_of(roster.book.vessel_of(name), roster.book) for name in roster.fleets]


def _anchor_in(roster: Roster, anchor: Mapping[str, float] | None) -> tuple[str, float] | None:
    if anchor is None:
        return None
    if len(anchor) != 1:
        raise InputError(f"an anchor is one type and her points, such as first-rate=1000, not {len(anchor)}")
    ((name, points),) = anchor.items()
    if not (math.isfinite(points) and 0 < points <= _MOST_POINTS):
        raise InputError(f"an anchor's points must be above 0 and at most {_MOST_POINTS:,}, not {points:g}")
    return roster.type_named(name), float(points)


@checked
def price(
    *types: str,
    matchups: int | None = None,
    battles: int = USUAL_BATTLES,
    anchor: Mapping[str, float] | None = None,
    doctrine: GivenDoctrine = None,
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> Prices:
    """Fit a point value to each of these types, or of the rules', from `matchups` between fleets of near equal worth.

    `anchor` gives one type her points. Each is fought to the finish in the way that suits her best, unless `doctrine`
    says how. A quarter as many matchups again, of equal points and with fleets that the fit never saw, check it.
    """
    settings = settings_with(settings, running.get("modules"))
    check_battles(battles)
    roster = roster_of_types("price", types, rules, settings)
    anchored, ways = _anchor_in(roster, anchor), doctrines_open(roster, doctrine)
    matchups = MATCHUPS_A_TYPE * max(6, len(roster.fleets)) if matchups is None else matchups
    if not (fewest := max(FEWEST_MATCHUPS, 4 * len(roster.fleets))) <= matchups <= MOST_MATCHUPS:
        raise InputError(f"{len(roster.fleets)} types need from {fewest} to {MOST_MATCHUPS:,} matchups, not {matchups}")
    inputs = roster.inputs() | {"matchups": matchups, "battles": battles, "doctrine": doctrine}
    with Lab("price", inputs, roster.files, running) as lab, suppress(CutShort):
        arena = Arena(lab, roster, ways)
        pricing = Pricing(
            arena, lab.seed, [roster.book.vessel_of(name).hull for name in roster.fleets], matchups, battles
        )
        pricing.fit()
        pricing.check(_costs_in(roster))

    def report(run: Run) -> Prices:
        assert pricing.values
        return Prices(
            run=run,
            roster=roster,
            values=pricing.values,
            anchor=anchored,
            doctrines={name: way for name, way in zip(roster.fleets, arena.doctrines, strict=True) if way},
            fitted=pricing.fitted,
            held_out=pricing.equal_points,
            equal_cost=pricing.equal_cost,
            check_battles=pricing.check_battles,
        )

    return lab.conclude(report, pricing.values)
