"""What is the strongest fleet for the points?"""

import math
from contextlib import suppress
from typing import Unpack

import numpy as np
from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.arguments import checked
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.scenario import model
from navalsim.studies.arena import (
    MOST_SHIPS,
    Arena,
    Bout,
    CutShort,
    Doctrine,
    Draws,
    Fleet,
    GivenDoctrine,
    Matchup,
    doctrines_open,
    even_up,
    name_of,
    roster_of_types,
    text_of,
)
from navalsim.studies.cells import Settings
from navalsim.studies.fleets import Roster, one_sided
from navalsim.studies.lab import Lab, Run, Running, check_battles
from navalsim.studies.market import Market
from navalsim.studies.readings import Reading
from navalsim.studies.replies import Replies
from navalsim.studies.result import Data, Result
from navalsim.studies.scoring import cost_of, worths_of
from navalsim.studies.statistics import RISK, Estimate, Moments, interval

USUAL_BATTLES = 600
_ORDINARY_FLEETS = 30  # that the best one is measured against
_DOCTRINE_TRIALS = 4  # ordinary fleets that each type's doctrines are tried against


@frozen(kw_only=True, repr=False)
class BestFleet(Result):
    """Its `table` has a line for each fleet that was a best reply, the strongest first."""

    roster: Roster
    market: Market
    replies: Replies
    doctrines: dict[str, Doctrine]  # how each type was fought
    meetings: dict[Matchup, Reading]  # the first battles of each pair, as Blue and Red
    ordinary: list[float]  # the best fleet's score against each of some drawn at random

    @property
    def fleet(self) -> str:
        """The strongest; or, where several beat each other, the one to choose most often."""
        return self._text(ranked(self.replies)[0])

    @property
    def verdict(self) -> str:
        """`dominates`, if no fleet surely beats the best; `circle`; or `not settled`."""
        if not self.replies.settled:
            return "not settled"
        return "circle" if beaten_by(self.replies, ranked(self.replies)[0]) else "dominates"

    def _text(self, fleet: Fleet) -> str:
        return text_of(fleet, self.roster.fleets)

    def records(self) -> list[Data]:
        replies = self.replies
        return [
            {
                "fleet": self._text(fleet),
                "cost": self.market.cost(fleet),
                "share": replies.mix.get(fleet, 0.0),
                **(replies.against_the_mix(fleet) or Estimate(0.5, 0, 1)).columns("score"),
                "beaten_by": [self._text(other) for other in beaten_by(replies, fleet)],
            }
            for fleet in ranked(replies)
        ]

    def contenders(self) -> list[Fleet]:
        """The fleets of the best mix, and any other that was played enough to show that it holds its own with them."""
        replies = self.replies
        scores = {fleet: replies.against_the_mix(fleet) for fleet in sorted(replies.tried - replies.mix.keys())}
        near = 0.5 - 3 * replies.least_gain
        others = [fleet for fleet, score in scores.items() if score and score.low > near and score.high >= 0.5]
        return list(dict.fromkeys([ranked(replies)[0], *replies.mix, *others]))

    def types(self) -> list[Data]:
        """`alone` is the score, against the best mix, of as many of her as can be had."""
        contenders, lines = self.contenders(), []
        for kind, (name, cost) in enumerate(zip(self.roster.fleets, self.market.costs, strict=True)):
            within = cost <= self.market.budget
            alone = self.replies.against_the_mix(self.market.of_one_type(kind)) if within else None
            bought = any(fleet[kind] for fleet in contenders)
            unbought = "over budget" if not within else "never worth buying" if self.replies.settled else "not settled"
            line = {"type": name, "cost": cost, "doctrine": name_of(self.doctrines.get(name))}
            lines.append(line | {"verdict": "worth buying" if bought else unbought, "alone": alone and alone.summary()})
        return lines

    def edge(self) -> Estimate | None:
        """How far above even the best fleet scores against ordinary ones. Each of those is a sample."""
        if not self.ordinary:
            return None
        mean, variance = float(np.mean(self.ordinary)), float(np.var(self.ordinary))
        return interval(mean, variance, len(self.ordinary), 0, 1).scaled(1, -0.5)

    def pairs(self) -> list[Data]:
        found = ranked(self.replies)
        return [
            {"fleet": self._text(one), "against": self._text(other), **self.replies.score(one, other).columns("score")}
            | {"command": self.run.command(reading.cell, reading.typical)}
            for place, one in enumerate(found)
            for other in found[place + 1 :]
            for reading in [self.meetings.get((one, other)) or self.meetings[other, one]]
        ]

    def summary(self) -> Data:
        edge, types, book = self.edge(), self.types(), self.roster.book
        return self.run.summary() | {
            "rules": book.name,
            "budget": self.market.budget,
            "most_ships": self.market.most_ships,
            "priced_by": "cost" if cost_of(book.vessel_of(self.roster.fleets[0]), book) else "hull",
            "verdict": self.verdict,
            "fleet": self.fleet,
            "contenders": list(map(self._text, self.contenders())),
            "edge": edge and edge.summary(),
            "tried": len(self.replies.tried),
            "tried_every_fleet": bool(self.replies.every_fleet),
            "least_gain": self.replies.least_gain,
            "fleets": self.records(),
            "pairs": self.pairs(),
            "types": types,
            "never_worth_buying": [line["type"] for line in types if line["verdict"] == "never worth buying"],
        }


def beaten_by(replies: Replies, fleet: Fleet) -> list[Fleet]:
    """Surely: luck alone would rarely put even one there."""
    risk = RISK / max(1, len(replies.found) - 1)
    return [other for other in replies.found if replies.score(other, fleet, risk).low > 0.5]


def ranked(replies: Replies) -> list[Fleet]:
    def rank(fleet: Fleet) -> tuple[bool, float, float]:
        score = replies.against_the_mix(fleet)
        return bool(beaten_by(replies, fleet)), -replies.mix.get(fleet, 0), -round(score.value if score else 0, 9)

    return sorted(replies.found, key=rank)


def _market_of(roster: Roster, budget: int, most_ships: int) -> Market:
    vessels = [roster.book.vessel_of(name) for name in roster.fleets]
    free = [name for name, vessel in zip(roster.fleets, vessels, strict=True) if not vessel.cost]
    if 0 < len(free) < len(vessels):
        raise InputError(f"{free[0]} has no cost: give her one, as with --set types.{free[0]}.cost=N, or leave her out")
    if not 1 <= most_ships <= model.MOST_SHIPS // 2:
        raise InputError(f"the most ships in a fleet must be from 1 to {model.MOST_SHIPS // 2:,}, not {most_ships:,}")
    market = Market(tuple(worths_of(vessels, roster.book)), budget, most_ships)
    if not market.kinds:
        cost, name = min(zip(market.costs, roster.fleets, strict=True))
        raise InputError(f"a budget of {budget:,} buys no ship: the cheapest, {name}, costs {cost:,}")
    return market


class _Tournament:
    """Plays the search's battles. Pairs share their dice, and are played both ways if it matters who is Blue."""

    def __init__(self, arena: Arena, battles: int, both_ways: bool) -> None:
        self._arena, self._both_ways = arena, both_ways
        arena.fresh_dice(even_up(battles))  # the search's own, from 0
        self.meetings: dict[Matchup, Reading] = {}

    def play(self, wanted: list[tuple[Matchup, range]], stage: str = "search") -> list[Moments]:
        bouts, returns = [Bout(*matchup, numbers) for matchup, numbers in wanted], []
        if self._both_ways:  # on twice the dice, so that no sample is like another
            bouts = [Bout(*matchup, range(2 * its.start, its.start + its.stop)) for matchup, its in wanted]
            returns = [Bout(red, blue, range(its.start + its.stop, 2 * its.stop)) for (blue, red), its in wanted]
        readings = self._arena.play(bouts + returns, stage)
        for bout, reading in zip(bouts, readings, strict=False):
            self.meetings.setdefault((bout.blue, bout.red), reading)
        found = [Moments(reading.cell.unit).absorb(reading.moments) for reading in readings[: len(bouts)]]
        for moments, reading in zip(found, readings[len(bouts) :], strict=False):
            moments.absorb(reading.moments, taken_from=2)
        return found


@checked
def best_fleet(
    *types: str,
    budget: int,
    most_ships: int = MOST_SHIPS,
    battles: int = USUAL_BATTLES,
    doctrine: GivenDoctrine = None,
    rules: Rules = None,
    settings: Settings | None = None,
    **running: Unpack[Running],
) -> BestFleet:
    """Find the strongest fleet of these types, or of the rules', that costs no more than `budget`.

    `battles` decide a close pair. Each type is fought to the finish in the way that suits her best, unless `doctrine`
    says how. Where the rules print no costs, a ship costs her hull.
    """
    settings = settings_with(settings, running.get("modules"))
    check_battles(battles, 2)
    roster = roster_of_types("best-fleet", types, rules, settings)
    market, ways = _market_of(roster, budget, most_ships), doctrines_open(roster, doctrine)
    inputs = roster.inputs() | {"budget": budget, "most_ships": most_ships, "battles": battles, "doctrine": doctrine}
    ordinary: list[float] = []
    with Lab("best-fleet", inputs, roster.files, running) as lab, suppress(CutShort):
        arena, draws, brief = Arena(lab, roster, ways), Draws(lab.seed), even_up(math.ceil(battles / 20))
        tournament = _Tournament(arena, battles, one_sided(roster.settings, lab.bots))
        replies = Replies(market, battles, draws, tournament.play)
        others = [market.at_random(draws) for _ in range(_DOCTRINE_TRIALS)]
        arena.choose_doctrines(
            lambda kind: [(market.of_one_type(kind), other) for other in others if kind in market.kinds], brief
        )
        replies.search()
        best = ranked(replies)[0]
        wanted = [((best, market.at_random(draws)), arena.fresh_dice(brief)) for _ in range(_ORDINARY_FLEETS)]
        ordinary = [moments.mean(most=2).value / 2 for moments in tournament.play(wanted, "edge")]

    def report(run: Run) -> BestFleet:
        return BestFleet(
            run=run,
            roster=roster,
            market=market,
            replies=replies,
            doctrines={name: way for name, way in zip(roster.fleets, arena.doctrines, strict=True) if way},
            meetings=tournament.meetings,
            ordinary=ordinary,
        )

    return lab.conclude(report, tournament.meetings)
