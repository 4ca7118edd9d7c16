"""Finding the least surprising layouts that all the samples have.

Each choice in a layout adds to its surprise, and the search always extends the least surprising beginning.
"""

import heapq
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from gridproof.reading.guessing.layout import (
    Count,
    Inline,
    Item,
    Known,
    Layout,
    LayoutReading,
    Lines,
    PlainLine,
    Repeat,
    Slot,
    Typed,
    counts,
    natural,
)

_MOST_SURPRISE = 26  # Beyond this, a layout only spells the samples out.
_MOST_STEPS = 260  # Not a time, so that the same samples always give the same guess.
_MOST_EFFORT = 300_000  # Lines read in all, which takes a few seconds.
_MOST_WAYS = 5  # How many beginnings may reach the same line. With slack a statement chooses among them, so more may.
_WIDEST = 8
_RECENT_VARIABLES = 7
SENTINEL = re.compile(r"0(?: 0)*|-1(?: -1)*|[#*.]|(?i:end)")
_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")

# The surprise of each choice. Only the proportions matter: each word of a plain line costs 1.
# For several tests in an input:
_COUNTED_TESTS = 2
_COUNTED_TESTS_IF_ALWAYS_ONE = 3.5
_COUNTED_TESTS_IF_UNLIKELY = 8
_SENTINEL_IF_NOT_STATED = 6
_END_OF_FILE = 2
_END_OF_FILE_IF_NOT_STATED = 7
# For a line:
_PLAIN_LINE = 2
_SHORT_CONSTANT_ARRAY = 0.6
_WORDS_BEFORE_ARRAY = 1.2
# For the count of an array or of rows:
_COUNT = 2.5
_PER_LATER_VARIABLE = 0.005
_VARIABLE_IN_USE = 0.03
# For rows:
_SHARE_OF_FORMULA = 0.7  # A formula is charged again at this rate, since rows are rarely counted by one.
_ROWS_BY_VARIABLE_IN_USE = 0.15  # In `n q`, the queries have a number of their own.
_SQUARE = 0.3
_SQUARE_WITH_SPARE_VARIABLE = 0.8  # A small square after `n m` is more likely a graph's edges.
_PER_COLUMN = 0.4
_ARRAY_IN_ROW = 0.3
_TYPED_ROW = 3
_LIST_WITHIN_ROW = 4.5
_ROW_WITH_ARRAY_BELOW = 3.5
# For what the samples show of a whole layout:
_NEVER_LONGER_THAN_ONE = 2.5
_SAME_LENGTH_PER_TEST = 0.6
_MOST_FOR_SAME_LENGTH = 1.5
_TYPE_SEEN_ONCE = 0.5
_NUMBERS_AMONG_WORDS = 2


class Found(NamedTuple):
    """A layout that all the samples have, with what it finds in them and the slots that are sizes."""

    surprise: float
    layout: Layout
    reading: LayoutReading
    sizes: frozenset[Slot]


class _Start(NamedTuple):
    """The beginning of a layout, read on the first test of each sample."""

    layout: Layout
    ends: tuple[int, ...]
    known: tuple[Known, ...]

    @property
    def used(self) -> frozenset[Slot]:
        """The variables that already count something."""
        lengths = [item.count for item in self.layout.items if isinstance(item, PlainLine | Repeat) and item.count]
        return frozenset(variable for length in lengths for variable in length.variables)

    @property
    def state(self) -> Hashable:
        """All that decides which items may come next."""
        return len(self.layout.items), self.ends, self.used, tuple(tuple(each.items()) for each in self.known)


def best_layouts(
    samples: Sequence[Lines], answer_lines: Sequence[int | None], slack: float, ends_are_likely: bool
) -> list[Found]:
    """Return the least surprising layout, and then the others that are within `slack` of it.

    `answer_lines` has the number of lines in each sample's output, where that is known.
    """
    order = count()  # This breaks ties in the queue.
    found: list[Found] = []
    reached: Counter[tuple[bool, str | None, tuple[int, ...]]] = Counter()
    # An entry is a beginning, and any item to add. Most are never taken, so the item is only read when its turn comes.
    queue: list[tuple[float, int, _Start, Item | None]] = [
        (surprise, next(order), start, None) for surprise, start in _beginnings(samples, answer_lines, ends_are_likely)
    ]
    heapq.heapify(queue)
    following: dict[Hashable, list[tuple[float, Item]]] = {}
    effort = 0
    most_surprise: float = _MOST_SURPRISE
    while queue and effort < _MOST_EFFORT and reached.total() < _MOST_STEPS // max(len(samples) // 2, 1):
        surprise, _, shorter, item = heapq.heappop(queue)
        if surprise > most_surprise:
            break
        reading = LayoutReading()
        start = _extended(shorter, item, samples, reading) if item else shorter
        effort += reading.effort
        if start is None:
            continue
        key = start.layout.has_tests, start.layout.end, start.ends
        if not start.layout.is_counted and reached[key] >= _MOST_WAYS * max(1, slack / 2):
            continue
        reached[key] += 1
        effort += sum(map(len, samples)) // 4
        reading = LayoutReading()
        if start.layout.items and (whole := _completed(start, samples, surprise, reading)):
            found.append(whole)
            most_surprise = min(most_surprise, whole.surprise + slack)
        effort += reading.effort
        state = start.state
        if state not in following:
            following[state] = list(_next_items(start, samples))
        for cost, item in following[state]:
            heapq.heappush(queue, (surprise + cost, next(order), start, item))
    return sorted((each for each in found if each.surprise <= most_surprise), key=lambda each: each.surprise)


def _extended(start: _Start, item: Item, samples: Sequence[Lines], reading: LayoutReading) -> _Start | None:
    """Return the beginning with one more item, or None if the samples do not go on so."""
    known = tuple(map(dict, start.known))
    ends = tuple(reading.items([item], *each) for each in zip(samples, start.ends, known, strict=True))
    if None in ends or (ends == start.ends and not start.layout.has_tests):
        return None
    return _Start(start.layout._replace(items=(*start.layout.items, item)), tuple(end or 0 for end in ends), known)


def _beginnings(
    samples: Sequence[Lines], answer_lines: Sequence[int | None], ends_are_likely: bool
) -> Iterator[tuple[float, _Start]]:
    """Yield each way to divide the samples into tests, with its surprise."""
    if not all(samples):
        return
    nothing: tuple[Known, ...] = ({},) * len(samples)
    yield 0, _Start(Layout(()), (0,) * len(samples), nothing)
    tests = [natural(lines[0][0]) if len(lines[0]) == 1 else -1 for lines in samples]
    if min(tests) > 0:
        # Each test has an answer of its own. Without answers, a lone sample is likelier to hold several.
        enough = [lines >= number for lines, number in zip(answer_lines, tests, strict=False) if lines is not None]
        likely = all(enough) if enough else len(samples) == 1
        surprise: float = _COUNTED_TESTS if likely else _COUNTED_TESTS_IF_UNLIKELY
        if max(tests) == 1:
            surprise = _COUNTED_TESTS_IF_ALWAYS_ONE
        yield surprise, _Start(Layout((), True), (1,) * len(samples), nothing)
    lasts = {" ".join(lines[-1]) for lines in samples}
    if len(lasts) == 1 and SENTINEL.fullmatch(last := min(lasts)) and min(map(len, samples)) > 1:
        surprise = 0 if ends_are_likely else _SENTINEL_IF_NOT_STATED
        yield surprise, _Start(Layout((), True, last), (0,) * len(samples), nothing)
    a_line_each = all(2 < len(lines) == number for lines, number in zip(samples, answer_lines, strict=False))
    if ends_are_likely or a_line_each:
        surprise = _END_OF_FILE if ends_are_likely else _END_OF_FILE_IF_NOT_STATED
        yield surprise, _Start(Layout((), True, ""), (0,) * len(samples), nothing)


def _next_items(start: _Start, samples: Sequence[Lines]) -> Iterator[tuple[float, Item]]:
    """Yield each item that may come next in a layout, with the surprise that it adds."""
    place = (len(start.layout.items),)
    ahead = [lines[end:] for lines, end in zip(samples, start.ends, strict=True)]
    variables = [slot for slot in start.known[0] if all(known[slot] >= 0 for known in start.known)][-_RECENT_VARIABLES:]
    used = start.used

    def cost(length: Count) -> float:
        """Return the surprise of a count. Among equals, an earlier variable is preferred, and one with no other use."""
        tie_break = sum(
            _PER_LATER_VARIABLE * variables.index(each) + (_VARIABLE_IN_USE if each in used else 0)
            for each in length.variables
            if each in variables
        )
        return _COUNT + length.surprise + tie_break

    firsts = [lines[0] if lines else [] for lines in ahead]
    for surprise, line in _lines(place, firsts, start.known, variables):
        if line.count:
            surprise += cost(line.count)
            if line.width:  # This is charged again outside rows, where a count usually has a line of its own.
                surprise += _WORDS_BEFORE_ARRAY
        yield surprise, line
    constants = {Count(str(length)) for lines in ahead[:1] for length in _run_lengths(lines)}
    bodies: dict[tuple[int, ...], list[tuple[float, tuple[Item, ...]]]] = {}
    for length in [*counts(variables), *constants]:
        numbers = tuple(length.of(known) for known in start.known)
        if length.surprise > 2 and length.variables and (max(numbers) < 3 or numbers in bodies):
            continue
        if all(0 <= number <= len(lines) for number, lines in zip(numbers, ahead, strict=True)):
            some = [
                (lines[:number], known)
                for number, lines, known in zip(numbers, ahead, start.known, strict=True)
                if number
            ]
            if numbers not in bodies:
                bodies[numbers] = list(_bodies(place, some, variables))
            has_spare_variable = max(numbers) <= 3 and bool(set(variables) - used - set(length.variables))
            of_square = _SQUARE + _SQUARE_WITH_SPARE_VARIABLE if has_spare_variable else _SQUARE
            for of_body, body in bodies[numbers]:
                surprise = cost(length) + _SHARE_OF_FORMULA * length.surprise + of_body
                if isinstance(body[0], PlainLine) and body[0].count and body[0].count.variables == length.variables:
                    surprise += of_square
                if used & set(length.variables):
                    surprise += _ROWS_BY_VARIABLE_IN_USE
                yield surprise, Repeat(length, body)


def _lines(
    place: Slot, lines: Sequence[Sequence[str]], known: Sequence[Known], variables: Sequence[Slot]
) -> Iterator[tuple[float, PlainLine]]:
    """Yield the ways to read all of `lines` alike, each with its surprise, apart from that of an array's count."""
    widths = {len(words) for words in lines}
    if len(widths) == 1 and (width := min(widths)):
        if width > _WIDEST:
            yield 0, PlainLine(place, 0, Count(str(width)))
        else:
            yield _PLAIN_LINE + width, PlainLine(place, width)
            if width > 4:
                yield _SHORT_CONSTANT_ARRAY, PlainLine(place, 0, Count(str(width)))
    for prefix in range(min(3, *widths) + 1):
        own = [(*place, index) for index in range(prefix)]
        bound = [
            {**each, **{slot: natural(words[k]) for k, slot in enumerate(own)}}
            for words, each in zip(lines, known, strict=True)
        ]
        # An array after some words is counted by one of them.
        lengths = [Count("{}", (slot,)) for slot in own] if prefix else counts(variables)
        surprise = prefix + _WORDS_BEFORE_ARRAY if prefix else 0
        for length in lengths:
            wanted = (length.of(each) for each in bound)
            if all(
                number == len(words) - prefix or number == prefix == 0
                for number, words in zip(wanted, lines, strict=True)
            ):
                yield surprise, PlainLine(place, prefix, length)


def _bodies(
    place: Slot, blocks: Sequence[tuple[Lines, Known]], variables: Sequence[Slot]
) -> Iterator[tuple[float, tuple[Item, ...]]]:
    """Yield the ways to read each row of these blocks alike, each with its surprise."""
    inner = (*place, 0)
    if not blocks:  # It is empty in every first test, so the later tests must decide.
        yield from ((_PER_COLUMN * width, (PlainLine(inner, width),)) for width in (1, 2, 3))
        return
    sample = [(words, known) for lines, known in blocks for words in lines[:12]]
    for extra, line in _lines(inner, [words for words, _ in sample], [known for _, known in sample], variables):
        if line.count:
            yield _ARRAY_IN_ROW + extra + line.count.surprise, (line,)
        else:
            yield _PER_COLUMN * line.width, (line,)
    if len({words[0] for words, _ in sample}) <= 6 and max(len(words) for words, _ in sample) <= _WIDEST:
        yield _TYPED_ROW, (Typed(inner),)
    if len({len(words) for words, _ in sample}) > 1:  # A counted list, and one word after it.
        listed = Repeat(Count("{}", ((*inner, 0),)), (PlainLine((*place, 1), 1),))
        yield _LIST_WITHIN_ROW, (Inline((PlainLine(inner, 1), listed, PlainLine((*place, 2), 1))),)
    for width in {len(lines[0]) for lines, _ in blocks} & {1, 2}:
        for index in range(width):
            array = PlainLine((*place, 1), 0, Count("{}", ((*inner, index),)))
            yield _ROW_WITH_ARRAY_BELOW + width, (PlainLine(inner, width), array)


def _run_lengths(lines: Lines) -> list[int]:
    """Return the fixed heights, such as a chess board's, that a block at the start of these lines may have."""
    run = next((k for k, words in enumerate(lines) if len(words) != len(lines[0])), len(lines))
    return [length for length in {run, 3, 4, 5, 8, 9, 10} if 3 <= length <= run]


def _surprise_of_same_length(length: Count, value: int, tests: int) -> float:
    """Return the surprise that a count is `value` in every test, when it might as well be a constant."""
    surprise = 0.0
    if value <= 4:
        surprise += min(_SAME_LENGTH_PER_TEST * (tests - 1), _MOST_FOR_SAME_LENGTH)
    if length.surprise > 1:
        surprise += min(length.surprise, _MOST_FOR_SAME_LENGTH)
    return surprise


def _completed(start: _Start, samples: Sequence[Lines], surprise: float, reading: LayoutReading) -> Found | None:
    """Return the beginning as a whole layout, or None if it does not plausibly read all of every sample."""
    if not start.layout.has_tests and start.ends != tuple(map(len, samples)):
        return None
    if not reading.reads(start.layout, samples):
        return None
    sizes = {variable for _, length in reading.lengths for variable in length.variables}
    for (_, length), values in reading.lengths.items():
        if length.variables and max(values) <= 1:
            surprise += _NEVER_LONGER_THAN_ONE
        elif length.variables and len(set(values)) == 1:
            surprise += _surprise_of_same_length(length, values[0], reading.tests)
    for place, widths in reading.widths.items():
        look_like_data = any(natural(kind) > len(widths) + 1 or (kind[0] == "-" and kind != "-") for kind in widths)
        if len(set(widths.values())) < 2 or look_like_data:
            return None
        if len(reading.seen[place]) == len(widths) and (len(widths) > 3 or max(map(len, widths)) > 1):
            return None  # Any lines of text would fit.
        occurrences = Counter(each.words[0] for each in reading.seen[place])
        surprise += _TYPE_SEEN_ONCE * list(occurrences.values()).count(1)
    for seen in reading.seen.values():
        words = [word for each in seen for word in each.words]
        numeric = [bool(_NUMBER.fullmatch(word)) for word in words[:200]]
        if any(numeric) and not all(numeric):
            surprise += _NUMBERS_AMONG_WORDS
        if words and max(map(len, words)) > 1:  # The length of a word is a size too.
            sizes |= {
                slot
                for slot in seen[0].known
                if all(len(w) == each.known.get(slot) for each in seen for w in each.words)
            }
    return Found(surprise, start.layout, reading, frozenset(sizes))
