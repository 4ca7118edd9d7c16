"""The parts of a guess. Each is written both as code for a `read` function and in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gridproof.inputs.guessing.counts import Count
from gridproof.inputs.guessing.values import Value, Widened, shortened

NEWLINE, BLANK_LINE = "inp.newline()", "inp.blank_line()"
_NOUNS = {
    "ints": "{0} integers",
    "decimals": "{0} decimals",
    "parents": "each vertex's parent in a tree of {0}",
    "binary_tree": "a binary tree of {0} nodes",
    "grid": "{0} rows of {1} symbols",
    "int_grid": "{0} rows of {1} integers",
    "rows": "{0} rows",
    "tree": "the edges of a tree of {0} vertices",
    "graph": "{1} edges of a graph of {0} vertices",
}


@dataclass(eq=False)
class Read:
    """One call of a method of `inp`."""

    method: str
    subject: Value  # It has the name. Unless there are `columns`, it has the range too.
    lengths: Sequence[Count] = ()
    columns: Sequence[Value] = ()  # Of rows, or of edges, of which only a third column has a range.
    options: dict[str, object] = field(default_factory=dict)
    invariants: dict[str, object] = field(default_factory=dict)  # Options that hold in all the samples.
    stated: set[str] = field(default_factory=set)  # The invariants that the user confirmed.

    @property
    def ranged(self) -> Sequence[Value]:
        """The values whose ranges or symbols it writes."""
        if self.method in ("tree", "graph"):
            return self.columns[2:]
        own = [self.subject.length] if isinstance(self.subject.length, Value) else []
        return [] if self.method == "parents" else self.columns or [*own, self.subject]

    def code(self, widened: Widened) -> str:
        value = self.subject
        arguments = [repr(value.name), *(length.written(lambda each: each.variable) for length in self.lengths)]
        if isinstance(value.length, Value):
            arguments.append("({}, {})".format(*value.length.bounds(widened)))
        if value.options or value.symbols:
            arguments.append(repr(list(value.options) or value.alphabet(widened)))
        elif self.columns:
            names = [each.variable for each in self.columns] if self.method == "rows" else ["weights"]
            arguments += [
                "{}=({}, {})".format(n, *each.bounds(widened)) for n, each in zip(names, self.ranged, strict=False)
            ]
        elif self.ranged:
            arguments += [*value.bounds(widened), *([str(value.places)] if value.places else [])]
        kept = {key: each for key, each in self.invariants.items() if (self, key) not in widened}
        arguments += [f"{key}={self._option(each)!r}" for key, each in {**self.options, **kept}.items()]
        return f"{value.variable} = inp.{self.method}({', '.join(arguments)})"

    def _option(self, option: object) -> object:
        """The columns that are in order are named last, so they are held as values."""
        return f"{option[0].variable} {option[1]} {option[2].variable}" if isinstance(option, tuple) else option

    def invariant_words(self, key: str) -> str:
        name, option = self.subject.name, self.invariants[key]
        if isinstance(option, tuple):
            return f"{option[0].name} {option[1]} {option[2].name}"
        return {
            "distinct": f"{name} has no repeats",
            "order": f"{name} is in {option} order",
            "once": f"{name} has exactly one each of {option!r}",
            "search": f"{name} is a search tree",
            "connected": f"{name} join all the vertices",
            "acyclic": f"{name} form no directed cycle",
            "ordered": f"{name} have the lower vertex first",
        }[key]

    def words(self, widened: Widened) -> str:
        lengths = [length.written(lambda each: each.name) for length in self.lengths]
        noun = _NOUNS.get(self.method, "a word of {0} symbols" if lengths else "").format(*lengths)
        ranges = [f"{'' if each is self.subject else f'{each.name} '}{_range(each, widened)}" for each in self.ranged]
        facts = [self.invariant_words(key).removeprefix(f"{self.subject.name} ") for key in self.invariants]
        return f"{self.subject.name}: {'; '.join(filter(None, [noun, *ranges, *facts]))}"


@dataclass(eq=False)
class Loop:
    subject: Value
    count: Count
    body: "Sequence[Part]"


@dataclass(eq=False)
class Cases:
    choice: Read
    bodies: "dict[str | int, Sequence[Read]]"


Part: TypeAlias = Read | Loop | Cases | str


def reads(parts: Sequence[Part]) -> Iterator[Read]:
    for part in parts:
        if isinstance(part, Read):
            yield part
        elif isinstance(part, Loop):
            yield from reads(part.body)
        elif isinstance(part, Cases):
            yield from [part.choice, *(read for body in part.bodies.values() for read in body)]


def subjects(parts: Sequence[Part]) -> list[Value]:
    """What these parts leave in variables."""
    return [part.subject for part in parts if isinstance(part, Read | Loop)]


def code_lines(parts: Sequence[Part], widened: Widened, collector: str = "") -> Iterator[str]:
    """Within a loop, what is read is added to the list `collector`."""
    for part in parts:
        if isinstance(part, Loop):
            yield f"{part.subject.variable} = []"
            yield f"for _ in range({part.count.written(lambda each: each.variable)}):"
            yield from (f"    {line}" for line in code_lines(part.body, widened, part.subject.variable))
        elif isinstance(part, Cases):
            yield part.choice.code(widened)
            for option, body in part.bodies.items():
                yield f"if {part.choice.subject.variable} == {option!r}:"
                yield from (f"    {read.code(widened)}" for read in body)
                yield f"    {_collected(collector, [part.choice.subject, *subjects(body)], always_tuple=True)}"
        else:
            yield part if isinstance(part, str) else part.code(widened)
    # A size in a loop is only the length of the list after it.
    if collector and (values := [each for each in subjects(parts) if not each.is_size]):
        yield _collected(collector, values)


def _collected(collector: str, values: Sequence[Value], always_tuple: bool = False) -> str:
    names = ", ".join(value.variable for value in values)
    return f"{collector}.append({f'({names})' if values[1:] else f'({names},)' if always_tuple else names})"


def plain_lines(parts: Sequence[Part], widened: Widened) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Read):
            yield part.words(widened)
        elif isinstance(part, Loop):
            yield f"{part.count.written(lambda each: each.name)} times:"
            yield from (f"  {line}" for line in plain_lines(part.body, widened))
        elif isinstance(part, Cases):
            for option, body in part.bodies.items():
                yield ", then ".join([f"the word {option}", *(read.words(widened) for read in body)])


def _range(value: Value, widened: Widened) -> str:
    if value.options:
        return f"one of {' '.join(map(str, value.options))}"
    if value.symbols:
        narrow, wide = (f"over {shortened(value.alphabet(each))}" for each in ((), widened))
    else:
        narrow, wide = (" to ".join(dict.fromkeys(value.bounds(each, True))) for each in ((), widened))
    return narrow if narrow == wide else f"{narrow}, then {wide.removeprefix('over ')}"
