"""Setting the ends of a value's range from stated bounds.

A comparison is rearranged so that one name stands alone. Its bounds are then passed on, so that each value leaves room
for those read after it.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, floor, inf

from gridproof.reading.guessing.places import GuessPlaces, Place, is_index, whole
from gridproof.reading.guessing.values import LONGEST_NUMBER, Value
from gridproof.reading.statements.formulas import (
    MIRRORED,
    Formula,
    Name,
    Operation,
    call,
    names_in,
    offset,
    operators_in,
    plus,
    replaced,
)


def least(formula: Formula) -> float:
    """Return the least value that the formula can have, as far as that is known."""
    match formula:
        case int() | Fraction():
            return float(max(-(10**300), min(formula, 10**300)))
        case Name(_, _, value) if value and (value.low.stated or value.is_size):
            return float(value.low.wide)
        case Operation("*" | "+" as sign, (a, b)) if min(least(a), least(b)) >= 0:
            return least(a) * least(b) if sign == "*" else least(a) + least(b)
    return -inf


def isolated(comparison: Operation, is_wanted: Callable[[Name], bool]) -> tuple[str, Formula] | None:
    """Solve a comparison for the wanted name: `2k <= n` gives `<=` and `n / 2`.

    Return None unless the name occurs once, under sums and positive factors.
    """

    def has_it(formula: Formula) -> bool:
        return any(map(is_wanted, names_in(formula)))

    side, other = comparison.arguments
    sign = comparison.operator
    if sum(map(is_wanted, names_in(comparison))) != 1 or sign not in MIRRORED:
        return None
    if has_it(other):
        side, other, sign = other, side, MIRRORED[sign]
    while isinstance(side, Operation):
        first, last = side.arguments[0], side.arguments[-1]
        inner, rest = (first, last) if has_it(first) else (last, first)
        match side.operator:
            case "+":
                other = call("-", other, rest)
            case "-" if inner is first:
                other = call("+", other, rest)
            case "-":
                other, sign = call("-", rest, other), MIRRORED[sign]
            case "neg":
                other, sign = call("neg", other), MIRRORED[sign]
            case "*" if least(rest) >= 0:
                divisor = rest if least(rest) > 0 else Operation("max", (rest, 1))
                other = call("/", other, divisor) if other != 0 else 0
            case "/" if inner is first and least(rest) > 0:
                other = call("*", other, rest)
            case _:
                return None
        side = inner
    return sign, other


def bounds(sign: str, other: Formula, step: int | Fraction = 1) -> Iterator[tuple[str, Formula | None]]:
    """Yield each side that `x sign other` bounds, with its inclusive bound in multiples of `step`.

    The bound is None if it cannot be written exactly.
    """
    sides = ["high" if sign.startswith("<") else "low"]
    if sign == "==":
        sides = ["low", "high"]
    is_strict = sign in ("<", ">")
    for side in sides:
        is_high = side == "high"
        match other:
            case Operation("min" | "max" as how, parts) if (how == "min") == is_high and sign != "==":
                for part in parts:
                    yield from bounds(sign, part, step)
            case int() | Fraction():
                yield side, call("*", _rounded_inward(Fraction(other) / step, is_high, is_strict), step)
            case Operation("floor", (Operation("/", parts),)):
                inward = -1 if is_high else 1
                yield side, _exact(plus(Operation("//", parts), inward if is_strict else 0))
            case Operation("/", (top, bottom)) if step == 1:
                rounds_up = is_high == is_strict
                quotient = Operation("//", (plus(top, -1) if rounds_up else top, bottom))
                yield side, _exact(quotient if is_high else plus(quotient, 1))
            case _ if is_strict:
                yield side, _exact(call("-" if is_high else "+", other, step))
            case _:
                yield side, _exact(other)


def _rounded_inward(bound: Fraction, is_high: bool, is_strict: bool) -> int:
    """Return the nearest integer that keeps to the bound."""
    if is_high:
        return ceil(bound) - 1 if is_strict else floor(bound)
    return floor(bound) + 1 if is_strict else ceil(bound)


def _exact(formula: Formula) -> Formula | None:
    """Return the formula if Python works it out without rounding errors, and otherwise None."""
    return formula if operators_in(formula) <= {"+", "-", "*", "//", "%", "^", "neg", "min", "max", "abs"} else None


_ROUNDS = 3  # How often the links are followed, which is enough for a chain of four values.


class Ranges:
    """Narrows the ranges of a guess's values."""

    def __init__(self, places: GuessPlaces) -> None:
        self._places = places
        self._links: list[tuple[Place, Place, int]] = []  # The first is at most the second plus so much.

    def is_earlier(self, formula: Formula, target: Place) -> bool:
        """Return whether all the formula's values are single numbers that are read before the target."""
        return all(
            not each.dimensions
            and each.value is not self._places.tests
            and each.read is not target.read
            and target.sees(each)
            for each in self._places.places_in(formula)
        )

    def bound(self, target: Place, sign: str, other: Formula) -> bool:
        """Narrow the target's range by `target sign other`, and return whether the range now keeps that wholly."""
        step = Fraction(1, 10**target.value.places) if target.value.places else 1
        ends = list(bounds(sign, other, step))
        usable = [(side, end) for side, end in ends if end is not None and self.is_earlier(end, target)]
        for side, end in usable:
            _limit(target.value, side, end)
        return len(usable) == len(ends)

    def link(self, target: Place, sign: str, other: Formula) -> None:
        """Note what follows for the ranges of both sides, even if the comparison itself is kept in another way."""
        base, added = offset(other)
        gap = 1 if sign in ("<", ">") and not target.value.places else 0
        is_upper = sign.startswith("<")
        # Whatever is below a - b is below a too, if b is not negative.
        while is_upper and isinstance(base, Operation) and base.operator == "-" and least(base.arguments[1]) >= 0:
            base = base.arguments[0]
        if is_index(base) and is_upper:
            count = self._places.lengths(target)[-2 if target.read.columns else -1]
            _limit(target.value, "high", plus(count, target.value.first - 1 + added - gap))
        elif isinstance(base, Name) and base.value:
            if sign in ("<", "<=", "=="):
                self._links.append((target, self._places.of[base.value], added - gap))
            if sign in (">", ">=", "=="):
                self._links.append((self._places.of[base.value], target, -added - gap))

    def cap_terms(self, comparison: Operation, target: Place) -> None:
        """Give n the limit that follows from n*m <= 10^5 or n + m <= 10^5, if it has none."""
        terms, most = comparison.arguments
        if not comparison.operator.startswith("<"):
            terms, most = most, terms
        if isinstance(most, int) and set() < operators_in(terms) <= {"*", "+"} and least(terms) >= 0:
            for place in self._places.places_in(terms):
                if place != target and not place.value.high.is_known:
                    place.value.state(None, most)

    def follow_links(self) -> None:
        """Pass bounds along the links. In `l < r <= n`, l must leave room for r, which is chosen later."""
        for lower, upper, added in self._links * _ROUNDS:
            self._pass_on(upper, lower, "high", added)
            is_limited = upper.value.low.is_known or upper.dimensions  # In 1 <= k <= n, nothing is said of n.
            if is_limited and not self._is_empty_at_least(lower, upper):
                self._pass_on(lower, upper, "low", -added)

    def _is_empty_at_least(self, items: Place, size: Place) -> bool:
        """Return whether there are no items when the size is least. Their range then says nothing of that size."""
        counts = map(offset, self._places.lengths(items) if items.dimensions else [])
        return any(
            isinstance(base, Name) and base.value is size.value and size.value.low.wide + added == 0
            for base, added in counts
        )

    def _pass_on(self, source: Place, place: Place, side: str, added: int) -> None:
        end = source.value.low if side == "low" else source.value.high
        if place.order <= source.order or (place.dimensions and source.dimensions):
            ends = [end.wide, *end.formulas] if end.stated else list(end.formulas)
            for bound in ends:
                if self.is_earlier(bound, place):
                    _limit(place.value, side, plus(bound, added))

    def ration(self, place: Place, most: int) -> None:
        """Limit the sum of a value over a loop.

        Each turn takes from what is left, and leaves the least for those to come.
        """
        loop, value = place.loops[0], place.value
        left = Value([], name=f"what is left of {most:,}", variable=f"left_for_{place.read.subject.variable}")
        least = max(int(value.low.wide), 0)
        turns = loop.count.written(lambda each: each.variable if loop.end is None else str(each.high.wide))
        start = f"{left.variable} = {most}"
        step = f"{left.variable} -= {value.variable}"
        if least:
            start += f" - {least} * ({turns} - 1)"
            step += f" - {least}"
        loop.before.append(start)
        place.read.afterwards.append(step)
        value.high.formulas.append(whole(left))
        self._places.of[left] = Place(left, place.read, place.scope, math.inf)


def _limit(value: Value, side: str, bound: Formula) -> None:
    """Add a bound to one end of a value's range. Of formulas that differ only by a constant, the tightest is kept."""
    if isinstance(bound, int | Fraction):
        most = max([LONGEST_NUMBER, *(abs(int(word)) for word in value.words if len(word) > 100)])
        bound = max(-most, min(bound, most))
        if side == "low":
            value.state(bound, None)
        else:
            value.state(None, bound)
        return
    end = value.low if side == "low" else value.high
    bound = replaced(bound, lambda name: whole(name.value))
    alike = [bound, *(each for each in end.formulas if offset(each)[0] == offset(bound)[0])]
    tightest = (max if side == "low" else min)(alike, key=lambda each: offset(each)[1])
    end.formulas = [*(each for each in end.formulas if each not in alike), tightest]
