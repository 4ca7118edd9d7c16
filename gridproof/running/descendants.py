"""The processes below this one."""

import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

_MB = 2**20


class Usage(NamedTuple):
    """What all the processes below this one use."""

    processes: int
    seconds: float
    megabytes: float


def usage() -> Usage:
    """Measure them. A page of memory that several share counts once, if the system can tell."""
    processes = psutil.Process().children(recursive=True)
    shared = sys.platform == "linux" and len(processes) > 1
    seconds, memory = 0.0, 0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])  # Its own, and that of the children that it has waited for.
            memory += process.memory_full_info().pss if shared else process.memory_info().rss
    return Usage(len(processes), seconds, memory / _MB)


def kill_all() -> None:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()


def own_address_space() -> int:
    return int(psutil.Process().memory_info().vms)


def own_megabytes() -> float:
    return float(psutil.Process().memory_info().rss / _MB)
