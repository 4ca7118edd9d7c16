"""Finds the line of a `read` function on which drawing spends its time, or at which it rejects a text."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from gridproof.core.clock import Overtime, deadline
from gridproof.core.errors import InputError

_SECONDS = 0.7


def last_line(path: str, work: Callable[[], object]) -> int:
    """Do the work, and return the last line of this file that it reached, or 0. An InputError is ignored."""
    lines = [0]
    with suppress(InputError), _tracing(path, lambda line: lines.__setitem__(0, line)):
        work()
    return lines[0]


def slowest_line(path: str, draw: Callable[[int], object]) -> int | None:
    """Call `draw` with 0, 1, 2 and so on for a moment, and return the line of this file that took longest.

    What happens between two lines, such as mending a broken promise, is charged to the earlier one.
    """
    seconds: Counter[int] = Counter()
    line, since = 0, time.perf_counter_ns()

    def charge(next_line: int) -> None:
        nonlocal line, since
        now = time.perf_counter_ns()
        seconds[line] += now - since
        line, since = next_line, now

    with suppress(Overtime), deadline(_SECONDS), _tracing(path, charge):
        for number in range(100):
            draw(number)
    charge(0)
    seconds.pop(0, None)
    return max(seconds, key=seconds.__getitem__, default=None)


@contextmanager
def _tracing(path: str, on_line: Callable[[int], None]) -> Iterator[None]:
    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != path:
            return None
        if event == "line":
            on_line(frame.f_lineno)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)
