"""An answer as a solver's variables, in the shape that a problem file sees."""

from collections.abc import Callable, Sequence
from itertools import chain, product
from typing import Any, cast

from gridproof.core.answers import (
    Answer,
    AnswerFormat,
    Lengths,
    Number,
    NumberGrid,
    Numbers,
    Rows,
    SymbolGrid,
    Word,
    length,
)
from gridproof.core.errors import InputError
from gridproof.core.geometry import Cell, cell_name
from gridproof.core.verdicts import Fault
from gridproof.running.user_code import UserCode

_NO_REAL_BOUND = 10**9  # An optimum that a range this wide cuts off is a mistake in the rules.


class Choice(dict[str, Any]):
    """One Boolean for each symbol. Comparing it with a symbol gives that Boolean, not a silent False."""

    def __missing__(self, symbol: object) -> Any:
        raise LookupError(f"{symbol!r} is not one of the answer's symbols: {' '.join(self)}")

    def __eq__(self, symbol: Any) -> Any:
        if isinstance(symbol, Choice):
            raise TypeError("compare two cells of the answer symbol by symbol, as in a[s] == b[s]")
        return self[symbol]

    def __ne__(self, symbol: Any) -> Any:
        return ~(self == symbol)


class Places(dict[Cell, Any]):
    def __missing__(self, place: object) -> Any:
        raise LookupError(f"answer[row, column] needs a cell on the board, not {place!r}")


class Unknowns:
    """The variables of an answer. Each place holds an integer variable, or a Choice."""

    def __init__(
        self,
        answer_format: AnswerFormat,
        lengths: Lengths,
        new_choice: Callable[[str, Sequence[str]], dict[str, Any]],
        new_integer: Callable[[str, int, int], Any],
    ) -> None:
        self.format = form = answer_format.body
        self.best = form.best if isinstance(form, Number) else None
        self._width = length("columns", lengths) if form.is_grid else 0
        count = length(form.count, lengths) if isinstance(form, Numbers) else 1
        numbers = range(length("rows", lengths) * self._width if form.is_grid else count)
        if isinstance(form, Number | Numbers | NumberGrid):
            low = form.low - (self.best == "min" and form.low <= -_NO_REAL_BOUND)
            high = form.high + (self.best == "max" and form.high >= _NO_REAL_BOUND)
            self._variables = [new_integer(f"gridproof!{number}", low, high) for number in numbers]
        else:
            self._variables = [Choice(new_choice(f"gridproof!{number}", _choices(form))) for number in numbers]

    @property
    def for_user(self) -> Any:
        if self.format.is_grid:
            cells = product(range(len(self._variables) // self._width), range(self._width))
            return Places(zip(cells, self._variables, strict=True))
        return list(self._variables) if isinstance(self.format, Numbers) else self._variables[0]

    def read(self, value_of: Callable[[Any], int]) -> Answer:
        values: list[int | str] = [
            next(choice for choice, chosen in unknown.items() if value_of(chosen))
            if isinstance(unknown, dict)
            else value_of(unknown)
            for unknown in self._variables
        ]
        if not self.format.is_grid:
            return values if isinstance(self.format, Numbers) else values[0]
        rows = [values[start : start + self._width] for start in range(0, len(values), self._width)]
        return tuple("".join(map(str, row)) for row in rows) if isinstance(self.format, SymbolGrid) else rows

    def facts(self, answer: Answer) -> list[Any]:
        """Conditions that together say that the unknowns are `answer`."""
        given = zip(self._variables, self._values(answer), strict=True)
        return [unknown[value] if isinstance(unknown, dict) else unknown == value for unknown, value in given]

    def out_of_range(self, answer: Answer) -> Fault | None:
        form = self.format
        for number, value in enumerate(self._values(answer)):
            if isinstance(form, Number | Numbers | NumberGrid):
                fits, wanted = form.low <= int(value) <= form.high, f"from {form.low} to {form.high}"
            else:
                fits, wanted = value in _choices(form), f"one of {' '.join(_choices(form))}"
            if not fits and form.is_grid:
                cell = divmod(number, self._width)
                return Fault(f"{cell_name(cell)} holds {value!r}, but it must be {wanted}.", (cell,))
            if not fits:
                subject = f"Number {number + 1} of the answer" if isinstance(form, Numbers) else "The answer"
                return Fault(f"{subject} is {value!r}, but it must be {wanted}.")
        return None

    def require_bounded(self, optimum: Answer, path: str) -> None:
        if self.best and optimum is not None and self.out_of_range(optimum):
            raise InputError(
                f"{path}: the answer is unbounded, or beyond the range of ANSWER: it can be {optimum}. "
                "Add a rule that bounds it, or widen the range"
            )

    def _values(self, answer: Answer) -> Sequence[int | str]:
        if self.format.is_grid:
            return list(chain.from_iterable(cast(Rows, answer)))
        return cast(Sequence[int | str], answer if isinstance(self.format, Numbers) else [answer])


def _choices(form: AnswerFormat) -> Sequence[str]:
    assert isinstance(form, Word | SymbolGrid)
    return form.words if isinstance(form, Word) else list(form.symbols)


def two_answers(form: AnswerFormat, lead: str, *answers: Answer) -> InputError:
    both = "\nand\n".join(form.write(answer).rstrip()[:2000] for answer in answers)
    return InputError(f"{lead} two answers, namely\n{both}")


def answer_if_impossible(code: UserCode, form: AnswerFormat) -> Answer:
    """The answer when the rules cannot be met, such as -1. None if the format has a NO, or none is needed."""

    def fits(value: object) -> bool:
        return value in form.words if isinstance(form, Word) else isinstance(form, Number) and type(value) is int

    if form.may_be_no:
        return None
    answer: Answer = code.get("IF_IMPOSSIBLE", "an answer that ANSWER, a Number or a Word, can read", fits, None)
    return answer
