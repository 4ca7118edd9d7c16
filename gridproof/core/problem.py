"""What search, shrinking, explaining and the reports need to know of a problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard

from gridproof.core.answers import Answer, AnswerFormat, Malformed, YesNo
from gridproof.core.errors import InputError, Undecided
from gridproof.core.geometry import Board, Cell, Shape, area, fits, shape_name, shape_of
from gridproof.inputs.boards.reading import MAX_CELLS, Alphabet, read_boards

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.explanation import Explanation
    from gridproof.core.rulebook import Rulebook

    Family = tuple[str, Callable[[Random, Shape], Board]]

ENGINE_NAMES = {"fast": "fast", "cpsat": "CP-SAT", "z3": "Z3"}


class Fault(NamedTuple):
    """The rule that an answer breaks, as a sentence, and the cells at fault."""

    message: str
    cells: tuple[Cell, ...] = ()


class Problem(ABC):
    name: str
    symbols: str  # The background comes first.
    answer: AnswerFormat
    max_size: Shape
    min_size: Shape = (1, 1)
    margin = 0  # This many outer rows and columns are always background.
    extra_symbols = ""  # Allowed in `solve` and `explain` only.
    walls = "X#"  # Symbols that pictures draw dark.
    aliases: Mapping[str, str] = {}
    tests_per_input = 1  # If more, an input starts with their number.
    cells_per_input = 250_000  # Of an input with several tests.
    on_leetcode = False

    seconds = 2.0
    megabytes = 256
    assumptions = ""  # Which of the limits are a guess.
    caveat = ""  # What the judge and the models rest on, beyond the rules.
    edit_limits = ""  # What a repair may not change.

    engines: Sequence[str] = ("fast", "cpsat", "z3")
    engine_batch = 16  # How many boards are best given to `solve` at once.
    solver_seconds = 60.0  # The limit on each solve.
    exhaustive_cells = 12
    medium_sides = (4, 24)

    # Solving and judging

    @abstractmethod
    def solve(self, engine: str, boards: Sequence[Board]) -> list[Answer | Undecided | Fault]:
        """One engine's unjudged answers. A Fault stands for an answer whose own working is wrong."""

    @abstractmethod
    def judge(self, board: Board, answer: Answer) -> Fault | None:
        """The first rule that `answer` breaks. May raise Undecided."""

    @abstractmethod
    def reference(self, board: Board) -> Answer:
        """An answer that the judge accepts. May raise Undecided."""

    def quick_answer(self, board: Board) -> Answer:
        """What `solve` prints when no engine is named."""
        return self.solve("fast", [board])[0]

    def traits(self, board: Board, answer: Answer) -> list[str]:
        """Labels for a rightly answered board, counted to show what a sample was made of."""
        return ["NO" if answer is None else "YES"] if self.may_be_infeasible else []

    @property
    def may_be_infeasible(self) -> bool:
        return isinstance(self.answer, YesNo)

    # Making boards

    @abstractmethod
    def families(self) -> Sequence[Family]:
        """Named makers of medium boards, used in turn. The first makes rich boards that have an answer."""

    def extremes(self) -> Sequence[Family]:
        """Named makers of worst cases, at any size."""
        return []

    def settle(self, target: Board, free: Collection[Cell], rng: Random) -> Board | None:
        """A board whose answer is not NO, made by changing few cells of `target`, among `free`."""
        return target

    def resize(self, max_size: Shape) -> None:
        if not fits(self.min_size, max_size) or max_size[0] * max_size[1] > MAX_CELLS:
            raise InputError(f"the largest size must be from {shape_name(self.min_size)} to {MAX_CELLS:,} cells")
        self.max_size = max_size
        self.cells_per_input = max(self.cells_per_input, max_size[0] * max_size[1])

    def objection(self, board: Board) -> str | None:
        """Why the judge would never give this board, whose symbols are the problem's."""
        shape = shape_of(board)
        if fits(self.min_size, shape) and fits(shape, self.max_size):
            return None
        sizes = f"{shape_name(self.min_size)} to {shape_name(self.max_size)}"
        return f"the board is {shape_name(shape)}, but sizes run from {sizes}"

    def accepts(self, board: Board) -> bool:
        """Whether `solve` and `explain` take this board, which may be beyond the judge's limits."""
        return True

    def simplicity(self, board: Board) -> tuple[int, int]:
        """Boards are ordered by area, then by the number of cells that are not background."""
        return area(board), area(board) - "".join(board).count(self.symbols[0])

    # Explaining

    explains_cells = False  # Whether `account` uses its cell.

    def rulebook(self, board: Board) -> Rulebook[Any] | None:
        """The board's named rules, if they can conflict."""
        return None

    def account(self, board: Board, cell: Cell | None) -> Explanation | None:
        """Why the answer is what it is, for a problem with more to say than the answer."""
        return None

    # The judge's formats

    def read_input(self, text: str) -> list[Board]:
        alphabet = Alphabet(self.symbols + self.extra_symbols, dict(self.aliases))
        return read_boards(text, alphabet, counted=self.tests_per_input > 1)

    def read_board(self, text: str) -> Board:
        board, *others = self.read_input(text)
        if others:
            raise InputError(f"expected one board, but the input has {1 + len(others)}")
        return board

    def write_input(self, boards: Sequence[Board]) -> str:
        lines = [str(len(boards))] if self.tests_per_input > 1 else []
        for board in boards:
            lines.append(f"{len(board)} {len(board[0])}")
            lines += board
        return "\n".join(lines) + "\n"

    def read_output(self, text: str, boards: Sequence[Board]) -> tuple[list[Answer], Fault | None]:
        """The answers up to the first that is malformed, and what is wrong with that one."""
        tokens = iter(text.split())
        answers = []
        try:
            for board in boards:
                answers.append(self.answer.read(tokens, (len(board), len(board[0]))))
        except Malformed as error:
            return answers, Fault(str(error))
        if extra := next(tokens, ""):
            return answers[:-1], Fault(f"The output goes on after the answer, with {extra[:30]!r}.")
        return answers, None

    def write_output(self, answers: Sequence[Answer]) -> str:
        return "".join(map(self.answer.write, answers))

    def answer_from_python(self, value: object, board: Board) -> Answer | Fault:
        """What a Python function returned, read as if a program had printed it."""
        if value is None and not self.may_be_infeasible:
            return Fault("The function returned None, not an answer.")
        if isinstance(value, str) or value is None:
            text = "NO" if value is None else value
        else:
            rows = value if isinstance(value, Iterable) else [value]
            lines = [" ".join(map(str, row)) if _is_list(row) else str(row) for row in rows]
            text = "\n".join(["YES"] * self.may_be_infeasible + lines)
        answers, fault = self.read_output(text, [board])
        return fault or answers[0]


def _is_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str)
