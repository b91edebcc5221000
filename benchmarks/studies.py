#!/usr/bin/env python3
"""Studies at full size: two workers against one, memory, and the whole matrix.

Each figure is of a whole `navalsim` process, start-up included. It needs two idle cores, and a Unix for the memory
figures. `--quick` plays a hundredth of the battles, which shows only that the benchmark runs: expect misses.
"""

import argparse
import tempfile
from pathlib import Path

from process import navalsim

LONG_RUN = 1_500_000
# Memory follows the number of rows, not the length of a battle, so these battles are cut short.
BRIEF = ("--range", "4", "--set", "max_rounds=3")


def row(measure: str, figure: str, bar: str = "", met: bool = True) -> None:
    print(f"| {measure} | {figure} | {bar and bar + (': met' if met else ': MISSED')} |", flush=True)


def workers_and_matrix(scale: float) -> None:
    battles, each = round(LONG_RUN * scale), round(1_000 * scale)
    one, two = (navalsim("balance", "frigate", "frigate", "-n", battles, workers=count) for count in (1, 2))
    assert one.found == two.found
    row(f"{battles:,} frigate duels, one worker", f"{one.seconds:.1f} s, {one.pace:,.0f} ship-rounds a second")
    row("two workers against one", f"{two.pace / one.pace:.2f}x", "at least 1.7x", two.pace >= 1.7 * one.pace)
    matrix = navalsim("matrix", "-n", each)
    row(
        f"matrix of {len(matrix.found['fleets'])} ships, {each:,} battles a pair, two workers",
        f"{matrix.seconds:.1f} s",
    )
    share = matrix.pace / two.pace
    row("its ship-rounds a second against the duels'", f"{share:.0%}", "at least 60%", share >= 0.6)


def memory(scale: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        few, many = (
            navalsim(
                "balance", "frigate", "frigate", *BRIEF, "-n", round(n * scale), "--out", Path(folder, "a.parquet")
            )
            for n in (1_000_000, 10_000_000)
        )
    told = f"largest process, {many.found['battles']:,} three-round battles to Parquet"
    row(told, f"{many.megabytes:.0f} MB", "under 500 MB", many.megabytes < 500)
    ratio = many.megabytes / few.megabytes
    row(f"against {few.found['battles']:,} of them", f"{ratio:.2f}x", "at most 1.1x", ratio <= 1.1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    # Compile first, so that no figure includes it.
    navalsim("matrix", "frigate", "brig", "quadrireme", "4 brig", "4 cog", "-n", 4, workers=1)
    print("| measure | figure | bar |\n|---|---|---|")
    workers_and_matrix(0.01 if quick else 1)
    memory(0.01 if quick else 1)


if __name__ == "__main__":
    main()
