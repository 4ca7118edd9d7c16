"""How far a slow oracle gets, in sizes and in values, learnt from what it answered quickly and what it did not."""

import time
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from gridproof.core.inputs import Measured

_REST = 4  # After a slow answer, only tests like the quick ones are asked, for this many times as long as it took.
_LONG_REST = 12  # And after this many, even a test that is sure to be slow is tried: the machine may have been busy.
_FAR_BEYOND = 10  # But never one that is this many times as large, until those between have been quick.
# An attack at the limits may hit an oracle that is otherwise quick there. That says nothing of the other hard cases.
_LARGE_SIZE, _MOST_FORGIVEN = 10_000, 2


class Cost(NamedTuple):
    """The two things that make a test slow to answer."""

    size: int
    bits: int  # Of the sum of its values.

    @staticmethod
    def of(test: Measured) -> "Cost":
        size, weight, _ = test.simplicity
        return Cost(size, weight.bit_length())

    def covers(self, other: "Cost") -> bool:
        return self.size >= other.size and self.bits >= other.bits


class Reach:
    def __init__(self) -> None:
        self.reason = ""
        self._quick: list[Cost] = []  # None of them covers another.
        self._slow: list[Cost] = []
        self._forgiven = 0
        self._rested_at = self._long_rested_at = 0.0

    @property
    def is_limited(self) -> bool:
        return bool(self._slow)

    def is_new(self, cost: Cost) -> bool:
        """Whether it is beyond all the tests that were quick."""
        return not any(quick.covers(cost) for quick in self._quick)

    def excludes(self, cost: Cost) -> bool:
        """Whether such a test is not worth asking about now."""
        if not self.is_limited or not self.is_new(cost):
            return False
        if covered := [slow.size for slow in self._slow if cost.covers(slow)]:
            return time.monotonic() < self._long_rested_at or cost.size > _FAR_BEYOND * min(covered)
        if all(_FAR_BEYOND * cost.size < slow.size for slow in self._slow):  # Those say nothing of so small a test.
            return False
        # Small steps beyond the quick tests go on, so that a rest does not hold up the search.
        is_far = bool(self._quick) and self.is_new(Cost(cost.size - 2, cost.bits - 2))
        return is_far and time.monotonic() < self._rested_at

    def was_slow(self, cost: Cost, seconds: float, reason: str) -> None:
        now, self.reason = time.monotonic(), reason
        if cost.size > _LARGE_SIZE and not self.is_new(cost) and self._forgiven < _MOST_FORGIVEN:
            self._forgiven += 1
            return
        # A quick test that covers this one was lucky, and vouches only for what falls short of it.
        cut = [
            (quick._replace(size=cost.size - 1), quick._replace(bits=cost.bits - 1))
            for quick in self._quick
            if quick.covers(cost)
        ]
        self._quick = [quick for quick in self._quick if not quick.covers(cost)]
        self.were_quick(chain.from_iterable(cut))
        self._slow = [*(slow for slow in self._slow if not slow.covers(cost)), cost]
        self._rested_at = now + _REST * seconds
        self._long_rested_at = max(self._long_rested_at, now + _LONG_REST * seconds)

    def were_quick(self, costs: Iterable[Cost]) -> None:
        for cost in filter(self.is_new, costs):
            self._quick = [*(quick for quick in self._quick if not cost.covers(quick)), cost]
            self._slow = [slow for slow in self._slow if not cost.covers(slow)]
