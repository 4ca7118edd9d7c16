"""An answer as a solver's variables, in the shape that a problem file sees."""

from collections.abc import Callable, Sequence
from typing import Any

from csp.geometry import cells
from gridproof.core.answers import Answer, AnswerFormat, Number, NumberGrid, SymbolGrid, Word, YesNo
from gridproof.core.geometry import Board, Cell, cell_name
from gridproof.core.problem import Fault

Place = Cell | None  # None is the one place of an answer that is not a grid.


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


class Places(dict[Place, Any]):
    def __missing__(self, place: object) -> Any:
        raise LookupError(f"answer[row, column] needs a cell on the board, not {place!r}")


class Unknowns:
    """Each place holds an integer variable, or a Choice."""

    def __init__(
        self,
        answer_format: AnswerFormat,
        board: Board,
        new_choice: Callable[[str, Sequence[str]], dict[str, Any]],
        new_integer: Callable[[str, int, int], Any],
    ) -> None:
        self.board, self.format = board, constructed(answer_format)
        form = self.format
        self.at = Places()
        for place in cells(board) if form.is_grid else [None]:
            name = f"gridproof!{cell_name(place) if place else 'answer'}"
            if isinstance(form, Number | NumberGrid):
                self.at[place] = new_integer(name, form.low, form.high)
            else:
                self.at[place] = Choice(new_choice(name, choices(form)))

    @property
    def for_user(self) -> Any:
        return self.at if self.format.is_grid else self.at[None]

    def read(self, value_of: Callable[[Any], int]) -> Answer:
        values = [
            next(choice for choice, chosen in unknown.items() if value_of(chosen))
            if isinstance(unknown, dict)
            else value_of(unknown)
            for unknown in self.at.values()
        ]
        if not self.format.is_grid:
            return values[0]
        width = len(self.board[0])
        rows = [values[start : start + width] for start in range(0, len(values), width)]
        return tuple("".join(map(str, row)) for row in rows) if isinstance(self.format, SymbolGrid) else rows

    def facts(self, answer: Answer) -> list[Any]:
        """Conditions that together say that the unknowns are `answer`."""
        given = ((unknown, answer[at[0]][at[1]] if at else answer) for at, unknown in self.at.items())
        return [unknown[value] if isinstance(unknown, dict) else unknown == value for unknown, value in given]


def constructed(answer_format: AnswerFormat) -> AnswerFormat:
    return answer_format.construction if isinstance(answer_format, YesNo) else answer_format


def choices(form: AnswerFormat) -> Sequence[str]:
    assert isinstance(form, Word | SymbolGrid)
    return form.words if isinstance(form, Word) else list(form.symbols)


def out_of_range(answer_format: AnswerFormat, board: Board, answer: Answer) -> Fault | None:
    form = constructed(answer_format)
    for place in cells(board) if form.is_grid else [None]:
        value = answer[place[0]][place[1]] if place else answer
        if isinstance(form, Number | NumberGrid):
            fits, wanted = form.low <= value <= form.high, f"from {form.low} to {form.high}"
        else:
            fits, wanted = value in choices(form), f"one of {' '.join(choices(form))}"
        if not fits:
            subject = f"{cell_name(place)} holds" if place else "The answer is"
            return Fault(f"{subject} {value!r}, but it must be {wanted}.", (place,) if place else ())
    return None
