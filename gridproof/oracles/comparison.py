"""Comparisons of an answer with a right one, as text or as a method's value. Each names the first difference."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, Literal, cast

from gridproof.core.answers import Answer, AnswerFormat, Rows, folded, quoted, words_of
from gridproof.core.errors import Undecided
from gridproof.core.geometry import cell_name
from gridproof.core.inputs import Notation
from gridproof.core.problem import Comparison
from gridproof.core.returned import compact
from gridproof.core.signature import Signature
from gridproof.core.verdicts import Fault

_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_ROUNDED = "The numbers are close. If the judge allows an error, give a tolerance: --tolerance, or TOLERANCE."
_CASE = "Only the case of the letters differs. Kattis ignores that, and so does --judge kattis."
_EXACT_CASE = "Only the case of the letters differs, and this problem says that it matters."
_CONSTRUCTED = "If more than one answer can be right, give a checker: --checker, or check() in the problem file."

LEETCODE_TOLERANCE = 1e-5
_ORDER_HINTS = {
    1: "The same items are in another order. If only some orders are right, give a --checker; if all, add --any-order.",
    2: "The same items are in another order, also within the inner lists. If that is right, add --any-order-inside.",
}


@dataclass(frozen=True)
class WordByWord:
    """Compares printed answers. Unless the problem says otherwise, spacing and the case of YES and NO are free."""

    form: AnswerFormat
    tolerance: float = 0  # A number may have this absolute error, or this relative one.
    others_judge: bool = False  # Another oracle can say whether a different construction is right too.
    any_case: bool = False  # The judge lets every word be in any case.
    stated_case: Literal["any", "exact"] | None = None  # What the problem says of case. It overrides the judge's rule.
    absolute: float = 0  # An error that is allowed only as an absolute one.
    relative: float = 0  # The same for a relative one.
    exact_spaces: bool = False

    def __call__(self, tests: Sequence[object], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        if answer == expected:
            return None
        if fault := about_no(self.form, answer, expected, whose):
            return fault
        if self.others_judge:
            raise Undecided(f"{whose} gives another construction")
        if self.form.is_grid:
            return _differing_cells(cast(Rows, answer), cast(Rows, expected), whose, self._ignores_case)
        text, right = self.form.write(answer), self.form.write(expected)
        words, wanted = words_of(text), words_of(right)
        if words != wanted:
            for place, (word, want) in enumerate(zip_longest(words, wanted, fillvalue="")):
                if word != want and not self._alike(word, want):
                    reason = _difference(text, place, word, want, len(wanted), whose)
                    hint = self._hint(text, right, word, want, len(tests) == 1)
                    return Fault(reason, hint=hint, may_be_rounding=hint == _ROUNDED)
        return _differing_spaces(str(answer), str(expected), whose) if self.exact_spaces else None

    @property
    def _ignores_case(self) -> bool:
        return self.stated_case == "any" if self.stated_case else self.any_case

    def _alike(self, word: str, want: str) -> bool:
        is_free_verdict = self.stated_case != "exact" and folded(want) in ("YES", "NO")
        if (self._ignores_case or is_free_verdict) and folded(word) == folded(want):
            return True
        absolute, relative = self.absolute or self.tolerance, self.relative or self.tolerance
        return bool(absolute or relative) and _within(word, want, absolute, relative)

    def _hint(self, text: str, right: str, word: str, want: str, alone: bool) -> str:
        """Return advice if both answers may be right after all. `alone` says that the output is that of one test."""
        if list(map(folded, words_of(text))) == list(map(folded, words_of(right))):
            return _EXACT_CASE if self.stated_case == "exact" else _CASE
        if "." in word + want and _within(word, want, 1e-3, 1e-3):
            return "" if self.absolute or self.relative else _ROUNDED
        return _CONSTRUCTED if _looks_constructed(text, right, word, want, alone) else ""


@dataclass(frozen=True)
class WithNo:
    """Compares as `inner` does, but first by how many tests have no answer. That needs no checker."""

    inner: Comparison[Any]
    no: str  # The line that says so.

    def __call__(self, tests: Sequence[Any], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        ours, theirs = (
            [folded(line.strip()) for line in str(each).splitlines()].count(self.no) for each in (answer, expected)
        )
        if ours == theirs or max(ours, theirs) > len(tests):  # Then the line is part of some answer.
            return self.inner(tests, answer, expected, whose)
        if len(tests) > 1:
            return Fault(f"It answers {self.no} in {ours:,} of the tests, but {whose} in {theirs:,}.", is_about_no=True)
        if len(str(answer if ours else expected).split()) > 1:
            return self.inner(tests, answer, expected, whose)
        said = (
            f"Its answer is {self.no}, but {whose} finds a way."
            if ours
            else f"It gives a way, but {whose} answers {self.no}."
        )
        return Fault(said, is_about_no=True)


def about_no(form: AnswerFormat, answer: Answer, expected: Answer, whose: str) -> Fault | None:
    """Return a fault if just one of the two says that there is no answer."""
    if (answer is None) == (expected is None):
        return None
    no = form.write(None).strip()
    if answer is None:
        return Fault(f"Its answer is {no}, but {whose} finds a way.", is_about_no=True)
    return Fault(f"It gives a way, but {whose} answers {no}.", is_about_no=True)


def _within(word: str, want: str, absolute: float, relative: float) -> bool:
    """Return whether two words are numbers that differ by at most one of the two errors."""
    if not (_DECIMAL.fullmatch(word) and _DECIMAL.fullmatch(want)) or math.isinf(right := float(want)):
        return False
    allowed = max(absolute, relative * abs(right))
    rounding = allowed * 1e-9 + math.ulp(right)  # An error of just what is allowed must pass.
    return abs(float(word) - right) <= allowed + rounding


def _differing_spaces(text: str, right: str, whose: str) -> Fault | None:
    """Compare the white space of two outputs whose words agree."""
    gaps, wanted = (re.split(r"[^ \t\r\n]+", each) for each in (text, right))
    for place, (gap, want) in enumerate(zip(gaps, wanted, strict=True)):
        if gap != want:
            return Fault(
                f"The white space differs before {_place(text, place)}: "
                f"it has {quoted(gap)}, but {whose} gives {quoted(want)}."
            )
    return None


def _difference(text: str, place: int, word: str, want: str, count: int, whose: str) -> str:
    if not word:
        return f"The output ends too soon: {whose} goes on with {_shown(want)}."
    if not want:
        return f"The output goes on after the answer, with {_shown(word)} at {_place(text, place)}."
    if count == 1:
        return f"Its answer is {_shown(word)}, but {whose} gives {_shown(want)}."
    return (
        f"The answers first differ at {_place(text, place)}: it has {_shown(word)}, but {whose} gives {_shown(want)}."
    )


def _shown(word: str) -> str:
    return word if _DECIMAL.fullmatch(word) and len(word) < 40 else quoted(word)


def _place(text: str, place: int) -> str:
    for number, line in enumerate(text.split("\n"), 1):
        if place < len(words := words_of(line)):
            return f"line {number}, word {place + 1}"
        place -= len(words)
    return "the end"


def _looks_constructed(text: str, right: str, word: str, want: str, alone: bool) -> bool:
    """Return whether two outputs, which first differ in these words, may be two ways to build the same thing."""
    shapes = [[len(words) for line in each.split("\n") if (words := words_of(line))] for each in (text, right)]
    same_items = sorted(text.split()) == sorted(right.split()) or (len(word) > 2 and sorted(word) == sorted(want))
    has_lists = shapes[0] == shapes[1] and max(shapes[0], default=0) > 1
    after_yes = folded(text[:3]) == folded(right[:3]) == "YES"
    if not (word and want) or {folded(word), folded(want)} & {"YES", "NO", "-1"}:
        return False
    return has_lists or (alone and (same_items or after_yes))


def _differing_cells(answer: Rows, expected: Rows, whose: str, any_case: bool) -> Fault | None:
    cells = [(r, c) for r, row in enumerate(expected) for c, want in enumerate(row) if answer[r][c] != want]
    only_case = all(folded(str(answer[r][c])) == folded(str(expected[r][c])) for r, c in cells)
    if not cells or (any_case and only_case):
        return None
    r, c = cells[0]
    message = f"{cell_name((r, c))} holds {answer[r][c]!r}, but {whose} gives {expected[r][c]!r}."
    return Fault(message, tuple(cells), hint=_CASE if only_case else "")


def tolerance_of(signature: Signature | None) -> float:
    """Return the error that LeetCode allows in a method's result. It allows none in integers."""
    is_whole = signature and signature.tells_integers and signature.result.startswith(("int", "long"))
    return 0 if is_whole else LEETCODE_TOLERANCE


@dataclass(frozen=True)
class SameValue:
    """Compares what two LeetCode methods return."""

    tolerance: float = LEETCODE_TOLERANCE  # For numbers that are not both integers.
    unordered: int = 0  # How many levels of list may be in any order.
    lacks_checker: bool = False  # The statement accepts several answers, which need not be every order of one.

    def __call__(self, tests: Sequence[object], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        if answer == expected:
            return None
        got, right = json.loads(str(answer)), json.loads(str(expected))
        difference = self._difference(_sorted(got, self.unordered), _sorted(right, self.unordered), "")
        if difference is None:
            return None
        place, ours, theirs = difference
        if not place:
            lead = "It returns"
        elif self.unordered:
            lead = f"The answers first differ at {place}, once sorted: it has"
        else:
            lead = f"The answers first differ at {place}: it has"
        message = f"{lead} {_shown_value(ours)}, but {whose} gives {_shown_value(theirs)}."
        return Fault(message, hint=self._hint(got, right))

    def _hint(self, got: Any, right: Any) -> str:
        return _CONSTRUCTED if self.lacks_checker else _order_hint(got, right)

    def _difference(self, got: Any, right: Any, place: str) -> tuple[str, Any, Any] | None:
        """Return where two values first differ, as in "[2][0]", with what each has there. None if they agree."""
        if isinstance(got, list) and isinstance(right, list) and len(got) == len(right):
            pairs = enumerate(zip(got, right, strict=True))
            return next(filter(None, (self._difference(a, b, f"{place}[{k}]") for k, (a, b) in pairs if a != b)), None)
        if {type(got), type(right)} in ({float}, {int, float}):
            return None if abs(got - right) <= self.tolerance * max(1, abs(right)) else (place, got, right)
        return None if got == right else (place, got, right)


@dataclass(frozen=True)
class SameResults(SameValue):
    """Compares the results of the calls on one object. An answer has one for each, after the constructor's null."""

    notation: Notation[Any] = field(kw_only=True)

    def __call__(self, tests: Sequence[object], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        if answer == expected:
            return None
        got, right = json.loads(str(answer)), json.loads(str(expected))
        calls = self.calls(tests[0])
        for who, results in ((whose, right), ("it", got)):
            if not isinstance(results, list) or len(results) != len(calls) + 1:
                return Fault(
                    f"An answer is a list of null and then each call's result, but {who} gives {_shown_value(results)}."
                )
        if (number := self.first_difference(answer, expected)) is None:
            return None
        ours, theirs = got[number], right[number]
        call = f"Call {number:,}, {calls[number - 1]},"
        message = f"{call} returns {_shown_value(ours)}, but {whose} gives {_shown_value(theirs)}."
        return Fault(message, hint=self._hint(ours, theirs))

    def calls(self, test: object) -> list[str]:
        """Return each call of a test as it would be written in a program."""
        return [written_call(name, values) for name, *values in cast(list[Any], self.notation.arguments(test)[-1])]

    def first_difference(self, answer: Answer, expected: Answer) -> int | None:
        """Return the number, from 1, of the first call whose results differ."""
        pairs = enumerate(zip(json.loads(str(answer))[1:], json.loads(str(expected))[1:], strict=True), 1)
        levels = self.unordered
        return next((k for k, (a, b) in pairs if self._difference(_sorted(a, levels), _sorted(b, levels), "")), None)


def written_call(name: str, arguments: Sequence[object]) -> str:
    return f"{name}({', '.join(map(_shown_value, arguments))})"


def same_returned(signature: Signature | None, notation: Notation[Any]) -> SameValue:
    """Return the comparison for the answers of a LeetCode method or class."""
    return SameResults(notation=notation) if signature and signature.methods else SameValue(tolerance_of(signature))


def _order_hint(got: Any, right: Any) -> str:
    """Return advice if two values differ only in the order of their items."""
    return next((hint for levels, hint in _ORDER_HINTS.items() if _sorted(got, levels) == _sorted(right, levels)), "")


def _sorted(value: Any, levels: int) -> Any:
    """Return the value with its outermost `levels` of list sorted."""
    if not levels or not isinstance(value, list):
        return value
    items = [_sorted(item, levels - 1) for item in value]
    return sorted(items, key=None if all(isinstance(item, int | float) for item in items) else compact)


def _shown_value(value: object) -> str:
    text = compact(value)
    return text if len(text) <= 60 else f"{text[:60]}…"
