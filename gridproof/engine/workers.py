"""Run one generator in several forked processes and gather what they yield.

Forking lets workers inherit problems and functions, which cannot be pickled.
"""

import gc
import math
import multiprocessing
import os
import signal
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import FrameType
from typing import TypeVar

from gridproof.core.clock import POLL_SECONDS, Watch
from gridproof.core.errors import GridproofError, InternalError, Stuck
from gridproof.core.interrupts import STOP_SIGNALS, raise_when_safe

T = TypeVar("T")

CONTROL_GROUP = Path("/sys/fs/cgroup")
_CLEANING_SECONDS = 1


class _Dismissed(BaseException):
    """The parent wants no more."""


class Tickets:
    """Hands out 0, 1, 2, ... to workers forked after it was made, each number once."""

    def __init__(self) -> None:
        self._next = multiprocessing.get_context("fork").Value("q", 0)

    def take(self) -> int:
        with self._next.get_lock():
            self._next.value += 1
            return int(self._next.value) - 1

    @property
    def untouched(self) -> bool:
        return not self._next.value


def usable_cores() -> int:
    """No more than a container's quota of CPU time pays for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # No quota is written "max", or -1.
            quota, period = map(int, " ".join((CONTROL_GROUP / name).read_text() for name in names).split())
            cores = min(cores, math.ceil(quota / period)) if quota > 0 else cores
    return cores


def gather(work: Callable[[int], Iterator[T]], jobs: int) -> Generator[T, None, None]:
    """What `work(0)`, `work(1)`, ... yield, as it comes. Closing this generator ends the workers."""
    context = multiprocessing.get_context("fork")
    pipes: list[Connection] = []
    workers, watches = [], [Watch() for _ in range(jobs)]
    try:
        for number in range(jobs):
            receiver, sender = context.Pipe(duplex=False)
            pipes.append(receiver)
            worker = context.Process(target=_serve, args=(work(number), sender, pipes, watches[number]))
            # Ctrl-C must not reach a worker before it has set its own handlers.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            worker.start()
            workers.append(worker)
            sender.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        yield from _messages(pipes, watches)
    finally:
        end_all(workers, _CLEANING_SECONDS)


def end_all(processes: Sequence[BaseProcess], seconds: float) -> None:
    """They have `seconds` to clean up, and are then killed."""
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + seconds
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()
        process.join()


def _messages(pipes: list[Connection], watches: Sequence[Watch]) -> Iterator[T]:
    while pipes:
        if any(watch.is_stuck() for watch in watches):
            raise Stuck
        for pipe in wait(pipes, POLL_SECONDS):
            assert isinstance(pipe, Connection)
            try:
                message = pipe.recv()
            except EOFError:
                raise InternalError("a worker process died") from None
            if message is None:
                pipes.remove(pipe)
            elif isinstance(message, GridproofError):
                raise message
            else:
                yield message


def _serve(work: Iterator[T], sender: Connection, receivers: list[Connection], watch: Watch) -> None:
    def dismiss(_: int, frame: FrameType | None) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise_when_safe(_Dismissed, frame)

    watch.attach()
    gc.freeze()  # Looking through what was inherited would copy its pages, and find nothing.
    gc.set_threshold(20_000)
    for receiver in receivers:
        receiver.close()  # Or a dead parent would go unnoticed.
    with suppress(_Dismissed, BrokenPipeError):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, dismiss)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        try:
            for message in work:
                sender.send(message)
            sender.send(None)
        except GridproofError as error:
            sender.send(error)
        except Exception:
            sender.send(InternalError(f"a worker failed:\n{traceback.format_exc()}"))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            if isinstance(work, Generator):
                work.close()
