"""Changes to how a problem is judged: a reference, a checker, a tolerance, any order, or bounds on the answer."""

import operator
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from gridproof.core.answers import Answer
from gridproof.core.errors import Illegal, InputError, OutOfReach, Undecided
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt, Oracle, Problem, Role
from gridproof.core.verdicts import Fault
from gridproof.core.words import shortened
from gridproof.oracles.checker import ProgramChecker
from gridproof.oracles.comparison import SameValue, WordByWord
from gridproof.oracles.programs import Reference
from gridproof.running.limits import ANY_JUDGE, JUDGES


def with_reference(problem: Problem[T], path: Path) -> Problem[T]:
    """Return the problem with a reference program, which replaces any other and is asked before the other solvers.

    A `check` function stays first, or it would never see an answer that the reference gives too.
    """
    oracle = Reference(problem, path).oracle()
    checks = [each for each in problem.oracles if problem.has_checker and each.name == "check"]
    others = [each for each in problem.oracles if each not in checks and each.role is not Role.REFERENCE]
    return problem._replace(
        oracles=[*checks, oracle, *others],
        solvers={**problem.solvers, Role.REFERENCE: oracle},
        compare=problem.compare or WordByWord(problem.answer, others_judge=problem.answer.many_are_right),
    )


def with_checker(problem: Problem[T], path: Path) -> Problem[T]:
    """Return the problem with a checker program in place of its comparison."""
    _require_comparing(problem, "A checker is given a right answer to compare with")
    return problem._replace(compare=ProgramChecker(problem, path), has_checker=True)


def with_tolerance(problem: Problem[T], tolerance: float) -> Problem[T]:
    """Return the problem with this absolute or relative error allowed in numbers."""
    _require_comparing(problem, "A tolerance applies when answers are compared")
    if not isinstance(problem.compare, WordByWord | SameValue):
        raise InputError("a tolerance cannot be combined with a checker, which decides by itself")
    compare = problem.compare
    if isinstance(compare, WordByWord):
        compare = replace(compare, absolute=0, relative=0)
    return problem._replace(compare=replace(compare, tolerance=tolerance))


def compared_as_on(problem: Problem[T], judge: str) -> Problem[T]:
    """Return the problem with a contest site's rule on letter case."""
    if not isinstance(problem.compare, WordByWord):
        return problem
    return problem._replace(compare=replace(problem.compare, any_case=JUDGES.get(judge, ANY_JUDGE).ignores_case))


def in_any_order(problem: Problem[T], levels: int) -> Problem[T]:
    """Return the problem with so many levels of a returned list allowed in any order."""
    if not isinstance(problem.compare, SameValue):
        raise InputError("--any-order is for the list that a LeetCode method returns; for other answers, use --checker")
    return problem._replace(compare=replace(problem.compare, unordered=levels))


def _require_comparing(problem: Problem[T], reason: str) -> None:
    if all(oracle.judge for oracle in problem.oracles):
        raise InputError(f"{reason}, but {problem.name} has no reference solution to give one; add --against")


Bounds = Sequence[tuple[str, int | Fraction]]  # Such as [("<=", 10**9)].

_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = re.compile(r"-?\d{1,4000}(?:\.\d+)?")
_BROKEN = "the answer is beyond the bounds that the statement promises"


def with_bounded_answers(problem: Problem[T], bounds: Bounds) -> Problem[T]:
    """Return the problem with a reference that also refuses an input whose answer is out of bounds.

    The reference is the problem's first oracle.
    """
    compare = problem.compare
    assert compare

    def numbers(answer: Answer) -> list[Fraction]:
        return list(map(Fraction, _NUMBER.findall(problem.answer.write(answer))))

    def is_beyond(answer: Answer) -> bool:
        return not all(_RELATIONS[sign](number, bound) for number in numbers(answer) for sign, bound in bounds)

    def checked(attempt: Attempt) -> Attempt:
        if isinstance(attempt, Undecided | Fault):
            return attempt
        return Illegal(_BROKEN) if is_beyond(attempt) else attempt

    def bounded(oracle: Oracle[T]) -> Oracle[T]:
        solve, jointly = oracle.solve, oracle.solve_jointly
        assert solve and jointly
        return oracle._replace(
            solve=lambda tests, seconds: list(map(checked, solve(tests, seconds))),
            solve_jointly=lambda tests, seconds: checked(jointly(tests, seconds)),
            warm=oracle.warm and bounded(oracle.warm),
        )

    def compared(tests: Sequence[T], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        """Compare as before, but refuse the input if the reference seems to have overflowed into the bounds."""
        fault = compare(tests, answer, expected, whose)
        if fault and is_beyond(answer):
            pairs = zip(numbers(answer), numbers(expected), strict=False)
            if any(ours != theirs and (ours - theirs) % 2**32 == 0 for ours, theirs in pairs):
                raise Illegal(_BROKEN)
        return fault

    reference = bounded(problem.oracles[0])
    oracles = [reference, *problem.oracles[1:]]
    solvers = {**problem.solvers, Role.REFERENCE: reference}
    return problem._replace(oracles=oracles, solvers=solvers, compare=compared)


def with_modulus(problem: Problem[T], modulus: int) -> Problem[T]:
    """Return the problem with a last oracle, which knows only that an answer is below the modulus."""

    def judge(test: T, answer: Answer, seconds: float) -> Fault | None:
        text = problem.answer.write(answer).strip()
        if text.isdecimal() and _NUMBER.fullmatch(text) and int(text) >= modulus:
            return Fault(f"Its answer is {shortened(text, 40)}, but an answer modulo {modulus} is less than that.")
        raise OutOfReach("the modulus cannot show that an answer is right")

    return problem._replace(oracles=[*problem.oracles, Oracle("the statement's modulus", judge=judge)])
