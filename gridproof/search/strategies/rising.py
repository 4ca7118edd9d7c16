"""Plain random tests of rising size, as a contestant's own generator makes them. A search opens with these.

Each lap goes up the sizes, with more tests of each than the lap before. The seed fixes the tests and their order. The
clock only leaves some out: those of the sizes on which the oracles are slow.
"""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from gridproof.core.inputs import ENDLESS, Group, PlainDraw, T
from gridproof.search.strategies.strategy import Strategy
from gridproof.search.trial import Trial

SIZES = (3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 30, 50)
_TESTS_OF_A_SIZE = (4, 12, 40, 100)  # In each lap. The last goes on.
# How far the values of one test spread. Narrow ranges give ties, and wide ones give all the other relations.
_SPANS = (2, 3, 5, 10, 10, 20, 30, 50, 100, 100, 1000)
_FIRST_SPANS = 6
_GROUP_SECONDS = 0.03  # A group is cut down to about what can be drawn, or judged, in this time.
_SLOW_SECONDS = 0.005  # If a test takes the oracles longer, the sizes above it are left out.
_MOST_BARREN = 6  # After so many groups in a row with nothing new, the problem has few other such tests.


class Pace:
    """What a test of each size takes the oracles. The rising strategies of a search share one."""

    def __init__(self) -> None:
        self._seconds: dict[int, float] = {}  # The mean for one test, by size.
        self._judged: Counter[int] = Counter()
        self._slow_in_a_row: Counter[int] = Counter()
        # The least that judging has taken, for warm runs and for cold ones. So much is start-up, whatever the size.
        self._least_in_all: dict[bool, float] = defaultdict(lambda: math.inf)
        self._least_for_each: dict[bool, float] = defaultdict(lambda: math.inf)

    def affordable(self, size: int) -> int:
        """Return how many tests of this size a group may have."""
        if any(seconds > _SLOW_SECONDS for smaller, seconds in self._seconds.items() if smaller < size):
            return 0
        known = max((each for each in self._seconds if each <= size), default=0)
        return math.ceil(_GROUP_SECONDS / max(self._seconds.get(known, 0), 1e-6))

    def hear(self, size: int, trial: Trial[T]) -> None:
        is_warm, count, seconds = trial.replies[0].warm, len(trial.tests), trial.judging_seconds
        if not trial.undecided:
            self._least_in_all[is_warm] = min(self._least_in_all[is_warm], seconds)
            self._least_for_each[is_warm] = min(self._least_for_each[is_warm], seconds / count)
        starting = max(self._least_in_all[is_warm], count * self._least_for_each[is_warm])
        each = max(seconds - starting, 0) / count
        self._judged[size] += count
        mean = self._seconds.get(size, 0)
        self._seconds[size] = mean + (each - mean) * count / self._judged[size]
        # Once may be the doing of a busy machine.
        self._slow_in_a_row[size] = self._slow_in_a_row[size] + 1 if each > _SLOW_SECONDS else 0
        if self._slow_in_a_row[size] > 1:
            trial.jury.note_strain()


class RisingTests(Strategy[T]):
    name, category = "rising tests", "medium"
    portion = 2
    whole_groups = is_cheap = True

    def __init__(self, draw: PlainDraw[T], seed: str, most_in_group: int, pace: Pace, laps: int = 0) -> None:
        """With no `laps`, it goes on for ever."""
        self._draw, self._seed, self._most_in_group, self._pace = draw, seed, most_in_group, pace
        self.groups = laps * len(SIZES) or ENDLESS
        self._size = 0  # That of the latest group.
        self._seen: set[int] = set()
        self._barren = 0

    def group(self, number: int) -> Group[T] | None:
        lap, place = divmod(number, len(SIZES))
        self._size = SIZES[place]
        if self._barren >= _MOST_BARREN:
            return None
        if not (affordable := self._pace.affordable(self._size)):
            return Group([])
        count = min(_TESTS_OF_A_SIZE[min(lap, len(_TESTS_OF_A_SIZE) - 1)], self._most_in_group, affordable)
        spans = _SPANS[: _FIRST_SPANS + 3 * lap]  # An oracle may be slow on large values too.
        tests = self._new_tests(Random(f"{self._seed} rising {number}"), count, spans)
        self._barren = 0 if tests else self._barren + 1
        return Group(tests)

    def _new_tests(self, rng: Random, count: int, spans: Sequence[int]) -> list[T]:
        tests = []
        end = time.monotonic() + _GROUP_SECONDS
        for _ in range(count):
            test = self._draw(rng, self._size, rng.choice(spans))
            if test is not None and hash(test) not in self._seen:
                self._seen.add(hash(test))
                tests.append(test)
            if time.monotonic() > end:
                break
        return tests

    def hear(self, trial: Trial[T]) -> None:
        if trial.replies:
            self._pace.hear(self._size, trial)
