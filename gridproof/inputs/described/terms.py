"""Integers that remember how they were computed, so that plain Python can be run for a solver.

A Term is an `int`, and acts as its value. What it cannot follow, such as a bit operation, only loses
the connection: every result of the solver is checked by running the code again on plain numbers.
"""

import operator
from collections.abc import Callable
from typing import Any

import z3

MOST_BRANCHES = 2000


class TooLong(BaseException):
    """The code decides too much on terms."""


class Term(int):
    path: list[z3.BoolRef]  # The conditions that have been decided on the way here.
    _base: Any  # A Z3 integer or Boolean.
    _offset: int  # Adding plain numbers builds no Z3 term, so a sum of 200,000 is quick.

    @staticmethod
    def of(value: int, base: Any, path: list[z3.BoolRef], offset: int = 0) -> "Term":
        term = Term(value)
        term._base, term.path, term._offset = base, path, offset
        return term

    @property
    def expression(self) -> Any:
        base = z3.If(self._base, 1, 0) if z3.is_bool(self._base) else self._base
        return base + self._offset if self._offset else base

    @property
    def truth(self) -> z3.BoolRef:
        return self._base if z3.is_bool(self._base) and not self._offset else self.expression != 0

    def __bool__(self) -> bool:
        if len(self.path) == MOST_BRANCHES:
            raise TooLong
        holds = int.__ne__(self, 0)
        self.path.append(self.truth if holds else z3.Not(self.truth))
        return holds

    def __add__(self, other: Any) -> Any:
        if type(other) is int:
            return Term.of(int.__add__(self, other), self._base, self.path, self._offset + other)
        return _combined(operator.add, self, other)

    __radd__ = __add__

    def __neg__(self) -> Any:
        return 0 - self

    def __abs__(self) -> Any:
        return Term.of(abs(int(self)), z3.Abs(self.expression), self.path)

    def __pow__(self, power: Any, modulus: Any = None) -> Any:
        if type(power) is int and modulus is None and 2 <= power <= 3:
            return self * self * self if power == 3 else self * self
        return pow(int(self), power, modulus)

    __hash__ = int.__hash__


def expression(number: int) -> Any:
    return number.expression if isinstance(number, Term) else number


def _combined(how: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    path = (left if isinstance(left, Term) else right).path
    plain = [int(each) if isinstance(each, int) else each for each in (left, right)]
    value = how(*plain)
    # Z3 rounds as Python does only when it divides by a positive number.
    if not all(isinstance(each, int) for each in plain) or (how in (operator.floordiv, operator.mod) and plain[1] < 0):
        return value
    in_z3 = operator.truediv if how is operator.floordiv else how
    return Term.of(
        value, in_z3(*(expression(each) if isinstance(each, Term) else int(each) for each in (left, right))), path
    )


def _define(name: str, reflected: bool) -> None:
    how = getattr(operator, name)
    setattr(Term, f"__{name}__", lambda self, other: _combined(how, self, other))
    if reflected:
        setattr(Term, f"__r{name}__", lambda self, other: _combined(how, other, self))


for _name in ("sub", "mul", "floordiv", "mod"):
    _define(_name, reflected=True)
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    _define(_name, reflected=False)
