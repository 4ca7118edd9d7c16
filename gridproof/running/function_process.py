"""Call a user's Python function in a forked process, where no loop in C code and no exit can harm the search."""

import mmap
import os
import signal
import sys
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NamedTuple, NoReturn

from gridproof.core.answers import Lengths
from gridproof.core.clock import TimeLimit
from gridproof.core.errors import GridproofError, TooSlow
from gridproof.core.interrupts import STOP_SIGNALS
from gridproof.core.problem import Attempt
from gridproof.core.verdicts import Fault, Verdict

_GRACE_SECONDS = 0.5  # Python code notices its limit by itself, and can then say where it was.
_POLL_SECONDS = 0.05


class Call(NamedTuple):
    arguments: tuple[object, ...]
    lengths: Lengths


class _Child(NamedTuple):
    owner: int
    pid: int
    pipe: Connection
    progress: memoryview  # How many calls of the request it has finished.


class Apart:
    """`work` takes a call and its limit in seconds. The process is kept between calls, with all its state."""

    def __init__(self, work: Callable[[Call, float], Attempt]) -> None:
        self._work = work
        self._children: list[_Child] = []
        weakref.finalize(self, _end, self._children)

    def attempts(self, calls: Sequence[Call], seconds: float) -> tuple[list[Attempt], float]:
        """Up to the first that crashes or is too slow, and the seconds that the slowest took."""
        if not calls:
            return [], 0
        child = self._child()
        try:
            child.progress[0] = 0
            child.pipe.send(([tuple(call) for call in calls], seconds))
            reply = child.pipe.recv() if _wait(child, seconds + _GRACE_SECONDS) else None
        except (EOFError, ConnectionError):
            status = os.waitstatus_to_exitcode(os.waitpid(self._children.pop().pid, 0)[1])
            how = f"exit status {status}" if status >= 0 else f"signal {-status} ({signal.strsignal(-status)})"
            return self._after(calls, child, seconds, Fault(f"It ended its process, with {how}.", verdict=Verdict.RE))
        except BaseException:
            self.close()
            raise
        if reply is None:
            self.close()
            return self._after(calls, child, seconds, TooSlow(f"it gave no answer within {seconds:g} s"))
        if isinstance(reply, GridproofError):
            raise reply
        return reply[0], reply[1]

    def close(self) -> None:
        _end(self._children)

    def _after(self, calls: Sequence[Call], lost: _Child, seconds: float, last: Attempt) -> tuple[list[Attempt], float]:
        """The earlier answers were lost with the process, so they are asked for again."""
        earlier = calls[: min(lost.progress[0], len(calls) - 1)]
        attempts, slowest = self.attempts(earlier, seconds)
        return attempts if attempts and _stops(attempts[-1]) else [*attempts, last], slowest

    def _child(self) -> _Child:
        if not self._children or self._children[-1].owner != os.getpid():
            ours, theirs = Pipe()
            progress = memoryview(mmap.mmap(-1, 8)).cast("q")
            _flush()
            # Python drops an exception that a signal raises in one of its hooks around a fork.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            try:
                if (pid := os.fork()) == 0:
                    ours.close()
                    self._serve(theirs, progress)
                theirs.close()
                self._children.append(_Child(os.getpid(), pid, ours, progress))
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return self._children[-1]

    def _serve(self, pipe: Connection, progress: memoryview) -> NoReturn:
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGPROF):
                signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            with TimeLimit(0):
                while True:
                    calls, seconds = pipe.recv()
                    try:
                        reply: object = self._answer(calls, seconds, progress)
                    except GridproofError as error:
                        reply = error
                    _flush()
                    pipe.send(reply)
        finally:
            os._exit(1)

    def _answer(self, calls: Sequence[Call], seconds: float, progress: memoryview) -> tuple[list[Attempt], float]:
        attempts: list[Attempt] = []
        slowest = 0.0
        for call in calls:
            signal.setitimer(signal.ITIMER_PROF, 16 * seconds + 5)  # Ends a loop even if its owner has been killed.
            started = time.perf_counter()
            attempts.append(self._work(Call(*call), seconds))
            slowest = max(slowest, time.perf_counter() - started)
            if _stops(attempts[-1]):
                break
            progress[0] += 1
        return attempts, slowest


def _stops(attempt: Attempt) -> bool:
    return isinstance(attempt, TooSlow) or (isinstance(attempt, Fault) and attempt.verdict != Verdict.WA)


def _wait(child: _Child, seconds: float) -> bool:
    """False if one call takes longer than `seconds`."""
    finished, since = 0, time.monotonic()
    while not child.pipe.poll(_POLL_SECONDS):
        if finished != (finished := child.progress[0]):
            since = time.monotonic()
        elif time.monotonic() - since > seconds:
            return False
    return True


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()


def _end(children: list[_Child]) -> None:
    if children and children[-1].owner == os.getpid():
        child = children.pop()
        os.kill(child.pid, signal.SIGKILL)
        os.waitpid(child.pid, 0)
        child.pipe.close()
