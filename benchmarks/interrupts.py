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
from contextlib import suppress
from pathlib import Path

import psutil

PROGRAM = (
    "from navalsim.studies import dispatch; dispatch.POOL_SECONDS = 0; dispatch.JOB_SECONDS = 0.02;"
    "from navalsim.cli.main import main; print(flush=True); main()"
)
STUDY = "balance frigate brig -n 60000 --range 4 --set max_rounds=3 --seed 1 --workers 2 --json --out rows.csv"
HUNG_SECONDS = 60


def start(folder: Path, *more: str) -> subprocess.Popen:
    """It has been loaded, and its command is about to begin."""
    folder.mkdir(exist_ok=True)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *STUDY.split(), *more],
        cwd=folder,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
        **pipes,
    )
    process.stdout.readline()
    return process


def finish(folder: Path, *more: str) -> tuple[bytes, float]:
    """The table, and the seconds that it took."""
    process, began = start(folder, *more), time.perf_counter()
    _, complaints = process.communicate()
    if process.returncode:
        sys.exit(complaints.decode())
    return (folder / "rows.csv").read_bytes(), time.perf_counter() - began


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moments", type=int, default=200)
    moments, dice = parser.parse_args().moments, random.Random(1)
    hung, tracebacks, stopped, wrong, resumed, waits = 0, 0, 0, 0, 0, []
    with tempfile.TemporaryDirectory() as temporary:
        finish(Path(temporary, "compiling"), "-n", "2000")
        whole, seconds = finish(Path(temporary, "whole"))
        for moment in range(moments):
            with tempfile.TemporaryDirectory(dir=temporary) as folder:
                process = start(Path(folder))
                time.sleep(dice.uniform(0, seconds))
                interrupt(process, moment % 3, dice)
                pressed = time.perf_counter()
                try:
                    _, complaints = process.communicate(timeout=HUNG_SECONDS)  # the workers hold these pipes too
                except subprocess.TimeoutExpired:
                    hung += 1
                    process.kill()
                    continue
                waits.append(time.perf_counter() - pressed)
                stopped += process.returncode != 0
                if b"Traceback" in complaints or process.returncode not in (0, 130, -signal.SIGINT):
                    tracebacks += 1
                    print(f"moment {moment}, status {process.returncode}:\n{complaints.decode()}", file=sys.stderr)
                if moment % 10 == 0:
                    resumed += 1
                    wrong += finish(Path(folder), "--resume")[0] != whole
    print("| Ctrl-C | Figure |\n|---|---|")
    print(f"| Came before the study had ended | {stopped} of {moments} |")
    print(f"| Hung, or left a worker behind | {hung} of {moments} |")
    print(f"| Ended in a traceback or an error | {tracebacks} of {moments} |")
    print(f"| Resumed to another table | {wrong} of {resumed} |")
    print(f"| Seconds to stop: median, longest | {statistics.median(waits):.2f}, {max(waits):.2f} |")
    sys.exit(bool(hung or tracebacks or wrong))


if __name__ == "__main__":
    main()
