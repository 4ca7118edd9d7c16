"""A user's program as the solution under test: in cold, warm, inspected or interactive runs."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from gridproof.core.answers import answer_from_python, quoted, read_output
from gridproof.core.errors import InputError, OutOfReach, Undecided
from gridproof.core.files import read_source
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt, Problem
from gridproof.core.returned import compact
from gridproof.core.signature import Signature
from gridproof.core.subject import Accepted, Account, Observation, Reply, Subject, Watch
from gridproof.core.verdicts import Fault, Verdict
from gridproof.core.words import indented
from gridproof.running import sources
from gridproof.running.build import build
from gridproof.running.endings import Run
from gridproof.running.executable import Executable
from gridproof.running.inspection import Inspection, Watcher
from gridproof.running.limits import RunLimits
from gridproof.running.talker import Deadlock, Talker

_WHO = "the program"
_HARNESS_TESTS = 1000  # The most tests in one run of a LeetCode submission.
_WARM_INPUTS = 256  # The most inputs in one request to a warm server.
_BATCH_SIZE = 40_000  # The total size of the tests in either.
_WARM_SECONDS = 1  # A run that takes longer gains nothing from being warm.
_UNHURRIED_SECONDS = 0.2  # In a sanitized run up to this long, no program has stopped early by the clock.


class Program(Subject[T]):
    """A built program, run cold as the judge would. `warmed` and `inspected` give its other forms."""

    def __init__(self, problem: Problem[T], executable: Executable, sanitize: bool = False) -> None:
        self.problem, self.executable = problem, executable
        self.signature = executable.build.signature
        self.harnessed = self.signature is not None
        self.language = executable.build.language.name if executable.build.language else ""
        self.batch = 1 if problem.one_test_a_run else problem.notation.most_tests
        if self.harnessed:
            self.batch = _HARNESS_TESTS
        self._inspection = Inspection(executable, sanitize)
        self.has_sanitizers = self._inspection.sanitizes
        self._watcher = Watcher(executable)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self.executable.remove()

    def share(self, test: T) -> float:
        if self.harnessed or self.independent:
            return test.size / _BATCH_SIZE
        return self.problem.notation.share(test)

    def run(self, tests: Sequence[T], seconds: float | None = None) -> list[Reply]:
        return [self._reply(tests, self.executable.run(self._input(tests), seconds))]

    def warmed(self) -> "Program[T]":
        return _Warm(self.problem, self.executable) if self.executable.build.warm_command else self

    def warm_up(self) -> None:
        if self.warmed() is not self:
            self.executable.warm_server()

    def inspected(self, wait: bool) -> Subject[T] | None:
        if self._inspection.traces_warm_runs:
            if self._inspection.unreached_lines() == []:  # Every line has been reached, so tracing can show no more.
                return None
            return _Inspected(self.warmed(), sanitized=False)
        sanitized = self._inspection.sanitized(wait)
        return _Inspected(Program(self.problem, sanitized), sanitized=True) if sanitized else None

    def watcher(self) -> Watch[T] | None:
        def watch(tests: Sequence[T]) -> Sequence[Observation] | None:
            return self._watcher.watch([self._input([test]) for test in tests])

        return watch if self._watcher.suits else None

    def numbers(self) -> list[int]:
        build = self.executable.build
        if not (build.language and build.source):
            return []
        return sources.numbers_in(build.language, read_source(build.source))

    def account(self) -> Account:
        unsanitized = "The compiler could not build it with sanitizers, so undefined behaviour was not looked for."
        notes = [unsanitized] if self._inspection.lacks_sanitizers else []
        return Account(
            self.executable.build.run_with, self._inspection.unreached_lines(), notes, *self._watcher.account()
        )

    def close(self) -> None:
        self.executable.close()
        self._inspection.close()
        self._watcher.close()

    def _input(self, tests: Sequence[T]) -> str:
        signature, notation = self.signature, self.problem.notation
        if signature is None:
            return notation.write(tests)
        return "".join(
            [compact(value) + "\n" for test in tests for value in signature.values(notation.arguments(test))]
        )

    def _reply(self, tests: Sequence[T], run: Run) -> Reply:
        if self.signature:
            return self._returned(self.signature, tests, run)
        joint = len(tests) > 1 and not self.problem.answer.delimited
        attempts = self._printed(tests[:1] if joint else tests, run)
        usage = run.seconds, run.megabytes
        return Reply(_WHO, attempts, run.crash, joint, run.output, run.errors, *usage, run.note, run.hint)

    def _printed(self, tests: Sequence[T], run: Run) -> list[Attempt]:
        """Return the answers that a program printed, followed by a fault if the rest is malformed."""
        answers, malformed = read_output(self.problem.answer, run.output, map(self.problem.notation.lengths, tests))
        return [*answers, malformed] if malformed and not run.crash else [*answers]

    def _returned(self, signature: Signature, tests: Sequence[T], run: Run) -> Reply:
        """Return the reply of a LeetCode submission, whose harness prints a line of JSON for each test."""
        form, notation = self.problem.answer, self.problem.notation
        lines = run.output.split("\n")[:-1]
        attempts: list[Attempt] = []
        is_board = form.is_grid and signature.result == "char[][]"
        for test, line in zip(tests, lines, strict=False):
            try:
                value = json.loads(line)
                if is_board:
                    value = "\n".join(map("".join, value))
            except (ValueError, TypeError):
                attempts.append(Fault(f"It gave {quoted(line)}, which is not a value of type {signature.result}."))
            else:
                attempts.append(answer_from_python(form, value, notation.lengths(test)))
        crash = run.crash
        if not crash and len(lines) < len(tests):
            crash = Fault("It ended without returning.", verdict=Verdict.RE)
        return Reply(_WHO, attempts, crash, False, "", run.errors, run.seconds, run.megabytes, run.note)


class _Warm(Program[T]):
    """The program in warm runs, as in warm.py. Where an input holds a single test, one call runs many inputs."""

    costly_start = False

    def __init__(self, problem: Problem[T], executable: Executable) -> None:
        super().__init__(problem, executable)
        if self.batch == 1:
            self.batch = _WARM_INPUTS
            self.independent = True

    def run(self, tests: Sequence[T], seconds: float | None = None) -> list[Reply]:
        limit = seconds or min(self.executable.limits.seconds, _WARM_SECONDS)
        traced = self._inspection.traces_warm_runs
        if not self.independent:
            [run] = self.executable.run_warm([self._input(tests)], limit)
            return [replace(self._reply(tests, run), warm=True, traced=traced)]
        runs = self.executable.run_warm([self._input([test]) for test in tests], limit)
        attempts = [self._printed([test], run)[-1] for test, run in zip(tests, runs, strict=False) if not run.crash]
        slowest = max(run.seconds for run in runs)
        return [Reply(_WHO, attempts, runs[-1].crash, seconds=slowest, runs=len(runs), warm=True, traced=traced)]

    def warmed(self) -> Program[T]:
        return self


class _Interactive(Program[T]):
    """A program for an interactive problem. Every run is cold, and the interactor judges it."""

    def run(self, tests: Sequence[T], seconds: float | None = None) -> list[Reply]:
        attempts, run = _dialogue(self.problem, self.executable, tests, seconds)
        return [Reply(_WHO, attempts, run.crash, False, run.output, run.errors, run.seconds, run.megabytes)]

    def warmed(self) -> Program[T]:
        return self

    def inspected(self, wait: bool) -> None:
        return None

    def watcher(self) -> None:
        return None


class _Inspected(Subject[T]):
    """The program, traced or built with sanitizers. It fails on a sanitizer's report, or on a wrong answer."""

    def __init__(self, program: Program[T], sanitized: bool) -> None:
        self._program, self.sanitized = program, sanitized
        self.batch, self.costly_start, self.independent = program.batch, program.costly_start, program.independent

    def share(self, test: T) -> float:
        return self._program.share(test)

    def run(self, tests: Sequence[T]) -> list[Reply]:
        [reply] = self._program.run(tests, self._program.executable.limits.seconds)
        crash = reply.crash
        if crash and self.sanitized and crash.verdict == Verdict.RE:
            if reply.warm:
                return [reply]
            if crash.undefined:
                return [replace(reply, crash=crash._replace(hint=self._hint()), output="", stderr="")]
        # A program that stops by the clock does less work in a slower build, and may answer worse for it.
        was_slow = self.sanitized and reply.seconds > _UNHURRIED_SECONDS
        is_garbled = not self.sanitized and any(isinstance(each, Fault) for each in reply.answers)
        if crash or was_slow or is_garbled:
            answers = [Undecided("it did not finish while it was inspected")] * len(tests)
            return [Reply(_WHO, answers, traced=not crash and was_slow)]
        return [replace(reply, traced=True)]

    def warmed(self) -> Subject[T]:
        warm = self._program.warmed()
        return self if warm is self._program else _Inspected(warm, self.sanitized)

    def close(self) -> None:
        self._program.close()

    def _hint(self) -> str:
        judge = self._program.executable.limits.judge
        if judge.sanitizes:
            return f"{judge.name} runs C and C++ under the address sanitizer too. --no-sanitizers leaves them out."
        return (
            "This is undefined behaviour: a build without sanitizers, as on most judges, may or may not go wrong here. "
            "--no-sanitizers leaves them out."
        )


def built(
    problem: Problem[T],
    solution: Path | Sequence[str],
    limits: RunLimits | None = None,
    flags: Sequence[str] = (),
    style: str = "auto",
    python: str | None = None,
    sanitize: bool = True,
) -> Program[T]:
    """Build a solution, for a `with` block, at the end of which its processes and files are removed."""
    limits = limits or RunLimits.of(problem.limits)
    executable = build(solution, limits, flags, style, problem.signature, python)
    return _Interactive(problem, executable) if problem.interactor else Program(problem, executable, sanitize)


def _dialogue(
    problem: Problem[T], executable: Executable, tests: Sequence[T], seconds: float | None
) -> tuple[list[Attempt], Run]:
    """Run the solution against the interactor. Return the judgements, and the run with its transcript as output."""
    solution = executable.talker()
    seconds = seconds or executable.limits.seconds
    try:
        solution.working_folder.clear()
        solution.start(seconds)
        return _judged_dialogue(problem, solution, tests, seconds)
    except BaseException:
        executable.close()  # Otherwise the next run would get this one's ending.
        raise


def _judged_dialogue(
    problem: Problem[T], solution: Talker, tests: Sequence[T], seconds: float
) -> tuple[list[Attempt], Run]:
    """Hold the dialogue, and decide which side is to blame for how it ends."""
    assert problem.interactor
    try:
        outcome: Attempt | InputError = problem.interactor(tests, solution, seconds)
    except Deadlock:
        return [], solution.stop(is_deadlocked=True)
    except (InputError, OutOfReach) as error:
        outcome = error
    run = solution.finish() if outcome is None else solution.stop()
    if solution.was_kept_waiting:
        outcome = InputError(f"the interactor {problem.oracles[0].name} is so slow to reply that the time ran out.")
    # A crash counts if the interactor accepted, or was left waiting by it. Any other crash followed the rejection.
    elif run.crash and (outcome is None or solution.has_fallen_silent):
        return [], run
    run = run._replace(crash=None)
    if isinstance(outcome, InputError):
        guess = problem.assumptions
        if not (guess and guess.beyond(tests)):
            shown = [*indented(problem.notation.write(tests)), "after this dialogue:", *indented(run.output)]
            raise InputError("\n".join([str(outcome), "The solution is not blamed. It was on this input:", *shown]))
        outcome = OutOfReach(f"on an input beyond the samples, {outcome}")
    return [Accepted(solution.lines) if outcome is None else outcome] * len(tests), run
