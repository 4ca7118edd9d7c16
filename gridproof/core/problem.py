"""A problem: its inputs, how they are written, its oracles and its limits."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeAlias

from gridproof.core.answers import Answer, AnswerFormat
from gridproof.core.errors import Undecided
from gridproof.core.geometry import Cell
from gridproof.core.inputs import ENDLESS, Assumptions, Inputs, Notation, T
from gridproof.core.signature import Signature
from gridproof.core.verdicts import Fault

if TYPE_CHECKING:
    from gridproof.core.explanation import Explanation, Rulebook
    from gridproof.core.subtask import Subtask

# A Fault stands for an answer that is malformed, or whose own working is wrong.
Attempt: TypeAlias = Answer | Undecided | Fault
# Takes the tests of one input, an output, a right output, and the name of the oracle that gave that.
# Returns what is wrong with the first output, if anything. May raise Undecided.
Comparison: TypeAlias = Callable[[Sequence[T], Answer, Answer, str], Fault | None]


class Listener(Protocol):
    """A solution, as an interactor sees it."""

    def send(self, message: bytes) -> None: ...

    def receive(self) -> bytes:
        """Return what the solution writes next, or nothing once it has ended."""


# Holds a dialogue about the tests of one input, with a solution that has so many seconds. May raise InputError.
Interactor: TypeAlias = Callable[[Sequence[T], Listener, float], Fault | None]


class Role(StrEnum):
    """What sort of solver an oracle is. The values are the names that `solve --with` takes."""

    FAST = "fast"
    BRUTE = "brute"
    REFERENCE = "reference"
    CPSAT = "cpsat"
    Z3 = "z3"


MODELS = frozenset({Role.CPSAT, Role.Z3})


class Oracle(NamedTuple, Generic[T]):
    """Something that gives answers, or judges them, or both. The last argument of each function is a time limit."""

    name: str
    # It may stop early, after a test that it was too slow for. Given no tests, it loads what it needs.
    solve: Callable[[Sequence[T], float], Sequence[Attempt]] | None = None
    # May raise Undecided. Without it, answers are compared with those of `solve`.
    judge: Callable[[T, Answer, float], Fault | None] | None = None
    # The output for one input of several tests, if that is quicker to get than an answer for each.
    solve_jointly: Callable[[Sequence[T], float], Attempt] | None = None
    batch: int = 1  # How many tests are best given to `solve` at once.
    patience: float | None = None  # How long a search waits for it. By default, the run's limit on a solve.
    reach: int = ENDLESS  # A search gives it no test above this size.
    warm: "Oracle[T] | None" = None  # A quicker form of it. A failure that it finds must be confirmed without it.
    role: Role | None = None  # None if it is not one of the problem's solvers, such as a checker.


class Limits(NamedTuple):
    """A problem's limits on time and memory, and the judge that applies them."""

    seconds: float = 2
    megabytes: float = 256
    assumed: str = ""  # Which of the problem's limits are a guess, as a sentence.
    judge: str = ""  # The site that poses it, as --judge names it.
    files: tuple[str, str] | None = None  # The names of the input and output files, if the statement gives them.
    states_time: bool = False  # False if `seconds` is only a default, so that going over it proves nothing.
    states_memory: bool = False  # The same for `megabytes`.
    states_output: bool = False


class Extras(NamedTuple, Generic[T]):
    """What `solve`, `explain` and `crosscheck` may know of a problem. A hunt needs none of it."""

    traits: Callable[[T, Answer], list[str]] | None = None  # Labels such as "NO", which a report counts.
    rulebook: "Callable[[T, float], Rulebook[Any]] | None" = None  # The named rules, for finding conflicts.
    account: "Callable[[T, Cell | None], Explanation] | None" = None  # Why the answer is what it is.
    if_impossible: Answer = None  # Such as -1, if the answer's format has no NO of its own.
    conflict_meaning: str = ""  # What rules that conflict amount to, as a sentence.
    model_size: tuple[int, int] | None = None  # A cross-check's caps on the first size and on the others.
    explains_cells: bool = False  # Whether `account` uses its cell.
    edit_limits: str = ""  # What a repair may not change.
    walls: str = "X#"  # Symbols that pictures draw dark.


class Problem(NamedTuple, Generic[T]):
    """All that gridproof knows of a problem, whether it came from a file, a package or a guess."""

    name: str
    inputs: Inputs[T]
    notation: Notation[T]
    answer: AnswerFormat
    oracles: Sequence[Oracle[T]]  # The first that can decide does.
    solvers: Mapping[Role, Oracle[T]]  # What `crosscheck` compares.
    compare: Comparison[T] | None = None  # For oracles that cannot judge.
    limits: Limits = Limits()
    has_checker: bool = False
    lacks_checker: bool = False  # The statement accepts several answers, and nothing here can tell which.
    drafted_oracles: Collection[str] = ()  # The names of those that a language model wrote.
    no_answer: str = ""  # The line that its statement asks for where there is no answer, in capitals.
    one_test_a_run: bool = False  # Its checker judges single tests, and an output for several cannot be split.
    argument_names: Sequence[str] = ()  # Of a test's values, if they were guessed.
    is_trusted: bool = False  # The user vouches for all that was guessed or assumed about it.
    signature: Signature | None = None  # The method that a LeetCode submission has.
    assumptions: Assumptions[T] | None = None  # If the inputs were guessed.
    caveat: str = ""  # What the verdicts rest on, beyond the problem's rules.
    interactor: Interactor[T] | None = None  # With one, a test is hidden from the solution.
    validator: Callable[[T], bool] | None = None  # A program of the user's or a package's, which says what is legal.
    subtasks: "Sequence[Subtask]" = ()
    extras: Extras[T] = Extras()

    @property
    def many_are_right(self) -> bool:
        return self.answer.many_are_right or self.has_checker

    def objection(self, test: T) -> str | None:
        """Say why the judge would never give this test, or return None if it is legal."""
        if objection := self.inputs.objection(test):
            return objection
        return None if self.validator is None or self.validator(test) else "the validator rejects it"

    def resized(self, largest: tuple[int, int]) -> "Problem[T]":
        """Return the problem with limits on its first size and on the others, as --max-size sets them."""
        return self._replace(inputs=self.inputs.resized(largest))
