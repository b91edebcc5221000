#!/usr/bin/env python3
"""How well `price`'s points stand up, in each ruleset: are fleets of equal points even, and can a buyer break them?

`price` runs at its default settings, on every type, with seed 1. `best-fleet` then spends the worth of two mean ships,
under the fitted points and under printed costs, or hulls where none are printed.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

import attrs

import navalsim
from navalsim.rulebook.registry import ruleset_names
from navalsim.studies.evenness import WANTED
from navalsim.studies.scoring import worths_of

MEAN_SHIPS, SEARCH_BATTLES = 2, 200


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def share(found: dict | None) -> str:
    return "{value:.0%} ({low:.0%} to {high:.0%}) of {matchups}".format(**found) if found else "-"


def evenness(rules: str, prices) -> None:
    check = prices.check()
    swarms = next((line for line in check["kinds"] if line["kind"] == "swarms"), None)
    bar = "met" if check["points"]["value"] >= WANTED else "MISSED"
    hindsight, no_winner = (f"{check[key]:.0%}" for key in ("with_hindsight", "no_winner"))
    row(rules, f"{share(check['points'])}: {bar}", share(swarms), hindsight, no_winner, share(check["cost"]))


def edge(prices, rules: str | Path, costs: list[float], running: dict) -> str:
    budget = round(MEAN_SHIPS * statistics.mean(costs))
    best = navalsim.best_fleet(budget=budget, rules=rules, doctrine=prices.doctrines, battles=SEARCH_BATTLES, **running)
    found = best.edge().scaled(100)
    return f"{found.value:+.0f} ({found.low:+.0f} to {found.high:+.0f}): {best.fleet}"


def edges(rules: str, prices, running: dict) -> None:
    printed = worths_of([prices.book.vessel_of(name) for name in prices.types], prices.book)
    if not all(prices.costs):  # at a mean of 100, the cheapest have too few points for a whole cost
        prices = attrs.evolve(prices, anchor=(prices.records()[0]["type"], 100_000))
    with tempfile.TemporaryDirectory() as folder:
        prices.write_house_rules(priced := Path(folder, "priced.toml"))
        fitted = edge(prices, priced, [line["points"] for line in prices.records()], running)
    row(rules, fitted, edge(prices, rules, printed, running))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=ruleset_names())
    parser.add_argument("--workers", type=int)
    given, priced = parser.parse_args(), {}
    running = {"seed": 1, "workers": given.workers}
    heading(
        "Rules",
        f"Even at equal points; the bar is {WANTED:.0%}",
        "Swarms",
        "With hindsight",
        "No winner",
        "At equal cost",
    )
    for rules in given.rules:
        priced[rules] = navalsim.price(rules=rules, **running)
        evenness(rules, priced[rules])
    heading("Rules", "The best fleet's edge, under fitted points", "Under printed cost, or hull")
    for rules, prices in priced.items():
        edges(rules, prices, running)


if __name__ == "__main__":
    main()
