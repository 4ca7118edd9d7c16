"""Stand-ins for `int` and `bool`: a real value, and the term that gives it for every input.

They do not subclass `int`, so C code cannot read the value unnoticed. It has to ask, through `__index__` or `__bool__`,
and the answer becomes a decision of the path.
"""

import math
import operator
from collections.abc import Callable, Iterable
from numbers import Number
from typing import Any

from gridproof.symbolic import terms
from gridproof.symbolic.paths import current_path
from gridproof.symbolic.terms import Term

Binary = Callable[[Any, Any], Any]

NEED = "this operation needs an exact number"
_FLOATS = "floating point needs an exact number"
_MOST_POWER = 64


class Int:
    """A stand-in for `int`. Its binary operators are added at the end of this module."""

    __slots__ = ("term", "value")

    def __init__(self, value: int, term: Term) -> None:
        self.value, self.term = value, term

    def pinned(self, need: str = NEED) -> int:
        """Return the real value, at the price of a path for each that it can have. `need` says what for."""
        current_path().pin(self.term, self.value, need)
        return self.value

    def __bool__(self) -> bool:
        return current_path().decide(terms.negation(terms.zero(self.term)), bool(self.value))

    def __index__(self) -> int:
        return int(self.pinned("an index, a count or a range needs an exact number"))

    def __float__(self) -> float:
        return float(self.pinned(_FLOATS))

    def __hash__(self) -> int:
        return hash(self.pinned())

    def __repr__(self) -> str:
        return repr(self.pinned())

    def __format__(self, style: str) -> str:
        return format(self.pinned("this format needs an exact number"), style)

    def __pos__(self) -> Any:
        return Int(int(self.value), self.term)

    __floor__ = __ceil__ = __trunc__ = __pos__

    def __round__(self, places: int | None = None) -> Any:
        return +self if places is None else round(self.pinned(), places)

    def __neg__(self) -> Any:
        return Int(-self.value, terms.scale(self.term, -1))

    def __invert__(self) -> Any:
        return -self - 1

    def __abs__(self) -> Any:
        return greater(+self, -self)

    def bit_length(self) -> Any:
        return sum(abs(self) >= 1 << place for place in range(terms.bit_length(self.term)))

    def bit_count(self) -> Any:
        return sum(abs(self) >> place & 1 for place in range(terms.bit_length(self.term)))


class Bool(Int):
    """A stand-in for `bool`."""

    __slots__ = ()


WHOLE = (int, Int)


class Summable:
    """The base of a stand-in from elsewhere that adds up like a number, and can be multiplied by one."""


def term_of(number: int | Int) -> Term:
    return number.term if isinstance(number, Int) else terms.constant(int(number))


def value_of(number: Any) -> Any:
    """Return the value in this run. Nothing may depend on it but checks and reports."""
    return number.value if isinstance(number, Int) else number


def pinned(number: Any, need: str = NEED) -> Any:
    """Return a real number in place of a stand-in, at the price of a path for each value that it can have."""
    return number.pinned(need) if isinstance(number, Int) else number


def integer(value: int, term: Term) -> Any:
    """Return a stand-in, or the real value if the term is constant."""
    return Int(value, term) if term.parts else value


def boolean(value: bool, term: Term) -> Any:
    """Return a stand-in, or the real value if the term is constant."""
    return Bool(value, term) if term.parts else value


def is_integer(value: object) -> bool:
    return type(value) in WHOLE


def is_boolean(value: object) -> bool:
    return type(value) in (bool, Bool)


def truth(value: Any = False) -> Any:
    """Do as `bool` does, but without a decision."""
    return operator.ne(value, 0) if isinstance(value, Int) else bool(value)


def negated(value: Any) -> Any:
    """Do as `not` does, but without a decision."""
    return operator.eq(value, 0) if isinstance(value, Int) else not value


def all_of(values: Iterable[Any]) -> Any:
    """Do as `all` does, but without a decision."""
    open_ones = []
    for value in map(truth, values):
        if value is False:
            return False
        open_ones.append(value)
    return boolean(all(map(value_of, open_ones)), terms.conjunction(map(term_of, open_ones)))


def any_of(values: Iterable[Any]) -> Any:
    """Do as `any` does, but without a decision."""
    return negated(all_of(map(negated, values)))


def assume(condition: Any) -> None:
    """Leave out the inputs for which the condition is false."""
    condition = truth(condition)
    current_path().assume(term_of(condition), value_of(condition))


def greater(left: Any, right: Any) -> Any:
    return integer(max(value_of(left), value_of(right)), terms.maximum(term_of(left), term_of(right)))


def lesser(left: Any, right: Any) -> Any:
    return integer(min(value_of(left), value_of(right)), terms.minimum(term_of(left), term_of(right)))


def can_merge(left: Any, right: Any) -> bool:
    """Return whether one value can stand for either of these two."""
    if type(left) is type(right) is tuple:
        return len(left) == len(right) and all(map(can_merge, left, right))
    if isinstance(left, Summable) or isinstance(right, Summable):
        return all(isinstance(each, (Summable, *WHOLE)) for each in (left, right))
    return left is right or (is_integer(left) and is_integer(right)) or (is_boolean(left) and is_boolean(right))


def merged(condition: Any, then: Any, otherwise: Any) -> Any:
    """Return one value that is `then` if the condition holds, and else `otherwise`. The two must pass `can_merge`."""
    if then is otherwise:
        return then
    if type(then) is tuple:
        return tuple([merged(condition, *pair) for pair in zip(then, otherwise, strict=True)])
    if isinstance(then, Summable) or isinstance(otherwise, Summable):
        return then * condition + otherwise * negated(condition)
    if is_boolean(then):
        return any_of([all_of([condition, then]), all_of([negated(condition), otherwise])])
    term = terms.either(term_of(condition), term_of(then), term_of(otherwise))
    return integer(value_of(then if value_of(condition) else otherwise), term)


def _plain(native: Binary, symbolic: Callable[[Term, Term], Term]) -> Binary:
    """Make an operation on stand-ins from one on real values and one on terms."""
    return lambda left, right: integer(native(value_of(left), value_of(right)), symbolic(term_of(left), term_of(right)))


_quotient, _remainder = _plain(operator.floordiv, terms.divide), _plain(operator.mod, terms.remainder)


def _floordiv(left: Any, right: Any) -> Any:
    if right > 0:
        return _quotient(left, right)
    return _quotient(-left, -right) if right else operator.floordiv(1, 0)


def _mod(left: Any, right: Any) -> Any:
    if right > 0:
        return _remainder(left, right)
    return -_remainder(-left, -right) if right else operator.mod(1, 0)


def _pow(base: Any, power: Any) -> Any:
    power = pinned(power, "a power needs an exact exponent")
    return math.prod([base] * power) if isinstance(base, Int) and 0 <= power <= _MOST_POWER else pinned(base) ** power


def _shifted(places: Any) -> int:
    return 1 << int(pinned(places, "a shift needs an exact distance"))


def _bitwise(name: str, native: Binary, logical: Binary) -> Binary:
    """Make a bit operation, which gives a bool if both sides are bools."""
    on_integers = _plain(native, lambda left, right: terms.bitwise(name, left, right))

    def operate(left: Any, right: Any) -> Any:
        if is_boolean(left) and is_boolean(right):
            return logical(left, right)
        return on_integers(left, right)

    return operate


def _comparison(native: Binary, condition: Callable[[Term], Term]) -> Binary:
    """Make a comparison of stand-ins. `condition` builds its term from the difference of the two sides."""

    def compare(left: Any, right: Any) -> Any:
        difference = terms.subtract(term_of(left), term_of(right))
        return boolean(native(value_of(left), value_of(right)), condition(difference))

    return compare


def _positive(term: Term) -> Term:
    return terms.nonnegative(terms.subtract(term, terms.TRUE))


_COMPARISONS: dict[Binary, Callable[[Term], Term]] = {
    operator.eq: terms.zero,
    operator.ne: lambda difference: terms.negation(terms.zero(difference)),
    operator.ge: terms.nonnegative,
    operator.lt: lambda difference: terms.negation(terms.nonnegative(difference)),
    operator.gt: _positive,
    operator.le: lambda difference: terms.negation(_positive(difference)),
}
_ARITHMETIC: dict[Binary, Binary] = {
    operator.add: _plain(operator.add, terms.add),
    operator.sub: _plain(operator.sub, terms.subtract),
    operator.mul: _plain(operator.mul, terms.multiply),
    operator.floordiv: _floordiv,
    operator.mod: _mod,
    divmod: lambda left, right: (left // right, left % right),
    operator.truediv: lambda left, right: pinned(left, _FLOATS) / pinned(right, _FLOATS),
    operator.pow: _pow,
    operator.lshift: lambda left, right: left * _shifted(right),
    operator.rshift: lambda left, right: left // _shifted(right),
    operator.and_: _bitwise("and", operator.and_, lambda *both: all_of(both)),
    operator.or_: _bitwise("or", operator.or_, lambda *both: any_of(both)),
    operator.xor: _bitwise("xor", operator.xor, operator.ne),
}


def _with_other_number(native: Binary, ours: Int, other: Any) -> Any:
    """Apply `native` to a stand-in and a number that is no integer.

    Floats such as 1e18 are common as bounds. Comparing with one is done in doubled integers, and needs no exact value.
    """
    if type(other) is float and native in _COMPARISONS and math.isfinite(other):
        return native(operator.mul(ours, 2), math.floor(other) + math.ceil(other))
    return native(pinned(ours, _FLOATS), other)


def _method(native: Binary, symbolic: Binary, is_reflected: bool) -> Binary:
    """Make a method of Int, such as `__add__`, or `__radd__` if it is reflected."""
    ours_first: Binary = (lambda ours, other: native(other, ours)) if is_reflected else native
    ignores_finite = native in _COMPARISONS or native in (operator.add, operator.sub)

    def method(ours: Int, other: Any, *modulus: Any) -> Any:
        if modulus:
            return pow(pinned(ours), pinned(other), pinned(*modulus))
        if isinstance(other, WHOLE):
            return symbolic(other, ours) if is_reflected else symbolic(ours, other)
        if ignores_finite and type(other) is float and math.isinf(other):
            terms.interval(ours.term)  # It refuses a number that would overflow a float.
            return ours_first(0, other)
        return _with_other_number(ours_first, ours, other) if isinstance(other, Number) else NotImplemented

    return method


for _native, _condition in _COMPARISONS.items():
    setattr(Int, f"__{_native.__name__}__", _method(_native, _comparison(_native, _condition), False))
for _native, _symbolic in _ARITHMETIC.items():
    _name = _native.__name__.rstrip("_")
    setattr(Int, f"__{_name}__", _method(_native, _symbolic, is_reflected=False))
    setattr(Int, f"__r{_name}__", _method(_native, _symbolic, is_reflected=True))
