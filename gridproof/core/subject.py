"""What the search asks of a solution under test."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from gridproof.core.inputs import T
from gridproof.core.problem import Attempt
from gridproof.core.verdicts import Fault


@dataclass(frozen=True)
class Reply:
    """One solver's answers, from the first test on."""

    who: str
    answers: Sequence[Attempt]
    crash: Fault | None = None
    joint: bool = False  # The first answer is the output for all the tests, since it cannot be split.
    output: str = ""
    stderr: str = ""
    seconds: float = 0
    megabytes: float = 0


class Subject(ABC, Generic[T]):
    batch = 1  # The most tests in one run.
    costly_start = True  # Whether a run of many small tests costs little more than a run of one.
    independent = False  # Whether the tests of a run are separate calls, rather than one input.

    def share(self, test: T) -> float:
        """How much of one run's room the test takes, from 0 to 1."""
        return 0

    @abstractmethod
    def run(self, tests: Sequence[T]) -> list[Reply]: ...

    def warmed(self) -> "Subject[T]":
        """The same solution, started in a quicker way that is not quite the judge's. It is closed with this one."""
        return self

    def close(self) -> None:
        """Release what `run` started in this process. `run` may be called again."""
