"""Applying a statement's comparisons to a guess: as a range if they can be one, or a promise, or a rule for `where`."""

import math
import string
from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from typing import Any

from gridproof.inputs.promises import holds
from gridproof.reading.guessing import ranges
from gridproof.reading.guessing.guess import MATHEMATICS
from gridproof.reading.guessing.parts import GRIDS
from gridproof.reading.guessing.places import GuessPlaces, Place, is_index
from gridproof.reading.guessing.promiser import Promiser
from gridproof.reading.guessing.ranges import Ranges
from gridproof.reading.guessing.values import Code, Held, Value, formula_text
from gridproof.reading.statements.formulas import (
    COMPARISONS,
    MIRRORED,
    Formula,
    Name,
    Operation,
    call,
    names_in,
    offset,
    operators_in,
    plus,
    written,
)

FUNCTIONS = {name: getattr(math, name) for name in MATHEMATICS}
_PYTHON = {*MIRRORED, "+", "-", "*", "/", "//", "%", "^", "neg", "abs", "min", "max", "tuple", "set", *MATHEMATICS}
_MOST_ITEMS = 2000  # A rule is tried on so many items of a sample's list.


class Predicate:
    """A comparison as a function for `where`, which can be tried on the samples.

    It is called on the `target`, the value that is read last. For a list it is also given an index, which is that of
    the last item that it looks at.
    """

    def __init__(self, places: GuessPlaces, comparison: Operation, target: Place) -> None:
        self._places = places
        self._comparison = comparison
        self._target = target
        self._names = list(names_in(comparison))
        self._lists = [name for name in self._names if name.value and places.of[name.value].dimensions]
        self._indices = [name.indices[-1] for name in self._lists if name.indices]
        self._moving = [offset(index) for index in self._indices if any(map(is_index, names_in(index)))]
        self._last = max((added for _, added in self._moving), default=0)
        self._at = "at" if any(value.variable == "i" for value in places.of) else "i"

    def can_be_written(self) -> bool:
        """Return whether it can be written as code: it must have at most one index that ranges, and in a plain way."""
        lists, target = self._lists, self._target
        bare = {name for name in self._names if is_index(name)}
        letters = {base for base, _ in self._moving} | bare
        has_grid = any(self._places.of[name.value].read.method in GRIDS for name in lists)
        return (
            operators_in(self._comparison) <= _PYTHON
            and len(letters) <= 1
            and all(map(is_index, letters))
            and len(self._indices) == len(lists)
            and (not target.dimensions or any(name.value is target.value for name in lists))
            and (not has_grid or (len(lists) == 1 and all(map(is_index, lists[0].indices))))
            and (not bare or target.dimensions > 0 or len(target.loops) == 1)
        )

    def code(self) -> Code:
        """Return the function as code, and the comparison in words."""
        target, at = self._target, self._at
        body = written(self._comparison, self._python)
        first = min([0, *(added for _, added in self._moving)])
        if target.dimensions and not self._moving:
            body = f"{at} != {self._index(next(name for name in self._lists if name.value is target.value))} or {body}"
        elif target.dimensions and self._last > first:
            body = f"{at} < {self._last - first} or {body}"
        elif self._moving and not target.dimensions:
            listed = self._places.of[self._lists[0].value].read.subject.variable
            body = f"all({body} for {at} in range(len({listed})))"
        parameters = target.read.subject.variable
        if target.dimensions:
            parameters += f", {at}"
        return Code(f"lambda {parameters}: {body}", written(self._comparison, _in_words, in_words=True))

    def holds_in_samples(self) -> bool | None:
        """Return whether the samples keep it, or None if that cannot be worked out."""
        target = self._target
        compiled = compile(self.code().python, "a rule", "eval")
        for variables in self._places.turns(target):
            function = eval(compiled, FUNCTIONS | variables)
            value = variables[target.read.subject.variable]
            calls: list[tuple[Any, ...]] = [(value,)]
            if target.dimensions:
                calls = [(value, index) for index in range(min(len(value), _MOST_ITEMS))]
            try:
                if not all(holds(function, *arguments) for arguments in calls):
                    return False
            except (NameError, TypeError, ValueError):
                return None
        return True

    def _index(self, name: Name) -> str:
        base, added = offset(name.indices[-1])
        if is_index(base):
            return written(plus(Name(self._at), added - self._last), _stem)
        return formula_text(plus(name.indices[-1], -name.value.first), False)

    def _python(self, name: Name) -> str:
        if name.value is None:
            counter = Name(self._at if self._target.dimensions else "turn")
            return written(plus(counter, self._target.value.first - self._last), _stem, binding=2)
        place = self._places.of[name.value]
        if not place.dimensions:
            return place.value.variable
        column = "" if place.column is None else f"[{place.column}]"
        return f"{place.read.subject.variable}[{self._index(name)}]{column}"


def _stem(name: Name) -> str:
    return name.stem


def _in_words(name: Name) -> str:
    if name.value is None or all(map(is_index, name.indices)):
        return str(name.value.name if name.value else name.stem)
    return f"{name.value.name}[{', '.join(written(each, _in_words, True) for each in name.indices)}]"


_ALPHABETS = (string.digits, string.ascii_lowercase, string.ascii_uppercase)


class Outcome(IntEnum):
    """What came of applying a comparison, from the best to the worst."""

    APPLIED, UNCLEAR, CONTRADICTED = range(3)


def _outcome(is_kept: bool) -> Outcome:
    return Outcome.APPLIED if is_kept else Outcome.UNCLEAR


def _code(formula: Formula) -> Code:
    return Code(formula_text(formula, False), formula_text(formula, True))


class StatedRules:
    """Applies stated comparisons to a guess."""

    def __init__(self, places: GuessPlaces) -> None:
        self.places = places
        self.ranges = Ranges(places)
        self._promiser = Promiser(places)

    def apply(self, comparison: Operation) -> Outcome:
        """Apply a comparison in which each name has its value, or is an index."""
        sign = comparison.operator
        left, right = comparison.arguments
        if sign in MIRRORED and (isinstance(left, int | Fraction | str) or operators_in(right) & {"sum", "total"}):
            sign, left, right = MIRRORED[sign], right, left
        match sign, left, right:
            case "==" | "<=" | ">=", _, _ if left == right:
                return Outcome.APPLIED
            case _, int() | Fraction(), int() | Fraction() if sign in COMPARISONS:
                return Outcome.APPLIED if COMPARISONS[sign](left, right) else Outcome.CONTRADICTED
            case _, Operation("sum" | "total" as how, (term,)), _:
                return self._sum(sign, term, right, over_tests=how == "total")
            case "<" | "<=", Operation("abs", (term,)), _:
                return max(self._apply(sign, term, right), self._apply(MIRRORED[sign], term, call("neg", right)))
            case ">=", Operation("abs"), 0:
                return Outcome.APPLIED
            case "∈", _, Operation("list", (low, high)):
                return max(self._apply(">=", left, low), self._apply("<=", left, high))
            case "∈", Name(_, _, Value() as value), Operation("set", options) if not any(names_in(right)):
                return _outcome(self._promiser.among(self.places.of[value], list(map(str, options))))
            case "==", Operation("%", (Name(_, indices, Value() as value), modulus)), 0 | 1 if all(
                map(is_index, indices)
            ):
                if self._remainder(self.places.of[value], modulus, is_one=right == 1):
                    return Outcome.APPLIED
            case "<=", Name(stem, (index,), value), int() if is_index(offset(index)[0]):  # As in a[i + 1] <= 9.
                left = Name(stem, (offset(index)[0],), value)
        comparison = Operation(sign, (left, right))
        names = list(names_in(comparison, in_indices=True))
        if not any(name.value for name in names) or not all(name.value or name.stem in "ijk" for name in names):
            return Outcome.UNCLEAR
        is_kept = self._on_one_item(sign, left, right)
        if is_kept is None:
            is_kept = self._on_two_items(sign, left, right)
        return self._on_values(comparison) if is_kept is None else _outcome(is_kept)

    def _apply(self, sign: str, left: Formula, right: Formula) -> Outcome:
        return self.apply(Operation(sign, (left, right)))

    def _remainder(self, place: Place, modulus: Formula, is_one: bool) -> bool:
        if modulus == 2:
            return self._promiser.promise(place, "odd" if is_one else "even")
        is_usable = not is_one and self.ranges.is_earlier(modulus, place)
        return is_usable and self._promiser.promise(place, "multiple_of", _code(modulus))

    def _on_one_item(self, sign: str, left: Formula, right: Formula) -> bool | None:
        """Apply a comparison such as a_0 = 0 or a_{i,i} = 0. Return None if it has another form."""
        if not (isinstance(left, Name) and left.indices and isinstance(right, int | str) and sign in ("==", "!=")):
            return None
        place, indices = self.places.of[left.value], left.indices
        if len(indices) == 2 and indices[0] == indices[1] and is_index(indices[0]):
            return sign == "==" and self._promiser.promise(place, "diagonal", right)
        if place.column is not None or any(is_index(name) for index in indices for name in names_in(index)):
            return None
        from_zero = [plus(index, -place.value.first) for index in indices]
        return self._promiser.fix(place, from_zero, right, "fixed" if sign == "==" else "unlike")

    def _on_two_items(self, sign: str, left: Formula, right: Formula) -> bool | None:
        """Apply a comparison such as a_i != a_j or a_i < a_{i+1}. Return None if it has another form."""
        ours, theirs = _listed_names(left), _listed_names(right)
        if not ours or [name.value for name in ours] != [name.value for name in theirs]:
            return None
        places = [self.places.of[name.value] for name in ours]
        own, other = ours[0].indices, theirs[0].indices
        if not own or not other:
            return None
        if all(map(is_index, own + other)):
            if sign == "!=":
                return self._promiser.distinct(places, undirected="set" in operators_in(left))
            if sign == "==":
                return own == other[::-1] and self._promiser.promise(places[0], "symmetric")
            is_i_then_j = (own[-1], other[-1]) == (Name("i"), Name("j"))
            return is_i_then_j and len(ours) == 1 and self._in_order(places[0], sign)
        (base, here), (other_base, there) = offset(own[-1]), offset(other[-1])
        are_neighbours = base == other_base and is_index(base) and abs(there - here) == 1
        if len(ours) > 1 or not are_neighbours or sign not in MIRRORED:
            return None
        if sign in ("==", "!="):
            return None if sign == "==" else self._promiser.promise(places[0], "neighbours_differ")
        return self._in_order(places[0], sign if here < there else MIRRORED[sign])

    def _in_order(self, place: Place, sign: str) -> bool:
        """Promise that `sign` stands between each item and the next."""
        is_kept = self._promiser.promise(place, "order", "ascending" if sign[0] == "<" else "descending")
        return is_kept and (sign[-1] == "=" or self._promiser.promise(place, "distinct"))

    def _on_values(self, comparison: Operation) -> Outcome:
        """Apply any other comparison to the value that is read last: as a range if possible, or else as a rule."""
        places = self.places.places_in(comparison)
        target = max(places, key=lambda place: (place.order, place.column or 0))
        names = list(names_in(comparison))
        predicate = Predicate(self.places, comparison, target)
        is_plain = all(is_index(index) for name in names for index in name.indices)
        solved = ranges.isolated(comparison, lambda name: name.value is target.value) if is_plain else None
        if any(place.value.symbols or place.value.options for place in places):
            return _outcome(solved is not None and self._on_symbols(target, *solved))
        is_kept = predicate.holds_in_samples() if predicate.can_be_written() else None
        if is_kept is None:
            return Outcome.UNCLEAR
        if not is_kept:
            return Outcome.CONTRADICTED
        if solved and solved[0] != "!=":
            self.ranges.link(target, *solved)
            self.ranges.cap_terms(comparison, target)
            if any(map(is_index, names)):
                is_kept = _as_parents(target, *solved)
            else:
                is_kept = self.ranges.bound(target, *solved) or _order_columns(target, *solved)
            if is_kept:
                return Outcome.APPLIED
        return _outcome(self._add_rule(comparison, predicate.code(), target))

    def _on_symbols(self, target: Place, sign: str, bound: Formula) -> bool:
        """Apply a comparison such as '0' <= s[i] <= '9', or 0 <= a_ij <= 1 for digits written with no spaces."""
        value = target.value
        compare = COMPARISONS[sign]
        if value.options:
            return isinstance(bound, int) and all(
                isinstance(each, int) and compare(each, bound) for each in value.options
            )
        if not isinstance(bound, int | str):
            return False
        alike = next((each for each in _ALPHABETS if str(bound)[-1:] in each), "")
        known = value.symbols if value.symbols_stated else alike
        if isinstance(bound, int) and not (known.isdecimal() and bound <= 10):
            return False
        return self._promiser.symbols(target, "".join(each for each in known if compare(type(bound)(each), bound)))

    def _add_rule(self, comparison: Operation, rule: Code, target: Place) -> bool:
        """Add the rule as a `where` on the target, and return whether its read can take one."""
        read = target.read
        is_hidden = target.value in (self.places.tests, read.subject.length)
        if is_hidden or read.method not in ("int", "decimal", "ints", "rows"):
            return False
        sides = {
            each.value for each in comparison.arguments if isinstance(each, Name) and all(map(is_index, each.indices))
        }
        if comparison.operator == "!=" and read.columns and sides == set(read.columns[:2]):
            read.subject.promises["no_loops"] = Held(stated=True)
        elif rule not in read.rules:
            if not target.dimensions and any(map(is_index, names_in(comparison))):
                target.loops[-1].index = "turn"
            read.rules.append(rule)
        return True

    def _sum(self, sign: str, term: Formula, bound: Formula, over_tests: bool) -> Outcome:
        """Apply a limit on the sum of a list's items, of a value over a loop's turns, or of a size over the tests."""
        places = self.places.places_in(term)
        if sign[0] == ">":  # It is kept if one term is enough.
            if not isinstance(bound, int):
                return Outcome.UNCLEAR
            smallest = bound + 1 if sign == ">" else bound
            return _outcome(0 <= smallest <= ranges.least(term))
        if not places or sign not in ("<", "<=", "=="):
            return Outcome.UNCLEAR
        place = places[-1]
        most = plus(bound, -1 if sign == "<" else 0)
        in_one_test = isinstance(term, Name) and not (over_tests and self.places.guess.tests)
        if in_one_test and place.dimensions and not place.loops and self.ranges.is_earlier(most, place):
            return _outcome(self._promiser.promise(place, "sum_is" if sign == "==" else "sum_at_most", _code(most)))
        if sign == "==" or not isinstance(most, int) or any(each.dimensions for each in places):
            return Outcome.UNCLEAR
        if in_one_test and len(place.loops) == 1:
            self.ranges.ration(place, most)
            return Outcome.APPLIED
        return Outcome.UNCLEAR if any(each.loops for each in places) else self._total(term, places, most)

    def _total(self, term: Formula, places: Sequence[Place], most: int) -> Outcome:
        """Limit the sum over all tests of a size, or of a product of sizes."""
        match term:
            case Operation("^", (Name(), int(2 | 3 as power))):
                factors = [places[0].value] * power
            case _ if operators_in(term) <= {"*"}:
                factors = [place.value for place in places]
            case _:
                return Outcome.UNCLEAR
        outcome = self._apply("<=", term, most)
        if outcome == Outcome.APPLIED and self.places.guess.tests:
            self.places.guess.totals[tuple(factors)] = most
        return outcome


def _listed_names(formula: Formula) -> list[Name]:
    """Return the names in a name, a pair or a set. Return none if it holds anything else."""
    terms = formula.arguments if isinstance(formula, Operation) and formula.operator in ("tuple", "set") else (formula,)
    names = [term for term in terms if isinstance(term, Name) and term.value]
    return names if len(names) == len(terms) else []


def _order_columns(target: Place, sign: str, other: Formula) -> bool:
    """Promise that two columns are in order, and return whether that worked.

    A table can keep one such pair by itself, and then tries hard cases of intervals.
    """
    promises = target.read.subject.promises
    if not (isinstance(other, Name) and other.value in target.read.columns and sign != "=="):
        return False
    pair = (target.value, sign, other.value) if sign[0] == "<" else (other.value, MIRRORED[sign], target.value)
    if "ordered" not in promises or not promises["ordered"].stated:
        promises["ordered"] = Held(pair, stated=True)
    return promises["ordered"].argument == pair


def _as_parents(target: Place, sign: str, other: Formula) -> bool:
    """Read a list as a tree's parents if p_i < i is stated, since trees have shapes of their own to try.

    Return whether it is now read so.
    """
    read, value = target.read, target.value
    is_before = (sign, offset(other)[1]) in (("<", 0), ("<=", -1)) and is_index(offset(other)[0])
    starts_at_root = value.low.stated and value.low.wide == value.first - 1 and value.first in (1, 2)
    is_plain_list = read.method == "ints" and not read.options
    if is_before and starts_at_root and is_plain_list and read.lengths[0].formula == "{} - 1":
        read.method = "parents"
        read.lengths = [read.lengths[0]._replace(formula="{}")]
        read.options = {} if value.low.wide else {"first": 0}
        value.promises = {}
    return read.method == "parents"
