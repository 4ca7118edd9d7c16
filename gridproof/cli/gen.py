"""gridproof gen"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gridproof.cli import running, searching, status, terminal
from gridproof.core.errors import InputError, Undecided
from gridproof.core.inputs import T
from gridproof.core.outputs import write_output
from gridproof.core.problem import Problem
from gridproof.core.words import counted
from gridproof.engine import suite
from gridproof.engine.results import Result
from gridproof.engine.suite import Case
from gridproof.engine.verify import Options, hunt
from gridproof.oracles.jury import Jury

_LAYOUTS = {"oj": (".", ".out"), "kattis": ("data/secret", ".ans")}


def run(options: Namespace) -> int:
    problem = running.sized_problem(options)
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
        name: suite.defeating_cases(problem, Path(name).name, result.finding)
        for name, result in results.items()
        if result.finding and result.finding.expected
    }
    added = [test for group in killers.values() for test in group]
    if len(added) > suite.MAX_FILES:
        raise InputError(f"the counterexamples alone are more than the limit of {suite.MAX_FILES} tests")
    tests = suite.with_room_for(tests, len(added)) + added
    names = {id(test): f"{number:03}-{test.label}" for number, test in enumerate(tests, 1)}
    for test in tests:
        (folder / f"{names[id(test)]}.in").write_bytes(problem.notation.write(test.tests).encode())
        (folder / f"{names[id(test)]}{suffix}").write_bytes(write_output(problem.answer, test.answers).encode())

    lines = [f"Wrote {counted(len(tests), 'test')} with judged answers to {folder}, with seed {options.seed}."]
    inputs = problem.inputs
    if allowed := inputs.extent_name(inputs.extent(None)):
        largest = inputs.extent(max((each for test in tests for each in test.tests), key=inputs.size))
        lines.append(f"The largest {inputs.noun} is {inputs.extent_name(largest)}, of {allowed} allowed.")
    if skipped:
        lines.append(f"Left out {counted(skipped, inputs.noun)} that no oracle could answer in time.")
    if stale := [path for path in folder.glob("*.in") if path.stem not in names.values()]:
        lines.append(f"{counted(len(stale), 'other test')} in that folder stayed as before.")
    if problem.many_are_right:
        lines.append("Many answers can be right, so judge with `gridproof check`, not by comparing files.")
    for name, result in results.items():
        lines.append(_fate(name, result, [names[id(test)] for test in killers.get(name, [])]))
    terminal.say(lines)
    return status.HOLDS if len(killers) == len(results) else status.REFUTED


def _default_suite(problem: Problem[T], seed: int) -> tuple[list[Case[T]], int]:
    tests, jury = [], Jury(problem)
    with terminal.ProgressBar() as bar:
        bar.update("making inputs", 0)
        inputs = suite.candidates(problem, seed)
        for number, (label, made) in enumerate(inputs):
            bar.update("solving and judging", number / len(inputs))
            if test := suite.answered(jury, label, made):
                tests.append(test)
    if not tests:
        raise Undecided("no input could be solved in time")
    return tests, len(inputs) - len(tests)


def _hunt(problem: Problem[T], name: str, tests: list[Case[T]], options: Namespace) -> Result[T]:
    """The suite is tried first, in order, so that the same seed tends to give the same counterexample."""
    search = replace(Options.of(options.seed, options.jobs), inputs=[test.tests for test in tests])
    with running.program(problem, Path(name), options) as program, terminal.ProgressBar() as bar:
        result = hunt(
            problem, program, options.time, search, searching.Narrator(bar, problem, name, search, quiet=True)
        )
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def _fate(name: str, result: Result[T], tests: list[str]) -> str:
    finding = result.finding
    if finding is None:
        return f"{name} SURVIVES: it passed the suite, and {counted(result.passed, 'input')} in all."
    if not tests:
        return f"{name} SURVIVES: it fails with {finding.verdict}, but on an input that no oracle could answer."
    how = (" in one process" if len(tests) > 1 else "") + (", some of the time" if finding.flaky else "")
    return f"{name} is defeated by {' then '.join(tests)}{how} ({finding.verdict})."
