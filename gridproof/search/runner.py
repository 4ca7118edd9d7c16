"""How one worker runs its tests: mostly warm, in a process that is reused, and some cold, as on the judge."""

import time
from collections.abc import Iterator, Sequence
from typing import Generic

from gridproof.core.inputs import T, greatest_size
from gridproof.core.subject import Subject, Trust
from gridproof.core.verdicts import Verdict
from gridproof.oracles.jury import Jury
from gridproof.search.isolation import fewest_tests
from gridproof.search.results import Failure
from gridproof.search.trial import Trial

WARM_SIZE = 10_000  # A larger test takes longer than starting a process does.
_COLD_SHARE = 0.08  # Of the time of warm runs.
_LEAST_COLD_SECONDS = 0.005  # Less is not worth starting a process for.
_SLOW_SECONDS = 0.5


class Runner(Generic[T]):
    """Runs batches of tests. A warm run that fails is repeated cold, since only a cold run may accuse."""

    def __init__(self, jury: Jury[T], subject: Subject[T]) -> None:
        self._cold, self._warm = (jury, subject), (jury.warmed(), subject.warmed())
        self._trust = Trust()
        # Seconds of cold runs that are due, in return for the warm ones. Starting the servers earns none.
        self._owed = -_COLD_SHARE * _SLOW_SECONDS

    @property
    def _is_warm(self) -> bool:
        return self._warm != self._cold and self._trust.holds

    def next_subject(self, may_be_warm: bool) -> Subject[T]:
        """Return the subject, warm or cold, for which to fill the next batch."""
        return self._warm[1] if self._goes_warm(may_be_warm) else self._cold[1]

    def trials(self, tests: Sequence[T], may_be_warm: bool = True) -> Iterator[Trial[T]]:
        """Run the tests, in as many trials as they need. The caller stops at one that fails."""
        wants_warm, most = self._goes_warm(may_be_warm), len(tests)
        while tests:
            started = time.monotonic()
            is_warm = wants_warm and self._is_warm and greatest_size(tests) <= WARM_SIZE
            jury, subject = self._warm if is_warm else self._cold
            trial = Trial(jury, subject, tests[: min(most, subject.batch)])
            seconds = time.monotonic() - started
            if is_warm:
                self._owed += _COLD_SHARE * seconds
                self._trust.passed += len(trial.passed)
            elif not wants_warm and may_be_warm:
                self._owed -= seconds
            if len(trial.illegal) > 1:  # One illegal test must not hide the others of its input.
                most = len(trial.illegal) // 2
                continue
            if parts := _parted_by_reach(jury, trial):
                for part in parts:
                    yield from self.trials(part, may_be_warm)
                tests = tests[len(trial.tests) :]
                continue
            if is_warm and trial.failure:
                trial = self._repeated_cold(self._isolated(trial.failure))
                tests = [test for test in tests if test not in trial.tests]
            else:
                tests = tests[len(trial.tests) :]
            yield trial

    def _goes_warm(self, may_be_warm: bool) -> bool:
        return may_be_warm and self._is_warm and self._owed < _LEAST_COLD_SECONDS

    def _isolated(self, suspicion: Failure[T]) -> Failure[T]:
        """Cut down an input of many tests while runs are still warm, and so cheap."""

        def recur(tests: Sequence[T]) -> Failure[T] | None:
            failure = Trial(*self._warm, tests).failure
            return failure if failure and failure.verdict == suspicion.verdict else None

        if len(suspicion.tests) == 1 or suspicion.verdict not in (Verdict.WA, Verdict.RE):
            return suspicion
        return recur([suspicion.test]) or fewest_tests(suspicion, recur, time.monotonic() + _SLOW_SECONDS)

    def _repeated_cold(self, suspicion: Failure[T]) -> Trial[T]:
        trial = Trial(*self._cold, suspicion.tests)
        was_slow = any(reply.seconds > _SLOW_SECONDS for reply in trial.replies)
        if trial.passed and not trial.failure and not was_slow:
            self._trust.refuted += 1
        return trial


def _parted_by_reach(jury: Jury[T], trial: Trial[T]) -> list[list[T]]:
    """Split the tests of an unjudged input into those within the oracles' reach and the rest, to be run apart.

    One test beyond that reach leaves a whole joint output unjudged.
    """
    if trial.failure or not (trial.undecided and trial.replies and trial.replies[0].joint):
        return []
    beyond = [test for test in trial.tests if jury.spares(test)]
    spared = set(beyond)
    within = [test for test in trial.tests if test not in spared]
    return [within, beyond] if within and beyond else []
