"""Work on several cores: workers that share one job, or many tasks that each get a process."""

import fcntl
import gc
import math
import mmap
import os
import signal
import tempfile
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from gridproof.core.clock import POLL_SECONDS
from gridproof.core.errors import GridproofError, Stuck
from gridproof.running.child import Child, Finished, stop_all, stop_by_exception, with_messages

K = TypeVar("K")
T = TypeVar("T")

CONTROL_GROUP = Path("/sys/fs/cgroup")
_CLEANING_SECONDS = 1
_TASK_CLEANING_SECONDS = 1.5  # A task may have workers of its own to stop.


class Tickets:
    """Hands out 0, 1, 2, ... to workers forked after it was made, each number once."""

    def __init__(self) -> None:
        self._next = memoryview(mmap.mmap(-1, 8)).cast("q")
        self._lock = _lock_file()

    def take(self) -> int:
        fcntl.lockf(self._lock, fcntl.LOCK_EX)
        try:
            self._next[0] += 1
            return self._next[0] - 1
        finally:
            fcntl.lockf(self._lock, fcntl.LOCK_UN)

    @property
    def taken(self) -> int:
        return self._next[0]


@cache
def _lock_file() -> int:
    """Return a file to lock. Unlike a semaphore, such a lock ends with a worker that is killed."""
    descriptor, path = tempfile.mkstemp(prefix="gridproof-")
    os.unlink(path)
    return descriptor


def usable_cores() -> int:
    """Return how many cores this process may use, but no more than a container's quota of CPU time pays for."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # No quota is written "max", or -1.
            quota, period = map(int, " ".join((CONTROL_GROUP / name).read_text() for name in names).split())
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores


def gather(work: Callable[[int], Iterator[T]], jobs: int) -> Generator[T, None, None]:
    """Run `work(0)`, `work(1)`, ... in a process each, and yield what they yield as it comes.

    Closing this generator ends the processes.
    """
    workers = [Child(partial(_send_all, work(number))) for number in range(jobs)]
    busy = list(workers)
    try:
        while busy:
            for worker, message in _news(busy):
                if isinstance(message, Finished):
                    busy.remove(worker)
                elif isinstance(message, GridproofError):
                    raise message
                else:
                    yield message
    finally:
        stop_all(workers, _CLEANING_SECONDS)


def side_by_side(
    work: Callable[[K], T], keys: Iterable[K], jobs: int
) -> Generator[tuple[K, T | GridproofError], None, None]:
    """Call `work` on each key in a new process, and yield the key with the result or the error.

    A task that dies harms no other. A task starts only after the outcomes before it were taken, so it sees what the
    caller has changed because of them.
    """

    def task(key: K) -> Iterator[T]:
        yield work(key)

    waiting = deque(keys)
    running: dict[Child, K] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                key = waiting.popleft()
                running[Child(partial(_send_all, task(key)))] = key
            for child, message in _news(list(running)):
                if not isinstance(message, Stuck):
                    child.wait(time.monotonic() + _TASK_CLEANING_SECONDS)
                child.kill()
                yield running.pop(child), message
    finally:
        stop_all(list(running), _TASK_CLEANING_SECONDS)


def _news(children: list[Child]) -> list[tuple[Child, Any]]:
    """Return the next message of each child that sends one soon. An exception stands for the end of its work."""
    if stuck := [(child, Stuck()) for child in children if child.is_stuck()]:
        return stuck
    return [(child, _message_or_ending(child)) for child in with_messages(children, POLL_SECONDS)]


def _message_or_ending(child: Child) -> object:
    try:
        return child.receive()
    except (Finished, GridproofError) as ending:
        return ending


def _send_all(work: Iterator[object], parent: Connection) -> None:
    """Send what `work` yields to the parent. SIGTERM raises an exception in it, so that it cleans up."""
    gc.freeze()  # Looking through what was inherited would copy its pages, and find no garbage.
    gc.set_threshold(20_000)
    stop_by_exception()
    try:
        for message in work:
            parent.send(message)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        if isinstance(work, Generator):
            work.close()
