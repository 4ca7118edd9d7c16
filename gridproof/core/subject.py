"""What the search asks of a solution under test."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from gridproof.core.inputs import T
from gridproof.core.problem import Attempt
from gridproof.core.verdicts import Fault


class Accepted(int):
    """The answer of a solution whose dialogue the interactor accepted: how many lines it sent.

    A search steers towards extreme answers, and so towards the limit on queries.
    """


@dataclass(frozen=True)
class Reply:
    """What one run of a solution gave: its answers from the first test on, and how it ended."""

    who: str
    answers: Sequence[Attempt]
    crash: Fault | None = None
    joint: bool = False  # The first answer is the output for all the tests, since it cannot be split.
    output: str = ""
    stderr: str = ""
    seconds: float = 0  # Of the slowest run.
    megabytes: float = 0
    note: str = ""  # How it differed from a run on the judge.
    hint: str = ""  # What may explain a wrong answer.
    runs: int = 1
    warm: bool = False
    traced: bool = False  # Whether the lines that it reached were noted.


class Account(NamedTuple):
    """What is known of a solution once it has been run."""

    run_with: str = ""
    unreached_lines: Sequence[int] | None = None  # None if it was not traced.
    notes: Sequence[str] = ()
    watched: int = 0  # Tests that were run with its comparisons watched.
    one_way_lines: Sequence[int] | None = None  # Those with a condition that always went the same way, in those tests.


class Observation(NamedTuple):
    """What a solution did on one test."""

    branches: Collection[Hashable]  # Each that it took, with roughly how often.
    operands: Collection[tuple[int, int]]  # Some of the pairs of integers that it compared.


# Runs tests without judging them. It may leave out the later ones, and gives None if it will never work.
Watch = Callable[[Sequence[T]], Sequence[Observation] | None]


@dataclass
class Trust:
    """A record of whether warm runs suit a program. A few odd ones among many may be the machine's doing."""

    passed: int = 0
    refuted: int = 0  # Failures that a cold run did not repeat.

    @property
    def holds(self) -> bool:
        return self.refuted < 2 + self.passed / 1000


class Subject(ABC, Generic[T]):
    """The solution under test: a program, a function, or the solvers of a cross-check."""

    batch = 1  # The most tests in one run.
    costly_start = True  # Whether a run of many small tests costs little more than a run of one.
    independent = False  # Whether the tests of a run are separate calls, rather than one input.
    has_sanitizers = False  # Whether `inspected` gives a build with them.
    language = ""  # The name of its language, if that is known.
    is_the_oracles = False  # It is the problem's own solvers, so running it is part of judging.
    sanitized = False  # Whether it is a build with sanitizers.

    def share(self, test: T) -> float:
        """Return how much of one run's room the test takes, from 0 to 1."""
        return 0

    @abstractmethod
    def run(self, tests: Sequence[T]) -> list[Reply]:
        """Run it once on these tests. There is one reply, unless it stands for several solvers."""

    def warmed(self) -> "Subject[T]":
        """Return the same solution, started in a quicker way than the judge's. It is closed with this one."""
        return self

    def warm_up(self) -> None:
        """Begin to start its warm form, without waiting for that."""
        return

    def inspected(self, wait: bool) -> "Subject[T] | None":
        """Return the same solution, traced or sanitized. Without `wait`, None may mean that it is not built yet."""
        return None

    def watcher(self) -> Watch[T] | None:
        """Return a way to see inside its runs, if its language has one."""
        return None

    def numbers(self) -> list[int]:
        """Return the integers that are written in its source."""
        return []

    def account(self) -> Account:
        return Account()

    def close(self) -> None:
        """Release what `run` started in this process. `run` may be called again."""
