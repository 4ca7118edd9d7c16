"""Boards as a kind of input, and their notation."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from math import prod
from random import Random
from typing import NamedTuple, Self

from gridproof.core.answers import Lengths
from gridproof.core.errors import InputError, InvalidInput
from gridproof.core.geometry import Board, Shape, area, fits, framed, shape_name, shape_of
from gridproof.core.inputs import Extent, Lane, Source
from gridproof.core.words import counted
from gridproof.inputs.described.grids import composing, drawing, listing
from gridproof.inputs.described.grids.mutation import derived
from gridproof.inputs.described.grids.reading import MAX_CELLS, Alphabet, read_boards
from gridproof.inputs.described.grids.shrink import BoardShrinker
from gridproof.inputs.described.grids.space import BoardSpace

MODEL_CELLS = 1000
_LARGE_PORTION = 2  # Each test at the limits takes long, and there are a dozen kinds to get through.


class Boards(NamedTuple):
    space: BoardSpace
    noun: str = "board"
    medium_size: int = MODEL_CELLS

    def size(self, test: Board) -> int:
        return len(test) * len(test[0])

    def simplicity(self, test: Board) -> tuple[int, int]:
        return self.space.simplicity(test)

    def extent(self, test: Board | None) -> Extent:
        return shape_of(test) if test else self.space.max_size

    def extent_name(self, extent: Extent) -> str:
        return "×".join(map(str, extent))

    def objection(self, test: Board) -> str | None:
        return self.space.objection(test)

    def small(self, group_size: int, level: int | None) -> Lane[Board]:
        return listing.small_lane(
            self.space, group_size, None if level is None else max(level, self.space.exhaustive_cells)
        )

    def level_name(self, level: int) -> str:
        return f"of up to {counted(level, 'cell')}"

    def sources(self) -> Sequence[Source[Board]]:
        space = self.space
        medium = Source("medium", partial(drawing.medium_board, space), len(space.families))
        lap = len(drawing.large_families(space))
        large = Source("large", partial(drawing.large_board, space), lap, portion=_LARGE_PORTION)
        return [medium, large]

    def features(self, test: Board) -> Iterable[Hashable]:
        """What lies in each window of 3×3 cells."""
        text, width = "".join(test), len(test[0])
        triples = [text[at : at + 3] for at in range(len(text) - 2)]
        return dict.fromkeys(zip(triples, triples[width:], triples[2 * width :], strict=False))

    def neighbour(self, rng: Random, test: Board) -> Board | None:
        return self._if_valid(derived(rng, self.space, test))

    def combined(self, rng: Random, first: Board, second: Board) -> Board | None:
        return self._if_valid(composing.combined(rng, self.space, first, second))

    def with_number(self, rng: Random, test: Board, number: int, most_size: int) -> Board | None:
        board = composing.with_number(rng, self.space, test, number, most_size)
        return self._if_valid(board and framed(board, self.space.margin, self.space.symbols[0]))

    def _if_valid(self, board: Board | None) -> Board | None:
        return None if board is None or self.space.objection(board) else board

    def shrinker(self, test: Board, fails: Callable[[Board], bool], deadline: float, feasible: bool) -> BoardShrinker:
        return BoardShrinker(self.space, test, fails, deadline, feasible)

    def all_simpler(self, test: Board, level: int, most: float) -> Iterable[Board] | None:
        if most < float("inf") and listing.count_simpler(self.space, test, level + 1, most) > most:
            return None
        return listing.simpler_than(self.space, test, level + 1)

    def resized(self, largest: Shape) -> Self:
        least = self.space.min_size
        if not fits(least, largest) or prod(largest) > MAX_CELLS:
            raise InputError(f"the largest size must be from {shape_name(least)} to {MAX_CELLS:,} cells")
        return self._replace(space=self.space._replace(max_size=largest, most_drawn_cells=MAX_CELLS))


class BoardNotation(NamedTuple):
    """`n m` and n rows for each board. If an input may hold several, their number comes first."""

    alphabet: Alphabet
    most_tests: int = 1
    total_cells: int = 250_000  # Of an input with several tests.
    refusal: Callable[[Board], str | None] = lambda _: None  # Why even `solve` and `explain` do not take a board.

    def share(self, test: Board) -> float:
        return min(area(test) / self.total_cells, 1)

    def excess(self, tests: Sequence[Board]) -> str | None:
        if (cells := sum(map(area, tests))) > self.total_cells:
            return f"the boards have {cells:,} cells in all, but an input has at most {self.total_cells:,} cells"
        return None

    def read(self, text: str) -> list[Board]:
        boards = read_boards(text, self.alphabet, counted=self.most_tests > 1)
        if refusal := next(filter(None, map(self.refusal, boards)), None):
            raise InvalidInput(refusal)
        return boards

    def write(self, tests: Sequence[Board]) -> str:
        lines = [str(len(tests))] if self.most_tests > 1 else []
        for board in tests:
            lines.append(f"{len(board)} {len(board[0])}")
            lines += board
        return "\n".join(lines) + "\n"

    def lengths(self, test: Board) -> Lengths:
        return {"rows": len(test), "columns": len(test[0])}

    def arguments(self, test: Board) -> tuple[object, ...]:
        return (list(test),)
