"""Keeps large tests, answers and files on disk, so that a suite of them needs the memory of only one."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from gridproof.inputs.kinds.kind import Cells
from gridproof.inputs.tests import BulkTest, Field, Test

V = TypeVar("V")

_MOST_HELD_BYTES = 2**18
_MOST_HELD_VALUES = 20_000


class _Spool:
    """A temporary file with no name. It is gone once nothing that it holds is needed, or the process ends."""

    def __init__(self) -> None:
        self.descriptor, path = tempfile.mkstemp(prefix="gridproof-")
        os.unlink(path)
        weakref.finalize(self, os.close, self.descriptor)


# One for each process, since a forked worker may read its parent's but must not add to it.
_spools: weakref.WeakValueDictionary[int, _Spool] = weakref.WeakValueDictionary()


class SpooledBytes:
    """Bytes that are kept on disk. `bytes(...)` reads them."""

    def __init__(self, data: bytes) -> None:
        self._spool = _spools.get(os.getpid()) or _Spool()
        _spools[os.getpid()] = self._spool
        self._length = len(data)
        with open(self._spool.descriptor, "ab", closefd=False) as file:
            self._start = file.tell()
            file.write(data)

    def __len__(self) -> int:
        return self._length

    def __bytes__(self) -> bytes:
        return os.pread(self._spool.descriptor, self._length, self._start)


Content = bytes | SpooledBytes


def spooled_bytes(data: bytes) -> Content:
    """Return the bytes, or a stand-in on disk if they are many."""
    return SpooledBytes(data) if len(data) > _MOST_HELD_BYTES else data


def spooled_items(items: Sequence[V]) -> Sequence[V]:
    """Return the items, or a stand-in on disk if they are large."""
    data = pickle.dumps(items)
    return _SpooledItems(SpooledBytes(data), len(items)) if len(data) > _MOST_HELD_BYTES else items


def spooled_test(test: Any) -> Any:
    """Return the test, or a stand-in on disk if it is large. A board is compact already."""
    return _SpooledTest(test) if type(test) in (Test, BulkTest) and test.size > _MOST_HELD_VALUES else test


@lru_cache(maxsize=1)
def _loaded(data: SpooledBytes) -> Any:
    """Unpickle the data. The last result is remembered, since one test is mostly asked for several times in a row."""
    return pickle.loads(bytes(data))


class _SpooledItems(Sequence[V], Generic[V]):
    """A sequence whose items are read from disk when they are needed."""

    def __init__(self, data: SpooledBytes, count: int) -> None:
        self._data, self._count = data, count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return _loaded(self._data)[index]

    def __iter__(self) -> Iterator[V]:
        yield from _loaded(self._data)


class _SpooledTest(Test):
    """A test whose values are read from disk when they are needed."""

    def __init__(self, test: Test) -> None:
        self.size, self.lengths, self._hash = test.size, test.lengths, hash(test)
        self._spooled_fields = SpooledBytes(pickle.dumps(test.fields))
        self._spooled_arguments = SpooledBytes(pickle.dumps(test._arguments))
        self._spooled_text = SpooledBytes(test.text.encode())

    __hash__ = Test.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Test) and hash(self) == hash(other) and self.key == other.key

    def __reduce__(self) -> tuple[type[Test], tuple[Any, ...]]:
        return Test, (self.fields, self.size, self.arguments, self.lengths)

    @property
    def fields(self) -> list[Field]:  # type: ignore[override]
        fields: list[Field] = _loaded(self._spooled_fields)
        return fields

    @property
    def text(self) -> str:
        return bytes(self._spooled_text).decode()

    @property
    def key(self) -> tuple[Cells, ...]:  # type: ignore[override]
        return tuple([field.cells for field in self.fields])

    @property
    def arguments(self) -> tuple[Any, ...]:
        arguments: tuple[Any, ...] = pickle.loads(bytes(self._spooled_arguments))
        return arguments
