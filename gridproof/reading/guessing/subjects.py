"""Finding the values that a promise in words is about, since "all the heights" is as common as a name."""

from collections.abc import Sequence
from itertools import combinations

from gridproof.inputs.promises import GRAPHS, LISTS, PROMISES, WORDS
from gridproof.reading.guessing.places import GuessPlaces, Place
from gridproof.reading.guessing.promiser import Promiser, kind_of
from gridproof.reading.guessing.rules import Outcome, StatedRules
from gridproof.reading.guessing.values import Code
from gridproof.reading.statements.claims import EACH_OTHER, Force, Said, Subject
from gridproof.reading.statements.formulas import Name, Operation
from gridproof.reading.statements.phrases import StatedAlphabet


def apply_promise(rules: StatedRules, said: Said, force: Force, is_directed: bool) -> bool:
    """Apply a promise in words, and return whether it is kept.

    The first subject that can have such a promise is meant. If there is none, only one value may be able to keep it.
    """
    places = rules.places
    suitable = [place for place in places.of.values() if _suits(place, said.promise)]
    groups = [[place for place in _named(places, subject) if place in suitable] for subject in said.subjects]
    named, *others = [group for group in groups if group] or [[]]
    if said.promise == "no_leading_zero" and not any(place.value.symbols for place in suitable):
        return True  # No number is written with one.
    if said.denied:
        for promises in (place.value.promises for place in named or suitable):
            if said.promise in promises and not promises[said.promise].stated:
                del promises[said.promise]
        return True
    promising = _Promising(rules, Promiser(places), said, is_directed)
    if named and promising.of_named(named, others):
        return True
    # In prose, a sentence about symbols often names the length, or the numbers before the word.
    if named and not (said.promise == "symbols" and force < Force.RULE):
        return False
    meant = [place for place in suitable if _may_be_meant(place, said)]
    is_of_all = said.promise in ("symbols", "real") and said.is_plural
    if len({place.read for place in meant}) > 1 and not is_of_all:
        return False
    kept = [promising.of(place, is_named=False) for place in meant]
    return all(kept) if is_of_all and kept else any(kept)


def _named(places: GuessPlaces, subject: Subject) -> list[Place]:
    found: list[Place] = []
    for term in subject:
        if isinstance(term, Name) and len(term.indices) < 2 and term.stem not in places.definitions:
            found += places.named(term)[0]
        else:
            found += [places.of[each.value] for each in places.meanings(term) if isinstance(each, Name) and each.value]
    return found


def _suits(place: Place, key: str) -> bool:
    """Return whether this kind of value can have the promise."""
    kind, read = kind_of(place), place.read
    match key:
        case "symbols":
            return read.method == "choice" or (kind not in ("", GRAPHS) and not place.value.is_size)
        case "distinct":
            return (place.value is read.subject and bool(read.columns)) or (bool(kind) and not place.value.is_size)
        case "tree":
            return bool(read.columns) or read.method in ("ints", "parents", "binary_tree")
        case "simple" | "no_repeats" | "no_loops":
            return bool(read.columns)
        case "same_length":
            return read.method == "grid"
        case "search":
            return read.method == "binary_tree"
        case "real":
            return place.value.is_number and not place.value.is_size and bool(place.value.words)
        case "permutation":
            return kind in (LISTS, WORDS)
    return kind in PROMISES[key].about or (GRAPHS in PROMISES[key].about and bool(read.vertices))


def _may_be_meant(place: Place, said: Said) -> bool:
    """Return whether a sentence that names no value may mean this one."""
    value = place.value
    match said.promise:
        case "symbols":
            return bool(value.symbols or value.options)
        case "distinct" | "order" as key:
            has_items = bool(place.loops) or (place.dimensions > 0 and not value.symbols)
            is_whole = place.column is None or (key == "order" and place.column == 0)
            return has_items and is_whole and said.argument != EACH_OTHER
        case "tree" if place.read.method == "ints":
            return value.words[:1] == ["-1"]
        case "real":
            return bool(value.places)
    return place.column is None


class _Promising:
    """Makes one promise in words. Each method returns whether it could be made."""

    def __init__(self, rules: StatedRules, promiser: Promiser, said: Said, is_directed: bool) -> None:
        self.rules = rules
        self.promiser = promiser
        self.said = said
        self.is_directed = is_directed

    def of_named(self, named: Sequence[Place], others: Sequence[Sequence[Place]]) -> bool:
        """Make the promise of values that are named together. `others` are the sentence's other subjects."""
        first, *later = sorted(named, key=lambda place: place.order)
        if self.said.promise == "distinct" and later:
            is_row = all(place.column is not None and place.read is first.read for place in named)
            if is_row and self.said.argument != EACH_OTHER:
                return self.promiser.distinct(named)
            if is_row or not any(place.dimensions for place in named):
                return all(self._differ(*pair) for pair in combinations(named, 2))
            if first.read.method == later[0].read.method == "ints":  # The samples show if they share values.
                self.promiser.promise(later[0], "avoiding", _code(first))
        if self.said.promise == "permutation" and others:
            original, copy = sorted((first, others[0][0]), key=lambda place: place.order)
            if original != copy and self.promiser.promise(copy, "permutation_of", _code(original)):
                return True
        kept = [self.of(place) for place in named]
        return all(kept)

    def of(self, place: Place, is_named: bool = True) -> bool:
        """Make the promise of one value."""
        promiser = self.promiser
        key, argument = self.said.promise, self.said.argument
        table = self.rules.places.of[place.read.subject]
        ends = self._first_columns(place)
        match key:
            case "symbols" if isinstance(argument, StatedAlphabet):
                return promiser.among(place, argument.options) or promiser.symbols(place, argument.symbols)
            case "distinct":  # In a wider row, the first two columns are its position.
                is_position = not is_named and len(place.read.columns) > 2
                return (is_position and promiser.distinct(ends)) or promiser.distinct([place])
            case "tree":
                return promiser.tree(table)
            case "real":
                return promiser.real(place)
            case "permutation":
                return promiser.permutation(place)
            case "search":
                return promiser.search_tree(place)
            case "simple":
                both = [self._no_loops(table), self._no_repeats(table)]
                return all(both)
            case "no_loops":
                return self._no_loops(table)
            case "no_repeats":
                return self._no_repeats(table)
            case "order" if argument is True:
                return any(promiser.promise(place, key, way) for way in ("ascending", "descending"))
        if key == "same_length" or (key == "single_spaced" and " " not in place.value.symbols):
            return True
        return promiser.promise(table if GRAPHS in PROMISES[key].about else place, key, argument)

    def _first_columns(self, place: Place) -> list[Place]:
        return [self.rules.places.of[each] for each in place.read.columns[:2]]

    def _no_loops(self, table: Place) -> bool:
        if table.read.vertices:
            return self.promiser.promise(table, "no_loops")
        return self._differ(*self._first_columns(table))

    def _no_repeats(self, table: Place) -> bool:
        if not table.read.vertices:
            return self.promiser.distinct(self._first_columns(table))
        ways = ["directed"] if self.is_directed else ["undirected", "directed"]
        return any(self.promiser.promise(table, "no_repeats", way) for way in ways)

    def _differ(self, *pair: Place) -> bool:
        names = tuple(Name(each.value.name, (Name("i"),) * each.dimensions, each.value) for each in pair)
        return self.rules.apply(Operation("!=", names)) == Outcome.APPLIED


def _code(place: Place) -> Code:
    return Code(place.value.variable, place.value.name)
