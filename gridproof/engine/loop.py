"""The one search: workers share out lanes of tests, run the subject on them and judge it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Generic

from gridproof.core.clock import TimeLimit
from gridproof.core.inputs import Group, Lane, T
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.engine.results import Failure
from gridproof.engine.tally import FINISHED, Batch, Tally
from gridproof.engine.trial import Trial
from gridproof.engine.workers import Tickets, gather
from gridproof.oracles.jury import Jury

_REPORT_SECONDS = 0.1
_TURN_SECONDS = 0.2
_COLD_EVERY = 10
_UNDECIDED_WEIGHT = 3  # Time on tests that no oracle could judge counts this many times over.


@dataclass(frozen=True)
class Plan(Generic[T]):
    lanes: Sequence[Lane[T]]  # The small tests come first.
    jobs: int
    seconds: float = math.inf  # If there is a limit, a run is filled with tests of several groups.


class _Feed(Generic[T]):
    """One worker's supply of batches from one lane."""

    def __init__(self, place: int, lane: Lane[T], tickets: Tickets, earlier: Tally, seen: set[int]) -> None:
        """`seen` has the hashes of the drawn tests that any of this worker's feeds has given."""
        self._seen = seen
        self.place, self.lane, self.tickets, self.earlier = place, lane, tickets, earlier
        self.spent = lane.delay
        self.dry, self.turns = False, 0
        self._most, self._quickest = 4, math.inf
        self._number = self._given = 0
        self._group: Group[T] = Group([])

    @property
    def never_tried(self) -> bool:
        return self.tickets.untouched and (self.place, 0) not in self.earlier.progress

    def take(self, subject: Subject[T], merging: bool) -> Batch[T]:
        batch: Batch[T] = Batch(self.lane.kind, [], {}, {})
        merging &= not self.lane.crowded
        most, room = min(self._most, subject.batch) if merging else subject.batch, 1 + 1e-12
        deadline = time.monotonic() + _TURN_SECONDS
        while len(batch.tests) < most:
            tests = self._group.tests
            if self._given == len(tests):
                if (batch.progress and not (merging and time.monotonic() < deadline)) or not self._claim():
                    break
            elif merging and subject.batch == 1 and self.place and not self._is_new(tests[self._given]):
                self._given += 1  # A process is too costly to spend on a test that has been run.
            elif (room := room - subject.share(tests[self._given])) < 0 and batch.tests:
                break
            else:
                batch.tests.append(tests[self._given])
                self._given += 1
            key = self.place, self._number
            batch.progress[key] = FINISHED if self._given == len(self._group.tests) else self._given
            if self._group.completes:
                batch.levels[key] = self._group.completes
        return batch

    def _is_new(self, test: T) -> bool:
        before = len(self._seen)
        self._seen.add(hash(test))
        return len(self._seen) > before

    def adapt(self, batch: Batch[T], seconds: float) -> None:
        """Batches grow until a turn is slow, so that neither start-up nor a slow oracle takes all the time."""
        self._quickest = min(self._quickest, seconds)
        if seconds > 4 * max(_TURN_SECONDS, 3 * self._quickest):
            self._most = max(len(batch.tests) // 4, 1)
        elif seconds < max(_TURN_SECONDS, 3 * self._quickest) and len(batch.tests) == self._most:
            self._most *= 4

    def _claim(self) -> bool:
        """Take the next group that no worker has, less what was run before the search was resumed."""
        while (number := self.tickets.take()) < self.lane.groups:
            given = self.earlier.progress.get((self.place, number), 0)
            if given != FINISHED:
                if (group := self.lane.group(number)) is None:
                    break
                self._number, self._given, self._group = number, min(given, len(group.tests)), group
                return True
        self.dry = True
        return False


def search(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], tally: Tally, on_progress: Callable[[], None] = lambda: None
) -> Failure[T] | None:
    """The first failure, if there is one. `tally` is kept up to date, so that it outlasts Ctrl-C."""
    jury.prepare()
    jury.problem.inputs.sources()[0].draw("", 0)  # Loads any solver that makes tests once, before the fork.
    deadline = time.monotonic() + plan.seconds
    while suspect := _run_workers(jury, subject, plan, deadline, tally, on_progress):
        batch, failure = suspect
        if failure.verdict != Verdict.TLE:
            return failure
        # The other workers may have slowed it. They have all ended now.
        alone = Trial(jury, subject, [failure.test])
        if not alone.failure and len(batch.tests) > 1:
            alone = Trial(jury, subject, batch.tests)
        if alone.failure:
            return alone.failure
        tally.record(jury.problem, batch, alone)
        tally.borderline += 1
    return None


def _run_workers(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], deadline: float, tally: Tally, on_progress: Callable[[], None]
) -> tuple[Batch[T], Failure[T]] | None:
    seen: set[int] = set()
    feeds = [_Feed(place, lane, Tickets(), tally, seen) for place, lane in enumerate(plan.lanes)]

    def work(number: int) -> Iterator[Tally | tuple[Batch[T], Failure[T]]]:
        first = number % len(feeds)
        with closing(subject), TimeLimit(0):
            yield from _work(jury, subject, feeds[first:] + feeds[:first], deadline)

    subject.close()  # Each worker starts what it needs for itself.
    with closing(gather(work, plan.jobs)) as messages:
        for message in messages:
            if not isinstance(message, Tally):
                return message
            tally.add(message)
            on_progress()
    return None


def _work(
    jury: Jury[T], subject: Subject[T], feeds: list[_Feed[T]], deadline: float
) -> Iterator[Tally | tuple[Batch[T], Failure[T]]]:
    news, reported, timed = Tally(), time.monotonic(), deadline < math.inf
    warm = subject.warmed()
    while True:
        started = time.monotonic()
        # However short the search, every kind of test gets one turn.
        due = [feed for feed in feeds if not feed.dry and (started < deadline or feed.never_tried)]
        if not due:
            break
        feed = min(due, key=lambda feed: feed.spent)
        batch = feed.take(subject, merging=timed)
        made, weight = time.monotonic(), 1
        if batch.tests:
            feed.turns += 1
            is_warm = warm is not subject and batch.kind != "large" and feed.turns % _COLD_EVERY != 0
            trial = Trial(jury, warm if is_warm else subject, batch.tests)
            if trial.failure and is_warm:  # Only a cold run accuses. If it passes, warm runs do not suit the program.
                trial, warm = Trial(jury, subject, batch.tests), subject
            if trial.failure:
                yield news
                yield batch, trial.failure
                return
            news.record(jury.problem, batch, trial, with_traits=not timed)
            feed.adapt(batch, time.monotonic() - made)
            weight = 1 if trial.passed or batch.kind == "large" else _UNDECIDED_WEIGHT
        else:
            news.advance(batch)
        now = time.monotonic()
        feed.spent += (made - started) * feed.lane.making_weight + (now - made) * weight
        if now - reported > _REPORT_SECONDS:
            yield news
            news, reported = Tally(), now
    yield news
