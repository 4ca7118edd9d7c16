"""Questions about a model, asked of all the inputs that take the current path.

"Every input has a solution with this answer" is shown by witnesses. Z3 finds an input that no witness so far serves,
and solves the model for it. That solution is a new witness, and every input that it serves is left out from then on.
"""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import z3

from gridproof.symbolic.paths import Unfinished, current_path
from gridproof.symbolic.terms import Term
from gridproof.symbolic.z3_library import formulas

Values = dict[Term, int]  # Of the input's unknowns.


def variables_in(terms: Iterable[Any]) -> list[Any]:
    """Return the free variables of Z3 terms."""
    seen, found, waiting = set(), [], list(terms)
    while waiting:
        term = waiting.pop()
        if term.get_id() not in seen:
            seen.add(term.get_id())
            waiting += term.children()
            if z3.is_const(term) and term.decl().kind() == z3.Z3_OP_UNINTERPRETED:
                found.append(term)
    return found


class PathInputs:
    """The inputs that take the path as far as it has gone. Methods raise Unfinished after the monotonic time `end`."""

    def __init__(self, end: float) -> None:
        path, translator = current_path(), formulas()
        self._end = end
        self._unknowns = {term: translator.number(term) for term in path.values}
        self._premises = [*map(translator.domain, path.values), *map(translator.condition, path.facts)]
        self.in_this_run = [self._unknowns[term] == value for term, value in path.values.items()]

    def others_in(self, terms: Iterable[Any]) -> list[Any]:
        """Return the variables of the terms that are not the input's."""
        own = {each.get_id() for each in self._unknowns.values()}
        return [each for each in variables_in(terms) if each.get_id() not in own]

    def meeting(self, conditions: Sequence[Any]) -> Values | None:
        """Return an input for which the conditions can all hold, or None if there is none."""
        solution = self._solved(self._solver(*self._premises, *conditions))
        return None if solution is None else self._values(solution)

    def unserved(self, conditions: Sequence[Any], goal: Any, chosen: Sequence[Any]) -> Values | None:
        """Return an input for which the conditions can hold, while no values of `chosen` meet the goal, or None."""
        seeker, finder = self._solver(*self._premises, *conditions), self._solver(goal)
        own = {each.get_id() for each in chosen}
        given = [each for each in variables_in([goal]) if each.get_id() not in own]
        while (challenge := self._solved(seeker)) is not None:
            finder.push()
            finder.add([each == challenge.eval(each, model_completion=True) for each in given])
            witness = self._solved(finder)
            if witness is None:
                return self._values(challenge)
            finder.pop()
            seeker.add([z3.Not(served) for served in _served_by(witness, goal, chosen)])
        return None

    def _solver(self, *conditions: Any) -> z3.Solver:
        solver = z3.SimpleSolver()
        solver.add(conditions)
        return solver

    def _solved(self, solver: z3.Solver) -> z3.ModelRef | None:
        milliseconds = int((self._end - time.monotonic()) * 1000)
        if milliseconds <= 0:
            raise Unfinished("")
        solver.set(timeout=min(milliseconds, 2**31), ctrl_c=False)
        status = solver.check()
        if status == z3.unknown:
            raise Unfinished("")
        return solver.model() if status == z3.sat else None

    def _values(self, solution: z3.ModelRef) -> Values:
        return {term: solution.eval(each, model_completion=True).as_long() for term, each in self._unknowns.items()}


def _served_by(witness: z3.ModelRef, goal: Any, chosen: Sequence[Any]) -> list[Any]:
    """Return conditions on the input, under each of which the goal can be met.

    Each is the goal with something put in for every chosen variable, so it is sound whatever that is. First come the
    witness's own values. But a variable that holds a sum has too many values, so Z3 is also asked for its term.
    """

    def with_values(formula: Any, variables: Iterable[Any]) -> Any:
        return z3.substitute(formula, *((each, witness.eval(each, model_completion=True)) for each in variables))

    served = [z3.simplify(with_values(goal, chosen))]
    if integers := list(filter(z3.is_int, chosen)):
        rest = z3.simplify(with_values(goal, [each for each in chosen if not z3.is_int(each)]))
        _, terms = witness.project_with_witness(integers, rest)
        rest = z3.substitute(rest, *((each, terms[each]) for each in integers if each in terms))
        served.append(z3.simplify(with_values(rest, integers)))
    return served
