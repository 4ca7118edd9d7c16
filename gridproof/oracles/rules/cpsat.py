"""A problem file's CP-SAT model as an oracle."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from ortools.sat.python import cp_model

from csp.cpsat.solving import new_solver, run
from csp.outcome import Infeasible, Solved
from gridproof.core.answers import Answer, AnswerFormat
from gridproof.core.errors import InputError, TooSlow
from gridproof.core.inputs import Notation, T
from gridproof.core.problem import Attempt, Oracle
from gridproof.core.verdicts import Fault
from gridproof.oracles.compare import about_no
from gridproof.oracles.outcomes import one_by_one
from gridproof.oracles.rules.unknowns import Unknowns, two_answers
from gridproof.running.user_code import UserCode

_NO_SOLUTION = "The model has no solution, but every input has an answer."


class _Found(NamedTuple):
    answer: Answer
    objective: int


class Model(Generic[T]):
    def __init__(self, code: UserCode, notation: Notation[T], form: AnswerFormat) -> None:
        self.code, self.notation, self.form = code, notation, form

    def oracle(self) -> Oracle[T]:
        return Oracle("CP-SAT", one_by_one(self._answer), self._judge)

    def _answer(self, test: T, seconds: float) -> Attempt:
        if found := self._solved(*self._built(test, seconds), seconds):
            return found.answer
        return None if self.form.may_be_no else Fault(_NO_SOLUTION)

    def _judge(self, test: T, answer: Answer, seconds: float) -> Fault | None:
        model, unknowns = self._built(test, seconds)
        best = self._solved(model, unknowns, seconds)
        if best is None and not self.form.may_be_no:
            raise InputError(f"{self.code.path}: {_NO_SOLUTION}")
        if best is None or answer is None:
            return about_no(self.form, answer, best.answer if best else None, "the model")
        if answer == best.answer:
            return None
        given = None
        if not (fault := unknowns.out_of_range(answer)):
            for fact in unknowns.facts(answer):
                model.add(fact == 1 if isinstance(fact, cp_model.IntVar) else fact)
            given = self._solved(model, unknowns, seconds)
        if given and given.objective == best.objective:
            if self.form.many_are_right:
                return None
            raise two_answers(self.form, f"{self.code.path}: the model allows", answer, best.answer)
        if isinstance(answer, int | str):
            return Fault(f"The answer is {answer}, but the model gives {best.answer}.")
        if given:
            return Fault(f"The answer's objective is {given.objective}, but the best is {best.objective}.")
        return fault or Fault("The answer breaks a constraint of the model.")

    def _built(self, test: T, seconds: float) -> tuple[cp_model.CpModel, Unknowns]:
        model = cp_model.CpModel()

        def new_choice(name: str, options: Sequence[str]) -> dict[str, Any]:
            chosen = {option: model.new_bool_var(f"{name}={option}") for option in options}
            model.add_exactly_one(chosen.values())
            return chosen

        with self.code.running("cpsat", max(seconds, 1e-3), may_be_slow=True):
            lengths = self.notation.lengths(test)
            unknowns = Unknowns(
                self.form, lengths, new_choice, lambda name, low, high: model.new_int_var(low, high, name)
            )
            self.code.names["cpsat"](*self.notation.arguments(test), unknowns.for_user, model)
            if unknowns.best:
                (model.maximize if unknowns.best == "max" else model.minimize)(unknowns.for_user)
            if invalid := model.validate():
                raise ValueError(f"invalid CP-SAT model: {invalid[:300]}")
            if model.proto.has_floating_point_objective():
                raise ValueError("the objective must have integer coefficients, or its optimum is not exact")
        return model, unknowns

    def _solved(self, model: cp_model.CpModel, unknowns: Unknowns, seconds: float) -> _Found | None:
        solver = new_solver(seconds)
        solver.parameters.linearization_level = 1  # Counting arguments need it, and users' rules may be such.
        solver.parameters.absolute_gap_limit = 0
        outcome = run(model, solver, lambda: _Found(unknowns.read(solver.value), _objective(model, solver)))
        if isinstance(outcome, Infeasible):
            return None
        if not isinstance(outcome, Solved):
            raise TooSlow(f"CP-SAT did not finish within {seconds:g} s")
        unknowns.require_bounded(outcome.value.answer, self.code.path)
        return outcome.value


def _objective(model: cp_model.CpModel, solver: cp_model.CpSolver) -> int:
    """In integers: the solver's own figure is a float, which is not exact past 2**53."""
    if not model.has_objective():
        return 0
    objective, solution = model.proto.objective, solver.response_proto.solution
    values = (solution[index] if index >= 0 else -solution[~index] for index in objective.vars)
    total = sum(factor * value for factor, value in zip(objective.coeffs, values, strict=True)) + int(objective.offset)
    return int(-total if objective.scaling_factor < 0 else total)
