"""The base class of every kind of value.

To add a kind:

1. Subclass `Kind`, or `Numeric` if each word of it is a plain number. Hold a value as a tuple of integers.
   In `__init__`, set `bounds`, and for more than one cell also `shape`, `count` and `size`. Raise `Impossible` if no
   value has the bounds and lengths asked for.
2. Write `draw`, `scan`, `value` and `text`. `Numeric` has a `scan` already.
3. If some cells within the bounds are not legal, write `flaw` to refuse them, and `mended` to put them right. Write
   `cut` if the items are not simply a list. Listing, mutating and shrinking then work unaided.
4. Add a method to `Reader` in `inputs/reader.py` that gives the kind to `_take`, and list it in docs/problem-files.md.

That is enough for every command. `prove` then tries the values one by one. To let Z3 cover them all at once, set
`solvable`, which suits only cells that are written as plain numbers. If the method takes lengths or bounds, also list
it in `SymbolicReader` (`inputs/unknowns.py`). If it takes `low` and `high`, add it to `_RANGED` in
`inputs/subtasks.py`, so that subtasks can narrow them.

`Array` in `numbers.py` is a typical kind, and `Choice` in `words.py` is the shortest.
"""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from gridproof.inputs.style import Bounds, Style, plainest


class Flaw(Exception):
    """What is wrong with one cell of a value, or with all of it if `index` is None."""

    def __init__(self, index: int | None, cause: str) -> None:
        self.index, self.cause = index, cause


_PIECE = 2**18  # So many characters are split into words at a time.
_SPACE = re.compile(r"\s")


def _pieces(text: str) -> Iterator[str]:
    """Yield the text in parts that end between words."""
    start = 0
    while start < len(text):
        space = _SPACE.search(text, start + _PIECE)
        end = space.end() if space else len(text)
        yield text[start:end]
        start = end


class Scanner:
    """The words of a text, and the place `at` of the next one.

    Words take many times the memory of their text, so it is split only as far as it is read.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._pieces = _pieces(text)
        self.words: list[str] = []  # Those that have been split off so far.
        self.at = 0
        self.blamed = 0  # The word that a Flaw from `scan` is about.
        self.has_met_end = False  # Whether more words were wanted than the text has.

    @staticmethod
    def of(words: list[str]) -> "Scanner":
        """Return a scanner of these words, all on one line."""
        scanner = Scanner("")
        scanner.words, scanner._line_ends = words, [len(words)]
        return scanner

    def has(self, count: int) -> bool:
        """Tell whether the text has at least so many words in all. If it does, they are now in `words`."""
        while len(self.words) < count:
            if not (piece := next(self._pieces, "")):
                self.has_met_end = True
                return False
            self.words += piece.split()
        return True

    def peek(self) -> str:
        return self.words[self.at] if self.at < len(self.words) or self.has(self.at + 1) else ""

    def is_at(self, end: list[str]) -> bool:
        """Tell whether the words `end` come next, or nothing does."""
        stop = self.at + len(end)
        return not self.peek() or (bool(end) and self.has(stop) and self.words[self.at : stop] == end)

    def take(self, count: int) -> list[str]:
        if self.at + count > len(self.words):
            self.has(self.at + count)
        words = self.words[self.at : self.at + count]
        self.blamed, self.at = self.at, self.at + len(words)
        if len(words) < count:
            self.blamed = self.at
            found = f" after {len(words):,} of its {count:,} values" if words else ""
            raise Flaw(None, f"is {'cut short' if words else 'missing'}: the input ends{found}")
        return words

    def rest_of_line(self) -> str:
        """Return the line that the next word is on, from that word, with its inner spaces as they are."""
        if not self.peek():
            return ""
        starts, lines = self._lines
        number = bisect_right(starts, self.at) - 1
        return lines[number].split(maxsplit=self.at - starts[number])[-1].strip()

    @cached_property
    def _lines(self) -> tuple[list[int], list[str]]:
        """The place of each line's first word, and the lines."""
        lines = self._text.split("\n")
        return list(accumulate((len(line.split()) for line in lines), initial=0)), lines

    def integers(self, count: int) -> tuple[int, ...]:
        words = self.take(count)
        try:
            if (joined := "".join(words)).isascii() and "_" not in joined:
                return tuple(map(int, words))
        except ValueError:
            pass
        index = next(k for k, word in enumerate(words) if not _is_integer(word))
        self.blamed += index
        raise Flaw(index, f"must be an integer, not {words[index][:30]!r}")

    @cached_property
    def _line_ends(self) -> list[int]:
        """How many words there are up to the end of each line, as far as the first line that is past `words`."""
        ends = [0]
        for piece in _pieces(self._text):
            first, *others = piece.split("\n")
            ends[-1] += len(first.split())
            for line in others:
                ends.append(ends[-1] + len(line.split()))
            if len(ends) > 1 and ends[-2] > len(self.words):
                break
        return ends

    def line_of(self, word: int) -> int:
        self.has(word + 1)
        return bisect_right(self._line_ends, max(min(word, len(self.words) - 1), 0)) + 1 if self.words else 1

    def line_span(self, word: int) -> range:
        """Return the places of the words on the same line as this one."""
        line = self.line_of(word) - 1
        return range(self._line_ends[line - 1] if line else 0, self._line_ends[line])


def _is_integer(word: str) -> bool:
    digits = word[1:] if word[0] in "+-" else word
    return digits.isascii() and digits.isdigit() and len(digits) <= 4300


Cells = tuple[int, ...]  # A value as a row of integers. These are not the places of a grid, which `Cell` names.
Shape = tuple[int, ...]


class Impossible(Exception):
    """Raised when no value has the bounds and the shape that were asked for."""


class Recorded(NamedTuple):
    """A value without the bounds that it had, so that it can be replayed under others."""

    name: str
    shape: Shape
    cells: Cells


class Kind(ABC):
    """The legal values at one place in a test, such as a list of n numbers from 1 to 100."""

    shape: Shape = ()  # Its lengths, such as (n,) for a list. Other values may set them.
    count = 1  # How many cells it has.
    size = 1  # How much it adds to the size of a test.
    bounds: Sequence[Bounds]  # The range of each column. The cells take them in turn, again and again.
    whole_lines = False  # Whether it starts a line, and ends one.
    solvable: Sequence[bool] = (False,)  # Like `bounds`: whether a cell is a number that a solver may choose.
    step = 1  # Small tests take multiples of this.

    @abstractmethod
    def draw(self, style: Style) -> Cells:
        """Return the cells of a random legal value."""

    @abstractmethod
    def scan(self, scanner: Scanner) -> Cells:
        """Read the cells from the words of an input. Raise Flaw if they cannot be read; bounds are checked later."""

    @abstractmethod
    def value(self, cells: Cells) -> Any:
        """Return the value as `read` gets it, such as a list or a string."""

    @abstractmethod
    def text(self, cells: Cells) -> str:
        """Return the value as the judge writes it, without a final newline."""

    def flaw(self, cells: Cells) -> Flaw | None:
        """Say what is wrong with cells that are within their bounds, if anything is."""
        return None

    def ties(self, cells: Sequence[Any], index: int) -> Iterator[Any]:
        """Yield the conditions that `flaw` puts on one cell, for a solver that may change it."""
        return iter(())

    def mended(self, old: Recorded, filler: Callable[[], Cells]) -> Cells:
        """Return cells that are near to `old` and, if that is easy, legal. `filler` gives a value to borrow from."""
        cells = old.cells[: self.count]
        if len(cells) < self.count:
            cells += filler()[len(cells) :]
        return self.clamped(cells)

    def settled(self, cells: Cells) -> Cells:
        """Return these cells, put right as far as that needs no new values."""
        return self.mended(Recorded("", self.shape, cells), lambda: cells)

    def cut(self, old: Recorded, axis: int, start: int, count: int) -> Recorded:
        """Return the value without `count` items from `start`, along the length `shape[axis]`."""
        width = len(self.bounds)
        return Recorded(
            old.name, (old.shape[0] - count,), old.cells[: start * width] + old.cells[(start + count) * width :]
        )

    def place(self, index: int) -> str:
        """Return the name of a cell, such as "[3]", to follow the value's name in a message. It counts from 1."""
        return f"[{index + 1}]" if self.shape else ""

    def spelled(self, cell: int) -> str:
        """Return one cell as a message shows it."""
        return str(cell)

    def objection(self, cells: Cells) -> Flaw | None:
        """Say why these cells are not legal, if they are not: one is out of bounds, or they have a flaw."""
        width = len(self.bounds)
        for column, (low, high) in enumerate(self.bounds):
            values = cells[column::width] if width > 1 else cells
            if values and (min(values) < low or max(values) > high):
                index = next(k for k, value in enumerate(values) if not low <= value <= high)
                limit = f"at least {self.spelled(low)}" if values[index] < low else f"at most {self.spelled(high)}"
                return Flaw(index * width + column, f"is {self.spelled(values[index])[:40]}, but must be {limit}")
        return self.flaw(cells)

    def clamped(self, cells: Cells) -> Cells:
        """Return the cells, each moved into its bounds."""
        bounds = [*self.bounds] * (len(cells) // len(self.bounds))
        return tuple(
            [low if v < low else high if v > high else v for v, (low, high) in zip(cells, bounds, strict=True)]
        )

    def weight(self, cells: Cells) -> int:
        """Return how far the cells are from the plainest. A negative number is a little further than its opposite."""
        total = 0
        width = len(self.bounds)
        for column, bounds in enumerate(self.bounds):
            values = cells[column::width]
            base = plainest(bounds)
            if bounds[0] >= 0:
                total += 2 * (sum(values) - base * len(values))
            else:
                total += sum([2 * (value - base) if value >= base else 2 * (base - value) + 1 for value in values])
        return total
