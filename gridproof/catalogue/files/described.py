"""The inputs of a problem file that describes them with `read`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from gridproof.catalogue.files.names import own_families
from gridproof.catalogue.files.oracles import oracle_named, rules_of
from gridproof.core.answers import YesNo
from gridproof.core.errors import InputError
from gridproof.core.problem import Problem
from gridproof.core.words import indented
from gridproof.inputs.described.description import Description, Solvability
from gridproof.inputs.described.inputs import Described
from gridproof.inputs.described.notation import DescribedNotation
from gridproof.inputs.described.tests import Test
from gridproof.oracles.jury import SEARCH_SECONDS, Jury
from gridproof.running.user_code import UserCode

_MODELLED_TESTS = 400  # How many small tests a cross-check gives to a solver.


def parts(code: UserCode) -> tuple[Described, DescribedNotation]:
    read = code.get("read", "a function of inp that reads one test", callable)
    tests = code.get(
        "TESTS", "the greatest number of tests in an input, 2 or more", lambda n: _is_count(n) and n > 1, 1
    )
    totals = code.get("TOTAL", 'a dict such as {"n": 200_000} or {"n*m": 10**6}', _are_totals, {})
    description = Description(read, partial(code.running, "read"), {key: int(limit) for key, limit in totals.items()})
    notation = DescribedNotation(description, int(tests))
    families = {name: partial(_made, code, notation, make) for name, make in own_families(code).items()}
    inputs = Described(description, families=families)
    if unknown := {name for names, _ in description.totals for name in names} - inputs.integer_names if totals else ():
        raise code.error(f"TOTAL names {min(unknown)!r}, which read() does not read", code.line_of("TOTAL"))
    return inputs, notation


def completed(code: UserCode, problem: Problem[Test]) -> Problem[Test]:
    assert isinstance(problem.inputs, Described)
    inputs, extras = replace(problem.inputs, solvability=_solvability(code, problem)), problem.extras
    if problem.solvers.keys() & {"z3", "cpsat", "reference"}:
        inputs = replace(inputs, exhaustive_tests=_MODELLED_TESTS)
    if fast := problem.solvers.get("fast"):
        alone = problem._replace(oracles=[fast])
        extras = extras._replace(quick_answer=lambda test, seconds: Jury(alone, seconds, patient=True).answer(test))
    return problem._replace(inputs=inputs, extras=extras)


def _solvability(code: UserCode, problem: Problem[Test]) -> Solvability | None:
    promised = code.get("ANSWER_EXISTS", "True or False", lambda value: isinstance(value, bool), False)
    if not promised and not (problem.answer.may_be_no and "z3" in problem.solvers):
        return None
    form = problem.answer if problem.answer.may_be_no else YesNo(problem.answer.body, yes="", no="NONE-AT-ALL")
    names = [name for name in ("fast", "brute", "rules", "cpsat") if name in code.names]
    if not names:
        raise code.error("ANSWER_EXISTS needs brute, fast, rules or cpsat to tell", code.line_of("ANSWER_EXISTS"))
    jury = Jury(problem._replace(answer=form, oracles=[oracle_named(code, name, problem, form) for name in names]))
    conditions = partial(rules_of(code, problem, form).conditions, seconds=SEARCH_SECONDS) if "rules" in names else None
    return Solvability(lambda test: jury.answer(test) is not None, conditions, promised)


def _made(
    code: UserCode, notation: DescribedNotation, make: Callable[[Random, int], Any], rng: Random, size: int
) -> Sequence[Test]:
    with code.running("FAMILIES"):
        text = make(rng, size)
        if not isinstance(text, str | None):
            raise TypeError("a family must return the text of one test, or None")
    try:
        return [] if text is None else notation._replace(most_tests=1).read(text)
    except InputError as error:
        shown = "\n".join(indented(str(text), 8))
        raise code.error(
            f"a family made an invalid test of size {size}: {error}\n{shown}", code.line_of("FAMILIES")
        ) from None


def _is_count(value: object) -> bool:
    return isinstance(value, int | float) and 1 <= value < 10**18 and value == int(value)


def _are_totals(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) and _is_count(limit) for key, limit in value.items())
