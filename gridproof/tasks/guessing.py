"""The problem that is guessed when none is named, from the statement, the samples and the reference in the flags."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.core.files import read_text
from gridproof.core.problem import Problem, Role
from gridproof.inputs.tests import Test
from gridproof.oracles.comparison import SameValue, WithNo, WordByWord
from gridproof.oracles.overrides import with_bounded_answers, with_modulus
from gridproof.oracles.samples import Answered, check_reference, sample_oracle
from gridproof.problems.guessed import trials
from gridproof.problems.guessed.problem import Clues, Guessing, guessed_problem, sample_tests
from gridproof.reading.samples import Sample, found_samples, merged, read_samples, tidied
from gridproof.reading.statements.settings import Settings
from gridproof.reading.statements.statement import Statement, read_statement
from gridproof.running.leetcode.submission import submission_in
from gridproof.tasks.judging import judged_as_asked
from gridproof.tasks.paths import require_solution
from gridproof.tasks.request import Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.guesses import guess_lines, settings_lines


class GuessedProblem(NamedTuple):
    problem: Problem[Test]
    samples: list[list[Test]]
    lines: list[str]  # What was guessed, to be said before the search.


def guessed(request: Request, solution: str | None, screen: Screen) -> GuessedProblem:
    """Guess the problem or have it drafted, give it its oracles, and check the reference on the samples."""
    clues = clues_in(request, solution)
    if clues.generator and clues.assumptions:
        raise InputError("--assume steers gridproof's own inputs, so it cannot be combined with --generator")
    problem, found, lines = _unjudged(request, clues, screen)
    samples = [sample_tests(problem.notation, sample) for sample in clues.samples]
    if request.interactor:
        return GuessedProblem(judged_as_asked(problem, request), samples, lines)

    answered = [
        Answered(sample.answer_name, tests, sample.answer)
        for sample, tests in zip(clues.samples, samples, strict=True)
        if sample.answer
    ]
    request = with_settings(request, clues.statement.settings, is_method=bool(problem.signature))
    if problem.has_checker:  # A draft's own.
        request = request._replace(tolerance=None, any_order=0)
    lines += settings_lines(clues.statement.settings, request, bool(problem.signature), problem.has_checker)
    stated = clues.statement.settings
    problem = problem._replace(
        oracles=[sample_oracle(problem, answered), *problem.oracles],
        lacks_checker=stated.many_answers and not (request.checker or problem.has_checker),
        no_answer=stated.no_answer or "",
    )
    problem = judged_as_asked(_compared_as_stated(problem, stated), request)
    if problem.lacks_checker and problem.no_answer and problem.compare and not problem.signature:
        problem = problem._replace(compare=WithNo(problem.compare, problem.no_answer))
    if not request.against and len(problem.oracles) == 1:
        lines.append("There is no --against, so beyond the samples this looks only for crashes and time-outs.")
    elif request.against and not request.replay:
        lines += check_reference(problem._replace(oracles=[problem.solvers[Role.REFERENCE]]), answered)
    if found and found.guess.answer_bounds and request.against:
        problem = with_bounded_answers(problem, found.guess.answer_bounds)
    modulus = clues.statement.settings.modulus
    # The samples must bear out that each answer is one such number.
    if modulus and answered and all(_are_residues(each.output, len(each.tests), modulus) for each in answered):
        problem = with_modulus(problem, modulus)
    return GuessedProblem(problem, list({tuple(tests): tests for tests in samples}.values()), lines)


def _unjudged(request: Request, clues: Clues, screen: Screen) -> tuple[Problem[Test], Guessing | None, list[str]]:
    """Return the problem, the guess if the rules made one, and lines about it."""
    unasked = ""
    if request.ask:
        from gridproof.reading.asking import NoDraft
        from gridproof.tasks.drafting import drafted_problem

        try:
            problem, lines = drafted_problem(request, clues, screen)
        except NoDraft as error:
            screen.warn(f"{error}. The rules take over, and what they find is only a suspect")
            unasked = "The language model gave no draft, so only the rules have read the statement."
        else:
            return problem, None, lines
    problem, found = guessed_problem(clues)
    if found and unasked:
        found.guess.doubts.append(unasked)
    return problem, found, guess_lines(found, with_doubts=request.verbose or request.json) if found else []


def _are_residues(output: str, count: int, modulus: int) -> bool:
    words = output.split()
    return len(words) == count and all(word.isdecimal() and len(word) < 30 and int(word) < modulus for word in words)


def clues_in(request: Request, solution: str | None) -> Clues:
    """Read all that the user gave to guess from."""
    programs = [Path(name) for name in (solution, request.against) if name]
    for path in programs:
        require_solution(str(path))
    if request.statement and request.limits:
        raise InputError("give either --statement or --limits; the statement has the limits in it")
    name = request.statement or request.limits or ""
    statement = _statement(name, programs, request) if name else Statement()
    if name == "-":
        name = "the statement"
    reference = _path(request.against)
    # What a statement or a contest tool shows of an interactive problem is a dialogue, and not the hidden input.
    shown = [] if request.interactor else _examples(statement, name, reference)
    samples = merged([*shown, *read_samples(request.sample)])
    if request.interactor and not (samples or request.generator):
        raise InputError(f"give a hidden input, as {request.interactor} reads it, with --sample FILE")
    if not samples and not request.interactor:
        samples, saved = found_samples(_path(solution))
        statement = replace(statement, settings=statement.settings.before(saved))
    if statement.settings.interactive and not request.interactor:
        raise InputError(
            "this problem is interactive, so a solution cannot be tested against a reference alone. "
            "Hunt with --interactor PROGRAM, or write interact() in a problem file (see docs/hunt.md)"
        )
    return Clues(
        programs=programs,
        samples=samples,
        style="stdin" if request.interactor or request.cmd is not None else request.style,
        method=request.method or "",
        reference=reference,
        statement=statement,
        statement_name=name,
        assumptions=request.assume,
        max_size=request.max_size,
        max_value=request.max_value,
        generator=_path(request.generator),
        validator=_path(request.validator),
    )


def _path(name: str | None) -> Path | None:
    return Path(name) if name else None


def _statement(name: str, programs: list[Path], request: Request) -> Statement:
    text = read_text(name)
    parameters: list[str] = []
    if programs and request.style != "stdin" and (submission := submission_in(programs[0], request.method or "")):
        for method in (submission.signature, *submission.signature.methods):
            parameters += method.names
    try:
        return read_statement(text, parameters, bool(request.statement), is_for_a_model=bool(request.ask))
    except InputError as error:
        raise InputError(f"{'standard input' if name == '-' else name}: {error}") from None


def _examples(statement: Statement, name: str, reference: Path | None) -> list[Sample]:
    samples = []
    for number, (text, answer, is_joined) in enumerate(statement.examples, 1):
        title = f"sample {number} of {name}"
        if is_joined:
            text, answer = trials.parted(text, reference)
        samples.append(Sample(title, tidied(text, title), title, answer and tidied(answer, title)))
    return samples


def with_settings(request: Request, settings: Settings, is_method: bool) -> Request:
    """Add what the statement allows and a flag can say, unless the flags already say how to compare."""
    if request.checker:
        return request
    if is_method:
        return request._replace(any_order=request.any_order or int(settings.any_order))
    if settings.error_kind:  # --tolerance would allow both kinds.
        return request
    return request._replace(tolerance=request.tolerance or settings.tolerance)


def _compared_as_stated(problem: Problem[Test], stated: Settings) -> Problem[Test]:
    """Return the problem with those of the statement's rules for comparing answers that no flag can say."""
    compare = problem.compare
    if isinstance(compare, SameValue):
        compare = replace(compare, lacks_checker=problem.lacks_checker)
    elif isinstance(compare, WordByWord):
        compare = replace(compare, stated_case=stated.letter_case)
        if stated.tolerance and stated.error_kind == "absolute":
            compare = replace(compare, absolute=stated.tolerance)
        elif stated.tolerance and stated.error_kind == "relative":
            compare = replace(compare, relative=stated.tolerance)
    return problem._replace(compare=compare)
