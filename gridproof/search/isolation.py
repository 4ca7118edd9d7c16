"""Cuts a failing input of many tests down to the failing one, or to the fewest that still fail."""

import time
from collections.abc import Callable, Sequence

from gridproof.core.inputs import T
from gridproof.search.results import Failure


def fewest_tests(failure: Failure[T], recur: Callable[[Sequence[T]], Failure[T] | None], end: float) -> Failure[T]:
    """Drop ever shorter runs of tests, until the clock passes `end`. `recur` gives a like failure of some tests."""
    size = len(failure.tests) // 2
    while size and time.monotonic() < end:
        tests = failure.tests
        shorter = (tests[:at] + tests[at + size :] for at in range(0, len(tests), size))
        recurrences = (recur(each) for each in shorter if each and time.monotonic() < end)
        if found := next(filter(None, recurrences), None):
            failure = found
            size = min(size, len(found.tests) // 2)
        else:
            size //= 2
    return failure
