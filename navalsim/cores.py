"""How many workers this process can keep busy."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

OWN_GROUPS, ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def cores() -> int:
    """The cores that it may run on, or fewer if a container or a batch system rations its time on them."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *map(math.ceil, _quotas())])


def _quotas() -> Iterator[float]:
    """In cores, from Linux's control groups. That of every group above our own binds too."""
    with suppress(OSError):
        for line in os.fsdecode(OWN_GROUPS.read_bytes()).splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers:  # version 2
                top, files = ALL_GROUPS, ["cpu.max"]
            elif "cpu" in controllers.split(","):
                top, files = ALL_GROUPS / "cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
            else:
                continue
            own = Path(name.lstrip("/"))
            for group in (own, *own.parents):
                with suppress(OSError, ValueError):  # no quota is "max" in version 2, and -1 in version 1
                    quota, period = map(int, " ".join((top / group / file).read_text() for file in files).split())
                    if quota > 0:
                        yield quota / period
