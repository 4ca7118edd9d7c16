"""Finds out which integers of a test are sizes, and what each is the size of, by running `read` with them changed."""

from collections import Counter
from random import Random
from typing import NamedTuple

from gridproof.inputs.description import Description, Replay
from gridproof.inputs.kinds.kind import Cells, Kind, Recorded
from gridproof.inputs.kinds.numbers import Turns
from gridproof.inputs.reader import MOST_DRAWN, Stopped
from gridproof.inputs.reuse import CALLS
from gridproof.inputs.style import Style, between, plainest
from gridproof.inputs.tests import Test, is_integer

_PROBES = 24
_NEAR = 4  # How far a probe's integers are from their plainest values.
_DISTANCES = (1, 2, 3, 4, 5, 6, *(2**power for power in range(3, 18)))
_FEW = 8  # A repeated integer with so few values is the type of a query, even if later types are longer.


class _Low:
    """A supplier whose integers are all near their plainest values."""

    most_size, exact = MOST_DRAWN, False

    def __init__(self, rng: Random, reach: int) -> None:
        self._style = Style(rng)
        self._reach = reach

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if not is_integer(kind):
            return kind.draw(self._style)
        base = plainest(kind.bounds[0])
        return (between(self._style.rng, base, min(kind.bounds[0][1], base + self._reach)),)


def probes(description: Description) -> tuple[list[Test], Stopped | None]:
    """Return a few tiny tests, which may break promises, and what stopped the last attempt that gave none."""
    tests: list[Test] = []
    stopped = None
    reach = _NEAR
    for seed in range(10 * _PROBES):
        if not tests and seed and seed % _PROBES == 0:  # A later value may need an earlier one to be larger.
            reach *= 3
        try:
            tests.append(description.run(_Low(Random(seed), reach), promising=False))
        except Stopped as error:
            stopped = error
        if len(tests) == _PROBES or sum(test.size for test in tests) > 20_000:
            break
    return tests, stopped


def size_names(description: Description, tests: list[Test]) -> list[str]:
    """Return the names of the integers with which a test grows, in the order in which they are read."""
    sizes = {}
    repeated = {name for test in tests for name, n in Counter(f.name for f in test.fields).items() if n > 1}
    for test in tests:
        firsts = {
            field.name: index for index, field in reversed(list(enumerate(test.fields))) if is_integer(field.kind)
        }
        for name, index in sorted(firsts.items(), key=lambda item: item[1]):
            if name == CALLS and isinstance(test.fields[index].kind, Turns):  # One more call may be left out.
                sizes[name] = index
            low, high = test.fields[index].kind.bounds[0]
            step = 1 if test.fields[index].cells[0] < high else -1
            other = None if name in sizes else _stepped(description, test, index, step)
            if other is None or (other.size - test.size) * _change(test, other, index) <= 0:
                continue
            if name not in repeated or high - low > _FEW or len(other.fields) == len(test.fields):
                sizes[name] = index
    return sorted(sizes, key=sizes.__getitem__)


def _stepped(description: Description, test: Test, index: int, step: int) -> Test | None:
    """Return the test with `step` added to the integer at `index`, or None if that gives no test.

    If a promise such as `even` puts the integer back, longer steps are tried until it changes.
    """
    record = test.record
    [value], [(low, high)] = record[index].cells, test.fields[index].kind.bounds
    for distance in _DISTANCES:
        moved = max(low, min(value + step * distance, high))
        record[index] = record[index]._replace(cells=(moved,))
        try:
            other = description.run(Replay(record), promising=False)
        except Stopped:
            return None
        if _change(test, other, index) or moved in (low, high):
            break
    return other


def _change(test: Test, other: Test, index: int) -> int:
    """Return how much greater the integer at `index` is in the other test."""
    return other.fields[index].cells[0] - test.fields[index].cells[0] if index < len(other.fields) else 0


class SizeLink(NamedTuple):
    """One size of a test, and the fields that depend on it. Fields are named by their place."""

    test: Test
    counter: int  # The size itself.
    axes: list[tuple[int, int, int]]  # A field, one of its lengths, and how much that grows with the size.
    turns: list[int]  # If it counts a loop: the field at which each turn starts, and then the end.
    bounded: list[int]  # Fields that hold positions, since their bounds follow the size.

    def without(self, start: int, count: int, renumber: bool) -> list[Recorded]:
        """Return the record less `count` of the things counted. With `renumber`, positions follow their items."""
        fields, record = self.test.fields, self.test.record
        size = record[self.counter].cells[0]
        for place, axis, slope in self.axes:
            kind, old = fields[place].kind, record[place]
            wanted = kind.shape[axis] - slope * count
            if old.shape[axis] > wanted:  # Cutting along another axis may have shortened it already.
                record[place] = kind.cut(old, axis, max(min(slope * start, wanted), 0), old.shape[axis] - wanted)
        for place in {place for place, _, _ in self.axes}:
            self._follow(record, place)
        if renumber:
            for place in self.bounded:
                cells = _renumbered(fields[place].kind, record[place].cells, size, start, count)
                record[place] = record[place]._replace(cells=cells)
        record[self.counter] = record[self.counter]._replace(cells=(size - count,))
        if start + count < len(self.turns):
            del record[self.turns[start] : self.turns[start + count]]
        return record

    def _follow(self, record: list[Recorded], place: int) -> None:
        """Lower the number of edges in the record, if cutting vertices from the graph at `place` lost some."""
        for old, new in zip(self.test.fields[place].kind.shape[1:], record[place].shape[1:], strict=True):
            counters = [k for k in range(place) if k != self.counter and self.test.fields[k].cells == (old,)]
            if counters and old != new and (place, 1) not in [each[:2] for each in self.axes]:
                record[counters[-1]] = record[counters[-1]]._replace(cells=(new,))


def link(description: Description, test: Test, index: int) -> SizeLink:
    """Find what depends on the size at `index`, by lowering it a step or, if that gives no test, by raising it."""
    fields = test.fields
    other = _stepped(description, test, index, -1) or _stepped(description, test, index, 1) or test
    step = _change(test, other, index) or 1
    # If the size counts a loop, the other test lacks the `lost` fields of its last turns, from the place `split`.
    names = zip(fields, other.fields, strict=False)
    split = next(
        (k for k, (ours, theirs) in enumerate(names) if ours.name != theirs.name), min(len(fields), len(other.fields))
    )
    lost = len(fields) - len(other.fields)
    axes, bounded, turns = [], [], []
    shared = list(range(index + 1, split))
    if lost > 0:
        shared += range(split + lost, len(fields))
    for place in shared:
        ours, theirs = fields[place].kind, other.fields[place if place < split else place - lost].kind
        growth = [(new - old) // step for old, new in zip(ours.shape, theirs.shape, strict=False)]
        axes += [(place, axis, slope) for axis, slope in enumerate(growth) if slope > 0]
        if ours.bounds != theirs.bounds and not any(growth):
            bounded.append(place)
    if lost > 0:
        last_start = split + lost - lost // abs(step)
        starts = [k for k in range(index + 1, last_start + 1) if fields[k].name == fields[split].name]
        turns = [*starts[-fields[index].cells[0] :], split + lost]
    return SizeLink(test, index, axes, turns, bounded)


def _renumbered(kind: Kind, cells: Cells, size: int, start: int, count: int) -> Cells:
    """Move the positions among these cells down, past the `count` items that were cut from `start`."""
    result = list(cells)
    for column, (_, high) in enumerate(kind.bounds):
        if high in (size, size - 1):
            first = start + 1 if high == size else start  # Positions count from 1, or from 0.
            values = cells[column :: len(kind.bounds)]
            result[column :: len(kind.bounds)] = [v if v < first else max(v - count, first) for v in values]
    return tuple(result)
