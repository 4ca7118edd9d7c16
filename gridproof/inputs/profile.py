"""Finds the line of a `read` function on which drawing spends its time."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from gridproof.core.clock import Overtime, deadline

_SECONDS = 0.7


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

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != path:
            return None
        if event == "line":
            charge(frame.f_lineno)
        return trace

    before = sys.gettrace()
    with suppress(Overtime), deadline(_SECONDS):
        sys.settrace(trace)
        try:
            for number in range(100):
                draw(number)
        finally:
            sys.settrace(before)
            charge(0)
    seconds.pop(0, None)
    return max(seconds, key=seconds.__getitem__, default=None)
