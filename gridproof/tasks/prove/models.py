"""Holding a solution to a problem file's `rules` or `cpsat`, for all the inputs that take one path.

An answer is right if it is attained, and no rival beats it. A NO is right if the model has no solution.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import z3

from gridproof.core.answers import Lines, Number, NumberGrid, Numbers, Text
from gridproof.core.errors import OutOfReach, TooSlow, Undecided
from gridproof.core.problem import Oracle, Problem, Role
from gridproof.core.verdicts import Fault
from gridproof.inputs.tests import Test
from gridproof.oracles.jury import Jury
from gridproof.oracles.rules.unknowns import Unknowns
from gridproof.symbolic import cpsat_library
from gridproof.symbolic.integers import Int, pinned
from gridproof.symbolic.limits import TooLarge, Unsupported
from gridproof.symbolic.paths import Excluded
from gridproof.symbolic.witnesses import PathInputs, Values
from gridproof.symbolic.z3_library import Formula, for_z3
from gridproof.tasks.prove.contenders import Contender
from gridproof.tasks.prove.replies import Replies, flat, is_scalar


class _Encoding(NamedTuple):
    """A model as Z3 terms, over the input's unknowns and its own variables."""

    holds: Any
    score: Any  # Of which more is better. None if there is no objective.
    numbers: Sequence[Any]  # The variables of the answer, if it is made of numbers.
    is_answer: Any  # That the variables of the answer have the solution's values.


class Model:
    """One of a problem's models. The real one judges one input of each path, and a copy on stand-ins judges all."""

    def __init__(self, problem: Problem[Test], oracle: Oracle[Test], function: Contender) -> None:
        self._problem, self._role, self._function = problem, oracle.role, function
        self._form = form = problem.answer
        self.writes_text = isinstance(form.body, Text | Lines)
        self._best = form.body.best if isinstance(form.body, Number) else None
        self._has_objective = bool(self._best)
        checkers = [oracle for oracle in problem.oracles if oracle.role is None and self.writes_text]
        self._jury = Jury(problem._replace(oracles=[*checkers, oracle]), patient=True)

    @property
    def right_answer(self) -> str:
        """What a right answer is, in words."""
        if self.writes_text and self._problem.has_checker:
            only_rightly = ", or NO where the model has no solution," if self._form.may_be_no else ""
            return f"an answer that check() accepts{only_rightly}"
        if self._form.many_are_right:
            return f"{'a best' if self._has_objective else 'an'} answer that the model allows"
        return "the model's optimum" if self._has_objective else "the model's answer"

    def counterexample(self, replies: Replies, known: Any, answer: Any, is_promised: bool, end: float) -> Values | None:
        """Return an input on which `answer` is wrong, or None. In this run the answer is `known`.

        If an answer `is_promised`, inputs without one are not legal. Raises Excluded if the path has only those.
        """
        test, cells = replies.case.test, [cell for field in replies.case.fields for cell in field.cells]
        says_no = answer is None or isinstance(answer, Fault)
        if self.writes_text and not says_no:
            cells = [pinned(cell, "a model that writes its answer as text needs an exact number") for cell in cells]
        if not is_promised:
            if not self._accepts(test, known):
                return {}
            if not any(isinstance(cell, Int) for cell in cells):
                return None
        if_impossible = self._problem.extras.if_impossible
        may_mean_no = not says_no and if_impossible is not None and bool(answer == if_impossible)
        model = self._encoding(replies, None if says_no or self.writes_text else answer)
        inputs = PathInputs(end)
        if is_promised:
            if inputs.meeting([model.holds]) is None:
                raise Excluded
            if inputs.meeting([model.holds, *inputs.in_this_run]) is not None and not self._accepts(test, known):
                return {}
        if says_no:
            return inputs.meeting([model.holds])
        if self.writes_text:
            return None
        return self._unattained_or_beaten(model, answer, inputs, only_if_solvable=is_promised or may_mean_no)

    def has_solution(self, replies: Replies, end: float) -> bool:
        """Return whether the model has a solution for some input on this path."""
        model = self._encoding(replies, None)
        return PathInputs(end).meeting([model.holds]) is not None

    def _accepts(self, test: Test, answer: Any) -> bool:
        if isinstance(answer, Fault):
            return False
        [judgement] = self._jury.judge([test], [answer])
        if isinstance(judgement, Undecided):
            raise (TooLarge if isinstance(judgement, TooSlow | OutOfReach) else Unsupported)(str(judgement))
        return judgement.fault is None

    def _unattained_or_beaten(
        self, model: _Encoding, answer: Any, inputs: PathInputs, only_if_solvable: bool
    ) -> Values | None:
        """Show both directions. The model's own variables are the rival's, and the answer gets a copy of them."""
        numbers = [cpsat_library.number_of(item) for item in flat(answer) if is_scalar(item) and model.numbers]
        copies = {each.get_id(): (each, value) for each, value in zip(model.numbers, numbers, strict=True)}
        chosen = []
        for each in inputs.others_in([model.holds, *([] if model.score is None else [model.score])]):
            if each.get_id() not in copies:
                chosen.append(z3.FreshConst(each.sort()))
                copies[each.get_id()] = each, chosen[-1]
        attained = z3.And(z3.substitute(z3.And(model.holds, model.is_answer), *copies.values()), self._fit(numbers))
        if (found := inputs.unserved([model.holds] if only_if_solvable else [], attained, chosen)) is not None:
            return found
        rival = [model.holds, z3.Not(model.is_answer)]
        if model.score is None:
            return None if self._form.many_are_right else inputs.meeting(rival)
        score = z3.substitute(model.score, *copies.values())
        wins = score >= model.score if self._form.many_are_right else score > model.score
        if not inputs.others_in([score]):  # The answer alone settles the score.
            return inputs.meeting([*rival, z3.Not(wins)])
        return inputs.unserved(rival, z3.And(attained, wins), chosen)

    def _fit(self, numbers: Sequence[Any]) -> Any:
        """Return that the numbers are in their format's range. A variable's own may be wider."""
        body = self._form.body
        if not isinstance(body, Number | Numbers | NumberGrid):
            return z3.BoolVal(True)
        return z3.And([z3.And(body.low <= number, number <= body.high) for number in numbers])

    def _encoding(self, replies: Replies, answer: Any) -> _Encoding:
        """Run the file's function on stand-ins."""
        model, is_cpsat = cpsat_library.Model(), self._role is Role.CPSAT
        numbers = []

        def for_user(variable: cpsat_library.Linear, term: Any) -> Any:
            return variable if is_cpsat else Formula(term)

        def new_integer(name: str, low: int, high: int) -> Any:
            variable = model.new_int_var(low, high, name)
            numbers.append(cpsat_library.number_of(variable))
            return for_user(variable, numbers[-1])

        def new_choice(name: str, options: Sequence[str]) -> dict[str, Any]:
            chosen = {option: model.new_bool_var(name) for option in options}
            model.add_exactly_one(chosen.values())
            return {option: for_user(each, cpsat_library.condition_of(each)) for option, each in chosen.items()}

        unknowns = (
            None if self.writes_text else Unknowns(self._form, replies.case.test.lengths, new_choice, new_integer)
        )
        given = unknowns.for_user if unknowns else lambda writer: None
        if is_cpsat:
            replies.called(self._function, given, model)
        rules = [] if is_cpsat else for_z3(list(replies.called(self._function, given)))
        constraints, score = cpsat_library.contents(model)
        if self._best:
            score = numbers[0] if self._best == "max" else -numbers[0]
        self._has_objective |= score is not None
        facts: list[Any] = []
        if unknowns and answer is not None:
            facts = [False] if not numbers and unknowns.out_of_range(answer) else unknowns.facts(answer)
        return _Encoding(
            z3.And(*constraints, *rules, z3.BoolVal(True)),
            score,
            numbers,
            z3.And(list(map(cpsat_library.condition_of, facts))),
        )
