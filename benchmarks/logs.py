#!/usr/bin/env python3
"""How long reading and checking a fleet action's log takes, in CPU time, against only parsing its JSON."""

import json
import tempfile
import time
import timeit
from pathlib import Path

from report import against, heading, row

import navalsim

BAR = 2.6  # what 0.1.0 takes

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "battle.jsonl"
    navalsim.write_log(navalsim.run("fleet-action", seed=1), path)
    jobs = lambda: navalsim.read_log(path), lambda: [json.loads(line) for line in path.read_bytes().splitlines()]
    reading, parsing = (min(timeit.repeat(job, timer=time.process_time, number=1, repeat=7)) for job in jobs)
    heading("Log", "MB", "Read, ms", "JSON alone, ms", "Ratio", "Bar")
    ratio, megabytes = reading / parsing, path.stat().st_size / 1e6
    row(
        "fleet-action",
        f"{megabytes:.1f}",
        round(1000 * reading),
        round(1000 * parsing),
        f"{ratio:.1f}",
        against(f"at most {BAR}", ratio <= BAR),
    )
