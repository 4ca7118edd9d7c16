"""The inputs of a problem file, as its `read` describes them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from gridproof.catalogue.files import boards
from gridproof.catalogue.files.names import own_families
from gridproof.catalogue.files.oracles import oracle_named, rules_of
from gridproof.core.answers import YesNo
from gridproof.core.errors import InputError
from gridproof.core.inputs import Notation
from gridproof.core.problem import Problem
from gridproof.core.signature import Signature
from gridproof.core.words import indented
from gridproof.inputs.described.arguments import ArgumentNotation
from gridproof.inputs.described.description import Description, Solvability
from gridproof.inputs.described.grids.space import BoardSpace
from gridproof.inputs.described.inputs import Described
from gridproof.inputs.described.notation import DescribedNotation
from gridproof.inputs.described.tests import Test
from gridproof.oracles.jury import SEARCH_SECONDS, Jury
from gridproof.running.leetcode.submission import parse_signature
from gridproof.running.user_code import UserCode

_SIGNATURE = 'a method as Java writes it, such as "int search(int[] nums, int target)"'
_MODELLED_TESTS = 400  # How many small tests a cross-check gives to a solver.


def parts(code: UserCode) -> tuple[Described, Notation[Test]]:
    read = code.get("read", "a function of inp that reads one test", callable)
    tests = code.get(
        "TESTS", "the greatest number of tests in an input, 2 or more", lambda n: _is_count(n) and n > 1, 1
    )
    totals = code.get("TOTAL", 'a dict such as {"n": 200_000} or {"n*m": 10**6}', _are_totals, {})
    totals = {key: int(limit) for key, limit in totals.items()}
    if isinstance(read, BoardSpace):
        if "ANSWER_EXISTS" in code.names:
            raise code.error("with board_reader, promise an answer in valid(board)", code.line_of("ANSWER_EXISTS"))
        return _with_known_totals(code, *board_parts(code, read, int(tests), totals))
    description = Description(read, partial(code.running, "read"), totals)
    signature = signature_of(code)
    one_test: Notation[Test] = ArgumentNotation(description, signature) if signature else DescribedNotation(description)
    families = {name: partial(_made, code, one_test, make) for name, make in own_families(code).items()}
    inputs = Described(description, families=families)
    if not signature and inputs.has_spaces:
        raise code.error("a space cannot be a symbol, since it separates the values", code.line_of("read"))
    return _with_known_totals(code, inputs, one_test if signature else DescribedNotation(description, int(tests)))


def board_parts(
    code: UserCode, read: BoardSpace, tests: int = 1, totals: Mapping[str, int] | None = None
) -> tuple[Described, Notation[Test]]:
    """A board is written as rows even if the problem has a SIGNATURE. Its `read` is our own, and needs no guard."""
    description = Description(boards.with_settings(code, read), lambda _seconds: nullcontext(), totals)
    return Described(description), DescribedNotation(description, tests)


def _with_known_totals(code: UserCode, inputs: Described, notation: Notation[Test]) -> tuple[Described, Notation[Test]]:
    named = {name for names, _ in inputs.description.totals for name in names}
    if named and (unknown := named - inputs.integer_names):
        raise code.error(f"TOTAL names {min(unknown)!r}, which read() does not read", code.line_of("TOTAL"))
    return inputs, notation


def signature_of(code: UserCode) -> Signature | None:
    if text := code.get("SIGNATURE", _SIGNATURE, lambda value: isinstance(value, str), ""):
        try:
            return parse_signature(text)
        except ValueError:
            raise code.error(f"SIGNATURE must be {_SIGNATURE}", code.line_of("SIGNATURE")) from None
    return None


def completed(code: UserCode, problem: Problem[Test]) -> Problem[Test]:
    assert isinstance(problem.inputs, Described)
    if problem.inputs.board:
        return boards.with_families(code, problem, problem.inputs, problem.inputs.board)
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
    code: UserCode, notation: Notation[Test], make: Callable[[Random, int], Any], rng: Random, size: int
) -> Sequence[Test]:
    with code.running("FAMILIES"):
        text = make(rng, size)
        if not isinstance(text, str | None):
            raise TypeError("a family must return the text of one test, or None")
    try:
        return [] if text is None else notation.read(text)
    except InputError as error:
        shown = "\n".join(indented(str(text), 8))
        raise code.error(
            f"a family made an invalid test of size {size}: {error}\n{shown}", code.line_of("FAMILIES")
        ) from None


def _is_count(value: object) -> bool:
    return isinstance(value, int | float) and 1 <= value < 10**18 and value == int(value)


def _are_totals(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) and _is_count(limit) for key, limit in value.items())
