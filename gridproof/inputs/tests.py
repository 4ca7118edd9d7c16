"""A test: the values that one run of a `read` function read."""

import marshal
import pickle
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import starmap
from typing import Any, NamedTuple, Self

from gridproof.core.inputs import Simplicity
from gridproof.inputs.grids.space import board_simplicity
from gridproof.inputs.kinds.grids import Grid, SymbolicGrid
from gridproof.inputs.kinds.kind import Cells, Kind, Recorded, Scanner
from gridproof.inputs.kinds.numbers import Length, Scalar
from gridproof.inputs.kinds.queries import Queries

HIDDEN = "hidden "  # Starts the name of a value that is not written.


class Field(NamedTuple):
    """One named value of a test."""

    name: str
    kind: Kind
    cells: Cells
    starts_line: bool

    @property
    def recorded(self) -> Recorded:
        return Recorded(self.name, self.kind.shape, self.cells)


def _fingerprint(key: tuple[Cells, ...]) -> int:
    """Return a hash by which a search can skip repeats. Python's own is the same for -1 and -2, and for 1 and 2^61."""
    written = marshal.dumps(key, 2)  # Later versions also write which objects are shared.
    return int.from_bytes(blake2b(written, digest_size=7).digest())


class Test:
    """The values of one test. Two tests are equal if their values are."""

    __test__ = False

    def __init__(self, fields: list[Field], size: int, arguments: tuple[Any, ...], lengths: dict[str, int]) -> None:
        self.fields = fields
        self.size = size
        self._arguments = arguments
        self.lengths = lengths
        self.key = tuple([field.cells for field in fields])
        self._hash = _fingerprint(self.key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Test) and self.key == other.key

    def __repr__(self) -> str:
        return f"Test({self.text[:200]!r})"

    @property
    def arguments(self) -> tuple[Any, ...]:
        """A fresh copy of what `read` returned."""
        arguments: tuple[Any, ...] = pickle.loads(pickle.dumps(self._arguments))
        return arguments

    @cached_property
    def weight(self) -> int:
        """How far the values are from the plainest."""
        return sum([field.kind.weight(field.cells) for field in self.fields])

    @property
    def simplicity(self) -> Simplicity:
        return Simplicity(self.size, self.weight, self.key)

    @property
    def text(self) -> str:
        """The test as the judge writes it."""
        lines: list[list[str]] = []
        for name, kind, cells, starts_line in self.fields:
            if not (isinstance(kind, Length) or name.startswith(HIDDEN)) and (cells or not kind.whole_lines):
                if starts_line:
                    lines.append([])
                if cells:
                    lines[-1].append(kind.text(cells))
        return "".join([" ".join(line) + "\n" for line in lines])

    @property
    def values(self) -> dict[str, Any]:
        """The values by name. A name that is read several times has a list."""
        counts = Counter(field.name for field in self.fields)
        values: dict[str, Any] = {}
        for name, kind, cells, _ in self.fields:
            if not name or isinstance(kind, Length) or name.startswith(HIDDEN):
                continue
            if counts[name] > 1:
                values.setdefault(name, []).append(kind.value(cells))
            else:
                values[name] = kind.value(cells)
        return values

    @property
    def grids(self) -> dict[str, Any]:
        return {name: kind.value(cells) for name, kind, cells, _ in self.fields if isinstance(kind, Grid) and cells}

    @property
    def record(self) -> list[Recorded]:
        """The values without their bounds, to be edited and replayed."""
        return [field.recorded for field in self.fields]


class BulkTest(Test):
    """A large test whose queries were drawn in bulk. Its fields are split into single values only if it is edited."""

    def __init__(self, fields: list[Field], size: int, arguments: tuple[Any, ...], lengths: dict[str, int]) -> None:
        super().__init__(fields, size, arguments, lengths)
        self._whole = Test(vars(self).pop("fields"), size, arguments, lengths)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Test) and self.size == other.size and self.text == other.text)

    @cached_property
    def fields(self) -> list[Field]:  # type: ignore[override]
        fields: list[Field] = []
        for field in self._whole.fields:
            name, kind, cells, _ = field
            fields += starmap(Field, kind.one_by_one(name, cells)) if isinstance(kind, Queries) else [field]
        return fields

    @property
    def weight(self) -> int:
        return self._whole.weight

    @property
    def text(self) -> str:
        return self._whole.text


class BoardTest(tuple[str, ...], Test):
    """A test that is one board. It is the tuple of its rows, so it is cheap to make, and its size is its area."""

    def __new__(cls, rows: Iterable[str], symbols: str) -> Self:
        return tuple.__new__(cls, rows)

    def __init__(self, rows: Iterable[str], symbols: str) -> None:
        """The first of `symbols` is the background."""
        height, width = len(self), len(self[0])
        self.symbols = symbols
        self.size = height * width
        self.lengths = _sides(height, width)

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[str, ...], str]]:
        return type(self), (tuple(self), self.symbols)

    @cached_property
    def fields(self) -> list[Field]:  # type: ignore[override]
        """The fields, worked out only when they are asked for. The bounds of each side are the side itself."""
        grid = SymbolicGrid(len(self), len(self[0]), self.symbols, spaced=False, once="")
        sides = [Field(name, Scalar(side, side), (side,), name == "rows") for name, side in self.lengths.items()]
        return [*sides, Field("board", grid, grid.scan(Scanner.of(list(self))), True)]

    @cached_property
    def key(self) -> tuple[Cells, ...]:  # type: ignore[override]
        return tuple([field.cells for field in self.fields])

    @property
    def arguments(self) -> tuple[Any, ...]:
        return (list(self),)

    @property
    def weight(self) -> int:
        """The number of cells that are not background."""
        return self.size - "".join(self).count(self.symbols[0])

    @property
    def simplicity(self) -> Simplicity:
        return board_simplicity(self, self.symbols[0])

    @property
    def text(self) -> str:
        return f"{len(self)} {len(self[0])}\n" + "\n".join(self) + "\n"

    @property
    def grids(self) -> dict[str, Any]:
        return {"board": self}


@lru_cache(maxsize=4096)
def _sides(rows: int, columns: int) -> dict[str, int]:
    return {"rows": rows, "columns": columns}


def opening_words(fields: Sequence[Field], count: int) -> list[str]:
    """Return the first `count` words that these fields are written as."""
    texts = (kind.text(cells) for _, kind, cells, _ in fields if not isinstance(kind, Length))
    return " ".join(texts).split(maxsplit=count)[:count]


def is_integer(kind: Kind) -> bool:
    return isinstance(kind, Scalar) and not kind.places
