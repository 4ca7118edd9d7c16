"""A suite of tests for a problem, and counterexamples that defeat given solutions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice, takewhile
from random import Random
from typing import Generic

from gridproof.core.answers import Answer
from gridproof.core.errors import Disagreement, Undecided
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.engine.lanes import crowd
from gridproof.engine.results import Finding
from gridproof.oracles.jury import Jury, Ruling

MAX_FILES = 100
_SMALLEST, _SMALL, _MEDIUM = 6, 12, 44
_SMALL_POOL = 2000


@dataclass(frozen=True)
class Case(Generic[T]):
    """One file of a suite."""

    label: str
    tests: tuple[T, ...]
    answers: tuple[Answer, ...]


def candidates(problem: Problem[T], seed: int) -> list[tuple[str, tuple[T, ...]]]:
    """Labelled inputs, all valid and all different, from small to large."""
    found: dict[tuple[T, ...], str] = {}
    for label, tests in (*_small(problem, f"{problem.name} {seed}"), *_drawn(problem, f"{problem.name} {seed}")):
        if tests:
            size = "x".join(map(str, problem.inputs.extent(tests[0]))) if len(tests) == 1 else f"{len(tests)}-tests"
            found.setdefault(tuple(tests), f"{label}-{size}".rstrip("-"))
    return with_room_for([(label, tests) for tests, label in found.items()], 0)


def answered(jury: Jury[T], label: str, tests: tuple[T, ...]) -> Case[T] | None:
    """None if the oracles cannot settle it in time."""
    with suppress(Undecided):
        answers = {test: jury.answer(test) for test in dict.fromkeys(tests)}
        for ruling in Jury(jury.problem).judge(list(answers), list(answers.values())):
            if isinstance(ruling, Ruling) and ruling.fault:
                raise Disagreement(f"{ruling.oracle} rejects the oracles' answer to {label}: {ruling.fault.message}")
        return Case(label, tests, tuple(answers[test] for test in tests))
    return None


def defeating_cases(problem: Problem[T], name: str, finding: Finding[T]) -> list[Case[T]]:
    """One file, or one a test if the finding is a sequence and an input holds a single test."""
    label = "kills-" + re.sub(r"[^\w]+", "-", name).strip("-")
    if len(finding.tests) == 1 or problem.notation.most_tests > 1:
        return [Case(label, finding.tests, finding.expected)]
    pairs = enumerate(zip(finding.tests, finding.expected, strict=True), 1)
    return [Case(f"{label}-part{number}", (test,), (answer,)) for number, (test, answer) in pairs]


def with_room_for(cases: Sequence[T], more: int) -> list[T]:
    """`cases` thinned evenly, so that `more` keep the suite within its limit."""
    keep = max(min(len(cases), MAX_FILES - more), 0)
    return [cases[number * len(cases) // keep] for number in range(keep)]


def _fitting(problem: Problem[T], tests: Sequence[T]) -> list[T]:
    """The first that one input holds."""
    tests = tests[: problem.notation.most_tests]
    while len(tests) > 1 and sum(map(problem.notation.share, tests)) > 1:
        tests = tests[: len(tests) * 3 // 4]
    return list(tests)


def _small(problem: Problem[T], seed: str) -> Iterator[tuple[str, list[T]]]:
    lane = problem.inputs.small(64, None)
    groups = takewhile(bool, map(lane.group, takewhile(lambda k: k < min(lane.groups, _SMALL_POOL), count())))
    pool = list(islice((test for group in groups if group for test in group.tests), _SMALL_POOL))
    if problem.notation.most_tests > 1:
        yield "smallest", _fitting(problem, pool[:100])
    yield from (("smallest", [test]) for test in pool[:_SMALLEST])
    chosen = Random(f"{seed} small").sample(pool, min(_SMALL, len(pool)))
    yield from (("small", [test]) for test in sorted(chosen, key=problem.inputs.simplicity))


def _drawn(problem: Problem[T], seed: str) -> Iterator[tuple[str, list[T]]]:
    medium, *larger = problem.inputs.sources()
    yield from ((each[0], [each[1]]) for number in range(_MEDIUM) if (each := medium.draw(seed, number)))
    if problem.notation.most_tests > 1:
        drawn = (medium.draw(seed, _MEDIUM + k) for k in range(min(problem.notation.most_tests, 100)))
        more = _fitting(problem, [each[1] for each in drawn if each])
        yield "mixed-sizes", more
        yield "shrinking-sizes", sorted(more, key=problem.inputs.size, reverse=True)
        yield "growing-sizes", sorted(more, key=problem.inputs.size)
        yield "crowded", crowd(problem, seed, 0)
    for source in larger:
        drawn = (source.draw(seed, number) for number in range(2 * source.lap // len(larger)))
        yield from ((f"{source.kind}-{each[0]}", [each[1]]) for each in drawn if each)
