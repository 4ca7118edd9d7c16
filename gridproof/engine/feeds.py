"""One worker's supply of batches from one lane, and the account of the time that it has had."""

import math
import time
from typing import Generic

from gridproof.core.inputs import Group, Lane, T
from gridproof.core.subject import Subject
from gridproof.engine.evidence import Evidence
from gridproof.engine.learning import Learner
from gridproof.engine.tally import FINISHED, Batch, Tally
from gridproof.engine.workers import Tickets

_STALEST = 4  # Time on a lane that shows nothing new counts up to this many times over.
_STALE_SECONDS = 0.3  # For each of those.


def _turn_seconds(subject: Subject[T]) -> float:
    return 0.2 if subject.costly_start else 0.03


class Feed(Generic[T]):
    def __init__(
        self,
        place: int,
        lane: Lane[T],
        tickets: Tickets,
        earlier: Tally,
        seen: set[int],
        learner: Learner[T] | None = None,
    ) -> None:
        """`seen` has the hashes of the drawn tests that any of this worker's feeds has given."""
        self.place, self.lane, self.learner = place, lane, learner
        self._tickets, self._earlier, self._seen = tickets, earlier, seen
        self.spent = lane.delay
        self.dry = False
        self._stale_seconds = 0.0
        self._most, self._quickest = 4, math.inf
        self._number = self._given = 0
        self._group: Group[T] = Group([])

    @property
    def never_tried(self) -> bool:
        return not self.learner and self._tickets.untouched and (self.place, 0) not in self._earlier.progress

    def take(self, subject: Subject[T], timed: bool, evidence: Evidence) -> Batch[T]:
        """In a timed search, a batch is filled from several groups."""
        batch: Batch[T] = Batch(self.lane.kind, [], {}, {})
        merging = timed and not self.lane.crowded
        most, room = min(self._most, subject.batch) if merging else subject.batch, 1 + 1e-12
        merging &= not self.learner
        deduplicating = merging and self.place and (subject.batch == 1 or subject.independent)
        deadline = time.monotonic() + _turn_seconds(subject)
        while len(batch.tests) < most:
            tests = self._group.tests
            if self._given == len(tests):
                if (batch.progress and not (merging and time.monotonic() < deadline)) or not self._claim(evidence):
                    break
            elif (room := room - subject.share(tests[self._given])) < 0 and batch.tests:
                break
            else:
                if not deduplicating or self._is_new(tests[self._given]):
                    batch.tests.append(tests[self._given])
                self._given += 1
            key = self.place, self._number
            batch.progress[key] = FINISHED if self._given == len(self._group.tests) else self._given
            if self._group.completes:
                batch.levels[key] = self._group.completes
        return batch._replace(progress={}) if self.learner else batch

    def adapt(self, subject: Subject[T], batch: Batch[T], seconds: float) -> None:
        """Batches grow until a turn is slow, so that neither start-up nor a slow oracle takes all the time."""
        self._quickest = min(self._quickest, seconds)
        turn = max(_turn_seconds(subject), 3 * self._quickest)
        if seconds > 4 * turn:
            self._most = max(len(batch.tests) // 4, 1)
        elif seconds < turn and len(batch.tests) >= self._most // 2:
            self._most = min(4 * self._most, max(subject.batch, 4))

    def charge(self, seconds: float, showed_news: bool) -> None:
        """The feed that has been charged least goes next."""
        in_first_lap = self._number < self.lane.lap
        self._stale_seconds = 0 if showed_news or in_first_lap else self._stale_seconds + seconds
        self.spent += seconds * min(1 + self._stale_seconds / _STALE_SECONDS, _STALEST) / self.lane.portion

    def _is_new(self, test: T) -> bool:
        before = len(self._seen)
        self._seen.add(hash(test))
        return len(self._seen) > before

    def _claim(self, evidence: Evidence) -> bool:
        """Take the next group that no worker has, less what was run before the search was resumed."""
        while (number := self._tickets.take()) < self.lane.groups:
            given = self._earlier.progress.get((self.place, number), 0)
            if given != FINISHED:
                if (group := self.lane.group(number)) is None:
                    break
                if self.lane.kind == "medium":
                    evidence.add(Evidence(draws=1, rejected=not group.tests))
                self._number, self._given, self._group = number, min(given, len(group.tests)), group
                return True
        self.dry = True
        return False
