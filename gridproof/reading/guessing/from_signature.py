"""A guess for a LeetCode method. Its types give the layout; samples, if there are any, give the rest."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from gridproof.core.errors import InputError, InvalidInput
from gridproof.core.signature import UNKNOWN, Signature
from gridproof.inputs.leetcode import words_in
from gridproof.reading.guessing import invariants
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.layout import Count
from gridproof.reading.guessing.parts import Loop, Part, Read, reads
from gridproof.reading.guessing.values import Held, Observed, Value
from gridproof.reading.statements.claims import Said
from gridproof.reading.statements.formulas import Formula, Name, Operation, names_in
from gridproof.reading.statements.statement import Statement

_GRIDS = re.compile(r"(?i)grid|mat|board|image|img|maze|heights|rooms|dungeon")
_PAIRS = re.compile(r"(?i)interval|range|point|pair|edge|quer|prereq|envelope|meeting|event|connection|road")
_ELEMENTS = {"int": int, "long": int, "double": int | float, "bool": bool, "char": str, "string": str}


def completed(signatures: Sequence[Signature], calls: Sequence[Sequence[Any]]) -> Signature:
    """Return the first signature, with what its language leaves open taken from the others and from the samples."""
    first = signatures[0]
    types = []
    for place, name in enumerate(first.names):
        values = [call[place] for call in calls]
        known = [each.types[place] for each in signatures if each.types[place] != UNKNOWN]
        if known:  # A type that Python cannot write is the more exact one.
            kind = next((each for each in known if each.startswith(("char", "double", "long"))), known[0])
        else:
            kind = _type_of(name, values)
        words = [word for value in values for word in words_in(value)]
        if kind in ("string[]", "string[][]") and len(set(known)) < 2 and _may_be_characters(signatures):
            are_characters = set(map(len, words)) == {1} if calls else kind == "string[][]"
            if are_characters:
                kind = kind.replace("string", "char")
        if kind.startswith("int") and any("." in word for word in words):
            kind = kind.replace("int", "double")
        if not all(_is_of(kind, value) for value in values):
            raise InvalidInput(f"in a sample, {name} is not of type {kind}")
        types.append(kind)
    returns = next((each.returns for each in signatures if each.returns != UNKNOWN), UNKNOWN)
    tells_integers = any(each.tells_integers and each.returns == returns for each in signatures)
    return first._replace(types=tuple(types), returns=returns, tells_integers=tells_integers)


def _may_be_characters(signatures: Sequence[Signature]) -> bool:
    return not any(each.tells_characters for each in signatures)


def _type_of(name: str, values: Sequence[Any]) -> str:
    """Infer a parameter's type from its values in the samples."""
    if not values:
        raise InputError(f"the type of {name} is not given; keep LeetCode's type hints, or give a --sample")
    if not all(isinstance(value, list) for value in values):
        return {int: "int", float: "double", bool: "bool"}.get(type(values[0]), "string")
    if re.match(r"root|head", name):
        return "TreeNode" if name.startswith("root") else "ListNode"
    return _type_of(f"an item of {name}", [item for value in values for item in value] or [0]) + "[]"


def _is_of(kind: str, value: Any) -> bool:
    if kind in _ELEMENTS:
        return isinstance(value, _ELEMENTS[kind])
    item = kind[:-2] if kind.endswith("[]") else "int"
    return isinstance(value, list) and all(
        _is_of(item, each) or (each is None and kind == "TreeNode") for each in value
    )


def guess(signature: Signature, calls: Sequence[Sequence[Any]], symbols: str, statement: Statement) -> Guess:
    """Guess a method's arguments. `symbols` are used where there is no sample to show them."""
    renamed = _renamed(signature, statement)
    inferrer = Inferrer(len(calls), symbols, statement, renamed)
    parts = inferrer.arguments(signature, [((number,), call) for number, call in enumerate(calls)])
    for read in reads(parts):
        root = re.sub(r"\[\w+\]", "", read.subject.name)
        read.subject.aliases |= {theirs for theirs, ours in renamed.items() if ours == root}
    return Guess(parts, None, len(calls), signature)


def _renamed(signature: Signature, statement: Statement) -> dict[str, str]:
    """Map the statement's name for a parameter to the submission's, where the two differ."""
    theirs = [name for example in statement.examples[:1] for name in re.findall(r"(?:^|, ?|\n)(\w+) ?= ", example.text)]
    if not theirs:
        measured = (name for name, _ in _stated_lengths(statement, {}) if name not in (*signature.names, "Node"))
        lists = [name for name, kind in zip(signature.names, signature.types, strict=True) if _has_length(kind)]
        return dict(zip(measured, (name for name in lists if name not in statement.mentioned), strict=False))
    if len(theirs) != len(signature.names):
        return {}
    return {their: our for their, our in zip(theirs, signature.names, strict=True) if their not in signature.names}


def _stated_lengths(statement: Statement, renamed: dict[str, str]) -> dict[tuple[str, int], Formula | None]:
    """Map a list's name, and a depth within it, to its stated constant length, or to None if the length varies."""
    found: dict[tuple[str, int], Formula | None] = {}
    for fact in (fact.content for claim in statement.claims for fact in claim.facts):
        if not isinstance(fact, Operation):
            continue
        for side, other in (fact.arguments, fact.arguments[::-1]):
            match side:
                case Operation("len", (Name(stem, indices),)):
                    is_fixed = fact.operator == "==" and isinstance(other, int)
                    key = renamed.get(stem, stem), len(indices)
                    found[key] = other if is_fixed else found.get(key)
        match fact:
            case Operation("==", (Name(stem, (_,)), Operation("list", columns))):
                found[renamed.get(stem, stem), 1] = len(columns)
    for match in re.finditer(
        r"\b([a-z]) ?[x*] ?(?!\1)[a-z]\b[^.]{0,40}?\b(?:matrix|grid|board) (\w+)", statement.story
    ):
        found.setdefault((renamed.get(match[2], match[2]), 1), None)
    return found


def _of_even_words(statement: Statement) -> set[str]:
    """Return the names that may be of lists whose words all have one length, as a grid's rows do."""
    names: set[str] = set()
    for claim in statement.claims:
        for fact in claim.facts:
            match fact.content:
                case Said("same_length"):
                    names |= statement.names
                case Operation("==", sides) if not any(isinstance(side, int) for side in sides):
                    names |= {name.stem for name in names_in(fact.content) if name.indices}
    return names


def _has_length(kind: str) -> bool:
    return kind.endswith(("[]", "Node", "string"))


# Values from the samples. Each comes with the number of its sample, and its place in each list around it.
Items = Sequence[tuple[tuple[int, ...], Any]]


class Inferrer:
    """Makes the parts of a guess from the types of arguments, and from their values in the samples."""

    def __init__(self, samples: int, symbols: str, statement: Statement, renamed: dict[str, str]) -> None:
        self._stated = _stated_lengths(statement, renamed)
        self._even = _of_even_words(statement)
        self._known: dict[tuple[int, ...], dict[Value, int]] = {(number,): {} for number in range(samples)}
        self._depth = 1  # How many numbers of a turn say which call it is in.
        self._symbols = symbols or "abc"
        self._earlier: list[Value] = []
        self._listed: set[Value] = set()

    def for_method(self, calls: Items) -> "Inferrer":
        """Return an inferrer for the calls of one method of a class, once the constructor's arguments are read."""
        inner = copy(self)
        inner._known = {turn: dict(self._known[turn[:1]]) for turn, _ in calls}
        inner._depth = 2
        inner._earlier = list(self._earlier)
        return inner

    def arguments(self, signature: Signature, calls: Items) -> list[Part]:
        """Return the parts that read all the arguments of a method."""
        arguments = [
            (name, signature.types[k], [(turn, call[k]) for turn, call in calls])
            for k, name in enumerate(signature.names)
        ]
        # A count of vertices comes before the lists, and any other number after their lengths, which may bound it.
        counts = [each for each in arguments if each[1] == "int" and re.fullmatch(r"[nm]|num[A-Z]\w*", each[0])]
        numbers = [each for each in arguments if each[1] in ("int", "long", "double") and each not in counts]
        parts: list[Part] = [self.number(*each) for each in counts]
        # The length of a list of edges or of queries is often bounded by that of a plain list.
        lists = sorted((each for each in arguments if _has_length(each[1])), key=lambda each: each[1].count("[]") > 1)
        lengths = {name: self.length(name, items, parts) for name, _, items in lists}
        parts += [self.number(*each) for each in numbers]
        for name, kind, items in arguments:
            if (name, kind, items) not in counts + numbers:
                parts += self.parts(name, kind, items, lengths.get(name))
        for read in reads(parts):
            for value in (read.subject, *read.columns):
                value.first = 0
        return parts

    def _value(
        self, name: str, items: Items, words: Callable[[Any], list[str]] = words_in, alone: bool = False
    ) -> Value:
        return Value(
            [Observed(turn, dict(self._known[turn[: self._depth]]), words(item)) for turn, item in items], alone, name
        )

    def _remember(self, value: Value) -> None:
        self._earlier.append(value)
        if value.is_integer:
            for each in value.observed:
                self._known[each.turn[: self._depth]][value] = int(each.words[0])

    def number(self, name: str, kind: str, items: Items) -> Read:
        value = self._value(name, items, alone=True)
        invariants.number(value, self._earlier, self._earlier[-1] if self._earlier else None)
        value.places = max(value.places, 2) if kind == "double" else 0
        if not items and name == "k":
            value.high.tie = next((each for each in self._earlier if each.is_size), None)
        self._remember(value)
        return Read("decimal" if value.places else "int", value)

    def _size(self, name: str, items: Items) -> Value:
        value = invariants.size(
            self._value(name, items, lambda item: [str(sum(each is not None for each in item))]).observed
        )
        value.name = name
        return value

    def length(self, name: str, items: Items, parts: list[Part]) -> Count:
        """Return a list's length: an earlier value if the samples agree, or else a new one that is added to `parts`."""
        value = self._size(f"{name}.length", items)
        lengths = [(each, int(each.words[0])) for each in value.observed]
        same = None
        if any(n > 1 for _, n in lengths):
            same = invariants.length_of(lengths, self._earlier, most_surprise=Count("{} - 1").surprise)
        if same and (name, 0) not in self._stated and (same.formula == "{}" or not same.variables[0].is_size):
            return invariants.sized(same)[0]
        parts.append(Read("int", value))
        self._remember(value)
        return Count("{}", (value,))

    def parts(self, name: str, kind: str, items: Items, length: Count | None) -> list[Part]:
        """Return the parts that read one argument, or one item of a list, of this type."""
        value = self._value(name, items)
        if kind == "bool":
            value.options = [False, True]
            return [Read("choice", value)]
        if kind in ("char", "string", "char[]"):
            value = self._value(name, items, lambda item: ["".join(item)])
            return [invariants.word(value, Count("1") if kind == "char" else length, self._symbols)]
        if length is None:  # An item of a list.
            size = self._size(f"{name}.length", items)
            size.alone = False
            size.high.wide = max(size.high.seen, 10)
            return [Read("int", size), *self.parts(name, kind, items, Count("{}", (size,)))]
        if kind == "TreeNode":
            return [self._tree(name, items, length)]
        if kind in ("int[]", "long[]", "double[]", "ListNode"):
            self._listed.update(length.variables)
            read = invariants.array(value, length, self._earlier)
            value.places = max(value.places, 2) if kind == "double[]" else 0
            if kind == "ListNode":
                value.aliases.add("Node")
            return [Read("decimals", value, [length]) if value.places else read]
        rows = [((*turn, k), row) for turn, item in items for k, row in enumerate(item)]
        is_block = kind in ("int[][]", "long[][]", "char[][]") or (kind == "string[]" and name in self._even)
        block = self._block(name, kind.replace("string", "char[]"), items, rows, length) if is_block else None
        return block or [Loop(Value([], name=name), length, self.parts(f"{name}[i]", kind[:-2], rows, None))]

    def _tree(self, name: str, items: Items, length: Count) -> Read:
        value = self._value(name, items, lambda item: [str(each) for each in item if each is not None])
        value.aliases.add("Node")
        invariants.number(value, [])
        read = Read("binary_tree", value, [length])
        if any(len(each.words) > 2 for each in value.observed):
            if all(_is_search_tree(item) for _, item in items):
                value.promises["search"] = Held(firm=True)
            elif all(len(set(each.words)) == len(each.words) for each in value.observed):
                value.promises["distinct"] = Held()
        return read

    def _block(self, name: str, kind: str, items: Items, rows: Items, length: Count) -> list[Part] | None:
        """Read a list of lists as a table or a grid. Return None if its rows differ in length."""
        key = re.sub(r"\[i\]", "", name), name.count("[i]") + 1
        fixed = self._stated.get(key)
        varies = key in self._stated and fixed is None
        widths = {len(row) for _, row in rows}
        if not rows and isinstance(fixed, int):
            widths = {fixed}
        elif not rows and _PAIRS.search(name):
            widths = {2}
        if any(len(set(map(len, item))) > 1 for _, item in items) or 0 in widths:
            return None
        is_table = 1 < min(widths, default=0) <= 4 and not _GRIDS.search(name) and not varies
        if kind != "char[][]" and len(widths) == 1 and (is_table or fixed in range(2, 7)):
            places = range(min(widths))
            columns = [self._value(f"{name}[i][{k}]", [(test, row[k]) for test, row in rows]) for k in places]
            read = invariants.table(Value([], name=name), columns, length, self._earlier, self._listed)
            if not rows and re.search(r"(?i)interval|range|meeting|event", name):
                read.subject.promises["ordered"] = Held((columns[0], "<", columns[1]), firm=True)
            return [read]
        size = self._size(f"{name}[0].length", [(k, item[0]) for k, item in items if item])
        square = len(items) > 1 and not varies and all(not item or len(item) == len(item[0]) for _, item in items)
        width = length if square else Count("{}", (size,))
        if kind == "char[][]":
            value = self._value(name, rows, lambda row: ["".join(row)])
            read = invariants.grid(value, length, width, default_symbols=self._symbols)
        else:
            read = invariants.int_grid(self._value(name, rows), length, width)
        return [read] if square else [Read("int", size), read]


def _is_search_tree(values: Sequence[int | None]) -> bool:
    """Return whether values in LeetCode's level order form a binary search tree."""
    ranges = [(float("-inf"), float("inf"))]
    for value, (low, high) in zip(values, ranges, strict=False):  # `ranges` grows as it is read.
        if value is not None:
            if not low < value < high:
                return False
            ranges += [(low, value), (value, high)]
    return True
