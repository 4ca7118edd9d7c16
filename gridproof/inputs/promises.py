"""The promises that statements make about a value: how each is described, how it is tested, and how it is kept."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gridproof.inputs import amendments
from gridproof.inputs.amendments import Items, Room
from gridproof.inputs.kinds.graphs import Graph, has_cycle
from gridproof.inputs.kinds.grids import Grid
from gridproof.inputs.kinds.kind import Cells, Kind
from gridproof.inputs.kinds.numbers import Scalar
from gridproof.inputs.kinds.rows import Rows
from gridproof.inputs.kinds.sequences import spread
from gridproof.inputs.kinds.words import Symbolic

NUMBERS, LISTS, WORDS, GRIDS, GRAPHS = "number", "list", "word", "grid", "graph"
_ANY_NUMBERS = (NUMBERS, LISTS, GRIDS)


class Promise(NamedTuple):
    """A named condition on a value beyond its bounds, such as being prime."""

    words: str  # To follow the value's name. {} stands for the argument.
    about: tuple[str, ...]  # The sorts of value about which it can be made.
    holds: Callable[[Items, Room], bool]
    mend: Callable[[Items, Room], Items] | None  # None if the kind of value makes and shrinks such values itself.
    evidence: int = 0  # If it holds for so many different items in the samples, that is unlikely to be chance.


def _unchanged_by(
    words: str, about: tuple[str, ...], mend: Callable[[Items, Room], Items], evidence: int = 0
) -> Promise:
    """Make a promise that holds exactly when `mend` changes nothing."""
    return Promise(words, about, lambda items, room: mend(items, room) == items, mend, evidence)


def _steps(items: Items) -> Items:
    return [after - before for before, after in pairwise(items)]


def _is_ordered(items: Items, room: Room) -> bool:
    rows = [items[start : start + room.width] for start in range(0, len(items), room.width)] if room.width else [items]
    return all(row == sorted(row, reverse=room.argument == "descending") for row in rows)


def _is_mountain(items: Items, room: Room) -> bool:
    steps = _steps(items)
    signs = "".join("+" if step > 0 else "-" for step in steps)
    return 0 not in steps and bool(re.fullmatch(r"\++-+", signs))


def _is_balanced(items: Items, room: Room) -> bool:
    awaited: list[str] = []
    for symbol in room.text(items):
        if symbol in amendments.CLOSING:
            awaited.append(amendments.CLOSING[symbol])
        elif symbol in ")]}" and (not awaited or awaited.pop() != symbol):
            return False
    return not awaited and bool(set(room.symbols) & set(amendments.CLOSING))


def _is_parent_array(items: Items, room: Room) -> bool:
    return items[:1] == [-1] and len(amendments.reached(items, range(len(items)), 0)) == len(items)


def _edges(items: Items, room: Room) -> list[tuple[int, int]]:
    return list(zip(items[:: room.width], items[1 :: room.width], strict=True))


def _has_no_repeats(items: Items, room: Room) -> bool:
    edges = _edges(items, room)
    return len(set(edges if room.argument == "directed" else map(frozenset, edges))) == len(edges)


def _reaches_all(items: Items, room: Room, both_ways: bool) -> bool:
    starts, ends = items[:: room.width], items[1 :: room.width]
    if both_ways:
        starts, ends = starts + ends, ends + starts
    found = amendments.reached(starts, ends, room.low)
    return len(found) == room.high - room.low + 1


def _is_acyclic(items: Items, room: Room) -> bool:
    return not has_cycle(items[:: room.width], items[1 :: room.width])


def _distinct(items: Items, room: Room) -> Items:
    return spread(items, room.low, room.high)


PROMISES: dict[str, Promise] = {
    "prime": Promise(
        "is prime",
        _ANY_NUMBERS,
        lambda items, _: all(map(amendments.is_prime, set(map(int, items)))),  # An unknown gives its exact value.
        amendments.primes,
        evidence=6,
    ),
    "even": _unchanged_by(
        "is even", _ANY_NUMBERS, lambda items, room: amendments.congruent(items, room, 0, 2), evidence=10
    ),
    "odd": _unchanged_by(
        "is odd", _ANY_NUMBERS, lambda items, room: amendments.congruent(items, room, 1, 2), evidence=10
    ),
    "multiple_of": _unchanged_by(
        "is a multiple of {}",
        _ANY_NUMBERS,
        lambda items, room: amendments.congruent(items, room, 0, abs(room.argument) or 1),
    ),
    "power_of_two": _unchanged_by("is a power of two", _ANY_NUMBERS, amendments.powers_of_two, evidence=5),
    "among": Promise(
        "is among {}",
        (*_ANY_NUMBERS, WORDS),
        lambda items, room: set(items) <= set(map(room.item, room.argument)),
        amendments.among,
    ),
    "avoiding": Promise(
        "shares no value with {}",
        (NUMBERS, LISTS),
        lambda items, room: set(items).isdisjoint(room.argument) if len(items) > 1 else items[0] not in room.argument,
        amendments.avoiding,
    ),
    "new_word": Promise(
        "is none of {}", (WORDS,), lambda items, room: room.text(items) not in room.argument, amendments.new_word
    ),
    "permutation_of": Promise(
        "is a permutation of {}",
        (LISTS, WORDS),
        lambda items, room: sorted(items) == sorted(map(room.item, room.argument)),
        amendments.rearranged,
    ),
    "distinct": Promise(
        "has no repeats", (LISTS, WORDS, GRIDS), lambda items, _: len(set(items)) == len(items), _distinct
    ),
    "order": Promise(
        "is in {} order",
        (LISTS, WORDS, GRIDS),
        _is_ordered,
        lambda items, room: sorted(items, reverse=room.argument == "descending"),
    ),
    "rotated": Promise(
        "is sorted and then rotated",
        (LISTS,),
        lambda items, _: sum(step < 0 for step in _steps(items + items[:1])) < 2,
        amendments.rotated,
    ),
    "neighbours_differ": _unchanged_by("has no equal neighbours", (LISTS, WORDS), amendments.unlike_neighbours),
    "convex": Promise(
        "is convex",
        (LISTS,),
        lambda items, _: all(step >= 0 for step in _steps(_steps(items))),
        lambda items, room: amendments.bent(items, room, concave=False),
    ),
    "concave": Promise(
        "is concave",
        (LISTS,),
        lambda items, _: all(step <= 0 for step in _steps(_steps(items))),
        lambda items, room: amendments.bent(items, room, concave=True),
    ),
    "mountain": Promise(
        "rises and then falls", (LISTS,), _is_mountain, lambda items, room: amendments.mountain(_distinct(items, room))
    ),
    "palindrome": _unchanged_by(
        "is a palindrome",
        (LISTS, WORDS),
        lambda items, _: items[: (len(items) + 1) // 2] + items[: len(items) // 2][::-1],
    ),
    "sum_at_most": Promise(
        "sums to at most {}",
        (LISTS, GRIDS),
        lambda items, room: sum(items) <= room.argument,
        lambda items, room: amendments.with_sum(items, room, room.argument),
    ),
    "sum_is": Promise(
        "sums to {}",
        (LISTS, GRIDS),
        lambda items, room: sum(items) == room.argument,
        lambda items, room: amendments.with_sum(items, room, room.argument),
    ),
    "fixed": _unchanged_by("has the fixed items {}", (LISTS, WORDS, GRIDS), amendments.fixed),
    "unlike": _unchanged_by("has none of the items {}", (LISTS, WORDS, GRIDS), amendments.unlike),
    "once": Promise(
        "has exactly one each of {}",
        (LISTS, WORDS, GRIDS),
        lambda items, room: all(items.count(room.item(each)) == 1 for each in room.argument),
        lambda items, room: amendments.containing(items, room, only_once=True),
    ),
    "contains": Promise(
        "has at least one each of {}",
        (LISTS, WORDS, GRIDS),
        lambda items, room: all(room.item(each) in items for each in room.argument),
        lambda items, room: amendments.containing(items, room, only_once=False),
    ),
    "balanced": Promise("has balanced brackets", (WORDS,), _is_balanced, amendments.balanced, evidence=2),
    "no_leading_zero": _unchanged_by(
        "has no leading zero",
        (WORDS, LISTS),
        lambda items, room: [room.item(1), *items[1:]] if len(items) > 1 and items[0] == room.item(0) else items,
    ),
    "single_spaced": _unchanged_by("has only single spaces between words", (WORDS,), amendments.single_spaced),
    "symmetric": _unchanged_by("is symmetric", (GRIDS,), amendments.symmetric, evidence=4),
    "diagonal": _unchanged_by("has {} on its diagonal", (GRIDS,), amendments.with_diagonal, evidence=4),
    "parent_array": Promise(
        "gives each vertex's parent in a tree", (LISTS,), _is_parent_array, amendments.parent_array
    ),
    "no_loops": Promise(
        "have no loops", (GRAPHS,), lambda items, room: all(start != end for start, end in _edges(items, room)), None
    ),
    "no_repeats": Promise("have no repeats", (GRAPHS,), _has_no_repeats, None),
    "connected": Promise(
        "join all the vertices", (GRAPHS,), lambda items, room: _reaches_all(items, room, both_ways=True), None
    ),
    "reachable": Promise(
        "lead from the first vertex to all",
        (GRAPHS,),
        lambda items, room: _reaches_all(items, room, both_ways=False),
        amendments.reachable,
    ),
    "acyclic": Promise("form no directed cycle", (GRAPHS,), _is_acyclic, None),
}


Rule = Callable[..., object]
Named = Mapping[str, object]  # Keys of PROMISES, each with its argument.

_ROUNDS = 3  # Mending for one promise can break another.


def holds(rule: Rule, *arguments: object) -> object:
    """Call a user's rule. One that divides by zero, or looks past the end of a list, does not hold."""
    try:
        return rule(*arguments)
    except (ArithmeticError, LookupError):
        return False


def about_each_item(named: Named) -> Named:
    """Return those of the promises that each item keeps by itself, such as being prime."""
    return {key: argument for key, argument in named.items() if key in PROMISES and NUMBERS in PROMISES[key].about}


def allowed_near(value: int, low: int, high: int, named: Named) -> int:
    """Return a number near `value` that keeps the promises about each item. It is no greater, if there is room."""
    named = about_each_item(named)
    if options := options_within(low, high, named):
        value = max((option for option in options if option <= value), default=min(options))
    return (Pledge(Scalar(low, high), {None: named}, None).mended((value,)) or (value,))[0]


def options_within(low: int, high: int, named: Named) -> list[int]:
    """Return the numbers in the range that a promise `among` allows. With no such promise, or unknowns, return none."""
    options = named.get("among")
    if not isinstance(options, Collection) or any(type(option) is not int for option in options):
        return []
    return [option for option in options if low <= option <= high]


class Pledge:
    """All the promises about one value.

    `named` has the named promises by column, or under None for the whole value. `where` is the user's own rules.
    """

    def __init__(self, kind: Kind, named: Mapping[int | None, Named], where: Rule | Sequence[Rule] | None) -> None:
        self._kind = kind
        self._rules = [where] if callable(where) else list(where or ())
        self._named: list[tuple[str, slice, Room]] = []  # Each promise, with the cells that it is about.
        for column, promises in named.items():
            part = slice(None) if column is None else slice(column, None, len(kind.bounds))
            for key, argument in promises.items():
                if argument is not False and argument is not None:
                    self._named.append((key, part, self._room(key, column, argument)))

    def _room(self, key: str, column: int | None, argument: object) -> Room:
        kind = self._kind
        symbols = kind.symbols if isinstance(kind, Symbolic) else ""
        if isinstance(kind, Grid):
            about, width = GRIDS, kind.shape[1]
        elif isinstance(kind, Graph) and column is None:
            about, width = GRAPHS, kind.width
        elif symbols:
            about, width = WORDS, 0
        elif kind.shape:
            about, width = LISTS, 0
        else:
            about, width = NUMBERS, 0
        if key not in PROMISES or about not in PROMISES[key].about or not PROMISES[key].mend:
            raise TypeError(f"{key!r} is not a promise that can be made about a {about}")
        return Room(*kind.bounds[column or 0], argument, width, symbols)

    def breach(self, cells: Cells) -> str:
        """Say which promise the cells break, in words that follow the value's name. Return "" if they break none."""
        for key, part, room in self._named:
            if cells and not PROMISES[key].holds(list(cells[part]), room):
                return f"breaks the promise that it {PROMISES[key].words.format(repr(room.argument)[:40])}"
        value: Any = self._kind.value(cells) if self._rules else None
        for rule in self._rules:
            places = [(place,) for place in range(len(value))] if self._kind.shape else [()]
            if not all(holds(rule, value, *place) for place in places):
                return "breaks the promise that `where` makes"
        return ""

    def mended(self, cells: Cells) -> Cells | None:
        """Return cells near to these that keep every promise, or None if none are found."""
        for _ in range(_ROUNDS):
            changed = self._by_names(cells) if cells else cells
            if changed is not None and self._rules:
                changed = self._by_rules(changed)
            if changed is None:
                return None
            if self._kind.objection(changed):
                cells = self._kind.settled(changed)
            elif self.breach(changed):
                cells = changed
            else:
                return changed
        return None

    def _by_names(self, cells: Cells) -> Cells | None:
        items = list(cells)
        for key, part, room in self._named:
            promise = PROMISES[key]
            if promise.mend and not promise.holds(items[part], room):
                new = promise.mend(items[part], room)
                if len(new) != len(items[part]):
                    return None
                items[part] = new
        return tuple(items)

    def _by_rules(self, cells: Cells) -> Cells | None:
        kind = self._kind
        if kind.step > 1:
            return cells

        def at_place(rule: Rule) -> Callable[[list[Any], int], object]:
            return lambda rows, place: holds(rule, rows, place) if kind.shape else holds(rule, rows[0])

        rows: Any = kind.value(cells) if kind.shape else list(cells)
        own = kind.row_rules(rows) if isinstance(kind, Rows) else []
        if not amendments.by_trial(rows, kind.bounds, [*own, *map(at_place, self._rules)]):
            return None
        return tuple([cell for row in rows for cell in row] if isinstance(kind, Rows) else rows)
