"""A time limit on Python code that runs in this process."""

import signal
from types import FrameType

from gridproof.core.interrupts import raise_when_safe


class OutOfTime(BaseException):
    """Not an Exception, so that the code under the limit does not catch it by accident."""


def _ring(_: int, frame: FrameType | None) -> None:
    raise_when_safe(OutOfTime, frame)


class TimeLimit:
    """Raises OutOfTime in its block. An inner limit suspends an outer one, and 0 is no limit.

    Only the main thread can be interrupted, and only between calls of C code.
    """

    _armed = False  # Setting the handler costs more than a small test does, so only the outermost limit does it.

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._outermost = False
        self._timer: tuple[float, float] | None = None

    def __enter__(self) -> None:
        if not TimeLimit._armed:
            try:
                self._handler = signal.signal(signal.SIGALRM, _ring)
            except ValueError:  # Not the main thread.
                return
            self._outermost = TimeLimit._armed = True
        self._timer = signal.setitimer(signal.ITIMER_REAL, self._seconds)

    def __exit__(self, *_: object) -> None:
        if self._timer:
            signal.setitimer(signal.ITIMER_REAL, *self._timer)
        if self._outermost:
            TimeLimit._armed = False
            signal.signal(signal.SIGALRM, self._handler)
