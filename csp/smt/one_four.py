"""One-Four Overload. A rule is named by its cell: a mark's sum is divisible by 5, and a pin holds its value."""

from collections.abc import Sequence

import z3

from csp.geometry import Board, Cell, cells, neighbours
from csp.outcome import Outcome
from csp.smt.solving import load, run, true_names

# Five bits hold any sum. Listing the multiples of 5 is several times quicker than dividing.
PRELUDE = """
(define-sort Sum () (_ BitVec 5))
(define-fun value ((four Bool)) Sum (ite four (_ bv4 5) (_ bv1 5)))
(define-fun divisible ((sum Sum)) Bool
  (or (= sum (_ bv0 5)) (= sum (_ bv5 5)) (= sum (_ bv10 5)) (= sum (_ bv15 5))))
"""


def solve(board: Board, seconds: float, rules: Sequence[Cell] | None = None) -> Outcome[dict[Cell, int]]:
    """Values for the cells that `rules` speak of, by default all rules. Any value suits the other cells."""
    names: dict[Cell, str] = {}

    def value(cell: Cell) -> str:
        return f"(value {names.setdefault(cell, f'four{cell[0]}_{cell[1]}')})"

    def rule(cell: Cell) -> str:
        symbol = board[cell[0]][cell[1]]
        if symbol != "X":
            return f"(= {value(cell)} (_ bv{symbol} 5))"
        around = [value((r, c)) for r, c in neighbours(board, cell) if board[r][c] != "X"]
        return f"(divisible (bvadd (_ bv0 5) {' '.join(around)}))"

    def read(model: z3.ModelRef) -> dict[Cell, int]:
        fours = true_names(model)
        return {cell: 4 if name in fours else 1 for cell, name in names.items()}

    facts = [f"(assert {rule(cell)})" for cell in (cells(board, "X14") if rules is None else rules)]
    declarations = [f"(declare-const {name} Bool)" for name in names.values()]
    return run(load([PRELUDE, *declarations, *facts]), seconds, read)
