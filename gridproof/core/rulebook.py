"""What a problem supplies so that one test can be explained, and a board repaired."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from csp.outcome import Optimum, Outcome
from gridproof.core.explanation import Step
from gridproof.core.geometry import Board, Cell

R = TypeVar("R", bound=Hashable)


class Rulebook(ABC, Generic[R]):
    """The named rules of one test. Only the abstract methods are needed; the rest add speed."""

    solvers: Sequence[str]  # The one behind `solve`, then any behind `confirm`.
    optimises_edits = False  # Whether `cheapest_edits` is supplied.

    @abstractmethod
    def groups(self, without: Collection[R]) -> Iterable[list[R]]:
        """Groups of rules that share no variable. Rules that are in none cannot conflict."""

    @abstractmethod
    def solve(self, rules: Sequence[R], seconds: float, core: bool) -> Outcome[Any]:
        """Whether these rules can hold together. With `core`, a conflict must say which take part."""

    @abstractmethod
    def cells(self, rule: R) -> Sequence[Cell]: ...

    @abstractmethod
    def steps(self, core: Sequence[R]) -> list[Step]:
        """The conflict, told for a person."""

    def rough_repairs(self) -> Iterator[Board]:
        """Quick guesses at a repaired board, the best first."""
        return iter(())

    def confirm(self, rules: Sequence[R], seconds: float) -> Outcome[Any] | None:
        """`solve` by another solver, if there is one."""
        return None

    def lone_conflicts(self) -> list[R]:
        """Rules that cannot hold even alone."""
        return []

    def suspects(self, without: Collection[R]) -> list[list[R]]:
        """Small sets of rules, sharing none, that are expected to conflict. The shortest come first."""
        return []

    def also_needed(self, rules: Sequence[R], dropped: R, witness: Any) -> set[R]:
        """Given a solution of `rules` less `dropped`, other rules whose loss leaves a solution."""
        return set()

    def cheapest_edits(self, watched: Collection[Cell], seconds: float) -> Optimum[dict[Cell, str]]:
        """The fewest edits after which the rules at the `watched` cells hold.

        A rule may depend on its own cell and those beside it, and on no other.
        """
        raise NotImplementedError
