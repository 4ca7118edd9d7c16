"""A user's program as the solution under test."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridproof.core.answers import quoted
from gridproof.core.inputs import T
from gridproof.core.outputs import answer_from_python, read_output
from gridproof.core.problem import Attempt, Problem
from gridproof.core.returned import compact
from gridproof.core.signature import Signature
from gridproof.core.subject import Reply, Subject
from gridproof.core.verdicts import Fault, Verdict
from gridproof.running.build import build
from gridproof.running.executable import Executable
from gridproof.running.languages import RunLimits

_HARNESS_TESTS = 1000
_HARNESS_SIZE = 40_000


class Program(Subject[T]):
    def __init__(self, problem: Problem[T], executable: Executable, is_warm: bool = False) -> None:
        self._is_warm = is_warm
        self.problem, self.executable = problem, executable
        self.signature = executable.build.signature
        self.harnessed = self.signature is not None
        self.batch = _HARNESS_TESTS if self.harnessed else problem.notation.most_tests

    def share(self, test: T) -> float:
        return self.problem.inputs.size(test) / _HARNESS_SIZE if self.harnessed else self.problem.notation.share(test)

    def run(self, tests: Sequence[T], seconds: float | None = None) -> list[Reply]:
        if self.signature:
            return [self._called(self.signature, tests, seconds)]
        form, notation = self.problem.answer, self.problem.notation
        run = self.executable.run(notation.write(tests), seconds, warm=self._is_warm)
        answers, malformed = read_output(
            form, run.output, map(notation.lengths, tests if form.delimited else tests[:1])
        )
        attempts: list[Attempt] = [*answers, malformed] if malformed and not run.crash else [*answers]
        joint = len(tests) > 1 and not form.delimited
        return [Reply("the program", attempts, run.crash, joint, run.output, run.errors, run.seconds, run.megabytes)]

    def _called(self, signature: Signature, tests: Sequence[T], seconds: float | None) -> Reply:
        form, notation = self.problem.answer, self.problem.notation
        values = [value for test in tests for value in signature.values(notation.arguments(test))]
        run = self.executable.run("".join([compact(value) + "\n" for value in values]), seconds, warm=self._is_warm)
        lines, attempts = run.output.split("\n")[:-1], list[Attempt]()
        for test, line in zip(tests, lines, strict=False):
            try:
                value = json.loads(line)
                if form.is_grid and signature.result == "char[][]":
                    value = ["".join(map(str, row)) for row in value]
            except (ValueError, TypeError):
                attempts.append(Fault(f"It gave {quoted(line)}, which is not a value of type {signature.result}."))
            else:
                attempts.append(answer_from_python(form, value, notation.lengths(test)))
        crash = run.crash or (
            Fault("It ended without returning.", verdict=Verdict.RE) if len(lines) < len(tests) else None
        )
        return Reply("the program", attempts, crash, False, "", run.errors, run.seconds, run.megabytes)

    def warmed(self) -> Subject[T]:
        return Program(self.problem, self.executable, is_warm=True) if self.executable.can_run_warm else self

    def close(self) -> None:
        self.executable.close()


@contextmanager
def built(
    problem: Problem[T],
    solution: Path | Sequence[str],
    limits: RunLimits | None = None,
    flags: Sequence[str] = (),
    style: str = "auto",
) -> Iterator[Program[T]]:
    executable = build(solution, limits or RunLimits.of(problem.limits), flags, style, problem.extras.signature)
    try:
        yield Program(problem, executable)
    finally:
        executable.remove()
