"""The functions that `import gridproof` offers. docs/api.md lists the whole public surface."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from gridproof.catalogue import load_problem
from gridproof.core.errors import InputError, Undecided
from gridproof.core.explanation import Explanation
from gridproof.core.geometry import Shape
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.engine import verify
from gridproof.engine.results import Result
from gridproof.explaining.explain import reason, with_repair
from gridproof.report.findings import finding_lines
from gridproof.running.function import Function

ProblemName = str | os.PathLike[str]
Solution = Callable[..., object]

_MOST_SECONDS = 1_000_000


def crosscheck(problem: ProblemName, *, n: int = 200, seed: int | None = None, jobs: int | None = None) -> Result[Any]:
    """Compare a problem's solvers and models on all small inputs and `n` generated ones."""
    _require_whole("n", n, 0)
    return _unless_interrupted(verify.crosscheck(_load(problem), n, _options(seed, jobs)))


def hunt(
    problem: ProblemName,
    solution: Solution,
    *,
    seconds: float = 20,
    seed: int | None = None,
    jobs: int | None = None,
    max_size: int | tuple[int, int] | None = None,
    time_limit: float | None = None,
    shrink_seconds: float = verify.SHRINK_SECONDS,
) -> Result[Any]:
    """Look for an input on which `solution` is wrong. It takes a list of rows, or what the problem's `read` returns."""
    loaded = _load(problem)
    if not callable(solution):
        raise InputError("the solution must be a function that takes a test's values")
    _require_seconds("seconds", seconds)
    if time_limit is not None:
        _require_seconds("time_limit", time_limit)
    if max_size is not None:
        loaded = loaded.resized(_shape(max_size))
    subject = Function(loaded, solution, time_limit or loaded.limits.seconds)
    return _unless_interrupted(verify.hunt(loaded, subject, seconds, _options(seed, jobs, shrink_seconds)))


def assert_passes(
    problem: ProblemName,
    solution: Solution,
    *,
    seconds: float = 2,
    seed: int = 0,
    jobs: int | None = None,
    max_size: int | tuple[int, int] | None = None,
    time_limit: float | None = None,
) -> Result[Any]:
    """`hunt` for a test: raises an AssertionError that shows the shrunk input."""
    __tracebackhide__ = True
    result = hunt(problem, solution, seconds=seconds, seed=seed, jobs=jobs, max_size=max_size, time_limit=time_limit)
    if result.finding:
        raise AssertionError("\n".join([*finding_lines(_load(problem), result.finding), f"Seed: {seed}"]))
    if result.verdict != Verdict.PASSED:
        cause = result.shortfall or result.doubt
        raise Undecided(f"{result.undecided:,} tests could not be judged, and {result.passed:,} passed: {cause}")
    return result


def explain(
    problem: ProblemName,
    board: str | Sequence[Sequence[str]],
    *,
    seconds: float = 20,
    repair: bool = True,
    cell: tuple[int, int] | None = None,
) -> Explanation:
    """Why an input, given as text or as a board's rows, has its answer or has none."""
    _require_seconds("seconds", seconds)
    loaded = _load(problem)
    text = board if isinstance(board, str) else "\n".join("".join(map(str, row)) for row in board)
    explanation = reason(loaded, text, seconds, cell)
    return with_repair(loaded, explanation, seconds) if repair else explanation


def _load(problem: ProblemName) -> Problem[Any]:
    return load_problem(os.fspath(problem))


def _options(seed: int | None, jobs: int | None, shrink_seconds: float = verify.SHRINK_SECONDS) -> verify.Options[Any]:
    if jobs is not None:
        _require_whole("jobs", jobs, 1)
    if shrink_seconds != 0:
        _require_seconds("shrink_seconds", shrink_seconds)
    return verify.Options.of(seed, jobs, shrink_seconds)


def _shape(size: object) -> Shape:
    match size:
        case int(side):
            return side, side
        case (int(rows), int(columns)):
            return rows, columns
    raise InputError(f"max_size must be a side or (rows, columns), not {size!r}")


def _require_whole(name: str, value: object, least: int) -> None:
    if not isinstance(value, int) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")


def _require_seconds(name: str, value: object) -> None:
    if not isinstance(value, int | float) or not 0 < value <= _MOST_SECONDS:
        raise InputError(f"{name} must be a number above 0 and at most {_MOST_SECONDS:,}, not {value!r}")


def _unless_interrupted(result: Result[Any]) -> Result[Any]:
    if result.interrupted:
        raise KeyboardInterrupt
    return result
