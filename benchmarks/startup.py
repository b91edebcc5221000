#!/usr/bin/env python3
"""How long a newcomer waits: whole processes with an empty cache, as ratios within this run. Use an idle machine."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence

from report import against, heading, row

from navalsim.scenario.loading import bundled_scenarios

TRIES = 3
OURS = (sys.executable, "-m", "navalsim")
STUDY = ("balance", "frigate-duel", "--battles", "1000", "--seed", "1")


def seconds_for(
    words: Sequence[str], program: Sequence[str] = OURS, cache: str | None = None, typed: str = ""
) -> float:
    """In an empty folder, and with an empty cache unless one is given."""
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"NAVALSIM_CACHE": cache or f"{folder}/cache"}
        began = time.perf_counter()
        subprocess.run(
            [*program, *words], cwd=folder, env=settings, input=typed.encode(), check=True, capture_output=True
        )
        return time.perf_counter() - began


def against_check(name: str, words: Sequence[str], scenario: str, most: int, typed: str = "") -> None:
    tries = [(seconds_for(("check", scenario)), seconds_for(words, typed=typed)) for _ in range(TRIES)]
    check, seconds = map(statistics.median, zip(*tries, strict=True))
    row(name, f"{seconds:.2f}", f"{seconds / check:.1f}", against(f"at most {most}", seconds <= most * check))


def one_battle() -> None:
    heading("whole process", "seconds", "against `check`", "bar")
    for name in bundled_scenarios():
        against_check(f"`run {name}`", ("run", name, "--seed", "1"), name, 2 if name == "frigate-duel" else 6)
    against_check(
        "`play frigate-duel`, and `quit`", ("play", "frigate-duel", "--seed", "1"), "frigate-duel", 3, "quit\n"
    )


def first_study(released: str | None) -> None:
    with tempfile.TemporaryDirectory() as cache:
        first, again = seconds_for(STUDY, cache=cache), seconds_for(STUDY, cache=cache)
    heading(f"`{' '.join(STUDY)}`", "seconds", "bar")
    row("the first time", f"{first:.1f}", "")
    row("again", f"{again:.1f}", "")
    if released:
        before = seconds_for(STUDY, [released])
        bar = f"ours takes {first / before:.2f} of it, at most 0.65 on two cores"
        row("0.1.0, the first time", f"{before:.1f}", against(bar, first <= 0.65 * before))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--released", metavar="PATH", help="the navalsim command of 0.1.0, to compare a first study with"
    )
    given = parser.parse_args()
    one_battle()
    first_study(given.released)
