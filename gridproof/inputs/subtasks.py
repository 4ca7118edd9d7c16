"""Makes a problem of its own out of a subtask, whose inputs are those that fit it.

A subtask is only a function that accepts or refuses a test, and few large random tests would fit. So the ranges that it
allows are found by trying values, and tests are drawn within those. If random tests still do not fit, `growth` finds
patterns that do.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property, partial
from itertools import chain
from random import Random
from typing import Any

from gridproof.core.errors import InputError
from gridproof.core.inputs import Extent, Source, by_simplicity
from gridproof.core.problem import Problem
from gridproof.core.subtask import Subtask
from gridproof.inputs import draws
from gridproof.inputs.described import Described
from gridproof.inputs.description import Description, Freedom, Replay
from gridproof.inputs.growth import Grown, Growth, Recipe, Sizes
from gridproof.inputs.promises import Named, allowed_near
from gridproof.inputs.reader import MOST_DRAWN, Broken, Reader, Rejected, Stopped, read_queries
from gridproof.inputs.tests import Test

_MOST_REPAIRED = 200  # A test with more values that does not fit is drawn anew, since Z3 changes only a few.
_PLAIN_DRAWS, _REPAIRED_DRAWS = 60, 12
_MOST_DOUBTED = 64  # A size that seems to end below this may only need other values to go further.
_MUCH = 4  # An input is much larger than another if it is more than so many times as large.
_LEADING_RECIPES = 3  # So many are grown in full to find a subtask's limits.


@dataclass(frozen=True, kw_only=True)
class SubtaskInputs(Described):
    """The tests that fit a subtask. Most are drawn from narrowed ranges; all are checked by the subtask."""

    whole: Described  # The inputs of the whole problem.
    subtask: Subtask
    narrow: Described  # The same inputs, with each range narrowed to what the subtask seems to allow.
    # As `narrow`, but Z3 never repairs a test. Large tests are drawn from this: they cannot be repaired, so repairing
    # the small test that is drawn first, to see if a hard case applies, would only waste time.
    unrepaired: Described
    example: Test  # A test that fits.
    patterns: "_Patterns | None"  # None if random tests fit.

    def sources(self) -> Sequence[Source[Test]]:
        narrow_medium = self.narrow.sources()[0]
        any_medium = super().sources()[0]  # The narrowed ranges may leave out some tests that fit.
        larger = self.unrepaired.sources()[1:]
        if self.patterns:
            larger = [each._replace(draw=partial(self._drawn_or_grown, each, self.patterns)) for each in larger]
        return [narrow_medium, any_medium, *larger]

    def _drawn_or_grown(
        self, source: Source[Test], patterns: "_Patterns", seed: str, number: int
    ) -> tuple[str, Test] | None:
        """Return the source's test or, if that came out too small, one in a pattern that fits the subtask."""
        drawn = source.draw(seed, number)
        is_largest = source.category == "large"
        is_hard_case = is_largest and number < draws.HARD_CASES
        if is_hard_case and draws.hard_case(number)[1]:  # No pattern can stand in for an attack.
            return drawn
        if drawn and (self.extent(drawn[1]) == self.extent(None) if is_hard_case else drawn[1].size > self.medium_size):
            return drawn
        cap = MOST_DRAWN if is_largest else draws.LADDER[number % len(draws.LADDER)]
        grown = patterns.drawn(seed, number, cap)
        if not grown or (drawn and drawn[1].size >= grown[1].size):
            return drawn
        return grown if not self._maker.promised or self._maker.has_answer(grown[1]) else drawn

    @cached_property
    def passed_limits(self) -> set[str]:
        """The sizes of which Z3 finds a fitting test beyond the limit that the subtask seems to set."""
        limits = dict(zip(self.size_names, self.extent(None), strict=False))
        allowed = dict(zip(self.size_names, self.whole.extent(None), strict=False))
        passed = set()
        for name, limit in limits.items():
            for value in (limit + 1, limit + 2) if limit < min(allowed[name], _MOST_DOUBTED) else ():
                record = [each._replace(cells=(value,)) if each.name == name else each for each in self.example.record]
                test = self._maker.replayed(record, Freedom(self.size_names, Random(0)))
                if test and test.lengths.get(name, 0) > limit:
                    passed.add(name)
        return passed

    @cached_property
    def _highest(self) -> dict[str, int]:
        return self._highest_in(self.narrow.description)

    def objection(self, test: Test) -> str | None:
        fits = _fits(self.whole, self.subtask, test)
        return super().objection(test) if fits else f"it is not in the subtask {self.subtask.name!r}"


def unreached_size(part: Problem[Any], largest: Extent) -> str:
    """Say that a subtask may allow much larger inputs than the `largest` that was judged, or else return ""."""
    inputs = part.inputs
    if not isinstance(inputs, Described) or not (allowed := inputs.extent(None)):
        return ""
    reached = largest or (0,) * len(allowed)
    if isinstance(inputs, SubtaskInputs):
        sizes = zip(inputs.size_names, reached, allowed, inputs.whole.extent(None), strict=False)
        allowed = tuple(
            whole if size > own or name in inputs.passed_limits else own for name, size, own, whole in sizes
        )
    if all(most <= _MUCH * max(size, 1) for size, most in zip(reached, allowed, strict=True)):
        return ""
    # The sizes may not all be at their limits at once, as with n * m <= 1000. But any one of them can.
    if max([*allowed, *map(_volume, inputs.largest_drawn)]) <= _MUCH * _volume(reached):
        return ""
    judged = f"the largest input that was judged has {inputs.extent_name(reached)}" if largest else "none was judged"
    return f"The subtask may allow inputs up to {inputs.extent_name(allowed)}, but {judged}."


def _volume(extent: Extent) -> int:
    return math.prod(max(size, 1) for size in extent)


def is_in(problem: Problem[Any], subtask: Subtask, tests: Sequence[Any]) -> bool:
    """Tell whether every test of an input fits the subtask."""
    assert isinstance(problem.inputs, Described)
    return all(_fits(problem.inputs, subtask, test) for test in tests)


def _fits(inputs: Described, subtask: Subtask, test: Test) -> bool:
    if subtask.test is None:
        return True
    with inputs.description.guard(10):
        verdict = subtask.test(*test.arguments)
        if verdict is None:
            raise InputError(f"{subtask.place}: the test of the subtask {subtask.name!r} must return True or False")
        return bool(verdict)


def subtask_problems(problem: Problem[Any]) -> dict[Subtask, Problem[Any]]:
    return {subtask: subtask_problem(problem, subtask) for subtask in problem.subtasks}


def subtask_problem(problem: Problem[Any], subtask: Subtask) -> Problem[Any]:
    """Return the problem whose inputs are those that fit the subtask. Raises InputError if none is found."""
    whole = problem.inputs
    problem = problem._replace(subtasks=())
    assert isinstance(whole, Described)
    if subtask.test is None:
        return problem

    def fits(test: Test) -> bool:
        return _fits(whole, subtask, test)

    exact = _requiring(whole.description, subtask.test, _MOST_REPAIRED)
    base = next(filter(fits, _candidates(whole, replace(whole, description=exact), subtask)), None)
    if base is None:
        capped = ", within --max-size" if whole.caps != Described.caps else ""
        raise InputError(f"{subtask.place}: no input was found that fits the subtask {subtask.name!r}{capped}")
    ranges = _fitting_ranges(whole.description, fits, base)
    patterns, ranges = _patterns_for(whole, fits, base, ranges)
    families = {name: _only_fitting(family, fits) for name, family in whole.families.items()}
    narrow = replace(whole, description=_narrowed(exact, ranges), families=families)
    unrepaired = replace(narrow, description=_narrowed(_requiring(whole.description, subtask.test, 0), ranges))
    shared: dict[str, Any] = {field.name: getattr(whole, field.name) for field in fields(whole)}
    shared["description"] = exact
    inputs = SubtaskInputs(
        **shared, whole=whole, subtask=subtask, narrow=narrow, unrepaired=unrepaired, example=base, patterns=patterns
    )
    return problem._replace(inputs=inputs)


def _only_fitting(family: Callable[..., Sequence[Test]], fits: Callable[[Test], bool]) -> Callable[..., list[Test]]:
    return lambda rng, size: list(filter(fits, family(rng, size)))


def _requiring(description: Description, test: Callable[..., object], most_repaired: int) -> Description:
    """Make `test` a promise of the description. Z3 may repair a test of up to `most_repaired` values."""

    def read_and_require(read: Callable[[Any], object], inp: Reader) -> object:
        returned = read(inp)
        arguments = returned if type(returned) is tuple else (returned,)
        try:
            inp.require(lambda: test(*_copied(arguments)), "the subtask's")
        except Broken as broken:
            if inp.size > most_repaired:
                raise Rejected(broken.name, broken.cause, broken.fields) from None
            raise
        return returned

    return description.around(read_and_require)


def _copied(value: Any) -> Any:
    """Copy lists, so that a subtask may sort its argument. The items may be Z3's unknowns, and are not copied."""
    if type(value) not in (list, tuple):
        return value
    is_nested = type(value) is tuple or (value and type(value[0]) is list)
    return type(value)(map(_copied, value) if is_nested else value)


def _candidates(whole: Described, exact: Described, subtask: Subtask) -> Iterator[Test]:
    """Yield tests that may fit the subtask, the cheapest to make first."""

    def drawn(source: Source[Test], count: int) -> Iterator[Test]:
        return (each[1] for number in range(count) if (each := source.draw("subtask", number)))

    medium, *larger = whole.sources()
    plain = sorted(drawn(medium, _PLAIN_DRAWS), key=by_simplicity)
    yield from plain
    code = getattr(subtask.test, "__code__", None)
    constants = [each for each in getattr(code, "co_consts", ()) if type(each) is int]  # Such as 10, in `n == 10`.
    for base in plain[:1]:
        for key in _ranges_in(whole.description, base):
            values = (constant + step for constant in constants for step in (0, 1))
            tests = (_pinned(whole.description, base, key, value, promising=True) for value in values)
            yield from (test for test in tests if test and not whole.objection(test))
    yield from drawn(exact.sources()[0], _REPAIRED_DRAWS)
    yield from chain.from_iterable(drawn(source, source.lap) for source in larger)


Key = tuple[str, str]  # A value's name, and which of its ranges: "" for its own, or else the argument that gives it.
Range = tuple[int, int]
Adjust = Callable[[Key, Any, Any], tuple[Any, Any]]

# The methods of `inp` that take ranges of integers.
_RANGED = ("int", "ints", "int_grid", "intervals", "binary_tree", "until", "string", "rows", "tree", "graph")
_UNBOUNDED = 2**200
_ROOMY_SIZE = 2000
_NEAR_THE_END = 4  # So many values are tried at the end of a range, since a subtask may take only even ones.


@cache
def _parameters(method: str) -> list[str]:
    return list(inspect.signature(getattr(Reader, method)).parameters)[1:]


class _Adjusting:
    """An `inp` that changes each range of integers before it reads."""

    def __init__(self, reader: Reader, adjust: Adjust) -> None:
        self._reader, self._adjust = reader, adjust

    def _range(self, key: Key, low: Any, high: Any, promises: Named) -> tuple[Any, Any]:
        """Return the changed range. It ends on a number that keeps promises such as `even`."""
        least, most = self._adjust(key, low, high)
        is_known = all(type(end) is int for end in (low, high, least, most))
        if not (promises and is_known and low <= least <= most <= high) or (least, most) == (low, high):
            return least, most
        end = allowed_near(most, low, high, promises)
        return end if least == most else least, end

    def __getattr__(self, method: str) -> Any:
        original = getattr(self._reader, method)

        def adjusted(*positional: Any, **named: Any) -> Any:
            given = dict(zip(_parameters(method), positional, strict=False))
            both = named | given
            name = both.get("name", "")
            if method != "rows" and {"low", "high"} <= both.keys():
                both["low"], both["high"] = self._range((name, ""), both["low"], both["high"], named)
            for key, value in both.items():
                is_range = isinstance(value, tuple) and len(value) > 1 and isinstance(value[0], int | float)
                if is_range and (method == "rows" or key in ("length", "weights")):
                    promises = value[2] if len(value) > 2 and isinstance(value[2], Mapping) else {}
                    both[key] = (*self._range((name, key), value[0], value[1], promises), *value[2:])
            return original(*map(both.get, given), **{k: named[k] if k in given else both[k] for k in named})

        if method == "queries":
            return partial(read_queries, self)
        return adjusted if method in _RANGED else original


def _narrowed(description: Description, ranges: Mapping[Key, Range]) -> Description:
    def adjust(key: Key, low: Any, high: Any) -> tuple[Any, Any]:
        least, most = ranges.get(key, (low, high))
        return max(low, least), min(high, most)

    return _adjusted(description, adjust)


def _adjusted(description: Description, adjust: Adjust) -> Description:
    return description.around(lambda read, inp: read(_Adjusting(inp, adjust)))


def _replayed_with(description: Description, base: Test, adjust: Adjust, promising: bool = False) -> Test | None:
    try:
        return _adjusted(description, adjust).run(Replay(base.record), promising)
    except (Stopped, InputError):
        return None


def _pinned(description: Description, base: Test, key: Key, value: int, promising: bool = False) -> Test | None:
    """Return `base`, with every value of the range `key` as near to `value` as it may be."""

    def adjust(each: Key, low: Any, high: Any) -> tuple[Any, Any]:
        return (max(low, min(value, high)),) * 2 if each == key else (low, high)

    return _replayed_with(description, base, adjust, promising)


def _ranges_in(description: Description, test: Test) -> dict[Key, Range]:
    """Return the ranges that `read` asks for when it reads this test."""
    ranges: dict[Key, Range] = {}

    def note(key: Key, low: Any, high: Any) -> tuple[Any, Any]:
        least, most = ranges.get(key, (low, high))
        ranges[key] = int(min(low, least)), int(max(high, most))
        return low, high

    _replayed_with(description, test, note)
    return ranges


def _fitting_ranges(description: Description, fits: Callable[[Test], bool], base: Test) -> dict[Key, Range]:
    """Return the ranges that the subtask narrows. `base` is a small test that fits.

    A range such as k <= n shows its end only once n is larger, so the first few values are also tried large.
    """
    found = _ranges_from(description, fits, base, _ranges_in(description, base))
    for key, (_, high) in list(_ranges_in(description, base).items())[:3]:
        roomy = _pinned(description, base, key, min(found.get(key, (0, high))[1], _ROOMY_SIZE))
        if roomy and _tried(fits, roomy):
            old = _ranges_in(description, base)
            grown = {each: new for each, new in _ranges_in(description, roomy).items() if new != old.get(each)}
            found = _ranges_from(description, fits, roomy, grown) | found
    return found


def _tried(fits: Callable[[Test], bool], test: Test | None) -> bool | None:
    """Tell whether the test fits.

    Return None if there is no telling: it may be too large, or break a promise that the subtask relies on.
    """
    try:
        return None if test is None else fits(test)
    except InputError:
        return None


def _ranges_from(
    description: Description, fits: Callable[[Test], bool], base: Test, allowed: Mapping[Key, Range]
) -> dict[Key, Range]:
    """Find how far each value of `base` can move within its `allowed` range, and still fit."""
    found = {}
    for key, (low, high) in allowed.items():

        def fits_at(value: int, key: Key = key) -> bool | None:
            return _tried(fits, _pinned(description, base, key, value))

        own: Iterable[int] = (
            field.cells[0] for field in base.fields if field.cells and key[0] == field.name.strip("|")
        )
        start = next((value for value in (*list(own)[:2], low) if low <= value <= high and fits_at(value)), None)
        if start is not None:
            least, most = _furthest(fits_at, start, low), _furthest(fits_at, start, high)
            if (least, most) != (low, high):  # An end that is not the subtask's must stay free to follow other values.
                found[key] = (least if least > low else -_UNBOUNDED, most if most < high else _UNBOUNDED)
    return found


def _furthest(fits_at: Callable[[int], bool | None], start: int, end: int) -> int:
    """Return the last value that fits, going from `start` towards `end`."""
    sign = 1 if end > start else -1
    distance = abs(end - start)
    if not distance or (distance > 4 * _NEAR_THE_END and any(fits_at(end - sign * k) for k in range(_NEAR_THE_END))):
        return end
    good, step = 0, 1
    while outcome := fits_at(start + sign * min(step, distance)):
        if step >= distance:
            return end
        good, step = step, 4 * step
    if outcome is None:
        return end
    bad = min(step, distance)
    while bad - good > 1:
        middle = (good + bad) // 2
        if fits_at(start + sign * middle):
            good = middle
        else:
            bad = middle
    return start + sign * good


class _Patterns:
    """The recipes that fit a subtask, each grown to its largest when it is first needed."""

    def __init__(self, growth: Growth, most: Sizes) -> None:
        self._growth = growth
        self.recipes = growth.best_recipes(most)
        self.grown = cache(lambda recipe: growth.grown(recipe, most))

    def drawn(self, seed: str, number: int, cap: int) -> tuple[str, Test] | None:
        """Return a test of the next recipe and its label. Its sizes are as large as fits, up to about `cap`."""
        if not self.recipes or not (grown := self.grown(self.recipes[number % len(self.recipes)])):
            return None
        start = self._growth.start
        sizes = {name: min(size, start[name] + cap) for name, size in grown.sizes.items()}
        return self._growth.made(grown.recipe, sizes, f"{seed} {number}") or self._growth.made(grown.recipe, sizes)


def _patterns_for(
    whole: Described, fits: Callable[[Test], bool], base: Test, ranges: dict[Key, Range]
) -> tuple[_Patterns | None, dict[Key, Range]]:
    """Return the patterns that fit a subtask, unless random tests do, and its ranges as those patterns show them.

    `ranges` were found by changing one value of `base` at a time, so they are too narrow where values are linked.
    """
    names = whole.size_names
    if not names:
        return None, ranges
    size_keys = {(name.strip("|"), "length" if name.startswith("|") else ""): name for name in names}
    of_values = {key: each for key, each in ranges.items() if key not in size_keys}
    lone = {field.name for field in base.fields if not field.kind.shape}
    of_lone_values = {key: each for key, each in of_values.items() if key[0] in lone}
    choices = {tuple(each): each for each in (of_values, of_lone_values, {})}.values()
    value_ranges = {_narrowed(whole.description, each): each for each in choices}
    growth = Growth(list(value_ranges), partial(_tried, fits), base, names)

    limits = {name: ranges[key][1] for key, name in size_keys.items() if key in ranges}
    passed = {name for name, limit in limits.items() if limit < _MOST_DOUBTED and growth.can_pass(name, limit)}
    most = {name: min(cap, MOST_DRAWN) for name, cap in whole.caps_by_name.items()}
    most |= {name: min(most[name], limit) for name, limit in limits.items() if name not in passed}
    random = Recipe(next(iter(value_ranges)), case=0)
    if not passed and growth.made(random, {name: min(size, _MOST_DOUBTED) for name, size in most.items()}):
        return None, ranges

    patterns = _Patterns(growth, most)
    leading: list[Grown] = (
        list(filter(None, map(patterns.grown, patterns.recipes[:_LEADING_RECIPES]))) if passed else []
    )
    if not leading:
        return patterns, ranges
    best = max(leading, key=lambda each: each.size)
    wider = {key: each for key, each in ranges.items() if key in size_keys} | value_ranges[best.recipe.description]
    for key, name in size_keys.items():
        if name in passed:
            wider[key] = ranges[key][0], max(best.sizes[name], limits[name])
    return patterns, wider
