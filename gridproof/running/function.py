"""A user's Python function, called in a child so that no loop or exit in it harms the search."""

import mmap
import signal
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple

from gridproof.core.answers import Lengths, answer_from_python
from gridproof.core.clock import OutOfTime, TimeLimit, end_process_after
from gridproof.core.errors import TooSlow
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt, Problem
from gridproof.core.subject import Reply, Subject
from gridproof.core.verdicts import Fault, Verdict
from gridproof.core.words import error_text
from gridproof.running.child import Child, Died, flush_output

_GRACE_SECONDS = 0.5  # Python code notices its limit by itself, and can then say where it was.
_POLL_SECONDS = 0.05
_BATCH_SIZE = 20_000  # The total size of the tests in one request.


class FunctionCall(NamedTuple):
    """The arguments that a test gives to a function, and the lengths that its answer must have."""

    arguments: tuple[object, ...]
    lengths: Lengths


class FunctionProcess:
    """A child that calls `work` with a call and its limit in seconds. It is kept between calls, with all its state.

    `reword` may change the fault of a call that ended the process.
    """

    def __init__(
        self, work: Callable[[FunctionCall, float], Attempt], reword: Callable[[Fault], Fault] = lambda fault: fault
    ) -> None:
        self._work, self._reword = work, reword
        self._started: tuple[Child, memoryview] | None = None

    def attempts(self, calls: Sequence[FunctionCall], seconds: float) -> tuple[list[Attempt], float]:
        """Return the outcomes up to the first call that crashes or is too slow, and the slowest call's seconds."""
        if not calls:
            return [], 0
        child, finished = self._process()
        last: Attempt
        try:
            finished[0] = 0
            child.send(([tuple(call) for call in calls], seconds))  # Plain tuples are quicker to pickle.
            if _replies_in_time(child, finished, seconds + _GRACE_SECONDS):
                attempts, slowest = child.receive()
                return attempts, slowest
            last = TooSlow(f"it gave no answer within {seconds:g} s")
        except Died as died:
            last = self._reword(_ended_its_process(died.status))
        except BaseException:
            self.close()
            raise
        # The outcomes of the earlier calls are lost with the process, so those calls are made again.
        self.close()
        attempts, slowest = self.attempts(calls[: min(finished[0], len(calls) - 1)], seconds)
        if attempts and _is_fatal(attempts[-1]):
            return attempts, slowest
        return [*attempts, last], slowest

    def close(self) -> None:
        if self._started:
            self._started[0].kill()
        self._started = None

    def _process(self) -> tuple[Child, memoryview]:
        """Return the child, and the shared counter of the calls that it has finished in the present request."""
        if not (self._started and self._started[0].is_ours):
            finished = memoryview(mmap.mmap(-1, 8)).cast("q")
            self._started = Child(partial(self._serve, finished)), finished
        return self._started

    def _serve(self, finished: memoryview, parent: Connection) -> None:
        with TimeLimit(0):  # Sets the signal handler once, for all the limits within.
            while True:
                calls, seconds = parent.recv()
                reply = self._answer(calls, seconds, finished)
                flush_output()
                parent.send(reply)

    def _answer(
        self, calls: Sequence[FunctionCall], seconds: float, finished: memoryview
    ) -> tuple[list[Attempt], float]:
        attempts: list[Attempt] = []
        slowest = 0.0
        # This ends a loop even if the parent has been killed. It is generous, since every thread's time counts.
        most_cpu_seconds = 16 * seconds + 5
        for call in calls:
            end_process_after(most_cpu_seconds)
            started = time.perf_counter()
            attempts.append(self._work(FunctionCall(*call), seconds))
            slowest = max(slowest, time.perf_counter() - started)
            if _is_fatal(attempts[-1]):
                break
            finished[0] += 1
        return attempts, slowest


def _is_fatal(attempt: Attempt) -> bool:
    """Return whether a call crashed or was too slow, so that the later calls are not made."""
    return isinstance(attempt, TooSlow) or (isinstance(attempt, Fault) and attempt.verdict != Verdict.WA)


def _replies_in_time(child: Child, finished: memoryview, seconds: float) -> bool:
    """Wait for the child's reply. Return False as soon as one call has taken longer than `seconds`."""
    seen = 0
    since = time.monotonic()
    while not child.has_message(_POLL_SECONDS):
        if finished[0] != seen:
            seen = finished[0]
            since = time.monotonic()
        elif time.monotonic() - since > seconds:
            return False
    return True


def _ended_its_process(status: int) -> Fault:
    how = f"exit status {status}" if status >= 0 else f"signal {-status} ({signal.strsignal(-status)})"
    return Fault(f"It ended its process, with {how}.", verdict=Verdict.RE)


def raised(error: BaseException) -> Fault:
    """Return the fault of a function that raised this error, with the end of its traceback."""
    frames = traceback.extract_tb(error.__traceback__)[1:][-4:]
    message = f"It raised {error_text(error)}"
    return Fault(message, verdict=Verdict.RE, trace="".join(traceback.format_list(frames)))


def _too_slow(seconds: float) -> Fault:
    return Fault(f"It gave no answer within {seconds:g} s.", verdict=Verdict.TLE)


class Function(Subject[T]):
    """A solution that takes a test's values, and returns an answer or the text that a program would print."""

    batch = 1000
    costly_start = False
    independent = True

    def __init__(self, problem: Problem[T], function: Callable[..., object], seconds: float) -> None:
        def answer(call: FunctionCall, seconds: float) -> Attempt:
            try:
                with TimeLimit(seconds):
                    return answer_from_python(problem.answer, function(*call.arguments), call.lengths)
            except OutOfTime:
                return _too_slow(seconds)
            except BaseException as error:  # Not only Exception: pytest.fail and sys.exit raise others.
                return raised(error)

        self.problem, self.seconds = problem, seconds
        self._process = FunctionProcess(answer)

    def share(self, test: T) -> float:
        return test.size / _BATCH_SIZE

    def run(self, tests: Sequence[T]) -> list[Reply]:
        notation = self.problem.notation
        calls = [FunctionCall(notation.arguments(test), notation.lengths(test)) for test in tests]
        attempts, slowest = self._process.attempts(calls, self.seconds)
        if isinstance(attempts[-1], TooSlow):
            attempts[-1] = _too_slow(self.seconds)
        return [Reply("the function", attempts, seconds=slowest)]

    def close(self) -> None:
        self._process.close()
