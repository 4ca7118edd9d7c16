"""A stand-in for CP-SAT's `CpModel`, which builds Z3 terms. A call that is not here is outside the subset.

It accepts some things that CP-SAT refuses, such as `1 - x` for a literal. A proof builds the real model too.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import combinations
from typing import Any, NamedTuple

import z3

from gridproof.symbolic.integers import WHOLE, Int, Summable, all_of
from gridproof.symbolic.library import Module, Offered
from gridproof.symbolic.limits import outside_subset
from gridproof.symbolic.z3_library import Formula, for_z3

_MOST_CASES = 12  # A variable with no more values than this is split into cases, where an unknown multiplies it.


class _Variable:
    def __init__(self, term: Any, values: range | None = None) -> None:
        self.term, self._values = term, values

    def times(self, factor: Any) -> Any:
        """Return a multiple of the variable, in linear arithmetic if that is possible."""
        if z3.is_bool(self.term):
            return z3.If(self.term, _number(factor), 0)
        if self._values and type(factor) not in (int, bool):
            return _picked(self.term, {value: _number(factor * value) for value in self._values})
        return self.term if type(factor) is int and factor == 1 else self.term * _number(factor)


def _picked(key: Any, cases: dict[int, Any]) -> Any:
    """Return the case that `key` names. It must name one."""
    *others, last = cases
    return reduce(lambda rest, value: z3.If(key == value, cases[value], rest), others, cases[last])


class _CamelCaseToo(Offered):
    """An object whose methods also have their older names, such as `NewIntVar`."""

    def __getattr__(self, name: str) -> Any:
        alike = [each for each in dir(type(self)) if each.replace("_", "") == name.lower() and each[0] != "_"]
        return object.__getattribute__(self, alike[0] if alike else name)


class Linear(_CamelCaseToo, Summable):
    """A sum of multiples of variables, and an offset. Each factor, and the offset, may be a stand-in."""

    __hash__ = object.__hash__

    def __init__(self, factors: dict[_Variable, Any], offset: Any = 0) -> None:
        self._factors, self._offset = factors, offset

    def __add__(self, other: Any) -> "Linear":
        other, factors = _linear(other), dict(self._factors)
        for variable, factor in other._factors.items():
            factors[variable] = factors.get(variable, 0) + factor
        return Linear(factors, self._offset + other._offset)

    def __mul__(self, times: Any) -> "Linear":
        if not isinstance(times, WHOLE):
            raise TypeError("an expression of the model can be multiplied only by an integer")
        return Linear({variable: factor * times for variable, factor in self._factors.items()}, self._offset * times)

    def __neg__(self) -> "Linear":
        return self * -1

    def __sub__(self, other: Any) -> "Linear":
        return self + _linear(other) * -1

    def __rsub__(self, other: Any) -> "Linear":
        return -self + _linear(other)

    def negated(self) -> "Linear":
        return 1 - self

    __radd__, __rmul__, __invert__, Not = __add__, __mul__, negated, negated
    __bool__, __repr__ = Formula.__bool__, Formula.__repr__


def _comparison(native: Callable[[Any, Any], Any]) -> Callable[[Linear, Any], Formula]:
    return lambda left, right: Formula(native(number_of(left), number_of(right)))


for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Linear, f"__{_name}__", _comparison(getattr(operator, _name)))


def _linear(value: Any) -> Linear:
    if isinstance(value, Linear):
        return value
    if not isinstance(value, WHOLE):
        raise TypeError(f"the model takes integers and its own expressions, not {type(value).__name__}")
    return Linear({}, value)


def _number(value: Any) -> Any:
    return for_z3(+value) if isinstance(value, Int) else z3.IntVal(int(value))


def number_of(expression: Any) -> Any:
    """Return an expression of the model, or an integer, as a Z3 integer."""
    linear = _linear(expression)
    parts = [variable.times(factor) for variable, factor in linear._factors.items()]
    if not parts or isinstance(linear._offset, Int) or linear._offset:
        parts.append(_number(linear._offset))
    return z3.Sum(parts) if len(parts) > 1 else parts[0]


def condition_of(literal: Any) -> Any:
    """Return a literal or a comparison as a Z3 Boolean."""
    if isinstance(literal, Formula):
        return literal.term
    if not isinstance(literal, Linear) and not all_of([literal >= 0, literal <= 1]):
        raise TypeError("a literal must be 0 or 1")
    return z3.simplify(number_of(literal) == 1)


def _listed(items: Sequence[Any]) -> list[Any]:
    """Return the items of a call that takes either one collection or several arguments."""
    return list(items[0] if len(items) == 1 and isinstance(items[0], Iterable) else items)


def _conditions(literals: Sequence[Any]) -> list[Any]:
    return list(map(condition_of, _listed(literals)))


def _count(literals: Sequence[Any]) -> Any:
    return z3.Sum([z3.IntVal(0), *(z3.If(each, 1, 0) for each in _conditions(literals))])


def _truncated(dividend: Any, divisor: Any) -> Any:
    """Return the quotient, rounded towards 0 as CP-SAT does. Z3's leaves a remainder that is never negative."""
    return z3.If(dividend >= 0, dividend / divisor, -(-dividend / divisor))


class Constraint(_CamelCaseToo):
    def __init__(self, holds: Any) -> None:
        self._holds = holds
        self._is_division = False

    def only_enforce_if(self, *literals: Any) -> "Constraint":
        if self._is_division:  # CP-SAT 9.15 then loses solutions in which the dividend is negative.
            raise outside_subset("`only_enforce_if` on a division or a modulo")
        self._holds = z3.Implies(z3.And(_conditions(literals)), self._holds)
        return self


class _Interval(NamedTuple):
    start: Any
    end: Any
    is_present: Any


class Model(_CamelCaseToo):
    """The `model` that a problem file's `cpsat` is given."""

    def __init__(self) -> None:
        self._constraints: list[Constraint] = []
        self._score: Any = None
        self._variables = 0

    def _require(self, *conditions: Any) -> Constraint:
        self._constraints.append(Constraint(z3.And(conditions) if len(conditions) != 1 else conditions[0]))
        return self._constraints[-1]

    def _divided(self, *conditions: Any) -> Constraint:
        constraint = self._require(*conditions)
        constraint._is_division = True
        return constraint

    def _new_name(self) -> str:
        self._variables += 1
        return f"gridproof!variable{self._variables}"

    def new_bool_var(self, name: Any) -> Linear:
        return Linear({_Variable(z3.Bool(self._new_name())): 1})

    def new_int_var(self, lb: Any, ub: Any, name: Any) -> Linear:
        if lb > ub:
            raise ValueError("a variable has no value, which CP-SAT refuses")
        is_small = type(lb) is type(ub) is int and ub - lb < _MOST_CASES
        variable = Linear({_Variable(z3.Int(self._new_name()), range(lb, ub + 1) if is_small else None): 1})
        self.add_linear_constraint(variable, lb, ub)
        return variable

    def new_constant(self, value: Any) -> Linear:
        return _linear(value)

    def add(self, ct: Any) -> Constraint:
        return self._require(condition_of(ct))

    def add_linear_constraint(self, linear_expr: Any, lb: Any, ub: Any) -> Constraint:
        number = number_of(linear_expr)
        return self._require(number >= number_of(lb), number <= number_of(ub))

    def add_all_different(self, *expressions: Any) -> Constraint:
        return self._require(*(one != other for one, other in combinations(map(number_of, _listed(expressions)), 2)))

    def add_bool_or(self, *literals: Any) -> Constraint:
        return self._require(z3.Or(_conditions(literals)))

    add_at_least_one = add_bool_or

    def add_bool_and(self, *literals: Any) -> Constraint:
        return self._require(*_conditions(literals))

    def add_bool_xor(self, *literals: Any) -> Constraint:
        return self._require(reduce(z3.Xor, _conditions(literals), z3.BoolVal(False)))

    def add_at_most_one(self, *literals: Any) -> Constraint:
        return self._require(_count(literals) <= 1)

    def add_exactly_one(self, *literals: Any) -> Constraint:
        return self._require(_count(literals) == 1)

    def add_implication(self, a: Any, b: Any) -> Constraint:
        return self._require(z3.Implies(condition_of(a), condition_of(b)))

    def add_max_equality(self, target: Any, *expressions: Any) -> Constraint:
        most, numbers = number_of(target), list(map(number_of, _listed(expressions)))
        return self._require(z3.Or([most == each for each in numbers]), *(most >= each for each in numbers))

    def add_min_equality(self, target: Any, *expressions: Any) -> Constraint:
        return self.add_max_equality(-target, [-each for each in _listed(expressions)])

    def add_abs_equality(self, target: Any, expr: Any) -> Constraint:
        return self.add_max_equality(target, [expr, -expr])

    def add_multiplication_equality(self, target: Any, *expressions: Any) -> Constraint:
        product = reduce(operator.mul, map(number_of, _listed(expressions)), z3.IntVal(1))
        return self._require(number_of(target) == product)

    def add_division_equality(self, target: Any, num: Any, denom: Any) -> Constraint:
        divisor = number_of(denom)
        return self._divided(divisor != 0, number_of(target) == _truncated(number_of(num), divisor))

    def add_modulo_equality(self, target: Any, expr: Any, mod: Any) -> Constraint:
        dividend, divisor = number_of(expr), number_of(mod)
        return self._divided(divisor > 0, number_of(target) == dividend - divisor * _truncated(dividend, divisor))

    def add_element(self, index: Any, expressions: Any, target: Any) -> Constraint:
        if isinstance(index, WHOLE):  # CP-SAT then indexes as Python does, from the end if it is negative.
            return self.add(_linear(list(expressions)[operator.index(index)]) == target)
        place, cases = number_of(index), dict(enumerate(map(number_of, expressions)))
        return self._require(place >= 0, place < len(cases), number_of(target) == _picked(place, cases))

    def add_allowed_assignments(self, expressions: Any, tuples_list: Any) -> Constraint:
        return self._require(_is_among(expressions, tuples_list))

    def add_forbidden_assignments(self, expressions: Any, tuples_list: Any) -> Constraint:
        return self._require(z3.Not(_is_among(expressions, tuples_list)))

    def new_optional_interval_var(self, start: Any, size: Any, end: Any, is_present: Any, name: Any) -> _Interval:
        first, length, last = map(number_of, (start, size, end))
        self._require(length >= 0, first + length == last).only_enforce_if(is_present)
        return _Interval(first, last, condition_of(is_present))

    def new_interval_var(self, start: Any, size: Any, end: Any, name: Any) -> _Interval:
        return self.new_optional_interval_var(start, size, end, True, name)

    def new_optional_fixed_size_interval_var(self, start: Any, size: Any, is_present: Any, name: Any) -> _Interval:
        return self.new_optional_interval_var(start, size, start + size, is_present, name)

    def new_fixed_size_interval_var(self, start: Any, size: Any, name: Any) -> _Interval:
        return self.new_optional_fixed_size_interval_var(start, size, True, name)

    def add_no_overlap(self, intervals: Iterable[_Interval]) -> Constraint:
        apart = [
            z3.Implies(z3.And(one.is_present, other.is_present), z3.Or(one.end <= other.start, other.end <= one.start))
            for one, other in combinations(intervals, 2)
        ]
        return self._require(*apart)

    def add_hint(self, var: Any, value: Any) -> None:
        """Do nothing, since a hint changes no answer."""

    def maximize(self, obj: Any) -> None:
        self._score = number_of(obj)

    def minimize(self, obj: Any) -> None:
        self._score = number_of(-obj)


def _is_among(expressions: Iterable[Any], rows: Iterable[Any]) -> Any:
    numbers = list(map(number_of, expressions))
    return z3.Or([z3.And([a == number_of(b) for a, b in zip(numbers, row, strict=True)]) for row in rows])


def contents(model: Model) -> tuple[list[Any], Any]:
    """Return the model's constraints, and its objective as a score of which more is better, or None."""
    return [constraint._holds for constraint in model._constraints], model._score


def _sum(*expressions: Any) -> Linear:
    return sum(_listed(expressions), Linear({}))


def _weighted_sum(expressions: Iterable[Any], weights: Iterable[Any]) -> Linear:
    return _sum([each * weight for each, weight in zip(expressions, weights, strict=True)])


_SUMS = {"sum": _sum, "Sum": _sum, "weighted_sum": _weighted_sum, "WeightedSum": _weighted_sum}
NAMES = {
    "INT32_MAX": 2**31 - 1,
    "INT32_MIN": -(2**31),
    "INT_MAX": 2**63 - 1,
    "INT_MIN": -(2**63),
    "LinearExpr": Module("LinearExpr", _SUMS),
}
