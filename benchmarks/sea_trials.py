#!/usr/bin/env python3
"""Sea trials of the veteran in every armed type of every ruleset. Winds, places and charts are drawn from the seed."""

import argparse
import itertools

import numpy as np
from report import heading, row
from trials import duels, fleets, passages
from trials.staging import Figure, armed_types

from navalsim.rulebook.registry import ruleset_names

TRIALS = {
    "boat": passages.take_a_boat,
    "mark": passages.reach_a_mark,
    "chart": passages.hunt_through_a_chart,
    "mishaps": duels.mishaps,
    "pairs": duels.every_pair,
    "better": duels.better_ships,
    "doctrines": duels.fixed_doctrines,
    "dull": duels.dull_tactics,
    "commodore": fleets.against_no_commodore,
    "more": fleets.one_ship_more,
    "prizes": fleets.among_prizes,
    "line": fleets.line_against_the_default,
    "station": fleets.line_on_station,
}
MOST_LISTED = 8


def shown(figure: Figure, value: float) -> str:
    return (
        f"{value:.2f}" if figure.trial.startswith("time") else f"{value:.0%}" if abs(value) >= 0.1 else f"{value:.1%}"
    )


def report(rules: str, figures: list[Figure]) -> None:
    for trial in dict.fromkeys(figure.trial for figure in figures):
        own = [figure for figure in figures if figure.trial == trial]
        mean = float(np.mean([figure.value for figure in own]))
        missed = sorted((figure for figure in own if not figure.met), key=lambda figure: -abs(figure.value - mean))
        listed = [f"{figure.subject} {shown(figure, figure.value)}" for figure in missed[:MOST_LISTED]]
        misses = ", ".join(listed + ["..."] * (len(missed) > MOST_LISTED))
        row(rules, trial, shown(own[0], mean), f"{len(own) - len(missed)} of {len(own)}", misses)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"{', '.join(TRIALS)}; all of them unless named")
    parser.add_argument("--rules", nargs="+", default=ruleset_names())
    parser.add_argument("--types", nargs="+", help="only these")
    parser.add_argument("-n", type=int, default=200, help="battles for each figure")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    heading("rules", "trial", "mean", "bar met by", "MISSED by")
    for name, rules in itertools.product(given.trials or TRIALS, given.rules):
        if types := [each for each in armed_types(rules) if each in (given.types or [each])]:
            report(rules, list(TRIALS[name](rules, types, given.n, given.seed)))
