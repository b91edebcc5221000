#!/usr/bin/env python3
"""The speed of `navalsim balance` on one core, as ratios within this run. Run it on an idle machine, for ten minutes.

A study is timed from outside its process, less the time that the same command takes for two battles. Each figure is
the median of three tries, and the yardstick is run again between the tries.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from process import navalsim
from report import against, heading, row, simulator_of

from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import Batch
from navalsim.engine.loop import run_steps, steps_for
from navalsim.engine.phase import Phase

TRIES = 3
RANDOM = ("--set", "sides.Blue.captain=random", "--set", "sides.Red.captain=random")


class Study(NamedTuple):
    fleet: str  # of each side
    battles: int
    must: int = 0  # yardsticks
    options: tuple[str, ...] = ()


STUDIES = {
    "frigate duel": Study("frigate", 300_000, 14),
    "frigate duel, random captains": Study("frigate", 100_000, 24, RANDOM),
    "six frigates a side": Study("6 frigate", 30_000, 8),
    "25 a side": Study("25 frigate", 4_000),
    "250 a side": Study("250 frigate", 200),
    "trireme duel": Study("trireme", 200_000, 7),
    "oar-and-sail: warship duel": Study("warship", 60_000, 7, ("--rules", "oar-and-sail")),
    "powder: frigate duel": Study("frigate", 150_000, 7, ("--rules", "powder")),
    "shipwright: galleon duel": Study("galleon", 150_000, 7, ("--rules", "shipwright")),
    "one-roll: warship duel": Study("warship", 150_000, 7, ("--rules", "one-roll")),
}


def yardstick() -> float:
    return float(subprocess.check_output([sys.executable, Path(__file__).with_name("yardstick.py")]))


def pace(study: Study, battles: int) -> tuple[float, float]:
    """Battles and ship-rounds a second."""
    start_up, whole = (
        navalsim("balance", study.fleet, study.fleet, *study.options, "-n", count, workers=1) for count in (2, battles)
    )
    seconds = whole.seconds - start_up.seconds
    battles, ship_rounds = ((whole.found[each] - start_up.found[each]) / seconds for each in ("battles", "ship_rounds"))
    return battles, ship_rounds


def throughput(scale: float) -> None:
    for study in STUDIES.values():
        pace(study, max(4, study.battles // 20))  # so that no figure includes compiling
    tries, yardsticks = {name: [] for name in STUDIES}, []
    for _ in range(TRIES):
        yardsticks.append(yardstick())
        for name, study in STUDIES.items():
            tries[name].append(pace(study, max(4, round(study.battles * scale))))
    baseline = statistics.median(yardsticks)
    paces = {name: [statistics.median(column) for column in zip(*found, strict=True)] for name, found in tries.items()}
    heading("battle", "battles a second", "ship-rounds a second", "yardsticks", "bar")
    row("yardstick", "", f"{baseline:,.0f}", "1", "")
    for name, (battles, ship_rounds) in paces.items():
        must = STUDIES[name].must
        bar = against(f"{must} yardsticks", ship_rounds >= must * baseline) if must else ""
        if name == "250 a side":
            slower = paces["25 a side"][1] / ship_rounds
            bar = against(f"{slower:.2f}x the time of 25 a side, at most 3x", slower <= 3)
        row(name, f"{battles:,.0f}", f"{ship_rounds:,.0f}", f"{ship_rounds / baseline:.1f}", bar)


def shares(simulator: Simulator, battles: int) -> Counter:
    """Timing each phase alone stops them sharing the cache, so the small ones look a little larger than they are."""
    seconds = Counter()

    def timed(step: Phase) -> Phase:
        def run(batch: Batch) -> None:
            steps = steps_for(batch, [step])
            began = time.perf_counter()
            run_steps(batch, steps)
            seconds[step.name] += time.perf_counter() - began

        return Phase(run, step.kinds)

    for steps in simulator.orders, simulator.round:
        steps[:] = map(timed, steps)
    simulator.play(1, range(battles // 10))
    seconds.clear()
    began = time.perf_counter()
    simulator.play(1, range(battles))
    total = time.perf_counter() - began
    seconds["setting up and gathering"] = total - seconds.total()
    return Counter({name: spent / total for name, spent in seconds.items()})


def phases(scale: float) -> None:
    profiled = {
        "duel": ("frigate", None, 60_000),
        "six a side": ("6 frigate", None, 8_000),
        "one-roll": ("warship", "one-roll", 40_000),
    }
    found = [shares(simulator_of(fleet, fleet, rules=rules), round(n * scale)) for fleet, rules, n in profiled.values()]
    large = [name for name, _ in sum(found, Counter()).most_common() if max(each[name] for each in found) >= 0.03]
    heading("phase", *profiled)
    for name in large:
        row(name, *(f"{each[name]:.0%}" for each in found))
    row("the rest", *(f"{1 - sum(each[name] for name in large):.0%}" for each in found))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (throughput, phases)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the battles: shows only that it runs")
    given = parser.parse_args()
    for name in given.parts or parts:
        parts[name](0.02 if given.quick else 1)
