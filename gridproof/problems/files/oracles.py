"""The oracles of a problem file: `brute`, `fast`, `rules`, `cpsat`, REFERENCE, and a checker or an interactor."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gridproof.core.answers import Answer, AnswerFormat, Lines, Text, YesNo
from gridproof.core.inputs import T
from gridproof.core.problem import MODELS, Oracle, Problem, Role
from gridproof.core.returned import Returned
from gridproof.inputs.boards import Boards
from gridproof.inputs.described import Described
from gridproof.inputs.description import Solvability
from gridproof.inputs.tests import Test
from gridproof.oracles.comparison import WordByWord, same_returned
from gridproof.oracles.functions import Checker, function_oracle
from gridproof.oracles.jury import SEARCH_SECONDS, Jury
from gridproof.oracles.overrides import compared_as_on, with_checker
from gridproof.oracles.programs import Reference
from gridproof.oracles.rules.models import late_model, with_model_extras
from gridproof.problems.files import board_families
from gridproof.running.user_code import UserCode
from gridproof.search.own_solvers import FAST_SECONDS

if TYPE_CHECKING:
    from gridproof.oracles.rules.z3_rules import Z3Rules

# The order in which they are asked, unless the file sets ORACLES. The slow and plain come first. The fast solver is
# last, since it may share the solution's mistake.
_ORDER = ("brute", "REFERENCE", "rules", "cpsat", "fast")
_SOLVERS = {"fast": Role.FAST, "brute": Role.BRUTE, "REFERENCE": Role.REFERENCE, "cpsat": Role.CPSAT, "rules": Role.Z3}
_ANY_ORDER = (False, True, "inside")
_PATIENCE = {"brute": 0.5, "fast": FAST_SECONDS}  # In seconds.
_MODELLED_TESTS = 400  # How many small tests a cross-check gives to a solver.


def with_oracles(code: UserCode, problem: Problem[Test], tolerance: float) -> Problem[Test]:
    """Return the problem with the file's solvers, and its checker or interactor."""
    order = code.get("ORACLES", f"a list from {', '.join(_ORDER)}", _is_order, None)
    if "interact" in code.names:
        return _with_interactor(code, problem)
    problem = _with_solvers(code, problem, order, tolerance)
    if "CHECKER" in code.names:
        problem = with_checker(problem, _program(code, "CHECKER"))
    elif "check" in code.names:
        problem = _with_check(code, problem)
    return _with_informed_inputs(code, compared_as_on(problem, problem.limits.judge))


def _with_interactor(code: UserCode, problem: Problem[T]) -> Problem[T]:
    from gridproof.oracles.interactors import FunctionInteractor, with_interactor

    if code.names.keys() & {*_ORDER, "check"}:
        raise code.error("interact() judges by itself, so remove the file's other oracles", code.line_of("interact"))
    return with_interactor(problem, FunctionInteractor(code, problem.notation), "interact")


def _with_solvers(code: UserCode, problem: Problem[T], order: Sequence[str] | None, tolerance: float) -> Problem[T]:
    if missing := [name for name in order or () if name not in code.names]:
        raise code.error(f"ORACLES lists {missing[0]}, which the file does not define", code.line_of("ORACLES"))
    form = problem.answer
    names = [name for name in order or _ORDER if name in code.names]
    exact = not code.names.keys() & {"TOLERANCE", "check", "CHECKER", "SIGNATURE"}
    oracles = {name: _oracle_named(code, name, problem, form, exact) for name in names}
    modelled = any(oracle.judge for oracle in oracles.values())
    problem = problem._replace(
        oracles=list(oracles.values()),
        solvers={key: oracles[name] for name, key in _SOLVERS.items() if name in oracles},
        compare=WordByWord(form, tolerance, others_judge=form.many_are_right and modelled),
        extras=problem.extras._replace(traits=partial(_traits, form)),
    )
    if isinstance(form, Returned):
        order_free = code.get("ANY_ORDER", 'True, False or "inside"', _ANY_ORDER.__contains__, False)
        same = same_returned(problem.signature, problem.notation)
        problem = problem._replace(
            compare=replace(same, tolerance=tolerance or same.tolerance, unordered=_ANY_ORDER.index(order_free))
        )
    return with_model_extras(code, problem)


def _oracle_named(code: UserCode, name: str, problem: Problem[T], form: AnswerFormat, exact: bool = False) -> Oracle[T]:
    """Make an oracle of one of the file's solvers. With `exact`, its answers are compared word for word."""
    if name == "REFERENCE":
        return Reference(problem, _program(code, name)).oracle()
    code.get(name, "a function", callable)
    if name in _PATIENCE:
        return function_oracle(code, name, problem.notation, form, _PATIENCE[name], exact)
    if name == "cpsat":
        return late_model(code, problem.notation, form)
    if isinstance(form.body, Text | Lines):
        wanted = "Number, Numbers, Word, SymbolGrid or NumberGrid"
        raise code.error(f"with {name}(), ANSWER must be made of {wanted}", code.line_of("ANSWER"))
    return _rules_of(code, problem, form).oracle()


def _rules_of(code: UserCode, problem: Problem[T], form: AnswerFormat) -> "Z3Rules[T]":
    from gridproof.oracles.rules.z3_rules import Z3Rules

    return Z3Rules(code, problem.notation, form)


def _with_check(code: UserCode, problem: Problem[T]) -> Problem[T]:
    code.get("check", "a function", callable)
    checker = Checker(code, problem.notation, problem.answer)
    alone = problem.notation.most_tests > 1 and not problem.answer.delimited
    problem = problem._replace(has_checker=True, one_test_a_run=alone)
    if checker.needs_expected:
        return problem._replace(compare=checker.compare)
    return problem._replace(
        oracles=[checker.oracle(), *problem.oracles], compare=WordByWord(problem.answer, others_judge=True)
    )


def _program(code: UserCode, name: str) -> Path:
    """Return the path that the setting `name` gives."""

    def is_beside(value: object) -> bool:
        return isinstance(value, str | os.PathLike) and Path(code.folder, value).is_file()

    return Path(code.folder, code.get(name, "the path of a program, from the problem file's folder", is_beside))


def _with_informed_inputs(code: UserCode, problem: Problem[Test]) -> Problem[Test]:
    """Let the inputs ask the oracles which tests have an answer, so that they can make tests that do."""
    assert isinstance(problem.inputs, Described)
    if isinstance(problem.inputs, Boards):
        rules = _rules_of(code, problem, problem.answer) if problem.extras.rulebook else None
        return board_families.with_families(code, problem, problem.inputs, rules)
    inputs = replace(problem.inputs, solvability=solvability_of(code, problem))
    if problem.solvers.keys() & {*MODELS, Role.REFERENCE}:
        inputs = replace(inputs, exhaustive_tests=_MODELLED_TESTS)
    return problem._replace(inputs=inputs)


def solvability_of(code: UserCode, problem: Problem[Test], trusts_fast: bool = True) -> Solvability | None:
    """Return the means of telling whether a test has an answer, or None if nothing needs to know."""
    promised = code.get("ANSWER_EXISTS", "True or False", lambda value: isinstance(value, bool), False)
    if not promised and not (problem.answer.may_be_no and Role.Z3 in problem.solvers):
        return None
    form = problem.answer if problem.answer.may_be_no else YesNo(problem.answer.body, yes="", no="NONE-AT-ALL")
    names = [name for name in ("fast", "brute", "rules", "cpsat") if name in code.names]
    if not trusts_fast:
        names = [name for name in names if name != "fast"] or names
    if not names:
        raise code.error("ANSWER_EXISTS needs brute, fast, rules or cpsat to tell", code.line_of("ANSWER_EXISTS"))
    jury = Jury(problem._replace(answer=form, oracles=[_oracle_named(code, name, problem, form) for name in names]))
    conditions = (
        partial(_rules_of(code, problem, form).conditions, seconds=SEARCH_SECONDS) if "rules" in names else None
    )
    return Solvability(lambda test: jury.answer(test) is not None, conditions, promised)


def _traits(form: AnswerFormat, _test: object, answer: Answer) -> list[str]:
    """Return the labels under which a report counts this answer."""
    if form.may_be_no:
        return ["NO" if answer is None else "YES"]
    if not isinstance(answer, int | str):
        return []
    text = str(answer).strip()
    return [f"answering {text}"] if len(text) <= 20 and "\n" not in text else []


def _is_order(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(name in _ORDER for name in value)
