"""gridproof hunt"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gridproof.cli import running, searching, status, terminal
from gridproof.core.errors import CompileError, InputError
from gridproof.core.inputs import T
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.engine import store
from gridproof.engine.results import Finding, Result
from gridproof.engine.verify import hunt
from gridproof.inputs.validity import read_valid_input
from gridproof.report.coverage import hunt_lines, result_json
from gridproof.report.findings import finding_svg
from gridproof.running.build import split_words
from gridproof.running.languages import language_of


def run(options: Namespace) -> int:
    if (options.solution is None) == (options.cmd is None):
        raise InputError("give either a SOLUTION or --cmd")
    problem = running.sized_problem(options)
    try:
        problem = running.with_oracles(problem, options)
        result, harnessed = _hunt(problem, options)
    except CompileError as error:
        if options.json:
            terminal.say_json({"problem": problem.name, "verdict": Verdict.CE, "input": None, "message": str(error)})
        raise

    saved = {}
    if result.finding:
        solution = [options.solution] if options.cmd is None else ["--cmd", options.cmd]
        arguments = [options.problem, *solution, *running.repeated_flags(options)]
        saved = searching.conclude(problem, result.finding, options, arguments)
    if options.json:
        terminal.say_json({**result_json(problem, result), **saved})
    elif not result.finding:
        terminal.say(hunt_lines(problem, result))
    elif result.finding.verdict in (Verdict.TLE, Verdict.MLE) and problem.limits.assumed:
        terminal.say([problem.limits.assumed])
    elif _style_is_in_doubt(problem, options, result.finding):
        taken, other = ("a LeetCode submission", "stdin") if harnessed else ("a program that reads input", "leetcode")
        terminal.say([f"It was run as {taken}. If it is not one, add --style {other}."])

    if result.finding:
        if options.svg:
            terminal.write_figure(options.svg, finding_svg(problem, result.finding))
        return status.REFUTED
    if result.interrupted:
        return status.INTERRUPTED
    return status.HOLDS if result.verdict == Verdict.PASSED else status.UNDECIDED


def _hunt(problem: Problem[T], options: Namespace) -> tuple[Result[T], bool]:
    """The result, and whether the solution was run as a LeetCode submission."""
    search = searching.search_options(problem, options)
    if not options.replay:
        search = replace(search, inputs=_saved_inputs(problem, Path(options.out)))
    solution = Path(options.solution) if options.cmd is None else split_words(options.cmd, "--cmd")
    searching.stop_cleanly_when_terminated()
    with running.program(problem, solution, options) as program, terminal.ProgressBar() as bar:
        if not options.json and not options.replay:
            style = " as a LeetCode submission" if program.harnessed else ""
            name = options.solution or options.cmd
            terminal.say([f"Hunting in {name}{style} for up to {options.time:g} s, with seed {search.seed}."])
        narrator = searching.Narrator(bar, problem, "searching", search, options.json)
        return hunt(problem, program, options.time, search, narrator), program.harnessed


def _style_is_in_doubt(problem: Problem[T], options: Namespace, finding: Finding[T]) -> bool:
    """A solution that is run in the wrong style answers nothing, even on one cell."""
    language = language_of(Path(options.solution or ""))
    guessed = problem.extras.signature and options.style == "auto" and language and language.harness
    return bool(guessed) and not finding.oracle and problem.inputs.size(finding.test) == 1


def _saved_inputs(problem: Problem[T], folder: Path) -> list[list[T]]:
    inputs = []
    for path in store.saved_paths(problem.name, folder):
        try:
            inputs.append(read_valid_input(problem, str(path)))
        except InputError as error:
            terminal.warn(f"skipping {error}")
    return inputs
