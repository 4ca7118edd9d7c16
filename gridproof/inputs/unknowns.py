"""Runs a `read` function on values that are partly unknown, to repair a test or to state a proof's premises."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol

from gridproof.inputs.description import Description
from gridproof.inputs.kinds.binary_trees import BinaryTree
from gridproof.inputs.kinds.grids import SymbolicGrid
from gridproof.inputs.kinds.kind import Cells, Kind
from gridproof.inputs.kinds.numbers import Length
from gridproof.inputs.kinds.words import String, Symbolic
from gridproof.inputs.promises import PROMISES
from gridproof.inputs.reader import Reader, Rejected, Supplier
from gridproof.inputs.tests import Field
from gridproof.symbolic.containers import equal
from gridproof.symbolic.integers import Int, pinned
from gridproof.symbolic.limits import Unsupported
from gridproof.symbolic.strings import letter, spelled, text_of


class SymbolicSupplier(Supplier, Protocol):
    """A supplier whose cells may be unknowns."""

    def outer_bounds(self, low: Any, high: Any) -> tuple[int, int]:
        """Return plain bounds for the next column of the next value, whose own bounds may be unknown."""


def _exact(argument: Any) -> Any:
    if type(argument) in (list, tuple):
        return type(argument)(map(_exact, argument))
    return pinned(argument, "a length or a bound here needs an exact number")


def _with_exact_arguments(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(reader: Reader, *arguments: Any, **keywords: Any) -> Any:
        keywords = {key: each if key in PROMISES else _exact(each) for key, each in keywords.items()}
        return method(reader, *map(_exact, arguments), **keywords)

    return call


def _string(symbols: str, cells: Cells) -> Any:
    return text_of([letter(cell, symbols) for cell in cells])


def words_of_field(field: Field) -> list[Any]:
    """Return the words that a field is written as. They may be unknown too."""
    _, kind, cells, _ = field
    if isinstance(kind, Length):
        return []
    if not any(isinstance(cell, Int) for cell in cells):
        return list(kind.text(cells).split())
    if isinstance(kind, SymbolicGrid):
        return [word for row in kind.value(cells) for word in (row if kind.spaced else row.split())]
    if isinstance(kind, String):
        return list(kind.value(cells).split())
    items = kind.value(cells) if isinstance(kind, BinaryTree) else cells
    return ["null" if item is None else spelled(item) for item in items]


class SymbolicReader(Reader):
    """An `inp` for unknown values. The usual code checks the promises, so each adds decisions to the path."""

    def __init__(self, description: Description, supplier: SymbolicSupplier) -> None:
        super().__init__(supplier, description.totals_by_name, promising=True)
        self._read = description.read
        self._outer_bounds = supplier.outer_bounds

    def run(self) -> tuple[object, ...]:
        """Return what `read` returns. Raises Stopped."""
        returned = self._read(self)
        return returned if type(returned) is tuple else (returned,)

    def until(self, name: str, low: Any, high: Any, end: str = "") -> Iterator[Any]:
        words = end.split()
        for turn in super().until(name, _exact(low), _exact(high)):
            first = len(self.fields)
            yield turn
            if not words:
                continue
            opening = [word for field in self.fields[first:] for word in words_of_field(field)]
            if equal(opening[: len(words)], words):
                raise Rejected(name, f"cannot hold {end!r}, which ends it", self.fields)
        for word in words:
            self.choice("", [word])

    def int(self, name: str, low: Any, high: Any, **more: Any) -> Any:
        return super().int(name, *self._outer_bounds(low, high), **more)

    def ints(self, name: str, count: Any, low: Any, high: Any, **more: Any) -> Any:
        return super().ints(name, _exact(count), *self._outer_bounds(low, high), **more)

    def int_grid(self, name: str, rows: Any, columns: Any, low: Any, high: Any, **more: Any) -> Any:
        return super().int_grid(name, _exact(rows), _exact(columns), *self._outer_bounds(low, high), **more)

    def rows(self, name: str, count: Any, /, **more: Any) -> Any:
        for key, column in more.items():
            if key not in ("ordered", "distinct", "such_that", "where") and isinstance(column, Sequence):
                more[key] = (*self._outer_bounds(*column[:2]), *column[2:])
        return super().rows(name, _exact(count), **more)

    def hidden(self) -> Any:
        raise Unsupported("inp.hidden() makes only some of the legal inputs")

    def line(self, *_: Any, **__: Any) -> Any:
        raise Unsupported("inp.line() is not modelled")

    # The lengths and bounds of these must be known numbers.
    words = _with_exact_arguments(Reader.words)
    choice = _with_exact_arguments(Reader.choice)
    string = _with_exact_arguments(Reader.string)
    decimal = _with_exact_arguments(Reader.decimal)
    decimals = _with_exact_arguments(Reader.decimals)
    grid = _with_exact_arguments(Reader.grid)
    graph = _with_exact_arguments(Reader.graph)
    parents = _with_exact_arguments(Reader.parents)
    binary_tree = _with_exact_arguments(Reader.binary_tree)

    def _take(self, name: str, such_that: Any, make: Callable[..., Kind], *arguments: object, **more: Any) -> Any:
        def kind(*arguments: object) -> Kind:
            made = make(*arguments)
            if isinstance(made, Symbolic):
                # The kind's own `_string` looks each symbol up, which would take a path for every symbol.
                vars(made)["_string"] = partial(_string, made.symbols)
            return made

        return super()._take(name, such_that, kind, *arguments, **more)
