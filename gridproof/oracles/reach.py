"""How far a slow oracle gets, in sizes and in values, learnt from what it answered quickly and what it did not.

An oracle is asked about any test until it shows strain. From then on, its reach grows only by doubling from below.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from gridproof.core.inputs import Measured

_SMALL_SIZE = 40
_MOST_SLOW_CALLS = 3  # After so many, its reach grows no further.
# A hard case, or a busy machine, may slow an oracle on a test like its quick ones. So many such calls are ignored.
_MOST_FORGIVEN = 2
# Once it has been spared so many tests near its reach, it gets another chance. The next takes ten times as many.
_FIRST_CHANCE = 300


class Cost(NamedTuple):
    """The two things that make a test slow to answer."""

    size: int
    bits: int  # The number of bits in the sum of its values.

    @staticmethod
    def of(test: Measured) -> "Cost":
        size, weight, _ = test.simplicity
        return Cost(size, weight.bit_length())

    def step_down(self) -> "Cost":
        """Return the cost from which this is one step up. Small sizes take short steps, as time may be exponential."""
        size = self.size // 2 if self.size > _SMALL_SIZE else self.size - 1 - self.size // 6
        return Cost(size, self.bits // 2 - 1)

    def covers(self, other: "Cost") -> bool:
        """Return whether this is at least as hard as the other in both ways."""
        return self.size >= other.size and self.bits >= other.bits


class Reach:
    """What is known of one oracle's speed: the hardest tests that were quick, and the easiest that were slow."""

    def __init__(self) -> None:
        self.reason = ""  # Why tests are excluded, for the report. It is empty until the oracle shows strain.
        self._quick: list[Cost] = []  # None of them covers another.
        self._slow: list[Cost] = []
        self._slow_calls = self._forgiven = self._spared = 0
        self._next_chance = _FIRST_CHANCE

    @property
    def is_limited(self) -> bool:
        return bool(self.reason)

    def is_new(self, cost: Cost) -> bool:
        """Return whether no test as hard as this has been quick."""
        return not any(quick.covers(cost) for quick in self._quick)

    def excludes(self, cost: Cost) -> bool:
        """Return whether such a test is not worth asking about."""
        if not (self.is_limited and self.is_new(cost)):
            return False
        if self._quick and self.is_new(cost.step_down()):
            return True
        if self._slow_calls < _MOST_SLOW_CALLS and not any(cost.covers(slow) for slow in self._slow):
            return False
        self._spared += 1
        if self._spared == self._next_chance:
            self._next_chance *= 10
            self._slow_calls = min(self._slow_calls, _MOST_SLOW_CALLS - 1)
            return False
        return True

    def was_slow(self, cost: Cost, reason: str) -> None:
        """Note that a test of this cost was slow."""
        if not self.is_new(cost) and self._forgiven < _MOST_FORGIVEN:
            self._forgiven += 1
            return
        self.reason = reason
        self._slow_calls += 1
        # Forget earlier successes at this cost or above, since the oracle has now been slow here.
        # Each still counts for tests that are smaller, or that have smaller values.
        cut = [
            (quick._replace(size=cost.size - 1), quick._replace(bits=cost.bits - 1))
            for quick in self._quick
            if quick.covers(cost)
        ]
        self._quick = [quick for quick in self._quick if not quick.covers(cost)]
        self.were_quick(chain.from_iterable(cut))
        self._slow = [*(slow for slow in self._slow if not slow.covers(cost)), cost]

    def were_quick(self, costs: Iterable[Cost]) -> None:
        """Note that tests of these costs were quick."""
        for cost in filter(self.is_new, costs):
            self._quick = [*(quick for quick in self._quick if not cost.covers(quick)), cost]
            self._slow = [slow for slow in self._slow if not cost.covers(slow)]
