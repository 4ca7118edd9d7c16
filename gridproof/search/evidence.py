"""Whether a hunt that found nothing has judged enough for a pass, and if not, why."""

from dataclasses import dataclass, field

from gridproof.core.words import counted

ENOUGH_TESTS = 12
_ENOUGH_DRAWS = 60  # If so many bring fewer than ENOUGH_TESTS different tests, the problem has few more.
_STARVED_TESTS = 200  # Fewer are no pass if a slow line of the problem's own code used up the time.
_SLOW_DRAWING_SECONDS = 1
_REPEATS = 4  # Draws for each different test. More are not explained by tests that were drawn and never run.


@dataclass
class Evidence:
    """What is known of the tests that the search made itself. Samples and saved inputs do not count."""

    different: set[int] = field(default_factory=set)  # Hashes of tests that passed, until there are enough.
    has_output: bool = False  # Some answer that passed was not empty.
    draws: int = 0  # Attempts to make a random test.
    rejected: int = 0  # Those that gave no legal one.
    cut_off: str = ""  # Why a worker was stopped in the middle of something.
    drawing_seconds: float = 0  # Spent on making tests that are not at the limits.
    running_seconds: float = 0

    def add(self, other: "Evidence") -> None:
        if len(self.different) < ENOUGH_TESTS:
            self.different |= other.different
        self.has_output |= other.has_output
        self.draws += other.draws
        self.rejected += other.rejected
        self.cut_off = self.cut_off or other.cut_off
        self.drawing_seconds += other.drawing_seconds
        self.running_seconds += other.running_seconds

    @property
    def wants_more_time(self) -> bool:
        return len(self.different) < ENOUGH_TESTS and self.draws < _ENOUGH_DRAWS

    def is_starved(self, judged: int) -> bool:
        """Tell whether few tests were judged because making them took most of the time."""
        made = max(judged, self.draws - self.rejected)  # In a small problem, most draws are repeats.
        return made < _STARVED_TESTS and self.drawing_seconds > max(2 * self.running_seconds, _SLOW_DRAWING_SECONDS)

    def shortfall(self, doubt: str, has_generator: bool, judged: int, slow_place: str = "") -> str:
        """Say why this is no pass, or else return "". `doubt` says why tests were left undecided, if any were.

        `slow_place` is the line that starved the search, if one did.
        """
        if self.different and not self.has_output:
            return "every output was empty, so nothing was compared"
        if slow_place and 2 * self.rejected <= self.draws:
            return f"the search judged only {counted(judged, 'input')}, since drawing them is slow at {slow_place}"
        if len(self.different) >= ENOUGH_TESTS:
            return ""
        if 2 * self.rejected > self.draws:
            cause = f"the validator or the promises rejected {self.rejected:,} of {counted(self.draws, 'random input')}"
        elif has_generator and not doubt and 0 < _REPEATS * len(self.different) < self.draws:
            cause = "the generator prints the same few inputs, whatever its seed"
        elif self.cut_off or doubt:
            cause = self.cut_off or doubt
        elif self.draws < _ENOUGH_DRAWS:
            cause = "the runs were too slow for the time allowed"
        else:
            return ""
        if not self.different:
            return f"no answer was checked on a new input, since {cause}"
        return f"the search judged only {counted(len(self.different), 'different input')}, since {cause}"
