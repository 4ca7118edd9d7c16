"""The one search: workers share out lanes of boards, run the subject on them and judge it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from gridproof.core.geometry import Board, area
from gridproof.core.problem import Problem
from gridproof.core.subject import Subject
from gridproof.engine.results import Failure
from gridproof.engine.tally import FINISHED, Batch, Tally
from gridproof.engine.trial import trial
from gridproof.engine.workers import Tickets, gather
from gridproof.inputs.boards.lanes import Lane

_REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Plan:
    lanes: Sequence[Lane]
    jobs: int
    seconds: float = math.inf
    merge_groups: bool = False  # Fill each run with boards of several groups.
    count_traits: bool = False


class _Feed:
    """One worker's supply of batches from one lane."""

    def __init__(self, lane: Lane, tickets: Tickets, earlier: Tally) -> None:
        self.lane, self.tickets, self.earlier = lane, tickets, earlier
        self.spent = 0.0
        self.dry = False
        self._group = self._given = 0
        self._boards: list[Board] = []

    def take(self, subject: Subject, merge_groups: bool) -> Batch:
        batch = Batch(self.lane.name, [], {})
        room = subject.batch_cells
        while len(batch.boards) < subject.batch_boards:
            if self._given == len(self._boards):
                if (batch.progress and not (merge_groups and batch.boards)) or not self._claim():
                    break
            else:
                board = self._boards[self._given]
                room -= area(board)
                if room < 0 and batch.boards:
                    break
                batch.boards.append(board)
                self._given += 1
            batch.progress[self._group] = FINISHED if self._given == len(self._boards) else self._given
        return batch

    def _claim(self) -> bool:
        """Take the next group that no worker has, less what was run before the search was resumed."""
        while (group := self.tickets.take()) < self.lane.groups:
            given = self.earlier.progress.get((self.lane.name, group), 0)
            if given != FINISHED:
                self._group, self._given, self._boards = group, given, self.lane.group(group)
                return True
        self.dry = True
        return False


def search(
    problem: Problem, subject: Subject, plan: Plan, tally: Tally, on_progress: Callable[[Tally], None]
) -> Failure | None:
    """The first failure, if there is one. `tally` is kept up to date, so that it outlasts Ctrl-C."""
    problem.families()  # Loads the solver that makes boards once, before the workers are forked.
    deadline = time.monotonic() + plan.seconds
    while suspect := _run_workers(problem, subject, plan, deadline, tally, on_progress):
        batch, failure = suspect
        if failure.verdict != "TLE":
            return failure
        # The other workers may have slowed it. They have all ended now.
        alone = trial(problem, subject, [failure.board])
        if not alone.failure and len(batch.boards) > 1:
            alone = trial(problem, subject, batch.boards)
        if alone.failure:
            return alone.failure
        tally.record(batch, alone, problem if plan.count_traits else None)
        tally.borderline += 1
    return None


def _run_workers(
    problem: Problem, subject: Subject, plan: Plan, deadline: float, tally: Tally, on_progress: Callable[[Tally], None]
) -> tuple[Batch, Failure] | None:
    tickets = [Tickets() for _ in plan.lanes]

    def work(number: int) -> Iterator[Tally | tuple[Batch, Failure]]:
        feeds = [_Feed(lane, ticket, tally) for lane, ticket in zip(plan.lanes, tickets, strict=True)]
        first = number % len(feeds)
        with closing(subject):
            yield from _work(problem, subject, plan, feeds[first:] + feeds[:first], deadline)

    subject.close()  # Each worker starts what it needs for itself.
    with closing(gather(work, plan.jobs)) as messages:
        for message in messages:
            if not isinstance(message, Tally):
                return message
            tally.add(message)
            on_progress(tally)
    return None


def _work(
    problem: Problem, subject: Subject, plan: Plan, feeds: list[_Feed], deadline: float
) -> Iterator[Tally | tuple[Batch, Failure]]:
    news, reported = Tally(), time.monotonic()
    while True:
        started = time.monotonic()
        # However short the search, every kind of board gets one turn.
        due = [f for f in feeds if not f.dry and (started < deadline or _never_tried(f))]
        if not due:
            break
        feed = min(due, key=lambda feed: feed.spent)
        batch = feed.take(subject, plan.merge_groups)
        made = time.monotonic()
        if batch.boards:
            outcome = trial(problem, subject, batch.boards)
            if outcome.failure:
                yield news
                yield batch, outcome.failure
                return
            news.record(batch, outcome, problem if plan.count_traits else None)
        else:
            news.advance(batch)
        now = time.monotonic()
        feed.spent += (made - started) * feed.lane.making_weight + (now - made)
        if now - reported > _REPORT_SECONDS:
            yield news
            news, reported = Tally(), now
    yield news


def _never_tried(feed: _Feed) -> bool:
    return feed.tickets.untouched and (feed.lane.name, 0) not in feed.earlier.progress
