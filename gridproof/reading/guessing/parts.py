"""The parts of a guess: values that are read, loops, and lines of several types."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeAlias

from gridproof.inputs.leetcode import Call
from gridproof.reading.guessing.layout import Count
from gridproof.reading.guessing.values import Code, Value

NEWLINE, BLANK_LINE = "inp.newline()", "inp.blank_line()"
GRIDS = ("grid", "int_grid")


@dataclass(eq=False)
class Read:
    """One call of a method of `inp`."""

    method: str
    subject: Value  # It has the name and the promises. Unless there are `columns`, it has the range too.
    lengths: Sequence[Count] = ()
    columns: Sequence[Value] = ()
    options: dict[str, object] = field(default_factory=dict)
    vertices: Count | None = None  # The number of vertices, if its rows are the edges of a graph.
    first: int = 1  # The lowest vertex.
    rules: list[Code] = field(default_factory=list)  # The functions to pass as `where`.
    afterwards: list[str] = field(default_factory=list)  # Lines of code that follow the call.

    def __post_init__(self) -> None:
        self.samples = cache(self._samples)

    @property
    def ranged(self) -> Sequence[Value]:
        """Return the values whose ranges or symbols the call gives."""
        if self.columns:
            return self.columns[2:] if self.vertices else self.columns
        return [] if self.method == "parents" else [*filter(None, [self.subject.length]), self.subject]

    @property
    def dimensions(self) -> int:
        """Return how many indexes pick one number or symbol of it."""
        if self.method in GRIDS:
            return 2
        return 0 if self.method in ("int", "decimal", "choice") else 1

    def _samples(self) -> dict[tuple[int, ...], Any]:
        """Return its value in each turn of the samples. A grid's rows are joined into one."""
        found: dict[tuple[int, ...], Any] = {}
        if self.columns:
            for row in zip(*(column.observed for column in self.columns), strict=True):
                found.setdefault(row[0].turn[:-1], []).append(tuple(int(each.words[0]) for each in row))
            return found
        value = self.subject
        for each in value.observed:
            items: Any = each.words
            if self.method != "choice":
                number = float if value.places else int
                items = "".join(items) if value.symbols else list(map(number, items))
            if self.method in GRIDS:
                found[each.turn[:-1]] = found.get(each.turn[:-1], items[:0]) + items
            else:
                found[each.turn] = items if self.dimensions else items[0]
        return found


@dataclass(eq=False)
class Loop:
    """Parts that are read `count` times."""

    subject: Value  # The list of what is read in it.
    count: Count
    body: "Sequence[Part]"
    end: str | None = None  # If its count is not written: the line after its last turn, or nothing.
    index: str = "_"
    before: list[str] = field(default_factory=list)  # Lines of code that precede the loop.


@dataclass(eq=False)
class Alternatives:
    """A line of several types: the first word, and the reads that follow each of its options."""

    choice: Read
    bodies: "dict[str | int, Sequence[Read]]"


@dataclass
class Precondition:
    """A rule on the calls of a class. Its guards and effects are code, by the method that they belong to."""

    words: str
    guards: dict[str, str]
    effects: dict[str, str] = field(default_factory=dict)
    start: str = ""  # Sets up its state.


@dataclass(eq=False)
class Calls:
    """The calls on one object."""

    subject: Value  # Their list. Its range is that of their number.
    bodies: "dict[str, Sequence[Part]]"  # By method.
    samples: Sequence[Sequence[Call]]
    parameters: dict[str, Sequence[str]]
    preconditions: list[Precondition] = field(default_factory=list)

    def arguments(self, method: str) -> dict[str, Value]:
        """Return a method's arguments by name, in the order of its parameters."""
        values = {value.name: value for value in subjects(self.bodies[method])}
        return {name: values[name] for name in self.parameters[method]}


Part: TypeAlias = Read | Loop | Alternatives | Calls | str


def scoped(parts: Sequence[Part], scope: tuple[object, ...] = ()) -> Iterator[tuple[Read, tuple[object, ...]]]:
    """Yield each read in order, with the loops and the type of line that it is in."""
    for part in parts:
        if isinstance(part, Read):
            yield part, scope
        elif isinstance(part, Loop):
            yield from scoped(part.body, (*scope, part))
        elif isinstance(part, Alternatives):
            yield part.choice, scope
            for option, body in part.bodies.items():
                yield from scoped(body, (*scope, option))
        elif isinstance(part, Calls):
            for method, parts_of_call in part.bodies.items():
                yield from scoped(parts_of_call, (*scope, method))


def reads(parts: Sequence[Part]) -> Iterator[Read]:
    return (read for read, _ in scoped(parts))


def loops(parts: Sequence[Part]) -> Iterator[Loop]:
    for part in parts:
        if isinstance(part, Loop):
            yield from (part, *loops(part.body))


def kept_in_a_turn(body: Sequence[Part]) -> list[Value]:
    """Return the values that a loop keeps from each turn. A size there is only the length of the list after it."""
    return [each for each in subjects(body) if not each.is_size]


def subjects(parts: Sequence[Part]) -> list[Value]:
    """Return the values that these parts leave in variables."""
    return [part.subject for part in parts if isinstance(part, Read | Loop | Calls)]
