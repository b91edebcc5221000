#!/usr/bin/env python3
"""The engine's speed on one core, as ratios within this run. Run it on an idle machine; it takes a few minutes.

Each figure is the median of three tries, and the yardstick is run again between the tries.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from report import against, heading, row, simulator_of

from navalsim.battle.simulator import Simulator
from navalsim.engine import loop
from navalsim.engine.core import BattleState

TRIES = 3
RANDOM = {"sides__Blue__captain": "random", "sides__Red__captain": "random"}
# A frigate duel without these phases has no damage control, fire, weather or boats.
HAZARDS = """turn_the_hands_to lay_up ride_to_sea_anchors drive_before_the_gale fight_fires control_damage
leave_the_artillery burn catch_fire weather_the_storm abandon_ship"""
OTHER_DUELS = {
    "galleys": ("trireme", "high-seas"),
    "oar-and-sail": ("warship", "oar-and-sail"),
    "powder": ("frigate", "powder"),
    "shipwright": ("galleon", "shipwright"),
    "one-roll": ("warship", "one-roll"),
}


def yardstick() -> float:
    return float(subprocess.check_output([sys.executable, Path(__file__).with_name("yardstick.py")]))


def pace(simulator: Simulator, battles: int) -> tuple[float, float]:
    """Battles and ship-rounds a second, with setting up and gathering the results included."""
    began = time.perf_counter()
    ship_rounds = simulator.play(1, range(battles))[BattleState]["ship_rounds"].sum()
    seconds = time.perf_counter() - began
    return battles / seconds, ship_rounds / seconds


def without_hazards() -> Simulator:
    simulator = simulator_of("frigate", "frigate")
    for phases in simulator.orders, simulator.round:
        phases[:] = [step for step in phases if step.name not in HAZARDS.split()]
    return simulator


def throughput(scale: float) -> None:
    games = {
        "frigate duel": (simulator_of("frigate", "frigate"), 100_000),
        "frigate duel, random captains": (simulator_of("frigate", "frigate", **RANDOM), 100_000),
        "six frigates a side": (simulator_of("6 frigate", "6 frigate"), 12_000),
        "25 a side": (simulator_of("25 frigate", "25 frigate"), 1_000),
        "250 a side": (simulator_of("250 frigate", "250 frigate"), 60),
        "frigate duel without hazards": (without_hazards(), 100_000),
        **{
            f"{name}: {type} duel": (simulator_of(type, type, rules=rules), 100_000)
            for name, (type, rules) in OTHER_DUELS.items()
        },
    }
    tries = {name: [] for name in games}
    yardsticks = []
    for simulator, battles in games.values():
        simulator.play(1, range(max(2, battles // 100)))
    for _ in range(TRIES):
        yardsticks.append(yardstick())
        for name, (simulator, battles) in games.items():
            tries[name].append(pace(simulator, max(2, round(battles * scale))))
    baseline = statistics.median(yardsticks)
    paces = {name: [statistics.median(column) for column in zip(*found, strict=True)] for name, found in tries.items()}
    duel = paces["frigate duel"][1]
    bars = {"frigate duel": 10, "frigate duel, random captains": 20, "six frigates a side": 6}
    heading("battle", "battles a second", "ship-rounds a second", "yardsticks", "frigate duels", "bar")
    row("yardstick", "", f"{baseline:,.0f}", "1", "", "")
    for name, (battles, ship_rounds) in paces.items():
        bar = against(f"{bars[name]} yardsticks", ship_rounds >= bars[name] * baseline) if name in bars else ""
        if name.endswith("duel") and ":" in name:
            bar = against("half the frigate duel", ship_rounds >= duel / 2)
        elif name == "250 a side":
            slower = paces["25 a side"][1] / ship_rounds
            bar = against(f"{slower:.2f}x the time of 25 a side, at most 3x", slower <= 3)
        elif name.endswith("hazards"):
            bar = against(f"they cost {1 - duel / ship_rounds:.0%}, at most 15%", duel >= 0.85 * ship_rounds)
        row(
            name,
            f"{battles:,.0f}",
            f"{ship_rounds:,.0f}",
            f"{ship_rounds / baseline:.1f}",
            f"{ship_rounds / duel:.2f}",
            bar,
        )


def shares(simulator: Simulator, battles: int) -> Counter:
    """Timing each phase alone stops them sharing the cache, so the small ones look a little larger than they are."""
    seconds, whole = Counter(), loop.run_phases

    def one_by_one(batch, phases):
        for step in phases:
            began = time.perf_counter()
            whole(batch, [step])
            seconds[step.name] += time.perf_counter() - began

    simulator.play(1, range(200))
    loop.run_phases, began = one_by_one, time.perf_counter()
    simulator.play(1, range(battles))
    loop.run_phases, total = whole, time.perf_counter() - began
    seconds["setting up and gathering"] = total - seconds.total()
    return Counter({name: spent / total for name, spent in seconds.items()})


def phases(scale: float) -> None:
    duel, six = (
        shares(simulator_of(fleet, fleet), round(n * scale)) for fleet, n in (("frigate", 60_000), ("6 frigate", 8_000))
    )
    large = [name for name, share in (duel + six).most_common() if max(duel[name], six[name]) >= 0.02]
    heading("phase", "duel", "six a side")
    for name in large:
        row(name, f"{duel[name]:.0%}", f"{six[name]:.0%}")
    row("the rest", *(f"{1 - sum(found[name] for name in large):.0%}" for found in (duel, six)))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (throughput, phases)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the battles: shows only that it runs")
    given = parser.parse_args()
    for name in given.parts or parts:
        parts[name](0.02 if given.quick else 1)
