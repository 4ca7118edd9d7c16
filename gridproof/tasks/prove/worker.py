"""Keeping a proof to its time and memory. Neither Z3 nor a user's loop can be relied on to stop by itself."""

import signal
import sys
import threading
import time
from collections.abc import Generator
from functools import partial
from multiprocessing.connection import Connection
from types import FrameType
from typing import Self

from gridproof.core.clock import TimeLimit
from gridproof.core.errors import GridproofError
from gridproof.core.interrupts import raise_when_safe
from gridproof.inputs.described import Described
from gridproof.running.child import Child, ChildLimits, Died, Finished
from gridproof.symbolic.library import RECURSION_LIMIT
from gridproof.tasks.prove.comparison import Comparison
from gridproof.tasks.prove.search import OUT_OF_TIME, Event, Search


class Alarm:
    """Raises KeyboardInterrupt as Ctrl-C does, so a hunt keeps what it has found. It needs the main thread.

    It has a thread and a signal of its own, since the hunt's time limits and deadline use the process's timer.
    """

    def __init__(self) -> None:
        self.has_rung = False
        self._timer: threading.Timer | None = None

    def __enter__(self) -> Self:
        self._handler = signal.signal(signal.SIGUSR1, self._ring)
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        signal.signal(signal.SIGUSR1, self._handler)

    def set(self, when: float) -> None:
        """Ring at this time on the monotonic clock, in place of any earlier setting."""
        self.cancel()
        seconds = min(when - time.monotonic(), threading.TIMEOUT_MAX)
        self.has_rung = False
        self._timer = threading.Timer(seconds, signal.pthread_kill, (threading.get_ident(), signal.SIGUSR1))
        self._timer.start()

    def cancel(self) -> None:
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
            timer.join()

    def _ring(self, _: int, frame: FrameType | None) -> None:
        if self._timer:
            self.has_rung = True
            raise_when_safe(KeyboardInterrupt, frame, ("z3", "importlib"))


MEGABYTES = 1400  # On top of what the process starts with.
_GRACE_SECONDS = 0.3  # To say where it was when the time ran out.
_POLL_SECONDS = 0.2
_SPARE_CPU_SECONDS = 5  # The child ends by itself this long after its time, in case the parent has been killed.


class Lost(Exception):
    """The process was stopped, or died. The message says why."""


def events(comparison: Comparison, inputs: Described, end: float) -> Generator[Event | None, None, None]:
    """Yield the search's events until the monotonic time `end`, and None while it is silent. May raise Lost."""
    limits = ChildLimits(max(end - time.monotonic(), 0) + _SPARE_CPU_SECONDS, MEGABYTES)
    child = Child(partial(_search, comparison, inputs, end), limits, expected=(GridproofError, Lost))
    try:
        while time.monotonic() < end + _GRACE_SECONDS:
            yield child.receive() if child.has_message(_POLL_SECONDS) else None
        raise Lost(OUT_OF_TIME)
    except Finished:
        return
    except Died:
        raise Lost("the search died, probably for lack of memory") from None
    finally:
        child.kill()


def _search(comparison: Comparison, inputs: Described, end: float, parent: Connection) -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    with TimeLimit(0):  # Sets the signal handler once, for all the limits within.
        try:
            Search(comparison, inputs, end, parent.send).run()
        except Exception as error:
            if isinstance(error, MemoryError) or "out of memory" in str(error):
                raise Lost("the memory ran out") from None
            raise
