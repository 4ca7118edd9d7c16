"""Judging a solution's answers for all the inputs that take one path: by a reference, a `check` or a model."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gridproof.core.answers import words_of
from gridproof.core.errors import Undecided
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Fault
from gridproof.inputs.described import Described
from gridproof.inputs.tests import Test
from gridproof.oracles.comparison import SameValue, WordByWord
from gridproof.symbolic.containers import equal
from gridproof.symbolic.integers import all_of
from gridproof.symbolic.limits import Unsupported
from gridproof.symbolic.paths import Excluded
from gridproof.symbolic.programs import Crash
from gridproof.symbolic.witnesses import Values
from gridproof.tasks.prove.contenders import Contender
from gridproof.tasks.prove.models import Model
from gridproof.tasks.prove.premises import InputSet
from gridproof.tasks.prove.replies import Prediction, Replies, Reply, is_unknown, unordered_levels

NOT_THE_MODELS = "the model does not allow its answer, or allows a rival to it"

_LISTED_PER_SECOND, _SOLVED_PER_SECOND = 1500, 400


class Differ(Exception):
    """The answer is not right on this run's input or, if there are `values`, on the one that has those."""

    def __init__(self, reason: str, values: Values | None = None) -> None:
        super().__init__(reason)
        self.values = values or {}


@dataclass
class Comparison:
    """A solution, and what it is held to. That is a reference or a model, or neither if `check` can do alone."""

    problem: Problem[Test]
    solution: Contender
    reference: Contender | None = None
    model: Model | None = None
    check: Contender | None = None
    check_takes_expected: bool = False
    lowered: Mapping[str, int] = field(default_factory=dict)  # Limits on values that the solution needs exactly.
    unused: str = ""  # Why `check` is left out, if the problem has one.
    _was_checked: bool = False

    @property
    def answer_is_promised(self) -> bool:
        inputs = self.problem.inputs
        return isinstance(inputs, Described) and bool(inputs.solvability and inputs.solvability.promised)

    @property
    def listed_per_second(self) -> int:
        return _SOLVED_PER_SECOND if self.model else _LISTED_PER_SECOND

    @property
    def claim(self) -> str:
        """What has been shown of the solution, or "" if that is only that it agrees with the reference."""
        name = self.solution.function or self.solution.name
        if self.model:
            return f"{name} gives {self.model.right_answer}"
        if self.reference:
            return (
                f"{name} gives {self.reference.name}'s answer, or one that check() accepts,"
                if self._was_checked
                else ""
            )
        return f"{name} gives an answer that check() accepts"

    def judge(self, case: InputSet, text: str, predict: Callable[[Prediction], None], end: float) -> None:
        """Judge one path, of which `text` is one input. Raises Differ, Crash, Unsupported, Unfinished or Excluded."""
        replies = Replies(self.problem, case, text, predict)
        if self.model:
            self._by_model(self.model, replies, end)
        elif self.reference:
            self._by_reference(self.reference, replies)
        elif (answer := replies.answer_in(replies.of(self.solution))) is None:
            raise Unsupported("only a reference or a model can show that there is no answer", self.solution.name)
        else:
            self._by_check(replies, answer)

    def _by_reference(self, reference: Contender, replies: Replies) -> None:
        expected = replies.of(reference)
        if expected.value is None and self.answer_is_promised:
            raise Excluded
        got = replies.of(self.solution)
        if self._are_same(replies.case.test, got, expected):
            return
        if not self.check:
            raise Differ("the two answers differ")
        answer, right = replies.answer_in(got), replies.answer_in(expected)
        if answer is None or right is None or isinstance(right, Fault):
            raise Differ("the two answers differ")
        self._by_check(replies, answer, **({"expected": right} if self.check_takes_expected else {}))

    def _by_check(self, replies: Replies, answer: Any, **expected: Any) -> None:
        assert self.check
        self._was_checked = True
        if isinstance(answer, Fault):
            raise Differ("its answer is malformed")
        if not replies.accepted_by(self.check, answer, **expected):
            raise Differ("check() rejects its answer")

    def _by_model(self, model: Model, replies: Replies, end: float) -> None:
        is_promised = self.answer_is_promised
        try:
            reply = replies.of(self.solution)
        except Crash:
            if not is_promised:
                raise
            reply = Reply([], Fault("It crashes."))  # That is no fault if no input on this path has an answer.
        answer = replies.answer_in(reply)
        if self.check and not self.check_takes_expected and answer is not None:
            try:
                self._by_check(replies, answer)
            except (Crash, Differ):
                if not is_promised:
                    raise
                answer = Fault("check() does not accept it.")
            if model.writes_text and not isinstance(answer, Fault):
                if is_promised and not model.has_solution(replies, end):
                    raise Excluded
                return
        wrong_on = model.counterexample(replies, reply.answer, answer, is_promised, end)
        if wrong_on is not None:
            raise Differ(NOT_THE_MODELS, wrong_on)

    def _are_same(self, test: Test, got: Reply, expected: Reply) -> bool:
        if any(map(is_unknown, got.items + expected.items)):
            # Known items are left to the problem's own comparison, which may take `Yes` for `YES`.
            pairs = zip(got.items, expected.items, strict=False)
            open_pairs = (pair for pair in pairs if unordered_levels(self.problem) or any(map(is_unknown, pair)))
            if len(got.items) != len(expected.items) or not all_of(equal(*pair) for pair in open_pairs):
                return False
        return self._is_accepted(test, got.answer, expected.answer)

    def _is_accepted(self, test: Test, answer: Any, expected: Any) -> bool:
        """Compare two known answers. A checker is not asked, since its verdict on one input says nothing of others."""
        if isinstance(answer, Fault) or isinstance(expected, Fault):
            return False
        compare = self.problem.compare
        with suppress(Undecided):
            if isinstance(compare, WordByWord | SameValue):
                return not compare([test], answer, expected, "")
        return answer == expected or words_of(str(answer)) == words_of(str(expected))
