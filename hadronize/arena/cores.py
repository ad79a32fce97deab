"""How many processes can really run at once."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

CGROUPS, OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def cores() -> int:
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min([visible, *map(math.floor, _quotas())]))


def _quotas() -> Iterator[float]:
    """A container's limits, in cores: that of this process's control group, and those of the groups above it."""
    groups = {Path()}
    with suppress(OSError):
        for line in OWN_GROUPS.read_text().splitlines():
            own = Path(line.split(":", 2)[-1].lstrip("/"))
            groups |= {own, *own.parents}
    for group in groups:
        with suppress(OSError, ValueError):  # No limit reads as "max".
            quota, period = map(int, (CGROUPS / group / "cpu.max").read_text().split())
            yield quota / period
        with suppress(OSError, ValueError):  # The first version of control groups, in which it reads as -1.
            quota, period = (
                int((CGROUPS / "cpu" / group / f"cpu.cfs_{part}_us").read_text()) for part in ("quota", "period")
            )
            if quota > 0:
                yield quota / period
