"""Giving the values of a guess the promises that a statement makes, or that the samples show."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gridproof.inputs.amendments import Room
from gridproof.inputs.promises import GRAPHS, GRIDS, LISTS, NUMBERS, PROMISES, WORDS
from gridproof.reading.guessing import graphs, parts
from gridproof.reading.guessing.layout import Count
from gridproof.reading.guessing.places import GuessPlaces, Place, whole
from gridproof.reading.guessing.values import Code, Held, formula_text
from gridproof.reading.statements.formulas import Formula, plus

_WIDEST_RANGE = -(10**30), 10**30


def kind_of(place: Place) -> str:
    """Return the kind of a value as the table of promises names it, or "" if it can keep none of those."""
    read = place.read
    if place.value is read.subject.length or (place.value is read.subject and read.columns):
        return GRAPHS if read.vertices else ""
    if place.column is not None:
        return "" if read.vertices and place.column < 2 else LISTS
    kinds = {
        "int": NUMBERS,
        "ints": LISTS,
        "binary_tree": LISTS,
        "string": WORDS,
        "line": WORDS,
        **dict.fromkeys(parts.GRIDS, GRIDS),
    }
    return kinds.get(read.method, "")


def _is_alone_on_line(among: Sequence[parts.Part], read: parts.Read) -> bool:
    return [read] in [list(line) for _, line in groupby(among, lambda part: part == parts.NEWLINE)]


class Promiser:
    """Gives promises to values. Each method that does so returns whether it could, for which the samples must agree.

    Unless `is_stated`, what it promises is only borne out by the samples.
    """

    def __init__(self, places: GuessPlaces, is_stated: bool = True) -> None:
        self.places = places
        self.is_stated = is_stated

    def _samples(self, place: Place, argument: object) -> Iterator[tuple[list[int], Room]]:
        """Yield the value's items in each sample, in the form that a promise's check takes."""
        value, read = place.value, place.read
        for variables in self.places.turns(place):
            items: Any = variables[read.subject.variable]
            if place.column is not None:
                items = [row[place.column] for row in items]
            if value.symbols:
                items = list(map(value.symbols.index, items))
            elif not place.dimensions:
                items = [items]
            known = {each: variables[each.variable] for each in read.lengths[-1].variables} if read.lengths else {}
            width = read.lengths[1].of(known) if read.method in parts.GRIDS else 0
            low, high = (0, len(value.symbols) - 1) if value.symbols else _WIDEST_RANGE
            given = eval(argument.python, dict(variables)) if isinstance(argument, Code) else argument
            if items:
                yield items, Room(low, high, given, width, value.symbols)

    def holds(self, place: Place, key: str, argument: object = True) -> bool:
        """Return whether the value can have this promise, and keeps it in all the samples."""
        if kind_of(place) not in PROMISES[key].about or place.value is self.places.tests:
            return False
        if place.read.method == "binary_tree" and key != "distinct":
            return False
        if kind_of(place) == GRAPHS:
            return graphs.holds(place.read, key, argument)
        try:
            return all(PROMISES[key].holds(*each) for each in self._samples(place, argument))
        except (NameError, TypeError, ValueError):
            return False

    def promise(self, place: Place, key: str, argument: object = True) -> bool:
        """Give the value a promise, and those that follow from it."""
        if not self.holds(place, key, argument):
            return False
        self.hold(place, key, argument)
        lengths = place.read.lengths
        if key == "balanced" and lengths and lengths[0].formula == "{}" and set(place.value.symbols) <= set("()[]{}"):
            for size in lengths[0].variables:
                self.hold(self.places.of[size], "even")
        if key == "reachable":
            self.hold(place, "connected")
        return True

    def hold(self, place: Place, key: str, argument: object = True) -> None:
        """Give the value a promise without checking it."""
        old = place.value.promises.get(key)
        place.value.promises[key] = Held(argument, self.is_stated or bool(old and old.stated), firm=True)

    def notice(self) -> None:
        """Promise whatever holds in so many of the samples' values that it can hardly be chance."""
        for place in list(self.places.of.values()):
            for key, promise in PROMISES.items():
                argument = 0 if key == "diagonal" else True
                is_new = promise.evidence and key not in place.value.promises and kind_of(place) in promise.about
                if is_new and self._variety(place) >= promise.evidence:
                    self.promise(place, key, argument)

    def _variety(self, place: Place) -> int:
        """Return how much the samples show: the side of the largest grid, or the number of different items."""
        samples = list(self._samples(place, None))
        if kind_of(place) == GRIDS and not place.value.symbols:
            return max((min(room.width, len(set(items))) for items, room in samples), default=0)
        return len({item for items, _ in samples for item in items})

    def symbols(self, place: Place, symbols: str) -> bool:
        """Restrict a word to these symbols. A space would split it, unless it is a whole line or an argument."""
        value = place.value
        guess, read = self.places.guess, place.read
        if " " in symbols and value.length and not guess.signature and _is_alone_on_line(guess.parts, read):
            read.method = "line"
        has_spaces = read.method == "line" or (guess.signature and read.method == "string")
        symbols = "".join(each for each in symbols if each.isprintable() and (each != " " or has_spaces))
        if not (value.symbols and symbols and set("".join(value.words)) <= set(symbols)):
            return False
        if not value.symbols_stated or set(symbols) < set(value.symbols):
            value.symbols = "".join(sorted(symbols, key=lambda symbol: symbol != "."))
            value.more_symbols, value.symbols_stated = "", True
        return True

    def among(self, place: Place, options: Sequence[str]) -> bool:
        """Restrict a value to a list of numbers, symbols or words."""
        value, read = place.value, place.read
        if not options or not set(value.words) <= set(options):
            return all(len(each) == 1 for each in options) and self.symbols(place, "".join(options))
        if value.is_integer and kind_of(place) and all(each.lstrip("-").isdecimal() for each in options):
            numbers = sorted(map(int, options))
            value.state(numbers[0], numbers[-1])
            return numbers[-1] - numbers[0] < len(numbers) or self.promise(place, "among", numbers)
        if all(len(each) == 1 for each in options) and self.symbols(place, "".join(options)):
            return True
        if read.method not in ("string", "choice") or any(each.split() != [each] for each in options):
            return False
        if read.method == "string" and not self.places.guess.signature:
            read.method, read.lengths = "choice", ()
            value.symbols = value.more_symbols = ""
            value.length = None
            value.options = list(options)
            value.promises = {}
        value.symbols_stated = read.method == "choice"
        return value.symbols_stated

    def fix(self, place: Place, indices: Sequence[Formula], item: int | str, key: str) -> bool:
        """Promise that the item at these indexes, counted from 0, is `item` (key "fixed") or is not (key "unlike")."""
        old = place.value.promises.get(key)
        earlier = old.argument if old and isinstance(old.argument, Code) else Code("", "")

        def extended(mapping: str, in_words: bool) -> str:
            where = ", ".join(formula_text(index, in_words) for index in indices)
            entry = f"({where}): {item!r}" if len(indices) > 1 else f"{where}: {item!r}"
            return f"{mapping[:-1]}, {entry}}}" if mapping else f"{{{entry}}}"

        code = Code(extended(earlier.python, in_words=False), extended(earlier.words, in_words=True))
        return len(indices) == place.dimensions and self.promise(place, key, code)

    def distinct(self, places: Sequence[Place], undirected: bool = False) -> bool:
        """Promise that no two items agree in all of these values."""
        place, read = places[0], places[0].read
        if read.vertices and {each.value for each in places} in ({read.subject}, set(read.columns[:2])):
            table = self.places.of[read.subject]
            way = read.subject.promises["no_repeats"].argument if "no_repeats" in read.subject.promises else "directed"
            return self.promise(table, "no_repeats", "undirected" if undirected else way)
        if read.columns and (len(places) > 1 or place.column is None):
            columns = tuple(each.value for each in places) if len(places) > 1 else tuple(read.columns)
            keys = [read.columns.index(each) for each in columns if each in read.columns]
            tables = read.samples().values()
            if len(keys) < len(columns):
                return False
            if any(len({tuple(row[k] for k in keys) for row in rows}) < len(rows) for rows in tables):
                return False
            self.hold(self.places.of[read.subject], "distinct", columns if len(places) > 1 else True)
            if undirected:
                self.hold(self.places.of[read.subject], "no_repeats", "undirected")
            return True
        if len(places) == 1 and place.loops and place.loops[-1].end is None and kind_of(place) in (NUMBERS, WORDS):
            return self._distinct_turns(place)
        return len(places) == 1 and self.promise(place, "distinct")

    def _distinct_turns(self, place: Place) -> bool:
        """Promise that a value in a loop differs from turn to turn."""
        samples = place.read.samples()
        variable = place.value.variable
        key = "avoiding" if place.read.method == "int" else "new_word"
        used = f"earlier_{variable}"
        if len({(turn[:-1], value) for turn, value in samples.items()}) < len(samples):
            return False
        if key not in place.value.promises:
            place.loops[-1].before.append(f"{used} = set()")
            place.read.afterwards.append(f"{used}.add({variable})")
        self.hold(place, key, Code(used, "the earlier ones"))
        return True

    def tree(self, place: Place) -> bool:
        """Promise that rows are the edges of a tree, or that a list gives each vertex's parent."""
        read = place.read
        if read.method in ("parents", "binary_tree"):
            return True
        if read.method == "ints":
            return self._rooted(place)
        if not read.columns or place.column is not None:
            return False
        if not graphs.is_tree(read):
            rows = [row[:2] for some in read.samples().values() for row in some]
            was = read.vertices, read.first, dict(read.subject.promises)
            vertices = Count.of_formula(plus(read.lengths[0].as_formula(), 1))
            read.vertices = vertices
            read.first = 1 if all(min(row) > 0 for row in rows) else 0
            if read.rules or not graphs.is_tree(read):
                read.vertices, read.first, read.subject.promises = was
                return False
            graphs.make_graph(read, vertices, read.first)
        assert read.vertices
        for key, argument in (("no_loops", True), ("no_repeats", "undirected"), ("connected", True)):
            self.hold(place, key, argument)
        edges = read.lengths[0]
        fewest = plus(read.vertices.as_formula(), -1)
        if edges.as_formula() != fewest and edges.formula == "{}" == read.vertices.formula:
            earlier, later = sorted(
                [*edges.variables, *read.vertices.variables], key=lambda each: self.places.of[each].order
            )
            for end in (later.low, later.high):
                end.formulas = [plus(whole(earlier), -1 if later in edges.variables else 1)]
        return True

    def _rooted(self, place: Place) -> bool:
        """Promise that a list is a tree as LeetCode gives one: each vertex's parent, and -1 for the root."""
        if not place.value.words or not self.promise(place, "parent_array"):
            return False
        value = place.value
        value.low.formulas = []
        value.high.formulas = [plus(place.read.lengths[0].as_formula(), -1)]
        value.low.seen = value.low.wide = -1
        value.low.stated = True
        value.promises = {"parent_array": value.promises["parent_array"]}
        return True

    def search_tree(self, place: Place) -> bool:
        """Promise that a binary tree is a search tree."""
        if place.value.words and "search" not in place.value.promises:
            return False
        self.hold(place, "search")
        return True

    def real(self, place: Place) -> bool:
        """Make a number a decimal, if the samples happen to have only whole ones. Its places are then a guess."""
        read, value = place.read, place.value
        if not value.places and read.method in ("int", "ints") and not (read.rules or self.places.guess.signature):
            read.method = "decimal" if read.method == "int" else "decimals"
            read.options, value.places, value.promises = {"at_most": True}, 2, {}
            self.places.guess.gaps.append(f"{value.name} has at most 2 decimal places")
            return False
        return bool(value.places)

    def permutation(self, place: Place) -> bool:
        """Promise that a list is a permutation of 1 to n, or of 0 to n - 1."""
        lists = [sorted(items) for items, _ in self._samples(place, None)] if kind_of(place) == LISTS else []
        first = lists[0][0] if lists else -1
        if first not in (0, 1) or any(items != list(range(first, first + len(items))) for items in lists):
            return False
        place.value.state(first, None)
        place.value.high.formulas = [plus(place.read.lengths[0].as_formula(), first - 1)]
        return self.promise(place, "distinct")
