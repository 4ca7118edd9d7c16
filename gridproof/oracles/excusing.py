"""Where the limits are only guessed, running out of time or room on a large input is no verdict."""

from collections.abc import Sequence
from copy import copy

from gridproof.core.errors import Excused
from gridproof.core.inputs import Assumptions, Inputs, T
from gridproof.core.subject import Reply, Subject
from gridproof.core.verdicts import Verdict
from gridproof.oracles.reach import Reach

_PAUSE_SECONDS = 2
_ALONE = 50


class Excusing(Subject[T]):
    def __init__(self, subject: Subject[T], inputs: Inputs[T], assumptions: Assumptions[T]) -> None:
        self._subject, self._inputs, self._assumptions = subject, inputs, assumptions
        self.batch, self.costly_start, self.independent = subject.batch, subject.costly_start, subject.independent
        self._reach = Reach(inputs.medium_size)

    def share(self, test: T) -> float:
        return self._subject.share(test)

    def run(self, tests: Sequence[T]) -> list[Reply]:
        excused = [Reply("the program", [Excused()] * len(tests))]
        if self._reach.is_limited:
            largest = max(map(self._inputs.simplicity, tests))
            if self._reach.excludes(largest) and self._assumptions.is_too_much(tests):
                return excused
        replies = self._subject.run(tests)
        crash = replies[0].crash
        if not crash or crash.verdict == Verdict.RE:
            return replies
        if not self._assumptions.is_too_much(tests):
            return replies
        # A loop on a small test must not hide behind the large ones beside it.
        modest = [test for test in tests if tests[1:] and not self._assumptions.is_too_much([test])]
        for test in modest[:_ALONE]:
            if (alone := self._subject.run([test])[0]).crash:
                return [Reply(alone.who, [Excused()] * tests.index(test), alone.crash)]
        self._reach.failed(max(map(self._inputs.simplicity, tests)), _PAUSE_SECONDS, "")
        return excused

    def warmed(self) -> Subject[T]:
        if (subject := self._subject.warmed()) is self._subject:
            return self
        warm = copy(self)
        warm._subject = subject
        return warm

    def close(self) -> None:
        self._subject.close()
