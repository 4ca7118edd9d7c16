"""Lists every small test of a problem with a `read` function.

A test is of level k if no number in it, nor any length, is further than k from zero, and its symbols
are among the first k + 1.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice, product

from gridproof.core.errors import InputError
from gridproof.core.inputs import Group, Listing
from gridproof.inputs.kinds.grids import SymbolicGrid
from gridproof.inputs.kinds.kind import Cells, Impossible, Kind
from gridproof.inputs.kinds.words import Choice
from gridproof.inputs.maker import Maker
from gridproof.inputs.reader import MOST_DRAWN, Stopped
from gridproof.inputs.style import Bounds, plainest
from gridproof.inputs.tests import Test

Options = Callable[[str, Kind, Bounds], Sequence[int]]

_LAST_LEVEL = 2**16
_FEW_MORE = 12  # A level adds little if under one test in so many is new.
# Limits on the runs of `read`: in a hunt, in a cross-check, and in showing that a counterexample is the smallest.
_HUNT_STEPS = 100_000
_MOST_STEPS = 500_000
_PROOF_STEPS = 20_000
_VALUES_A_STEP = 30  # A run counts as one more step for each so many values.


class _TooMany(BaseException):
    """Stops a listing in which one value has too many options."""


class _Odometer:
    """A supplier that gives the next combination of values on each run."""

    exact = True

    def __init__(self, options: Options, most_size: int) -> None:
        self._options, self.most_size = options, most_size
        self._wheels: list[tuple[Cells, Iterator[Cells]]] = []
        self._turned = 0
        self.cost = 0

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        self.cost += kind.size
        if self._turned == len(self._wheels):
            columns = [self._options(name, kind, bounds) for bounds in kind.bounds] if kind.count else []
            combinations = product(*columns * (kind.count // len(kind.bounds)))
            self._wheels.append((next(combinations), combinations))
        cells = self._wheels[self._turned][0]
        self._turned += 1
        if kind.flaw(cells):
            raise Impossible
        return cells

    def advance(self) -> bool:
        """Move on to the next combination, and return whether there is one."""
        self._turned = self.cost = 0
        while self._wheels:
            _, rest = self._wheels.pop()
            if (following := next(rest, None)) is not None:
                self._wheels.append((following, rest))
                return True
        return False


def _every(maker: Maker, options: Options, most_size: int = MOST_DRAWN) -> Iterator[tuple[Test | None, int]]:
    """Yield, for each combination of values, its test or None if it is not legal, and the steps that it cost."""
    odometer = _Odometer(options, most_size)
    while True:
        try:
            test = maker.description.run(odometer)
        except Stopped:
            test = None
        if test is not None and maker.promised and not maker.has_answer(test):
            test = None
        yield test, 1 + odometer.cost // _VALUES_A_STEP
        if not odometer.advance():
            return


def _within(bounds: Bounds, reach: int, step: int = 1) -> list[int]:
    """Return the multiples of `step` up to `reach` steps from zero that are within the bounds, the plainest first."""
    low, high = max(bounds[0], -reach * step), min(bounds[1], reach * step)
    return sorted(range(-(-low // step) * step, high + 1, step), key=abs) or [plainest(bounds)]


def _levels(maker: Maker, steps: int) -> Iterator[Test | Group[Test]]:
    """Yield the tests, and after each level an empty group that marks it, until the tests or the steps run out."""
    seen: set[Test] = set()
    level = 1
    while level <= _LAST_LEVEL:
        left_out = False
        before = len(seen)

        def options(name: str, kind: Kind, bounds: Bounds, level: int = level) -> list[int]:
            nonlocal left_out
            bounds = bounds[0], max(bounds[0], min(bounds[1], maker.sizes.get(name, bounds[1])))
            needs_all = isinstance(kind, Choice) or (isinstance(kind, SymbolicGrid) and kind.singles)
            values = _within(bounds, bounds[1] if needs_all else level, kind.step)
            left_out |= len(values) <= bounds[1] - bounds[0]
            return values

        for test, cost in _every(maker, options):
            steps -= cost
            if steps < 0:
                return
            if test and test not in seen:
                seen.add(test)
                yield test
        yield Group([], level, is_last=not left_out)
        if not left_out:
            return
        if len(seen) - before > len(seen) / _FEW_MORE:
            level += 1
        else:  # Each level goes through all those below it again, so where that adds little, many are taken at once.
            level *= 2


def _groups(items: Iterable[Test | Group[Test]], size: int) -> Iterator[Group[Test]]:
    tests: list[Test] = []
    for item in items:
        if isinstance(item, Test):
            tests.append(item)
        if isinstance(item, Group) or len(tests) == size:
            yield item._replace(tests=tests) if isinstance(item, Group) else Group(tests)
            tests = []
    if tests:
        yield Group(tests)


def endless_listing(maker: Maker, group_size: int) -> Listing[Test]:
    """Return the listing for a hunt. It is made as it is asked for, separately in each worker."""
    groups: Iterator[Group[Test]] = iter(())
    following = -1

    def group(number: int) -> Group[Test] | None:
        nonlocal groups, following
        if not 0 <= following <= number:
            groups, following = _groups(_levels(maker, _HUNT_STEPS), min(group_size, 256)), 0
        skipped = number - following
        following = number + 1
        return next(islice(groups, skipped, None), None)

    return Listing("small", group)


def finite_listing(maker: Maker, group_size: int, level: int, most_tests: int) -> Listing[Test]:
    """Return the listing for a cross-check: up to `level`, and more whole levels if `most_tests` allows."""
    items: list[Test | Group[Test]] = []
    reached = end = 0
    for number, item in zip(count(1), _levels(maker, _MOST_STEPS if level else 20 * most_tests), strict=False):
        items.append(item)
        if isinstance(item, Group):
            reached, end = item.completes, number
        elif reached >= level and number > most_tests:
            break
    if reached < level and end < len(items):
        raise InputError(f"there are too many inputs of level {level}; the most that can be exhausted is {reached}")
    groups = list(_groups(items[:end], group_size))
    return Listing("small", groups.__getitem__, len(groups))


def simpler_than(maker: Maker, test: Test, most: float) -> list[Test] | None:
    """Return all the simpler tests in order, or None if there are too many to look at."""
    steps = _PROOF_STEPS
    found = set()

    def any_value(_name: str, _kind: Kind, bounds: Bounds) -> range:
        if bounds[1] - bounds[0] > steps:
            raise _TooMany
        return range(bounds[0], bounds[1] + 1)

    def lighter(name: str, kind: Kind, bounds: Bounds) -> range:
        base = plainest(bounds)
        reach = test.weight // 2
        return any_value(name, kind, (max(bounds[0], base - reach), min(bounds[1], base + reach)))

    try:
        for options, most_size in ((any_value, test.size - 1), (lighter, test.size)):
            for other, cost in _every(maker, options, most_size):
                if other and other.simplicity < test.simplicity:
                    found.add(other)
                steps -= cost
                if steps < 0 or len(found) > most:
                    return None
    except _TooMany:
        return None
    return sorted(found, key=lambda other: other.simplicity)
