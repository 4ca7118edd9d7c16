"""One-Four: the fast method's NO is right, and otherwise its filling satisfies every mark."""

from functools import reduce
from itertools import combinations
from operator import and_, or_, xor
from typing import cast

import z3
from z3 import And, If, Implies, Not, Xor

from fast import one_four as fast
from gridproof.proofs.bits import Bits
from gridproof.proofs.obligation import Case, Cellwise, Index, Obligations, Rows, Truth, all_of, left_of, right_of

OBLIGATIONS = Obligations(widest=500)


def is_odd_mark(mark: Cellwise, around: list[Cellwise]) -> Cellwise:
    return mark & reduce(xor, [~marked for marked in around])


def scan_bit(previous: Cellwise, mark: Cellwise, mark_below: Cellwise) -> Cellwise:
    return previous ^ (mark & mark_below)


def holds(mark: Cellwise, around: list[Cellwise], scan: Cellwise, stripe: Cellwise) -> dict[int, Cellwise]:
    """When a cell holds each value but 0."""
    some, every = reduce(or_, around), reduce(and_, around)
    return {1: ~mark & ~(scan ^ stripe), 4: ~mark & (scan ^ stripe), 5: mark & some & ~every, 10: mark & ~some}


# Any board and any cell. Cells off the board are unmarked.
marked = z3.Function("marked", z3.IntSort(), z3.IntSort(), z3.BoolSort())
scan = z3.Function("scan", z3.IntSort(), z3.IntSort(), z3.BoolSort())
stripe = z3.Function("stripe", z3.IntSort(), z3.BoolSort())
i, j = z3.Ints("i j")


def sides(r: Index, c: Index) -> list[tuple[Index, Index]]:
    return [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)]


def written(r: Index, c: Index) -> Index:
    values = holds(marked(r, c), [marked(*side) for side in sides(r, c)], scan(r, c), stripe(c))
    return z3.Sum([If(condition, value, 0) for value, condition in values.items()])


AROUND = [marked(*side) for side in sides(i, j)]
UP, LEFT, DOWN, RIGHT = VALUES = [written(*side) for side in sides(i, j)]


def scanned(r: Index, c: Index) -> Truth:
    return scan(r, c) == scan_bit(scan(r, c - 1), marked(r, c), marked(r + 1, c))


def invariant(r: Index, c: Index) -> Truth:
    return Xor(scan(r, c), scan(r - 1, c)) == And(marked(r, c), marked(r, c + 1))


def neighbour_sum(values: list[Index]) -> Index:
    return z3.Sum([If(is_marked, 0, value) for is_marked, value in zip(AROUND, values, strict=True)])


def divisible_by_five(total: Index) -> Truth:
    """For a sum of up to four 1s and 4s. Linear arithmetic in SMT-LIB has no `mod`."""
    return z3.Or(*(total == multiple for multiple in range(0, 17, 5)))


AT_A_MARK = [
    marked(i, j),
    Not(is_odd_mark(marked(i, j), AROUND)),
    scanned(i, j),
    scanned(i, j + 1),
    invariant(i, j),
    invariant(i + 1, j),
    stripe(j) == Not(stripe(j - 1)),
    stripe(j + 1) == Not(stripe(j)),
]


@OBLIGATIONS.theorem
def odd_mark() -> Case:
    """A mark with an odd number of unmarked neighbours cannot be satisfied."""
    values = z3.Ints("up left down right")
    premises = [is_odd_mark(marked(i, j), AROUND), *(z3.Or(value == 1, value == 4) for value in values)]
    return Case(premises, Not(divisible_by_five(neighbour_sum(values))))


@OBLIGATIONS.theorem
def invariant_base() -> Case:
    """Two rows' scans differ only where marks join sideways: so it is left of the board."""
    edge = z3.IntVal(-1)
    return Case([Not(scan(i, edge)), Not(scan(i - 1, edge)), Not(marked(i, edge))], invariant(i, edge))


@OBLIGATIONS.theorem
def invariant_step() -> Case:
    """If no mark is odd, that carries over from each column to the next."""
    premises = [invariant(i, j - 1), scanned(i, j), scanned(i - 1, j), Not(is_odd_mark(marked(i, j), AROUND))]
    return Case(premises, invariant(i, j))


@OBLIGATIONS.theorem
def filling() -> Case:
    """So each mark's sum is divisible by 5, and is the value written in it."""
    total = neighbour_sum(VALUES)
    return Case(AT_A_MARK, And(divisible_by_five(total), total == written(i, j)))


@OBLIGATIONS.theorem
def rule_for_four() -> Case:
    """The filling obeys the write-up's rule for four, so that rule loses no solution."""
    return Case([*AT_A_MARK, Not(z3.Or(*AROUND))], And(UP == DOWN, LEFT == RIGHT, UP != LEFT))


@OBLIGATIONS.theorem
def bipartite() -> Case:
    """Each edge of the write-up's graph joins a 1 to a 4, so the graph is bipartite."""
    lone = Not(z3.Or(*AROUND))
    edges = [
        Implies(And(Not(AROUND[a]), Not(AROUND[b]), Implies(lone, (a + b) % 2 == 1)), VALUES[a] != VALUES[b])
        for a, b in combinations(range(4), 2)
    ]
    return Case(AT_A_MARK, And(*edges))


def around(above: Bits, row: Bits, below: Bits) -> list[Bits]:
    return [above, left_of(row), below, right_of(row)]


@OBLIGATIONS.code
def code_odd_marks(rows: Rows) -> Case:
    """odd_marks() finds the odd marks and nothing else."""
    _, row, _ = window = rows.unknown("above row below")
    return rows.claim([fast.odd_marks, *window], lambda got: rows.agree(got, is_odd_mark(row, around(*window))), window)


def changes(bits: Bits, span: int = 1) -> Bits:
    """Where a column differs from the one `span` to its left.

    `bits` holds the XOR of the last `span` toggles just when changes(bits) is changes(toggles, span),
    because from each column to the next one toggle enters and one leaves.
    """
    return bits ^ bits << span


def one_stride(bits: Bits, stride: int) -> Bits:
    return Bits.of(fast.running_parity(cast(int, bits), [stride]))


@OBLIGATIONS.code
def code_stride(rows: Rows) -> Case:
    """Each stride of running_parity() doubles the number of toggles that a column takes in."""
    [toggles], bits = rows.unknown("toggles"), rows.unbounded("bits")
    facts = []
    for k, stride in enumerate(rows.strides):
        # Both sides change in the same way, so they stay equal. Solvers are far quicker on identities.
        facts.append(rows.agree_within(changes(one_stride(bits, stride)), changes(changes(bits), stride)))
        facts.append(rows.agree_within(changes(toggles, 2 ** (k + 1)), changes(changes(toggles, 2**k), stride)))
    return rows.case(all_of(facts), [toggles, toggles])


@OBLIGATIONS.code
def code_inside(rows: Rows) -> Case:
    """inside() is those strides in turn, and they take in the whole row: so it is the scan."""
    row, below = window = rows.unknown("row below")
    bits = rows.unbounded("bits")
    scan_error = bits ^ scan_bit(left_of(bits), row, below)
    enough = rows.agree_within(scan_error, changes(bits) ^ changes(row & below, 2 ** len(rows.strides)))
    in_turn = reduce(one_stride, rows.strides, row & below)
    return rows.claim([fast.inside, *window, rows.strides], lambda got: And(in_turn.equals(got), enough), window)


@OBLIGATIONS.code
def code_odd_columns(rows: Rows) -> Case:
    """odd_columns() alternates from column to column."""
    call = [fast.odd_columns, rows.strides]
    return rows.claim(call, lambda got: rows.agree_within(Bits.of(got), left_of(~Bits.of(got))))


@OBLIGATIONS.code
def code_cells_by_value(rows: Rows) -> Case:
    """cells_by_value() gives each cell the value that the theorems speak of."""
    _, row, _ = window = rows.unknown("above row below")
    scans, stripes = rows.unbounded("scans"), rows.unbounded("stripes")
    expected = holds(row, around(*window), scans, stripes)

    def right_values(got: dict[int, Bits]) -> Truth:
        if got.keys() != expected.keys():
            return z3.BoolVal(False)
        return And(*(rows.agree(got[value], cells) for value, cells in expected.items()))

    return rows.claim([fast.cells_by_value, *window, scans, stripes, rows.full], right_values, window)
