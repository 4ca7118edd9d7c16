"""From a solver's outcome to an engine's answer."""

from collections.abc import Callable
from typing import TypeVar

from csp.outcome import Infeasible, Outcome, Solved
from gridproof.core.answers import Answer
from gridproof.core.errors import Undecided
from gridproof.core.problem import Fault

T = TypeVar("T")


def answer_from(outcome: Outcome[T], read: Callable[[T], Answer], may_be_no: bool = False) -> Answer:
    """The answer, or else an Undecided or a Fault to stand in its place."""
    if isinstance(outcome, Solved):
        return read(outcome.value)
    if isinstance(outcome, Infeasible):
        return None if may_be_no else Fault("The model has no solution, but every board has an answer.")
    return Undecided("the solver reached its time limit")
