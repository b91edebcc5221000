#!/usr/bin/env python3
"""Sea trials of squadrons, for every armed type in every ruleset. Winds, distances and bearings are drawn, from a seed.

Shares are of decided battles. Each trial gives the ruleset's share, its worst type's, and how many types miss the bar
by more than twice their standard error.
"""

import argparse
import math
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from report import heading, row

from navalsim import grid
from navalsim.battle.simulator import Simulator
from navalsim.captains.view import View
from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Cause, Fate, Ship
from navalsim.engine.loop import run_phases
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.resolve import resolve

SHIPS, SPACING = 6, 3
DRAWS = 4  # scenarios for each type
WORKING_WINDS = (3, 6)  # Beaufort, where a ruleset does not roll its own


class Share(NamedTuple):
    hits: int
    of: int

    def __add__(self, other: Any) -> "Share":
        return Share(self.hits + other.hits, self.of + other.of)

    @property
    def value(self) -> float:
        return self.hits / max(1, self.of)

    def misses(self, bar: float, at_most: bool) -> bool:
        noise = 2 * math.sqrt(bar * (1 - bar) / max(1, self.of))
        return self.value > bar + noise if at_most else self.value < bar - noise


def armed_types(rules: str) -> Iterator[str]:
    """Ships that can shoot or ram."""
    book = printed_rulebook(rules)
    for name in book.types:
        vessel = book.vessel_of(name)
        able = vessel.abilities(book.tables, book.usual_force)
        if (vessel.longest_range(book.tables) > 1 or able.ram) and not able.only_orders:
            yield name


def meeting(rules: str, type: str, dice: random.Random, blue: dict[str, Any], red: dict[str, Any]) -> Simulator:
    """Two squadrons in line abreast. Each pair of battles draws its own wind and bearing, and swaps berths."""
    sides = [
        {"name": name, **keys, "ships": [{"type": type, "count": keys.get("count", SHIPS)}]}
        for name, keys in (("Blue", blue), ("Red", red))
    ]
    sides = [{key: value for key, value in side.items() if key != "count"} for side in sides]
    berths = {"range": dice.randint(20, 50), "swap": True}
    return Simulator(resolve({"rules": rules, "wind": _wind(rules, dice), "berths": berths, "sides": sides}))


def columns(rules: str, type: str, dice: random.Random) -> Simulator:
    """Two squadrons in line ahead, each with a free wind. Blue keeps its line."""
    wind = dice.randrange(grid.HEADINGS)
    far = grid.offset(*grid.advance(dice.randrange(grid.HEADINGS), 0, dice.randint(35, 55)))
    sides = [
        {
            "name": name,
            "doctrine": doctrine,
            "ships": [{"type": type, "count": SHIPS, "spacing": SPACING, "at": list(at), "heading": 30 * course}],
        }
        for name, doctrine, at in (("Blue", "line", (0, 0)), ("Red", "auto", far))
        for course in [(wind + dice.randint(3, 9)) % grid.HEADINGS]
    ]
    weather = _wind(rules, dice) | {"from": 30 * wind}
    return Simulator(resolve({"rules": rules, "wind": weather, "berths": {"swap": True}, "sides": sides}))


def _wind(rules: str, dice: random.Random) -> dict[str, Any]:
    return {} if printed_rulebook(rules).usual_force is None else {"force": dice.randint(*WORKING_WINDS)}


def blue_wins(simulator: Simulator, seed: int, battles: int) -> Share:
    winners = simulator.play(seed, range(battles))[BattleState]["winner"]
    return Share(int((winners == 0).sum()), int((winners >= 0).sum()))


def station_kept(simulator: Simulator, seed: int, battles: int) -> Share:
    """Of the rounds of Blue's followers, until one of the line is grappled or has lost a quarter of her hull.

    A ship's station is `SPACING` from the ship before her: in her wake, or on the line from the van to the rear.
    """
    batch = Batch(next(simulator.fresh(seed, range(battles))), simulator.common)
    whole, kept = np.ones(len(batch), bool), Share(0, 0)
    while whole.any():
        run_phases(batch, [*simulator.orders, *simulator.round])
        ships = batch[Ship][:, :SHIPS]
        hurt = (4 * ships["hull"] <= 3 * ships["hull_full"]) | (ships["fate"] != Fate.AFLOAT)
        whole &= ~(hurt | batch[View]["lashed"][:, :SHIPS]).any(1) & ~batch[BattleState]["over"]
        at = ships["q"] * math.sqrt(3) / 2 - 1j * (ships["r"] + ships["q"] / 2)
        wake = -1j * np.exp(-1j * np.radians(30.0 * ships["heading"][:, :-1]))
        bearing = np.exp(1j * np.angle(at[:, -1:] - at[:, :1]))
        errors = [abs(at[:, 1:] - at[:, :-1] - SPACING * astern) for astern in (wake, bearing)]
        kept += Share(int((np.minimum(*errors) < 2.01)[whole].sum()), int(whole.sum()) * (SHIPS - 1))
    return kept


def against_no_commodore(rules: str, type: str, dice: random.Random, battles: int) -> Share:
    return blue_wins(meeting(rules, type, dice, {}, {"commodore": False}), dice.randrange(10**6), battles)


def line_on_station(rules: str, type: str, dice: random.Random, battles: int) -> Share:
    return station_kept(columns(rules, type, dice), dice.randrange(10**6), max(2, battles // 5))


def line_against_default(rules: str, type: str, dice: random.Random, battles: int) -> Share:
    return blue_wins(columns(rules, type, dice), dice.randrange(10**6), battles)


def one_ship_more(rules: str, type: str, dice: random.Random, battles: int) -> Share:
    """Equal numbers win half, so one more must win at least that."""
    theirs = dice.randint(1, SHIPS)
    simulator = meeting(rules, type, dice, {"count": theirs + 1}, {"count": theirs})
    return blue_wins(simulator, dice.randrange(10**6), battles)


def lost_to_collisions(rules: str, type: str, dice: random.Random, battles: int) -> Share:
    """Battles whose last loss came of a collision. Squadrons fight on among their prizes and wrecks."""
    ended = meeting(rules, type, dice, {}, {}).play(dice.randrange(10**6), range(battles))[BattleState]
    return Share(int(np.isin(ended["cause"], (Cause.COLLISION, Cause.GROUNDING)).sum()), battles)


class Trial(NamedTuple):
    name: str
    play: Callable[[str, str, random.Random, int], Share]
    bar: float
    at_most: bool = False

    def of_type(self, rules: str, type: str, battles: int, seed: int = 1) -> Share:
        dice = random.Random(f"{seed} {rules} {type}")
        return sum((self.play(rules, type, dice, battles // DRAWS) for _ in range(DRAWS)), Share(0, 0))


TRIALS = {
    "commodore": Trial("Six a side, against no commodore", against_no_commodore, 0.58),
    "station": Trial("A line of six, on station", line_on_station, 0.8),
    "line": Trial("A line of six, against the default", line_against_default, 0.4),
    "more": Trial("One ship more", one_ship_more, 0.5),
    "prizes": Trial("Six a side, decided by collision", lost_to_collisions, 0.02, at_most=True),
}


def report(trials: list[str], rulesets: list[str], battles: int) -> None:
    heading("trial", "bar", "rules", "types", "all", "worst", "miss the bar")
    for trial in (TRIALS[name] for name in trials):
        for rules in rulesets:
            shares = {type: trial.of_type(rules, type, battles) for type in armed_types(rules)}
            worst = (max if trial.at_most else min)(shares, key=lambda type: shares[type].value)
            missed = [f"{t} {share.value:.0%}" for t, share in shares.items() if share.misses(trial.bar, trial.at_most)]
            whole = sum(shares.values(), Share(0, 0)).value
            cells = len(shares), f"{whole:.1%}", f"{worst} {shares[worst].value:.0%}", ", ".join(missed) or "none"
            row(trial.name, f"{trial.bar:.0%}", rules, *cells)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(TRIALS), metavar="|".join(TRIALS))
    parser.add_argument("--rules", nargs="+", default=ruleset_names(), choices=ruleset_names())
    parser.add_argument("-n", type=int, default=200, help="battles a type")
    given = parser.parse_args()
    report(given.trials, given.rules, given.n)
