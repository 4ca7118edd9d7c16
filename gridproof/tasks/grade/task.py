"""The steps of `gridproof grade`: find the solutions, build them, grade them, and print one table."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.core import status
from gridproof.core.errors import InputError
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.core.words import counted
from gridproof.oracles.overrides import with_reference
from gridproof.problems import is_package
from gridproof.running import sandbox
from gridproof.running.program import Program
from gridproof.search.verify import Options
from gridproof.tasks import session
from gridproof.tasks.grade import audit
from gridproof.tasks.grade.class_folder import entries, hidden_from, out_of_sight, programs_among
from gridproof.tasks.grade.grader import Grade, Grader, SubtaskGrader
from gridproof.tasks.grade.report import grade_json, grades_csv, report_lines
from gridproof.tasks.grade.table_file import require_unedited, write_table
from gridproof.tasks.paths import require_writable, writer
from gridproof.tasks.request import Request
from gridproof.tasks.resolve import as_settled, builder, named_in, resolve
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.coverage import notes


class _Graded(NamedTuple):
    grades: dict[str, Grade[Any]]  # By the solution's path.
    interrupted: bool


def run(request: Request, screen: Screen) -> int:
    if sandbox.is_lacking():
        raise InputError(
            f"{sandbox.LACKING}, so one solution could read the reference or change another. "
            "If you trust them all, or this is a spare machine, add --no-sandbox"
        )
    started = time.monotonic()
    name, solutions = named_in(request)
    is_audit = name is not None and is_package(name) and not solutions
    if not solutions and not is_audit:
        raise InputError("give solutions after the PROBLEM, or --against in place of it")
    files = _files_in(solutions, name, request) if solutions else {}
    write_csv = writer(request, request.csv, write_table, screen)
    request, problem, samples, guess, package = resolve(request, screen)
    if package and is_audit:
        files = _files_in(audit.solutions_of(package), name, request)
        problem = as_settled(audit.problem_of(package), request)

    options = replace(session.hunting_options(problem, samples, request, screen), given_are_timed=False)
    names = [path for path, why_not in files.items() if not why_not]
    doing = f"Grading {counted(len(names), 'solution')} for {request.time:g} s each, with seed {options.seed}."
    screen.say([*guess, doing, ""])
    graded = _grade(problem, names, options, request, screen)
    remarks = []
    if package and is_audit:
        reference = request.against or str(package.reference or "")
        if reference and not request.against and not graded.interrupted:
            problem, graded, reference = _second_opinion(problem, graded, reference, options, request, screen)
        remarks = audit.audit_lines([graded.grades[path] for path in names], reference, package)
    remarks += notes(problem)

    grades = [graded.grades.get(path) or Grade(path, None, why_not) for path, why_not in files.items()]
    results = [_saved_and_as_json(problem, grade, request, screen) for grade in grades]
    if request.csv and graded.interrupted and Path(request.csv).is_file():
        screen.warn(f"the grades are not complete, so {request.csv} stays as it was")
    elif request.csv:
        write_csv(grades_csv(results))
    saved = {result["solution"]: result["saved"] for result in results if result["saved"]}
    screen.say([*report_lines(problem, grades, saved, request.out, time.monotonic() - started), *remarks])
    about = {"problem": problem.name, "seed": options.seed, "interrupted": graded.interrupted, "notes": remarks}
    screen.say_json({**about, "guess": guess, "results": results})
    return status.INTERRUPTED if graded.interrupted else _status(grades)


def _files_in(solutions: Sequence[str], problem: str | None, request: Request) -> dict[str, str]:
    """Return each file among the solutions, with why it is not one, or else ""."""
    tools = [problem, *request.files_read()] if problem else request.files_read()
    outputs = [request.out, request.csv] if request.csv else [request.out]
    files = entries(solutions, [*tools, *outputs])
    if request.csv:
        require_writable(request.csv, [*tools, *files])
        require_unedited(request.csv)
    if all(files.values()):
        raise InputError(f"there is no source code in {', '.join(solutions)}")
    return files


def _grade(problem: Problem[T], names: Sequence[str], options: Options[T], request: Request, screen: Screen) -> _Graded:
    programs: dict[str, Program[T]] = {}
    unbuilt: dict[str, Grade[T]] = {}
    build_from = builder(problem, request)
    programs_of_class = programs_among([Path(name) for name in names])
    teachers = {Path(name).resolve() for name in (*request.files_read(), named_in(request).problem) if name}
    with ExitStack() as stack:

        def build(name: str) -> Program[T] | InputError:
            try:
                hidden = hidden_from(Path(name), programs_of_class, teachers)
                return stack.enter_context(build_from(stack.enter_context(out_of_sight(Path(name), hidden))))
            except InputError as error:
                return error

        with ThreadPoolExecutor(options.jobs) as pool:  # Its threads are gone before anything is forked.
            for done, (name, built) in enumerate(zip(names, pool.map(build, names), strict=True), 1):
                screen.progress(f"compiling: {done} of {len(names)}", done / len(names))
                if isinstance(built, InputError):
                    unbuilt[name] = Grade(name, Verdict.CE, str(built))
                else:
                    programs[name] = built
        grader_type = SubtaskGrader if problem.subtasks else Grader
        grader = grader_type(problem, programs, request.time, options, screen.progress)
        try:
            grader.grade()
        except KeyboardInterrupt:
            return _Graded(grader.grades | unbuilt, interrupted=True)
    return _Graded(grader.grades | unbuilt, interrupted=False)


def _second_opinion(
    problem: Problem[T], first: _Graded, reference: str, options: Options[T], request: Request, screen: Screen
) -> tuple[Problem[T], _Graded, str]:
    """Audit again with another reference if most solutions disagree with this one, and keep what accuses fewer."""
    rival = audit.rival(first.grades)
    if rival is None:
        return problem, first, reference
    with_rival = with_reference(problem, Path(rival))._replace(solvers={})
    found = [grade.finding.tests for grade in first.grades.values() if grade.finding]
    second = _grade(with_rival, list(first.grades), replace(options, given=[*found, *options.given]), request, screen)
    if not second.interrupted and audit.accused(second.grades) < audit.accused(first.grades):
        return with_rival, second, rival
    return problem, first._replace(interrupted=second.interrupted), reference


def _saved_and_as_json(problem: Problem[T], grade: Grade[T], request: Request, screen: Screen) -> dict[str, Any]:
    """Save a solution's counterexamples, and return its entry in the JSON."""
    path = session.save(problem, grade.finding, request, screen) if grade.finding else None
    result = grade_json(problem, grade, path)
    if problem.subtasks:
        result["counterexamples"] = {
            name: session.save(problem, part.finding, request, screen)
            for name, part in (grade.subtasks or {}).items()
            if part.finding
        }
    return result


def _status(grades: Sequence[Grade[Any]]) -> int:
    statuses = {session.status_of(grade.verdict) for grade in grades if grade.verdict}
    return status.REFUTED if status.REFUTED in statuses else max(statuses, default=status.HOLDS)
