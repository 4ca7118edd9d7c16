"""How one worker runs its tests: mostly warm, some cold, and some again under inspection."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic

from gridproof.core.clock import deadline_paused
from gridproof.core.inputs import T
from gridproof.core.subject import Subject, Trust
from gridproof.engine.batches import Batch
from gridproof.engine.results import Failure
from gridproof.engine.strategies.strategy import Warmth
from gridproof.engine.tally import Tally
from gridproof.engine.trial import Trial
from gridproof.oracles.jury import Jury

WARM_SIZE = 10_000  # A larger test takes longer than starting a process does.
_COLD_SHARE = 0.08  # Of the time of warm runs.
_LEAST_COLD_SECONDS = 0.005  # Less is not worth starting a process for.
_INSPECTED_SHARE = 0.15  # Of the time of each kind of test.
_INSPECTED_FROM_SECONDS = 1  # The second build takes a while, and most faults have shown by then.
_INSPECTION_TURN_SECONDS = 0.1
_SLOW_SECONDS = 0.5
_FINISHING_SECONDS = 1.5


class Runner(Generic[T]):
    """Only a cold run of the solution, judged by cold oracles, can fail."""

    def __init__(self, jury: Jury[T], subject: Subject[T]) -> None:
        self._cold, self._warm = (jury, subject), (jury.warmed(), subject.warmed())
        self._trust = Trust()
        self._owed = 0.0  # Seconds of cold runs.

    @property
    def _is_warm(self) -> bool:
        return self._warm != self._cold and self._trust.holds

    def next_subject(self, warmth: Warmth) -> Subject[T]:
        """The subject, warm or cold, for which to fill the next batch."""
        return self._warm[1] if self._goes_warm(warmth) else self._cold[1]

    def trials(self, tests: Sequence[T], warmth: Warmth = Warmth.MOSTLY) -> Iterator[Trial[T]]:
        """Run the tests, in as many trials as they need. A trial that fails is the last."""
        size = self._cold[0].problem.inputs.size
        wants_warm, most = self._goes_warm(warmth), len(tests)
        while tests:
            started = time.monotonic()
            is_warm = wants_warm and self._is_warm and max(map(size, tests)) <= WARM_SIZE
            jury, subject = self._warm if is_warm else self._cold
            trial = Trial(jury, subject, tests[: min(most, subject.batch)])
            seconds = time.monotonic() - started
            if is_warm:
                self._owed += _COLD_SHARE * seconds
                self._trust.passed += len(trial.passed)
            elif not wants_warm and warmth is not Warmth.NEVER:
                self._owed -= seconds
            if len(trial.illegal) > 1:  # One illegal test must not hide the others of its input.
                most = len(trial.illegal) // 2
                continue
            if is_warm and trial.failure:
                trial = self._confirmed(trial.failure)
                tests = [test for test in tests if test not in trial.tests]
            else:
                tests = tests[len(trial.tests) :]
            yield trial

    def _goes_warm(self, warmth: Warmth) -> bool:
        if warmth is Warmth.NEVER or not self._is_warm:
            return False
        return warmth is Warmth.ALWAYS or self._owed < _LEAST_COLD_SECONDS

    def _confirmed(self, suspicion: Failure[T]) -> Trial[T]:
        trial = Trial(*self._cold, suspicion.tests)
        was_slow = any(reply.seconds > _SLOW_SECONDS for reply in trial.replies)
        self._trust.refuted += not trial.failure and bool(trial.passed) and not was_slow
        return trial


class Inspector(Generic[T]):
    """Runs a share of the tests that passed again, traced or under the sanitizers."""

    def __init__(self, jury: Jury[T], subject: Subject[T], given: Sequence[Sequence[T]]) -> None:
        self._jury, self._subject, self._given = jury, subject, list(given)
        self._warm_jury = jury.warmed()
        self._begins = time.monotonic() + _INSPECTED_FROM_SECONDS
        self._credit: Counter[str] = Counter()  # In milliseconds, by kind of test.
        self._never_inspected: dict[str, Batch[T]] = {}  # The latest tests of such kinds.
        self._inspected_kinds: set[str] = set()
        self.building_seconds = 0.0
        self._trust = Trust()

    def after(self, batch: Batch[T], trial: Trial[T], seconds: float, tally: Tally) -> Failure[T] | None:
        if not trial.replies or trial.replies[0].traced or not trial.replies[0].seconds:
            return None
        kind, batch = batch.kind, batch._replace(tests=list(trial.tests))
        self._credit[kind] += int(1000 * _INSPECTED_SHARE * seconds) + 1
        if kind not in self._inspected_kinds:
            self._never_inspected[kind] = batch
        if self._credit[kind] <= 0 or time.monotonic() < self._begins:
            return None
        return self._inspect(batch, tally, wait=False)

    def finish(self, tally: Tally) -> Failure[T] | None:
        """However short the search, every kind of test is inspected once, unless the runs are slow."""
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
        kind, tests, may_be_warm = batch.kind, batch.tests, batch.warmth is not Warmth.NEVER
        self._never_inspected.pop(kind, None)
        self._inspected_kinds.add(kind)
        started = time.monotonic()
        failure = self.given(tally, wait)
        in_pieces = cold.warmed().independent and self._trust.holds and may_be_warm and not wait
        for piece in _growing_pieces(tests) if in_pieces else [tests]:
            failure = failure or self._run(cold, piece, tally, may_be_warm)
        self._credit[kind] -= int(1000 * (time.monotonic() - started))
        return failure

    def _run(self, cold: Subject[T], tests: Sequence[T], tally: Tally, may_be_warm: bool) -> Failure[T] | None:
        subject = cold.warmed() if may_be_warm and self._trust.holds else cold
        # A variable that was never written shows only in the answer. Large tests would take the oracles too long.
        judged = cold.sanitized and max(map(self._jury.problem.inputs.size, tests)) <= WARM_SIZE
        trial = Trial(self._jury if subject is cold else self._warm_jury, subject, tests[: subject.batch], judged)
        if trial.failure and subject is not cold:
            trial = Trial(self._jury, cold, trial.failure.tests, judged)
            self._trust.refuted += not trial.failure
        finished = len(set(trial.tests)) if trial.replies[0].traced else 0
        self._trust.passed += finished
        tally.traced += finished
        tally.sanitized += finished * cold.sanitized
        return trial.failure


def _growing_pieces(tests: Sequence[T]) -> Iterator[Sequence[T]]:
    """The tests in ever longer pieces, as many as fit in one turn.

    Under inspection, a whole batch can hold up the search for seconds.
    """
    deadline, length = time.monotonic() + _INSPECTION_TURN_SECONDS, 1
    while tests and time.monotonic() < deadline:
        yield tests[:length]
        tests, length = tests[length:], 2 * length
