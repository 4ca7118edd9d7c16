"""What gridproof and a launcher say to each other. launcher.py has the protocol."""

from typing import NamedTuple

from gridproof.running.confinement import Access

MAX_PROCESSES = 64
DISMISSAL, STOP = b"\x04", b"\x03"


class Job(NamedTuple):
    """The program that a launcher starts, and its limits."""

    command: list[str]
    environment: dict[str, str]
    folder: str  # Where it runs.
    streams: list[int]  # Open files for the program's descriptors 0, 1, 2 and so on.
    clock_restarts: bool  # The time limit is for each answer, so the clock restarts whenever the output grows.
    megabytes: float
    stack_bytes: int
    output_bytes: int
    processes: int = MAX_PROCESSES
    poll_seconds: float = 0.025
    limits_address_space: bool = False  # Whether `megabytes` limits its address space too.
    access: Access | None = None  # None if it runs with no sandbox.


def wall_seconds(limit: float) -> float:
    """Return how long a run with this limit on CPU time may last, which ends a program that only waits.

    The limit itself is on CPU time, so that a busy machine changes no verdict.
    """
    return 4 * limit + 2
