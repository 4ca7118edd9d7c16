"""A problem file's plain Python functions as oracles: solvers, and a checker."""

import inspect
import json
import re
from collections.abc import Sequence
from typing import Generic

from gridproof.core.answers import Answer, AnswerFormat, Lines, Text, answer_from_python, words_of
from gridproof.core.errors import InputError, TooSlow, Undecided
from gridproof.core.inputs import Notation, T
from gridproof.core.problem import Attempt, Oracle, Role
from gridproof.core.returned import Returned
from gridproof.core.verdicts import Fault, Verdict
from gridproof.core.words import indented, listed
from gridproof.oracles.comparison import about_no
from gridproof.running.function import FunctionCall, FunctionProcess
from gridproof.running.user_code import CALL_SECONDS, UserCode

_BATCH = 256


def function_oracle(
    code: UserCode, name: str, notation: Notation[T], form: AnswerFormat, patience: float, exact: bool
) -> Oracle[T]:
    """Return one of the file's solvers as an oracle. With `exact`, its answers are compared word for word."""
    function = code.names[name]

    def answer(call: FunctionCall, seconds: float) -> Attempt:
        try:
            with code.running(name, seconds, may_be_slow=True):
                value = function(*call.arguments)
                if exact and isinstance(value, float):
                    raise TypeError(f"{name}() returned a float; set TOLERANCE, or return the text to be printed")
                attempt = answer_from_python(form, value, call.lengths)
        except TooSlow as too_slow:
            return too_slow
        except InputError as error:
            return Fault(str(error), verdict=Verdict.RE)
        return located(attempt) if isinstance(attempt, Fault) else attempt

    def located(fault: Fault) -> Fault:
        error = code.error(f"{name}() gave no usable answer. {fault.message}", code.line_of(name))
        return fault._replace(message=str(error))

    process = FunctionProcess(answer, located)

    def solve(tests: Sequence[T], seconds: float) -> list[Attempt]:
        return process.attempts([FunctionCall(notation.arguments(t), notation.lengths(t)) for t in tests], seconds)[0]

    return Oracle(name, solve, batch=_BATCH, patience=patience, role=Role(name))


class Checker(Generic[T]):
    """The file's `check(values..., answer)`, or `check(values..., answer, expected)` if it needs a right answer."""

    def __init__(self, code: UserCode, notation: Notation[T], form: AnswerFormat, names: Sequence[str] = ()) -> None:
        """With the `names` of a test's values, check() takes those that it wants by name, in any order."""
        self.code, self.notation, self.form, self._names = code, notation, form, names
        self.forgives_errors = code.is_draft
        self._parameters = inspect.signature(code.names["check"]).parameters
        self.needs_expected = "expected" in self._parameters
        if names and (unknown := self._parameters.keys() - {*names, "answer", "expected"}):
            cause = f"check() takes {min(unknown)}, but the input has only {listed(names)}"
            raise code.error(cause, code.line_of("check"))

    def oracle(self) -> Oracle[T]:
        """Return it as an oracle, for a check() that needs no right answer."""
        return Oracle("check", judge=self._judge, patience=CALL_SECONDS)

    def compare(self, tests: Sequence[T], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        """Judge an answer beside a right one, for a check() that takes `expected`."""
        if answer is None or expected is None:
            return about_no(self.form, answer, expected, whose)
        if len(tests) > 1:
            raise Undecided("check() judges one test at a time")
        return self.called(tests[0], answer, expected=self.for_user(expected))

    def _judge(self, test: T, answer: Answer, seconds: float) -> Fault | None:
        if answer is None:
            raise Undecided("check() cannot tell whether there is no answer")
        return self.called(test, answer)

    def called(self, test: T, answer: Answer, **keywords: object) -> Fault | None:
        """Call check(), and return what it finds wrong. Raises InputError if it crashes, unless that is forgiven."""
        values = (*self.notation.arguments(test), self.for_user(answer))
        if self._names:
            named = zip([*self._names, "answer"], values, strict=True)
            values, keywords = (), keywords | {name: value for name, value in named if name in self._parameters}
        try:
            with self.code.running("check", may_be_slow=True):
                verdict = self.code.names["check"](*values, **keywords)
                if verdict is None or verdict == "":
                    raise TypeError(f"check() returned {verdict!r}; it must return True, False or what is wrong")
        except InputError as error:
            if self.forgives_errors and re.search(r": (?:Value|Index|Key)Error: ", str(error)):
                excuse = f"The answer may be malformed, or check() mistaken: {error}"
                return Fault("check() cannot read the answer.", excuse=excuse, is_by_check=True)
            raise InputError("\n".join([str(error), "on this answer:", *indented(self.form.write(answer))])) from None
        if isinstance(verdict, str):
            return Fault(f"check() rejects the answer: {verdict.rstrip('.')}.", is_by_check=True)
        return None if verdict else Fault("check() rejects the answer.", is_by_check=True)

    def for_user(self, answer: Answer) -> object:
        """Return an answer in the form that check() is given."""
        if isinstance(self.form, Returned):
            return json.loads(str(answer))
        if isinstance(self.form.body, Text | Lines):
            return words_of(str(answer))
        if isinstance(answer, list | tuple):  # A copy, which it may change.
            return [list(part) if isinstance(part, list) else part for part in answer]
        return answer
