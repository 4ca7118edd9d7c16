"""A suite's tests with their answers, and the accepted solution that answers those which no oracle can."""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

from gridproof.core.answers import Answer, read_output, write_output
from gridproof.core.errors import Disagreement, InputError, Undecided
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt, Oracle, Problem
from gridproof.core.verdicts import Fault
from gridproof.inputs.spool import Content, spooled_bytes, spooled_items
from gridproof.oracles.jury import Jury, Ruling
from gridproof.oracles.programs import Reference
from gridproof.running.program import Program
from gridproof.search.results import Finding

MAX_FILES = 100
_SAMPLE_CHARACTERS = 36  # The best length for a sample in a statement.


@dataclass(frozen=True)
class Case(Generic[T]):
    """One input file of a suite, with an answer for each test in it."""

    label: str
    tests: tuple[T, ...]
    answers: Sequence[Answer]
    seconds: float = 0  # How long the oracles took to answer it.


def answered(jury: Jury[T], label: str, tests: tuple[T, ...]) -> Case[T] | None:
    """Return the tests with answers that the oracles have given and judged, or None if they cannot in time."""
    with suppress(Undecided):
        started = time.monotonic()
        answers = {test: jury.answer(test) for test in dict.fromkeys(tests)}
        seconds = time.monotonic() - started
        for ruling in jury.anew().judge(list(answers), list(answers.values())):
            if isinstance(ruling, Ruling) and ruling.fault:
                raise Disagreement(f"{ruling.oracle} rejects the oracles' answer to {label}: {ruling.fault.message}")
        return Case(label, tests, spooled_items(tuple(answers[test] for test in tests)), seconds)
    return None


def defeating_cases(problem: Problem[T], name: str, finding: Finding[T]) -> list[Case[T]]:
    """Turn a counterexample into one file, or into one for each test if an input cannot hold them all."""
    label = re.sub(r"[^A-Za-z0-9_]+", "-", f"kills-{name}")[:60].strip("-_")
    if len(finding.tests) == 1 or problem.notation.most_tests > 1:
        return [Case(label, finding.tests, finding.expected)]
    pairs = enumerate(zip(finding.tests, finding.expected, strict=True), 1)
    return [Case(f"{label}-part{number}", (test,), (answer,)) for number, (test, answer) in pairs]


def with_output(problem: Problem[T], case: Case[T], output: str) -> Case[T]:
    """Return the case with its answers taken from `output`, which must be right."""
    tests = case.tests if problem.answer.delimited else case.tests[:1]
    return replace(case, answers=tuple(read_output(problem.answer, output, map(problem.notation.lengths, tests))[0]))


def joined(cases: Sequence[Case[T]], additions: Sequence[Sequence[Case[T]]]) -> list[Case[T]]:
    """Return the suite with the additions at its end. No input comes twice, unless a sequence of tests needs it."""
    added: list[Case[T]] = []
    for group in additions:
        if len(group) > 1 or not any(case.tests == other.tests for case in group for other in added):
            added += group
    if len(added) > MAX_FILES:
        raise InputError(f"the counterexamples alone are more than the limit of {MAX_FILES} tests")
    taken = {case.tests for case in added}
    return _with_room_for([case for case in cases if case.tests not in taken], len(added)) + added


def samples_among(problem: Problem[T], cases: Sequence[Case[T]]) -> list[Case[T]]:
    """Pick up to two samples for a statement: short but not trivial, and with different answers."""

    def misfit(case: Case[T]) -> int:
        return abs(len(problem.notation.write(case.tests)) - _SAMPLE_CHARACTERS)

    def has_a_no(case: Case[T]) -> bool:
        return None in case.answers

    # The first sample should have a solution, and the second should show the answer NO.
    first, *others = sorted(cases, key=lambda case: (has_a_no(case), misfit(case)))
    others = [case for case in others if misfit(case) < 4 * _SAMPLE_CHARACTERS and [*case.answers] != [*first.answers]]
    others.sort(key=lambda case: (not has_a_no(case), misfit(case)))
    return [first, *others[:1]]


def numbered(cases: Iterable[Case[T]]) -> dict[str, Case[T]]:
    """Return the cases by their file names, such as `001-smallest-1`."""
    return {f"{number:03}-{case.label}": case for number, case in enumerate(cases, 1)}


def files_of(problem: Problem[T], cases: Mapping[str, Case[T]], answer_suffix: str) -> dict[str, Content]:
    """Return the contents of the input and answer files, by their names."""
    files = {}
    for name, case in cases.items():
        files[name + answer_suffix] = spooled_bytes(write_output(problem.answer, case.answers).encode())
        files[f"{name}.in"] = spooled_bytes(problem.notation.write(case.tests).encode())
    return files


def _with_room_for(cases: Sequence[Case[T]], more: int) -> list[Case[T]]:
    """Drop cases at even steps, until `more` can be added within the limit on files."""
    keep = max(min(len(cases), MAX_FILES - more), 0)
    return [cases[number * len(cases) // keep] for number in range(keep)]


class LastResort(Generic[T]):
    """An accepted solution, used as the last oracle. It remembers which tests it answered, for the report."""

    def __init__(self, problem: Problem[T], path: Path, program: Program[T], seconds: float) -> None:
        self._reference = Reference(problem, path, program).oracle()
        self._seconds = seconds
        self._answered: set[T] = set()

    def oracle(self) -> Oracle[T]:
        return Oracle(f"the accepted {self._reference.name}", self._solve, patience=self._seconds)

    def has_answered(self, case: Case[T]) -> bool:
        return not self._answered.isdisjoint(case.tests)

    def _solve(self, tests: Sequence[T], seconds: float) -> list[Attempt]:
        """Return its answers. A crash only leaves a test undecided, and is reported when it is run on the suite."""
        assert self._reference.solve
        attempts: list[Attempt] = []
        for test, attempt in zip(tests, self._reference.solve(tests, seconds), strict=False):
            if isinstance(attempt, Fault):
                attempt = Undecided(attempt.message)
            if not isinstance(attempt, Undecided):
                self._answered.add(test)
            attempts.append(attempt)
        return attempts
