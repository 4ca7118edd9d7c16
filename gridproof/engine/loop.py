"""The one search: workers share out lanes of tests, run the subject on them and judge it."""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Generic, cast

from gridproof.core.answers import Answer
from gridproof.core.clock import Overtime, deadline
from gridproof.core.errors import Stuck
from gridproof.core.inputs import Lane, T
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.engine.evidence import Evidence
from gridproof.engine.feeds import Feed
from gridproof.engine.learning import Climber, Learner
from gridproof.engine.novelty import outcome
from gridproof.engine.results import Failure
from gridproof.engine.runner import Inspector, Runner
from gridproof.engine.tally import Batch, Tally
from gridproof.engine.trial import Trial
from gridproof.engine.workers import Tickets, gather
from gridproof.oracles.jury import Jury

OVERTIME_SECONDS = 2.5  # Past a budget, to finish what is under way.
LEAST_SECONDS = 2  # For the work before a search, however short that is.
_EXTRA_SECONDS = 2  # For a search that has too little evidence.
_REPORT_SECONDS = 0.1
_OPENING_SECONDS = 0.4
_UNDECIDED_WEIGHT = 3  # Time on tests that no oracle could judge counts this many times over.
_LOOKED_AT = 24  # Of a batch's answers, to see whether its lane still shows anything new.


@dataclass(frozen=True)
class Plan(Generic[T]):
    lanes: Sequence[Lane[T]]  # The small tests come first.
    jobs: int
    seconds: float = math.inf  # If there is a limit, a run is filled with tests of several groups.
    learners: Callable[[int], Sequence[Learner[T]]] = lambda _worker: ()
    given: Sequence[Sequence[T]] = ()  # Inputs that have passed, and are still to be inspected.


def search(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], tally: Tally, on_progress: Callable[[], None] = lambda: None
) -> Failure[T] | None:
    """The first failure, if there is one. `tally` is kept up to date, so that it outlasts Ctrl-C."""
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
    started = time.monotonic()
    while suspect := _run_workers(jury, subject, plan, started, tally, on_progress):
        batch, failure = suspect
        if failure.verdict != Verdict.TLE:
            return failure
        # The other workers may have slowed it. They have all ended now.
        if alone := Trial(jury, subject, [failure.test]).failure:
            return alone
        tally.borderline += 1
        for trial in Runner(jury, subject).trials(batch.kind, batch.tests):
            if trial.failure:
                return trial.failure
            tally.record(jury.problem, batch, trial)
            if time.monotonic() > started + plan.seconds + OVERTIME_SECONDS:
                return None
        tally.advance(batch, whole=True)
    return None


def _run_workers(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], started: float, tally: Tally, on_progress: Callable[[], None]
) -> tuple[Batch[T], Failure[T]] | None:
    seen: set[int] = set()
    shared = [Feed(place, lane, Tickets(), tally, seen) for place, lane in enumerate(plan.lanes)]

    def work(number: int) -> Iterator[Tally | tuple[Batch[T], Failure[T]]]:
        own = [Feed(-1, each.lane, Tickets(), tally, seen, each) for each in plan.learners(number)]
        first = number % len(shared)
        for feed in shared:  # Some workers open with the slow tests at the limits, so that the rest need not wait.
            if feed.lane.kind == "large":
                feed.spent += -_OPENING_SECONDS if number % 2 or plan.jobs == 1 else _OPENING_SECONDS
        inspector = Inspector(jury, subject, plan.given if number == 0 else ())

        def elapsed() -> float:  # While a lone worker makes the sanitized build, nobody is searching.
            return time.monotonic() - started - (inspector.building_seconds if plan.jobs == 1 else 0)

        feeds = [*shared[first:], *own, *shared[:first]]
        with closing(subject):
            yield from _Worker(jury, subject, feeds, inspector, plan.seconds, elapsed).work()

    subject.close()  # Each worker starts what it needs for itself.
    with closing(gather(work, plan.jobs)) as messages:
        for message in messages:
            if not isinstance(message, Tally):
                return message
            tally.add(message)
            on_progress()
    return None


class _Worker(Generic[T]):
    def __init__(
        self,
        jury: Jury[T],
        subject: Subject[T],
        feeds: list[Feed[T]],
        inspector: Inspector[T],
        seconds: float,
        elapsed: Callable[[], float],
    ) -> None:
        self._problem, self._feeds, self._inspector = jury.problem, feeds, inspector
        self._runner, self._seconds, self._elapsed = Runner(jury, subject), seconds, elapsed
        self._is_timed, self._evidence = seconds < math.inf, Evidence()
        self._climbers = [feed.learner for feed in feeds if isinstance(feed.learner, Climber)]
        self._outcomes: set[Hashable] = set()
        self._news = Tally()

    def work(self) -> Iterator[Tally | tuple[Batch[T], Failure[T]]]:
        suspect, is_done = None, False
        while not (suspect or is_done):
            try:
                # No deadline spans a `yield`, since it could strike in the middle of a message.
                with deadline(max(self._seconds + OVERTIME_SECONDS - self._elapsed(), 1)):
                    suspect, is_done = self._some_turns()
            except Overtime as overtime:
                self._news.evidence.cut_off, is_done = str(overtime), True
            self._evidence.add(self._news.evidence)
            yield self._news
            self._news = Tally()
        if suspect:
            yield suspect

    def _some_turns(self) -> tuple[tuple[Batch[T], Failure[T]] | None, bool]:
        """Until it is time to report. Any failure, and whether the search is over."""
        started = time.monotonic()
        while feed := self._next_feed():
            if (suspect := self._turn(feed)) or time.monotonic() - started > _REPORT_SECONDS:
                return suspect, False
        if failure := self._inspector.finish(self._news):
            return (Batch("", [], {}, {}), failure), True
        return None, True

    def _in_time(self) -> bool:
        return self._elapsed() < self._seconds + (_EXTRA_SECONDS if self._evidence.wants_more_time else 0)

    def _next_feed(self) -> Feed[T] | None:
        """However short the search, every kind of test gets one turn, unless the runs are slow.

        If time is short and too little has been judged, the cheap kinds come first.
        """
        in_time, in_overtime = self._in_time(), self._elapsed() < self._seconds + _EXTRA_SECONDS
        due = (feed for feed in self._feeds if not feed.dry and (in_time or (in_overtime and feed.never_tried)))
        is_urgent = self._evidence.wants_more_time and self._elapsed() > self._seconds / 2 - 1
        return min(
            due, key=lambda feed: (is_urgent and feed.lane.kind not in ("small", "medium"), feed.spent), default=None
        )

    def _turn(self, feed: Feed[T]) -> tuple[Batch[T], Failure[T]] | None:
        """A failure comes with the tests of its batch that have not been counted."""
        started, subject = time.monotonic(), self._runner.next_subject(feed.lane.kind)
        batch = feed.take(subject, self._is_timed, self._news.evidence)
        resumed = time.monotonic()
        making, running = resumed - started, 0.0
        passed, tried, showed_news = 0, list[T](), False
        for trial in self._runner.trials(batch.kind, batch.tests):
            if trial.failure:
                done = set(tried)
                return batch._replace(tests=[test for test in batch.tests if test not in done]), trial.failure
            self._news.record(self._problem, batch, trial, with_traits=not self._is_timed)
            passed += len(trial.passed)
            tried += trial.tests
            showed_news |= self._is_timed and self._shows_news(feed, trial)
            running += (seconds := time.monotonic() - resumed)
            if failure := self._inspector.after(batch, trial, seconds, self._news):
                return batch, failure
            resumed = time.monotonic()
            if not self._in_time():
                break
        self._news.advance(batch, whole=len(tried) >= len(batch.tests))
        if batch.tests:
            feed.adapt(subject, batch, running)
        weight = 1 if passed or batch.kind == "large" else _UNDECIDED_WEIGHT
        feed.charge(making * feed.lane.making_weight + running * weight + 1e-4, showed_news or not self._is_timed)
        return None

    def _shows_news(self, feed: Feed[T], trial: Trial[T]) -> bool:
        if not trial.passed:
            return False
        reply = trial.replies[0]
        places = trial.passed if feed.learner else islice(trial.passed, _LOOKED_AT)
        answers = {trial.tests[k]: None if reply.joint else cast(Answer, reply.answers[k]) for k in places}
        if feed.learner not in self._climbers:
            for climber in self._climbers:
                climber.hear(answers, reply.seconds if len(trial.tests) == 1 else 0, reply.warm)
        if feed.learner:
            return feed.learner.hear(answers, reply.seconds, reply.warm)
        known = len(self._outcomes)
        self._outcomes.update(outcome(self._problem, test, answer) for test, answer in answers.items())
        return len(self._outcomes) > known
