"""Which boards a problem has, and what is known of making good ones."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple

from gridproof.core.geometry import Board, Cell, Shape, area, fits, shape_name, shape_of

Maker = Callable[[Random, Shape], Board]
Family = tuple[str, Maker]


class BoardSpace(NamedTuple):
    symbols: str  # The background comes first.
    max_size: Shape
    families: Sequence[Family] = ()  # Makers of medium boards, used in turn. The first makes rich, feasible ones.
    extremes: Sequence[Family] = ()  # Makers of worst cases, at any size.
    min_size: Shape = (1, 1)
    margin: int = 0  # This many outer rows and columns are always background.
    flaw: Callable[[Board], str | None] = lambda _: None  # Why the judge would not give a board of a legal size.
    medium_sides: tuple[int, int] = (4, 24)
    exhaustive_cells: int = 12
    most_drawn_cells: int = 4_000_000
    # For a problem whose answer may be NO. `settle` changes few cells, among those given, so that it is not.
    is_feasible: Callable[[Board], bool] | None = None
    settle: Callable[[Board, Collection[Cell], Random], Board | None] = lambda target, _free, _rng: target
    # The same, but quick, and so allowed to give up or to fall short.
    mend: Callable[[Board, Collection[Cell], Random], Board | None] = lambda target, _free, _rng: target

    def objection(self, board: Board) -> str | None:
        shape = shape_of(board)
        if fits(self.min_size, shape) and fits(shape, self.max_size):
            return self.flaw(board)
        sizes = f"{shape_name(self.min_size)} to {shape_name(self.max_size)}"
        return f"the board is {shape_name(shape)}, but sizes run from {sizes}"

    def simplicity(self, board: Board) -> tuple[int, int]:
        """Boards are ordered by area, then by the number of cells that are not background."""
        return area(board), area(board) - "".join(board).count(self.symbols[0])
