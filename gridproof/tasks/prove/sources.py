"""Choosing what `prove` follows: the solution, and the reference, model or `check` that it is held to."""

import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from gridproof.core.errors import InputError
from gridproof.core.files import read_text
from gridproof.core.problem import Problem, Role
from gridproof.problems import file_of
from gridproof.problems.index import ENTRIES, LOWERED_FOR_PROOFS, WITH_PROOFS
from gridproof.running.user_code import GivenCode, UserCode
from gridproof.symbolic.limits import Unsupported
from gridproof.tasks.prove.comparison import Comparison
from gridproof.tasks.prove.contenders import Contender, function_in, program_in
from gridproof.tasks.prove.models import FUNCTIONS, Model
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
        if not solutions:
            problem = problem._replace(oracles=[oracle for oracle in problem.oracles if oracle.role is not Role.FAST])
        self.problem = problem
        self._has_check = "check" in self._code.names and not ("CHECKER" in self._code.names or request.checker)
        self._takes_expected = self._has_check and "expected" in inspect.signature(self._code.names["check"]).parameters
        self._model = next((role for role in FUNCTIONS if role in problem.solvers and self._code.names), None)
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
            comparison.model = Model(self.problem, self._model, function_in(self._path, FUNCTIONS[self._model]))
        else:
            comparison.check = function_in(self._path, "check")
        if self._has_check and not comparison.check:
            with suppress(Unsupported):  # The proof may get by without it.
                comparison.check = function_in(self._path, "check")
        if self._is_classic and not self._solution:
            comparison.lowered = LOWERED_FOR_PROOFS.get(self.problem.name, {})
        comparison.lowered = {**comparison.lowered, **self._lowered}
        return comparison

    def _program(self, path: str) -> Contender:
        return program_in(path, self.problem.signature is not None)

    def _chosen_reference(self, against: str | None) -> Callable[[], Contender] | None:
        if against:
            return partial(self._program, against)
        solvers = self.problem.solvers
        # A reference gives only one of the right answers, and a classic problem's own solver is not meant to be plain.
        if not self._code.names or (self._model and (self.problem.answer.many_are_right or self._is_classic)):
            return None
        if Role.BRUTE in solvers:
            return partial(function_in, self._path, "brute")
        if Role.REFERENCE in solvers:
            return partial(self._program, os.path.join(os.path.dirname(self._path), self._code.names["REFERENCE"]))
        if Role.FAST in solvers and self._solution:
            return partial(function_in, self._path, "fast")
        return None
