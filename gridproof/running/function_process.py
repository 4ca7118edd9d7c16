"""The forked process in which a user's Python function is called, so that no loop or exit in it harms the search."""

import mmap
import signal
import time
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple

from gridproof.core.answers import Lengths
from gridproof.core.clock import TimeLimit
from gridproof.core.errors import GridproofError, TooSlow
from gridproof.core.problem import Attempt
from gridproof.core.verdicts import Fault, Verdict
from gridproof.running.child import Child, flush_output

_GRACE_SECONDS = 0.5  # Python code notices its limit by itself, and can then say where it was.
_POLL_SECONDS = 0.05


class Call(NamedTuple):
    arguments: tuple[object, ...]
    lengths: Lengths


class FunctionProcess:
    """It runs `work`, which takes a call and its limit in seconds. It is kept between calls, with all its state."""

    def __init__(
        self, work: Callable[[Call, float], Attempt], blame: Callable[[Fault], Fault] = lambda fault: fault
    ) -> None:
        """`blame` may reword the fault of a call that ended the process."""
        self._work, self._blame = work, blame
        self._started: tuple[Child, memoryview] | None = None

    def attempts(self, calls: Sequence[Call], seconds: float) -> tuple[list[Attempt], float]:
        """The outcomes up to the first call that crashes or is too slow, and the seconds that the slowest took."""
        if not calls:
            return [], 0
        child, finished = self._process()
        try:
            finished[0] = 0
            child.pipe.send(([tuple(call) for call in calls], seconds))
            reply = child.pipe.recv() if _wait(child.pipe, finished, seconds + _GRACE_SECONDS) else None
        except (EOFError, ConnectionError):
            status, self._started = child.kill(), None
            how = f"exit status {status}" if status >= 0 else f"signal {-status} ({signal.strsignal(-status)})"
            crash = Fault(f"It ended its process, with {how}.", verdict=Verdict.RE)
            return self._repeated(calls[:-1][: finished[0]], seconds, self._blame(crash))
        except BaseException:
            self.close()
            raise
        if reply is None:
            self.close()
            return self._repeated(
                calls[:-1][: finished[0]], seconds, TooSlow(f"it gave no answer within {seconds:g} s")
            )
        if isinstance(reply, GridproofError):
            raise reply
        return reply[0], reply[1]

    def close(self) -> None:
        if self._started:
            self._started[0].kill()
        self._started = None

    def _repeated(self, earlier: Sequence[Call], seconds: float, last: Attempt) -> tuple[list[Attempt], float]:
        """The outcomes of the `earlier` calls, which were lost with the process and are made again, and `last`."""
        attempts, slowest = self.attempts(earlier, seconds)
        return attempts if attempts and _stops(attempts[-1]) else [*attempts, last], slowest

    def _process(self) -> tuple[Child, memoryview]:
        """The child, and the shared counter of the calls that it has finished in the present request."""
        if not (self._started and self._started[0].is_ours):
            finished = memoryview(mmap.mmap(-1, 8)).cast("q")
            self._started = Child(partial(self._serve, finished)), finished
        return self._started

    def _serve(self, finished: memoryview, pipe: Connection) -> None:
        with TimeLimit(0):
            while True:
                calls, seconds = pipe.recv()
                try:
                    reply: object = self._answer(calls, seconds, finished)
                except GridproofError as error:
                    reply = error
                flush_output()
                pipe.send(reply)

    def _answer(self, calls: Sequence[Call], seconds: float, finished: memoryview) -> tuple[list[Attempt], float]:
        attempts: list[Attempt] = []
        slowest = 0.0
        for call in calls:
            signal.setitimer(signal.ITIMER_PROF, 16 * seconds + 5)  # Ends a loop even if its owner has been killed.
            started = time.perf_counter()
            attempts.append(self._work(Call(*call), seconds))
            slowest = max(slowest, time.perf_counter() - started)
            if _stops(attempts[-1]):
                break
            finished[0] += 1
        return attempts, slowest


def _stops(attempt: Attempt) -> bool:
    return isinstance(attempt, TooSlow) or (isinstance(attempt, Fault) and attempt.verdict != Verdict.WA)


def _wait(pipe: Connection, finished: memoryview, seconds: float) -> bool:
    """Wait for the reply. False if one call takes longer than `seconds`."""
    seen, since = 0, time.monotonic()
    while not pipe.poll(_POLL_SECONDS):
        if seen != (seen := finished[0]):
            since = time.monotonic()
        elif time.monotonic() - since > seconds:
            return False
    return True
