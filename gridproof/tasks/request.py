"""What the user asked for on the command line, as one frozen record."""

from collections.abc import Sequence
from typing import NamedTuple

FAILURES = "gridproof-failures"
# With any of these, the problem is guessed, and so none may be named.
_GUESSING_FLAGS = ("statement", "ask", "assume", "sample", "limits", "max_value", "generator", "validator", "method")


class Request(NamedTuple):
    """Each field is the flag of that name, which cli/parser.py describes. A command has only some of them."""

    command: str
    invocation: Sequence[str] = ()  # The words that start this command, for a replay to repeat.
    started: float = 0  # The monotonic time at which it began.
    names: Sequence[str] = ()  # Problems or solutions. resolve.py tells which is which.
    problem: str = ""  # For a command whose first argument can only be a problem.
    file: str = "-"
    paths: Sequence[str] = ()

    # What to write.
    json: bool = False
    out: str = FAILURES
    svg: str | None = None
    csv: str | None = None
    smt2: str | None = None
    force: bool = False
    verbose: bool = False

    # The search.
    time: float = 20
    shrink_time: float = 20
    solver_time: float = 60
    seed: int | None = None
    jobs: int | None = None
    replay: str | None = None
    n: int | None = None
    exhaustive: int = 0
    all: bool = False

    # Running a solution.
    cmd: str | None = None
    flags: str = ""
    judge: str | None = None
    python: str | None = None
    no_sanitizers: bool = False
    no_sandbox: bool = False
    style: str = "auto"
    time_limit: float | None = None
    memory_limit: float | None = None
    stack: float | None = None
    output_limit: float | None = None
    max_size: tuple[int, int] | None = None

    # Judging its answers.
    against: str | None = None
    checker: str | None = None
    interactor: str | None = None
    tolerance: float | None = None
    any_order: int = 0  # How many levels of list may be in any order.

    # Guessing the input.
    statement: str | None = None
    limits: str | None = None
    ask: str | None = None
    assume: Sequence[str] = ()
    sample: Sequence[str] = ()
    max_value: int | None = None
    method: str | None = None
    trust_guess: bool = False
    generator: str | None = None
    validator: str | None = None

    # prove.
    lower: Sequence[tuple[str, int]] = ()

    # gen and package.
    accepted: Sequence[str] = ()
    kill: Sequence[str] = ()
    layout: str = "oj"
    format: str = "legacy"

    # explain and solve.
    cell: tuple[int, int] | None = None
    unfold: bool = False
    no_repair: bool = False
    engine: str | None = None

    # check and validate.
    kattis: bool = False
    appes: bool = False
    group: str | None = None

    def guessing_flags(self) -> list[str]:
        """Return those of the flags for guessing the input that were given."""
        return [flag_of(field) for field in _GUESSING_FLAGS if getattr(self, field)]

    def files_read(self) -> list[str]:
        """Return the files that the flags name as inputs. None of them may be overwritten."""
        tools = [self.against, self.checker, self.interactor, self.generator, self.validator]
        named = [self.replay, self.statement, self.limits, *tools, *self.sample, *(self.cmd or "").split()]
        return [name for name in named if name]


def flag_of(field: str) -> str:
    return "--" + field.replace("_", "-")
