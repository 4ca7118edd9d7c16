"""One test of a described problem."""

import pickle
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gridproof.inputs.described.kinds.grids import Grid
from gridproof.inputs.described.kinds.kind import Cells, Kind, Recorded
from gridproof.inputs.described.kinds.numbers import Length, Scalar


class Field(NamedTuple):
    name: str
    kind: Kind
    cells: Cells
    starts_line: bool

    @property
    def recorded(self) -> Recorded:
        return Recorded(self.name, self.kind.shape, self.cells)


class Test:
    """Equal to another if it is written the same."""

    __test__ = False

    def __init__(self, fields: list[Field], size: int, arguments: tuple[Any, ...], lengths: dict[str, int]) -> None:
        self.fields, self.size, self._arguments, self.lengths = fields, size, arguments, lengths
        self.key = tuple([field.cells for field in fields])
        self._hash = hash(self.key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Test) and self.key == other.key

    def __repr__(self) -> str:
        return f"Test({self.text[:200]!r})"

    @property
    def arguments(self) -> tuple[Any, ...]:
        """A fresh copy of what the description returned."""
        arguments: tuple[Any, ...] = pickle.loads(pickle.dumps(self._arguments))
        return arguments

    @cached_property
    def weight(self) -> int:
        return sum([field.kind.weight(field.cells) for field in self.fields])

    @property
    def text(self) -> str:
        lines: list[list[str]] = []
        for _, kind, cells, starts_line in self.fields:
            if not isinstance(kind, Length) and (cells or not kind.whole_lines):
                if starts_line:
                    lines.append([])
                if cells:
                    lines[-1].append(kind.text(cells))
        return "".join([" ".join(line) + "\n" for line in lines])

    @property
    def values(self) -> dict[str, Any]:
        """By name. A name that is read several times has a list."""
        counts = Counter(field.name for field in self.fields)
        values: dict[str, Any] = {}
        for name, kind, cells, _ in self.fields:
            if not name or isinstance(kind, Length):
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
        return [field.recorded for field in self.fields]


def opening_words(fields: Sequence[Field], count: int) -> list[str]:
    """The first words that these fields are written as."""
    texts = (kind.text(cells) for _, kind, cells, _ in fields if not isinstance(kind, Length))
    return " ".join(texts).split(maxsplit=count)[:count]


def is_integer(kind: Kind) -> bool:
    return isinstance(kind, Scalar) and not kind.places
