"""The part of Z3 that `rules` may use in a proof. It is Z3's own, but takes stand-ins as well as real values."""

import operator
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import z3

from gridproof.symbolic.formulas import Formulas
from gridproof.symbolic.integers import Bool, Int
from gridproof.symbolic.strings import Str


@cache
def formulas() -> Formulas:
    """Return the translator into Z3's shared context, in which users build their terms."""
    return Formulas(z3.main_ctx())


class Formula:
    """A Z3 term in a user's hands. Z3's own operators would ask a stand-in for its exact value."""

    __slots__ = ("term",)
    __hash__ = object.__hash__

    def __init__(self, term: Any) -> None:
        self.term = term

    def __bool__(self) -> bool:
        raise TypeError("Python's if, and, or and not cannot decide a term of the model")

    def __repr__(self) -> str:
        raise TypeError("a term of the model cannot be written as text")


def for_z3(value: Any) -> Any:
    """Return a value as Z3's functions take it."""
    if type(value) in (list, tuple):
        return type(value)(map(for_z3, value))
    if isinstance(value, Formula):
        return value.term
    if isinstance(value, Bool):
        return formulas().condition(value.term)
    if isinstance(value, Int):
        return formulas().number(value.term)
    if isinstance(value, Str):
        return value.pinned()
    return [for_z3(item) for item in value] if hasattr(value, "__next__") else value


def _for_user(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_for_user, value))
    return Formula(value) if isinstance(value, z3.AstRef) else value


def on_stand_ins(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function of Z3 terms as one of Formulas and stand-ins."""
    return lambda *arguments: _for_user(function(*map(for_z3, arguments)))


def _reflected(native: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda ours, other: native(other, ours)


for _name in ("eq", "ne", "lt", "le", "gt", "ge", "abs", "neg", "pos", "invert", "getitem"):
    setattr(Formula, f"__{_name}__", on_stand_ins(getattr(operator, _name)))
for _name in ("add", "sub", "mul", "truediv", "mod", "and", "or", "xor"):
    _native = getattr(operator, f"__{_name}__")
    setattr(Formula, f"__{_name}__", on_stand_ins(_native))
    setattr(Formula, f"__r{_name}__", on_stand_ins(_reflected(_native)))
Formula.__iter__ = None  # type: ignore[attr-defined]  # Or indexing would make an array an endless sequence.


def _total(*items: Any) -> Any:
    """Do as `Sum` does, which gives a Python number unless some item is a Z3 term."""
    parts = list(items[0] if len(items) == 1 and isinstance(items[0], Iterable) else items)
    return on_stand_ins(z3.Sum)(parts) if Formula in map(type, parts) else sum(parts)


def _weighed(compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    """Make a function such as `PbEq`. Z3's own takes only known weights."""

    def weighed(pairs: Any, bound: Any) -> Any:
        return compare(z3.Sum([z3.IntVal(0), *(z3.If(holds, weight, 0) for holds, weight in pairs)]), bound)

    return on_stand_ins(weighed)


def _counted(weighed: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function such as `AtMost`, whose last item is the bound."""

    def counted(*items: Any) -> Any:
        *conditions, bound = items[0] if len(items) == 1 else items
        return weighed([(holds, 1) for holds in conditions], bound)

    return counted


# `Function` is left out, since a proof must be able to make a second copy of every unknown.
_AS_THEY_ARE = (
    "Abs And Array Bool BoolSort BoolVector Bools Distinct Exists ForAll FreshBool FreshInt If Implies Int IntSort "
    "IntVector Ints K Not Or Select Store Xor"
)
NAMES: dict[str, Any] = {
    **{name: on_stand_ins(getattr(z3, name)) for name in _AS_THEY_ARE.split()},
    "AtLeast": _counted(_weighed(operator.ge)),
    "AtMost": _counted(_weighed(operator.le)),
    "BoolVal": on_stand_ins(z3.BoolSort().cast),
    "IntVal": on_stand_ins(z3.IntSort().cast),
    "PbEq": _weighed(operator.eq),
    "PbGe": _weighed(operator.ge),
    "PbLe": _weighed(operator.le),
    "Sum": _total,
}
