"""Choosing what `prove` follows: the solution, and the reference, model or `check` that it is held to."""

import inspect
import os
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from gridproof.core.answers import length
from gridproof.core.errors import InputError
from gridproof.core.files import read_text
from gridproof.core.problem import MODELS, Oracle, Problem, Role
from gridproof.core.words import listed
from gridproof.inputs.described import Described
from gridproof.oracles.rules.models import late_model
from gridproof.problems import file_of
from gridproof.problems.files.oracles import solvability_of
from gridproof.problems.index import ENTRIES, LOWERED_FOR_PROOFS, WITH_PROOFS
from gridproof.running.user_code import GivenCode, UserCode
from gridproof.symbolic.limits import Unsupported
from gridproof.tasks.prove.comparison import Comparison
from gridproof.tasks.prove.contenders import Contender, function_in, program_in
from gridproof.tasks.prove.models import Model
from gridproof.tasks.request import Request
from gridproof.tasks.resolve import named_in


class Sources:
    """Raises InputError if there is nothing to hold the solution to. The code is read only after a brief hunt."""

    def __init__(self, problem: Problem[Any], request: Request) -> None:
        name, solutions = named_in(request)
        self._solution = solutions[0] if solutions else None
        self._lowered = dict(request.lower)
        self._is_classic = name in ENTRIES and name not in WITH_PROOFS
        self._path = path = file_of(problem.name) if self._is_classic else str(name)
        self._code = UserCode(path, read_text(path)) if name and os.path.isfile(path) else GivenCode(path, {})
        _require_names(problem, self._lowered)
        if not solutions:
            problem = _without_fast(problem, self._code)
        self.problem = problem
        self._has_check = "check" in self._code.names and not ("CHECKER" in self._code.names or request.checker)
        self._takes_expected = self._has_check and "expected" in inspect.signature(self._code.names["check"]).parameters
        self._model = next((each for each in problem.oracles if each.role in MODELS and self._code.names), None)
        self._reference = self._chosen_reference(request.against)
        if not (self._reference or self._model or (self._has_check and not self._takes_expected)):
            raise InputError(f"{name} has no brute(), rules() or cpsat() to compare with; give --against REFERENCE")

    def fast(self) -> Any:
        return self._code.get("fast", "a function, unless a SOLUTION is given", callable)

    def comparison(self) -> Comparison:
        """Read the code. Raises Unsupported."""
        solution = self._program(self._solution) if self._solution else function_in(self._path, "fast")
        comparison = Comparison(self.problem, solution, check_takes_expected=self._takes_expected)
        if self._reference:
            comparison.reference = self._reference()
        elif self._model:
            comparison.model = self._read(self._model)
        else:
            comparison.check = function_in(self._path, "check")
        if self._has_check and not comparison.check:
            try:
                comparison.check = function_in(self._path, "check")
            except Unsupported as unsupported:  # The proof may get by without it.
                comparison.unused = str(unsupported)
        if self._is_classic and not self._solution:
            comparison.lowered = LOWERED_FOR_PROOFS.get(self.problem.name, {})
        comparison.lowered = {**comparison.lowered, **self._lowered}
        return comparison

    def _read(self, model: Oracle[Any]) -> Model:
        if model.role is Role.CPSAT:
            model = late_model(self._code, self.problem.notation, self.problem.answer, is_thorough=True)
        return Model(self.problem, model, function_in(self._path, "cpsat" if model.role is Role.CPSAT else "rules"))

    def _program(self, path: str) -> Contender:
        return program_in(path, self.problem.signature is not None)

    def _chosen_reference(self, against: str | None) -> Callable[[], Contender] | None:
        if against:
            return partial(self._program, against)
        solvers = self.problem.solvers
        # A reference gives only one of the right answers, and a classic problem's own solver is not meant to be plain.
        needs_model = self.problem.answer.many_are_right and not self._takes_expected
        if not self._code.names or (self._model and (needs_model or self._is_classic)):
            return None
        if Role.BRUTE in solvers:
            return partial(function_in, self._path, "brute")
        if Role.REFERENCE in solvers:
            return partial(self._program, os.path.join(os.path.dirname(self._path), self._code.names["REFERENCE"]))
        if Role.FAST in solvers and self._solution:
            return partial(function_in, self._path, "fast")
        return None


def _without_fast(problem: Problem[Any], code: UserCode) -> Problem[Any]:
    """Return the problem with its `fast` under test. It then neither judges, nor says which inputs have an answer."""
    inputs = problem.inputs
    if isinstance(inputs, Described) and inputs.solvability and code.names:
        inputs = replace(inputs, solvability=solvability_of(code, problem, trusts_fast=False))
    return problem._replace(inputs=inputs, oracles=[each for each in problem.oracles if each.role is not Role.FAST])


def _require_names(problem: Problem[Any], lowered: Collection[str]) -> None:
    """Raise InputError if --lower or the answer's format names a value that the input lacks."""
    inputs, count = problem.inputs, getattr(problem.answer.body, "count", 1)
    if isinstance(inputs, Described) and inputs.value_names:
        if unknown := set(lowered) - inputs.value_names:
            raise InputError(f"--lower names {min(unknown)}, but the input has {listed(sorted(inputs.value_names))}")
        length(count, dict.fromkeys(inputs.integer_names, 1))
