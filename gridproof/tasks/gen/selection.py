"""Chooses the tests of a suite: the smallest, random medium ones, inputs of many tests, and the large hard cases.

Tests are made by count and not by the clock, so that the seed fixes the suite. A plain suite is enough: tests chosen to
defeat faulty copies of the fast solver, or to be unlike each other, defeat no more of the project's known faults.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from gridproof.core.errors import Undecided
from gridproof.core.inputs import Source, T, by_simplicity, by_size
from gridproof.core.problem import Problem, Role
from gridproof.inputs.extremes import Approach, Limit, readings
from gridproof.inputs.spool import spooled_test
from gridproof.oracles.jury import Jury
from gridproof.search.strategies.hard_cases import ManyTests
from gridproof.tasks.gen.suite import Case, answered

_FILES = 90  # This leaves room for counterexamples.
_SMALLEST_FILES = 6
_MOST_OF_A_SIZE = 20
_MOST_IN_AN_INPUT = 100
_MOST_SMALL_GROUPS = 2000
_SECONDS_FOR_SLOW_ORACLES = 10

Labelled = tuple[str, Sequence[T]]  # The tests of one input, and what its file is named after.


@dataclass(frozen=True)
class Selection(Generic[T]):
    """The chosen tests, with their answers."""

    cases: Sequence[Case[T]]
    unanswered: int  # Inputs that were left out, since no oracle answered them in time.
    cut_short: bool  # The oracles were too slow to try every medium test, so the seed does not fix the suite.


def choose(problem: Problem[T], seed: int, on_progress: Callable[[str, float], None]) -> Selection[T]:
    """Choose the tests of a suite, and have the oracles answer them."""
    on_progress("making tests", 0)
    key = f"{problem.name} {seed}"
    smallest = _legal(problem, _smallest(problem))
    jury = Jury(problem)
    candidates, cut_short = _answerable(jury, _legal(problem, _candidates(problem, smallest, key)))

    first: list[Labelled[T]] = [("smallest", [test]) for test in smallest[:_SMALLEST_FILES]]
    last = [*_many_in_one(problem, smallest, candidates, key), *_large(problem, key)]
    last = [(label, _legal(problem, tests)) for label, tests in last]
    medium = _preferred(problem, candidates, [tests for _, tests in (*first, *last) if tests])
    room = max(_FILES - len(first) - len(last), 0)
    middle = [("medium", [test]) for test in sorted(medium[:room], key=by_simplicity)]

    labels: dict[tuple[T, ...], str] = {}
    for label, tests in (*first, *middle, *last):
        if tests:
            labels.setdefault(tuple(tests), f"{label}-{_size_in_words(problem, tests)}".rstrip("-"))
    cases: list[Case[T]] = []
    for number, (tests, label) in enumerate(labels.items()):
        on_progress("solving and judging", number / len(labels))
        if case := answered(jury, label, tests):
            cases.append(case)
    if not cases:
        raise Undecided("no input could be solved in time")
    return Selection(cases, len(labels) - len(cases), cut_short)


def nearest_to_limits(problem: Problem[T], inputs: Sequence[Sequence[T]]) -> set[tuple[T, ...]]:
    """Return, for each of the problem's limits, the first input that comes nearest to it."""
    nearest: dict[Limit, tuple[Approach, tuple[T, ...]]] = {}
    for tests in inputs:
        for reading in readings(problem, tests):
            if reading.limit not in nearest or reading.gap < nearest[reading.limit][0].gap:
                nearest[reading.limit] = reading, tuple(tests)
    return {tests for _, tests in nearest.values()}


def _legal(problem: Problem[T], tests: Sequence[T]) -> list[T]:
    """Drop the tests that a package's validators reject."""
    return [test for test in tests if problem.validator is None or problem.validator(test)]


def _smallest(problem: Problem[T]) -> list[T]:
    """Return the problem's first tests, as many as one input may be given."""
    listing = problem.inputs.small(64, None)
    tests: list[T] = []
    for number in range(min(listing.groups, _MOST_SMALL_GROUPS)):
        group = listing.group(number)
        if not group or len(tests) >= _MOST_IN_AN_INPUT:
            break
        tests += group.tests
    return tests[:_MOST_IN_AN_INPUT]


def _candidates(problem: Problem[T], smallest: Sequence[T], seed: str) -> list[T]:
    """Return different random medium tests. If the problem has too few, small tests make up the number."""
    count = _MOST_IN_AN_INPUT
    if problem.notation.most_tests > 1:  # Enough for two inputs of many tests.
        count *= 2
    source = problem.inputs.sources()[0]
    drawn = (source.draw(seed, number) for number in range(count))
    medium = [test for _, test in filter(None, drawn)]
    return list(dict.fromkeys([*medium, *smallest]))[:count]


def _answerable(jury: Jury[T], tests: list[T]) -> tuple[list[T], bool]:
    """Return the tests that an oracle answers in time, and whether some were left untried.

    One test that is too much for a brute force would spoil a whole input of many.
    """
    if Role.FAST in jury.problem.solvers:
        return tests, False
    deadline = time.monotonic() + _SECONDS_FOR_SLOW_ORACLES
    kept: list[T] = []
    for test in tests:
        if time.monotonic() > deadline:
            return kept, True
        with suppress(Undecided):
            jury.answer(test)
            kept.append(test)
    return kept, False


def _preferred(problem: Problem[T], candidates: Sequence[T], taken: Sequence[Sequence[T]]) -> list[T]:
    """Return the candidates that are not yet taken, starting with those that bring the suite nearer to a limit."""
    needed = nearest_to_limits(problem, [*taken, *([test] for test in candidates)])
    held = set(map(tuple, taken))
    return sorted((test for test in candidates if (test,) not in held), key=lambda test: (test,) not in needed)


def _many_in_one(problem: Problem[T], smallest: Sequence[T], medium: Sequence[T], seed: str) -> Iterator[Labelled[T]]:
    """Yield inputs of many tests, which show what a solution fails to reset between them."""
    if problem.notation.most_tests > 1:
        some = _fitting(problem, medium)
        others = medium[len(some) :]
        yield "smallest", _fitting(problem, smallest)
        yield "mixed", _fitting(problem, others or medium)
        yield "shrinking-sizes", sorted(some, key=by_size, reverse=True)
        yield "growing-sizes", sorted(some, key=by_size)
        yield "crowded", ManyTests(problem, seed).group(0).tests


def _fitting(problem: Problem[T], tests: Sequence[T]) -> Sequence[T]:
    """Return about as many of the first tests as one input holds."""
    tests = tests[: min(problem.notation.most_tests, _MOST_IN_AN_INPUT)]
    while len(tests) > 1 and sum(map(problem.notation.share, tests)) > 1:
        tests = tests[: len(tests) * 3 // 4]
    return tests


def _large(problem: Problem[T], seed: str) -> Iterator[Labelled[T]]:
    """Yield large tests. Each is named after its pattern, unless it came out too small to be sure of having it."""
    _, *larger = problem.inputs.sources()
    for source in larger:
        count = min(2 * source.lap // len(larger), _MOST_OF_A_SIZE)
        if source is larger[-1]:  # At the limits, every hard case gets a turn.
            count = max(count, source.lap)
        yield from filter(None, (_spooled_draw(problem, source, seed, number) for number in range(count)))


def _spooled_draw(problem: Problem[T], source: Source[T], seed: str, number: int) -> Labelled[T] | None:
    """Draw a test, and move it to disk before the next is made."""
    if not (drawn := source.draw(seed, number)):
        return None
    pattern, test = drawn
    return pattern if test.size > problem.inputs.medium_size else "drawn", [spooled_test(test)]


def _size_in_words(problem: Problem[T], tests: Sequence[T]) -> str:
    if len(tests) > 1:
        return f"{len(tests)}-tests"
    return "x".join(map(str, problem.inputs.extent(tests[0])))
