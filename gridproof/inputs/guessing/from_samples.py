"""A guess for an input that is read as text."""

from collections.abc import Sequence
from itertools import groupby

from gridproof.core.errors import InputError
from gridproof.inputs.guessing import invariants
from gridproof.inputs.guessing.counts import Count
from gridproof.inputs.guessing.guess import Guess
from gridproof.inputs.guessing.layout import Item, Line, Reading, Repeat, Slot, Typed, lines_of, natural
from gridproof.inputs.guessing.parts import BLANK_LINE, NEWLINE, Cases, Loop, Part, Read
from gridproof.inputs.guessing.search import Found, best_layouts
from gridproof.inputs.guessing.values import Observed, Value

MOST_WORDS = 50_000
_STUDIED_WORDS = 3000  # The layout is sought in the smallest samples, and then checked on the rest.


class NoLayout(InputError):
    pass


def guesses(samples: Sequence[str], answer_lines: Sequence[int | None] = ()) -> list[Guess]:
    """The best guess, and any others that fit as well. Raises NoLayout."""
    lines = list(map(lines_of, samples))
    sizes = [sum(map(len, each)) for each in lines]
    if max(sizes) > MOST_WORDS:
        raise InputError(f"a sample has {max(sizes):,} words, and the limit is {MOST_WORDS:,}; give smaller ones")
    order = sorted(range(len(samples)), key=sizes.__getitem__)
    answers = [*answer_lines, *[None] * len(samples)]
    few = [k for rank, k in enumerate(order) if rank == 0 or (rank < 8 and sizes[k] < _STUDIED_WORDS)]
    for chosen in dict.fromkeys((tuple(few), tuple(order))):
        found = best_layouts([lines[k] for k in chosen], [answers[k] for k in chosen])
        readings = [(each, Reading()) for each in found]
        fitting = [each._replace(reading=r) for each, r in readings if all(r.sample(each.layout, one) for one in lines)]
        if fitting:
            return [_guess(each, samples) for each in fitting]
    raise NoLayout("no layout of counts, rows and lists fits all the samples")


def _guess(found: Found, samples: Sequence[str]) -> Guess:
    lines = list(map(lines_of, samples))
    layout = found.layout._replace(items=tuple(_typed_if_so(item, found) for item in found.layout.items))
    reading = Reading()
    if not all(reading.sample(layout, each) for each in lines):
        layout, reading = found.layout, found.reading
    parts = _Inferrer(reading).parts(layout.items)
    if layout.has_tests and all(map(_blank_before, samples, reading.starts)):
        parts = [BLANK_LINE, *parts]
    tests = [Observed(k, {}, [str(len(starts))]) for k, starts in enumerate(reading.starts)]
    return Guess(parts, invariants.size(tests) if layout.has_tests else None, len(samples))


def _blank_before(text: str, starts: Sequence[int]) -> bool:
    lines = text.splitlines()
    written = [k for k, line in enumerate(lines) if line.strip()]
    return all(not lines[written[start] - 1].strip() for start in starts)


def _typed_if_so(item: Item, found: Found) -> Item:
    """Queries of one width are typed if their first words are few, and they follow the data that they ask about."""
    line = item.body[0] if isinstance(item, Repeat) else None
    if not isinstance(item, Repeat) or not isinstance(line, Line) or line.count or line.width < 2 or item.body[1:]:
        return item
    columns = [[each.words[0] for each in found.reading.seen[*line.place, k]] for k in range(line.width)]
    types = set(columns[0])
    enough = line.width > 2 or len(columns[0]) > 4  # A few pairs are more likely to be ranges.
    numbered = (
        enough and types <= {"0", "1", "2", "3"} and any(natural(word) > 3 for column in columns[1:] for word in column)
    )
    named = all(natural(kind) < 0 for kind in types) and not any(kind.lstrip("-")[:1].isdigit() for kind in types)
    if (
        1 < len(types) <= 3
        and len(columns[0]) > len(types)
        and (
            named
            or (numbered and (line.place[0] != 1 or (types == {"1", "2"} and line.width > 2 and len(columns[0]) > 4)))
        )
    ):
        return item if item.count.formula == "{} - 1" else Repeat(item.count, (Typed(line.place),))
    return item


class _Inferrer:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._values: dict[Slot, Value] = {}
        self._sizes = {slot for _, length in reading.lengths for slot in length.variables}
        self._listed: set[Value] = set()

    def parts(self, items: Sequence[Item]) -> list[Part]:
        parts: list[Part] = []
        earlier: list[Value] = []
        for item in items:
            parts += self._repeat(item, earlier) if isinstance(item, Repeat) else self._line(item, earlier, alone=True)
        return parts[1:] if parts[0] == NEWLINE else parts

    def _value(self, slot: Slot, alone: bool = False) -> Value:
        observed = [Observed(each.test, self._known(each.known), each.words) for each in self._reading.seen[slot]]
        self._values[slot] = Value(observed, alone)
        return self._values[slot]

    def _known(self, known: dict[Slot, int]) -> dict[Value, int]:
        return {self._values[slot]: number for slot, number in known.items() if slot in self._values and number >= 0}

    def _count(self, length: Count) -> Count:
        return length._replace(variables=tuple(self._values[slot] for slot in length.variables))

    def _scalars(self, place: Slot, width: int, earlier: list[Value], alone: bool) -> list[Read]:
        reads: list[Read] = []
        for index in range(width):
            value = self._value((*place, index), alone)
            if (*place, index) in self._sizes:
                value.is_size = True
                invariants.number(value, earlier, reads[-1].subject if reads else None)
                value.is_size = False
                value.as_size()
                reads.append(Read("int", value))
            else:
                reads.append(invariants.scalar(value, earlier, reads[-1].subject if reads else None))
            self._listed.update(each for length in reads[-1].lengths for each in length.variables)
            earlier.append(value)
        return reads

    def _line(self, item: Line | Typed, earlier: list[Value], alone: bool) -> list[Part]:
        if isinstance(item, Typed):
            choice, widths = self._value(item.place), dict(sorted(self._reading.widths[item.place].items()))
            choice.options = [int(kind) if natural(kind) >= 0 else kind for kind in widths]
            bodies = [self._scalars((*item.place, kind), width, list(earlier), False) for kind, width in widths.items()]
            return [NEWLINE, Cases(Read("choice", choice), dict(zip(choice.options, bodies, strict=True)))]
        parts: list[Part] = [NEWLINE, *self._scalars(item.place, item.width, earlier, alone)]
        if not item.count:
            return parts
        value, length = self._value((*item.place, "array")), self._count(item.count)
        self._listed.update(length.variables)
        if value.looks_numeric():
            return [*parts, invariants.array(value, length, earlier)]
        invariants.sized(length)
        return [*parts, Loop(Value([]), length, [invariants.scalar(value, earlier)])]

    def _repeat(self, item: Repeat, earlier: list[Value]) -> list[Part]:
        length, line = self._count(item.count), item.body[0]
        invariants.sized(length)
        if isinstance(line, Line) and not item.body[1:] and (read := self._block(line, length, earlier)):
            return [read]
        inner = list(earlier)
        return [Loop(Value([]), length, [part for each in item.body for part in self._line(each, inner, alone=False)])]

    def _block(self, line: Line, length: Count, earlier: list[Value]) -> Read | None:
        if line.count and not line.width:
            value = self._value((*line.place, "array"))
            if value.looks_numeric() and not any("." in word for word in value.words):
                return invariants.int_grid(value, length, self._count(line.count))
            single = all(len(word) == 1 for word in value.words)
            return invariants.grid(value, length, self._count(line.count), spaced=True) if single else None
        if line.count:
            return None
        columns = [self._value((*line.place, index)) for index in range(line.width)]
        widths = [invariants.word_length(column, earlier) for column in columns]
        if line.width == 1 and not widths[0] and not columns[0].looks_numeric():
            sizes = set(map(len, columns[0].words))
            widths = [Count(str(min(sizes)))] if len(sizes) == 1 < min(sizes) and len(columns[0].words) > 3 else widths
        if line.width == 1 and widths[0]:
            return invariants.grid(columns[0], length, widths[0])
        if any(widths) or not all(each.looks_numeric() and "." not in "".join(each.words) for each in columns):
            return None
        if line.width > 1:
            return invariants.table(Value([]), columns, length, earlier, self._listed)
        self._listed.update(length.variables)
        tests = [list(group) for _, group in groupby(columns[0].observed, lambda each: each.test)]
        whole = Value([rows[0]._replace(words=[each.words[0] for each in rows]) for rows in tests])
        return invariants.array(whole, length, earlier, column=True)
