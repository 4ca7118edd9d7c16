"""How far a slow oracle gets, learnt from the tests on which it ran out of time."""

import time

_PAUSE = 10  # A test beyond the reach is tried anyway after this many times the limit has passed.


class Reach:
    """The tests that are too hard for an oracle, told by their size and by the number of bits in their values."""

    def __init__(self, medium_size: int) -> None:
        self.reason = ""
        self._medium_size = medium_size
        self._failures: list[tuple[int, int]] = []
        self._retry_at = 0.0

    @property
    def is_limited(self) -> bool:
        return bool(self._failures)

    def excludes(self, simplicity: tuple[int, int]) -> bool:
        """Whether to skip a test. One time-out could be a busy machine, so it takes two, or one at half the size."""
        size, bits = simplicity[0], simplicity[1].bit_length()
        evidence = sum(
            2 if size >= 2 * max(failed_size, self._medium_size) else size >= failed_size and bits >= failed_bits
            for failed_size, failed_bits in self._failures
        )
        return evidence >= 2 and time.monotonic() < self._retry_at

    def failed(self, simplicity: tuple[int, int], seconds: float, reason: str) -> None:
        self._failures.append((simplicity[0], simplicity[1].bit_length()))
        self._retry_at, self.reason = time.monotonic() + _PAUSE * seconds, reason

    def finished(self, simplicity: tuple[int, int]) -> None:
        size, bits = simplicity[0], simplicity[1].bit_length()
        self._failures = [failure for failure in self._failures if failure[0] >= size or failure[1] > bits]
