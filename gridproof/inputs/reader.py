"""The `inp` that a problem file's `read` function is given. The manual lists its methods."""

import builtins
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, Literal, Protocol, TypeAlias, cast

from gridproof.inputs.kinds.binary_trees import BinaryTree
from gridproof.inputs.kinds.graphs import Graph, Parents, Traits
from gridproof.inputs.kinds.grids import Grid, IntegerGrid, SymbolicGrid
from gridproof.inputs.kinds.kind import Cells, Flaw, Impossible, Kind, Scanner
from gridproof.inputs.kinds.numbers import Array, Length, Scalar, Turns
from gridproof.inputs.kinds.queries import Form, Queries, is_tabular, least
from gridproof.inputs.kinds.rows import Rows
from gridproof.inputs.kinds.words import Choice, LineLength, String, TextLine
from gridproof.inputs.long_options import LongOptions, are_long
from gridproof.inputs.promises import Named, Pledge, Rule, about_each_item, options_within
from gridproof.inputs.promises import holds as _holds
from gridproof.inputs.reuse import CALLS, METHOD, Reusing
from gridproof.inputs.style import Style
from gridproof.inputs.tests import HIDDEN, Field, opening_words

Int: TypeAlias = builtins.int  # `int` is a method here.
Condition: TypeAlias = Callable[[Any], object] | None
Where: TypeAlias = Rule | Sequence[Rule] | None
Column: TypeAlias = tuple[Int, Int] | tuple[Int, Int, Named]
Order: TypeAlias = Literal["ascending", "descending"] | None

MOST_DRAWN = 5_000_000  # Values in one test.
LOWERCASE = "abcdefghijklmnopqrstuvwxyz"
_MOST_DRAWN_SINGLY = 2000  # Queries.
_ORDERS = {None: 0, "ascending": 1, "descending": -1}

# A loop may read these a great many times, and each test keeps the kind of every value.
_scalar = lru_cache(maxsize=4096)(Scalar)
_word_length = lru_cache(maxsize=256)(Length)
_string = lru_cache(maxsize=4096)(String)
_choice = lru_cache(maxsize=256)(Choice)


class Stopped(BaseException):
    """Ends a run of `read` that gives no test. It is not an Exception, so `read` cannot catch it or be blamed."""

    def __init__(self, name: str, cause: str, fields: list[Field]) -> None:
        self.name = name
        self.cause = cause
        self.fields = fields  # Those read so far.


class Rejected(Stopped):
    """The values so far lead to no test."""


class Broken(Stopped):
    """The values so far break a promise: a condition beyond their bounds, such as `inp.require`."""


class Supplier(Protocol):
    """A source of values for one run of `read`: a text, a random generator, or the record of another test."""

    most_size: Int  # A test with more values than this is rejected.
    exact: bool  # Its values are taken as they are. Those of other suppliers are mended if they break a promise.

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        """Return the cells of the next value. May raise Impossible."""


def _whole(number: object, what: str = "a bound") -> Int:
    """Return the number as an int. A whole float is allowed, since 1e9 is a common way to write a bound."""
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


def _columns(columns: Sequence[Column], first: Int) -> tuple[list[tuple[Int, Int]], dict[Int | None, Named]]:
    """Return the range of each column, and the promises about some of them, numbered from `first`."""
    promised: dict[Int | None, Named] = {}
    for place, column in enumerate(columns, first):
        if isinstance(column, Sequence) and len(column) == 3 and isinstance(column[2], Mapping):
            promised[place] = column[2]
    return [_bounds(each[:2] if k in promised else each) for k, each in enumerate(columns, first)], promised


def _scaled(low: float, high: float, places: Int) -> tuple[Int, Int]:
    """Return the bounds of a decimal as those of the integer in which it is held."""
    if not 1 <= places <= 30:
        raise ValueError("places must be from 1 to 30")
    return math.ceil(Fraction(str(low)) * 10**places), math.floor(Fraction(str(high)) * 10**places)


def _order(order: Order) -> Int:
    if order not in _ORDERS:
        raise ValueError('order is "ascending" or "descending"')
    return _ORDERS[order]


class PlainSupplier:
    """A supplier of the plainest values."""

    most_size, exact = MOST_DRAWN, False

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        return kind.draw(Style(Random(0), plain=True))


def _as_lines(values: Sequence[object]) -> Iterator[str]:
    for value in values:
        yield from _as_lines(value) if isinstance(value, list | tuple) else [str(value)]


def _scanned(kind: Kind, planted: Scanner) -> Cells:
    try:
        cells = kind.scan(planted)
    except Flaw as flaw:
        raise Impossible(f"is planted, and {flaw.cause}") from None
    if objection := kind.objection(cells):
        raise Impossible(f"is planted, and {objection.cause}")
    return cells


def read_queries(inp: Any, name: str, count: Int, forms: Mapping[str | Int, Form]) -> list[tuple[Any, ...]]:
    """Read queries one value at a time, through any `inp`."""
    queries = []
    for _ in range(count):
        inp.newline()
        option = inp.choice(name, list(forms))
        known: dict[str, Int] = {}
        for column, (low, high) in forms[option].items():
            known[column] = inp.int(column, least(low, known), high)
        queries.append((option, *known.values()))
    inp.newline()
    return queries


class Reader:
    """The `inp` of one run of `read`. Each method that reads a value makes its kind, and calls `_take`."""

    def __init__(self, supplier: Supplier, totals: Mapping[str, tuple[Sequence[str], Int]], promising: bool) -> None:
        """`totals` has, for an integer's name, the factors of a product that it is in and the limit on that."""
        self._supplier, self._totals, self._promising = supplier, totals, promising
        self.fields: list[Field] = []
        self.lengths: dict[str, Int] = {}  # The first value of each integer, by name.
        self.size = 0
        self.has_bulk = False  # Some field holds many queries at once.
        self._starts_line = True
        self._prefix = ""  # For the names of hidden values.
        self._planted: Scanner | None = None
        self._long_options = LongOptions()

    def newline(self) -> None:
        self._starts_line = True

    def blank_line(self) -> None:
        self.newline()
        self.ints("", 0, 0, 0)
        self.newline()

    def require(self, holds: object, promise: str = "") -> None:
        if self._promising and not (_holds(holds) if callable(holds) else holds):
            cause = f"the input breaks a promise: {promise}" if promise else "the input breaks a promise"
            raise Broken("", cause, self.fields)

    def until(self, name: str, low: Int, high: Int, end: str = "") -> Iterator[Int]:
        """Yield the number of each turn of a loop that ends at the line `end`, or at the end of the input."""
        words = end.split()
        start = len(self.fields)
        scanner: Scanner | None = getattr(self._supplier, "scanner", None)
        if scanner:  # A text does not give the number of turns, so it is filled in at the end.
            self.fields.append(Field(name, Turns(low, high), (0,), True))
            turns = high
        else:
            turns = self._take(name, None, Turns, *_bounds((low, high)))
        turn = 0
        while turn < turns and not (scanner and scanner.is_at(words)):
            self.newline()
            first = len(self.fields)
            yield turn
            if words and opening_words(self.fields[first : first + len(words) + 1], len(words)) == words:
                raise Rejected(name, f"cannot hold {end!r}, which ends it", self.fields)
            turn += 1
        if scanner and not (turn >= low and scanner.is_at(words)):
            ending = f", before {end!r}" if words else ""
            raise Rejected(name, f"must number from {low:,} to {high:,}{ending}", [])
        self.fields[start] = self.fields[start]._replace(cells=(turn,))
        self.lengths.setdefault(self._prefix + name, turn)
        self.newline()
        for word in words:
            self.choice("", [word])

    def calls(self, made: Sequence[object], methods: Sequence[str], low: Int, high: Int) -> Iterator[str]:
        """Yield the method of each call on an object. A turn that adds nothing to `made` is left out of the test."""
        supplier = self._supplier
        start = len(self.fields)
        kept = 0
        turns = self._take(CALLS, None, Turns, *_bounds((low, high)))
        if style := getattr(supplier, "style", None):
            self._supplier = Reusing(supplier.cells, supplier.most_size, style, self.fields)
        for _ in range(turns):
            first, size, before = len(self.fields), self.size, len(made)
            self.newline()
            method = self.choice(METHOD, methods)
            yield method
            if len(made) > before:
                kept += 1
            elif supplier.exact:
                raise Rejected(method, f"is not allowed as call {kept + 1}: it breaks a precondition", self.fields)
            else:
                del self.fields[first:]
                self.size = size
        if kept < low:
            raise Rejected(CALLS, f"must number at least {low:,}, but too few keep their preconditions", self.fields)
        self.fields[start] = self.fields[start]._replace(cells=(kept,))
        self._supplier = supplier
        self.lengths[CALLS] = kept

    def int(
        self, name: str, low: Int, high: Int, *, such_that: Condition = None, where: Where = None, **promises: object
    ) -> Any:
        if type(low) is not Int or type(high) is not Int:
            low, high = _bounds((low, high))
        if name in self._totals:
            factors, limit = self._totals[name]
            others = math.prod(self.lengths.get(factor, 1) for factor in factors if factor != name)
            high = min(high, limit // max(others, 1))
        is_narrowed = promises and not are_long(promises.get("among"), len(self.fields))
        if is_narrowed and (options := options_within(low, high, promises)):
            low, high = min(options), max(options)
        value = self._take(name, such_that, _scalar, low, high, named=promises, where=where)
        self.lengths.setdefault(self._prefix + name, value)
        return value

    def decimal(
        self,
        name: str,
        low: float,
        high: float,
        places: Int,
        *,
        at_most: bool = False,
        such_that: Condition = None,
        where: Where = None,
    ) -> Any:
        return self._take(name, such_that, _scalar, *_scaled(low, high, places), places, at_most, where=where)

    def choice(self, name: str, options: Sequence[str | Int]) -> Any:
        return self._take(name, None, _choice, tuple(options))

    def string(
        self,
        name: str,
        length: Int | tuple[Int, Int],
        symbols: str = LOWERCASE,
        *,
        such_that: Condition = None,
        **promises: object,
    ) -> Any:
        if not isinstance(symbols, str):
            raise TypeError(f"the symbols must be a string, not {symbols!r}")
        if isinstance(length, Sequence):
            starts_line = self._starts_line
            length_name = sys.intern(f"|{name}|")
            in_pairs = {"even": True} if promises.get("balanced") and set(symbols) <= set("()[]{}") else {}
            length = self._take(length_name, None, _word_length, *_bounds(length), named=in_pairs)
            self.lengths.setdefault(self._prefix + length_name, Int(length))
            self._starts_line = starts_line
        return self._take(name, such_that, lambda: _string(_length(length), symbols), named=promises)

    def line(
        self,
        name: str,
        length: Int | tuple[Int, Int],
        symbols: str = LOWERCASE + " ",
        *,
        such_that: Condition = None,
        **promises: object,
    ) -> Any:
        if not symbols.strip():
            raise ValueError("a line needs some symbol besides the space")
        if isinstance(length, Sequence):
            low, high = _bounds(length)
            length = self._take(f"|{name}|", None, LineLength, max(low, 1), high)
            self.lengths.setdefault(f"{self._prefix}|{name}|", Int(length))
        if length == 0:
            raise Rejected(name, "cannot be an empty line", self.fields)
        return self._take(name, such_that, lambda: TextLine(_length(length), symbols), named=promises)

    def words(
        self,
        name: str,
        count: Int,
        length: Int | tuple[Int, Int],
        symbols: str = LOWERCASE,
        *,
        total: Int | None = None,
        distinct: bool = False,
        column: bool = False,
    ) -> Any:
        """Read a list of words. `total` limits the sum of their lengths."""
        low, high = _bounds(length) if isinstance(length, Sequence) else (length, length)
        words: list[str] = []
        seen: set[str] = set()
        promises = {"new_word": seen} if distinct else {}
        spare = count * high if total is None else total - count * low  # Beyond the least that each word takes.
        for _ in range(count):
            self._starts_line |= column
            words.append(self.string(name, (low, min(high, low + spare)), symbols, such_that=None, **promises))
            seen.add(words[-1])
            spare -= len(words[-1]) - low
        self._starts_line |= column
        return words

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Within this block, values are drawn and shrunk as usual, but are no part of the input's text."""
        supplier, starts_line = self._supplier, self._starts_line
        if hasattr(supplier, "scanner"):
            self._supplier = PlainSupplier()
        self._prefix = HIDDEN
        yield
        self._supplier, self._starts_line, self._prefix = supplier, starts_line, ""

    def plant(self, *values: object) -> None:
        """Make these the next values that are read, unless the input comes from a text."""
        if not hasattr(self._supplier, "scanner"):
            self._planted = Scanner("\n".join(_as_lines(values)))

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
        such_that: Condition = None,
        where: Where = None,
        **promises: object,
    ) -> Any:
        def kind() -> Kind:
            return Array(_length(count), _bounds((low, high)), distinct, _order(order), column)

        return self._take(name, such_that, kind, named=promises, where=where)

    def decimals(
        self,
        name: str,
        count: Int,
        low: float,
        high: float,
        places: Int,
        *,
        at_most: bool = False,
        such_that: Condition = None,
    ) -> Any:
        def kind() -> Kind:
            array = Array(_length(count), _scaled(low, high, places), places=places)
            array.is_trimmed = at_most
            return array

        return self._take(name, such_that, kind)

    def permutation(self, name: str, count: Int, *, first: Int = 1, such_that: Condition = None) -> Any:
        return self.ints(name, count, first, first + count - 1, distinct=True, such_that=such_that)

    def rows(
        self,
        name: str,
        count: Int,
        /,
        *,
        ordered: str = "",
        distinct: bool | str = False,
        such_that: Condition = None,
        where: Where = None,
        **columns: Column,
    ) -> Any:
        """Read a table. `ordered` is written like "l <= r" or "a < b", and `distinct` may name columns, like "x y"."""
        names = list(columns)
        ranges, promised = _columns(list(columns.values()), 0)
        compared = ordered.replace("<=", " ").replace("<", " ").split()
        keys = names if distinct else []
        if isinstance(distinct, str):
            keys = distinct.split()
        if not columns or (ordered and len(set(compared)) != 2) or not {*compared, *keys} <= set(names):
            raise ValueError('write rows(name, count, a=(low, high), b=(low, high)), perhaps with ordered="a <= b"')
        pair = (names.index(compared[0]), names.index(compared[1])) if ordered else None

        def kind() -> Kind:
            bounds = dict(zip(names, ranges, strict=True))
            gap = 0 if "<=" in ordered else 1
            return Rows(_length(count), bounds, pair, gap, list(map(names.index, keys)))

        return self._take(name, such_that, kind, by_column=promised, where=where)

    def queries(self, name: str, count: Int, forms: Mapping[str | Int, Form]) -> Any:
        """Read lines that each begin with a key of `forms`. `name` is that of the first word."""
        style = getattr(self._supplier, "style", None)
        if style and count > _MOST_DRAWN_SINGLY and all(map(is_tabular, forms.values())):
            self.has_bulk = True
            return self._take(name, None, Queries, forms, style, count)
        return read_queries(self, name, count, forms)

    def intervals(
        self, name: str, count: Int, low: Int, high: Int, *, strict: bool = False, such_that: Condition = None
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
        such_that: Condition = None,
        **promises: object,
    ) -> Any:
        def kind() -> Kind:
            return SymbolicGrid(_length(rows), _length(columns), symbols, spaced, once)

        return self._take(name, such_that, kind, named=promises)

    def int_grid(
        self,
        name: str,
        rows: Int,
        columns: Int,
        low: Int,
        high: Int,
        *,
        such_that: Condition = None,
        **promises: object,
    ) -> Any:
        def kind() -> Kind:
            return IntegerGrid(_length(rows), _length(columns), _bounds((low, high)))

        return self._take(name, such_that, kind, named=promises)

    def tree(
        self,
        name: str,
        n: Int,
        *,
        weights: Column | list[Column] | None = None,
        first: Int = 1,
        ordered: bool = False,
        such_that: Condition = None,
    ) -> Any:
        return self.graph(
            name, n, n - 1, weights=weights, first=first, ordered=ordered, connected=True, such_that=such_that
        )

    def parents(self, name: str, n: Int, *, first: Int = 1, such_that: Condition = None) -> Any:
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
        such_that: Condition = None,
    ) -> Any:
        return self._take(name, such_that, lambda: BinaryTree(_length(n), _bounds((low, high)), search, distinct))

    def graph(
        self,
        name: str,
        n: Int,
        m: Int,
        *,
        weights: Column | list[Column] | None = None,
        first: Int = 1,
        connected: bool = False,
        loops: bool = False,
        parallel: bool = False,
        directed: bool = False,
        acyclic: bool = False,
        ordered: bool = False,
        reachable: bool = False,
        such_that: Condition = None,
    ) -> Any:
        if first not in (0, 1):
            raise ValueError("vertices are numbered from 0 or from 1")
        if not weights:
            weights = []
        elif not (isinstance(weights, list) and all(isinstance(each, Sequence) for each in weights)):
            weights = [cast(Column, weights)]
        ranges, promised = _columns(weights, 2)
        directed |= acyclic or reachable
        connected = connected or reachable
        loops = loops and not acyclic
        traits = Traits(first, tuple(ranges), connected, loops, parallel, directed, acyclic, ordered, reachable)

        def kind() -> Kind:
            return Graph(_length(n), _length(m), traits)

        return self._take(name, such_that, kind, named={"reachable": True} if reachable else {}, by_column=promised)

    def _take(
        self,
        name: str,
        such_that: Condition,
        make: Callable[..., Kind],
        *arguments: object,
        named: Named | None = None,
        by_column: Mapping[Int | None, Named] | None = None,
        where: Where = None,
    ) -> Any:
        """Get a value of the kind `make(*arguments)` from the supplier, check its promises, and return it.

        `named` and `by_column` hold named promises. Raises Stopped.
        """
        if type(name) is not str:
            raise TypeError(f'a value\'s name comes first, such as "n", not {name!r}')
        breach = ""
        try:
            kind = make(*arguments)
            self.size += kind.size
            if self.size > self._supplier.most_size:
                raise Impossible(f"takes the test past the limit of {self._supplier.most_size:,} values")
            starts_line = self._starts_line or kind.whole_lines
            name = self._prefix + name
            if self._planted and self._planted.peek():
                cells = _scanned(kind, self._planted)
            else:
                cells = self._supplier.cells(name, kind, starts_line)
            if named or by_column or where:
                cells, breach = self._kept(kind, cells, {None: named or {}, **(by_column or {})}, where)
        except Impossible as impossible:
            raise Rejected(name, str(impossible), self.fields) from None
        self.fields.append(Field(name, kind, cells, starts_line))
        self._starts_line = kind.whole_lines
        if breach:
            raise Broken(name, breach, self.fields)
        if kind.whole_lines and isinstance(kind, Grid) and "rows" not in self.lengths:
            self.lengths["rows"], self.lengths["columns"] = kind.shape
        if such_that and self._promising:
            if (holds := such_that(kind.value(cells))) is None:
                raise TypeError("such_that returned None; it must return True or False")
            if not holds:
                raise Broken(name, "breaks the promise that such_that makes", self.fields)
        return kind.value(cells)

    def _kept(self, kind: Kind, cells: Cells, named: Mapping[Int | None, Named], where: Where) -> tuple[Cells, str]:
        """Return the cells, mended if they need it and may be, and what is still wrong with them."""
        may_mend = not (self._supplier.exact or self._planted)
        options: Any = named[None].get("among")
        is_only_among = isinstance(kind, Scalar) and len(named[None]) == 1 and not where
        if is_only_among and are_long(options, len(self.fields)):
            is_random = may_mend and hasattr(self._supplier, "style")
            option = self._long_options.option_for(cells[0], options, is_random)
            [(low, high)] = kind.bounds
            if type(option) is Int and low <= option <= high and (may_mend or option == cells[0]):
                return (option,), ""
        pledge = Pledge(kind, named, where)
        if not self._promising:
            pledge = Pledge(kind, {column: about_each_item(each) for column, each in named.items()}, None)
        breach = pledge.breach(cells)
        mended = pledge.mended(cells) if breach and may_mend else None
        return (cells, breach) if mended is None else (mended, "")
