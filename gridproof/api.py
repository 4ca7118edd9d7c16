"""The functions that `import gridproof` offers. docs/api.md lists the whole public surface."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from gridproof.core.errors import InputError, Undecided
from gridproof.core.explanation import Explanation
from gridproof.core.geometry import Shape
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.problems import load_problem
from gridproof.problems.python_objects import problem_of_class, problem_of_functions, results
from gridproof.running.function import Function
from gridproof.running.leetcode.submission import submission_in
from gridproof.running.limits import RunLimits
from gridproof.running.program import built
from gridproof.running.sandbox import wanted
from gridproof.search import verify
from gridproof.search.results import Result
from gridproof.tasks.explain.explain import reason, with_repair
from gridproof.tasks.views.findings import finding_lines

ProblemName = str | os.PathLike[str]
Solution = Callable[..., object] | str | os.PathLike[str]

_MOST_SECONDS = 1_000_000


def crosscheck(
    problem: ProblemName,
    *,
    n: int = 200,
    seconds: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> Result[Any]:
    """Compare a problem's solvers and models on all small inputs and `n` generated ones.

    With `seconds`, they are compared for so long on the inputs of a hunt instead.
    """
    _require_whole("n", n, 0)
    if seconds is None:
        return _unless_interrupted(verify.crosscheck(_load(problem), n, _options(seed, jobs)))
    _require_seconds("seconds", seconds)
    return _unless_interrupted(verify.timed_crosscheck(_load(problem), seconds, _options(seed, jobs)))


def hunt(
    problem: ProblemName | Callable[..., object],
    solution: Solution,
    *,
    oracle: Solution | None = None,
    seconds: float = 20,
    seed: int | None = None,
    jobs: int | None = None,
    max_size: int | tuple[int, int] | None = None,
    time_limit: float | None = None,
    shrink_seconds: float = verify.SHRINK_SECONDS,
    sandbox: bool = True,
) -> Result[Any]:
    """Look for an input on which `solution` is wrong: a function of a test's values, or a program's path.

    `problem` may be a `read` function. It then needs an `oracle`, which is a function or a path too.
    """
    with wanted(sandbox):
        loaded = _problem(problem, solution, oracle)
        return _hunt(loaded, solution, seconds, _options(seed, jobs, shrink_seconds), max_size, time_limit)


def assert_passes(
    problem: ProblemName | Callable[..., object],
    solution: Solution,
    *,
    oracle: Solution | None = None,
    seconds: float = 2,
    seed: int = 0,
    jobs: int | None = None,
    max_size: int | tuple[int, int] | None = None,
    time_limit: float | None = None,
    sandbox: bool = True,
) -> Result[Any]:
    """`hunt` for a test: raises an AssertionError that shows the shrunk input."""
    __tracebackhide__ = True
    with wanted(sandbox):
        loaded = _problem(problem, solution, oracle)
        return _if_passed(loaded, _hunt(loaded, solution, seconds, _options(seed, jobs), max_size, time_limit))


def assert_behaves_like(
    tested: type,
    simple: type,
    *,
    limits: Mapping[str, tuple[int, int]] | None = None,
    seconds: float = 2,
    seed: int = 0,
    jobs: int | None = None,
) -> Result[Any]:
    """Make the same calls on both classes. Raises an AssertionError that shows a shrunk sequence on which they differ.

    The arguments follow the type hints of `simple`, and a call that fails one of its assertions is never made.
    """
    __tracebackhide__ = True
    problem = problem_of_class(simple, tested, limits or {})
    return _if_passed(problem, _hunt(problem, partial(results, tested), seconds, _options(seed, jobs)))


def _problem(problem: ProblemName | Callable[..., object], solution: Solution, oracle: Solution | None) -> Problem[Any]:
    if callable(problem):
        return problem_of_functions(problem, oracle)
    if oracle is not None:
        raise InputError("oracle= is for a read function; a named problem has its own oracles")
    if isinstance(solution, str | os.PathLike):  # Some problems are posed both on LeetCode and with standard input.
        with suppress(InputError):
            return load_problem(os.fspath(problem), submission_in(Path(solution)) is not None)
    return _load(problem)


def _hunt(
    problem: Problem[Any],
    solution: Solution,
    seconds: float,
    options: verify.Options[Any],
    max_size: int | tuple[int, int] | None = None,
    time_limit: float | None = None,
) -> Result[Any]:
    if not (callable(solution) or isinstance(solution, str | os.PathLike)):
        raise InputError("the solution must be a function that takes a test's values, or a program's path")
    _require_seconds("seconds", seconds)
    if time_limit is not None:
        _require_seconds("time_limit", time_limit)
        problem = problem._replace(limits=problem.limits._replace(states_time=True))
    if max_size is not None:
        problem = problem.resized(_shape(max_size))
    if callable(solution):
        function = Function(problem, solution, time_limit or problem.limits.seconds)
        return _unless_interrupted(verify.hunt(problem, function, seconds, options))
    if not os.path.isfile(solution):
        raise InputError(f"the solution must be a function or a program's path, but there is no file {solution}")
    with built(problem, Path(solution), RunLimits.of(problem.limits, time_limit)) as program:
        return _unless_interrupted(verify.hunt(problem, program, seconds, options))


def _if_passed(problem: Problem[Any], result: Result[Any]) -> Result[Any]:
    __tracebackhide__ = True
    if result.finding:
        report = "\n".join([*finding_lines(problem, result.finding), f"Seed: {result.seed}"])
        raise Undecided(report) if result.finding.doubts else AssertionError(report)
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
