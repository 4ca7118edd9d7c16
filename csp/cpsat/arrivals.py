"""Something spreads over a grid, and gets to a cell only after it has got to one beside it."""

from collections.abc import Collection, Sequence

from csp.cpsat.named import Model, Variable
from csp.geometry import Cell, cells, neighbours


def arrival_times(
    model: Model, board: Sequence[str], sources: Collection[Cell], never: int, diagonal: bool = False
) -> dict[Cell, Variable]:
    """Add a variable for when each cell is reached from the sources. It may be late or `never`, not early."""
    time = {cell: model.new_int_var(0, never, "") for cell in cells(board)}
    for cell in [cell for cell in time if cell not in sources]:
        earliest = model.new_int_var(0, never, "")
        model.add_min_equality(earliest, [never - 1, *(time[near] for near in neighbours(board, cell, diagonal))])
        model.add(time[cell] > earliest)
    return time


def as_board(grid: Sequence[Sequence[int]]) -> list[str]:
    """Return a grid of digits as rows of text."""
    return ["".join(map(str, row)) for row in grid]
