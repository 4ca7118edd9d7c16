"""A whole guess: its names, its assumptions, and the problem file that says it."""

import keyword
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from gridproof.core.signature import Signature
from gridproof.inputs.described.description import Description
from gridproof.inputs.guessing.counts import Count
from gridproof.inputs.guessing.parts import NEWLINE, Loop, Part, Read, code_lines, plain_lines, reads, subjects
from gridproof.inputs.guessing.values import BOLD, Assumption, Value, Widened, spelled

_WIDE_TESTS = 50
_NAMES = {"size": "nmqp", "int": "kxyzw", "string": "suv", "list": "abcdef", "column": "xyzwuv", "ordered": "lr"}
_NOUNS = {"grid": "grid", "int_grid": "grid", "rows": "rows", "tree": "edges", "graph": "edges", "parents": "parents"}
_TAKEN = {"inp", "range", "min", "max", "ordered", "distinct", "such_that", "_"}


@dataclass
class Guess:
    parts: list[Part]
    tests: Value | None  # Their number, if an input holds several.
    samples: int
    signature: Signature | None = None
    totals: dict[tuple[Value, ...], int] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)  # Lines of the limits that are not kept to in full.

    def __post_init__(self) -> None:
        if self.tests:
            self.tests.high.wide = max(self.tests.high.seen, _WIDE_TESTS)

    @property
    def values(self) -> list[Value]:
        """All that have a range or symbols."""
        return list(dict.fromkeys(value for read in reads(self.parts) for value in read.ranged))

    def name_values(self) -> None:
        """Those that the signature or the limits have not named."""
        everything = list(self._named(self.parts))
        taken = {"t" if self.tests else "", *(value.name for value, _ in everything)}
        for value, names in everything:
            numbered = (f"{names[0]}{number}" for number in count(2))
            value.name = value.name or next(name for name in chain(names, numbered) if name not in taken)
            taken.add(value.name)
            if isinstance(value.length, Value):
                value.length.name = f"{value.name}.length" if self.signature else f"|{value.name}|"
        variables = set(_TAKEN)
        for value, _ in everything:
            value.variable = "_".join(re.findall(r"[A-Za-z0-9]+", value.name)) or "value"
            while value.variable in variables or keyword.iskeyword(value.variable) or value.variable[0].isdigit():
                value.variable = f"the_{value.variable}"
            variables.add(value.variable)

    def _named(self, parts: Sequence[Part]) -> Iterator[tuple[Value, list[str]]]:
        for part in parts:
            if isinstance(part, Loop):
                yield part.subject, ["items"]
                yield from self._named(part.body)
            for read in reads([part]) if not isinstance(part, Loop) else ():
                kind = (
                    "size"
                    if read.subject.is_size
                    else read.method
                    if read.method in _NAMES
                    else "list"
                    if read.lengths
                    else "int"
                )
                yield (
                    read.subject,
                    [_NOUNS[read.method]]
                    if read.method in _NOUNS
                    else ["kind"]
                    if read.subject.options
                    else list(_NAMES[kind]),
                )
                pair = read.invariants.get("ordered")
                for column in read.columns:
                    yield column, list(_NAMES["ordered" if isinstance(pair, tuple) and column in pair else "column"])

    def widenings(self) -> list[Assumption]:
        """What the second stage goes beyond. Limits that give an array's range would say if it were sorted."""
        ranges = [assumption for value in self.values for assumption in value.widenings()]
        return ranges + [
            Assumption(read.invariant_words(key), read, key)
            for read in reads(self.parts)
            for key in read.invariants
            if key in ("distinct", "order")
            and key not in read.stated
            and all(v.low.stated and v.high.stated for v in read.ranged)
        ]

    @property
    def wide(self) -> frozenset[tuple[object, str]]:
        return frozenset((each.owner, each.what) for each in self.widenings())

    @property
    def bold(self) -> frozenset[tuple[object, str]]:
        """With no invariant but those that were stated."""
        options = [(read, key) for read in reads(self.parts) for key in read.invariants if key not in read.stated]
        ends = [(value, side, end) for value in self.values for side, end in (("low", value.low), ("high", value.high))]
        return self.wide | {BOLD, *options, *((value, f"{side} tie") for value, side, end in ends if not end.stated)}

    def assumed(self, widened: Widened) -> list[str]:
        """What no input goes beyond, and the user has not stated."""
        lines = [line for value in self.values for line in value.kept(widened)]
        for read in reads(self.parts):
            lines += [
                read.invariant_words(key)
                for key in read.invariants
                if (read, key) not in widened and key not in read.stated
            ]
            if "once" in read.options:
                lines.append(f"{read.subject.name} has exactly one each of {read.options['once']!r}")
            if read.method == "tree" or (read.method == "graph" and "parallel" not in read.options):
                lines.append(
                    f"{read.subject.name} {'form a tree' if read.method == 'tree' else 'have no loops or repeats'}"
                )
        if self.tests and not self.tests.high.stated:
            lines.append(f"an input has at most {self.tests.high.wide} tests")
        totals = self._totals().items()
        return lines + [
            f"the sum of {key[0].name} is at most {limit:,}" for key, limit in totals if key not in self.totals
        ]

    def plain_lines(self) -> list[str]:
        lines = list(plain_lines(self.parts, self.wide))
        if self.tests:
            lines = ["the number of tests, and for each:", *(f"  {line}" for line in lines)]
        return lines + [
            f"{'×'.join(value.name for value in key)}: at most {limit:,} in an input"
            for key, limit in self.totals.items()
        ]

    def _totals(self) -> dict[tuple[Value, ...], int]:
        """Where tests may be large, their total is nearly always limited as one test is."""
        summed = {value for key in self.totals for value in key}
        large = [v for v in subjects(self.parts) if self.tests and v.is_size and v.high.wide > 1000 and v not in summed]
        return {**self.totals, **{(value,): value.high.wide for value in large}}

    def source(self, widened: Widened) -> str:
        settings = [f"SIGNATURE = {str(self.signature)!r}"] if self.signature else []
        if self.tests and self.tests.high.wide > 1:
            settings.append(f"TESTS = {spelled(self.tests.high.wide, False)}")
        if totals := self._totals():
            pairs = (
                f"{'*'.join(value.name for value in key)!r}: {spelled(limit, False)}" for key, limit in totals.items()
            )
            settings.append(f"TOTAL = {{{', '.join(pairs)}}}")
        variables = {value.name: value.variable for value in subjects(self.parts)}
        returned = [variables[name] for name in (self.signature.names if self.signature else variables)]
        body = [*code_lines(self.parts, widened), f"return {', '.join(returned)}"]
        return "\n".join(
            [*settings, *(["", ""] if settings else []), "def read(inp):", *(f"    {line}" for line in body), ""]
        )

    def description(self, widened: Widened) -> Description:
        """What is searched is exactly what `init` writes."""
        names: dict[str, Any] = {}
        exec(self.source(widened), names)
        return Description(names["read"], lambda _: nullcontext(), names.get("TOTAL"))

    def as_one_test(self) -> "Guess":
        """With the tests as turns of a loop, for an input that must be taken whole."""
        if not self.tests:
            return self
        loop = Loop(Value([]), Count("{}", (self.tests,)), [NEWLINE, *self.parts])
        return Guess([Read("int", self.tests), loop], None, self.samples)
