"""Runs a `read` function, and replays recorded values through it."""

import pickle
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from random import Random
from typing import Any, NamedTuple

from gridproof.core.answers import Lengths
from gridproof.inputs.kinds.kind import Cells, Impossible, Kind, Recorded
from gridproof.inputs.reader import PlainSupplier, Reader, Supplier
from gridproof.inputs.tests import BulkTest, Field, Test

Place = tuple[int, int]  # A field, and a cell of it.

MOST_READ = 25_000_000  # Values in one test.


class Solvability(NamedTuple):
    """How to tell whether a test has an answer, in a problem in which some have none."""

    has_answer: Callable[[Test], bool]  # May raise Undecided.
    conditions: Callable[[tuple[object, ...], Lengths], list[Any]] | None  # The same, on Z3 terms.
    promised: bool  # The judge gives only tests that have one.


class Freedom(NamedTuple):
    """What Z3 may change in a test, to keep a promise."""

    sizes: Collection[str]  # The names of the integers that set lengths.
    rng: Random
    fixed: Collection[Place] = ()  # These must not change.
    only_simpler: bool = False  # Values may only move towards zero.


class Description:
    """A problem's `read` function, with the limits on the sums of its sizes over all tests of an input."""

    def __init__(
        self,
        read: Callable[[Reader], object],
        guard: Callable[[float], AbstractContextManager[None]],
        totals: Mapping[str, int] | None = None,
    ) -> None:
        """`guard` limits a call to so many seconds, and explains its errors. `totals` has keys such as "n*m"."""
        self.read = read
        self.guard = guard
        self._has_run = False
        self.stated_totals = totals or {}
        self.totals = [([name.strip() for name in key.split("*")], limit) for key, limit in self.stated_totals.items()]
        self.totals_by_name = {name: (names, limit) for names, limit in self.totals for name in names}

    def around(self, outer: Callable[[Callable[[Any], object], Reader], object]) -> "Description":
        """Return a description that runs `outer(read, inp)` in place of `read(inp)`."""
        return Description(partial(outer, self.read), self.guard, self.stated_totals)

    def call(self, supplier: Supplier, promising: bool = True) -> tuple[Reader, tuple[object, ...]]:
        """Run `read` with no guard, and return its reader and the values that it returned. Raises Stopped."""
        reader = Reader(supplier, self.totals_by_name, promising)
        try:
            returned = self.read(reader)
        except Exception:
            if not promising:  # If `read` relied on a promise that was ignored, this raises Broken instead.
                self.read(Reader(_Repeat(reader.fields), self.totals_by_name, promising=True))
            raise
        if returned is None:
            raise TypeError("read() must return the values that the other functions take")
        return reader, returned if type(returned) is tuple else (returned,)

    def run(self, supplier: Supplier, promising: bool = True) -> Test:
        """Return the test that `read` makes of the supplier's values. Raises Stopped.

        Without `promising`, the only promises kept are the named ones about each item, such as `among`.
        """
        with self.guard(10 + supplier.most_size / 200_000):
            reader, arguments = self.call(supplier, promising)
            if not self._has_run:
                _require_plain(arguments)
                self._has_run = True
        return self._test(reader, arguments)

    def _test(self, reader: Reader, arguments: tuple[object, ...]) -> Test:
        return (BulkTest if reader.has_bulk else Test)(reader.fields, reader.size, arguments, reader.lengths)


def _require_plain(arguments: object) -> None:
    try:
        pickle.dumps(arguments)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise TypeError(f"read() must return plain data, such as numbers and lists: {error}") from None


class Replay:
    """A supplier of recorded values, by name. Each is fitted to the bounds and lengths that it has in this run."""

    exact = False

    def __init__(self, record: Sequence[Recorded], filler: Supplier | None = None) -> None:
        """`filler` supplies what the record lacks. By default, that is as plain as can be."""
        self._queues: dict[str, deque[Recorded]] = defaultdict(deque)
        for recorded in record:
            self._queues[recorded.name].append(recorded)
        self._filler = filler or PlainSupplier()
        # A changed size may make the test larger than its record, but not without limit.
        self.most_size = filler.most_size if filler else 4 * sum(len(each.cells) for each in record) + 200_000

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if not (queue := self._queues[name]):
            return self._filler.cells(name, kind, starts_line)
        old = queue.popleft()
        if old.shape == kind.shape and len(old.cells) == kind.count and not kind.objection(old.cells):
            return old.cells
        cells = kind.mended(old, partial(self._filler.cells, name, kind, starts_line))
        if len(cells) != kind.count or kind.objection(cells):
            raise Impossible("cannot be mended")
        return cells


class _Repeat:
    """A supplier of exactly the values of an earlier run."""

    most_size, exact = MOST_READ, True

    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = iter(fields)

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        field = next(self._fields, None)
        if field is None or field.name != name:
            raise Impossible("was not read before")
        return field.cells
