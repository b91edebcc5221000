#!/usr/bin/env python3
"""How well `price`'s points stand up, in each ruleset: are fleets of equal points even, and can a buyer break them?

`price` runs at its default settings, on every type, with seed 1. `best-fleet` then spends the same share of the
whole list under printed costs, or hulls where none are printed, and under the fitted points.
"""

import argparse
import tempfile
from pathlib import Path

import navalsim
from navalsim.rulebook.registry import ruleset_names
from navalsim.studies.evenness import WANTED
from navalsim.studies.scoring import worths_of

MEAN_SHIPS = 3  # what the budget buys


def share(found: dict | None) -> str:
    return "{value:.0%} ({low:.0%} to {high:.0%}) of {matchups}".format(**found) if found else "-"


def edge(prices, rules: str | Path, costs: list[int], running: dict) -> str:
    budget = round(MEAN_SHIPS * sum(costs) / len(costs))
    best = navalsim.best_fleet(budget=budget, rules=rules, doctrine=prices.doctrines, **running)
    found = best.edge().scaled(100)
    return f"{found.value:+.0f} ({found.low:+.0f} to {found.high:+.0f}), {best.fleet}"


def row(rules: str, with_edges: bool, running: dict) -> str:
    prices = navalsim.price(rules=rules, **running)
    check = prices.check()
    swarms = next((line for line in check["kinds"] if line["kind"] == "swarms"), None)
    bar = "met" if check["points"]["value"] >= WANTED else "MISSED"
    cells = [rules, f"{share(check['points'])}: {bar}", share(swarms), f"{check['with_hindsight']:.0%}"]
    cells.append(share(check["cost"]))
    if with_edges:
        printed = worths_of([prices.book.vessel_of(name) for name in prices.types], prices.book)
        with tempfile.TemporaryDirectory() as folder:
            prices.write_house_rules(priced := Path(folder, "priced.toml"))
            cells.append(edge(prices, priced, [line["points"] for line in prices.records()], running))
        cells.append(edge(prices, rules, printed, running))
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=ruleset_names())
    parser.add_argument("--no-edges", action="store_true", help="leave out best-fleet, which takes most of the time")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    headings = ["Rules", f"Even at equal points; the bar is {WANTED:.0%}", "Swarms", "With hindsight", "At equal cost"]
    headings += ["Best fleet's edge, by points", "By printed cost or hull"] * (not given.no_edges)
    print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for rules in given.rules:
        print(row(rules, not given.no_edges, {"seed": 1, "workers": given.workers}), flush=True)


if __name__ == "__main__":
    main()
