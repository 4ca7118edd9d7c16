"""Kinds for numbers, alone or in a list."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from gridproof.inputs.kinds import attacks, sequences
from gridproof.inputs.kinds.kind import Cells, Flaw, Impossible, Kind, Recorded, Scanner
from gridproof.inputs.style import Bounds, Style

_DECIMAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]{0,400})(?:\.([0-9]*?)0*)?")


class Numeric(Kind):
    """A kind that is written as numbers. A decimal is held as its value times 10 to the power of `places`."""

    places = 0
    is_trimmed = False  # A decimal is written without its last zeros.
    solvable: Sequence[bool] = (True,)

    def _set(self, bounds: Sequence[Bounds], places: int) -> None:
        for low, high in bounds:
            if low > high and self.count:
                raise Impossible(f"cannot be from {low} to {high}")
        self.bounds = bounds
        if places:
            self.places = places
            self.step = 10**places
            self.solvable = (False,)

    def scan(self, scanner: Scanner) -> Cells:
        if not self.places:
            return scanner.integers(self.count)
        cells = []
        for index, word in enumerate(scanner.take(self.count)):
            match = _DECIMAL.fullmatch(word)
            if not match or len(match[3] or "") > self.places:
                scanner.blamed += index
                raise Flaw(index, f"must be a number with at most {self.places} decimal places, not {word[:30]!r}")
            cells.append(int(match[1] + match[2] + (match[3] or "").ljust(self.places, "0")))
        return tuple(cells)

    def spelled(self, cell: int) -> str:
        if not self.places:
            return str(cell)
        whole, part = divmod(abs(cell), self.step)
        text = f"{'-' if cell < 0 else ''}{whole}.{part:0{self.places}}"
        return text.rstrip("0").rstrip(".") if self.is_trimmed else text

    def _numbers(self, cells: Cells) -> Sequence[float]:
        return [cell / self.step for cell in cells] if self.places else cells

    def _lines(self, cells: Cells, width: int) -> str:
        """Write the cells, `width` to a line."""
        words = map(self.spelled if self.places else str, cells)
        return " ".join(words) if width >= len(cells) else "\n".join(map(" ".join, zip(*[words] * width, strict=True)))


class Scalar(Numeric):
    """One number."""

    def __init__(self, low: int, high: int, places: int = 0, is_trimmed: bool = False) -> None:
        self._set(((low, high),), places)
        self.is_trimmed = is_trimmed

    def draw(self, style: Style) -> Cells:
        if style.attack == attacks.FAR_ENDS:
            return (style.far_end(self.bounds[0]),)
        if self.places and style.rng.random() < 0.5:
            low, high = self.bounds[0]
            if (least := -(-low // self.step)) <= high // self.step:
                return (style.number((least, high // self.step)) * self.step,)
        return (style.number(self.bounds[0]),)

    def value(self, cells: Cells) -> float:
        return cells[0] / self.step if self.places else cells[0]

    def text(self, cells: Cells) -> str:
        return self.spelled(cells[0])


class Length(Scalar):
    """The length of the word that follows. It is not written in the input."""

    size = 0

    def scan(self, scanner: Scanner) -> Cells:
        scanner.blamed = scanner.at
        return (len(scanner.peek()),)


class Turns(Length):
    """The number of turns of a loop that runs until the input ends. It is not written in the input."""


class Array(Numeric):
    """A list of numbers, which may have to be different, or sorted."""

    def __init__(
        self, count: int, bounds: Bounds, distinct: bool = False, order: int = 0, column: bool = False, places: int = 0
    ) -> None:
        """`order` is 1 for ascending and -1 for descending. With `column`, each value has its own line."""
        self.shape, self.count, self.size = (count,), count, count
        self.distinct, self.order, self.whole_lines = distinct, order, column
        self._set((bounds,), places)
        if distinct and count > max(bounds[1] - bounds[0] + 1, 0):
            raise Impossible(f"cannot have {count:,} different values from {bounds[0]} to {bounds[1]}")

    def draw(self, style: Style) -> Cells:
        low, high = self.bounds[0]
        # A narrow window would leave only ties.
        if self.distinct and high - low < 2 * self.count and not (style.plain or style.attack):
            values = (
                style.pattern(sequences.PATTERNS, self.count)(style.rng, self.count, 0, 2**30) if self.count else []
            )
            order = ranks(values)
            chosen = range(low, high + 1)
            if len(chosen) > self.count:
                return self._ordered(list(map(sorted(style.rng.sample(chosen, self.count)).__getitem__, order)))
            return self._ordered([low + rank for rank in order])
        return self._constrained(sequences.drawn(style, self.count, self.bounds[0]))

    def mended(self, old: Recorded, filler: Callable[[], Cells]) -> Cells:
        cells = old.cells[: self.count]
        if len(cells) < self.count:
            cells += filler()[len(cells) :]
        return self._constrained(list(cells if self.distinct else self.clamped(cells)))

    def _constrained(self, values: list[int]) -> Cells:
        return self._ordered(sequences.spread(values, *self.bounds[0]) if self.distinct else values)

    def _ordered(self, values: list[int]) -> Cells:
        return tuple(sorted(values, reverse=self.order < 0) if self.order else values)

    def flaw(self, cells: Cells) -> Flaw | None:
        if self.order and self._ordered(list(cells)) != cells:
            index = next(k for k, (a, b) in enumerate(pairwise(cells), 1) if (b - a) * self.order < 0)
            way = "less" if self.order > 0 else "more"
            return Flaw(index, f"is {self.spelled(cells[index])}, {way} than the one before, but they must be sorted")
        if self.distinct and (index := first_repeat(cells)):
            return Flaw(index, f"is {self.spelled(cells[index])} again, but they must all be different")
        return None

    def ties(self, cells: Sequence[Any], index: int) -> Iterator[Any]:
        if self.order:
            for before, after in pairwise(cells[max(index - 1, 0) : index + 2]):
                yield (after - before) * self.order >= (1 if self.distinct else 0)
        elif self.distinct and len(cells) <= 200:
            yield from (cells[index] != other for k, other in enumerate(cells) if k != index)

    def value(self, cells: Cells) -> list[float]:
        return list(self._numbers(cells))

    def text(self, cells: Cells) -> str:
        return self._lines(cells, 1 if self.whole_lines else self.count)


def first_repeat(items: Sequence[object]) -> int:
    """Return the index of the first item that is equal to an earlier one, or 0 if there is none."""
    if len(set(items)) == len(items):
        return 0
    first: dict[object, int] = {}
    return next(index for index, item in enumerate(items) if first.setdefault(item, index) != index)


def ranks(values: Sequence[int]) -> list[int]:
    """Return the place that each value would have if they were sorted."""
    places = [0] * len(values)
    for rank, index in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        places[index] = rank
    return places
