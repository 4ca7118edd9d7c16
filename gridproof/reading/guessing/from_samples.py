"""Guessing an input that is read as text.

Its layout comes from a format block, or else from the samples. The words that the layout finds in the samples then give
the parts of the guess.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from gridproof.core.errors import InputError
from gridproof.reading.guessing import invariants
from gridproof.reading.guessing.blocks import Shown, form_labels, layouts_shown
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.layout import (
    TESTS,
    Count,
    Inline,
    Item,
    Label,
    Layout,
    LayoutReading,
    Lines,
    PlainLine,
    Repeat,
    Slot,
    Typed,
    lines_of,
    natural,
)
from gridproof.reading.guessing.naming import Naming, naming
from gridproof.reading.guessing.parts import BLANK_LINE, NEWLINE, Alternatives, Loop, Part, Read
from gridproof.reading.guessing.search import SENTINEL, Found, best_layouts
from gridproof.reading.guessing.values import Observed, Value
from gridproof.reading.statements.introductions import Introductions, introductions_in
from gridproof.reading.statements.statement import Statement

MOST_WORDS = 50_000
_STUDIED_WORDS = 3000  # The layout is sought in the smallest samples, and then checked on the rest.
_MOST_STUDIED = 8
_TIE = 0.09  # Layouts whose surprises differ by no more than this fit equally well.
# A statement can speak for a layout that is this much more surprising than the best.
_SLACK_IF_INTRODUCED = 9
_SLACK_IF_ONLY_MENTIONED = 3
_AGREES_ON_TESTS = 8  # The fit that a layout gains by having several tests just if the statement does.
_MOST_NAMED = 30
_MOST_TEXT_LINES = 3


class NoLayout(InputError):
    """No layout fits all the samples."""


def guesses(samples: Sequence[str], answer_lines: Sequence[int | None], statement: Statement) -> list[Guess]:
    """Return the best guess, and any that fit as well but take their lengths from other values. Raises NoLayout."""
    lines = list(map(lines_of, samples))
    said = introductions_in(statement)
    most = max(sum(map(len, each)) for each in lines)
    if most > MOST_WORDS:
        raise InputError(f"a sample has {most:,} words, and the limit is {MOST_WORDS:,}; give smaller ones")
    if shown := from_block(lines, statement):
        return [_inferred(*shown, samples, said)]
    try:
        named = [_named(found, lines, statement, said) for found in _searched(lines, answer_lines, said)]
    except NoLayout:
        if statement.whole and len(set(map(len, lines))) == 1 and len(lines[0]) <= _MOST_TEXT_LINES:
            return [_as_text(samples)]
        raise
    named.sort(key=lambda each: each[0].surprise - each[1].fit)
    best, best_names = named[0]
    rivals: dict[frozenset[Slot], tuple[Found, Naming]] = {}
    for found, names in named:
        is_close = found.surprise - names.fit <= best.surprise - best_names.fit + _TIE
        if is_close and (found.layout.has_tests, found.layout.end) == (best.layout.has_tests, best.layout.end):
            rivals.setdefault(found.sizes, (found, names))
    guessed = [_inferred(found, names.labels, samples, said) for found, names in rivals.values()]
    if statement.blocks and len(" ".join(statement.blocks[0]).split()) > 1:
        for guess in guessed:
            guess.doubts.append(f"The format {' / '.join(statement.blocks[0])} was not matched to the samples.")
    return guessed


def from_block(samples: Sequence[Lines], statement: Statement) -> tuple[Found, dict[Slot, Label]] | None:
    """Return the layout that the statement's format block shows, with its labels, if all the samples have it."""
    shown = list(layouts_shown(statement.blocks, statement.forms)) if statement.blocks else []
    # A block may show one of several tests, which go on to a sentinel or to the end of the file.
    last = " ".join(samples[0][-1])
    ends = []
    if SENTINEL.fullmatch(last):
        ends.append(last)
    if introductions_in(statement).has_end:
        ends.append("")
    shown += [
        Shown(Layout(each.items, True, end), labels) for end in ends for each, labels in shown if not each.has_tests
    ]
    for layout, labels in shown:
        reading = LayoutReading.of(layout, samples)
        counted = {slot: label.length for slot, label in labels.items() if label.length}
        if reading and all(
            len(each.words[0]) == length.of(each.known)
            for slot, length in counted.items()
            for each in reading.seen[slot]
        ):
            found = Found(0, layout, reading, frozenset())
            found, forms = _with_forms(found, samples, statement.forms)
            return found, {**labels, **forms}
    return None


def _as_text(samples: Sequence[str]) -> Guess:
    """Guess that each line is free text."""
    parts: list[Part] = []
    for texts in zip(*([line.strip() for line in each.splitlines() if line.strip()] for each in samples), strict=True):
        read = invariants.word(Value([Observed((k,), {}, [text]) for k, text in enumerate(texts)], alone=True), None)
        read.method = "line"
        parts += [NEWLINE, read]
    return Guess(parts[1:], None, len(samples), doubts=["No layout fits the samples, so each line is taken for text."])


def _searched(samples: Sequence[Lines], answer_lines: Sequence[int | None], said: Introductions) -> Iterator[Found]:
    """Search for layouts that fit all the samples: first in the smallest samples, and then in all."""
    sizes = [sum(map(len, each)) for each in samples]
    order = sorted(range(len(samples)), key=sizes.__getitem__)
    answers = [*answer_lines, *[None] * len(samples)]
    few = [order[0], *(k for k in order[1:_MOST_STUDIED] if sizes[k] < _STUDIED_WORDS)]
    if said.lines or any(mention.rank is not None for mention in said.mentions):
        slack: float = _SLACK_IF_INTRODUCED
    else:
        slack = _SLACK_IF_ONLY_MENTIONED if said.mentions else _TIE
    for chosen in dict.fromkeys((tuple(few), tuple(order))):
        found = best_layouts([samples[k] for k in chosen], [answers[k] for k in chosen], slack, said.has_end)
        readings = [(each, LayoutReading.of(each.layout, samples)) for each in found[:_MOST_NAMED]]
        if fitting := [each._replace(reading=reading) for each, reading in readings if reading]:
            return iter(fitting)
    raise NoLayout("no layout of counts, rows and lists fits all the samples")


def _named(found: Found, samples: Sequence[Lines], statement: Statement, said: Introductions) -> tuple[Found, Naming]:
    """Give a layout the statement's types of query and its names, and say how well they fit."""
    found, given = _with_forms(found, samples, statement.forms)
    if not given and not any(mention.rank is not None for mention in said.mentions):
        found = _retyped(found, samples, [_typed_if_so(item, found) for item in found.layout.items]) or found
    names = naming(found, said, given)
    agrees = found.layout.end is not None if said.has_end else found.layout.has_tests == said.has_tests
    if agrees and (statement.whole or said.has_tests):
        names = names._replace(fit=names.fit + _AGREES_ON_TESTS)
    return found, names


def _retyped(found: Found, samples: Sequence[Lines], items: Sequence[Item]) -> Found | None:
    """Return the layout with these items in place of its own, or None if the samples do not have that."""
    layout = found.layout._replace(items=tuple(items))
    reading = found.reading if layout == found.layout else LayoutReading.of(layout, samples)
    return found._replace(layout=layout, reading=reading) if reading else None


def _with_forms(
    found: Found, samples: Sequence[Lines], forms: Sequence[Sequence[str]]
) -> tuple[Found, dict[Slot, Label]]:
    """Read by the stated forms of queries the last run of lines that all have one of them."""
    widths = {form[0]: len(form) - 1 for form in forms}
    if len(widths) < 2:
        return found, {}
    items = found.layout.items
    for at in reversed(range(len(items))):
        match items[at]:
            case Repeat(length, (Typed(place, ()) | PlainLine(place, _, None),)):
                typed = Repeat(length, (Typed(place, tuple(widths.items())),))
                if retyped := _retyped(found, samples, [*items[:at], typed, *items[at + 1 :]]):
                    return retyped, form_labels(place, forms)
    return found, {}


def _typed_if_so(item: Item, found: Found) -> Item:
    """Return rows of one width as typed queries, if their first words are few and they follow the data they ask about.

    Any other item is returned as it is.
    """
    if not isinstance(item, Repeat) or len(item.body) > 1 or item.count.formula == "{} - 1":
        return item
    line = item.body[0]
    if not isinstance(line, PlainLine) or line.count or line.width < 2:
        return item
    firsts, *others = [[each.words[0] for each in found.reading.seen[*line.place, k]] for k in range(line.width)]
    types = set(firsts)
    if not 1 < len(types) <= 3 or len(firsts) == len(types):
        return item
    enough = line.width > 2 or len(firsts) > 4  # A few pairs are more likely to be ranges.
    has_larger_numbers = any(natural(word) > 3 for column in others for word in column)
    are_numbered = enough and types <= {"0", "1", "2", "3"} and has_larger_numbers
    are_named = all(natural(kind) < 0 and not kind.lstrip("-")[:1].isdigit() for kind in types)
    follows_data = line.place[0] != 1 or (types == {"1", "2"} and line.width > 2 and len(firsts) > 4)
    if are_named or (are_numbered and follows_data):
        return Repeat(item.count, (Typed(line.place),))
    return item


def _inferred(found: Found, labels: Mapping[Slot, Label], samples: Sequence[str], said: Introductions) -> Guess:
    """Make a guess from a layout and the words that it finds in the samples."""
    layout, reading = found.layout, found.reading
    parts = _Inferrer(reading, labels, said).parts(layout.items, [], alone=True)
    if parts[0] == NEWLINE:
        parts = parts[1:]
    if not layout.has_tests:
        return Guess(parts, None, len(samples))
    if layout.is_counted and all(map(_blank_before, samples, reading.starts)):
        parts = [BLANK_LINE, *parts]
    tests = invariants.size([Observed((k,), {}, [str(len(starts))]) for k, starts in enumerate(reading.starts)])
    tests.name = labels[TESTS].name if TESTS in labels else ""
    if layout.is_counted:
        return Guess(parts, tests, len(samples))
    tests.low.seen = 1
    return Guess([Loop(Value([]), Count("{}", (tests,)), parts, layout.end)], None, len(samples))


def _blank_before(text: str, starts: Sequence[int]) -> bool:
    """Return whether a blank line comes before each test of a sample."""
    lines = text.splitlines()
    written = [k for k, line in enumerate(lines) if line.strip()]
    return all(not lines[written[start] - 1].strip() for start in starts)


class _Inferrer:
    """Makes the parts of a guess from the items of a layout."""

    def __init__(self, reading: LayoutReading, labels: Mapping[Slot, Label], said: Introductions) -> None:
        self._reading = reading
        self._labels = labels
        self._said = said
        self._values: dict[Slot, Value] = {}
        lengths = [
            *(length for _, length in reading.lengths),
            *(each.length for each in labels.values() if each.length),
        ]
        self._sizes = {slot for length in lengths for slot in length.variables}
        self._listed: set[Value] = set()

    def parts(self, items: Sequence[Item], earlier: list[Value], alone: bool, inline: bool = False) -> list[Part]:
        """Return the parts for these items, and add their lone values to `earlier`.

        With `alone` they occur once in a test, and with `inline` they share a line.
        """
        parts: list[Part] = []
        for item in items:
            match item:
                case Repeat():
                    parts += self._repeat(item, earlier, inline)
                case Inline():
                    parts += [NEWLINE, *self.parts(item.body, earlier, alone, inline=True)]
                case Typed():
                    parts += [NEWLINE, self._cases(item, earlier)]
                case PlainLine():
                    if not inline:
                        parts.append(NEWLINE)
                    parts += self._line(item, earlier, alone)
        return parts

    def _value(self, slot: Slot, alone: bool = False) -> Value:
        observed = [Observed(each.turn, self._known(each.known), each.words) for each in self._reading.seen[slot]]
        label = self._labels.get(slot, Label(""))
        name = "" if label.name.isdecimal() else label.name
        value = self._values[slot] = Value(observed, alone, name, first=label.first)
        value.numeric = False if label.length else self._said.is_numeric(name)
        return value

    def _known(self, known: dict[Slot, int]) -> dict[Value, int]:
        return {self._values[slot]: number for slot, number in known.items() if slot in self._values and number >= 0}

    def _count(self, length: Count) -> Count:
        return length._replace(variables=tuple(self._values[slot] for slot in length.variables))

    def _word_length(self, slot: Slot) -> Count | None:
        length = self._labels.get(slot, Label("")).length
        return length and self._count(length)

    def _scalars(self, place: Slot, width: int, earlier: list[Value], alone: bool) -> list[Read]:
        reads: list[Read] = []
        for slot in ((*place, index) for index in range(width)):
            value = self._value(slot, alone)
            beside = reads[-1].subject if reads else None
            if slot in self._sizes:
                value.is_size = True
                invariants.number(value, earlier, beside)
                value.is_size = False  # Or `as_size` would not widen it.
                value.as_size()
                reads.append(Read("int", value))
            else:
                reads.append(invariants.scalar(value, earlier, beside, self._word_length(slot)))
            self._fix_if_shown(value, slot)
            self._listed.update(each for length in reads[-1].lengths for each in length.variables)
            earlier.append(value)
        return reads

    def _fix_if_shown(self, value: Value, slot: Slot) -> None:
        """Fix a value if the format block shows it as a number, and all the samples have that number."""
        shown = self._labels.get(slot, Label("")).name
        if shown.isdecimal() and value.is_integer and set(value.words) == {shown}:
            value.state(int(shown), int(shown))

    def _cases(self, item: Typed, earlier: list[Value]) -> Alternatives:
        choice = self._value(item.place)
        widths = dict(sorted(self._reading.widths.get(item.place, dict(item.forms)).items()))
        choice.options = [int(kind) if natural(kind) >= 0 else kind for kind in widths] or [0]
        choice.symbols_stated = bool(item.forms)
        bodies = [self._scalars((*item.place, kind), width, list(earlier), False) for kind, width in widths.items()]
        return Alternatives(Read("choice", choice), dict(zip(choice.options, bodies, strict=False)))

    def _line(self, item: PlainLine, earlier: list[Value], alone: bool) -> list[Part]:
        parts: list[Part] = [*self._scalars(item.place, item.width, earlier, alone)]
        if not item.count:
            return parts
        value = self._value((*item.place, "array"))
        length = self._count(item.count)
        self._listed.update(length.variables)
        if value.looks_numeric():
            return [*parts, invariants.array(value, length, earlier)]
        invariants.sized(length)
        value.observed = [
            each._replace(turn=(*each.turn, k), words=[w]) for each in value.observed for k, w in enumerate(each.words)
        ]
        return [*parts, Loop(Value([]), length, [invariants.scalar(value, earlier)])]

    def _repeat(self, item: Repeat, earlier: list[Value], inline: bool) -> list[Part]:
        length = self._count(item.count)
        line = item.body[0]
        invariants.sized(length)
        if isinstance(line, PlainLine) and len(item.body) == 1 and (read := self._block(line, length, earlier, inline)):
            return [read]
        return [Loop(Value([]), length, self.parts(item.body, list(earlier), False, inline))]

    def _block(self, line: PlainLine, length: Count, earlier: list[Value], inline: bool) -> Read | None:
        """Read a repeated line as one grid, table or array. Return None if it needs a loop."""
        if line.count and not line.width:
            value = self._value((*line.place, "array"))
            if value.looks_numeric() and not any("." in word for word in value.words):
                return invariants.int_grid(value, length, self._count(line.count))
            single = all(len(word) == 1 for word in value.words)
            return invariants.grid(value, length, self._count(line.count), spaced=True) if single else None
        slots = [(*line.place, index) for index in range(line.width)]
        if line.count or self._sizes & set(slots):
            return None
        columns = list(map(self._value, slots))
        widths = [
            self._word_length(s) or invariants.word_length(c, earlier) for s, c in zip(slots, columns, strict=True)
        ]
        if line.width == 1 and not widths[0] and not columns[0].looks_numeric():
            sizes = set(map(len, columns[0].words))
            is_fixed = (
                len(sizes) == 1 < min(sizes) and len(columns[0].words) > 3 and columns[0].name not in self._said.limits
            )
            if is_fixed:
                widths = [Count(str(min(sizes)))]
        if line.width == 1 and widths[0] and not inline:
            return invariants.grid(columns[0], length, widths[0])
        if any(widths) or not all(each.looks_numeric() and "." not in "".join(each.words) for each in columns):
            return None
        if line.width > 1:
            read = invariants.table(Value([]), columns, length, earlier, self._listed)
            for column, slot in zip(columns, slots, strict=True):
                self._fix_if_shown(column, slot)
            return read
        self._listed.update(length.variables)
        groups = [list(group) for _, group in groupby(columns[0].observed, lambda each: each.turn[:-1])]
        columns[0].observed = [
            Observed(rows[0].turn[:-1], rows[0].known, [each.words[0] for each in rows]) for rows in groups
        ]
        return invariants.array(columns[0], length, earlier, column=not inline)
