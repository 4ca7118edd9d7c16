"""A layout says which lines an input has, and how many words each holds. It says nothing of their values."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from gridproof.inputs.guessing.counts import Count

Slot: TypeAlias = tuple[int | str, ...]  # An item's place, then a word's place in it.
Lines: TypeAlias = Sequence[Sequence[str]]
Known: TypeAlias = dict[Slot, int]

_MOST_TYPES = 6


@dataclass(frozen=True)
class Line:
    """`width` words of their own, and then, if there is a `count`, an array of so many."""

    place: Slot
    width: int
    count: Count | None = None


@dataclass(frozen=True)
class Typed:
    """A line whose first word says what the others are."""

    place: Slot


@dataclass(frozen=True)
class Repeat:
    count: Count
    body: tuple[Line | Typed, ...]


Item: TypeAlias = Line | Typed | Repeat


class Layout(NamedTuple):
    items: tuple[Item, ...]
    has_tests: bool = False  # The first line gives the number of tests, and `items` are those of one.


class Seen(NamedTuple):
    """One occurrence of a value or an array."""

    test: int
    known: Known  # The natural numbers read so far.
    words: Sequence[str]


class Reading:
    """What a layout finds in some samples."""

    def __init__(self) -> None:
        self.seen: dict[Slot, list[Seen]] = defaultdict(list)
        self.lengths: dict[tuple[int, Count], list[int]] = defaultdict(list)  # By the item, in every occurrence.
        self.widths: dict[Slot, dict[str, int]] = defaultdict(dict)  # Of each type of a typed line.
        self.starts: list[list[int]] = []  # For each sample, the line at which each test starts.
        self.tests = 0

    def sample(self, layout: Layout, lines: Lines) -> bool:
        """Whether it has the layout, with nothing left over."""
        tests = natural(lines[0][0]) if layout.has_tests and lines and len(lines[0]) == 1 else int(not layout.has_tests)
        at: int | None = int(layout.has_tests)
        self.starts.append([])
        for _ in range(tests if 0 < tests <= len(lines) else 0):
            if at is None:
                return False
            self.starts[-1].append(at)
            at = self.items(layout.items, lines, at, {})
            self.tests += 1
        return at == len(lines) and bool(self.starts[-1])

    def items(self, items: Sequence[Item], lines: Lines, at: int, known: Known) -> int | None:
        """The line after them, or None if they are not there."""
        for item in items:
            if isinstance(item, Repeat):
                end = self._repeat(item, lines, at, known)
            else:
                words = lines[at] if at < len(lines) else ()
                end = (
                    self._typed(item, words, at, known)
                    if isinstance(item, Typed)
                    else self._line(item, words, at, known)
                )
            if end is None:
                return None
            at = end
        return at

    def _repeat(self, item: Repeat, lines: Lines, at: int, known: Known) -> int | None:
        if not 0 <= (count := item.count.of(known)) <= len(lines) - at:
            return None
        self.lengths[id(item), item.count].append(count)
        for _ in range(count):
            if (end := self.items(item.body, lines, at, dict(known))) is None or end == at:
                return None
            at = end
        return at

    def _line(self, item: Line, words: Sequence[str], at: int, known: Known) -> int | None:
        if len(words) < item.width or (not item.count and len(words) != item.width):
            return None
        self._bind(item.place, words[: item.width], known)
        if not item.count:
            return at + 1
        count = item.count.of(known)
        absent = count == item.width == 0  # An empty array's line is blank, and blank lines are left out.
        if not absent and (count < 0 or len(words) != item.width + count):
            return None
        self.lengths[id(item), item.count].append(count)
        self.seen[*item.place, "array"].append(Seen(self.tests, dict(known), () if absent else words[item.width :]))
        return at + (not absent)

    def _typed(self, item: Typed, words: Sequence[str], at: int, known: Known) -> int | None:
        widths = self.widths[item.place]
        if not words or widths.setdefault(words[0], len(words) - 1) != len(words) - 1 or len(widths) > _MOST_TYPES:
            return None
        self._bind((*item.place, words[0]), words[1:], known)
        self.seen[item.place].append(Seen(self.tests, known, words[:1]))
        return at + 1

    def _bind(self, place: Slot, words: Sequence[str], known: Known) -> None:
        for index, word in enumerate(words):
            self.seen[*place, index].append(Seen(self.tests, known, (word,)))
            known[*place, index] = natural(word)


def natural(word: str) -> int:
    """Its value, or -1."""
    return int(word) if word.isascii() and word.isdigit() and len(word) < 20 and (word[0] != "0" or word == "0") else -1


def lines_of(text: str) -> list[list[str]]:
    return [words for line in text.splitlines() if (words := line.split())]
