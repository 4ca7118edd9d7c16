"""A suite of tests for a problem, and counterexamples that defeat given solutions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

from gridproof.core.answers import Answer
from gridproof.core.errors import InternalError, Undecided
from gridproof.core.geometry import Board, area, shape_of
from gridproof.core.problem import Problem
from gridproof.engine.results import Finding
from gridproof.inputs.boards import small
from gridproof.inputs.boards.lanes import large_board, large_families, medium_board

MAX_TESTS = 100
_SMALL_TESTS = 24
_MEDIUM_TESTS = 40


@dataclass(frozen=True)
class Test:
    label: str
    boards: tuple[Board, ...]
    answers: tuple[Answer, ...]


def candidates(problem: Problem, seed: int) -> list[tuple[str, tuple[Board, ...]]]:
    """Labelled inputs, all valid and all different, from small to large."""
    found: dict[tuple[Board, ...], str] = {}
    for label, boards in (*_small(problem, seed), *_medium(problem, seed), *_large(problem, seed)):
        if not any(map(problem.objection, boards)):
            size = "{}x{}".format(*shape_of(boards[0])) if len(boards) == 1 else f"{len(boards)}-tests"
            found.setdefault(tuple(boards), f"{label}-{size}")
    return [(label, boards) for boards, label in found.items()][:MAX_TESTS]


def answered(problem: Problem, label: str, boards: tuple[Board, ...]) -> Test | None:
    """None if the solvers cannot settle it in time."""
    with suppress(Undecided):
        answers = tuple(map(problem.reference, boards))
        if fault := next(filter(None, map(problem.judge, boards, answers)), None):
            raise InternalError(f"the judge rejects our own answer to {label}: {fault.message}")
        return Test(label, boards, answers)
    return None


def defeating_tests(problem: Problem, name: str, finding: Finding) -> list[Test]:
    """One test, or one a board if the finding is a sequence and an input holds a single board."""
    label = "kills-" + re.sub(r"[^\w]+", "-", name).strip("-")
    if len(finding.boards) == 1 or problem.tests_per_input > 1:
        return [Test(label, finding.boards, finding.expected)]
    pairs = enumerate(zip(finding.boards, finding.expected, strict=True), 1)
    return [Test(f"{label}-part{number}", (board,), (answer,)) for number, (board, answer) in pairs]


def with_room_for(tests: Sequence[Test], count: int) -> list[Test]:
    """`tests` thinned evenly, so that `count` more keep the suite within its limit."""
    keep = max(min(len(tests), MAX_TESTS - count), 0)
    return [tests[number * len(tests) // keep] for number in range(keep)]


def _small(problem: Problem, seed: int) -> Iterator[tuple[str, list[Board]]]:
    """The very smallest boards, then random ones of each small shape that has room for a choice."""
    rng = Random(f"{problem.name} {seed} small")
    first = problem.min_size[0] * problem.min_size[1]
    shapes = [shape for cells in range(first, first + 25) for shape in small.shapes_of_area(problem, cells)]
    tiny = (
        b
        for shape in shapes
        if small.count_boards(problem, shape) <= 256
        for b in small.block(problem, shape, small.free_cells(problem, shape), 0)
    )
    if problem.tests_per_input > 1:
        for _ in range(3):
            if boards := list(islice(tiny, problem.tests_per_input)):
                yield "smallest", boards
        tiny = (b for b in small.block(problem, shapes[0], 1, 0))
    yield from (("smallest", [board]) for board in islice(tiny, 6))
    roomy = [shape for shape in shapes if min(shape) > 2 * problem.margin and max(shape) <= 6] or shapes
    for number in range(_SMALL_TESTS - 6):
        shape = roomy[~(number % len(roomy))]
        name, make = problem.families()[number % len(problem.families())]
        yield f"small-{name}", [make(rng, shape)]


def _medium(problem: Problem, seed: int) -> Iterator[tuple[str, list[Board]]]:
    made = [medium_board(problem, seed, number) for number in range(_MEDIUM_TESTS)]
    yield from ((name, [board]) for name, board in made)
    if problem.tests_per_input > 1:
        more = [medium_board(problem, seed, _MEDIUM_TESTS + k)[1] for k in range(problem.tests_per_input)]
        yield "mixed-sizes", more
        yield "shrinking-sizes", sorted(more, key=area, reverse=True)
        yield "growing-sizes", sorted(more, key=area)


def _large(problem: Problem, seed: int) -> Iterator[tuple[str, list[Board]]]:
    for number in range(2 * len(large_families(problem))):
        name, board = large_board(problem, seed, number)
        yield f"large-{name}", [board]
