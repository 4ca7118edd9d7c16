"""Running a contender on the inputs of one path, and reading its answer to all of them."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from gridproof.core.answers import (
    AnswerFormat,
    Lines,
    Number,
    NumberGrid,
    Numbers,
    Text,
    YesNo,
    answer_from_python,
    folded,
    read_output,
    words_of,
)
from gridproof.core.clock import OutOfTime, TimeLimit
from gridproof.core.problem import Problem
from gridproof.core.returned import Returned, compact
from gridproof.core.signature import Signature
from gridproof.core.verdicts import Fault
from gridproof.inputs.tests import Test
from gridproof.inputs.unknowns import words_of_field
from gridproof.oracles.comparison import SameValue
from gridproof.running.harness import leetcode
from gridproof.symbolic.containers import Dict
from gridproof.symbolic.integers import Bool, Int, value_of
from gridproof.symbolic.limits import TooLarge, Unsupported, outside_subset
from gridproof.symbolic.programs import Names
from gridproof.symbolic.strings import Str, exact, spelled, written
from gridproof.tasks.prove.contenders import Contender
from gridproof.tasks.prove.premises import InputSet

UNFAITHFUL = "its answer depends on something other than the input, such as the order of a set"
_RUN_SECONDS = 3
_OPEN, _CLOSE = object(), object()


class Prediction(NamedTuple):
    """What the model says that a program prints on one input. Nothing is proved until a real run agrees."""

    path: str
    text: str  # The input, as the problem writes it.
    given: str  # The same, as the program or its harness reads it.
    output: str


def unordered_levels(problem: Problem[Any]) -> int:
    """Return how many levels of a returned list may be in any order."""
    return problem.compare.unordered if isinstance(problem.compare, SameValue) else 0


def returned_line(value: Any, unordered: int) -> str:
    """Write what a method returns, in the same way for each order that is allowed."""
    return json.dumps(_in_order(value, unordered)) + "\n"


class Reply(NamedTuple):
    items: list[Any]  # The words of the output, or the brackets and items of a method's answer.
    answer: Any  # On this run's input, as the judge reads it. A Fault if it cannot.
    value: Any = ""  # What was returned, by a function or a method.


@contextmanager
def briefly(contender: Contender) -> Iterator[None]:
    """Limit the time of one run."""
    try:
        with TimeLimit(_RUN_SECONDS):
            yield
    except OutOfTime:
        raise TooLarge(f"one run takes over {_RUN_SECONDS} s", contender.name) from None


class Replies(NamedTuple):
    """The asking of contenders about one path, of which `text` is one input."""

    problem: Problem[Test]
    case: InputSet
    text: str
    predict: Callable[[Prediction], None]  # It is told what each program should print on that input.

    def of(self, contender: Contender) -> Reply:
        """Run a contender. Raises Crash or Unsupported."""
        with briefly(contender):
            if contender.function or self.problem.signature:
                return self._returned(contender)
            return self._printed(contender)

    def called(self, contender: Contender, *more: Any, **keywords: Any) -> Any:
        """Return what a problem file's function gives for the input's values and some more."""
        with briefly(contender):
            arguments = (*_copy(self.case.arguments), *more)
            return contender.program.run(
                call=lambda names: _to_the_end(names[contender.function](*arguments, **keywords))
            )

    def accepted_by(self, check: Contender, answer: Any, **expected: Any) -> bool:
        """Return whether the problem file's `check` accepts an answer."""
        plain = {name: _in_this_run(value) for name, value in expected.items()}
        arguments = (*_copy(self.case.test.arguments), _in_this_run(answer))
        is_accepted = _is_yes(self.called(check, _copy(answer), **expected))
        with briefly(check):
            real = check.program.call_untouched(lambda names: names[check.function](*arguments, **plain))
        _require_faithful(check, is_accepted == _is_yes(real))
        return is_accepted

    def _printed(self, contender: Contender) -> Reply:
        output = contender.program.run(_with_unknowns(self.text, self.case))
        printed = written(output)
        self.predict(Prediction(contender.name, self.text, self.text, printed))
        answers, fault = read_output(self.problem.answer, printed, [self.case.test.lengths])
        return Reply(output.split(), fault or answers[0])

    def _returned(self, contender: Contender) -> Reply:
        signature, form, case = self.problem.signature, self.problem.answer, self.case
        unordered = unordered_levels(self.problem)
        call: Callable[..., Any] = partial(_call_method, signature) if signature else _call_function
        call = partial(_call_function, contender.function) if contender.function else call
        _require_faithful(contender, _in_this_run(case.arguments) == case.test.arguments)
        value = contender.program.run(call=partial(call, _copy(case.arguments)))
        known = _in_this_run(value)
        if signature and not contender.function:
            given = "".join(compact(each) + "\n" for each in signature.values(case.test.arguments))
            self.predict(Prediction(contender.name, self.text, given, returned_line(known, unordered)))
        else:
            real = contender.program.call_untouched(partial(call, _copy(case.test.arguments)))
            _require_faithful(contender, _in_order(known, unordered) == _in_order(real, unordered))
        answer = answer_from_python(form, known, case.test.lengths)
        if isinstance(form, Returned) or isinstance(answer, Fault):
            return Reply(list(flat(_in_order(value, unordered))), answer, value)
        return Reply(_as_words(contender, value, words_of(form.write(answer))), answer, value)

    def answer_in(self, reply: Reply) -> Any:
        """Return the answer for all the path's inputs, as `check` is given it. It is None for NO, or may be a Fault.

        All that settles how the answer is read becomes a decision of the path.
        """
        form, words = self.problem.answer, reply.items
        if isinstance(reply.answer, Fault):
            return reply.answer
        if isinstance(form, Returned):
            return _copy(reply.value, as_json=True)
        if isinstance(form, YesNo) and words:
            if _says(words[0], form.no):
                return None
            if form.yes and _says(words[0], form.yes):
                words = words[1:]
        return _body(form.body, words, reply.answer)


def _says(word: Any, wanted: str) -> bool:
    return bool(word == wanted if _is_number(word) else word.upper() == folded(wanted))


def _body(form: AnswerFormat, words: list[Any], answer: Any) -> Any:
    """Return the words of an answer other than NO, in the shape that `answer` has in this run."""
    if isinstance(form, Text | Lines):
        if list(map(written, words)) != words_of(answer):
            raise Unsupported("the way in which the answer is split into words cannot be followed")
        return words
    if isinstance(form, Number | Numbers | NumberGrid):
        numbers = [word.number() if _is_number(word) else int(exact(word)) for word in words]
        if isinstance(form, NumberGrid):
            return [numbers[start : start + len(answer[0])] for start in range(0, len(numbers), len(answer[0]))]
        return numbers if isinstance(form, Numbers) else numbers[0]
    for word in words:
        exact(word)
    return answer if isinstance(answer, str) else list(answer)


def _is_number(word: Any) -> bool:
    return isinstance(word, Str) and word.number() is not None


def _is_yes(verdict: Any) -> bool:
    return not isinstance(verdict, str | Str) and bool(verdict)


def _to_the_end(returned: Any) -> Any:
    return list(returned) if isinstance(returned, Iterator) else returned


def _require_faithful(contender: Contender, is_faithful: bool) -> None:
    if not is_faithful:
        raise Unsupported(UNFAITHFUL, contender.name)


def is_unknown(item: object) -> bool:
    return isinstance(item, Int | Str)


def _with_unknowns(text: str, case: InputSet) -> Any:
    """Return the input as it is laid out, with each unknown value in place of this run's word for it."""
    words, parts = [word for field in case.fields for word in words_of_field(field)], re.split(r"(\S+)", text)
    if not any(map(is_unknown, words)):
        return text
    words[:0] = parts[1 : len(parts) - 2 * len(words) : 2]  # The number of tests.
    if list(map(written, words)) != parts[1::2]:
        raise Unsupported("this layout of the input cannot be written with unknown values")
    parts[1::2] = words
    return Str(()).join(parts)


def _call_function(name: str, arguments: tuple[Any, ...], names: Names) -> Any:
    return _as_data(names[name](*arguments))


def _call_method(signature: Signature, arguments: tuple[Any, ...], names: Names) -> Any:
    values = _copy(signature.values(arguments), as_json=True)
    built = [leetcode.built(value, kind, names) for value, kind in zip(values, signature.types, strict=True)]
    result = getattr(names["Solution"](), signature.method)(*built)
    result = result if signature.changed is None else built[signature.changed]
    return _as_data(leetcode.with_empty_nodes(result, signature.result))


def is_scalar(value: object) -> bool:
    return value is None or isinstance(value, int | float | str | Int | Str)


def _copy(value: Any, as_json: bool = False) -> Any:
    if type(value) in (list, tuple):
        return (list if as_json else type(value))([_copy(item, as_json) for item in value])
    if not is_scalar(value):
        raise outside_subset(f"a {type(value).__name__} among the values that read() returns")
    return value


def _as_data(value: Any) -> Any:
    """Reduce a result to scalars, lists and tuples. Nodes are listed as LeetCode writes them."""
    if isinstance(value, Dict):
        raise outside_subset("a dict as the answer")
    if is_scalar(value):
        return value
    return (list if type(value) is list else tuple)(map(_as_data, leetcode.plain(value)))


def _in_this_run(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_in_this_run, value))
    return written(value) if isinstance(value, Str) else value_of(value)


def _in_order(value: Any, levels: int) -> Any:
    if not levels or is_scalar(value):
        return value
    try:
        return sorted([_in_order(_copy(item, as_json=True), levels - 1) for item in value])
    except TypeError:
        raise outside_subset("an answer in any order whose items cannot be sorted") from None


def flat(value: Any) -> Iterator[Any]:
    if is_scalar(value):
        yield value
    else:
        yield from (_OPEN, *(item for part in value for item in flat(part)), _CLOSE)


def _as_words(contender: Contender, value: Any, real: list[str]) -> list[Any]:
    """Return the words that a function's value is printed as. `real` has those of this run."""
    items = [bool(item) if isinstance(item, Bool) else item for item in flat(value) if is_scalar(item)]
    if not any(map(is_unknown, items)):
        return real
    words = [word for item in items for word in spelled(item).split()]
    words[:0] = real[: len(real) - len(words)]  # A YES may come first.
    if list(map(written, words)) != real:
        raise Unsupported("the way in which its answer is printed cannot be followed", contender.name)
    return words
