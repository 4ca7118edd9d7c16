"""The inputs of one size, as unknowns that keep the problem's limits and promises, and how many they are."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import combinations, cycle, pairwise
from random import Random
from typing import Any, NamedTuple

from gridproof.core.errors import InputError
from gridproof.inputs.described import Described
from gridproof.inputs.description import MOST_READ, Description
from gridproof.inputs.kinds.binary_trees import BinaryTree
from gridproof.inputs.kinds.grids import SymbolicGrid
from gridproof.inputs.kinds.kind import Cells, Impossible, Kind
from gridproof.inputs.kinds.numbers import Array, Length
from gridproof.inputs.kinds.rows import Rows
from gridproof.inputs.kinds.words import Symbolic
from gridproof.inputs.reader import Stopped
from gridproof.inputs.style import Style
from gridproof.inputs.tests import Field, Test, is_integer
from gridproof.inputs.unknowns import SymbolicReader
from gridproof.symbolic import terms
from gridproof.symbolic.containers import equal
from gridproof.symbolic.integers import Int, all_of, assume, integer, negated, term_of, value_of
from gridproof.symbolic.limits import TooLarge, Unsupported
from gridproof.symbolic.paths import MOST_VALUES, Excluded, Path
from gridproof.symbolic.watching import watched

_MOST_CELLS = 20_000
_MOST_LISTED = 10**8


class TooMany(BaseException):
    """The inputs cannot be listed after all."""


class Extent(NamedTuple):
    """The inputs whose first size is at most `first`, and whose other sizes are at most `others`."""

    first: int
    others: int


@dataclass
class Layer:
    """The inputs that are within `extent`, but not within `before`."""

    inputs: Described
    before: Extent | None
    extent: Extent
    size_names: Sequence[str]
    lowered: Mapping[str, int] = field(default_factory=dict)  # Limits on values that are below the problem's.
    following: float = math.inf  # The least size that was left out, as far as the runs so far show.
    is_capped: bool = False  # Some size was left out because of --max-size.
    greatest: dict[str, int] = field(default_factory=dict)  # The greatest value that each size was allowed.

    @property
    def size(self) -> int:
        return self.extent.first

    @property
    def bounds(self) -> dict[str, int]:
        """Return how far each size goes in this layer and those before it. That includes the lengths of words."""
        unmet = {name: min(cap, self.most(name, self.extent)) for name, cap in self.inputs.caps_by_name.items()}
        return unmet | self.greatest

    def next(self) -> "Layer | None":
        """Return the next layer, if there is one. The first size grows before the others, to keep the steps small."""
        first, others = self.extent
        if self.following == math.inf:
            return None
        if others < first:
            extent = Extent(first, first)
        else:
            size = int(self.following)
            extent = Extent(size, others if len(self.greatest) > 1 else size)
        return Layer(self.inputs, self.extent, extent, self.size_names, self.lowered)

    def is_new(self, name: str, size: int) -> bool:
        """Return whether an input with this size is in none of the earlier layers."""
        return self.before is None or size > self.most(name, self.before)

    def most(self, name: str, extent: Extent) -> int:
        return extent.first if name in self.size_names[:1] else extent.others

    def bounds_of(self, name: str, kind: Kind) -> list[tuple[int, int]]:
        """Return the range of each column of a value that is no size."""
        return [
            (low, max(low, min(high, self.lowered.get(name, high))) if is_number else high)
            for (low, high), is_number in zip(kind.bounds, cycle(kind.solvable))
        ]

    def is_size(self, name: str, kind: Kind) -> bool:
        return isinstance(kind, Length) or (is_integer(kind) and name in self.size_names)

    def sizes(self, name: str, low: int, high: int) -> range:
        """Return the values that a size takes in this layer, and note the next larger one."""
        first_cap, other_cap = self.inputs.caps
        cap = first_cap if name in self.size_names[:1] else other_cap
        # The bounds of a board move with --max-size, so its cap is never below them.
        self.is_capped |= cap < high or (cap == high and self.inputs.noun == "board")
        high = min(high, cap)
        most = self.most(name, self.extent)
        self.greatest[name] = max(self.greatest.get(name, 0), min(high, most))
        larger = max(low, most + 1)
        if high >= larger:
            self.following = min(self.following, larger)
        return range(low, min(high, most) + 1)


class InputSet(NamedTuple):
    """The inputs that take one path through `read`."""

    fields: Sequence[Field]
    arguments: tuple[Any, ...]
    test: Test  # The one of them that this run has.
    is_restricted: bool  # Whether its unknowns are tied by more than their ranges.


def case_in(layer: Layer, path: Path, is_listing: bool) -> InputSet:
    """Run `read` along one path. Raises Excluded. With `is_listing` nothing is unknown, so a path is one input."""
    description, supplier = layer.inputs.description, _Unknowns(layer, path, is_listing)
    reader, arguments = SymbolicReader(description, supplier), None
    try:
        with description.guard(10), nullcontext() if is_listing else watched():
            arguments = reader.run()
    except Stopped:
        pass
    except (InputError, TypeError) as error:  # Smaller sizes may have been listed, and that still stands.
        raise TooLarge(f"the input's promises cannot be followed with unknown values: {error}") from None
    if arguments is not None and not supplier.is_new:
        raise Excluded
    # `read` is not held to the subset, so its verdict is checked on plain values.
    test = legal_test(description, [tuple(map(value_of, cells)) for cells in supplier.given])
    if (test is None) != (arguments is None):
        raise Unsupported("the input's promises cannot be followed: read() tells unknown values from plain ones")
    if test is None or arguments is None:
        raise Excluded
    is_restricted = any(decision.option is None for decision in path.decisions[: path.made])
    return InputSet(reader.fields, arguments, test, is_restricted)


def legal_test(description: Description, values: Iterable[Cells]) -> Test | None:
    """Return the test that has just these values, if it is legal."""
    try:
        return description.run(_Given(values))
    except Stopped:
        return None


def with_values(case: InputSet, values: Mapping[terms.Term, int], description: Description) -> Test:
    """Return the input of this set whose unknowns have these values, or else the values of this run."""
    cells = [tuple([values.get(term_of(cell), value_of(cell)) for cell in each.cells]) for each in case.fields]
    return legal_test(description, cells) or case.test


class _Given:
    """Supplies values that are already chosen."""

    most_size, exact = MOST_READ, True

    def __init__(self, values: Iterable[Cells]) -> None:
        self._values = iter(values)

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        cells = next(self._values, None)
        if cells is None or len(cells) != kind.count or kind.objection(cells):
            raise Impossible
        return cells


class _Unknowns:
    """Supplies a choice for each size, and an unknown for each other value that can be one."""

    most_size, exact = MOST_READ, True

    def __init__(self, layer: Layer, path: Path, is_listing: bool) -> None:
        self._layer = layer
        self._path = path
        self._is_listing = is_listing
        self._bounds: list[tuple[Any, Any]] = []  # Of the next value's columns.
        self.given: list[Cells] = []
        self.is_new, self._combinations = layer.before is None, 1

    def outer_bounds(self, low: Any, high: Any) -> tuple[int, int]:
        self._bounds.append((low, high))
        return (
            terms.interval(low.term)[0] if isinstance(low, Int) else low,
            terms.interval(high.term)[1] if isinstance(high, Int) else high,
        )

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if kind.count > _MOST_CELLS:
            raise TooLarge(f"{name} has over {_MOST_CELLS:,} values")
        if self._layer.is_size(name, kind):
            sizes = self._layer.sizes(name, *kind.bounds[0])
            cells: Cells = (sizes[self._path.choose(len(sizes))],)
            self.is_new |= self._layer.is_new(name, *cells)
        else:
            cells = tuple([self._cell(name, kind, index % len(kind.bounds)) for index in range(kind.count)])
        bounds, self._bounds = self._bounds, []
        for column, (low, high) in enumerate(bounds):
            if isinstance(low, Int) or isinstance(high, Int):
                assume(all_of(all_of([low <= cell, cell <= high]) for cell in cells[column :: len(bounds)]))
        assume(all_of(_conditions(kind, cells)))
        self.given.append(cells)
        return cells

    def _cell(self, name: str, kind: Kind, column: int) -> Any:
        low, high = self._layer.bounds_of(name, kind)[column]
        is_number = kind.solvable[column % len(kind.solvable)] or (isinstance(kind, BinaryTree) and column == 0)
        if (is_number or isinstance(kind, Symbolic)) and not self._is_listing:
            return integer(*self._path.variable(low, high))
        if kind.step > 1 and high - low > MOST_VALUES and not self._is_listing:
            raise Unsupported(f"{name} is a decimal, and floating point is outside the subset")
        self._combinations *= high - low + 1
        if self._is_listing and self._combinations > _MOST_LISTED:
            raise TooMany
        return low + self._path.choose(high - low + 1)


def _conditions(kind: Kind, cells: Cells) -> Iterator[Any]:
    """Yield a kind's own conditions on its cells. `kind.flaw` would take a path for each order of the values."""
    if isinstance(kind, BinaryTree):
        yield _are_depths(cells[1::2], 0)
        yield from _conditions(kind.values, cells[::2])
    elif isinstance(kind, Array):
        yield from ((after - before) * kind.order >= kind.distinct for before, after in pairwise(cells) if kind.order)
        yield from _all_differ(cells if kind.distinct and not kind.order else [])
    elif isinstance(kind, Rows):
        yield from (tie for start in range(0, len(cells), kind.width) for tie in kind.ties(cells, start))
        yield from _all_differ([[row[k] for k in kind.distinct] for row in kind.value(cells) if kind.distinct])
    elif isinstance(kind, SymbolicGrid):
        yield from (sum(cell == single for cell in cells) == 1 for single in kind.singles)
    else:
        yield not kind.flaw(cells)


def _all_differ(items: Sequence[Any]) -> Iterator[Any]:
    return (negated(equal(*pair)) for pair in combinations(items, 2))


def _are_depths(depths: Cells, top: int) -> bool:
    """Tell whether these are the depths of a binary tree in order. Many rows stand for one tree, and this picks one."""
    if not depths or min(depths) != top or depths.count(top) > 1:
        return not depths
    root = depths.index(top)
    return _are_depths(depths[:root], top + 1) and _are_depths(depths[root + 1 :], top + 1)


_PROBES = 12


class Census:
    """Counts the inputs that a proof covers. `total` is None if they cannot be counted exactly."""

    def __init__(self, total: int | None) -> None:
        self.total = total
        self._seen: set[object] = set()

    def add(self, inputs: InputSet) -> None:
        """Count the inputs that share this path's known values. Many paths of the programs may share them."""
        cells = [cell for each in inputs.fields for cell in each.cells]
        known = tuple([None if isinstance(cell, Int) else cell for cell in cells])
        if self.total is None or known in self._seen:
            return
        self._seen.add(known)
        if inputs.is_restricted and None in known:
            self.total = None
        else:
            self.total += math.prod(high - low + 1 for low, high in map(terms.interval, map(term_of, cells)))


def listing_steps(layer: Layer) -> int:
    """Estimate how many inputs a listing of this size would go through, from a few large ones."""
    most = 1
    for seed in range(_PROBES):
        supplier = _Large(layer, Style(Random(seed)), slack=seed % 3)
        with suppress(Stopped):
            layer.inputs.description.run(supplier, promising=False)
        most = max(most, supplier.combinations)
    return most


class _Large:
    """Supplies the values of one large input, and multiplies up the choices that it had."""

    most_size, exact = MOST_READ, False

    def __init__(self, layer: Layer, style: Style, slack: int) -> None:
        """A size may be up to `slack` below the greatest, since those may not go together."""
        self._layer, self._style, self._slack = layer, style, slack
        self.combinations = 1

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if self._layer.is_size(name, kind):
            low, high = kind.bounds[0]
            return (
                max(
                    low, min(high, self._layer.most(name, self._layer.extent)) - self._style.rng.randint(0, self._slack)
                ),
            )
        row = math.prod(high - low + 1 for low, high in self._layer.bounds_of(name, kind))
        self.combinations *= row ** min(kind.count // len(kind.bounds), 64)
        return kind.draw(self._style)
