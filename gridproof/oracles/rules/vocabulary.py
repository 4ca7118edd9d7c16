"""The few helpers that a problem file uses beside Z3's own API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import z3

from csp import geometry
from gridproof.core.geometry import Cell


@dataclass(frozen=True, eq=False)
class Rule:
    """A Z3 constraint, with a sentence that names it and the cell that it is about, if there is one."""

    text: str
    cell: Cell | None
    holds: z3.BoolRef | bool

    def __post_init__(self) -> None:
        is_cell = isinstance(self.cell, tuple) and [type(index) for index in self.cell] == [int, int]
        if not isinstance(self.text, str) or not (is_cell or self.cell is None):
            raise TypeError("write Rule(text, (row, column) or None, constraint)")
        if not isinstance(self.holds, z3.BoolRef | bool):
            raise TypeError(f"a rule's constraint must be true or false in Z3, not {type(self.holds).__name__}")


def cells(board: Sequence[str], symbols: str | None = None) -> list[Cell]:
    """The (row, column) indexes of all cells, or of those that hold one of `symbols`."""
    return list(geometry.cells(board)) if symbols is None else geometry.cells_with(board, symbols)


def neighbours(board: Sequence[str], cell: Cell, diagonal: bool = False) -> list[Cell]:
    """The cells that share a side with `cell`, or with `diagonal` a side or a corner."""
    if not diagonal:
        return geometry.neighbours(board, cell)
    rows = range(max(cell[0] - 1, 0), min(cell[0] + 2, len(board)))
    columns = range(max(cell[1] - 1, 0), min(cell[1] + 2, len(board[0])))
    return [(r, c) for r in rows for c in columns if (r, c) != cell]


def count(conditions: Iterable[z3.BoolRef | bool]) -> z3.ArithRef:
    """How many of the conditions hold, as a Z3 integer."""
    one, zero = z3.IntVal(1), z3.IntVal(0)
    return z3.Sum([z3.If(condition, one, zero) for condition in conditions] or [zero])
