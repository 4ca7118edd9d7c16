"""One run of a solution, and the judging of all that it answered."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, cast

from gridproof.core.answers import Answer
from gridproof.core.clock import deadline_paused
from gridproof.core.errors import Excused, OutOfReach, Undecided
from gridproof.core.inputs import T
from gridproof.core.subject import Reply, Subject
from gridproof.core.verdicts import Fault
from gridproof.oracles.jury import Jury, Ruling
from gridproof.search.blame import doubts_about, doubts_about_input
from gridproof.search.guessed_limits import run_excusing
from gridproof.search.results import Failure

_KEPT_CHARACTERS = 2000


class Trial(Generic[T]):
    """One run of the subject on `tests`, made and judged by the constructor. Read `failure` and `passed` afterwards.

    A test passes when an answer to it is accepted by an oracle other than the one that gave it.

    Blame needs a witness: a crash is no failure if the jury finds its input illegal. The tests after that one were not
    run, so they are dropped from `tests`.
    """

    def __init__(self, jury: Jury[T], subject: Subject[T], tests: Sequence[T], judged: bool = True) -> None:
        """Unless `judged`, only a crash or a malformed answer is a failure."""
        self.tests = tests
        self.jury = jury
        self._judged = judged
        self._sanitized = subject.sanitized
        started = time.monotonic()
        with deadline_paused():
            if assumptions := jury.problem.assumptions:
                self.replies = run_excusing(subject, tests, assumptions, jury.solution_reach)
            else:
                self.replies = subject.run(tests)
        self.illegal: list[int] = []  # The solution and the reference both failed on these.
        self.passed: dict[int, str] = {}  # By the index of the test, the oracle that accepted its answer.
        self.undecided: dict[int, Undecided] = {}
        self.unfinished: set[int] = set()  # A solver should have answered these, and ran out of time.
        self._accepted: dict[int, tuple[Answer, str]] = {}  # Solvers mostly agree, and one judging serves them all.
        started = started if subject.is_the_oracles else time.monotonic()
        failures = [failure for reply in self.replies if (failure := self._first_failure(reply))]
        self.judging_seconds = time.monotonic() - started
        self.failure: Failure[T] | None = None
        if failures:
            first = min(failures, key=lambda failure: failure.index)
            others = tuple((f.who, f.reason) for f in failures if f is not first and f.index == first.index)
            self.failure = replace(first, others=others)
            if subject.independent:
                self.failure = replace(self.failure, tests=(first.test,), index=0)
        for index in self.unfinished:
            self.passed.pop(index, None)

    def _first_failure(self, reply: Reply) -> Failure[T] | None:
        last = len(self.tests) - 1
        if reply.crash:
            index = last if reply.joint else min(len(reply.answers), last)
            failure = self._failure(reply, index, reply.crash)
            tests = self.tests if reply.joint else [self.tests[index]]
            if not (objection := self._overlooked(failure) or self._objection(tests)):
                return failure
            self._set_aside(range(0 if reply.joint else index, index + 1), objection)
            reply = replace(reply, answers=reply.answers[: self.illegal[0]])
        new, malformed = [], None
        for index, answer in enumerate(reply.answers):
            if isinstance(answer, Fault):
                if objection := self._objection([self.tests[index]]):
                    self._set_aside([index], objection)
                else:
                    malformed = self._failure(reply, index, answer)
                break
            if isinstance(answer, Undecided):
                self.undecided[index] = answer
                if not isinstance(answer, OutOfReach):
                    self.unfinished.add(index)
            elif (accepted := self._accepted.get(index)) and accepted[0] == answer:
                self.passed[index] = accepted[1]
            else:
                new.append(index)
        return (self._first_wrong(reply, new) if self._judged and new else None) or malformed

    def _objection(self, tests: Sequence[T]) -> Undecided | None:
        return self.jury.objection(tests, is_doubtful=bool(doubts_about_input(self.jury.problem, tests)))

    def _overlooked(self, failure: Failure[T]) -> Excused | None:
        """Excuse a failure that would only be one more suspect."""
        if self.jury.overlooks_suspects and doubts_about(self.jury.problem, failure):
            return Excused()
        return None

    def _set_aside(self, indexes: Sequence[int], objection: Undecided) -> None:
        """Count these tests as illegal, and drop those after them, which were not run."""
        self.tests, self.illegal = self.tests[: indexes[-1] + 1], list(indexes)
        self.undecided = dict.fromkeys(indexes, objection) | {k: d for k, d in self.undecided.items() if k < indexes[0]}

    def _first_wrong(self, reply: Reply, new: Sequence[int]) -> Failure[T] | None:
        """Have the jury judge the answers at the `new` indexes, and return the first that is wrong."""
        answers, jury = cast(Sequence[Answer], reply.answers), self.jury
        if reply.joint:
            new, answers = range(len(self.tests))[::-1], [answers[0]] * len(self.tests)
            judgements = [jury.judge_jointly(self.tests, answers[0])] * len(new)
        else:
            judgements = jury.judge([self.tests[k] for k in new], [answers[k] for k in new])
        for index, judgement in zip(new, judgements, strict=True):
            if not isinstance(judgement, Ruling):
                self.undecided.setdefault(index, judgement)
            elif judgement.fault:
                failure = self._failure(reply, index, judgement.fault)
                failure = replace(failure, oracle=judgement.oracle, answer=answers[index])
                if not (overlooked := self._overlooked(failure)):
                    return failure
                self.undecided[index] = overlooked
            else:
                self._accepted[index] = answers[index], judgement.oracle
                if judgement.oracle != reply.who or self._has_only_a_model():
                    self.passed[index] = judgement.oracle
        return None

    def _has_only_a_model(self) -> bool:
        """Tell whether the one solver is a model. That judges by the rules, so its word on its own answer counts."""
        solvers = self.jury.problem.solvers.values()
        return len(solvers) == 1 and all(solver.judge for solver in solvers)

    def _failure(self, reply: Reply, index: int, fault: Fault) -> Failure[T]:
        return Failure(
            verdict=fault.verdict,
            who=reply.who,
            tests=tuple(self.tests),
            index=index,
            reason=fault.message,
            cells=fault.cells,
            joint=reply.joint,
            hint=fault.hint or reply.hint,
            sanitized=self._sanitized,
            excuse=fault.excuse,
            overflowed_stack=fault.overflowed_stack,
            is_deadlock=fault.is_deadlock,
            may_be_rounding=fault.may_be_rounding,
            is_about_no=fault.is_about_no,
            is_by_check=fault.is_by_check,
            output=reply.output[:_KEPT_CHARACTERS],
            stderr=(reply.stderr or fault.trace)[-_KEPT_CHARACTERS:],
        )
