"""How a run can end."""

from enum import StrEnum
from typing import NamedTuple

from gridproof.core.geometry import Cell


class Verdict(StrEnum):
    PASSED = "passed"
    UNDECIDED = "undecided"
    SUSPECT = "suspect"  # It failed, but something that the failure rests on is only guessed.
    WA = "WA"
    RE = "RE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    CE = "CE"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def is_open(self) -> bool:
        """Whether it leaves the solution neither accepted nor blamed."""
        return self in (Verdict.UNDECIDED, Verdict.SUSPECT)


class Fault(NamedTuple):
    """What is wrong with an answer or a run, as a sentence, and any cells of a board that are at fault."""

    message: str
    cells: tuple[Cell, ...] = ()
    verdict: Verdict = Verdict.WA
    trace: str = ""  # Of the exception that a function raised.
    hint: str = ""  # How the problem, and not the answer, may be at fault.
    out_of_stack: bool = False
    overflowed_stack: bool = False  # As `out_of_stack`, but not by a language's own limit on recursion.
    is_deadlock: bool = False
    may_be_rounding: bool = False
    is_about_no: bool = False  # One side says that there is no answer, so no checker could accept both.
    is_by_check: bool = False  # A `check` function found it, though another oracle may have given it a right answer.
    excuse: str = ""  # How this machine or the sandbox may have caused it, where a judge would not.
    undefined: bool = False  # A sanitizer saw undefined behaviour.
