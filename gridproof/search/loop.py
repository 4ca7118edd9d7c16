"""The one search loop.

Each worker takes the plan's steps in order, and then shares its time among all the strategies. Most faults show on the
first few hundred tests, so those may be run before any worker is forked.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain
from typing import Generic, NamedTuple

from gridproof.core.clock import Overtime, deadline
from gridproof.core.errors import Stuck
from gridproof.core.inputs import T
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.oracles.jury import Jury
from gridproof.search.batches import Batch, Batcher
from gridproof.search.evidence import Evidence
from gridproof.search.inspector import Inspector
from gridproof.search.results import Failure
from gridproof.search.runner import Runner
from gridproof.search.strategies.strategy import Step, Strategy
from gridproof.search.tally import Tally
from gridproof.search.trial import Trial
from gridproof.search.workers import gather

OVERTIME_SECONDS = 2.5  # Past a budget, to finish what is under way.
LEAST_SECONDS = 2  # For the work before a search, however short that is.
_EXTRA_SECONDS = 2  # For a search that has too little evidence.
_EVIDENCE_BY = 0.3  # Of the search.
_REPORT_SECONDS = 0.1
_FIRST_TESTS, _FIRST_SECONDS = 600, 0.4  # At most so much is done before the workers are forked.


@dataclass(frozen=True)
class Plan(Generic[T]):
    """What a search is to do."""

    strategies: Sequence[Strategy[T]]  # The exhaustive one comes first.
    jobs: int
    seconds: float = math.inf  # With no limit, it goes on until every strategy has run out.
    given: Sequence[Sequence[T]] = ()  # Inputs that have passed, and are still to be inspected.
    most_tests: float = math.inf  # It also ends once it has made this many, and every strategy has had a turn.
    steps: Sequence[Step[T]] = ()
    begins_here: bool = False  # The first tests are run in this process, whose servers then serve for shrinking too.


class _Failed(NamedTuple, Generic[T]):
    """A failure as a worker saw it, with the tests of its batch that have not been counted."""

    failure: Failure[T]
    batch: Batch[T]
    strategy: str = ""


def search(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], tally: Tally, on_progress: Callable[[], None] = lambda: None
) -> Failure[T] | None:
    """Return the first failure, if there is one. `tally` is kept up to date, so that it outlasts Ctrl-C."""
    jury.prepare()
    try:
        with deadline(max(plan.seconds, LEAST_SECONDS) + OVERTIME_SECONDS):
            jury.problem.inputs.sources()[0].draw("", 0)  # Loads any solver that makes tests once, before the fork.
        return _search(jury, subject, plan, tally, on_progress)
    except (Overtime, Stuck) as error:
        if plan.seconds == math.inf:  # A cross-check must run all its tests.
            raise
        tally.evidence.cut_off = str(error)
        return None


def _search(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], tally: Tally, on_progress: Callable[[], None]
) -> Failure[T] | None:
    """Run the workers until one fails or all are done.

    A time-out may be the other workers' doing, so it is tried again alone. If it then passes, they resume.
    """
    started = time.monotonic()
    while failed := _run_workers(jury, subject, plan, started, tally, on_progress):
        failure, batch, tally.found_by = failed
        if failure.verdict != Verdict.TLE:
            return replace(failure, hard_case=batch.hard_case)
        alone = Trial(jury, subject, [failure.test])
        if alone.failure:
            return replace(alone.failure, hard_case=batch.hard_case)
        tally.counts.borderline += 1
        is_whole_batch = batch.tests == [failure.test]
        for trial in [alone] if is_whole_batch else Runner(jury, subject).trials(batch.tests, batch.may_be_warm):
            if trial.failure:
                return replace(trial.failure, hard_case=batch.hard_case)
            tally.record(jury.problem, batch, trial)
            if time.monotonic() > started + plan.seconds + OVERTIME_SECONDS:
                return None
        tally.advance(batch, whole=True)
    return None


def _run_workers(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], started: float, tally: Tally, on_progress: Callable[[], None]
) -> _Failed[T] | None:
    seen: set[int] = set()
    batchers = [
        Batcher(place, strategy, jury.problem.validator, tally.progress, seen)
        for place, strategy in enumerate(plan.strategies)
    ]

    worker = _Worker(jury, subject, plan, batchers, started)

    def in_a_fork(number: int) -> Iterator[Tally | _Failed[T]]:
        with closing(subject):
            worker.become(number, plan.jobs)
            yield from worker.work()

    with closing(gather(in_a_fork, plan.jobs)) as from_forks:
        for message in chain(worker.begin() if plan.begins_here else (), from_forks):
            if not isinstance(message, Tally):
                return message
            tally.add(message)
            on_progress()
    return None


class _Worker(Generic[T]):
    """One process's part of the search."""

    def __init__(
        self, jury: Jury[T], subject: Subject[T], plan: Plan[T], batchers: list[Batcher[T]], started: float
    ) -> None:
        self._problem = jury.problem
        self._plan = plan
        self._started = started
        self._runner = Runner(jury, subject)
        self._inspector = Inspector(jury, subject, plan.given)
        self._steps = list(plan.steps)  # Those still to do.
        self._is_timed = plan.seconds < math.inf
        self._evidence = Evidence()
        self._tried = self._passed = 0
        self._workers = 1
        self._made_before = 0  # Tests from before the fork, which every worker has counted.
        self._unjudged: set[Batcher[T]] = set()  # Those whose latest small tests were mostly beyond the oracles.
        self._news = Tally()  # Since the last report.
        self._spent = dict.fromkeys(batchers, 0.0)  # Seconds, divided by the portion.

    def become(self, number: int, workers: int) -> None:
        """Take one worker's part of what is left, after the fork."""
        self._workers, self._made_before = workers, self._made()
        self._steps = [step._replace(tests=step.tests / workers) for step in self._steps]
        batchers = list(self._spent)
        for batcher in batchers:
            batcher.strategy.start(number, workers)
        if number:
            self._inspector.forget()
            for batcher in batchers:
                batcher.drop_group()
        first = number % len(batchers)  # So that the workers do not all open with the same strategy.
        self._spent = dict.fromkeys([*batchers[first:], *batchers[:first]], 0.0)

    def begin(self) -> Iterator[Tally | _Failed[T]]:
        """As `work`, but for the first tests alone."""
        end = time.monotonic() + _FIRST_SECONDS

        def is_early() -> bool:
            is_opening = bool(self._steps) and self._steps[0].strategy.may_be_warm
            return is_opening and self._tried < _FIRST_TESTS and time.monotonic() < end

        return self._reports(is_early, finishes=False)

    def work(self) -> Iterator[Tally | _Failed[T]]:
        """Yield reports of what has passed, and last any failure."""
        return self._reports(lambda: True, finishes=True)

    def _reports(self, goes_on: Callable[[], bool], finishes: bool) -> Iterator[Tally | _Failed[T]]:
        failed, is_done = None, False
        while not (failed or is_done):
            try:
                # No deadline spans a `yield`, since it could strike in the middle of a message.
                with deadline(max(self._plan.seconds + OVERTIME_SECONDS - self._elapsed(), 1)):
                    failed, is_done = self._some_turns(goes_on)
                    if is_done and finishes and (failure := self._inspector.finish(self._news)):
                        failed = _Failed(failure, Batch("", [], {}, {}))
            except Overtime as overtime:
                self._news.evidence.cut_off, is_done = str(overtime), True
            self._evidence.add(self._news.evidence)
            yield self._news
            self._news = Tally()
        if failed:
            yield failed

    def _some_turns(self, goes_on: Callable[[], bool]) -> tuple[_Failed[T] | None, bool]:
        """Take turns until it is time to report. Return any failure, and whether there are no more turns."""
        started = time.monotonic()
        while (batcher := self._next_batcher()) and goes_on():
            if (failed := self._turn(batcher)) or time.monotonic() - started > _REPORT_SECONDS:
                return failed, False
        return None, True

    def _elapsed(self) -> float:
        # While a lone worker makes the sanitized build, nobody is searching.
        idle = self._inspector.building_seconds if self._plan.jobs == 1 else 0
        return time.monotonic() - self._started - idle

    def _in_time(self) -> bool:
        if self._evidence.wants_more_time:
            return self._elapsed() < self._plan.seconds + _EXTRA_SECONDS
        return self._share_used() < 1

    def _made(self) -> int:
        return self._tried + self._evidence.draws

    def _share_used(self) -> float:
        plan = self._plan
        made_by_all = self._made_before + (self._made() - self._made_before) * self._workers
        return max(self._elapsed() / max(plan.seconds, 1e-9), made_by_all / plan.most_tests)

    def _next_batcher(self) -> Batcher[T] | None:
        """Choose the present step's batcher, or after the steps the one that has had least time. None is the end."""
        elapsed, seconds = self._elapsed(), self._plan.seconds
        due = [batcher for batcher in self._spent if not batcher.is_dry]
        if not self._in_time():  # However short the search, every strategy gets one turn, unless the runs are slow.
            due = [batcher for batcher in due if batcher.never_tried and elapsed < seconds + _EXTRA_SECONDS]
        # A pass needs a dozen tests. If the runs are slow, those come before anything costly.
        if self._evidence.wants_more_time and self._share_used() > _EVIDENCE_BY:
            due = [batcher for batcher in due if batcher.strategy.is_cheap] or due
        # Tests that nothing can judge are quick to run, and would crowd out the others.
        if 4 * self._passed < 3 * self._tried and not self._evidence.wants_more_time:
            due = [batcher for batcher in due if batcher not in self._unjudged] or due
        while self._steps:
            step = self._steps[0]
            batcher = next((each for each in due if each.strategy is step.strategy), None)
            if batcher and step.tests > 0 and self._share_used() < step.ends_by:
                return batcher
            del self._steps[0]
        return min(due, key=self._spent.__getitem__, default=None)

    def _turn(self, batcher: Batcher[T]) -> _Failed[T] | None:
        """Make one batch, run it, and count what passed."""
        strategy = batcher.strategy
        started = time.monotonic()
        is_first = batcher.is_fresh
        subject = self._runner.next_subject(strategy.may_be_warm)
        step = self._steps[0] if self._steps else None
        try:
            batch = batcher.take(subject, self._is_timed, self._news.evidence, step.tests if step else math.inf)
        finally:  # The deadline may strike in a slow line.
            if strategy.may_be_warm:
                self._news.evidence.drawing_seconds += time.monotonic() - started
        if step:
            self._steps[0] = step._replace(tests=step.tests - max(len(batch.tests), 1))
        resumed = time.monotonic()
        # A first turn may load a solver or compile, which would cost a strategy all its later turns.
        making = 0 if is_first else resumed - started
        running = 0.0
        if strategy.only_sanitizes:
            undefined = self._inspector.sanitize(batch, self._news)
            self._spent[batcher] += 0 if step else (time.monotonic() - started) / strategy.portion
            return _Failed(undefined, batch, strategy.name) if undefined else None
        tried: list[T] = []
        passed_before = self._passed
        for trial in self._runner.trials(batch.tests, batch.may_be_warm):
            if trial.failure:
                done = set(tried)
                left = [test for test in batch.tests if test not in done]
                return _Failed(trial.failure, batch._replace(tests=left), strategy.name)
            self._news.record(self._problem, batch, trial, with_traits=not self._is_timed)
            tried += trial.tests
            self._tried += len(trial.tests)
            self._passed += len(trial.passed)
            strategy.hear(trial)
            seconds = time.monotonic() - resumed
            running += seconds
            self._news.evidence.running_seconds += seconds
            if undefined := self._inspector.after(batch, trial, seconds, self._news, may_run=step is None):
                return _Failed(undefined, batch, strategy.name)
            resumed = time.monotonic()
            if not self._in_time():
                break
        self._news.advance(batch, whole=len(tried) >= len(batch.tests))
        if batch.tests:
            batcher.adapt(subject, batch, running)
            self._unjudged.discard(batcher)
            if batch.may_be_warm and 2 * (self._passed - passed_before) < len(tried):
                self._unjudged.add(batcher)
        self._spent[batcher] += 0 if step else (making + running + 1e-4) / strategy.portion
        return None
