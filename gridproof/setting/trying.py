"""Running a solution on a whole suite, as the judge will."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import cast

from gridproof.core.answers import Answer
from gridproof.core.errors import Disagreement
from gridproof.core.inputs import T
from gridproof.core.outputs import write_output
from gridproof.core.problem import Problem
from gridproof.core.subject import Reply
from gridproof.core.verdicts import Fault, Verdict
from gridproof.engine.suite import Case
from gridproof.oracles.checking import Status, check
from gridproof.running.program import Program

OVERTIME = 3  # A run may take this many times the limit, to show by how much it is too slow.


@dataclass(frozen=True)
class Record:
    """How one solution did."""

    failures: Mapping[Verdict, tuple[str, str]]  # The first test that gave each verdict, and why. In that order.
    seconds: float  # Of its slowest run.
    slowest_test: str
    stopped: bool  # That run was cut off, and the later tests were not tried.


def try_on_suite(
    problem: Problem[T], program: Program[T], suite: Mapping[str, Case[T]], limit: float, on_test: Callable[[int], None]
) -> Record:
    failures: dict[Verdict, tuple[str, str]] = {}
    slowest, stopped = (0.0, ""), False
    for number, (name, case) in enumerate(suite.items()):
        on_test(number)
        [reply] = program.run(case.tests, OVERTIME * limit)
        if stopped := bool(reply.crash and reply.crash.verdict == Verdict.TLE):
            slowest = OVERTIME * limit, name
        slowest = max(slowest, (reply.seconds, name)) if not stopped else slowest
        if stopped or reply.seconds > limit:
            failures.setdefault(Verdict.TLE, (name, f"It ran for more than the time limit of {limit:g} s."))
        elif fault := reply.crash or (None if Verdict.WA in failures else _wrong_answer(problem, case, reply)):
            failures.setdefault(fault.verdict, (name, f"{fault.message} {fault.hint}".rstrip()))
        if stopped:
            break
    return Record(failures, *slowest, stopped)


def _wrong_answer(problem: Problem[T], case: Case[T], reply: Reply) -> Fault | None:
    """By the same rules as `gridproof check`."""
    if malformed := next((each for each in reply.answers if isinstance(each, Fault)), None):
        return malformed
    output, right = (write_output(problem.answer, cast(list[Answer], each)) for each in (reply.answers, case.answers))
    if output == right:
        return None
    status, message = check(problem, case.tests, output, right)
    if status == Status.JURY:
        raise Disagreement(f"on the test {case.label}, {message}")
    return None if status == Status.RIGHT else Fault(message)
