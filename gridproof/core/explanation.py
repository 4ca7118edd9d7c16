"""What explaining returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gridproof.core.answers import Answer
from gridproof.core.geometry import Board, Cell


@dataclass(frozen=True)
class Step:
    text: str
    cell: Cell | None = None  # Where the rule that it uses is.
    depth: int = 0  # How many cases it lies within.


@dataclass(frozen=True, kw_only=True)
class Repair:
    edits: Mapping[Cell, str] | None  # None if no repair was found.
    lower_bound: int | None  # No repair has fewer edits. None if there is no repair at all.
    board: Board | None = None
    answer: Answer = None  # For the repaired board, judged.

    @property
    def fewest(self) -> bool:
        return self.edits is not None and len(self.edits) == self.lower_bound


@dataclass(frozen=True, kw_only=True)
class Explanation:
    board: Board  # Empty if the input has none.
    feasible: bool | None  # None if the solvers reached their limit.
    summary: str
    answer: Answer = None
    steps: tuple[Step, ...] = ()

    conflicts: tuple[tuple[Cell, ...], ...] = ()  # They share no rule. The steps tell the first.
    counted_all: bool = True  # The search for more of them ran to its end.
    minimal: bool = False  # Without any one rule of the first, the rest can be satisfied.
    shortest: bool = False  # No conflict has fewer rules.
    solvers: tuple[str, ...] = ()  # Those that find the first unsatisfiable.
    repair: Repair | None = None

    # For a board with an answer: cells worth a look, what they are, and the same as data.
    highlighted: tuple[Cell, ...] = ()
    highlight_meaning: str = ""
    details: Mapping[str, object] = field(default_factory=dict)

    @property
    def core(self) -> tuple[Cell, ...]:
        return self.conflicts[0] if self.conflicts else ()
