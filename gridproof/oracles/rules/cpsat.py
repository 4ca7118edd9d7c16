"""The CP-SAT back end: a problem file's `cpsat`, as an oracle and as a rulebook for `explain`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from csp.cpsat.solving import new_solver, run
from csp.outcome import Infeasible, Outcome, Solved, Undecided
from gridproof.core.answers import Answer, AnswerFormat, Lines, Text, answer_from_python
from gridproof.core.errors import InputError, TooSlow
from gridproof.core.geometry import Cell
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt
from gridproof.core.verdicts import Fault
from gridproof.oracles.rules.model_oracle import Encoding, ModelOracle, NoAnswer, NumberedRulebook, Wording
from gridproof.oracles.rules.unknowns import Unknowns
from gridproof.running.function import FunctionCall
from gridproof.running.user_code import UserCode

_NO_SOLUTION = "The model has no solution, but every input has an answer."
# Linear programming is slow on a grid, so it is used only if search gets this stuck, as it does on a counting argument.
_PLAIN_CONFLICTS = 2000
_LARGEST_VALUE = 2**62 - 1
_TOO_WIDE = (
    "the model passes a limit of CP-SAT: each variable must stay below 2**62, and the sum of the domains of all "
    "variables, ANSWER's among them, below 2**63 (about 9.2e18). Narrow the ranges, or use rules() for Z3"
)


class _Found(NamedTuple):
    answer: Answer
    objective: int


class CpSatModel(ModelOracle[T]):
    """A problem file's `cpsat`, solved by CP-SAT."""

    wording = Wording(
        allows="the model allows",
        differs="Its answer is {answer}, but the model gives {right}.",
        misses_a_way="Its answer is {no}, but the model finds a way.",
        invents_a_way="It gives a way, but the model answers {no}.",
    )
    names_broken_rules = False
    is_thorough = False  # Whether it searches for a second answer, which could cost more than solving does.

    def encoding(self, test: T, seconds: float, repeatable: bool = True) -> "CpSatEncoding":
        call = FunctionCall(self.notation.arguments(test), self.notation.lengths(test))
        return CpSatEncoding(self.code, self.form, call, seconds, self.is_thorough)

    def attempt(self, test: T, seconds: float) -> Attempt:
        """Return a right answer, or a Fault if the model has no solution, which a cross-check then reports."""
        try:
            return self.answer(test, seconds)
        except NoAnswer:
            return Fault(_NO_SOLUTION)

    def rulebook(self, test: T, seconds: float) -> "CpSatRulebook":
        encoding = self.encoding(test, seconds)
        return CpSatRulebook(encoding.model, encoding.rules, self.code.path)


class CpSatEncoding(Encoding):
    """The model of one test. It judges at most one answer, since that answer's values are added to the model."""

    def __init__(
        self, code: UserCode, form: AnswerFormat, call: FunctionCall, seconds: float, is_thorough: bool
    ) -> None:
        self._is_thorough = is_thorough
        self._code, self._form, self._lengths, self._seconds = code, form, call.lengths, seconds
        self.model = cp_model.CpModel()
        self.unknowns = None
        self._writers: list[Callable[[Callable[[Any], int]], object]] = []  # For free text: what answer() was given.
        self._judged: _Found | None = None  # The solution that has the values of the answer under judgement.
        with code.running("cpsat", max(seconds, 1e-3), may_be_slow=True):
            if not isinstance(form.body, Text | Lines):
                self.unknowns = Unknowns(form, call.lengths, self._new_choice, self._new_integer)
            answer = self.unknowns.for_user if self.unknowns else self._writers.append
            yielded = code.names["cpsat"](*call.arguments, answer, self.model)
            self.rules = list(map(NamedConstraint.of, yielded)) if isinstance(yielded, Iterator) else []
            if not self.unknowns and not self._writers:
                raise TypeError("ANSWER has no variables; call answer() with a function that writes it")
            if self.unknowns and self.unknowns.best == "max":
                self.model.maximize(self.unknowns.for_user)
            elif self.unknowns and self.unknowns.best == "min":
                self.model.minimize(self.unknowns.for_user)
            self._validate()

    def has_answer(self) -> bool:
        return self._best is not None

    def best_answer(self) -> Answer:
        return self._best.answer if self._best else None

    def is_best(self, answer: Answer) -> bool:
        assert self.unknowns
        best = self._best
        if best is None:
            return False
        if answer == best.answer:
            return True
        for fact in self.unknowns.facts(answer):
            self.model.add(fact == 1 if isinstance(fact, cp_model.IntVar) else fact)
        self._judged = self._solve()
        return self._judged is not None and self._judged.objective == best.objective

    def other_answer(self, answer: Answer) -> Answer:
        best = self._best
        assert best
        if best.answer != answer:
            return best.answer
        if not (self._is_thorough and self.unknowns):
            return None
        differences = self.unknowns.differences(answer)
        differs = [self.model.new_bool_var("") for _ in differences]
        for difference, holds in zip(differences, differs, strict=True):
            self.model.add(difference).only_enforce_if(holds)
        self.model.add_bool_or(differs)
        other = self._solve()
        return other.answer if other and other.objective == best.objective else None

    def fault_in(self, answer: Answer) -> Fault:
        if self._judged and self._best:
            return Fault(f"The answer's objective is {self._judged.objective}, but the best is {self._best.objective}.")
        return Fault("The answer breaks a constraint of the model.")

    def why_no_answer(self) -> str:
        return _NO_SOLUTION

    @cached_property
    def _best(self) -> _Found | None:
        return self._solve()

    def _solve(self) -> _Found | None:
        solver = new_solver(self._seconds)
        solver.parameters.linearization_level = 1  # Users' models may rest on counting arguments, which need it.
        solver.parameters.absolute_gap_limit = 0
        outcome = run(self.model, solver, lambda: _Found(self._read(solver.value), _objective(self.model, solver)))
        if isinstance(outcome, Solved):
            return outcome.value
        if isinstance(outcome, Infeasible):
            return None
        raise TooSlow(f"CP-SAT did not finish within {self._seconds:g} s")

    def _read(self, value_of: Callable[[Any], int]) -> Answer:
        if self.unknowns:
            return self.unknowns.read(value_of)
        with self._code.running("cpsat"):
            answer = answer_from_python(self._form, self._writers[-1](value_of), self._lengths)
            if isinstance(answer, Fault):
                raise ValueError(f"the model wrote no usable answer. {answer.message}")
        return answer

    def _new_choice(self, name: str, options: Sequence[str]) -> dict[str, Any]:
        chosen = {option: self.model.new_bool_var(f"{name}={option}") for option in options}
        self.model.add_exactly_one(chosen.values())
        return chosen

    def _new_integer(self, name: str, low: int, high: int) -> cp_model.IntVar:
        if max(-low, high) > _LARGEST_VALUE:
            raise self._too_wide()
        return self.model.new_int_var(low, high, name)

    def _validate(self) -> None:
        complaint = self.model.validate()
        if "sum of all variable domains" in complaint:
            raise self._too_wide()
        if complaint:
            raise ValueError(f"invalid CP-SAT model: {complaint[:300]}")
        if self.model.proto.has_floating_point_objective():
            raise ValueError("the objective must have integer coefficients, or its optimum is not exact")

    def _too_wide(self) -> InputError:
        return self._code.error(_TOO_WIDE, self._code.line_of("ANSWER"))


def _objective(model: cp_model.CpModel, solver: cp_model.CpSolver) -> int:
    """Return the objective's value, worked out in integers. The solver's figure is a float, inexact past 2**53."""
    if not model.has_objective():
        return 0
    objective, solution = model.proto.objective, solver.response_proto.solution
    values = (solution[index] if index >= 0 else -solution[~index] for index in objective.vars)
    total = sum(factor * value for factor, value in zip(objective.coeffs, values, strict=True)) + int(objective.offset)
    return int(-total if objective.scaling_factor < 0 else total)


class NamedConstraint(NamedTuple):
    """What a problem file's `cpsat` yields: a sentence, its cells, and the constraints that it stands for."""

    text: str
    cells: tuple[Cell, ...]
    constraints: Sequence[cp_model.Constraint]

    @staticmethod
    def of(yielded: Any) -> "NamedConstraint":
        if isinstance(yielded, tuple) and len(yielded) == 3:
            text, cells, added = yielded
            constraints = added if isinstance(added, list) else [added]
            are_cells = isinstance(cells, list) and all(isinstance(cell, tuple) for cell in cells)
            if isinstance(text, str) and are_cells and all(isinstance(c, cp_model.Constraint) for c in constraints):
                return NamedConstraint(text, tuple(cells), constraints)
        raise TypeError("cpsat() must yield a sentence, a list of cells, and what model.add() returned")


class CpSatRulebook(NumberedRulebook):
    """The constraints that `cpsat` yields for one test, for `explain`. Those without a name always hold."""

    solvers = ("CP-SAT",)
    rules: Sequence[NamedConstraint]

    def __init__(self, model: cp_model.CpModel, rules: Sequence[NamedConstraint], path: str) -> None:
        self.model, self.rules, self.path = model, rules, path
        model.proto.clear_objective()  # With one, the core would be every rule.
        self._guards = [model.new_bool_var("") for _ in rules]
        for guard, rule in zip(self._guards, rules, strict=True):
            for constraint in rule.constraints:
                constraint.only_enforce_if(guard)

    def solve(self, rules: Sequence[int], seconds: float, core: bool) -> Outcome[None]:
        guards = [self._guards[number] for number in rules]
        plain = new_solver(seconds)
        plain.parameters.max_number_of_conflicts = _PLAIN_CONFLICTS
        if isinstance(outcome := self._assuming(guards, plain), Undecided):
            counting = new_solver(seconds - plain.wall_time)
            counting.parameters.linearization_level = 2  # Below this, it leaves out guarded constraints.
            outcome = self._assuming(guards, counting)
        if isinstance(outcome, Infeasible) and not outcome.core:
            raise InputError(f"{self.path}: the constraints that cpsat() does not yield conflict; yield more of them")
        return outcome

    def _assuming(self, guards: Sequence[cp_model.IntVar], solver: cp_model.CpSolver) -> Outcome[None]:
        self.model.clear_assumptions()
        return run(self.model, solver, lambda: None, guards)

    def in_order(self, core: Sequence[int]) -> list[int]:
        """Return the rules along their cycle, if each variable is in just two of them, and else by number."""
        users = defaultdict(list)
        for number in core:
            for variable in self._variables(number):
                users[variable].append(number)
        if any(len(pair) != 2 for pair in users.values()):
            return sorted(core)
        chain = [min(core)]
        left = set(core) - set(chain)
        while left:
            linked = left.intersection(other for variable in self._variables(chain[-1]) for other in users[variable])
            chain.append(min(linked or left))
            left.remove(chain[-1])
        return chain

    def _variables(self, rule: int) -> list[int]:
        protos = [constraint.proto for constraint in self.rules[rule].constraints]
        return [variable for proto in protos if proto.has_linear() for variable in proto.linear.vars]
