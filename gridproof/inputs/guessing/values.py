"""One named value of a guess, or one column of them: what the samples show, and how far that may be widened."""

import math
import re
import string
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from gridproof.inputs.guessing.counts import Count

WIDE_SIZE = 100
_NUMBER = re.compile(r"(?!-0$)-?(?:0|[1-9][0-9]{0,19})(?:\.[0-9]{1,18})?")
_ALPHABETS = (string.ascii_lowercase, string.ascii_uppercase, string.digits)


class Observed(NamedTuple):
    test: int
    known: Mapping["Value", int]  # The integers read before it.
    words: Sequence[str]


class Assumption(NamedTuple):
    """What holds in the samples. It is dropped by putting it in a set of `widened` ones."""

    text: str
    owner: object
    what: str

    @property
    def limits_effort(self) -> bool:
        """Whether an input beyond it may be more than a solution was meant for."""
        return self.what == "high"


Widened = Collection[tuple[object, str]]
BOLD = ("", "bold")  # With a validator, ranges go further than the samples give any reason to.


@dataclass
class End:
    """The low or the high end of a range."""

    seen: int
    wide: int
    stated: bool = False
    tie: "Value | None" = None  # It is also bounded by that value, plus the offset.
    offset: int = 0
    wide_offset: int = 0


@dataclass(eq=False)
class Value:
    observed: list[Observed]
    alone: bool = False  # It occurs once in a test.
    name: str = ""
    variable: str = ""  # In the code that is written for it.
    aliases: set[str] = field(default_factory=set)  # What a statement may call it.
    is_size: bool = False
    places: int = 0
    low: End = field(default_factory=lambda: End(1, 1))
    high: End = field(default_factory=lambda: End(10, 100))
    symbols: str = ""  # If it is a word.
    more_symbols: str = ""
    symbols_stated: bool = False
    length: "Count | Value | None" = None
    options: Sequence[str | int] = ()  # If it is one of a few.

    def __post_init__(self) -> None:
        self.words = [word for each in self.observed for word in each.words]

    @property
    def is_number(self) -> bool:
        return not self.symbols and not self.options

    @property
    def is_integer(self) -> bool:
        return self.is_number and not self.places

    def looks_numeric(self) -> bool:
        binary = max(map(len, self.words), default=0) > 3 and set("".join(self.words)) == set("01")
        return all(map(_NUMBER.fullmatch, self.words)) and not (
            binary and any(word.count("1") > 2 for word in self.words)
        )

    def as_number(self) -> None:
        """A decimal's range is in whole numbers."""
        if not self.words:
            return
        self.places = max(len(word.partition(".")[2]) for word in self.words)
        numbers = [Fraction(word) if self.places else int(word) for word in set(self.words)]
        low, high = math.floor(min(numbers)), math.ceil(max(numbers))
        is_code = not self.alone and low >= -1 and len(self.words) >= {1: 3, 2: 8, 3: 16}.get(high, math.inf)
        if is_code or (low, high) == (0, 1):  # Such as a flag, or the kind of a cell.
            self.low, self.high = End(low, low), End(high, high)
        else:
            rounded = max(10 ** len(str(max(high, -low, 2) - 1)), 100)
            self.low = End(low, 1 if low > 0 else 0 if low == 0 else -rounded)
            self.high = End(high, rounded if high > 0 else 0 if high == 0 else -1)

    def as_size(self) -> None:
        if not self.is_size:
            self.is_size, self.high.wide = True, max(self.high.seen, WIDE_SIZE)

    def as_word(self, default_symbols: str = "abc") -> None:
        counts = Counter("".join(self.words) or default_symbols)
        self.symbols = "".join(sorted(counts, key=lambda symbol: (symbol != ".", symbol)))
        for alphabet in _ALPHABETS:
            own = [counts[symbol] for symbol in alphabet if symbol in counts]
            # A few letters that recur, or a few capitals, are probably all that there are.
            if len(own) > 6 or (
                alphabet == string.ascii_lowercase and len(own) > 1 and (own[4:] or sum(own) < 2 * len(own))
            ):
                self.more_symbols += "".join(symbol for symbol in alphabet if symbol not in counts)

    def numbers(self) -> Iterator[tuple[Mapping["Value", int], int]]:
        return ((each.known, int(word)) for each in self.observed for word in each.words)

    def state(self, low: int | None, high: int | None) -> None:
        for end, value, tighter in ((self.low, low, max), (self.high, high, min)):
            if value is not None:
                end.seen = end.wide = tighter(end.seen, value) if end.stated else value
                end.stated = True
        self.low.seen, self.low.wide = min(self.low.seen, self.high.seen), min(self.low.wide, self.high.seen)
        self.high.seen, self.high.wide = max(self.low.seen, self.high.seen), max(self.low.seen, self.high.wide)

    def alphabet(self, widened: Widened) -> str:
        return self.symbols + (self.more_symbols if (self, "symbols") in widened else "")

    def bounds(self, widened: Widened, in_words: bool = False) -> tuple[str, str]:
        return self._end("low", widened, in_words), self._end("high", widened, in_words)

    def _end(self, side: str, widened: Widened, in_words: bool) -> str:
        end, wide = (self.low if side == "low" else self.high), (self, side) in widened
        number = end.wide if wide else end.seen
        if BOLD in widened and not end.stated:
            number = (min(number, 0) if self.is_size else min(number, -1)) if side == "low" else number
            number = max(number, 10**9) if side == "high" and not self.is_size else number
        text = spelled(number, in_words)
        if end.tie is None or (self, f"{side} tie") in widened:
            return text
        tie = tied(end.tie.name if in_words else end.tie.variable, end.wide_offset if wide else end.offset)
        if side == "high" and not (end.stated and end.wide < end.tie.high.wide):
            return tie
        if side == "low" and number <= end.tie.low.wide + end.offset:
            return tie
        return f"{'max' if side == 'low' else 'min'}({text}, {tie})"

    def widenings(self) -> Iterator[Assumption]:
        """What the samples show, and the second stage goes beyond."""
        if self.more_symbols:
            yield Assumption(f"{self.name} has only the symbols {self.symbols!r}", self, "symbols")
        for side, word, index in (("low", "least", 0), ("high", "most", 1)):
            narrow, wide = (self.bounds(widened, True)[index] for widened in ((), [(self, side)]))
            if self.is_number and narrow != wide:
                yield Assumption(f"{self.name} is at {word} {narrow}", self, side)

    def kept(self, widened: Widened) -> Iterator[str]:
        """What is still assumed of it in the end."""
        low, high = self.bounds(widened, True)
        if self.options:
            yield f"{self.name} is one of {' '.join(map(str, self.options))}"
        elif self.symbols and not self.symbols_stated:
            yield f"{self.name} has only the symbols {shortened(self.alphabet(widened))}"
        elif self.is_number and not (self.low.stated and self.high.stated):
            ends = f"at most {high}" if self.low.stated else f"at least {low}" if self.high.stated else ""
            yield f"{self.name} is {ends or (low if low == high else f'from {low} to {high}')}"


def tied(name: str, offset: int) -> str:
    return f"{name} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else name


def spelled(number: int, in_words: bool) -> str:
    digits = str(abs(number))
    if len(digits) > 6 and digits.rstrip("0") == "1":
        power = f"10{'^' if in_words else '**'}{len(digits) - 1}"
        return power if number > 0 else f"-{power}" if in_words else f"-({power})"
    return f"{number:{',' if in_words else '_'}}" if len(digits) > 4 else str(number)


def shortened(symbols: str) -> str:
    for alphabet in _ALPHABETS:
        if set(alphabet) <= set(symbols):
            symbols = "".join(symbol for symbol in symbols if symbol not in alphabet) + f"{alphabet[0]}-{alphabet[-1]}"
    return repr(symbols)
