"""Time limits on Python code that runs in this process, and a way for another process to see that one is ignored.

Only the main thread can be interrupted, and only between calls of C code. A `Watch` covers the rest.
"""

import math
import mmap
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from gridproof.core.interrupts import raise_when_safe

POLL_SECONDS = 0.1  # How often a Watch should be asked.
_STUCK_SECONDS = 1.5
_LIMIT_SLACK_SECONDS = 3  # One call of a solver's library can outlast a TimeLimit, through no fault of the user's.
_FOLLOW_UP_SECONDS = 1.5  # After a pause, to judge the run that it was for.


class OutOfTime(BaseException):
    """Not an Exception, so that the code under the limit does not catch it by accident."""


class Overtime(BaseException):
    """A `deadline` has passed. If a user's code was running, `place` names its line."""

    place = ""

    def __str__(self) -> str:
        return f"the time ran out in {self.place}" if self.place else "the time ran out in making or judging an input"


class _Timer:
    """The process's one alarm. It is set for the limit or the deadline, whichever comes first."""

    def __init__(self) -> None:
        self.is_handled = False
        self.reset()

    def reset(self) -> None:
        self.limit = self.deadline = math.inf
        self.has_struck = False  # The deadline does so only once, or it would break into the cleaning up.
        self.shared: memoryview[float] | None = None

    def set(self) -> None:
        due = self.limit if self.has_struck else min(self.limit, self.deadline)
        signal.setitimer(signal.ITIMER_REAL, max(due - time.monotonic(), 1e-4) if due < math.inf else 0)
        if self.shared:
            self.shared[0] = min(self.limit + _LIMIT_SLACK_SECONDS, self.deadline)

    def ring(self, _: int, frame: FrameType | None) -> None:
        if self.deadline < self.limit and not self.has_struck:
            self.has_struck = True
            raise_when_safe(Overtime, frame)
        elif self.limit < math.inf:
            self.limit = math.inf
            raise_when_safe(OutOfTime, frame)


_TIMER = _Timer()
os.register_at_fork(after_in_child=_TIMER.reset)


class TimeLimit:
    """Raises OutOfTime in its block. An inner limit suspends an outer one, and 0 is no limit."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds or math.inf
        self._outermost = False
        self._left: float | None = None  # Of the outer limit.

    def __enter__(self) -> None:
        if not _TIMER.is_handled:  # Setting the handler costs more than a small test does.
            try:
                self._handler = signal.signal(signal.SIGALRM, _TIMER.ring)
            except ValueError:  # Not the main thread.
                return
            self._outermost = _TIMER.is_handled = True
            self._callers_timer = signal.getitimer(signal.ITIMER_REAL)
        now = time.monotonic()
        self._left, _TIMER.limit = _TIMER.limit - now, now + self._seconds
        _TIMER.set()

    def __exit__(self, *_: object) -> None:
        if self._left is not None:
            _TIMER.limit = time.monotonic() + self._left
            _TIMER.set()
        if self._outermost:
            _TIMER.is_handled = False
            signal.signal(signal.SIGALRM, self._handler)
            signal.setitimer(signal.ITIMER_REAL, *self._callers_timer)


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raises Overtime in its block once the time is up, whatever TimeLimit is in force. Deadlines do not nest."""
    with TimeLimit(0):
        try:
            if _TIMER.is_handled:
                _TIMER.deadline, _TIMER.has_struck = time.monotonic() + seconds, False
                _TIMER.set()
            yield
        finally:
            _TIMER.deadline = math.inf


@contextmanager
def deadline_paused() -> Iterator[None]:
    """For a compiler or a solution. Each has a limit of its own, and cutting it off would lose its verdict."""
    if (before := _TIMER.deadline) == math.inf:
        yield
        return
    try:
        _TIMER.deadline = math.inf
        _TIMER.set()
        yield
    finally:
        _TIMER.deadline = max(before, time.monotonic() + _FOLLOW_UP_SECONDS)
        _TIMER.set()


class Watch:
    """Made before a fork. The child calls `attach`, and the parent then asks again and again if it `is_stuck`."""

    def __init__(self) -> None:
        self._due = memoryview(mmap.mmap(-1, 8)).cast("d")
        self._due[0] = math.inf
        self._asked, self._late = time.monotonic(), 0.0

    def attach(self) -> None:
        _TIMER.shared = self._due

    def is_stuck(self) -> bool:
        """Whether it goes on past its limit or deadline. Time in which both were suspended does not count."""
        now = time.monotonic()
        self._late = self._late + min(now - self._asked, 2 * POLL_SECONDS) if now > self._due[0] else 0
        self._asked = now
        return self._late > _STUCK_SECONDS
