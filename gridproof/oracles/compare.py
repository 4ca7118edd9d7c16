"""Comparing an answer with a right one, and naming the first place where they differ."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import cast

from gridproof.core.answers import Answer, AnswerFormat, Rows, folded, quoted, words_of
from gridproof.core.errors import Undecided
from gridproof.core.geometry import cell_name
from gridproof.core.verdicts import Fault

_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_ROUNDED = "The numbers are close. If the judge allows an error, give a tolerance: --tolerance, or TOLERANCE."
_CASE = "Only the case of the letters differs. Kattis ignores that, and so does --judge kattis."
_CONSTRUCTED = "If more than one answer can be right, give a checker: --checker, or check() in the problem file."


@dataclass(frozen=True)
class WordByWord:
    """Words must be the same, but YES and NO may be in any case and numbers within the tolerance."""

    form: AnswerFormat
    tolerance: float = 0
    others_judge: bool = False  # Another oracle can say whether a different construction is right too.
    any_case: bool = False  # For every word.

    def __call__(self, tests: Sequence[object], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        if answer == expected:
            return None
        if fault := about_no(self.form, answer, expected, whose):
            return fault
        if self.others_judge:
            raise Undecided(f"{whose} gives another construction")
        if self.form.is_grid:
            return _differing_cells(cast(Rows, answer), cast(Rows, expected), whose, self.any_case)
        text, right = self.form.write(answer), self.form.write(expected)
        words, wanted = words_of(text), words_of(right)
        if words == wanted:
            return None
        for place, (word, want) in enumerate(zip_longest(words, wanted, fillvalue="")):
            if word != want and not self._alike(word, want):
                return Fault(
                    _difference(text, place, word, want, len(wanted), whose),
                    hint=_hint(text, right, word, want, len(tests) == 1),
                )
        return None

    def _alike(self, word: str, want: str) -> bool:
        if (self.any_case or folded(want) in ("YES", "NO")) and folded(word) == folded(want):
            return True
        return bool(self.tolerance) and _within(word, want, self.tolerance)


def about_no(form: AnswerFormat, answer: Answer, expected: Answer, whose: str) -> Fault | None:
    """The fault, if just one of the two says that there is no answer."""
    if (answer is None) == (expected is None):
        return None
    no = form.write(None).strip()
    if answer is None:
        return Fault(f"The answer is {no}, but {whose} finds a way.")
    return Fault(f"It gives a way, but {whose} answers {no}.")


def _within(word: str, want: str, tolerance: float) -> bool:
    """The absolute or the relative error, as judges allow."""
    if not (_DECIMAL.fullmatch(word) and _DECIMAL.fullmatch(want)) or math.isinf(float(want)):
        return False
    return abs(float(word) - float(want)) <= tolerance * max(1, abs(float(want))) * (1 + 1e-9)


def _difference(text: str, place: int, word: str, want: str, count: int, whose: str) -> str:
    if not word:
        return f"The output ends too soon: {whose} goes on with {_shown(want)}."
    if not want:
        return f"The output goes on after the answer, with {_shown(word)} at {_place(text, place)}."
    if count == 1:
        return f"The answer is {_shown(word)}, but {whose} gives {_shown(want)}."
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


def _hint(text: str, right: str, word: str, want: str, alone: bool) -> str:
    """`alone` says that the output is that of one test."""
    if list(map(folded, words_of(text))) == list(map(folded, words_of(right))):
        return _CASE
    if "." in word + want and _within(word, want, 1e-3):
        return _ROUNDED
    shapes = [[len(words) for line in each.split("\n") if (words := words_of(line))] for each in (text, right)]
    same_items = sorted(text.split()) == sorted(right.split()) or (len(word) > 2 and sorted(word) == sorted(want))
    has_lists = shapes[0] == shapes[1] and max(shapes[0], default=0) > 1
    after_yes = folded(text[:3]) == folded(right[:3]) == "YES"
    if word and want and not {folded(word), folded(want)} & {"YES", "NO", "-1"}:
        return _CONSTRUCTED if has_lists or (alone and (same_items or after_yes)) else ""
    return ""


def _differing_cells(answer: Rows, expected: Rows, whose: str, any_case: bool) -> Fault | None:
    cells = [(r, c) for r, row in enumerate(expected) for c, want in enumerate(row) if answer[r][c] != want]
    only_case = all(folded(str(answer[r][c])) == folded(str(expected[r][c])) for r, c in cells)
    if not cells or (any_case and only_case):
        return None
    r, c = cells[0]
    message = f"{cell_name((r, c))} holds {answer[r][c]!r}, but {whose} gives {expected[r][c]!r}."
    return Fault(message, tuple(cells), hint=_CASE if only_case else "")
