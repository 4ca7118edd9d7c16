"""gridproof gen"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gridproof.cli import running, searching, status, terminal
from gridproof.core.errors import InputError, Undecided
from gridproof.core.geometry import area, shape_name, shape_of
from gridproof.core.problem import Problem
from gridproof.core.words import counted
from gridproof.engine import suite
from gridproof.engine.results import Result
from gridproof.engine.suite import Test
from gridproof.engine.verify import SEARCH_SOLVER_SECONDS, Options, hunt

_LAYOUTS = {"oj": (".", ".out"), "kattis": ("data/secret", ".ans")}


def run(options: Namespace) -> int:
    problem = running.sized_problem(options)
    problem.solver_seconds = SEARCH_SOLVER_SECONDS
    subfolder, suffix = _LAYOUTS[options.layout]
    folder = Path(options.out, subfolder)
    if not options.force and (taken := sorted(folder.glob("[0-9][0-9][0-9]-*.*"))):
        raise InputError(f"{folder} already has tests, such as {taken[0].name}; use another --out, or --force")
    if missing := [name for name in options.kill if not Path(name).is_file()]:
        raise InputError(f"cannot read {missing[0]}: no such file")
    folder.mkdir(parents=True, exist_ok=True)
    searching.stop_cleanly_when_terminated()

    tests, skipped = _default_suite(problem, options.seed)
    results = {name: _hunt(problem, name, tests, options) for name in options.kill}
    killers = {
        name: suite.defeating_tests(problem, Path(name).name, result.finding)
        for name, result in results.items()
        if result.finding and result.finding.expected
    }
    added = [test for group in killers.values() for test in group]
    if len(added) > suite.MAX_TESTS:
        raise InputError(f"the counterexamples alone are more than the limit of {suite.MAX_TESTS} tests")
    tests = suite.with_room_for(tests, len(added)) + added
    names = {id(test): f"{number:03}-{test.label}" for number, test in enumerate(tests, 1)}
    for test in tests:
        (folder / f"{names[id(test)]}.in").write_bytes(problem.write_input(test.boards).encode())
        (folder / f"{names[id(test)]}{suffix}").write_bytes(problem.write_output(test.answers).encode())

    lines = [f"Wrote {counted(len(tests), 'test')} with judged answers to {folder}, with seed {options.seed}."]
    largest = shape_name(shape_of(max((board for test in tests for board in test.boards), key=area)))
    lines.append(f"The largest board is {largest}, of {shape_name(problem.max_size)} allowed.")
    lines += [f"Left out {counted(skipped, 'board')} that the solver left undecided."] * bool(skipped)
    if stale := [path for path in folder.glob("*.in") if path.stem not in names.values()]:
        lines.append(f"{counted(len(stale), 'other test')} in that folder stayed as before.")
    if problem.may_be_infeasible:
        lines.append("Many answers can be right, so judge with `gridproof check`, not by comparing files.")
    for name, result in results.items():
        lines.append(_fate(name, result, [names[id(test)] for test in killers.get(name, [])]))
    terminal.say(lines)
    return status.HOLDS if len(killers) == len(results) else status.REFUTED


def _default_suite(problem: Problem, seed: int) -> tuple[list[Test], int]:
    tests = []
    with terminal.ProgressBar() as bar:
        bar.update("making boards", 0)
        inputs = suite.candidates(problem, seed)
        for number, (label, boards) in enumerate(inputs):
            bar.update("solving and judging", number / len(inputs))
            if test := suite.answered(problem, label, boards):
                tests.append(test)
    if not tests:
        raise Undecided("no board could be solved in time")
    return tests, len(inputs) - len(tests)


def _hunt(problem: Problem, name: str, tests: list[Test], options: Namespace) -> Result:
    """The suite is tried first, in order, so that the same seed tends to give the same counterexample."""
    search = replace(Options.of(options.seed, options.jobs), inputs=[test.boards for test in tests])
    with running.program(problem, Path(name), options) as program, terminal.ProgressBar() as bar:
        result = hunt(problem, program, options.time, search, searching.Narrator(bar, name, search, quiet=True))
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def _fate(name: str, result: Result, tests: list[str]) -> str:
    finding = result.finding
    if finding is None:
        return f"{name} SURVIVES: it passed the suite, and {counted(result.passed, 'board')} in all."
    if not tests:
        return f"{name} SURVIVES: it fails with {finding.verdict}, but on a board that the solver left undecided."
    how = " in one process" * (len(tests) > 1) + ", some of the time" * finding.flaky
    return f"{name} is defeated by {' then '.join(tests)}{how} ({finding.verdict})."
