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
from gridproof.core.geometry import Cell, cell_name
from gridproof.core.verdicts import Fault

_NO_REAL_BOUND = 10**9  # An optimum that a range this wide cuts off is a mistake in the rules.


class UnknownSymbol(dict[str, Any]):
    """One Boolean for each possible symbol. Comparing it with a symbol gives that Boolean, not False."""

    def __missing__(self, symbol: object) -> Any:
        raise LookupError(f"{symbol!r} is not one of the answer's symbols: {' '.join(self)}")

    def __eq__(self, symbol: Any) -> Any:
        if isinstance(symbol, UnknownSymbol):
            raise TypeError("compare two cells of the answer symbol by symbol, as in a[s] == b[s]")
        return self[symbol]

    def __ne__(self, symbol: Any) -> Any:
        return ~(self == symbol)


class UnknownGrid(dict[Cell, Any]):
    """The variables of a grid answer, by cell."""

    def __missing__(self, place: object) -> Any:
        raise LookupError(f"answer[row, column] needs a cell on the board, not {place!r}")


class Unknowns:
    """The variables of an answer. Each place holds an integer variable, or an UnknownSymbol.

    `new_choice` and `new_integer` make the variables, in a back end's own solver.
    """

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
        if form.is_grid:
            count = length("rows", lengths) * self._width
        elif isinstance(form, Numbers):
            count = length(form.count, lengths)
        else:
            count = 1
        names = [f"gridproof!{number}" for number in range(count)]
        if isinstance(form, Number | Numbers | NumberGrid):
            low, high = form.low, form.high
            # One more value is allowed beyond a huge range, so that an unbounded optimum shows by being out of range.
            if self.best == "min" and low <= -_NO_REAL_BOUND:
                low -= 1
            if self.best == "max" and high >= _NO_REAL_BOUND:
                high += 1
            self._variables = [new_integer(name, low, high) for name in names]
        else:
            self._variables = [UnknownSymbol(new_choice(name, _choices(form))) for name in names]

    @property
    def for_user(self) -> Any:
        """The `answer` that a problem file's function is given."""
        if self.format.is_grid:
            cells = product(range(len(self._variables) // self._width), range(self._width))
            return UnknownGrid(zip(cells, self._variables, strict=True))
        return list(self._variables) if isinstance(self.format, Numbers) else self._variables[0]

    def read(self, value_of: Callable[[Any], int]) -> Answer:
        """Return the answer in a solution, given the value of each variable in it."""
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
        """Return conditions that together say that the unknowns are `answer`."""
        given = zip(self._variables, self._values(answer), strict=True)
        return [unknown[value] if isinstance(unknown, dict) else unknown == value for unknown, value in given]

    def differences(self, answer: Answer) -> list[Any]:
        """Return comparisons for CP-SAT, of which one holds unless the unknowns are `answer`."""
        given = zip(self._variables, self._values(answer), strict=True)
        return [unknown[value] == 0 if isinstance(unknown, dict) else unknown != value for unknown, value in given]

    def out_of_range(self, answer: Answer) -> Fault | None:
        """Return the fault of an answer with a value that its format does not allow."""
        form = self.format
        for number, value in enumerate(self._values(answer)):
            if isinstance(form, Number | Numbers | NumberGrid):
                fits = form.low <= int(value) <= form.high
                wanted = f"from {form.low} to {form.high}"
            else:
                fits = value in _choices(form)
                wanted = f"one of {' '.join(_choices(form))}"
            if not fits and form.is_grid:
                cell = divmod(number, self._width)
                return Fault(f"{cell_name(cell)} holds {value!r}, but it must be {wanted}.", (cell,))
            if not fits:
                subject = f"Number {number + 1} of the answer" if isinstance(form, Numbers) else "The answer"
                return Fault(f"{subject} is {value!r}, but it must be {wanted}.")
        return None

    def _values(self, answer: Answer) -> Sequence[int | str]:
        if self.format.is_grid:
            return list(chain.from_iterable(cast(Rows, answer)))
        return cast(Sequence[int | str], answer if isinstance(self.format, Numbers) else [answer])


def _choices(form: AnswerFormat) -> Sequence[str]:
    assert isinstance(form, Word | SymbolGrid)
    return form.words if isinstance(form, Word) else list(form.symbols)
