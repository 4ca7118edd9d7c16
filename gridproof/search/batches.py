"""Cuts a strategy's groups of tests into batches, each of which is one turn's work for a worker."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple

from gridproof.core.inputs import Group, T
from gridproof.core.subject import Subject
from gridproof.search.evidence import Evidence
from gridproof.search.strategies.strategy import Strategy
from gridproof.search.workers import Tickets

FINISHED = -1
GroupKey = tuple[int, int]  # The strategy's place in the plan, and the group's number.
_FIRST_BATCH = 4


class Batch(NamedTuple, Generic[T]):
    """The tests of one worker's turn, all from one strategy."""

    category: str
    tests: list[T]
    progress: dict[GroupKey, int]  # For each group drawn on: how many tests it has now given, or FINISHED.
    levels: dict[GroupKey, Group[T]]  # Those of them that complete a level, without their tests.
    may_be_warm: bool = True
    hard_case: str = ""


class Batcher(Generic[T]):
    """Hands out one strategy's tests in batches, less those that the problem's validator rejects.

    It is made before the workers are forked, so that their copies never take the same group.
    """

    def __init__(
        self,
        place: int,
        strategy: Strategy[T],
        validator: Callable[[T], bool] | None,
        earlier: Mapping[GroupKey, int],
        seen: set[int],
    ) -> None:
        """`earlier` is the progress of a search that is resumed. `seen` has the hashes of the tests given so far."""
        self.place = place
        self.strategy = strategy
        self._validator = validator
        self._earlier = earlier
        self._seen = seen
        self._has_ended = False
        self._tickets = Tickets()
        self._most = _FIRST_BATCH  # Tests in the next batch.
        self._quickest = math.inf  # The seconds of its quickest turn.
        self._number = -1  # Of the group in hand.
        self._given = 0  # How many of that group's tests have been handed out.
        self._group: Group[T] = Group([])

    @property
    def is_dry(self) -> bool:
        """Whether it has no more tests for this worker, though others may still be running theirs."""
        all_taken = self._tickets.taken >= self.strategy.groups and self._given == len(self._group.tests)
        return self._has_ended or all_taken

    @property
    def is_fresh(self) -> bool:
        """Whether this worker has had no tests from it."""
        return self._number < 0

    @property
    def never_tried(self) -> bool:
        """Whether no worker has had any tests from it."""
        return not self.strategy.learns and not self._tickets.taken and (self.place, 0) not in self._earlier

    def take(self, subject: Subject[T], is_timed: bool, evidence: Evidence, wanted: float) -> Batch[T]:
        """Return the next batch. In a timed search it is filled from several groups, up to the tests `wanted`."""
        strategy = self.strategy
        batch: Batch[T] = Batch(strategy.category, [], {}, {}, strategy.may_be_warm)
        is_sized = is_timed and not strategy.whole_groups
        merges = is_sized and not strategy.learns
        # The first strategy lists every small test, and its count must be exact.
        skips_repeats = merges and self.place > 0 and (subject.batch == 1 or subject.independent)
        most = min(self._most, subject.batch, wanted) if is_sized else subject.batch
        room = 1 + 1e-12  # The shares of the tests in one input add up to at most 1, but for rounding.
        deadline = time.monotonic() + _turn_seconds(subject)
        while len(batch.tests) < most:
            if self._given == len(self._group.tests):
                may_go_on = not batch.progress or (merges and time.monotonic() < deadline)
                if not (may_go_on and self._next_group(evidence)):
                    break
            else:
                test = self._group.tests[self._given]
                room -= subject.share(test)
                if room < 0 and batch.tests:
                    break
                if not skips_repeats or self._is_new(test):
                    batch.tests.append(test)
                self._given += 1
            key = self.place, self._number
            batch.progress[key] = FINISHED if self._given == len(self._group.tests) else self._given
            if self._group.completes:
                batch.levels[key] = self._group._replace(tests=[])
        batch = batch._replace(progress={} if strategy.learns else batch.progress, hard_case=self._group.name)
        if self._given == len(self._group.tests):  # A test at the limits can hold hundreds of megabytes.
            self.drop_group()
        return batch

    def drop_group(self) -> None:
        """Let go of the group in hand, because it is finished or another worker has it too."""
        self._group, self._given = Group([]), 0

    def adapt(self, subject: Subject[T], batch: Batch[T], seconds: float) -> None:
        """Let batches grow until a turn is slow, so that neither start-up nor a slow oracle takes all the time."""
        self._quickest = min(self._quickest, seconds)
        turn = max(_turn_seconds(subject), 3 * self._quickest)
        if seconds > 4 * turn:
            self._most = max(len(batch.tests) // 4, 1)
        elif seconds < turn and len(batch.tests) >= self._most // 2:
            self._most = min(4 * self._most, max(subject.batch, _FIRST_BATCH))

    def _is_new(self, test: T) -> bool:
        before = len(self._seen)
        self._seen.add(hash(test))
        return len(self._seen) > before

    def _next_group(self, evidence: Evidence) -> bool:
        """Take the next group that no worker has, less what was run before the search was resumed."""
        strategy = self.strategy
        while (number := self._number + 1 if strategy.learns else self._tickets.take()) < strategy.groups:
            given = self._earlier.get((self.place, number), 0)
            if given != FINISHED:
                if (group := strategy.group(number)) is None:
                    break
                if self._validator:
                    group = group._replace(tests=[test for test in group.tests if self._validator(test)])
                if strategy.counts_draws:
                    evidence.add(Evidence(draws=1, rejected=0 if group.tests else 1))
                self._number, self._given, self._group = number, min(given, len(group.tests)), group
                return True
        self._has_ended = True
        return False


def _turn_seconds(subject: Subject[T]) -> float:
    return 0.2 if subject.costly_start else 0.03
