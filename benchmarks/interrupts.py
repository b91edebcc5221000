#!/usr/bin/env python3
"""Ctrl-C at 200 seeded moments of a study, from its start to its end. It needs a Unix, and exits 1 on any miss.

The study is the real command with two workers, in small jobs so that answers are always on their way. A third of the
moments press Ctrl-C twice, and a third kill a worker just before. Every tenth broken run is then resumed, and its table
compared with that of an unbroken run.
"""

import argparse
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

PROGRAM = (
    "from navalsim.studies import dispatch; dispatch.POOL_SECONDS = 0; dispatch.JOB_SECONDS = 0.02;"
    "from navalsim.cli.main import main; print(flush=True); main()"
)
STUDY = "balance frigate brig -n 100000 --range 4 --set max_rounds=3 --seed 1 --workers 2 --json --out rows.csv"
HUNG_SECONDS = 60


@dataclass
class Trial:
    seconds: float  # from Ctrl-C until the study and its workers had gone
    hung: bool = False
    failed: bool = False
    resumed_right: bool | None = None


def start(folder: str, *more: str) -> subprocess.Popen:
    """It has been loaded, and its command is about to begin."""
    command = [sys.executable, "-c", PROGRAM, *STUDY.split(), *more]
    process = subprocess.Popen(command, cwd=folder, process_group=0, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    return process


def finish(folder: str, *more: str) -> tuple[bytes, float]:
    """The table, and the seconds that it took."""
    process, began = start(folder, *more), time.perf_counter()
    _, complaints = process.communicate()
    if process.returncode:
        sys.exit(complaints.decode())
    return Path(folder, "rows.csv").read_bytes(), time.perf_counter() - began


def unbroken(*more: str) -> tuple[bytes, float]:
    with tempfile.TemporaryDirectory() as folder:
        return finish(folder, *more)


def interrupt(process: subprocess.Popen, manner: int, dice: random.Random) -> None:
    pause = dice.uniform(0, 0.05)
    with suppress(ProcessLookupError, PermissionError, psutil.NoSuchProcess):  # it may have finished
        if manner == 1:
            os.killpg(process.pid, signal.SIGINT)
        elif manner == 2:
            for worker in psutil.Process(process.pid).children()[:1]:
                worker.kill()
        time.sleep(pause)
        os.killpg(process.pid, signal.SIGINT)


def trial(moment: int, whole: bytes, seconds: float) -> Trial:
    dice = random.Random(moment)
    with tempfile.TemporaryDirectory() as folder:
        process = start(folder)
        with suppress(subprocess.TimeoutExpired):
            process.wait(dice.uniform(0, seconds))
        interrupt(process, moment % 3, dice)
        pressed = time.perf_counter()
        try:
            _, complaints = process.communicate(timeout=HUNG_SECONDS)  # the workers hold these pipes too
        except subprocess.TimeoutExpired:
            process.kill()
            return Trial(HUNG_SECONDS, hung=True)
        if process.returncode == 0 and seconds > 0.1:  # it had ended, so the moment is tried again on a shorter clock
            return trial(moment, whole, seconds * 0.6)
        found = Trial(time.perf_counter() - pressed)
        if b"Traceback" in complaints or process.returncode not in (130, -signal.SIGINT):
            found.failed = True
            print(f"moment {moment}, status {process.returncode}:\n{complaints.decode()}", file=sys.stderr)
        if moment % 10 == 0:
            found.resumed_right = finish(folder, "--resume")[0] == whole
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moments", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=1, help="how many studies run side by side")
    given = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would hand it on ignored
    unbroken("-n", "2000")  # to compile
    with ThreadPoolExecutor(given.at_once) as pool:
        whole, seconds = next(pool.map(lambda _: unbroken(), range(given.at_once)))
        trials = list(pool.map(lambda moment: trial(moment, whole, seconds), range(given.moments)))
    waits, resumed = [t.seconds for t in trials], [t.resumed_right for t in trials if t.resumed_right is not None]
    print("| Ctrl-C | Figure |\n|---|---|")
    print(f"| Hung, or left a worker behind | {sum(t.hung for t in trials)} of {len(trials)} |")
    print(f"| Ended in a traceback or an error | {sum(t.failed for t in trials)} of {len(trials)} |")
    print(f"| Resumed to another table | {resumed.count(False)} of {len(resumed)} |")
    print(f"| Seconds to stop: median, longest | {statistics.median(waits):.2f}, {max(waits):.2f} |")
    sys.exit(not all(resumed) or any(t.hung or t.failed for t in trials))


if __name__ == "__main__":
    main()
