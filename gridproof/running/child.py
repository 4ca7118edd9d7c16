"""The one way to run work in a forked process, with limits. Workers, users' functions and proofs all use it.

A fork inherits problems and functions, which cannot be pickled. The child and its parent exchange messages through a
pipe. The child's last message is always an exception, which is raised in the parent: the work's error, or `Finished`.
"""

import os
import resource
import signal
import sys
import time
import traceback
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait
from types import FrameType
from typing import Any, NamedTuple

from gridproof.core.clock import Watchdog, end_process_after
from gridproof.core.errors import GridproofError, InternalError
from gridproof.core.interrupts import STOP_SIGNALS, raise_when_safe, stop_signals_held

# The ends of pipes that this process holds. A new child closes them all, so a pipe closes when either side dies.
_OPEN_PIPES = weakref.WeakSet[Connection]()


class Finished(Exception):
    """The child's work has returned, so no more messages will come."""


class Died(InternalError):
    """The child ended before its work did."""

    @property
    def status(self) -> int:
        """Its exit status, or minus the signal that ended it."""
        return int(self.args[0])

    def __str__(self) -> str:
        return "a worker process died"


class _Dismissed(BaseException):
    """Raised in a child whose parent has asked it to stop."""


class ChildLimits(NamedTuple):
    """Limits that the system enforces, even if the parent has been killed. Zero means no limit."""

    cpu_seconds: float = 0
    extra_megabytes: int = 0  # Of address space, on top of what the child inherits.


_NO_LIMITS = ChildLimits()


class Child:
    """A forked process that calls `work` with its end of the pipe, and exits.

    An error of a type in `expected` reaches the parent as it is, and any other as an InternalError with its traceback.
    The process is killed at the latest when this object is freed.
    """

    def __init__(
        self,
        work: Callable[[Connection], object],
        limits: ChildLimits = _NO_LIMITS,
        expected: tuple[type[Exception], ...] = (GridproofError,),
    ) -> None:
        self._pipe, childs_end = Pipe()
        self._watchdog = Watchdog()
        self._parent = os.getpid()
        _OPEN_PIPES.add(self._pipe)
        flush_output()
        # No signal may reach the child before it has its own handlers, or the parent before it can kill the child.
        with stop_signals_held():
            self._pid = os.fork()
            if self._pid == 0:
                try:
                    _set_up(childs_end, self._watchdog, limits)
                    childs_end.send(_ending_of(work, childs_end, expected))
                finally:  # This also ends the child quietly if the parent has gone.
                    flush_output()
                    os._exit(0)
            childs_end.close()
            self._kill = weakref.finalize(self, _kill, self._pid, self._parent, self._pipe)

    @property
    def is_ours(self) -> bool:
        """Whether this process forked it. Another forked process has inherited only this object."""
        return self._parent == os.getpid()

    def is_stuck(self) -> bool:
        """Return whether it goes on past a TimeLimit or a deadline. Ask about once every POLL_SECONDS."""
        return self._watchdog.is_stuck()

    def send(self, message: object) -> None:
        """Send it a message. Raises Died."""
        try:
            self._pipe.send(message)
        except ConnectionError:
            raise Died(self.kill()) from None

    def has_message(self, seconds: float | None) -> bool:
        """Wait up to `seconds` for a message or for the child's death, and return whether either came."""
        return self._pipe.poll(seconds)

    def receive(self) -> Any:
        """Return its next message. Raises Finished, Died, or the error that ended its work."""
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            raise Died(self.kill()) from None
        if isinstance(message, Exception):
            raise message
        return message

    def send_bytes(self, data: bytes) -> None:
        self._pipe.send_bytes(data)

    def receive_bytes(self) -> bytes:
        """Return its next message without unpickling it, as is needed if it runs untrusted code. Raises Died."""
        try:
            return self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise Died(self.kill()) from None

    def ask_to_stop(self) -> None:
        if self._kill.alive:
            with suppress(PermissionError):  # As in `_kill`.
                os.kill(self._pid, signal.SIGTERM)

    def wait(self, deadline: float) -> None:
        """Wait until it has exited, or until this monotonic time. What it still sends is dropped."""
        with suppress(OSError):
            while (seconds := deadline - time.monotonic()) > 0 and self._pipe.poll(seconds):
                if not os.read(self._pipe.fileno(), 2**16):
                    return

    def kill(self) -> int:
        """End it, if it still runs. The first call returns its exit status, or minus the signal that ended it."""
        return self._kill() or 0


def with_messages(children: Sequence[Child], seconds: float) -> list[Child]:
    """Wait up to `seconds` for any of the children to send a message or die, and return those that have."""
    ready = wait([child._pipe for child in children], seconds)
    return [child for child in children if child._pipe in ready]


def stop_all(children: Sequence[Child], seconds: float) -> None:
    """Ask the children to stop, give them `seconds` to clean up, and then kill them."""
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + seconds
    for child in children:
        child.wait(deadline)
        child.kill()


def stop_by_exception() -> None:
    """In a child, have a request to stop raise an exception, so that its work cleans up."""

    def dismiss(_: int, frame: FrameType | None) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise_when_safe(_Dismissed, frame)

    signal.signal(signal.SIGTERM, dismiss)


def flush_output() -> None:
    """Write what Python has buffered. A fork would print it twice, and a killed child would lose it."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()


def _set_up(pipe: Connection, watchdog: Watchdog, limits: ChildLimits) -> None:
    """Give a new child its own pipes, signal handlers and limits."""
    for inherited in _OPEN_PIPES:
        inherited.close()
    _OPEN_PIPES.add(pipe)
    watchdog.attach()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number in (signal.SIGINT, signal.SIGHUP):  # The parent gets these too, and then stops its children.
        signal.signal(number, signal.SIG_IGN)
    for number in (signal.SIGTERM, signal.SIGPROF):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    end_process_after(limits.cpu_seconds)
    if limits.extra_megabytes:
        import psutil

        with suppress(ValueError, OSError):  # The limit in force may be lower already.
            most = psutil.Process().memory_info().vms + limits.extra_megabytes * 2**20
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _ending_of(
    work: Callable[[Connection], object], pipe: Connection, expected: tuple[type[Exception], ...]
) -> Exception:
    """Do the work, and return the exception that tells the parent how it ended."""
    try:
        work(pipe)
    except expected as error:
        return error
    except Exception:
        return InternalError(f"a worker failed:\n{traceback.format_exc()}")
    return Finished()


def _kill(pid: int, parent: int, pipe: Connection) -> int:
    if os.getpid() != parent:
        return 0
    with stop_signals_held():
        # From inside the sandbox, a child that is outside cannot be signalled. It ends when its pipe closes.
        with suppress(PermissionError):
            os.kill(pid, signal.SIGKILL)
        pipe.close()
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
