"""Makes tests out of other tests, by changing their values or by changing their grid as a picture.

The functions here edit a test's record. Replaying it then puts right whatever no longer fits.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from gridproof.inputs import draws
from gridproof.inputs.description import Freedom
from gridproof.inputs.draws import Drawing
from gridproof.inputs.grids.view import GridView
from gridproof.inputs.kinds.grids import Grid
from gridproof.inputs.kinds.kind import Cells, Impossible, Kind, Recorded, Shape
from gridproof.inputs.maker import Maker
from gridproof.inputs.reader import MOST_DRAWN
from gridproof.inputs.style import Style, between, pick
from gridproof.inputs.tests import Field, Test

_ROOM_TO_GROW = 400  # For a test whose size a solution compares with something.
_MOST_WINDOW_SYMBOLS = 4  # With more, nearly every window of a grid is new, and so says nothing.


class ValueMutator(NamedTuple):
    """Changes a test's recorded values, and runs `read` on them to put right what no longer fits."""

    maker: Maker
    highest_size: int
    if_allowed: Callable[[Test | None], Test | None]

    def features(self, test: Test) -> Iterable[Hashable]:
        return features(test)

    def neighbour(self, rng: Random, test: Test) -> Test | None:
        filler = self._filler(rng, test.size)
        if not test.fields:
            return None
        return self._replayed(changed(rng, test, self.maker.sizes, filler.style), filler)

    def combined(self, rng: Random, first: Test, second: Test) -> Test | None:
        compose = joined if first is second or rng.random() < 0.5 else spliced
        filler = self._filler(rng, first.size + second.size)
        return self._replayed(compose(rng, first, second, self.maker.sizes), filler) if first.fields else None

    def with_number(self, rng: Random, test: Test, number: int, most_size: int) -> Test | None:
        if 0 < number <= min(self.highest_size, most_size) and rng.random() < 0.6:
            drawn = self.maker.drawn(rng, partial(draws.exactly, number, 4 * most_size))
            return drawn[1] if drawn else None
        record = with_value(rng, test, number, self.maker.sizes)
        return self._replayed(record, self._filler(rng, test.size)) if record else None

    def with_operand(self, rng: Random, test: Test, old: int, new: int) -> Test | None:
        record = with_operand(rng, test, old, new, self.maker.sizes)
        return self._replayed(record, self._filler(rng, test.size + _ROOM_TO_GROW)) if record else None

    def _filler(self, rng: Random, size: int) -> Drawing:
        """Return a supplier for the values that a changed test needs and its record lacks."""
        return Drawing(self.maker.sizes, draws.up_to(3, min(4 * size + 100, MOST_DRAWN)), rng)

    def _replayed(self, record: Sequence[Recorded], filler: Drawing) -> Test | None:
        """Return the test that the record gives. Now and then, Z3 may restore a broken promise."""
        rng = filler.style.rng
        freedom = Freedom(self.maker.sizes, rng) if rng.random() < 0.05 else None
        return self.if_allowed(self.maker.replayed(record, freedom, filler))


class GridAndValueMutator(NamedTuple):
    """The mutator of tests with a grid among their values. Half of its changes are to the picture."""

    grid: GridView
    values: ValueMutator

    def features(self, test: Test) -> Iterable[Hashable]:
        found = list(self.values.features(test))
        if len(self.grid.space.symbols) <= _MOST_WINDOW_SYMBOLS:
            found += self.grid.features(test)
        return found

    def neighbour(self, rng: Random, test: Test) -> Test | None:
        return self._either(rng).neighbour(rng, test)

    def combined(self, rng: Random, first: Test, second: Test) -> Test | None:
        return self._either(rng).combined(rng, first, second)

    def with_number(self, rng: Random, test: Test, number: int, most_size: int) -> Test | None:
        return self._either(rng).with_number(rng, test, number, most_size)

    def with_operand(self, rng: Random, test: Test, old: int, new: int) -> Test | None:
        return self.values.with_operand(rng, test, old, new)

    def _either(self, rng: Random) -> GridView | ValueMutator:
        return self.grid if rng.random() < 0.5 else self.values


def changed(rng: Random, test: Test, sizes: Collection[str], style: Style) -> list[Recorded]:
    """Return the test's record with one small random change. Longer values are likelier to get it."""
    record = test.record
    first, second = (between(rng, 0, len(record) - 1) for _ in range(2))
    place = max(first, second, key=lambda k: len(record[k].cells))
    kind = test.fields[place].kind
    cells = list(record[place].cells)
    if record[place].name in sizes:
        cells[0] += pick(rng, (-1, 1, 1, 2))
    elif len(cells) > 1 and rng.random() < 0.5:
        _rearrange(rng, kind, cells)
    elif cells and rng.random() < 0.9:
        _alter(rng, kind, cells, pick(rng, test.fields).cells, style)
    else:
        try:
            cells = list(kind.draw(style))
        except Impossible:
            return record
    record[place] = record[place]._replace(cells=tuple(cells))
    return record


def _alter(rng: Random, kind: Kind, cells: list[int], others: tuple[int, ...], style: Style) -> None:
    """Change one cell: by a little, to another cell's value, or at random."""
    index = between(rng, 0, len(cells) - 1)
    bounds = kind.bounds[index % len(kind.bounds)]
    value = cells[index]
    borrowed = pick(rng, others or (value,)), pick(rng, cells)
    cells[index] = pick(
        rng, (value + 1, value - 1, value * 2, value // 2, -value, *borrowed, *(style.number(bounds),) * 2)
    )


def _rearrange(rng: Random, kind: Kind, cells: list[int]) -> None:
    """Reorder one stretch of the items, or fill it with its first."""
    width = len(kind.bounds)
    items = [cells[start : start + width] for start in range(0, len(cells), width)]
    start, end = sorted(between(rng, 0, len(items) - 1) for _ in range(2))
    part = items[start : end + 1]
    swapped = [part[-1], *part[1:-1], part[0]] if len(part) > 1 else part
    items[start : end + 1] = pick(rng, (swapped, part[::-1], sorted(part), part[:1] * len(part), part[1:] + part[:1]))
    cells[:] = [cell for item in items for cell in item]


_FEATURED_FIELDS = 12  # Only the first so many fields of a test count towards its features.


def features(test: Test) -> Iterator[Hashable]:
    """Yield, for each value, its extremes, its magnitude, its repeats and its order."""
    for name, kind, cells, _ in test.fields[:_FEATURED_FIELDS]:
        if not cells:
            continue
        column = cells[:: len(kind.bounds)]
        low, high = kind.bounds[0]
        least, most = min(column), max(column)
        yield name, least == low, most == high, least < 0, 0 in column, max(most, -least).bit_length() // 3
        if len(column) > 1:
            ordered = tuple(sorted(column))
            yield name, len(column).bit_length(), min(len(set(column)), 4), column == ordered, column == ordered[::-1]


def spliced(rng: Random, first: Test, second: Test, sizes: Collection[str]) -> list[Recorded]:
    """Return the record of `first`, with a stretch of one of its values taken from `second`."""
    record = first.record
    others = {field.name: field for field in second.fields}
    place = max((between(rng, 0, len(record) - 1) for _ in range(2)), key=lambda k: len(record[k].cells))
    name, kind, cells, _ = first.fields[place]
    theirs = others[name].cells if name in others else ()
    if cells and theirs and name not in sizes:
        width = len(kind.bounds)
        start, source = (between(rng, 0, len(each) // width - 1) * width for each in (cells, theirs))
        part = theirs[source:][: len(cells) - start]
        part = part[: width * between(rng, 1, len(part) // width)]
        record[place] = record[place]._replace(cells=cells[:start] + part + cells[start + len(part) :])
    return record


def joined(rng: Random, first: Test, second: Test, sizes: Collection[str]) -> list[Recorded]:
    """Return a record with the sizes added, and the items of `second` after those of `first` or in their midst."""
    others = {field.name: field for field in second.fields}
    names = [field.name for field in first.fields]
    where = pick(rng, (1, 1, 0.5, rng.random()))
    grids = [field.kind.shape for field in first.fields if isinstance(field.kind, Grid)]
    record = []
    has_grown = False
    for field in first.fields:
        other = others.get(field.name)
        if other is None or names.count(field.name) > 1 or type(other.kind) is not type(field.kind):
            record.append(field.recorded)
        elif field.name in sizes:
            # A grid grows by rows alone.
            cells = field.cells if grids and has_grown else (field.cells[0] + other.cells[0],)
            record.append(field.recorded._replace(cells=cells))
            has_grown = True
        else:
            record.append(_concatenated(field, other, where) if field.kind.shape else field.recorded)
    return record + [field.recorded for field in second.fields if field.name not in sizes]


def _concatenated(field: Field, other: Field, where: float) -> Recorded:
    ours, theirs = field.kind.shape, other.kind.shape
    cells = other.cells
    shape: Shape
    if isinstance(field.kind, Grid):
        width = ours[1]
        shape = (ours[0] + theirs[0], width)
        rows = (cells[start : start + theirs[1]] for start in range(0, len(cells), theirs[1] or 1))
        cells = tuple([cell for row in rows for cell in (row * width)[:width]])
    else:
        width = len(field.kind.bounds)
        shape = tuple(map(sum, zip(ours, theirs, strict=True)))
        if len(ours) > 1:  # A graph.
            cells = _renumbered(field, cells)
    at = int(where * (len(field.cells) // (width or 1))) * width
    return Recorded(field.name, shape, field.cells[:at] + cells + field.cells[at:])


def _renumbered(graph: Field, edges: Cells) -> Cells:
    """Number the vertices of `edges` after those of `graph`."""
    width = len(graph.kind.bounds)
    return tuple([cell + graph.kind.shape[0] if k % width < 2 else cell for k, cell in enumerate(edges)])


def with_operand(rng: Random, test: Test, old: int, new: int, sizes: Collection[str]) -> list[Recorded] | None:
    """Return a record with a change that may turn `old`, which a solution computed from the test, into `new`.

    If `old` is not one of the values, it may be a sum, a difference or an exclusive or of some of them.
    """
    record = test.record
    places = [(place, index) for place, field in enumerate(test.fields) for index in range(len(field.cells))]
    same = [(place, index) for place, index in places if record[place].cells[index] == old]
    others = [(place, index) for place, index in places if record[place].name not in sizes]
    if not (same or others):
        return None
    is_copy = bool(same) and (not others or rng.random() < 0.9)
    place, index = pick(rng, same if is_copy else others)
    cells = list(record[place].cells)
    bounds = test.fields[place].kind.bounds
    value = cells[index]
    low, high = bounds[index % len(bounds)]
    wanted = [new] if is_copy else [value + new - old] * 3 + [value - new + old, value ^ old ^ new]
    if not (allowed := [each for each in wanted if low <= each <= high]):
        return None
    cells[index] = pick(rng, allowed)
    record[place] = record[place]._replace(cells=tuple(cells))
    return record


def with_value(rng: Random, test: Test, number: int, sizes: Collection[str]) -> list[Recorded] | None:
    """Return a record in which `number` is one value or several, a sum of two or of all, or a difference."""
    places = [
        (place, column)
        for place, field in enumerate(test.fields)
        for column, (low, high) in enumerate(field.kind.bounds)
        if field.cells and field.name not in sizes and min(low, -high) <= number <= high * len(field.cells)
    ]
    if not places:
        return None
    place, column = pick(rng, places)
    record = test.record
    cells = list(record[place].cells)
    bounds = test.fields[place].kind.bounds
    low, high = bounds[column]
    indexes = range(column, len(cells), len(bounds))
    index, other = rng.choice(indexes), rng.choice(indexes)
    roll = rng.random()
    if number > high or (roll < 0.12 and index != other):
        share, rest = divmod(number, len(indexes))
        for turn, k in enumerate(indexes):
            cells[k] = share + 1 if turn < rest else share
    elif roll < 0.3 and index != other:
        cells[index] = pick(rng, (number - cells[other], number + cells[other]))
    elif roll < 0.36:
        for k in indexes:
            cells[k] = number
    elif roll < 0.5:
        cells[index] = cells[other] = number
    else:
        cells[index] = -number if roll > 0.8 and low <= -number else number
    record[place] = record[place]._replace(cells=tuple(cells))
    return record
