"""Timing a study from outside, as a whole `navalsim` process."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass
class Measured:
    found: dict
    seconds: float
    megabytes: float  # the peak of its largest process

    @property
    def pace(self) -> float:
        return self.found["ship_rounds"] / self.seconds


def navalsim(*arguments: object, workers: int = 2) -> Measured:
    """It needs a Unix, for the memory."""
    command = [sys.executable, "-P", "-m", "navalsim", *arguments, "--workers", workers, "--seed", 1, "--json"]
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status:
        sys.exit(f"navalsim {arguments[0]} failed")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Measured(json.loads(printed), seconds, megabytes)
