#!/usr/bin/env python3
"""Rule modules: what the manual's example costs a study, and how duels go under `historical`. Seeded."""

import argparse
import itertools
import re
import tempfile
import time
from pathlib import Path

import numpy as np
from report import against, heading, row

import navalsim
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Cause, Fate, Ship

TYPES = ("brig", "frigate", "third-rate")
CREWS = (("good", "poor"), ("good", "acceptable"), ("excellent", "acceptable"))
SHOT = ("round", "chain", "grape")
# Named to come after `shot`, so that its habit has the last word.
ONE_KIND = """
from navalsim.rules import Rule, Ship
from navalsim.rulebook.modules import load_module

Loading = load_module("shot").code.run().Loading
rule = Rule()

@rule.table
class Stubborn:
    kind = 0

@rule.habit
def keep_to_one_kind(ship: Ship, loading: Loading, table: Stubborn):
    if ship.side == 1:
        loading.shot = table.kind
"""


def cost_of_a_module(folder: Path, battles: int) -> None:
    """The best of five runs each, in turn, by the processor's time."""
    page = (Path(__file__).parents[1] / "docs/rules-of-your-own.md").read_text(encoding="utf-8")
    (folder / "flagship.py").write_text(re.search(r"(?s)# flagship\.py\n.*?(?=```)", page)[0], encoding="utf-8")
    ruled = {"modules": [folder / "flagship.py"], "settings": {"ships.Red brig 1.flagship": True}}
    paces = [0.0, 0.0]
    for _, (place, more) in itertools.product(range(5), enumerate(({}, ruled))):
        began = time.process_time()
        found = navalsim.balance("3 brig", "3 brig", battles=battles, seed=1, workers=1, **more)
        paces[place] = max(paces[place], found.run.ship_rounds / (time.process_time() - began))
    kept = paces[1] / paces[0]
    row("ship-rounds a second with the manual's rule", f"{kept:.0%}", against("at least 85%", kept >= 0.85))


def duels(battles: int) -> None:
    """A loser is a ship that was taken or sunk while her enemy was neither."""
    ships, causes = [], []
    for kind, (blue, red) in itertools.product(TYPES, CREWS):
        crews = {"sides.Blue.crew": blue, "sides.Red.crew": red}
        ended = Simulator(navalsim.load(kind, kind, rules="historical", settings=crews)).play(1, range(battles))
        ships.append(ended[Ship])
        causes.append(ended[BattleState]["cause"])
    ship = np.concatenate(ships)
    taken, sunk = np.isin(ship["fate"], (Fate.STRUCK, Fate.CAPTURED)), ship["fate"] >= Fate.SINKING
    loser = (taken | sunk) & ~(taken | sunk)[:, ::-1]
    loss, boarded = (
        np.median(1 - (ship["hands"] / ship["hands_full"])[loser]),
        np.mean(np.concatenate(causes) == Cause.BOARDING),
    )
    row("taken, and sunk", f"{taken.sum():,} and {sunk.sum():,}", against("3 to 1", taken.sum() >= 3 * sunk.sum()))
    row("duels that have a loser", f"{loser.any(1).mean():.0%}", "")
    row("the loser's median loss", f"{loss:.0%}", against("25% to 50%", 0.25 <= loss <= 0.5))
    row("duels that boarding ends", f"{boarded:.0%}", against("10% to 35%", 0.1 <= boarded <= 0.35))


def choice_of_shot(folder: Path, battles: int) -> None:
    """Blue chooses, and Red keeps to one kind, in like ships with like crews. A draw counts half."""
    (folder / "stubborn.py").write_text(ONE_KIND, encoding="utf-8")
    for number, shot in enumerate(SHOT):
        asked = {
            "rules": "historical",
            "modules": [folder / "stubborn.py"],
            "settings": {"tables.stubborn.kind": number},
        }
        played = (Simulator(navalsim.load(kind, kind, **asked)).play(1, range(battles)) for kind in TYPES)
        winners = np.concatenate([ended[BattleState]["winner"] for ended in played])
        scores = (winners == 0) + (winners < 0) / 2
        score, margin = scores.mean(), 1.96 * scores.std() / len(scores) ** 0.5
        row(f"choosing, against {shot} alone", f"{score:.1%} ± {margin:.1%}", against("over 50%", score - margin > 0.5))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=2_000, help="battles a matchup")
    parser.add_argument("--only", choices=("speed", "historical"))
    given = parser.parse_args()
    heading("measure", "figure", "bar")
    with tempfile.TemporaryDirectory() as scratch:
        if given.only != "speed":
            duels(given.n)
            choice_of_shot(Path(scratch), given.n)
        if given.only != "historical":
            cost_of_a_module(Path(scratch), 5 * given.n)
