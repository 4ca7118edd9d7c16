"""The steps of a hunt: find the problem, build the solution, search, and report."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.core import status
from gridproof.core.errors import CompileError, InputError
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.core.subtask import Subtask
from gridproof.core.verdicts import Verdict
from gridproof.inputs.subtasks import subtask_problems
from gridproof.problems import load_problem
from gridproof.running.build import split_words
from gridproof.running.languages import language_of
from gridproof.running.program import Program
from gridproof.search.results import Finding, Result
from gridproof.search.verify import hunt
from gridproof.tasks import session
from gridproof.tasks.hunt.subtasks import hunt_each
from gridproof.tasks.paths import require_solution, require_writable, write_or_warn, writer
from gridproof.tasks.request import Request
from gridproof.tasks.resolve import Resolved, builder, named_in, resolve
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.coverage import hunt_lines, result_json
from gridproof.tasks.views.findings import finding_svg
from gridproof.tasks.views.subtasks import score_json, subtask_lines
from gridproof.tasks.views.svg import is_figure


def run(request: Request, screen: Screen) -> int:
    solution = _solution_in(request)
    if request.svg:
        require_writable(request.svg, [*request.names, *request.files_read()], is_figure)
    write_svg = writer(request, request.svg, write_or_warn, screen)
    name = named_in(request).problem
    try:
        resolved = resolve(request, screen)
        name = resolved.problem.name
        result = _hunt_and_report(resolved, solution, screen)
    except CompileError as error:
        screen.say_json({"problem": name, "verdict": Verdict.CE, "input": None, "message": str(error)})
        raise
    if result.finding and request.svg:
        write_svg(finding_svg(resolved.problem, result.finding).encode())
    if result.interrupted and not result.finding:
        return status.INTERRUPTED
    return session.status_of(result.verdict)


def _solution_in(request: Request) -> Path | list[str]:
    """Return the solution's file, or the words of --cmd. Exactly one of them must be given."""
    problem, solutions = named_in(request)
    if request.cmd is not None and not solutions:
        return split_words(request.cmd, "--cmd")
    if request.cmd is None and len(solutions) == 1:
        require_solution(solutions[0])
        return Path(solutions[0])
    if problem and not solutions:
        if os.path.isdir(problem):
            raise InputError(f"{problem} is a package; give a SOLUTION after it, or audit it with `gridproof grade`")
        if os.path.isfile(problem):
            raise InputError(f"{problem} is a problem file; give a SOLUTION after it")
        load_problem(problem)  # It raises a better message if there is no such problem.
    raise InputError("give either a SOLUTION or --cmd")


def _hunt_and_report(resolved: Resolved, solution: Path | list[str], screen: Screen) -> Result[Any]:
    request, problem = resolved.request, resolved.problem
    subtasks = {} if request.replay else subtask_problems(problem)
    options = session.hunting_options(problem, resolved.samples, request, screen)
    with builder(problem, request)(solution) as program:
        if not request.replay:
            style = " as a LeetCode submission" if program.harnessed else ""
            name = request.cmd or request.names[-1]
            doing = f"Hunting in {name}{style} for up to {request.time:g} s, with seed {options.seed}."
            screen.say([*resolved.lines, doing])
        narrator = session.Narrator(screen, problem, "searching", options, quiet=bool(subtasks))
        if subtasks:
            results = hunt_each(problem, subtasks, program, request.time, options, narrator)
            return _report_subtasks(problem, subtasks, results, request, screen)
        result = hunt(problem, program, request.time, options, narrator)

    saved = {}
    if result.finding:
        saved = session.conclude(problem, result.finding, request, screen)
        screen.say([*_advice(problem, result.finding, program, request), *result.notes])
    else:
        screen.say(hunt_lines(problem, result, request.verbose))
    screen.say_json({**_hunt_json(problem, result, request), "guess": resolved.lines, **saved})
    return result


def _hunt_json(problem: Problem[T], result: Result[T], request: Request) -> dict[str, Any]:
    found_after = None if result.failed_at is None else round(result.failed_at - request.started, 2)
    return {**result_json(problem, result), "found_after": found_after}


def _advice(problem: Problem[T], finding: Finding[T], program: Program[T], request: Request) -> list[str]:
    """Name what else than the solution may explain the finding."""
    language = language_of(Path(request.names[-1])) if request.cmd is None else None
    style_was_guessed = problem.signature and request.style == "auto" and language and language.harness
    # A program that is run in the wrong style answers nothing, even on the smallest test.
    if style_was_guessed and not finding.oracle and finding.test.size == 1 and not problem.assumptions:
        if program.harnessed:
            return ["It was run as a LeetCode submission. If it is not one, add --style stdin."]
        return ["It was run as a program that reads input. If it is not one, add --style leetcode."]
    return []


def _report_subtasks(
    problem: Problem[T],
    subtasks: Mapping[Subtask, Problem[T]],
    results: Mapping[Subtask, Result[T]],
    request: Request,
    screen: Screen,
) -> Result[T]:
    """Show the result of each subtask and the score. Return the result that decides the exit status."""
    accounts: dict[str, dict[str, Any]] = {}  # The JSON of each subtask.
    shown_in: dict[str, str] = {}  # For each counterexample, the subtask in which it was shown.
    for subtask, result in results.items():
        part, finding = subtasks[subtask], result.finding
        screen.say(["", f"Subtask {subtask.name}, {subtask.points:g} points:"])
        saved = {}
        if finding is None:
            screen.say(hunt_lines(part, result, request.verbose))
        elif finding.input in shown_in:
            saved = accounts[shown_in[finding.input]]
            screen.say([f"It fails on the same input as in {shown_in[finding.input]}."])
        else:
            saved = session.conclude(part, finding, request, screen)
            shown_in[finding.input] = subtask.name
        accounts[subtask.name] = {**saved, **_hunt_json(part, result, request)}
    paths = {subtask: accounts[subtask.name].get("saved", "") for subtask in results}
    screen.say(["", *subtask_lines(problem.subtasks, results, paths)])
    worst = _worst(results)
    scored = score_json(problem.subtasks, results)
    screen.say_json({**accounts[worst.name], "guess": [], **scored, "subtask_results": accounts})
    return results[worst]


def _worst(results: Mapping[Subtask, Result[T]]) -> Subtask:
    """Return the first subtask that fails or has a suspect, or else the last that is undecided, or else the last."""
    failed = [subtask for subtask, result in results.items() if result.finding]
    failed.sort(key=lambda subtask: results[subtask].verdict.is_open)
    unsettled = [subtask for subtask, result in results.items() if result.verdict != Verdict.PASSED]
    return failed[0] if failed else (unsettled or list(results))[-1]
