"""What the search asks of a kind of input.

A *test* is what one answer answers. An *input* is what one run of a program reads: one test, or several.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from gridproof.core.answers import Lengths
from gridproof.core.geometry import Cell

ENDLESS = 2**62
Extent = tuple[int, ...]  # The numbers that say how large a test is, such as rows and columns.


class Simplicity(NamedTuple):
    """A test's place in the one total order for "simpler". Less is simpler, and no two tests share a place."""

    size: int
    weight: int  # How far its values are from the plainest.
    tie: tuple[Any, ...]  # Its values, first to last.


class Measured(Protocol):
    """All that the search knows of a test, besides that it can be hashed."""

    @property
    def size(self) -> int:
        """How many values it holds."""

    @property
    def simplicity(self) -> Simplicity: ...


T = TypeVar("T", bound=Measured)


def by_size(test: Measured) -> int:
    return test.size


def by_simplicity(test: Measured) -> Simplicity:
    return test.simplicity


def greatest_size(tests: Iterable[Measured]) -> int:
    return max([test.size for test in tests])


def total_size(tests: Iterable[Measured]) -> int:
    return sum([test.size for test in tests])


class Group(NamedTuple, Generic[T]):
    """Some tests that a strategy makes together."""

    tests: list[T]
    completes: int = 0  # With the groups before it, it holds every test up to this level.
    is_last: bool = False  # With the groups before it, it holds every legal test.
    name: str = ""  # Of the hard case that it is.


class Listing(NamedTuple, Generic[T]):
    """Every small test, in a numbered series of groups that ends at None."""

    category: str  # Under which a report counts these tests.
    group: Callable[[int], Group[T] | None]
    groups: int = ENDLESS


# From a seed and a number: a label and a valid test, if one is found.
Draw = Callable[[str, int], tuple[str, T] | None]
# A test as a contestant's own generator would make it, from the greatest size and how far its values may spread.
PlainDraw = Callable[[Random, int, int], T | None]


class Source(NamedTuple, Generic[T]):
    """Makes random tests of about one size."""

    category: str  # Under which a report counts these tests.
    draw: Draw[T]
    lap: int  # After this many, each of its hard cases has had a turn.
    is_sole_authority: bool = False  # Nothing can tell whether a test that it did not draw is legal.
    rare: Draw[T] | None = None  # Tests about as large as those of `draw`, of sorts that it seldom makes.
    plain: PlainDraw[T] | None = None
    causes: Mapping[str, str] = {}  # By the name of a hard case: what a time-out on it points to.
    languages: Mapping[int, str] = {}  # By the number of a hard case: the only language that it can harm.


class Mutator(Protocol[T]):
    """Makes legal tests out of others. It gives None when an attempt fails."""

    def features(self, test: T) -> Iterable[Hashable]:
        """Return what a test contains, so that a search can tell when it has met something new."""

    def neighbour(self, rng: Random, test: T) -> T | None:
        """Return the test with one small change."""

    def combined(self, rng: Random, first: T, second: T) -> T | None:
        """Return the two tests joined, overlapped, or one inside the other."""

    def with_number(self, rng: Random, test: T, number: int, most_size: int) -> T | None:
        """Return a variant of `test` in which `number` is a size, a count or a value."""

    def with_operand(self, rng: Random, test: T, old: int, new: int) -> T | None:
        """Return a variant of `test` from which a solution may compute `new`, where from `test` it computed `old`."""


class Shrinker(Protocol):
    """Offers simpler valid tests to the function that it was made with, until none fails or time is up."""

    def halve(self) -> None:
        """Make only a few large cuts, for a failure that is slow to show."""

    def descend(self, near: Sequence[Cell] = ()) -> None:
        """Take simpler tests for as long as one fails. `near` are cells that the oracle blamed."""

    def wander(self) -> None:
        """Try sideways moves, to leave a local minimum."""


class Inputs(Protocol[T]):
    """The valid tests of a problem."""

    @property
    def noun(self) -> str:
        """What a report calls one test: "input" or "board"."""

    @property
    def medium_size(self) -> int:
        """The size of test up to which a solver's model is expected to finish."""

    def extent(self, test: T | None) -> Extent:
        """Return the sizes of a test or, given None, the largest sizes that are allowed."""

    def extent_name(self, extent: Extent) -> str:
        """Write sizes for a report, as "n = 5" or "3×4"."""

    def objection(self, test: T) -> str | None:
        """Say why the judge would never give this test, or return None."""

    def small(self, group_size: int, level: int | None) -> Listing[T]:
        """List every test, level by level: as far as is sensible, or at least to `level` if that is given."""

    def level_name(self, level: int) -> str:
        """Describe the tests up to a level, to follow the words "every input"."""

    def sources(self) -> Sequence[Source[T]]:
        """Return the makers of random tests, from the medium ones to the largest."""

    @property
    def mutator(self) -> Mutator[T] | None:
        """The maker of tests from tests. None if a test cannot be changed and still be known to be legal."""

    def shrinker(self, test: T, fails: Callable[[T], bool], deadline: float, feasible: bool) -> Shrinker:
        """Return a shrinker that starts from `test`. With `feasible`, it offers tests whose answer is not NO."""

    def all_simpler(self, test: T, level: int, most: float) -> Iterable[T] | None:
        """Return the simpler tests in order, less any up to `level`.

        None means that there are more than about `most`.
        """

    def slowest_place(self) -> str:
        """Name the line of the user's code that makes drawing slow, as "p.py, line 4", or return ""."""

    def resized(self, largest: tuple[int, int]) -> Self:
        """Return these inputs with a cap on the first size and on the others."""


class Assumptions(Generic[T]):
    """What was guessed about a problem's inputs, and not stated by the user. By default, nothing."""

    @property
    def assumed(self) -> list[str]:
        """The guesses that all the tests keep to, and that may so hide a fault."""
        return []

    @property
    def rules_not_applied(self) -> list[str]:
        """The statement's sentences that restrict the input, and that a test may break."""
        return []

    def vouches_for(self, tests: Sequence[T]) -> bool:
        """Tell whether an input is known to be legal. With no tests, tell whether every new input is."""
        return True

    def doubts_about(self, tests: Sequence[T]) -> list[str]:
        """Return why this input in particular may be illegal, though it breaks no rule that is known."""
        return []

    def near_samples(self) -> Iterable[tuple[T, T]]:
        """Yield tests that are a few small steps from a sample, each with that sample."""
        return ()

    def beyond(self, tests: Sequence[T]) -> list[str]:
        """Return what holds in the samples, and not in this input."""
        return []

    def is_too_much(self, tests: Sequence[T]) -> bool:
        """Tell whether the input may be larger than the real limits allow, so that a time-out on it proves nothing."""
        return False

    def safer(self, test: T) -> Iterable[T]:
        """Return tests like this one that go less far beyond the samples."""
        return ()


class Notation(Protocol[T]):
    """How tests are written for a solution, and read back."""

    @property
    def most_tests(self) -> int:
        """How many tests one input may hold."""

    def share(self, test: T) -> float:
        """Return how much of the limit on an input's total size this test takes, from 0 to 1."""

    def excess(self, tests: Sequence[T]) -> str | None:
        """Name the limit on the total that these tests break, or return None."""

    def read(self, text: str) -> list[T]:
        """Read an input as a person may have saved it. Raises InputError."""

    def write(self, tests: Sequence[T]) -> str:
        """Write an input in the judge's strict format."""

    def lengths(self, test: T) -> Lengths:
        """Return the test's integers that the length of an answer can depend on."""

    def arguments(self, test: T) -> tuple[object, ...]:
        """Return the values to call a Python function with. They are a copy, which it may change."""
