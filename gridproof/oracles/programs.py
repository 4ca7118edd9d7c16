"""A reference solution in any language as an oracle."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Generic

from gridproof.core.errors import Illegal, TooSlow
from gridproof.core.inputs import T, total_size
from gridproof.core.problem import Attempt, Oracle, Problem, Role
from gridproof.core.subject import Reply, Trust
from gridproof.core.verdicts import Fault, Verdict
from gridproof.running.build import build
from gridproof.running.limits import TOOL_LIMITS
from gridproof.running.program import Program

_PATIENCE = 1.5  # Seconds.
_BATCH = 200
_HOPELESS_CRASHES = 12  # After so many with no answer at all, the reference is reported as broken.
_CONFIRMED_CRASHES = 20
_SMALL_SIZE = 12  # Few brute forces are slow on so few values, unless those are large.


class Reference(Generic[T]):
    """A slow solution that the user trusts. Its arrays may be small, so a crash leaves a test undecided."""

    def __init__(self, problem: Problem[T], path: Path, program: Program[T] | None = None) -> None:
        """`program` is the file, already built. Without it, the file is built when first needed."""
        self.problem, self.path, self._built = problem, path, program
        self._crashes = 0
        self._smallest_crash = math.inf
        self._answered: dict[int, int] = {}  # For each size of test, the greatest weight of its values.
        self._trust = Trust()

    def oracle(self) -> Oracle[T]:
        cold, warm = (
            Oracle(
                self.path.name,
                partial(self._solve, is_warm),
                solve_jointly=partial(self._jointly, is_warm),
                batch=_BATCH,
                patience=_PATIENCE,
                role=Role.REFERENCE,
            )
            for is_warm in (False, True)
        )
        return cold._replace(warm=warm)

    @cached_property
    def _cold(self) -> Program[T]:
        return self._built or Program(self.problem, build(self.path, TOOL_LIMITS, signature=self.problem.signature))

    @cached_property
    def _warm(self) -> Program[T]:
        return self._cold.warmed()

    def _program(self, is_warm: bool) -> Program[T]:
        """Return the warm program if that is wanted and its runs have been reliable, and else the cold one."""
        return self._warm if is_warm and self._trust.holds else self._cold

    def _solve(self, is_warm: bool, tests: Sequence[T], seconds: float) -> Sequence[Attempt]:
        """Answer as many of the first tests as fit in one run."""
        program = self._program(is_warm)
        if not tests:
            if is_warm:
                self._cold.warm_up()
            return []
        count = self._count_in_one_run(program, tests)
        if program.independent:
            [reply] = program.run(tests[:count], seconds)
            if reply.crash and reply.answers:  # The test that crashed comes first in the next call.
                reply = replace(reply, crash=None)
            return self._attempts(self._confirmed(reply, tests[:1], seconds), tests[:1], seconds)
        reply = self._confirmed(program.run(tests[:count], seconds)[0], tests[:count], seconds)
        if count > 1 and (reply.crash or isinstance(reply.answers[-1], Fault)):
            return self._solve(is_warm, tests[: (count + 3) // 4], seconds)  # Narrow down which test it fails on.
        return self._attempts(reply, tests[:count], seconds)

    def _count_in_one_run(self, program: Program[T], tests: Sequence[T]) -> int:
        if not (self.problem.answer.delimited or program.independent):  # The answers could not be told apart.
            return 1
        count = 1
        room = 1 - program.share(tests[0])
        while count < min(len(tests), program.batch):
            room -= program.share(tests[count])
            if room < 0:
                break
            count += 1
        return count

    def _jointly(self, is_warm: bool, tests: Sequence[T], seconds: float) -> Attempt:
        [reply] = self._program(is_warm).run(tests, seconds)
        return self._attempts(self._confirmed(reply, tests, seconds), tests, seconds)[0]

    def _confirmed(self, reply: Reply, tests: Sequence[T], seconds: float) -> Reply:
        """Return the reply, or that of a cold run if it was a warm one that failed."""
        if not reply.warm:
            return reply
        if not (reply.crash or any(isinstance(each, Fault) for each in reply.answers)):
            self._trust.passed += len(reply.answers)
            return reply
        # A time-out is believed once warm runs have worked, since it only leaves a test undecided.
        if reply.crash and reply.crash.verdict == Verdict.TLE and self._trust.passed:
            return reply
        # So is a crash, once cold runs have borne out many. If most inputs are illegal, those would take all the time.
        # The smallest is always run cold, since the report quotes its error.
        is_borne_out = self._crashes >= _CONFIRMED_CRASHES and self._trust.passed and not self._trust.refuted
        if reply.crash and is_borne_out and total_size(tests) > self._smallest_crash:
            return reply
        [cold] = self._cold.run(tests, seconds)
        if not cold.crash:
            self._trust.refuted += 1
        return cold

    def _attempts(self, reply: Reply, tests: Sequence[T], seconds: float) -> Sequence[Attempt]:
        """Return the answers in a reply, or what its crash says of the tests."""
        name, crash = self.path.name, reply.crash
        if not crash:
            for size, weight, _ in (test.simplicity for test in tests):
                self._answered[size] = max(weight, self._answered.get(size, 0))
            return [
                Fault(f"The output of {name} is malformed. {each.message}") if isinstance(each, Fault) else each
                for each in reply.answers
            ]
        if crash.verdict != Verdict.RE or crash.out_of_stack:
            limit = Illegal if self._is_small_guess(tests) else TooSlow
            if crash.verdict == Verdict.TLE:
                return [limit(f"{name} did not finish within {seconds:g} s")]
            return [limit(f"{name} ran out of room. {crash.message.rstrip('.')}")]
        self._crashes += 1
        self._smallest_crash = min(self._smallest_crash, total_size(tests))
        if self._crashes == _HOPELESS_CRASHES and not self._answered:
            return [Fault(f"The reference {name} has crashed on every input. {crash.message}")]
        return [Illegal(f"{name} crashed. {crash.message.rstrip('.')}")]

    def _is_small_guess(self, tests: Sequence[T]) -> bool:
        """Return whether the input is guessed and small, and a larger one was answered, so its size is no excuse."""
        size, weight = total_size(tests), sum(test.simplicity.weight for test in tests)
        outdone = any(larger > size and heavier >= weight for larger, heavier in self._answered.items())
        return bool(self.problem.assumptions) and size <= _SMALL_SIZE and outdone
