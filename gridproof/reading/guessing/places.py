"""Where each value stands in a guess, which values a statement's name can mean, and what they are in the samples."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.parts import Loop, Read, scoped
from gridproof.reading.guessing.values import Value
from gridproof.reading.statements import phrases
from gridproof.reading.statements.formulas import Formula, Name, Operation, call, names_in, written

_MOST_MEANINGS = 200
_MOST_TURNS = 300  # A claim is tried on so many occurrences in the samples.
_INDEX_LETTERS = ("i", "j", "k")


class Place(NamedTuple):
    """A value, with where in a guess it is read."""

    value: Value
    read: Read
    scope: tuple[object, ...]  # The loops around it, and the type of its line.
    order: float

    @property
    def loops(self) -> list[Loop]:
        return [each for each in self.scope if isinstance(each, Loop)]

    @property
    def column(self) -> int | None:
        """Return which column of its table it is, or None if it is no column."""
        return self.read.columns.index(self.value) if self.value in self.read.columns else None

    @property
    def dimensions(self) -> int:
        return 0 if self.value is self.read.subject.length else self.read.dimensions

    def sees(self, other: "Place") -> bool:
        """Return whether the other is read no later, and not in a loop or a type of line that this is outside."""
        return other.order <= self.order and self.scope[: len(other.scope)] == other.scope


def is_index(formula: Formula) -> bool:
    """Return whether it is a letter that ranges over all positions, as i does in a_i."""
    return isinstance(formula, Name) and formula.value is None


def whole(value: Value) -> Name:
    """Return a formula that stands for the value itself, with no index."""
    return Name("", (), value)


def spelling(name: Name) -> str:
    """Return a name as one word. The subscript of x_1 or x_start is part of it, but that of x_i is not."""
    own = [written(each, lambda letter: letter.stem) for each in name.indices]
    return name.stem + "".join(each for each in own if each not in _INDEX_LETTERS)


def _key(name: str) -> str:
    return name.replace("_", "")


class GuessPlaces:
    """The place of every value in a guess, and the names by which a statement may call it."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess
        self.of: dict[Value, Place] = {}
        self.definitions: dict[str, Formula] = {}  # Names that only the statement has, such as n in n == a.length.
        self.tests = guess.tests or guess.turns
        if self.tests:
            self.of[self.tests] = Place(self.tests, Read("int", self.tests), (), -1)
        for order, (read, scope) in enumerate(scoped(guess.parts)):
            self.of[read.subject] = Place(read.subject, read, scope, order)
            self.of |= {column: Place(column, read, scope, order) for column in read.columns}
            if read.subject.length:
                self.of[read.subject.length] = Place(read.subject.length, read, scope, order - 0.5)
        self._named: dict[str, list[Place]] = defaultdict(list)
        for value, place in self.of.items():
            root = re.sub(r"\[\w+\]", "", value.name)
            is_length = root.endswith(".length") or root.startswith("|")
            names = set(value.aliases)
            if not is_length and (place.column is None or not guess.signature):
                names.add(root)
            for name in names:
                self._named[_key(name)].append(place)

    def alias(self, name: str, place: Place) -> None:
        self._named[_key(name)].append(place)

    def knows(self, name: Name) -> bool:
        return bool(spelling(name) in self.definitions or self.named(name)[0])

    def named(self, name: Name) -> tuple[list[Place], tuple[Formula, ...]]:
        """Return the values of that name, and the indexes that are left. One may be part of the name, as in x_1."""
        if name == phrases.TESTS:
            return [self.of[self.tests]] if self.tests else [], ()
        if name in (phrases.NUMBERS, phrases.WORDS, phrases.NODES):
            return [place for place in self.of.values() if self._is_among(place, name)], name.indices
        if name in (phrases.UNNAMED, phrases.A_WORD):
            meant = self.named(phrases.NUMBERS if name == phrases.UNNAMED else phrases.WORDS)[0]
            are_all_lone = name == phrases.UNNAMED and not any(
                each.dimensions or each.loops for each in self.of.values()
            )
            return meant if len({place.read for place in meant}) == 1 or are_all_lone else [], ()
        for count in range(min(len(name.indices), 2), 0, -1):
            own = name.indices[count - 1]
            key = _key(name.stem + written(own, lambda each: each.stem))
            if key in self._named and (count == 1 or name.stem not in self._named):
                return self._named[key], name.indices[: count - 1] + name.indices[count:]
        found = self._named.get(_key(name.stem))
        if not found and name.indices:  # x_i stands for all of x_1, x_2 and so on.
            found = [place for value, place in self.of.items() if value.name.startswith(f"{name.stem}_")]
        if found and any(place.dimensions for place in found):  # A list may share its name with a number.
            are_listed = bool(name.indices)
            found = [place for place in found if bool(place.dimensions or place.loops) == are_listed] or found
        return found or self._named.get(name.stem.swapcase(), []), name.indices

    def _is_among(self, place: Place, kind: Name) -> bool:
        """Return whether a phrase such as "all the numbers" includes this value."""
        value = place.value
        if kind == phrases.NODES:
            return "Node" in value.aliases
        if kind == phrases.WORDS:
            return bool(value.symbols)
        is_table = value is place.read.subject and place.read.columns
        return value.is_number and not (value.is_size or is_table or (value.low.is_known and value.high.is_known))

    def lengths(self, place: Place) -> list[Formula]:
        """Return its length along each of its indexes, starting with the outermost loop's."""
        read = place.read
        own = [whole(read.subject.length)] if read.subject.length else [each.as_formula() for each in read.lengths]
        lengths = [*(loop.count.as_formula() for loop in place.loops), *own]
        if read.columns:
            lengths.append(len(read.columns))
        return lengths

    def meanings(self, formula: Formula) -> list[Formula]:
        """Return the formula with a value in each name, in each way that makes sense.

        There is none if a name is unknown.
        """
        match formula:
            case Name():
                return self._values(formula)
            case Operation("len" | "abs" as measure, (Name() as name,)) if found := self._measured(name, measure):
                return found
            case Operation(sign, arguments):
                choices = islice(product(*map(self.meanings, arguments)), _MOST_MEANINGS)
                return [call(sign, *each) for each in choices if self._go_together(each)]
        return [formula]

    def _values(self, name: Name) -> list[Formula]:
        if spelling(name) in self.definitions:
            return [self.definitions[spelling(name)]]
        found, indices = self.named(name)
        if not found:
            if len(name.stem) == 2 and not indices and all(self.knows(Name(letter)) for letter in name.stem):
                return self.meanings(Operation("*", tuple(map(Name, name.stem))))
            return [name] if name.stem in _INDEX_LETTERS and not indices else []
        return [each for place in found for each in self._indexed(place, indices)]

    def _indexed(self, place: Place, indices: Sequence[Formula]) -> Iterator[Name]:
        """Yield the value, or each column that is meant, as a name with the indexes that it needs."""
        if place.value is place.read.subject and place.read.columns:  # In a method's arguments: edges[i][0].
            columns = place.read.columns
            if len(indices) > 1 and isinstance(column := indices[1], int):
                columns = columns[column : column + 1]
            for value in columns:
                yield Name(value.name, (self._index(indices[0], place) if indices else Name("i"),), value)
            return
        own = place.dimensions
        if place.value.symbols:  # S_i is the i-th word in a loop, and the i-th row of a grid.
            indices = indices[len(place.loops) :]
        elif len(indices) > own:
            of_loops = len(indices) - own
            if not all(isinstance(each, Name) for each in indices[:of_loops]):
                return  # It is about one turn of a loop, or two in a row.
            indices = indices[-1:] if place.loops and not own else indices[of_loops:]
        elif self.guess.signature:
            indices = indices[len(place.loops) :]
        bound = [self._index(each, place) for each in indices]
        yield Name(place.value.name, (*bound, *map(Name, _INDEX_LETTERS[len(bound) : own])), place.value)

    def _index(self, index: Formula, place: Place) -> Formula:
        if isinstance(index, Name) and index.stem in (*_INDEX_LETTERS, place.value.name):
            return Name(index.stem)
        if isinstance(index, Operation):
            return call(index.operator, *(self._index(each, place) for each in index.arguments))
        found = self.meanings(index)
        unbound = Name("i") if isinstance(index, Name) and len(index.stem) == 1 and index.stem.islower() else index
        return next((each for each in found if all(place.sees(p) for p in self.places_in(each))), unbound)

    def _measured(self, name: Name, measure: str) -> list[Formula]:
        """Return the lengths that `len(name)` may mean. Between bars, a word also stands for its length."""
        found, indices = self.named(name)
        lengths = []
        for place in found:
            own = self.lengths(place)
            if self.guess.signature and name not in (phrases.WORDS, phrases.A_WORD):
                is_of_one = any(isinstance(each, int) for each in indices[: len(place.loops)])
                if measure == "len" and not is_of_one:
                    lengths += own[len(indices) : len(indices) + 1]
            elif place.value.symbols or (place.dimensions and not indices and measure == "len"):
                lengths += own[-1:]
        return list(dict.fromkeys(lengths))

    def places_in(self, formula: Formula) -> list[Place]:
        """Return the place of each value in a formula."""
        return [self.of[name.value] for name in names_in(formula, in_indices=True) if name.value]

    def _go_together(self, formulas: Sequence[Formula]) -> bool:
        """Return whether all the values in these formulas are known at one point of a `read` function."""
        places = [place for each in formulas for place in self.places_in(each)]
        last = max(places, key=lambda place: place.order, default=None)
        tables = {place.read for place in places if place.column is not None}
        return last is None or (all(map(last.sees, places)) and tables <= {last.read})

    def turns(self, place: Place) -> Iterator[dict[str, Any]]:
        """Yield, for each time that the samples have this value, the variables that a `read` function has by then."""
        visible = {each.read: each for each in self.of.values() if place.sees(each) or each.read is place.read}
        for turn in islice(place.read.samples(), _MOST_TURNS):
            variables: dict[str, Any] = {"turn": turn[-1]}
            for read in visible:
                samples = read.samples()
                own = turn[: len(next(iter(samples), ()))]
                if own in samples and (read is place.read or read.subject is not self.tests):
                    variables[read.subject.variable] = samples[own]
            yield variables
