"""A problem file's Z3 and CP-SAT models as parts of its problem. Each solver is imported only when it is asked."""

import inspect
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gridproof.core.answers import Answer, AnswerFormat, Lines, Text
from gridproof.core.errors import OutOfReach
from gridproof.core.explanation import Rulebook
from gridproof.core.inputs import Inputs, Notation, T
from gridproof.core.problem import MODELS, Attempt, Oracle, Problem, Role
from gridproof.core.verdicts import Fault
from gridproof.oracles.outcomes import one_by_one
from gridproof.oracles.rules.model_oracle import answer_if_impossible
from gridproof.running.user_code import UserCode

if TYPE_CHECKING:
    from gridproof.oracles.rules.cpsat import CpSatModel


def late_model(code: UserCode, notation: Notation[T], form: AnswerFormat, is_thorough: bool = False) -> Oracle[T]:
    """Return the CP-SAT oracle. Its library takes half a second to import, so that waits until it is asked.

    If it `is_thorough`, its judge makes sure that there is no second answer, unless several may be right.
    """

    def solve(tests: Sequence[T], seconds: float) -> list[Attempt]:
        return one_by_one(_model(code, notation, form).attempt)(tests, seconds)

    def judge(test: T, answer: Answer, seconds: float) -> Fault | None:
        model = _model(code, notation, form)
        model.is_thorough = is_thorough
        return model.judge(test, answer, seconds)

    # Free text has no variables that could be set to the answer under judgement.
    return Oracle("CP-SAT", solve, None if isinstance(form.body, Text | Lines) else judge, role=Role.CPSAT)


def with_model_extras(code: UserCode, problem: Problem[T]) -> Problem[T]:
    """Return the problem with what `explain` and `crosscheck` need to know of its models."""
    if not problem.solvers.keys() & MODELS:
        return problem
    notation, form = problem.notation, problem.answer

    def rulebook(test: T, seconds: float) -> Rulebook[Any]:
        if Role.Z3 not in problem.solvers:
            return _model(code, notation, form).rulebook(test, seconds)
        from gridproof.oracles.rules.z3_rules import Z3Rules

        return Z3Rules(code, notation, form).rulebook(test, seconds)

    if_impossible = answer_if_impossible(code, form)
    can_be_impossible = form.may_be_no or if_impossible is not None
    has_names = Role.Z3 in problem.solvers or inspect.isgeneratorfunction(code.names["cpsat"])
    size = code.get("MODEL_SIZE", "a size such as 30, or a pair such as (100, 200)", _is_size, None)
    caps = (size, size) if isinstance(size, int) else size
    extras = problem.extras._replace(
        rulebook=rulebook if has_names and can_be_impossible else None,
        if_impossible=if_impossible,
        conflict_meaning=code.get("CONFLICT_MEANS", "a sentence", lambda text: isinstance(text, str), ""),
        model_size=caps,
    )
    oracles = [
        _within(caps, problem.inputs, each) if caps and each.role in MODELS else each for each in problem.oracles
    ]
    return problem._replace(oracles=oracles, extras=extras)


def _within(caps: tuple[int, int], inputs: Inputs[T], model: Oracle[T]) -> Oracle[T]:
    """Return the model as an oracle that refuses tests above MODEL_SIZE, on which it would only time out."""

    first_cap, other_cap = caps

    def checked(test: T) -> T:
        for number, size in enumerate(inputs.extent(test)):
            if size > (first_cap if number == 0 else other_cap):
                raise OutOfReach(f"{model.name} is not asked about a test above MODEL_SIZE")
        return test

    def solve(tests: Sequence[T], seconds: float) -> Sequence[Attempt]:
        assert model.solve
        try:
            return model.solve(list(map(checked, tests)), seconds)
        except OutOfReach as excuse:
            return [excuse]

    def judge(test: T, answer: Answer, seconds: float) -> Fault | None:
        assert model.judge
        return model.judge(checked(test), answer, seconds)

    return model._replace(solve=solve, judge=judge if model.judge else None)


def _model(code: UserCode, notation: Notation[T], form: AnswerFormat) -> "CpSatModel[T]":
    from gridproof.oracles.rules.cpsat import CpSatModel

    return CpSatModel(code, notation, form)


def _is_size(value: object) -> bool:
    sizes = value if isinstance(value, tuple) and len(value) == 2 else [value]
    return all(isinstance(size, int) and size > 0 for size in sizes)
