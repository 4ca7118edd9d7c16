"""A checker that is only a Python function: `def check(n, a, answer)`, with the names of the guess."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic

from gridproof.core.answers import Answer, folded
from gridproof.core.errors import InputError, OutOfReach, Undecided
from gridproof.core.files import read_source, read_text
from gridproof.core.inputs import T
from gridproof.core.problem import Oracle, Problem
from gridproof.core.verdicts import Fault
from gridproof.oracles.functions import Checker
from gridproof.running.user_code import CALL_SECONDS, UserCode

_USUAL_NOES = ("NO", "IMPOSSIBLE", "-1")


def is_check_file(path: Path) -> bool:
    """Tell whether the file defines `check(..., answer)` and never calls it, as a checker program would."""
    if path.suffix == ".py" and path.is_file():
        with suppress(SyntaxError, ValueError):
            tree = ast.parse(read_source(path))
            checks = [each for each in tree.body if isinstance(each, ast.FunctionDef) and each.name == "check"]
            is_used = any(isinstance(node, ast.Name) and node.id == "check" for node in ast.walk(tree))
            return not is_used and any(each.arg == "answer" for check in checks for each in check.args.args)
    return False


def require_program(path: Path) -> None:
    """Raise InputError for a Python checker that only defines things. Run as a program, it would accept any answer."""
    if path.suffix == ".py" and path.is_file():
        with suppress(SyntaxError, ValueError):
            if all(map(_only_defines, ast.parse(read_source(path)).body)):
                raise InputError(f"{path} checks nothing; define a function `check` whose last parameter is `answer`")


def _only_defines(step: ast.stmt) -> bool:
    match step:
        case ast.FunctionDef() | ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
    return isinstance(step, ast.Assign) and not any(isinstance(node, ast.Call) for node in ast.walk(step))


def with_check_file(problem: Problem[T], path: Path) -> Problem[T]:
    """Return the problem with that function as its comparison, and as its last oracle if it needs no right answer."""
    check = _CheckFile(problem, path)
    oracles = list(problem.oracles)
    if not check.checker.needs_expected:
        oracles.append(Oracle(path.name, judge=check.judge, patience=CALL_SECONDS))
    alone = not problem.answer.delimited and problem.notation.most_tests > 1
    return problem._replace(oracles=oracles, compare=check.compare, has_checker=True, one_test_a_run=alone)


class _CheckFile(Generic[T]):
    """The function judges constructions. Only another oracle can say whether there is none."""

    def __init__(self, problem: Problem[T], path: Path) -> None:
        code = UserCode(str(path), read_text(path))
        self.checker = Checker(code, problem.notation, problem.answer, problem.argument_names)
        self.checker.forgives_errors = True
        self._noes = [problem.no_answer] if problem.no_answer else _USUAL_NOES

    def _is_no(self, answer: Answer) -> bool:
        return answer is None or folded(str(answer).strip()) in self._noes

    def judge(self, test: T, answer: Answer, seconds: float) -> Fault | None:
        if self._is_no(answer):
            raise OutOfReach("only a reference can confirm that there is no answer; give one with --against")
        return self.checker.called(test, answer)

    def compare(self, tests: Sequence[T], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        if len(tests) > 1:
            if str(answer).split() == str(expected).split():
                return None
            raise Undecided("check() judges one test at a time")
        if self._is_no(answer) and self._is_no(expected):
            return None
        # A lone -1 may be an answer like any other, unless the statement says what it means.
        if self._is_no(answer) and (str(answer).strip() != "-1" or len(self._noes) == 1):
            return Fault(f"It says that there is no answer, but {whose} finds one.", is_about_no=True)
        if not self.checker.needs_expected:
            return self.checker.called(tests[0], answer)
        if self._is_no(expected):
            return Fault(f"It gives an answer, but {whose} says that there is none.", is_about_no=True)
        return self.checker.called(tests[0], answer, expected=self.checker.for_user(expected))
