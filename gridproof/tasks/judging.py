"""The flags that say how answers are judged: a reference, a checker, an interactor, a tolerance or any order."""

from pathlib import Path

from gridproof.core.answers import Text
from gridproof.core.errors import InputError
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.oracles.check_file import is_check_file, require_program, with_check_file
from gridproof.oracles.checker import ProgramChecker
from gridproof.oracles.interactors import ProgramInteractor, with_interactor
from gridproof.oracles.overrides import compared_as_on, in_any_order, with_checker, with_reference, with_tolerance
from gridproof.running.build import build
from gridproof.running.limits import TOOL_LIMITS
from gridproof.tasks.request import Request


def judged_as_asked(problem: Problem[T], request: Request) -> Problem[T]:
    """Return the problem as those flags change it."""
    if problem.interactor or request.interactor:
        return _with_interactor(problem, request)
    if request.against:
        problem = with_reference(problem, Path(request.against))
    if request.checker and is_check_file(Path(request.checker)):
        problem = with_check_file(problem, Path(request.checker))
    elif request.checker:
        require_program(Path(request.checker))
        problem = with_checker(problem, Path(request.checker))
    if request.judge:
        problem = compared_as_on(problem, request.judge)
    if request.any_order:
        problem = in_any_order(problem, request.any_order)
    if request.tolerance:
        problem = with_tolerance(problem, request.tolerance)
    return problem


def _with_interactor(problem: Problem[T], request: Request) -> Problem[T]:
    if request.against or request.tolerance or request.any_order or (request.checker and not request.interactor):
        raise InputError("an interactor judges by itself, so no reference or way of comparing answers can be added")
    if not request.interactor:
        return problem
    path = Path(request.interactor)
    problem = problem._replace(answer=Text())
    checker = ProgramChecker(problem, Path(request.checker)) if request.checker else None
    interactor = ProgramInteractor(problem.notation, build(path, TOOL_LIMITS, style="stdin"), path.name, None, checker)
    caveat = "" if checker else "Only the interactor judged. If the problem has a checker too, add --checker."
    return with_interactor(problem._replace(caveat=caveat), interactor, path.name)
