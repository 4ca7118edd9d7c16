"""A user's program as the solution under test."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridproof.core.inputs import T
from gridproof.core.outputs import read_output
from gridproof.core.problem import Attempt, Problem
from gridproof.core.subject import Reply, Subject
from gridproof.running.build import build
from gridproof.running.executable import Executable
from gridproof.running.languages import RunLimits

_HARNESS_TESTS = 1000
_HARNESS_SIZE = 40_000


class Program(Subject[T]):
    def __init__(self, problem: Problem[T], executable: Executable) -> None:
        self.problem, self.executable = problem, executable
        self.harnessed = executable.build.harnessed
        self.batch = _HARNESS_TESTS if self.harnessed else problem.notation.most_tests

    def share(self, test: T) -> float:
        return self.problem.inputs.size(test) / _HARNESS_SIZE if self.harnessed else self.problem.notation.share(test)

    def run(self, tests: Sequence[T], seconds: float | None = None) -> list[Reply]:
        form, notation = self.problem.answer, self.problem.notation
        run = self.executable.run(notation.write(tests), seconds)
        answers, malformed = read_output(
            form, run.output, map(notation.lengths, tests if form.delimited else tests[:1])
        )
        attempts: list[Attempt] = [*answers, malformed] if malformed and not run.crash else [*answers]
        joint = len(tests) > 1 and not form.delimited
        return [Reply("the program", attempts, run.crash, joint, run.output, run.errors, run.seconds, run.megabytes)]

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
    executable = build(solution, limits or RunLimits.of(problem.limits), flags, style, problem.extras.on_leetcode)
    try:
        yield Program(problem, executable)
    finally:
        executable.remove()
