"""Surrounded Regions: the fill keeps only cells joined to the border, it ends, and it keeps them all."""

from functools import reduce
from operator import or_

import z3
from z3 import And, Implies, Not, Or

from fast import regions as fast
from gridproof.proofs.bits import Bits
from gridproof.proofs.obligation import Case, Cellwise, Index, Obligations, Rows, Truth, left_of, right_of

OBLIGATIONS = Obligations(widest=200)


def is_entered(kept: Cellwise, is_open: Cellwise, at_side: Cellwise, around: list[Cellwise]) -> Cellwise:
    return kept | reduce(or_, [is_open & way_in for way_in in (at_side, *around)])


def cell_set(name: str) -> z3.FuncDeclRef:
    return z3.Function(name, z3.IntSort(), z3.IntSort(), z3.BoolSort())


# Any board, any cell (i, j), and a visit to any row. Rows 0 and height + 1 are the outside.
is_open, joined, kept, kept_after = map(cell_set, ("open", "joined", "kept", "kept_after"))
at_side, waiting = (z3.Function(name, z3.IntSort(), z3.BoolSort()) for name in ("at_side", "waiting"))
i, j, visited, height = z3.Ints("i j visited height")
ON_BOARD = And(i >= 1, i <= height)


AROUND = [(i - 1, j), (i, j - 1), (i + 1, j), (i, j + 1)]


def outside(r: Index) -> Truth:
    return Or(r == 0, r == height + 1)


def entered(cells: z3.FuncDeclRef) -> Truth:
    return is_entered(cells(i, j), is_open(i, j), at_side(j), [cells(*near) for near in AROUND])


def only_joined(r: Index, c: Index) -> Truth:
    return Implies(kept(r, c), joined(r, c))


@OBLIGATIONS.theorem
def sound_base() -> Case:
    """Only cells joined to the border are kept: so it is at the start."""
    return Case([kept(i, j) == outside(i), Implies(outside(i), joined(i, j))], only_joined(i, j))


@OBLIGATIONS.theorem
def sound_step() -> Case:
    """The cells that a visit enters are joined too; code-spread covers the rest."""
    has_a_path = And(is_open(i, j), Or(at_side(j), *(joined(*near) for near in AROUND)))
    premises = [Implies(has_a_path, joined(i, j)), *(only_joined(*cell) for cell in [(i, j), *AROUND])]
    return Case(premises, Implies(entered(kept), joined(i, j)))


@OBLIGATIONS.theorem
def ends() -> Case:
    """Each visit lowers 3 × unkept cells + waiting rows, so the fill ends."""
    unkept, rows, unkept_after, rows_after = z3.Ints("unkept rows unkept_after rows_after")
    idle = And(unkept_after == unkept, rows_after == rows - 1)
    useful = And(unkept_after < unkept, rows_after <= rows + 2)
    before, after = 3 * unkept + rows, 3 * unkept_after + rows_after
    return Case([unkept_after >= 0, rows_after >= 0, Or(idle, useful)], And(after >= 0, after < before))


def invariant(cells: z3.FuncDeclRef, row_waits: Truth) -> Truth:
    return Implies(And(ON_BOARD, entered(cells), Not(cells(i, j))), row_waits)


@OBLIGATIONS.theorem
def waiting_base() -> Case:
    """Only a waiting row can have cells left to enter: so it is at the start."""
    return Case([waiting(i) == ON_BOARD], invariant(kept, waiting(i)))


@OBLIGATIONS.theorem
def waiting_step() -> Case:
    """A visit keeps that true: a row that changes waits again, with its neighbours."""
    changed = z3.Bool("changed")
    untouched = [Or(And(changed, r == visited), kept_after(r, c) == kept(r, c)) for r, c in [(i, j), *AROUND]]
    idle_means_settled = Implies(And(Not(changed), i == visited), entered(kept) == kept(i, j))
    waits_after = Or(And(waiting(i), i != visited), And(changed, i >= visited - 1, i <= visited + 1))
    return Case([invariant(kept, waiting(i)), *untouched, idle_means_settled], invariant(kept_after, waits_after))


AT_THE_END = [ON_BOARD, invariant(kept, waiting(i)), Not(waiting(i)), is_open(i, j)]


@OBLIGATIONS.theorem
def complete_base() -> Case:
    """When no row waits, every open cell on the border is kept."""
    outside_is_kept = [Implies(outside(r), kept(r, j)) for r in (i - 1, i + 1)]
    return Case([*AT_THE_END, *outside_is_kept, Or(i == 1, i == height, at_side(j))], kept(i, j))


@OBLIGATIONS.theorem
def complete_step() -> Case:
    """So is each next cell of a path from there: all that are joined are kept."""
    r, c = z3.Ints("r c")
    adjacent = z3.Abs(r - i) + z3.Abs(c - j) == 1
    return Case([*AT_THE_END, adjacent, kept(r, c)], kept(i, j))


@OBLIGATIONS.code
def code_side_columns(rows: Rows) -> Case:
    """side_columns() is the first column and the last."""
    expected = ~(left_of(rows.full) & right_of(rows.full))
    return rows.claim([fast.side_columns, rows.full], lambda got: rows.agree(got, expected))


@OBLIGATIONS.code
def code_entered(rows: Rows) -> Case:
    """entered() gives the cells that a visit of the theorems enters."""
    above, kept, below, open_cells, sides = arguments = rows.unknown("above kept below open sides")
    expected = is_entered(kept, open_cells, sides, [above, left_of(kept), below, right_of(kept)])
    return rows.claim([fast.entered, *arguments], lambda got: rows.agree(got, expected), [above, open_cells, below])


@OBLIGATIONS.code
def code_spread(rows: Rows) -> Case:
    """spread() loses no cell, and adds only cells in the runs that it starts from."""
    start, open_cells, runs = rows.unknown("start open runs")
    whole_runs = And(runs.within(open_cells), ((left_of(runs) | right_of(runs)) & open_cells).within(runs))
    return rows.claim(
        [fast.spread, start, open_cells, rows.strides],
        lambda got: And(start.within(got), got.within(runs)),
        [start, open_cells, Bits.of(0)],
        given=[start.within(runs), whole_runs],
    )
