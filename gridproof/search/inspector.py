"""Runs some of the tests that passed again: traced, for the lines that they reach, or under the sanitizers."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic

from gridproof.core.clock import deadline_paused
from gridproof.core.inputs import T, greatest_size
from gridproof.core.subject import Subject, Trust
from gridproof.oracles.jury import Jury
from gridproof.search.batches import Batch
from gridproof.search.results import Failure
from gridproof.search.runner import WARM_SIZE
from gridproof.search.tally import Tally
from gridproof.search.trial import Trial

_INSPECTED_SHARE = 0.15  # Of the time of each category of test.
_INSPECTION_TURN_SECONDS = 0.1
_FINISHING_SECONDS = 1.5


class Inspector(Generic[T]):
    """Spends a share of the search on running tests again with the inspected build of the solution."""

    def __init__(self, jury: Jury[T], subject: Subject[T], given: Sequence[Sequence[T]]) -> None:
        self._jury = jury
        self._subject = subject
        self._given = list(given)
        self._warm_jury = jury.warmed()
        self._credit: Counter[str] = Counter()  # In milliseconds, by category of test.
        self._never_inspected: dict[str, Batch[T]] = {}  # The latest tests of such categories.
        self._inspected_categories: set[str] = set()
        self.building_seconds = 0.0
        self._trust = Trust()

    def forget(self) -> None:
        """Leave what is still to be inspected to another worker, which was forked with it too."""
        self._given, self._never_inspected = [], {}

    def after(self, batch: Batch[T], trial: Trial[T], seconds: float, tally: Tally, may_run: bool) -> Failure[T] | None:
        """Inspect a batch that passed, if it `may_run`. The `seconds` that it took earn its category time for that."""
        if not trial.replies or trial.replies[0].traced or not trial.replies[0].seconds:
            return None
        category, batch = batch.category, batch._replace(tests=list(trial.tests))
        if batch.hard_case:  # These have a pass of their own.
            return None
        self._credit[category] += int(1000 * _INSPECTED_SHARE * seconds) + 1
        if category not in self._inspected_categories:
            self._never_inspected[category] = batch
        if self._credit[category] <= 0 or not may_run:
            return None
        return self._inspect(batch, tally, wait=False)

    def sanitize(self, batch: Batch[T], tally: Tally) -> Failure[T] | None:
        """Run a hard case under the sanitizers, once they are built."""
        if not batch.tests or (cold := self._inspected(wait=True)) is None:
            return None
        before = tally.counts.sanitized
        failure = self._run(cold, batch.tests, tally, may_be_warm=False)
        if tally.counts.sanitized > before:
            tally.sanitized_cases.update(number for _, number in batch.progress)
        tally.advance(batch, whole=True)
        return failure

    def finish(self, tally: Tally) -> Failure[T] | None:
        """Inspect each category of test that has not been yet, unless the runs are slow."""
        end = time.monotonic() - self.building_seconds + _FINISHING_SECONDS
        for batch in list(self._never_inspected.values()):
            if time.monotonic() - self.building_seconds > end:
                break
            if failure := self._inspect(batch, tally, wait=True):
                return failure
        return self.given(tally, wait=True)

    def given(self, tally: Tally, wait: bool) -> Failure[T] | None:
        """Inspect the inputs that the user gave, which are run only once."""
        if not self._given or not (cold := self._inspected(wait)):
            return None
        given, self._given = self._given, []
        return next(filter(None, (self._run(cold, tests, tally, False) for tests in given)), None)

    def _inspected(self, wait: bool) -> Subject[T] | None:
        started = time.monotonic()
        with deadline_paused():
            cold = self._subject.inspected(wait)
        self.building_seconds += time.monotonic() - started
        return cold

    def _inspect(self, batch: Batch[T], tally: Tally, wait: bool) -> Failure[T] | None:
        if (cold := self._inspected(wait)) is None:
            return None
        category, tests, may_be_warm = batch.category, batch.tests, batch.may_be_warm
        self._never_inspected.pop(category, None)
        self._inspected_categories.add(category)
        started = time.monotonic()
        failure = self.given(tally, wait)
        in_pieces = cold.warmed().independent and self._trust.holds and may_be_warm and not wait
        for piece in _growing_pieces(tests) if in_pieces else [tests]:
            failure = failure or self._run(cold, piece, tally, may_be_warm)
        self._credit[category] -= int(1000 * (time.monotonic() - started))
        return failure

    def _run(self, cold: Subject[T], tests: Sequence[T], tally: Tally, may_be_warm: bool) -> Failure[T] | None:
        subject = cold.warmed() if may_be_warm and self._trust.holds else cold
        # A variable that was never written shows only in the answer. Large tests would take the oracles too long.
        judged = cold.sanitized and greatest_size(tests) <= WARM_SIZE
        trial = Trial(self._jury if subject is cold else self._warm_jury, subject, tests[: subject.batch], judged)
        if trial.failure and subject is not cold:
            trial = Trial(self._jury, cold, trial.failure.tests, judged)
            if not trial.failure:
                self._trust.refuted += 1
        finished = len(set(trial.tests)) if trial.replies[0].traced else 0
        self._trust.passed += finished
        tally.counts.traced += finished
        if cold.sanitized:
            tally.counts.sanitized += finished
        return trial.failure


def _growing_pieces(tests: Sequence[T]) -> Iterator[Sequence[T]]:
    """Yield the tests in ever longer pieces, as many as fit in one turn.

    Under inspection, a whole batch can hold up the search for seconds.
    """
    deadline, length = time.monotonic() + _INSPECTION_TURN_SECONDS, 1
    while tests and time.monotonic() < deadline:
        yield tests[:length]
        tests, length = tests[length:], 2 * length
