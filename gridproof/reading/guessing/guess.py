"""A whole guess: its names, its assumptions, and the problem file that says it."""

import keyword
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from gridproof.core.errors import InputError
from gridproof.core.signature import Signature
from gridproof.inputs.description import Description
from gridproof.reading.guessing.layout import Count
from gridproof.reading.guessing.parts import NEWLINE, Alternatives, Calls, Loop, Part, Read, loops, reads, subjects
from gridproof.reading.guessing.values import BOLD, Assumption, Code, Value, Widened
from gridproof.reading.guessing.writing import (
    code_lines,
    is_tree,
    promise_words,
    promises_of,
    range_words,
    shown_promises,
    summary,
)
from gridproof.reading.statements.formulas import Number, spelled

MATHEMATICS = ("ceil", "comb", "floor", "gcd", "isqrt", "lcm", "prod", "sqrt")  # The functions that a rule may call.
_WIDE_TESTS = 50
_NAMES = {"size": "nmqp", "int": "kxyzw", "string": "suv", "list": "abcdef", "column": "xyzwuv", "ordered": "lr"}
_NOUNS = {"grid": "grid", "int_grid": "grid", "rows": "rows", "parents": "parents", "choice": "kind"}
_TAKEN = {"inp", "range", "min", "max", "len", "abs", "all", "sum", "set", "turn", "at", "_", *MATHEMATICS}
_KEYWORDS_OF_ROWS = {"ordered", "distinct", "such_that", "where"}


@dataclass
class Guess:
    """What an input is taken to look like. It can be written as a problem file, and in words."""

    parts: list[Part]
    tests: Value | None  # Their number, if an input holds several.
    samples: int
    signature: Signature | None = None
    has_statement: bool = False  # There is a whole statement, which would mention any promise that the input keeps.
    has_limits: bool = False
    totals: dict[tuple[Value, ...], int] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # Sentences that restrict the input, and are not kept to in full.
    gaps: list[str] = field(default_factory=list)  # Ways in which the inputs are narrower than the statement allows.
    powers: list[tuple[int, int]] = field(default_factory=list)  # Numbers such as 104, with the power taken for each.
    requirements: list[Code] = field(default_factory=list)  # From --assume.
    answer_bounds: list[tuple[str, Number]] = field(default_factory=list)  # Each a relation and a number.

    def __post_init__(self) -> None:
        for tests in filter(None, [self.tests, self.turns]):
            tests.high.wide = max(tests.high.seen, _WIDE_TESTS)

    @property
    def turns(self) -> Value | None:
        """Return the number of tests, if they go on to an end and so are not counted in the input."""
        return next((loop.count.variables[0] for loop in loops(self.parts) if loop.end is not None), None)

    @property
    def calls(self) -> Calls | None:
        """Return the calls of methods, if this is a guess for a class."""
        return next((part for part in self.parts if isinstance(part, Calls)), None)

    @property
    def values(self) -> list[Value]:
        """Return all the values that have a range or symbols."""
        values = [self.turns] if self.turns else []
        values += [value for read in reads(self.parts) for value in read.ranged]
        if self.calls:
            values.append(self.calls.subject)
        return list(dict.fromkeys(values))

    def name_values(self) -> None:
        """Name the values that neither the signature nor the statement has named, and give each value a variable."""
        for tests in filter(None, [self.tests, self.turns]):
            tests.name = tests.name or "tests"
            tests.variable = "the_tests"
        everything = list(self._named(self.parts))
        taken = {"t" if self.tests else "", *(value.name for value, _ in everything)}
        for value, names in everything:
            numbered = (f"{names[0]}{number}" for number in count(2))
            value.name = value.name or next(name for name in chain(names, numbered) if name not in taken)
            taken.add(value.name)
        self._give_variables(self.parts, _TAKEN | ({"method"} if self.calls else set()))

    def _named(self, parts: Sequence[Part]) -> Iterator[tuple[Value, list[str]]]:
        """Yield each value, with the names that would suit it."""
        for part in parts:
            if isinstance(part, Loop):
                yield part.subject, ["items"]
                yield from self._named(part.body)
                continue
            for read in reads([part]):
                kind = "size" if read.subject.is_size else read.method
                letters = _NAMES.get(kind, _NAMES["list" if read.lengths else "int"])
                noun = "edges" if read.vertices else _NOUNS.get(read.method)
                yield read.subject, [noun] if noun else list(letters)
                ordered = read.subject.promises.get("ordered")
                pair = ordered.argument if ordered and isinstance(ordered.argument, tuple) else ()
                for place, column in enumerate(read.columns):
                    letters = _NAMES["ordered" if column in pair else "column"]
                    if read.vertices and place < 2:
                        letters = "uv"
                    yield column, list(letters)

    def _give_variables(self, parts: Sequence[Part], taken: set[str]) -> None:
        """Give each value a variable that differs from all that can be seen where it is set."""
        for part in parts:
            if isinstance(part, Alternatives):
                self._give_variables([part.choice], taken)
                for body in part.bodies.values():
                    self._give_variables(body, set(taken))
            elif isinstance(part, Calls):
                _give_variable(part.subject, taken)
                for parts_of_call in part.bodies.values():
                    self._give_variables(parts_of_call, set(taken))
            elif not isinstance(part, str):
                value = part.subject
                _give_variable(value, taken)
                if value.length:
                    value.length.name = f"{value.name}.length" if self.signature else f"|{value.name}|"
                    value.length.variable = f"len({value.variable})"
                if isinstance(part, Loop):
                    self._give_variables(part.body, set(taken))
                else:
                    in_row = set(_KEYWORDS_OF_ROWS)
                    for column in part.columns:
                        _give_variable(column, in_row)

    def widenings(self) -> list[Assumption]:
        """Return what holds in the samples, but is dropped in the second stage of the search.

        That includes an order or distinctness of items whose range is stated, since such limits would mention it.
        """
        ranges = [assumption for value in self.values for assumption in value.widenings()]
        return ranges + [
            Assumption(promise_words(read, value, key), value, key)
            for read in reads(self.parts)
            for value, key in promises_of(read)
            if not (value.promises[key].stated or value.promises[key].firm)
            and (self.has_statement or key in ("distinct", "order"))
            and all(each.low.is_known and each.high.is_known for each in read.columns or read.ranged)
        ]

    @property
    def wide(self) -> frozenset[tuple[object, str]]:
        """Return the widenings of the second stage."""
        return frozenset((each.owner, each.what) for each in self.widenings())

    @property
    def bold(self) -> frozenset[tuple[object, str]]:
        """Return the widest setting, whose only promises are stated ones and those that drawing rarely meets."""
        promises = [(value, key) for read in reads(self.parts) for value, key in promises_of(read)]
        weak = [(v, key) for v, key in promises if not (v.promises[key].stated or v.promises[key].firm)]
        return self.wide | {BOLD, *weak, *((value, f"{side} tie") for value in self.values for side in ("low", "high"))}

    def assumed(self, widened: Widened) -> list[str]:
        """Describe what no input goes beyond, although the statement does not say it."""
        # With no statement, a flag is how the user states a limit.
        only_narrowed = not (self.has_statement or self.has_limits)
        lines = [line for value in self.values for line in (*value.flag_limits(only_narrowed), *value.kept(widened))]
        for read in reads(self.parts):
            lines += [
                promise_words(read, value, key)
                for value, key in shown_promises(read)
                if (value, key) not in widened and not value.promises[key].stated
            ]
            if is_tree(read, widened) and not read.subject.promises["connected"].stated:
                lines.append(f"{read.subject.name} form a tree")
        lines += self.gaps
        if self.tests and not self.tests.high.stated:
            lines.append(f"an input has at most {self.tests.high.wide} tests")
        totals = self._totals().items()
        lines += [f"the sum of {key[0].name} is at most {limit:,}" for key, limit in totals if key not in self.totals]
        return lines + [f"{each.words} (your --assume)" for each in self.requirements]

    def narrowed(self) -> list[str]:
        """Describe the limits that come from flags and are narrower than the statement's. They are in `assumed` too."""
        return [line for value in self.values for line in value.flag_limits(only_narrowed=True)]

    def plain_lines(self) -> list[str]:
        """Describe the guess in words, a line for each value."""
        lines = list(summary(self.parts, self.wide, self.has_limits))
        if self.tests:
            limit = f", {range_words(self.tests, [(self.tests, 'high')], True)}" if self.tests.high.stated else ""
            lines = [f"the number of tests{limit}, and for each:", *(f"  {line}" for line in lines)]
        for key, total in self.totals.items():
            lines.append(f"the sum of {'×'.join(value.name for value in key)}: at most {total:,} in an input (stated)")
        lines += [f"the answer {sign} {spelled(number, True)} (stated)" for sign, number in self.answer_bounds]
        return lines + [f"{each.words} (your --assume)" for each in self.requirements]

    def _totals(self) -> dict[tuple[Value, ...], int]:
        """Return the limits on sums over all tests. A large size with none stated gets its limit for one test."""
        summed = {value for key in self.totals for value in key}
        large = [v for v in subjects(self.parts) if self.tests and v.is_size and v.high.wide > 1000 and v not in summed]
        return {**self.totals, **{(value,): int(value.high.wide) for value in large}}

    def returned(self) -> list[str]:
        """Return the variables that its `read` returns."""
        if not self.signature:
            return [value.variable for value in subjects(self.parts)]
        variables = {value.name: value.variable for value in subjects(self.parts)}
        calls = [self.calls.subject.variable] if self.calls else []
        return [*(variables[name] for name in self.signature.names), *calls]

    def source(self, widened: Widened) -> str:
        """Write the guess as a problem file."""
        settings = [f"SIGNATURE = {str(self.signature)!r}"] if self.signature else []
        if self.tests and self.tests.high.wide > 1:
            settings.append(f"TESTS = {spelled(self.tests.high.wide)}")
        if totals := self._totals():
            pairs = (f"{'*'.join(value.name for value in key)!r}: {spelled(limit)}" for key, limit in totals.items())
            settings.append(f"TOTAL = {{{', '.join(pairs)}}}")
        required = [each.python for each in self.requirements if each.python]
        body = [*code_lines(self.parts, widened), *required, f"return {', '.join(self.returned())}"]
        called = [name for name in MATHEMATICS if re.search(rf"(?<![\w.]){name}\(", "\n".join(body))]
        imports = f"from math import {', '.join(called)}" if called else ""
        heading = "\n\n".join(filter(None, [imports, "\n".join(settings)]))
        function = "\n".join(["def read(inp):", *(f"    {line}" for line in body), ""])
        return f"{heading}\n\n\n{function}" if heading else function

    def description(self, widened: Widened) -> Description:
        """Run the guess's source, so that what is searched is exactly what `init` writes."""
        names: dict[str, Any] = {}
        exec(self.source(widened), names)
        return Description(names["read"], self._guard, names.get("TOTAL"))

    @contextmanager
    def _guard(self, _seconds: float) -> Iterator[None]:
        try:
            yield
        except (TypeError, ValueError, AttributeError, NameError, RecursionError) as error:
            if not self.requirements:
                raise
            raise InputError(f"an --assume cannot be worked out: {error}") from None

    def as_one_test(self) -> "Guess":
        """Return the guess with its tests as turns of a loop, for an input that must be taken whole."""
        if not self.tests:
            return self
        loop = Loop(Value([]), Count("{}", (self.tests,)), [NEWLINE, *self.parts])
        return Guess([Read("int", self.tests), loop], None, self.samples)


def _give_variable(value: Value, taken: set[str]) -> None:
    value.variable = "_".join(re.findall(r"[A-Za-z0-9]+", value.name)) or "value"
    while value.variable in taken or keyword.iskeyword(value.variable) or value.variable[0].isdigit():
        value.variable = f"the_{value.variable}"
    taken.add(value.variable)
