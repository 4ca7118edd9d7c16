"""Reads and writes tests as a LeetCode method's arguments: one JSON value a line, as in the site's test box.

A description names its values as LeetCode's constraints do: `nums`, `nums.length`, `grid[0].length`, `words[i]`.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from gridproof.core.errors import InputError, InvalidInput
from gridproof.core.returned import compact
from gridproof.core.signature import UNKNOWN, Signature
from gridproof.core.words import counted, listed
from gridproof.inputs.description import MOST_READ, Description
from gridproof.inputs.kinds.grids import SymbolicGrid
from gridproof.inputs.kinds.kind import Cells, Flaw, Kind, Scanner
from gridproof.inputs.kinds.numbers import Length, Turns
from gridproof.inputs.kinds.words import Choice, String
from gridproof.inputs.notation import OneTestNotation, read_or_as_boards, why_stopped
from gridproof.inputs.reader import Stopped
from gridproof.inputs.reuse import METHOD
from gridproof.inputs.tests import Test

# What may stand between values: white space, and the words of a statement's example.
_BETWEEN = re.compile(r"(?:[\s,;]|```\w*|Example \d+:|Input:|[A-Za-z_]\w*\s*=|(?:Output|Explanation):.*)*")


class Argument(NamedTuple):
    value: Any
    line: int


def read_calls(text: str, signature: Signature) -> list[list[Argument]]:
    """Return the arguments of each call of the method in the text, as JSON values that are not yet checked."""
    text = text.translate(str.maketrans("\u201c\u201d\u2212", '""-'))
    if '"' not in text:
        text = text.replace("'", '"')
    decoder = json.JSONDecoder()
    found: list[Argument] = []
    at = 0
    line = 1
    while (start := next(_BETWEEN.finditer(text, at)).end()) < len(text):
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            name = signature.names[len(found) % len(signature.names)]
            raise InvalidInput(f"line {getattr(error, 'lineno', line)}: {name} is not written as JSON") from None
        found.append(Argument(value, line))
        line += text.count("\n", start, at)
    count = len(signature.names)
    if not found or len(found) % count:
        takes = f"{signature.method} takes {counted(count, 'argument')}, one a line"
        raise InvalidInput(f"line {line}: {takes}, but the input has {counted(len(found), 'value')}")
    return [found[start : start + count] for start in range(0, len(found), count)]


def values_at(path: str, arguments: dict[str, Any], types: dict[str, str]) -> list[Any]:
    """Return the values that a name such as `grid[0].length` refers to.

    `[i]` stands for each item in turn. A tree's length is the number of its nodes.
    """
    root, *steps = re.findall(r"^\w+|\[\w+\]|\.length", path) or [""]
    if root not in arguments:
        raise InputError(f"read() names a value {path!r}, but the arguments are {', '.join(arguments)}")
    values = [arguments[root]]
    for step in steps:
        if not all(isinstance(value, list | str) for value in values):
            raise Flaw(None, f"is missing, since {root} is not of type {types[root]}")
        if step == ".length":
            values = [len(value) - (value.count(None) if isinstance(value, list) else 0) for value in values]
        elif step[1:-1].isdigit():
            values = [value[int(step[1:-1])] if int(step[1:-1]) < len(value) else [] for value in values]
        else:
            values = [item for value in values for item in value]
    return values


def words_in(value: Any) -> list[str]:
    """Return a JSON value as the words that a plain input would have."""
    if isinstance(value, list):
        return [word for item in value for word in ([str(item)] if type(item) is int else words_in(item))]
    if value is None:
        return ["null"]
    return [f"{Decimal(str(value)):f}" if isinstance(value, float) else str(value)]


class _ByName:
    """A supplier that looks each value up, by its name, among the arguments of one call."""

    most_size, exact, scanner = MOST_READ, True, None  # It reads a text, but not word by word.

    def __init__(self, signature: Signature, call: Sequence[Argument]) -> None:
        self._arguments = {name: each.value for name, each in zip(signature.names, call, strict=True)}
        self._types = dict(zip(signature.names, signature.types, strict=True))
        self._lines = {name: each.line for name, each in zip(signature.names, call, strict=True)}
        self._left: dict[str, Iterator[Any]] = {}
        self.line = call[0].line if call else 1

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        path = name.strip("|")
        self.line = self._lines.get(re.split(r"\W", path)[0], self.line)
        try:
            if name not in self._left:
                self._left[name] = iter(values_at(path, self._arguments, self._types))
            cells = kind.scan(Scanner.of(self._words(next(self._left[name], []), kind)))
            if flaw := kind.objection(cells):
                raise flaw
        except Flaw as flaw:
            place = "" if flaw.index is None else kind.place(flaw.index)
            if isinstance(kind, Length):
                place = "'s length"
            raise InvalidInput(f"line {self.line}: {path}{place} {flaw.cause}") from None
        return cells

    def _words(self, value: Any, kind: Kind) -> list[str]:
        if isinstance(kind, SymbolicGrid) and isinstance(value, list):
            return ["".join(words_in(row)) for row in value]
        return ["".join(words_in(value))] if isinstance(kind, String | Length) else words_in(value)


@dataclass(frozen=True)
class ArgumentNotation(OneTestNotation):
    """The notation of a test that is one call of a method."""

    description: Description
    signature: Signature

    def read(self, text: str) -> list[Test]:
        return read_or_as_boards(self._read_calls, text, self.description, counted=False)

    def _read_calls(self, text: str) -> list[Test]:
        return list(map(self._test, read_calls(text, self.signature)))

    def _test(self, call: Sequence[Argument]) -> Test:
        supplier = _ByName(self.signature, call)
        try:
            test = self.description.run(supplier)
        except Stopped as stopped:
            raise InvalidInput(f"line {supplier.line}: {why_stopped(stopped)}") from None
        for name, kind, ours, given in zip(
            self.signature.names, self.signature.types, self._values(test), call, strict=True
        ):
            if ours != given.value and not (kind == "TreeNode" and ours == given.value[: len(ours)]):
                raise InvalidInput(f"line {given.line}: {name} does not have the type {kind}, or the lengths described")
        return test

    def _values(self, test: Test) -> list[Any]:
        if len(arguments := test.arguments) != len(self.signature.names):
            raise InputError(f"read() must return the arguments of {self.signature.method}, in their order")
        return self.signature.values(arguments)

    def write(self, tests: Sequence[Test]) -> str:
        return "".join([compact(value) + "\n" for test in tests for value in self._values(test)])


_TWO_LINES = Signature("a test of a class", ("the list of methods", "the list of arguments"), (UNKNOWN,) * 2, UNKNOWN)


class Call(NamedTuple):
    """One call in a test of a class, and the line on which its arguments stand."""

    method: str
    arguments: list[Any]
    line: int


def read_sequences(text: str, signature: Signature | None = None) -> list[list[Call]]:
    """Return the calls of each test of a class, the constructor's first. They must fit any `signature`."""
    sequences = []
    for names, given in read_calls(text, _TWO_LINES):
        if not (_is_list_of(str, names.value) and _is_list_of(list, given.value)):
            example = '["Stack","push","pop"] above [[],[1],[]]'
            raise InvalidInput(f"line {names.line}: the calls on a class are written like {example}")
        if len(names.value) != len(given.value):
            counts = f"{counted(len(names.value), 'name')}, but {counted(len(given.value), 'list')} of arguments"
            raise InvalidInput(f"line {given.line}: there are {counts}")
        # Older statements write [null] for no arguments.
        pairs = zip(names.value, given.value, strict=True)
        sequences.append([Call(name, [] if values == [None] else values, given.line) for name, values in pairs])
        if signature:
            _require_fit(sequences[-1], signature)
    return sequences


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _require_fit(calls: Sequence[Call], signature: Signature) -> None:
    methods = signature.by_name
    for number, (name, arguments, line) in enumerate(calls):
        known = methods if number else {signature.method: signature}
        if name not in known:
            what = f"call {number}" if number else "the first name"
            raise InvalidInput(f"line {line}: {what} is {name[:40]!r}, but must be {listed(list(known), 'or')}")
        if len(arguments) != (count := len(known[name].names)):
            raise InvalidInput(f"line {line}: {name} takes {counted(count, 'argument')}, but is given {len(arguments)}")


class _ByCall:
    """A supplier of the calls on a class, and of the arguments of each in turn."""

    most_size, exact, scanner = MOST_READ, True, None

    def __init__(self, signature: Signature, calls: Sequence[Call]) -> None:
        self._methods = signature.by_name
        self._calls = calls
        self._number = 0
        self._arguments = self._of(signature)

    def _of(self, method: Signature) -> _ByName:
        call = self._calls[self._number]
        return _ByName(method, [Argument(value, call.line) for value in call.arguments])

    def cells(self, name: str, kind: Kind, starts_line: bool) -> Cells:
        if isinstance(kind, Turns):
            low, high = kind.bounds[0]
            count = len(self._calls) - 1
            if not low <= count <= high:
                raise InvalidInput(
                    f"line {self._calls[0].line}: there must be {low:,} to {high:,} calls, not {count:,}"
                )
            return (count,)
        if name == METHOD and isinstance(kind, Choice):
            self._number += 1
            method, _, line = self._calls[self._number]
            if method not in kind.words:
                raise InvalidInput(f"line {line}: read() never calls {method}")
            self._arguments = self._of(self._methods[method])
            return (kind.words.index(method),)
        try:
            return self._arguments.cells(name, kind, starts_line)
        except InvalidInput as error:
            raise InvalidInput(f"{error}, in call {self._number}" if self._number else str(error)) from None


@dataclass(frozen=True)
class CallNotation(OneTestNotation):
    """The notation of a test of a class: a line of methods, and a line of their arguments."""

    description: Description
    signature: Signature

    def read(self, text: str) -> list[Test]:
        return list(map(self.test_of, read_sequences(text, self.signature)))

    def test_of(self, calls: Sequence[Call]) -> Test:
        try:
            test = self.description.run(_ByCall(self.signature, calls))
        except Stopped as stopped:
            raise InvalidInput(f"line {calls[0].line}: {why_stopped(stopped)}") from None
        ours = self.signature.values(self.arguments(test))[1]
        for values, call in zip(ours, calls, strict=False):
            if list(map(_trimmed, values)) != list(map(_trimmed, call.arguments)):
                raise InvalidInput(f"line {call.line}: {call.method} is not given the types or the lengths described")
        return test

    def write(self, tests: Sequence[Test]) -> str:
        return "".join([compact(line) + "\n" for test in tests for line in self.signature.values(self.arguments(test))])

    def arguments(self, test: Test) -> tuple[object, ...]:
        arguments = test.arguments
        counts = {each.method: len(each.names) for each in self.signature.methods}
        calls = arguments[-1] if len(arguments) == len(self.signature.names) + 1 else None
        if not isinstance(calls, list) or not all(
            isinstance(call, tuple) and call and counts.get(call[0]) == len(call) - 1 for call in calls
        ):
            raise InputError(
                f"read() must return the arguments of {self.signature.method}'s constructor, and then a list of "
                'calls that fit the SIGNATURE, such as ("put", 1, 2)'
            )
        return arguments


def _trimmed(value: object) -> object:
    """Drop the nulls at the end of a list, with which a tree may be written."""
    if not isinstance(value, list):
        return value
    return value[: max((k + 1 for k, item in enumerate(value) if item is not None), default=0)]


def notation_for(description: Description, signature: Signature) -> ArgumentNotation | CallNotation:
    return CallNotation(description, signature) if signature.methods else ArgumentNotation(description, signature)
