"""What the search asks of a solution under test."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridproof.core.answers import Answer
from gridproof.core.geometry import Board


class Crash(NamedTuple):
    verdict: str  # RE, TLE, MLE or OLE
    message: str


@dataclass(frozen=True)
class Reply:
    """One solver's answers, from the first board on. An Undecided or a Fault may stand for an answer."""

    who: str
    answers: Sequence[Answer]
    crash: Crash | None = None
    output: str = ""
    stderr: str = ""
    seconds: float = 0
    megabytes: float = 0


class Subject(ABC):
    batch_boards = 1
    batch_cells = 2**62

    @abstractmethod
    def run(self, boards: Sequence[Board]) -> list[Reply]:
        """Answer `boards` in one go, as one process of a program would."""

    def close(self) -> None:  # noqa: B027
        """Release what `run` started in this process. `run` may be called again."""
