#!/usr/bin/env python3
"""The ladder of captains: each one's share of the decided frigate duels against the veteran. Seeded."""

import argparse
from pathlib import Path

import numpy as np
from report import heading, row, simulator_of

from navalsim.battle.simulator import Simulator
from navalsim.captains.bot import Bot
from navalsim.engine.core import BattleState, Reason

DULL = ("sit_still", "never_turn", "crawl", "keep_abeam", "charge", "hit_and_run")


def rung(name: str, simulator: Simulator, battles: int) -> None:
    ended = simulator.play(1, range(battles))[BattleState]
    decided = ended["winner"][ended["winner"] >= 0]
    share = np.mean(decided == 0)
    margin = 1.96 * np.sqrt(share * (1 - share) / len(decided))
    row(
        name,
        f"{battles:,}",
        f"{share:.1%} ± {100 * margin:.1f}",
        f"{np.mean(ended['reason'] == Reason.ROUND_LIMIT):.1%}",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--admiral", type=int, default=1_000, metavar="N", help="his battles, which take far longer")
    admirals = parser.parse_args().admiral
    heading("against the veteran", "battles", "share of those decided", "unfinished")
    if admirals:
        rung("`admiral`", simulator_of("frigate", "frigate", sides__Blue__captain="admiral"), admirals)
    for doctrine in ("auto", "gunner", "line", "boarder", "runner"):
        rung(
            f"`veteran`, doctrine `{doctrine}`",
            simulator_of("frigate", "frigate", sides__Blue__doctrine=doctrine),
            20_000,
        )
    rung("`random`", simulator_of("frigate", "frigate", sides__Blue__captain="random"), 20_000)
    for tactic in DULL:
        bot = Bot.from_file("Blue", Path(__file__).with_name("dull_tactics.py"), tactic)
        rung(tactic.replace("_", " "), simulator_of("frigate", "frigate", bots=(bot,)), 4_000)
