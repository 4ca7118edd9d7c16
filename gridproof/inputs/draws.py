"""Draws random values for `read`, at scales from tiny to the limits.

The functions that return a Scale take the number of the test, and the number of attempts at it that have failed.
"""

import math
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from gridproof.inputs.kinds import attacks
from gridproof.inputs.kinds.kind import Cells, Kind
from gridproof.inputs.kinds.sequences import PATTERNS
from gridproof.inputs.reader import MOST_DRAWN
from gridproof.inputs.reuse import CALLS
from gridproof.inputs.style import HIGHEST, Style, between, pick, plainest
from gridproof.inputs.tests import is_integer

MEDIUM = 10
_MEDIUM_SIZES = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, MEDIUM)
# The sizes of the tests between medium and the largest, taken in turn.
LADDER = (14, 30, 100, 20, 50, 300, 16, 40, 1000, 24, 70, 200, 3000, 12, 500, 35, 8000)
PATTERN_COUNT = len(PATTERNS)
PLAIN_CASES = 2  # Random values and the greatest ones, which are tried before any attack.
HARD_CASES = PATTERN_COUNT + len(attacks.NAMES)


class Scale(NamedTuple):
    """How large one attempt at a test is."""

    length: Callable[[Random, int, int, bool], int]  # Picks `n`, say, from its bounds and whether it is first.
    most_size: int = MOST_DRAWN  # Values in all.
    case: int | None = None  # With `attack`, the hard case to make. See Style.
    attack: str = ""
    span: int = 0  # For a test of ordinary values. See Style.


class Drawing:
    """The supplier of random values. It picks the lengths by its scale, and each kind draws the rest."""

    exact = False

    def __init__(self, sizes: Mapping[str, int], scale: Scale, rng: Random) -> None:
        """`sizes` maps each integer that sets a length, such as `n`, to the greatest value that it may take."""
        self._sizes = sizes
        self._scale = scale
        self._first = True
        self.most_size = scale.most_size
        self.style = Style(rng, scale.case, attack=scale.attack, span=scale.span)

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if name not in self._sizes or not is_integer(kind):
            return kind.draw(self.style)
        low = plainest(kind.bounds[0])
        high = max(low, min(kind.bounds[0][1], self._sizes[name]))
        if self.style.attack == attacks.HALVES and not self._first:
            high = max(low, high // 2)
            self.style.attacked()
        size = max(low, min(self._scale.length(self.style.rng, low, high, self._first), high))
        self._first = False
        if name == CALLS and size <= MEDIUM:  # A few calls seldom bring an object into a state in which it fails.
            size = min(size * pick(self.style.rng, (1, 3, 8)), high)
        return (size,)


def up_to(most: int, most_size: int = MOST_DRAWN) -> Scale:
    """Return a scale whose sizes are at most about `most`."""

    def size(rng: Random, low: int, high: int, first: bool) -> int:
        roll = rng.random()
        top = min(high, max(most, low + 2))
        if roll < 0.2 and not first and high <= low + 5 * most:  # Such as the edges of a dense graph.
            return between(rng, low, high)
        return between(rng, low if roll < 0.45 else max(low, top * 2 // 3), top)

    return Scale(size, most_size)


def medium(rng: Random, number: int, attempt: int) -> Scale:
    return up_to(pick(rng, _MEDIUM_SIZES))


def extreme(rng: Random, number: int, attempt: int) -> Scale:
    """Return a small scale on which the values follow one of the hard patterns."""
    return up_to(pick(rng, (*_MEDIUM_SIZES, *LADDER[:2])))._replace(case=number % PATTERN_COUNT)


def larger(rng: Random, number: int, attempt: int) -> Scale:
    """Return a scale from LADDER. It falls with each attempt, since sizes that multiply may give too many values."""
    most = LADDER[number % len(LADDER)]
    most_values = 12 * most + 200
    if attempt > 10:  # Even the smallest tests of this problem may be large.
        most_values += 5000
    scale = up_to(max(int(most * 0.6**attempt), MEDIUM), most_values)
    # Half are hard cases, at sizes at which a brute force may still judge them.
    return scale._replace(case=number // 2 % PATTERN_COUNT) if number % 2 else scale


def exactly(number: int, most_size: int, attempt: int) -> Scale:
    """Return a scale on which some of the sizes are `number`, and the others small."""
    small = up_to(MEDIUM).length

    def size(rng: Random, low: int, high: int, first: bool) -> int:
        wanted = low <= number <= high and attempt < 4 and rng.random() < (0.85 if first else 0.5)
        return number if wanted else small(rng, low, high, first)

    return Scale(size, most_size)


def hard_case(number: int) -> tuple[int, str]:
    """Return the pattern's number and the attack, if any, of the hard case with this number."""
    if number < PLAIN_CASES:
        return number, ""
    if number >= PLAIN_CASES + len(attacks.NAMES):
        return number - len(attacks.NAMES), ""
    attack = attacks.NAMES[number - PLAIN_CASES]
    return HIGHEST if attack == attacks.HALVES else 0, attack


def languages_of_hard_cases() -> dict[int, str]:
    """Return the one language that a hard case can harm, by the number of each that is so."""
    return {PLAIN_CASES + attacks.NAMES.index(name): language for name, language in attacks.LANGUAGES.items()}


def small_hard_case(rng: Random, number: int, attempt: int) -> Scale:
    """Return a small scale for the hard case with this number."""
    return Scale(lambda _rng, _low, _high, first: 64 if first else 128, MOST_DRAWN, *hard_case(number))


def largest(rng: Random, number: int, attempt: int) -> Scale:
    """Return a scale at the limits.

    The hard cases come first, at the very limit. Later tests vary each size, so that long and thin shapes occur.
    """

    def size(rng: Random, low: int, high: int, first: bool) -> int:
        high = min(high, MOST_DRAWN) >> max(attempt - 2, 0)
        if number < HARD_CASES and not attempt:
            return high
        return pick(rng, (high, high, high, high - 1, between(rng, low, max(low, high)), math.isqrt(high), low + 1))

    if number < HARD_CASES:
        return Scale(size, MOST_DRAWN, *hard_case(number))
    return Scale(size, case=number // 2 % PATTERN_COUNT if number % 2 else None)
