#!/usr/bin/env python3
"""How duels end in each ruleset, over every pair of its types, mirror matches included. Seeded."""

import argparse
import itertools
from collections import Counter

from report import heading, row, simulator_of

from navalsim.battle.recording import word_for
from navalsim.engine.core import BattleState, Reason
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook

ENDINGS = ("escaped", "lost contact", "stalemate", "round limit")


def count_endings(rules: str, battles: int) -> None:
    pairs = list(itertools.combinations_with_replacement(printed_rulebook(rules).types, 2))
    reasons: Counter[str] = Counter()
    flights = []
    for pair in pairs:
        ended = simulator_of(*pair, rules=rules).play(1, range(battles))[BattleState]
        reasons.update(word_for(Reason(reason)) for reason in ended["reason"].tolist())
        flights += ended["round"][ended["reason"] == Reason.ESCAPED].tolist()
    shares = (f"{reasons[ending] / reasons.total():.1%}" for ending in ENDINGS)
    row(rules, len(pairs), *shares, sorted(flights)[len(flights) // 2] if flights else "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=ruleset_names())
    parser.add_argument("-n", type=int, default=20, help="battles a pair")
    given = parser.parse_args()
    heading("rules", "pairs", "flight", "lost contact", "stalemate", "round limit", "rounds of a median flight")
    for name in given.rulesets:
        count_endings(name, given.n)
