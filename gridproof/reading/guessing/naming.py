"""Deciding which name in a statement's prose goes with which slot of a layout, and how well the two fit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gridproof.reading.guessing.layout import (
    TESTS,
    Inline,
    Item,
    Label,
    LayoutReading,
    PlainLine,
    Repeat,
    Seen,
    Slot,
    Typed,
)
from gridproof.reading.guessing.search import Found
from gridproof.reading.statements.formulas import COMPARISONS
from gridproof.reading.statements.introductions import Introductions, Mention

_BEAM = 40
_MOST_NAMES = 30
_SIZE_NAMES = {"n", "m", "q", "h", "w"}
_NUMBER = re.compile(r"-?\d{1,400}(?:\.\d+)?")
_GREATEST_SIZE = 10**7

# What a naming gains or loses, on the scale of a layout's surprise. Only the proportions matter.
# For the name of the number of tests:
_TESTS_AS_STATED = 14
_TESTS_BY_LETTER = {"t": 11, "q": 4, "tc": 4}
_TESTS_BY_OTHER_NAME = -10
# For the name of any other slot:
_NAMED = 10
_NAME_OF_THE_TESTS = -16
_INDEX_AGREES = 3  # It has an index just if the slot occurs many times.
_PLAIN_NAME_ON_ARRAY = -10
_LIST_ON_ARRAY = 2
_INDEX_ON_LONE_NUMBER = -8
_SIZE_AGREES = 3  # The prose counts by it just if the layout does.
_EARLY_N = 1
# For any name:
_INTRODUCED_AGAIN = -9
_ONLY_IN_PASSING = -3
_ONLY_IN_THE_STORY = -5
_TOO_LARGE_FOR_A_SIZE = -12
_BREAKS_LIMIT = -13
_BREAKS_LIMIT_IF_NOT_INTRODUCED = -20
_PER_PLACE = -0.01  # Among equals, the earlier slot is preferred.
# For two names:
_OUT_OF_ORDER = -7
_OUT_OF_ORDER_IF_NOT_INTRODUCED = -1
_BREAKS_TIE = -9
# For the whole layout:
_COUNT_AS_STATED = 5
_COUNT_OF_SOMETHING_ELSE = 1
_COUNT_NOT_STATED = -3
_WIDTH_AS_STATED = 3
_NAMED_BY_FORM = 18
_UNNAMED = -2


class Naming(NamedTuple):
    """Names for the slots of a layout. The higher `fit` is, the better they agree with the statement."""

    fit: float
    labels: dict[Slot, Label]


class _Spot(NamedTuple):
    """A slot that needs a name."""

    slot: Slot
    alone: bool  # It occurs once in a test.
    is_array: bool


def _spots(items: Sequence[Item], reading: LayoutReading, alone: bool = True) -> Iterator[_Spot]:
    for item in items:
        match item:
            case PlainLine(place, width, length):
                yield from (_Spot((*place, column), alone, False) for column in range(width))
                if length:
                    yield _Spot((*place, "array"), False, True)
            case Typed(place):
                widths = sorted(reading.widths[place].items())
                yield from (_Spot((*place, kind, k), False, False) for kind, width in widths for k in range(width))
            case Repeat(_, body) | Inline(body):
                yield from _spots(body, reading, alone and isinstance(item, Inline))


def _counts(items: Sequence[Item]) -> Iterator[PlainLine | Repeat]:
    """Yield the items that have a count."""
    for item in items:
        if isinstance(item, PlainLine | Repeat) and item.count:
            yield item
        if isinstance(item, Repeat | Inline):
            yield from _counts(item.body)


def naming(found: Found, introductions: Introductions, given: Mapping[Slot, Label]) -> Naming:
    """Return the best naming of a layout, in which some labels may be `given`.

    Names are placed in the order of their introduction, keeping the best few ways so far.
    """
    reading, layout = found.reading, found.layout
    spots = [spot for spot in _spots(layout.items, reading) if spot.slot not in given]
    if layout.is_counted:
        spots.insert(0, _Spot(TESTS, True, False))
        reading.seen[TESTS] = [Seen((), {}, [str(len(starts))]) for starts in reading.starts]
    taken = {label.name for label in given.values()}
    mentions = [each for each in introductions.mentions if each.name not in taken or each.is_listed][:_MOST_NAMES]
    judge = _Judge(found, introductions, spots)
    beam: list[tuple[float, tuple[tuple[Mention, int], ...]]] = [(0, ())]
    for mention in mentions:
        longer = list(beam)
        for fit, chosen in beam:
            for place in set(range(len(spots))) - {place for _, place in chosen}:
                new_fit = fit + judge.fit(mention, place) + judge.fit_with(mention, place, chosen)
                longer.append((new_fit, (*chosen, (mention, place))))
        beam = sorted(longer, key=lambda each: -each[0])[:_BEAM]
    namings = [_completed(found, introductions, spots, mentions, given, *each) for each in beam[:8]]
    return max(namings, key=lambda each: each.fit)


def _completed(
    found: Found,
    introductions: Introductions,
    spots: Sequence[_Spot],
    mentions: Sequence[Mention],
    given: Mapping[Slot, Label],
    fit: float,
    chosen: Sequence[tuple[Mention, int]],
) -> Naming:
    """Make a naming of the chosen names, with credit for each count that the prose gives, as in "m lines follow"."""
    labels = {**given, **{spots[place].slot: Label(mention.name, mention.first) for mention, place in chosen}}
    unclaimed = set(introductions.lines)
    for item in _counts(found.layout.items):
        assert item.count
        text = item.count.written(lambda slot: labels[slot].name if slot in labels else "?")
        if isinstance(item, Repeat) and text in introductions.lines:
            if text not in unclaimed:  # One "m lines" must not speak for two blocks of them.
                continue
            unclaimed.remove(text)
        fit += _fit_of_count(text, item, introductions)
        body = item.body[0] if isinstance(item, Repeat) else None
        if isinstance(body, PlainLine) and not body.count and body.width in introductions.widths - {1}:
            fit += _WIDTH_AS_STATED
    fit += _NAMED_BY_FORM * len(given)
    unnamed = len(spots) - len(chosen)
    if any(mention.rank is not None for mention in mentions):
        fit += _UNNAMED * unnamed
    return Naming(fit, labels)


def _fit_of_count(text: str, item: PlainLine | Repeat, introductions: Introductions) -> int:
    """Return how well the prose agrees that an item has the count `text`."""
    alike, others = introductions.items, introductions.lines
    if isinstance(item, Repeat):
        alike, others = others, alike
    if text in alike:
        return _COUNT_AS_STATED
    if text in others:
        return _COUNT_OF_SOMETHING_ELSE
    return _COUNT_NOT_STATED if alike or others else 0


class _Judge:
    """Scores a name in a slot. A `place` is a position in `spots`."""

    def __init__(self, found: Found, introductions: Introductions, spots: Sequence[_Spot]) -> None:
        self._found = found
        self._introductions = introductions
        self._spots = spots
        self.fit = cache(self._fit)
        self._breaks_tie = cache(self._breaks)

    def _seen(self, place: int) -> list[Seen]:
        return self._found.reading.seen[self._spots[place].slot][:60]

    def _fit(self, mention: Mention, place: int) -> float:
        """Return how well a name suits a slot, whatever the other names are."""
        spot, said = self._spots[place], self._introductions
        words = [word for each in self._seen(place) for word in each.words[:200]]
        if spot.slot != TESTS:
            fit = self._fit_of_shape(mention, place, is_word=not all(map(_NUMBER.fullmatch, words)))
        elif mention.name == said.tests:
            fit = _TESTS_AS_STATED
        else:
            fit = _TESTS_BY_LETTER.get(mention.name.lower(), _TESTS_BY_OTHER_NAME)
        if mention.is_repeat:
            fit += _INTRODUCED_AGAIN
        if mention.is_passing:
            fit += _ONLY_IN_PASSING
        if mention.is_from_story and said.mentions[0].rank is not None:
            fit += _ONLY_IN_THE_STORY
        limits = said.limits.get(mention.name, ())
        may_be_huge = any(sign in ("<", "<=") and bound > _GREATEST_SIZE for _, sign, bound in limits)
        if may_be_huge and spot.slot in self._found.sizes:
            fit += _TOO_LARGE_FOR_A_SIZE
        breaks_limit = any(not _keeps(word, *limit) for limit in limits for word in words)
        breaks_symbols = any(not set("".join(words)) <= set(each) for each in said.symbols.get(mention.name, ()))
        if breaks_limit or breaks_symbols:
            fit += _BREAKS_LIMIT_IF_NOT_INTRODUCED if mention.rank is None else _BREAKS_LIMIT
        return fit + _PER_PLACE * place

    def _fit_of_shape(self, mention: Mention, place: int, is_word: bool) -> int:
        """Return how well a name suits a slot in being a lone value, a list or a size."""
        spot, said = self._spots[place], self._introductions
        letter = mention.name.lower()
        is_lone_number = spot.alone and not is_word
        fit = _NAMED
        if mention.name == said.tests or (letter == "t" and self._spots[0].slot == TESTS and is_lone_number):
            fit += _NAME_OF_THE_TESTS
        if mention.is_indexed or mention.rank is None:
            if mention.is_indexed != spot.alone:
                fit += _INDEX_AGREES
        else:  # Prose often leaves out the index of a value in a row, but not that of an array.
            fit += _INDEX_AGREES
            if spot.is_array:
                fit += _PLAIN_NAME_ON_ARRAY
        if mention.is_listed and spot.is_array:
            fit += _LIST_ON_ARRAY
        if mention.is_indexed and is_lone_number:
            fit += _INDEX_ON_LONE_NUMBER
        is_size = spot.slot in self._found.sizes
        is_said_to_count = mention.name in said.counters if said.counters else letter in _SIZE_NAMES
        if is_size == is_said_to_count:
            fit += _SIZE_AGREES
        if letter == "n" and is_size and mention.rank is None and place < 2:
            fit += _EARLY_N
        return fit

    def fit_with(self, mention: Mention, place: int, chosen: Sequence[tuple[Mention, int]]) -> int:
        """Return what a name loses by coming before names introduced earlier, or by breaking a rule such as k <= n."""
        fit = 0
        for other, its in chosen:
            if its > place and None not in (mention.rank, other.rank):
                fit += _OUT_OF_ORDER
            elif its > place and self._spots[its].alone == self._spots[place].alone:
                fit += _OUT_OF_ORDER_IF_NOT_INTRODUCED
            if self._breaks_tie(mention.name, place, other.name, its):
                fit += _BREAKS_TIE
            if self._breaks_tie(other.name, its, mention.name, place):
                fit += _BREAKS_TIE
        return fit

    def _breaks(self, lower: str, place: int, upper: str, its: int) -> bool:
        """Return whether the samples break a stated `lower <= upper`, if these names are in these places."""
        added = self._introductions.ties.get((lower, upper))
        if added is None:
            return False
        below, above = self._spots[place].slot, self._spots[its].slot
        pairs = [
            (w, each.known[above]) for each in self._seen(place) if each.known.get(above, -1) >= 0 for w in each.words
        ]
        pairs += [
            (str(each.known[below]), int(w))
            for each in self._seen(its)
            if below in each.known
            for w in each.words
            if w.isdecimal()
        ]
        return any(not _NUMBER.fullmatch(word) or float(word) > bound + added for word, bound in pairs)


def _keeps(word: str, measure: str, sign: str, bound: int | Fraction) -> bool:
    """Return whether a word keeps a limit. `measure` is "", "abs" or "len", and bars may also mean its length."""
    sizes: list[int | Fraction] = [len(word)] if measure else []
    if _NUMBER.fullmatch(word) and measure != "len":
        sizes.append(abs(Fraction(word)) if measure else Fraction(word))
    return any(COMPARISONS[sign](each, bound) for each in sizes) or sign in ("==", "!=")
