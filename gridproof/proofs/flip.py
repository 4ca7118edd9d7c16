"""The flip game: it ends, the corner decides it, and the sweep plays one whole game."""

import z3
from z3 import And, If, Implies, Not, Xor

from fast import flip as fast
from gridproof.proofs.bits import Bits
from gridproof.proofs.obligation import Case, Cellwise, Index, Obligations, Rows, Truth, right_of

OBLIGATIONS = Obligations(widest=500)


def cell_property(name: str) -> z3.FuncDeclRef:
    return z3.Function(name, z3.IntSort(), z3.IntSort(), z3.BoolSort())


# Any board, any legal move at (r, c), and any cell (i, j). Cells off the board are white.
black = cell_property("black")
r, c, i, j = z3.Ints("r c i j")
ZERO = z3.IntVal(0)
LEGAL = [r >= 0, c >= 0, black(r, c)]


def black_after(row: Index, column: Index) -> Truth:
    return Xor(black(row, column), And(row <= r, column <= c))


# Read the board as a binary number whose last cell is highest. `gain` is what the move adds to the
# value of the cells before (i, j), and `weight` is the place value of (i, j).
gain, weight = z3.Ints("gain weight")
GAIN_WITH_CELL = gain + If(black_after(i, j), weight, 0) - If(black(i, j), weight, 0)


def outweighed(change: Index, by: Index) -> Truth:
    return And(by > 0, change < by)


@OBLIGATIONS.theorem
def ends_base() -> Case:
    """A move adds less to the earlier cells than the next is worth: so it is at the first."""
    return Case([gain == 0, weight == 1], outweighed(gain, weight))


@OBLIGATIONS.theorem
def ends_step() -> Case:
    """That carries over from each cell to the next."""
    return Case([*LEGAL, outweighed(gain, weight)], outweighed(GAIN_WITH_CELL, 2 * weight))


@OBLIGATIONS.theorem
def ends() -> Case:
    """The picked cell makes it a loss, and later cells keep that: so every game ends."""
    at_pick = Implies(And(i == r, j == c), GAIN_WITH_CELL < 0)
    later = Implies(z3.Or(i > r, And(i == r, j > c)), gain == GAIN_WITH_CELL)
    return Case([*LEGAL, outweighed(gain, weight)], And(at_pick, later))


@OBLIGATIONS.theorem
def corner_inverts() -> Case:
    """Every move inverts the corner."""
    return Case(LEGAL, black_after(ZERO, ZERO) != black(ZERO, ZERO))


moves_left = z3.Int("moves_left")
odd = z3.Function("odd", z3.IntSort(), z3.BoolSort())
ODD_ALTERNATES = [Not(odd(0)), odd(moves_left) != odd(moves_left - 1), odd(moves_left + 1) != odd(moves_left)]


def corner_tells(corner: Truth, moves: Index) -> Truth:
    return corner == odd(moves)


@OBLIGATIONS.theorem
def parity_base() -> Case:
    """The corner is black just when an odd number of moves remain: so it is at the end."""
    no_move_at_corner = Not(z3.substitute(And(*LEGAL), (r, ZERO), (c, ZERO)))
    return Case([*ODD_ALTERNATES, no_move_at_corner, moves_left == 0], corner_tells(black(ZERO, ZERO), moves_left))


@OBLIGATIONS.theorem
def parity_step() -> Case:
    """If that is so after any move, it was so before."""
    premises = [*ODD_ALTERNATES, *LEGAL, moves_left > 0, corner_tells(black_after(ZERO, ZERO), moves_left - 1)]
    return Case(premises, corner_tells(black(ZERO, ZERO), moves_left))


@OBLIGATIONS.theorem
def corner_decides() -> Case:
    """So L wins just when the corner starts black, whatever moves are chosen."""
    m_is_stuck = Not(odd(moves_left + 1))  # M has the even turns.
    return Case([*ODD_ALTERNATES, corner_tells(black(ZERO, ZERO), moves_left)], m_is_stuck == black(ZERO, ZERO))


def is_picked(here: Cellwise, right: Cellwise, below: Cellwise, below_right: Cellwise) -> Cellwise:
    return here ^ right ^ below ^ below_right


# Whether the sweep has inverted (i, j) an odd number of times, once it has passed that cell.
inverted = cell_property("inverted")
PICKED = is_picked(black(i, j), black(i, j + 1), black(i + 1, j), black(i + 1, j + 1))
LATER = [(i, j + 1), (i + 1, j), (i + 1, j + 1)]
# The later picks that cover (i, j) are those that cover the cell to its right or the one below.
INVERTED_ON_ARRIVAL = Xor(Xor(inverted(*LATER[0]), inverted(*LATER[1])), inverted(*LATER[2]))


def cleared(row: Index, column: Index) -> Truth:
    return inverted(row, column) == black(row, column)


@OBLIGATIONS.theorem
def sweep_base() -> Case:
    """The sweep leaves each cell it has passed white: so it is beyond the board."""
    return Case([Not(black(i, j)), Not(inverted(i, j))], cleared(i, j))


@OBLIGATIONS.theorem
def sweep_step() -> Case:
    """It picks the next cell just when that is black, and so leaves it white too."""
    premises = [*(cleared(*cell) for cell in LATER), inverted(i, j) == Xor(INVERTED_ON_ARRIVAL, PICKED)]
    return Case(premises, And(Xor(black(i, j), INVERTED_ON_ARRIVAL) == PICKED, cleared(i, j)))


@OBLIGATIONS.theorem
def sweep_parity() -> Case:
    """So the sweep is a whole game, and the parity of its moves agrees with the corner."""
    moves = z3.Int("moves")
    each_move_inverts_corner = inverted(ZERO, ZERO) == odd(moves)
    return Case([each_move_inverts_corner, cleared(ZERO, ZERO)], corner_tells(black(ZERO, ZERO), moves))


@OBLIGATIONS.code
def code_corner(rows: Rows) -> Case:
    """corner() is non-zero just when the first cell is black."""
    [top] = rows.unknown("top")
    return rows.claim([fast.corner, top], lambda got: Bits.of(got).equals(0) != top.meets(1), [top])


@OBLIGATIONS.code
def code_picks(rows: Rows) -> Case:
    """picks() gives the cells that the sweep of the theorems picks."""
    row, below = window = rows.unknown("row below")
    expected = is_picked(row, right_of(row), below, right_of(below))
    return rows.claim([fast.picks, *window], lambda got: rows.agree(got, expected), window)
