"""What a search returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple

from gridproof.core.answers import Answer
from gridproof.core.geometry import Cell
from gridproof.core.inputs import Extent, T
from gridproof.core.subject import Account
from gridproof.core.verdicts import Verdict


class Unsure(Enum):
    """What a doubt is about."""

    RULE = auto()  # A stated rule was not applied, so the input may break it.
    INPUT = auto()  # Nothing but samples says which inputs are legal.
    READING = auto()  # Another reading of the statement does not allow the input.
    REFERENCE = auto()  # The reference fails on the input too.
    DRAFT = auto()  # The oracle was drafted.
    ANSWER = auto()
    ROUNDING = auto()
    TIME = auto()
    MEMORY = auto()
    OUTPUT = auto()
    MACHINE = auto()  # The sandbox or this machine's stack may be the cause.


class Doubt(NamedTuple):
    """One reason why a failure is only a suspect."""

    about: Unsure
    text: str


@dataclass(frozen=True, kw_only=True)
class Failure(Generic[T]):
    """One run that went wrong."""

    verdict: Verdict
    who: str
    tests: tuple[T, ...]  # The whole input of the run.
    index: int  # Which of them failed. After a crash, or if `joint`, a guess.
    reason: str
    cells: tuple[Cell, ...] = ()
    oracle: str = ""  # The one that rejected `answer`. Empty if there was no answer to judge.
    answer: Answer = None
    joint: bool = False  # `answer` is the output for all the tests.
    hint: str = ""
    output: str = ""
    stderr: str = ""
    others: tuple[tuple[str, str], ...] = ()  # Other solvers that failed on the test, and why.
    sanitized: bool = False  # It was the build with sanitizers that failed.
    hard_case: str = ""  # The one on which it first showed.
    excuse: str = ""  # How this machine or the sandbox may have caused it.
    overflowed_stack: bool = False
    is_deadlock: bool = False  # It waited for ever, which no time limit would allow.
    may_be_rounding: bool = False  # The numbers that differ are close.
    is_about_no: bool = False
    is_by_check: bool = False

    @property
    def test(self) -> T:
        return self.tests[self.index]


@dataclass(frozen=True, kw_only=True)
class Finding(Failure[T]):
    """A failure that has been run again and shrunk."""

    doubts: tuple[Doubt, ...]  # With any, it is a suspect, and `verdict` is what it would otherwise be.
    input: str  # In the judge's format.
    expected: tuple[Answer, ...]  # A right answer for each test. Empty if no oracle found one in time.
    found_at: Extent  # Its sizes before shrinking.
    beyond: tuple[str, ...]  # What holds in all the samples, and not here.
    passes_alone: bool  # Of a sequence's failing test. False if it could not be judged alone.
    smallest: bool  # Every simpler test was run, and passed.
    reruns: int  # How often the final input was run again.
    recurrences: int  # How many of those runs failed.
    crashes_on_all: int = 0  # If it crashed on every input that it was given, how many those were.
    nearest: str = ""  # If the input may be illegal: the failing one that is most like a sample.
    cause: str = ""  # The likely one, if the evidence shows it.
    generated: str = ""  # The user's generator's own failing input, if shrinking may have left what it would print.

    @property
    def standing(self) -> Verdict:
        """Its verdict if it is certain, and otherwise `suspect`."""
        return Verdict.SUSPECT if self.doubts else self.verdict

    @property
    def board(self) -> T:
        return self.test

    @property
    def boards(self) -> tuple[T, ...]:
        return self.tests

    @property
    def flaky(self) -> bool:
        return self.recurrences < self.reruns

    @property
    def leaks_state(self) -> bool:
        """Whether the test passes alone and fails after the earlier ones."""
        return (
            len(self.tests) > 1
            and self.passes_alone
            and self.verdict != Verdict.TLE
            and self.reruns > 0
            and not self.flaky
        )


@dataclass(frozen=True)
class HardCase:
    """One test at the limits that a solution ran without a crash or a time-out."""

    name: str
    extent: Extent
    judged: bool  # An oracle accepted the answer.
    sanitized: bool = False


@dataclass(frozen=True)
class Share:
    """What became of the tests of one category."""

    passed: int
    undecided: int
    engines: tuple[str, ...]  # The solvers that answered them.
    mix: Mapping[str, int]  # How many had each sort of answer.
    oracles: Mapping[str, int]  # How many each judged.


@dataclass
class Counts:
    """The counters of a search. Each is added up over the workers, and is a key of the JSON under its own name."""

    runs: int = 0
    repeats: int = 0  # Tests that passed, and had passed before.
    warm: int = 0  # Tests that passed in warm runs.
    sanitized: int = 0  # Tests that were also run under the sanitizers.
    traced: int = 0  # Tests that were run with their lines traced.
    illegal: int = 0  # Undecided tests on which the solution and the reference both failed.
    excused: int = 0  # Tests beyond guessed limits that were too much for the solution, or were skipped as such.
    unfinished: int = 0  # Tests that a model was asked to settle, and did not.
    borderline: int = 0  # Time-outs that passed when run again alone.

    def add(self, other: "Counts") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)


@dataclass(frozen=True, kw_only=True)
class Result(Generic[T]):
    """All that one search showed: a finding, or the evidence that there is none."""

    problem: str
    seed: int
    finding: Finding[T] | None
    seconds: float
    failed_at: float | None = None  # The monotonic time of the first failure.
    interrupted: bool

    exhausted_cells: int  # Every test up to this level passed. For boards, the level is the area.
    whole: bool  # Every legal test was run, and passed.
    shares: Mapping[str, Share]  # By category: saved, small, medium, derived, edges, guided, larger, large.
    counts: Counts
    max_size: Extent
    largest: Extent  # Of the tests that passed.
    largest_run: Extent  # Of those and the undecided ones.
    hard_cases: Sequence[HardCase]
    hard_cases_left: int  # Those for which there was no time.

    doubt: str  # Why the smallest undecided test was not judged.
    suspicious_input: str  # That test as text, if it was guessed and the reference crashed on it.
    shortfall: str  # Why too little was judged for a pass, if it was.
    slowest_run: float
    peak_megabytes: float
    account: Account  # What tracing and watching showed of the solution's source.
    notes: Sequence[str]

    @property
    def passed(self) -> int:
        return sum(share.passed for share in self.shares.values())

    @property
    def different(self) -> int:
        """How many tests passed, if one that came up again counts once."""
        return self.passed - self.counts.repeats

    @property
    def sampled(self) -> int:
        return sum(share.passed for category, share in self.shares.items() if category not in ("small", "saved"))

    @property
    def undecided(self) -> int:
        return sum(share.undecided for share in self.shares.values())

    @property
    def verdict(self) -> Verdict:
        """Passed means that nothing failed or was cut short, and that enough tests, and most of them, were judged."""
        if self.finding:
            return self.finding.standing
        settled = self.passed > self.undecided and not (self.counts.unfinished or self.interrupted or self.shortfall)
        return Verdict.PASSED if settled else Verdict.UNDECIDED
