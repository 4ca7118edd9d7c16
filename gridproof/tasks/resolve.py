"""From a request to the problem and the solutions that it means, and to a way of building those."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gridproof.core.errors import InputError
from gridproof.core.files import read_source
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.problems import is_package, load_problem, recognised
from gridproof.problems.files.loader import is_problem_file
from gridproof.running.build import require_python, split_words
from gridproof.running.leetcode.submission import submission_in
from gridproof.running.limits import RunLimits
from gridproof.running.program import Program, built
from gridproof.search.verify import preparing
from gridproof.tasks import guessing
from gridproof.tasks.judging import judged_as_asked
from gridproof.tasks.request import FAILURES, Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.guesses import guess_lines

if TYPE_CHECKING:
    from gridproof.problems.packages.loader import Loaded


class Named(NamedTuple):
    """What the arguments of `hunt`, `grade` or `prove` are."""

    problem: str | None  # None if it is to be guessed.
    solutions: Sequence[str]


class Resolved(NamedTuple):
    """A problem that is ready to be searched."""

    request: Request  # With the settings that a package implies.
    problem: Problem[Any]
    samples: Sequence[Sequence[Any]] = ()  # Inputs to be tried first.
    lines: Sequence[str] = ()  # What was guessed or chosen, to be said before the search.
    package: "Loaded | None" = None


def named_in(request: Request) -> Named:
    """Tell whether the first argument is a problem, or already a solution."""
    if request.names and _first_is_a_problem(request):
        return Named(request.names[0], request.names[1:])
    return Named(None, request.names)


def _first_is_a_problem(request: Request) -> bool:
    first, *others = request.names
    if request.cmd is not None or _can_only_be_a_problem(first):
        return True
    if request.command != "grade":  # The other commands take one solution.
        return bool(others)
    if request.guessing_flags():
        return False
    if request.against or request.interactor:
        return bool(others) and not os.path.isdir(first)
    return True


def _can_only_be_a_problem(name: str) -> bool:
    if not os.path.exists(name):
        return not Path(name).suffix  # A built-in problem's name, perhaps misspelt.
    if os.path.isdir(name):
        return Path(name, "problem.yaml").is_file()
    return name.endswith(".py") and is_problem_file(read_source(name), surely=True)


def resolve(request: Request, screen: Screen) -> Resolved:
    """Load the problem that the request names, or guess one, and give it the oracles and limits of the flags."""
    resolved = _problem_of(request, screen)
    return resolved._replace(problem=as_settled(resolved.problem, request))


def as_settled(problem: Problem[T], request: Request) -> Problem[T]:
    """Note which of the problem's limits the flags state, and whether the user trusts the rest."""
    limits = problem.limits
    limits = limits._replace(
        states_time=limits.states_time or request.time_limit is not None,
        states_memory=limits.states_memory or request.memory_limit is not None or request.stack is not None,
        states_output=limits.states_output or request.output_limit is not None,
    )
    return problem._replace(limits=limits, is_trusted=request.trust_guess)


def _problem_of(request: Request, screen: Screen) -> Resolved:
    name, solutions = named_in(request)
    solution = solutions[0] if solutions and request.command != "grade" else None
    if name is None:
        if request.command == "hunt" and (built_in := _built_in_problem_for(solution, request)):
            return _loaded(built_in, solution, request)._replace(
                lines=[f"This is the method of the built-in problem {built_in}."]
            )
        return Resolved(request, *guessing.guessed(request, solution, screen))
    if flags := request.guessing_flags():
        raise InputError(f"{flags[0]} is for use with no PROBLEM; {name} describes its own inputs")
    return _from_package(name, request) if is_package(name) else _loaded(name, solution, request)


def _built_in_problem_for(solution: str | None, request: Request) -> str | None:
    """Return the built-in problem that a LeetCode submission solves, unless the flags give more to go on."""
    if solution is None or request.style == "stdin" or request.guessing_flags() or request.against:
        return None
    submission = submission_in(Path(solution), forced=request.style == "leetcode")
    name = recognised(submission.signature.method) if submission else None
    if not (submission and name):
        return None
    wanted = load_problem(name).signature  # Many problems have a method of the same name, such as `solve`.
    return name if wanted and wanted.accepts(submission.signature) else None


def _loaded(name: str, solution: str | None, request: Request) -> Resolved:
    is_submission = solution is not None and _is_submission(Path(solution), request.style)
    with preparing(request.time):
        problem = load_problem(name, is_submission, has_checker=bool(request.checker))
    return Resolved(request, judged_as_asked(_resized(problem, request), request))


def _is_submission(path: Path, style: str) -> bool:
    try:
        return style != "stdin" and submission_in(path, forced=style == "leetcode") is not None
    except InputError:  # Building it will say what is wrong with its method.
        return True


def _from_package(name: str, request: Request) -> Resolved:
    from gridproof.problems.packages.loader import load_package  # With YAML, it is slow to import.

    folder = Path(name).resolve()
    if request.out == FAILURES and Path(FAILURES).resolve().is_relative_to(folder):
        request = request._replace(out=os.path.relpath(folder.parent / FAILURES))
    for flag, path in {"--out": request.out, "--csv": request.csv, "--svg": request.svg}.items():
        if path and Path(path).resolve().is_relative_to(folder):
            raise InputError(f"{flag} {path} is inside the package, where gridproof never writes")
    request = request._replace(python=request.python or shutil.which("pypy3"))  # As the Kattis tools do.
    package = load_package(Path(name), request.max_size, request.python, needs_time_limit=not request.time_limit)
    package = package._replace(problem=judged_as_asked(package.problem, request))
    lines = guess_lines(package.guessing, with_doubts=request.verbose or request.json) if package.guessing else []
    lines += ["Only inputs that the package's validators accept are run.", *package.notes]
    return Resolved(request, package.problem, package.inputs, lines, package)


def sized_problem(request: Request) -> Problem[Any]:
    """Load the problem of a command that takes no flags for oracles."""
    return _resized(load_problem(request.problem, needs_time_limit=not request.time_limit), request)


def _resized(problem: Problem[T], request: Request) -> Problem[T]:
    return problem.resized(request.max_size) if request.max_size else problem


def builder(problem: Problem[T], request: Request) -> Callable[[Path | Sequence[str]], Program[T]]:
    """Return a function that builds solutions. Bad flags are refused here, so that no solution is blamed for them."""
    limits = RunLimits.of(
        problem.limits, request.time_limit, request.memory_limit, request.stack, request.output_limit, request.judge
    )
    # A package's solutions are filed under the verdicts that the Kattis tools would give them.
    limits = replace(limits, limits_address_space=request.command == "package")
    limits = replace(limits, keeps_to_its_folder=request.command == "grade")
    flags = split_words(request.flags, "--flags")
    if request.python:
        require_python(request.python)
    sanitize = not request.no_sanitizers
    return lambda solution: built(problem, solution, limits, flags, request.style, request.python, sanitize)
