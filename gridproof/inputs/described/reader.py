"""`inp`, which a problem file's `read` function is given. docs/inputs.md lists its methods."""

import builtins
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, Protocol, TypeAlias

from gridproof.inputs.described.kinds.binary_trees import BinaryTree
from gridproof.inputs.described.kinds.graphs import Graph, Traits
from gridproof.inputs.described.kinds.grids import Grid, IntegerGrid, SymbolicGrid
from gridproof.inputs.described.kinds.kind import Cells, Impossible, Kind
from gridproof.inputs.described.kinds.numbers import Array, Length, Scalar
from gridproof.inputs.described.kinds.rows import Rows
from gridproof.inputs.described.kinds.trees import Parents
from gridproof.inputs.described.kinds.words import Choice, String
from gridproof.inputs.described.tests import Field

Int: TypeAlias = builtins.int  # `int` is a method here.
Promise: TypeAlias = Callable[[Any], object] | None
Order: TypeAlias = Literal["ascending", "descending"] | None

LOWERCASE = "abcdefghijklmnopqrstuvwxyz"
_ORDERS = {None: 0, "ascending": 1, "descending": -1}

_scalar = lru_cache(maxsize=4096)(Scalar)
_choice = lru_cache(maxsize=256)(Choice)


class Stopped(BaseException):
    """Not an Exception, so that the description cannot catch it, and is not blamed for it."""

    def __init__(self, name: str, cause: str, fields: list[Field]) -> None:
        self.name, self.cause, self.fields = name, cause, fields


class Rejected(Stopped):
    """The values so far lead to no test."""


class Broken(Stopped):
    """They break a promise."""


class Supplier(Protocol):
    most_size: Int

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        """May raise Impossible."""


def _whole(number: object, what: str = "a bound") -> Int:
    """1e9 is a common way to write a bound."""
    if isinstance(number, Int) or (isinstance(number, float) and number.is_integer()):
        return Int(number)
    raise TypeError(f"{what} must be an integer, not {number!r}")


def _length(number: object) -> Int:
    if (count := _whole(number, "a length")) < 0:
        raise Impossible(f"cannot have {count} items")
    return count


def _bounds(pair: object) -> tuple[Int, Int]:
    if not isinstance(pair, Sequence) or len(pair) != 2:
        raise TypeError(f"a range is written (low, high), not {pair!r}")
    return _whole(pair[0]), _whole(pair[1])


def _scaled(low: float, high: float, places: Int) -> tuple[Int, Int]:
    if not 1 <= places <= 30:
        raise ValueError("places must be from 1 to 30")
    return math.ceil(Fraction(str(low)) * 10**places), math.floor(Fraction(str(high)) * 10**places)


def _order(order: Order) -> Int:
    if order not in _ORDERS:
        raise ValueError('order is "ascending" or "descending"')
    return _ORDERS[order]


class Reader:
    def __init__(self, supplier: Supplier, totals: Mapping[str, tuple[Sequence[str], Int]], promising: bool) -> None:
        """`totals` has, for an integer's name, the factors of a product that it is in and the limit on that."""
        self._supplier, self._totals, self._promising = supplier, totals, promising
        self.fields: list[Field] = []
        self.lengths: dict[str, Int] = {}
        self.size = 0
        self._starts_line = True

    def newline(self) -> None:
        self._starts_line = True

    def blank_line(self) -> None:
        self.newline()
        self.ints("", 0, 0, 0)
        self.newline()

    def require(self, holds: object, promise: str = "") -> None:
        if self._promising and not holds:
            raise Broken("", f"the input breaks a promise{f': {promise}' if promise else ''}", self.fields)

    def int(self, name: str, low: Int, high: Int, *, such_that: Promise = None) -> Any:
        if type(low) is not Int or type(high) is not Int:
            low, high = _bounds((low, high))
        if name in self._totals:
            factors, limit = self._totals[name]
            others = math.prod(self.lengths.get(factor, 1) for factor in factors if factor != name)
            high = min(high, limit // max(others, 1))
        value = self._take(name, such_that, _scalar, low, high)
        self.lengths.setdefault(name, value)
        return value

    def decimal(self, name: str, low: float, high: float, places: Int, *, such_that: Promise = None) -> Any:
        return self._take(name, such_that, _scalar, *_scaled(low, high, places), places)

    def choice(self, name: str, options: Sequence[str | Int]) -> Any:
        return self._take(name, None, _choice, tuple(options))

    def string(
        self, name: str, length: Int | tuple[Int, Int], symbols: str = LOWERCASE, *, such_that: Promise = None
    ) -> Any:
        if isinstance(length, Sequence):
            starts_line = self._starts_line
            length = self._take(f"|{name}|", None, Length, *_bounds(length))
            self.lengths.setdefault(f"|{name}|", Int(length))
            self._starts_line = starts_line
        return self._take(name, such_that, lambda: String(_length(length), symbols))

    def ints(
        self,
        name: str,
        count: Int,
        low: Int,
        high: Int,
        *,
        distinct: bool = False,
        order: Order = None,
        column: bool = False,
        such_that: Promise = None,
    ) -> Any:
        bounds = _whole(low), _whole(high)
        return self._take(name, such_that, lambda: Array(_length(count), bounds, distinct, _order(order), column))

    def decimals(
        self, name: str, count: Int, low: float, high: float, places: Int, *, such_that: Promise = None
    ) -> Any:
        return self._take(name, such_that, lambda: Array(_length(count), _scaled(low, high, places), places=places))

    def permutation(self, name: str, count: Int, *, first: Int = 1, such_that: Promise = None) -> Any:
        return self.ints(name, count, first, first + count - 1, distinct=True, such_that=such_that)

    def rows(
        self,
        name: str,
        count: Int,
        /,
        *,
        ordered: str = "",
        distinct: bool = False,
        such_that: Promise = None,
        **columns: tuple[Int, Int],
    ) -> Any:
        """`ordered` is written like "l <= r" or "a < b"."""
        names, bounds = list(columns), {column: _bounds(pair) for column, pair in columns.items()}
        compared = ordered.replace("<=", " ").replace("<", " ").split()
        if not columns or (ordered and (len(set(compared)) != 2 or not set(compared) <= set(names))):
            raise ValueError('write rows(name, count, a=(low, high), b=(low, high)), perhaps with ordered="a <= b"')
        pair = (names.index(compared[0]), names.index(compared[1])) if ordered else None
        return self._take(
            name, such_that, lambda: Rows(_length(count), bounds, pair, Int("<=" not in ordered), distinct)
        )

    def intervals(
        self, name: str, count: Int, low: Int, high: Int, *, strict: bool = False, such_that: Promise = None
    ) -> Any:
        ordered = "l < r" if strict else "l <= r"
        return self.rows(name, count, l=(low, high), r=(low, high), ordered=ordered, such_that=such_that)

    def grid(
        self,
        name: str,
        rows: Int,
        columns: Int,
        symbols: str,
        *,
        spaced: bool = False,
        once: str = "",
        such_that: Promise = None,
    ) -> Any:
        return self._take(name, such_that, lambda: SymbolicGrid(_length(rows), _length(columns), symbols, spaced, once))

    def int_grid(self, name: str, rows: Int, columns: Int, low: Int, high: Int, *, such_that: Promise = None) -> Any:
        return self._take(name, such_that, lambda: IntegerGrid(_length(rows), _length(columns), _bounds((low, high))))

    def tree(
        self,
        name: str,
        n: Int,
        *,
        weights: tuple[Int, Int] | None = None,
        first: Int = 1,
        ordered: bool = False,
        such_that: Promise = None,
    ) -> Any:
        return self.graph(
            name, n, n - 1, weights=weights, first=first, ordered=ordered, connected=True, such_that=such_that
        )

    def parents(self, name: str, n: Int, *, first: Int = 1, such_that: Promise = None) -> Any:
        return self._take(name, such_that, lambda: Parents(_length(n), first))

    def binary_tree(
        self,
        name: str,
        n: Int,
        low: Int,
        high: Int,
        *,
        search: bool = False,
        distinct: bool = False,
        such_that: Promise = None,
    ) -> Any:
        return self._take(name, such_that, lambda: BinaryTree(_length(n), _bounds((low, high)), search, distinct))

    def graph(
        self,
        name: str,
        n: Int,
        m: Int,
        *,
        weights: tuple[Int, Int] | None = None,
        first: Int = 1,
        connected: bool = False,
        loops: bool = False,
        parallel: bool = False,
        directed: bool = False,
        acyclic: bool = False,
        ordered: bool = False,
        such_that: Promise = None,
    ) -> Any:
        if first not in (0, 1):
            raise ValueError("vertices are numbered from 0 or from 1")
        bounds = _bounds(weights) if weights else None
        traits = Traits(
            first, bounds, connected, loops and not acyclic, parallel, directed or acyclic, acyclic, ordered
        )
        return self._take(name, such_that, lambda: Graph(_length(n), _length(m), traits))

    def _take(self, name: str, such_that: Promise, make: Callable[..., Kind], *arguments: object) -> Any:
        if type(name) is not str:
            raise TypeError(f'a value\'s name comes first, such as "n", not {name!r}')
        try:
            kind = make(*arguments)
            self.size += kind.size
            if self.size > self._supplier.most_size:
                raise Impossible(f"takes the test past the limit of {self._supplier.most_size:,} values")
            starts_line = self._starts_line or kind.whole_lines
            cells = self._supplier.cells(name, kind, starts_line)
        except Impossible as impossible:
            raise Rejected(name, str(impossible), self.fields) from None
        self.fields.append(Field(name, kind, cells, starts_line))
        self._starts_line = kind.whole_lines
        if kind.whole_lines and isinstance(kind, Grid) and "rows" not in self.lengths:
            self.lengths["rows"], self.lengths["columns"] = kind.shape
        if such_that and self._promising:
            if (holds := such_that(kind.value(cells))) is None:
                raise TypeError("such_that returned None; it must return True or False")
            if not holds:
                raise Broken(name, "breaks the promise that such_that makes", self.fields)
        return kind.value(cells)
