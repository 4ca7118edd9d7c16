"""Inputs that a generator writes. They are taken whole, and their layout is guessed only to shrink them."""

import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Self

from gridproof.core.errors import InputError
from gridproof.core.inputs import Assumptions, Extent, Listing, Notation, Shrinker, Source
from gridproof.core.returned import compact
from gridproof.core.signature import Signature
from gridproof.inputs.described import Described
from gridproof.inputs.kinds.kind import Cells, Kind, Scanner
from gridproof.inputs.leetcode import ArgumentNotation, read_calls
from gridproof.inputs.notation import DescribedNotation, OneTestNotation
from gridproof.inputs.style import Style
from gridproof.inputs.tests import Field, Test
from gridproof.reading.guessing.guess import Guess

_STUDIED = 16


class _Verbatim(Kind):
    """The kind of value that is a whole input, as bytes."""

    bounds = ((0, 255),)

    def draw(self, style: Style) -> Cells:
        raise TypeError("only the generator makes it")

    def scan(self, scanner: Scanner) -> Cells:
        raise TypeError("it is taken whole")

    def value(self, cells: Cells) -> str:
        return bytes(cells).decode()

    def text(self, cells: Cells) -> str:
        return self.value(cells)


class _Text(Test):
    """An input whose format is not known. Shorter text is simpler."""

    @cached_property
    def weight(self) -> int:
        [text] = self.key
        return len(text) * 10**9 + sum(text)


@dataclass(frozen=True)
class TextNotation(OneTestNotation):
    """Reads and writes an input as it is, without knowing its layout."""

    signature: Signature | None

    def read(self, text: str) -> list[Test]:
        text = "\n".join(text.splitlines()).rstrip("\n")
        calls = read_calls(text, self.signature) if self.signature else [[]]
        lines = [text] if len(calls) == 1 else ["\n".join(compact(each.value) for each in call) for call in calls]
        return [
            _Text(
                [Field("", _Verbatim(), tuple(own.encode()), True)],
                len(own.replace(",", " ").split()),
                tuple(a.value for a in call),
                {},
            )
            for own, call in zip(lines, calls, strict=True)
        ]

    def write(self, tests: Sequence[Test]) -> str:
        return "".join([test.text for test in tests])


class _Idle:
    """The shrinker for inputs whose layout cannot be guessed. It does nothing."""

    def halve(self) -> None: ...

    def descend(self, near: object = ()) -> None: ...

    def wander(self) -> None: ...


class Generated(Assumptions[Test]):
    """The inputs of a generator.

    `generate` is given a seed. `guess` is given some inputs to guess their layout from, and may raise InputError.
    """

    noun = "input"
    medium_size = 1000
    mutator = None

    def __init__(
        self,
        generate: Callable[[int], str],
        notation: TextNotation,
        guess: Callable[[Sequence[str]], Guess],
        is_validated: bool,
    ) -> None:
        self._generate = generate
        self._notation = notation
        self._guess = guess
        self._is_validated = is_validated
        self._studied: Guess | None = None

    @property
    def assumed(self) -> list[str]:
        return [] if self._is_validated else ["the generator writes only legal inputs"]

    def beyond(self, tests: Sequence[Test]) -> list[str]:
        """Name the sizes that shrinking took below what the generator was seen to write."""
        if self._studied and not self._is_validated:
            with suppress(InputError):
                [test] = self._reader(self._studied)[1].read(tests[-1].text)
                sizes = [value for value in self._studied.values if value.is_size]
                below = [v for v in sizes if test.lengths.get(v.name, v.low.seen) < v.low.seen]
                return [f"{value.name} is at least {value.low.seen}" for value in below]
        return []

    def extent(self, test: Test | None) -> Extent:
        return (test.size,) if test else ()

    def extent_name(self, extent: Extent) -> str:
        return f"{extent[0]:,} words" if extent else ""

    def objection(self, test: Test) -> str | None:
        return None

    def small(self, group_size: int, level: int | None) -> Listing[Test]:
        return Listing("medium", lambda _: None, 0)

    def level_name(self, level: int) -> str:
        return ""

    def sources(self) -> Sequence[Source[Test]]:
        return [Source("medium", self._drawn, 1, is_sole_authority=not self._is_validated)]

    def _drawn(self, seed: str, number: int) -> tuple[str, Test] | None:
        own_seed = (zlib.crc32(seed.encode()) % 10**6 * 1000 + number) % 2**31 + 1  # Positive, and fit for an int.
        return "generated", self._notation.read(self._generate(own_seed))[0]

    def _reader(self, guess: Guess) -> tuple[Described, Notation[Test]]:
        """Return the inputs that shrinking may offer.

        Without a validator, only a size that an input has once, such as its number of tests, may go below the guess.
        `beyond` names it if it does.
        """
        lone_sizes = [value for value in guess.values if value.is_size and len(value.observed) <= guess.samples]
        lower = [(value, "low") for value in (guess.values if self._is_validated else lone_sizes)]
        description = guess.description(lower)
        notation = ArgumentNotation(description, guess.signature) if guess.signature else DescribedNotation(description)
        return Described(description), notation

    def shrinker(self, test: Test, fails: Callable[[Test], bool], deadline: float, feasible: bool) -> Shrinker:
        """Return a shrinker that keeps to the ranges and patterns of what the generator writes."""
        try:
            self._studied = self._studied or self._guess([test.text, *map(self._generate, range(1, _STUDIED))])
            described, notation = self._reader(self._studied)
            [start] = notation.read(test.text)
        except InputError:
            return _Idle()

        def as_text_fails(candidate: Test) -> bool:
            [whole] = self._notation.read(notation.write([candidate]))
            return fails(whole)

        return described.shrinker(start, as_text_fails, deadline, False)

    def all_simpler(self, test: Test, level: int, most: float) -> Iterable[Test] | None:
        return None

    def slowest_place(self) -> str:
        return ""

    def resized(self, largest: tuple[int, int]) -> Self:
        return self


def tweaked(texts: Sequence[str], seed: int) -> str:
    """Return one of the texts with a few words changed. It is the generator of a package whose layout is unknown.

    The numbers of lines and words stay, since other values are likely to state them.
    """
    rng = Random(seed)
    parts = re.split(r"(\S+)", rng.choice(texts))
    places = range(1, len(parts), 2)
    for _ in range(rng.choice((1, 1, 2, 3, 5, 10)) if places else 0):
        place = rng.choice(places)
        word, other = parts[place], parts[rng.choice(places)]
        if re.fullmatch(r"-?\d{1,18}", word) and rng.random() < 0.7:
            number = int(word)
            parts[place] = str(rng.choice((number - 1, number + 1, 2 * number, number // 2, rng.randint(0, 9))))
        elif len(word) > 1 and rng.random() < 0.7:
            at = rng.randrange(len(word))
            parts[place] = word[:at] + rng.choice(word + other) + word[at + 1 :]
        else:
            parts[place] = other
    return "".join(parts)
