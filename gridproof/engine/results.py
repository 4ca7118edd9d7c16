"""What a search returns."""

from collections.abc import Mapping
from dataclasses import dataclass

from gridproof.core.answers import Answer
from gridproof.core.geometry import Board, Cell, Shape


@dataclass(frozen=True, kw_only=True)
class Failure:
    """One run that went wrong."""

    verdict: str  # WA, RE, TLE, MLE or OLE
    who: str
    boards: tuple[Board, ...]  # The whole input of the run.
    index: int  # Which of them failed. After a crash, a guess.
    reason: str
    cells: tuple[Cell, ...] = ()
    answered: bool = False
    answer: Answer = None
    output: str = ""
    stderr: str = ""
    others: tuple[tuple[str, str], ...] = ()  # Other engines that failed on the board, and why.

    @property
    def board(self) -> Board:
        return self.boards[self.index]


@dataclass(frozen=True, kw_only=True)
class Finding(Failure):
    """A failure that has been run again and shrunk."""

    expected: tuple[Answer, ...]  # A right answer for each board. Empty if the solvers found none in time.
    found_at: Shape
    smallest: bool  # Every simpler board was run, and passed.
    reruns: int
    recurrences: int

    @property
    def flaky(self) -> bool:
        return self.recurrences < self.reruns

    @property
    def leaks_state(self) -> bool:
        """The board passes alone and fails after the earlier ones."""
        return len(self.boards) > 1 and self.verdict != "TLE" and self.reruns > 0 and not self.flaky


@dataclass(frozen=True)
class Share:
    """The boards of one kind that passed, and those left undecided."""

    passed: int
    undecided: int
    engines: tuple[str, ...]
    mix: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Result:
    """The evidence on one problem."""

    problem: str
    seed: int
    finding: Finding | None
    exhausted_cells: int  # Every board of up to this many cells passed.
    shares: Mapping[str, Share]  # By kind of board: saved, small, medium, derived or large.
    max_size: Shape
    largest: Shape
    runs: int
    slowest_run: float
    peak_megabytes: float
    borderline: int  # Time-outs that passed when run again alone.
    seconds: float
    interrupted: bool

    @property
    def passed(self) -> int:
        return sum(share.passed for share in self.shares.values())

    @property
    def sampled(self) -> int:
        return sum(share.passed for kind, share in self.shares.items() if kind not in ("small", "saved"))

    @property
    def undecided(self) -> int:
        return sum(share.undecided for share in self.shares.values())

    @property
    def verdict(self) -> str:
        if self.finding:
            return self.finding.verdict
        return "passed" if self.passed and not self.interrupted else "undecided"
