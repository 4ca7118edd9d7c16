"""A forked process, with a pipe to its parent. Workers, users' functions and proofs all run in one.

A fork inherits problems and functions, which cannot be pickled.
"""

import os
import signal
import sys
import time
import traceback
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NoReturn

from gridproof.core.clock import Watch
from gridproof.core.interrupts import STOP_SIGNALS, stop_signals_held

# This process's ends of its pipes. A new child closes them all, so that each pipe closes when either side dies.
_OPEN_PIPES = weakref.WeakSet[Connection]()


class Child:
    """It calls `work` with its end of the pipe, and exits. It is killed at the latest when this object is freed."""

    def __init__(self, work: Callable[[Connection], object]) -> None:
        self.pipe, theirs = Pipe()
        self.watch, self._parent = Watch(), os.getpid()
        _OPEN_PIPES.add(self.pipe)
        flush_output()
        # No signal may reach the child before it has its own handlers, or the parent before it can kill the child.
        with stop_signals_held():
            if not (pid := os.fork()):
                _serve(work, theirs, self.watch)
            theirs.close()
            self._pid, self._kill = pid, weakref.finalize(self, _kill, pid, self._parent, self.pipe)

    @property
    def is_ours(self) -> bool:
        """False in another forked process, which has inherited only this object."""
        return self._parent == os.getpid()

    def ask_to_stop(self) -> None:
        if self._kill.alive:
            os.kill(self._pid, signal.SIGTERM)

    def wait(self, deadline: float) -> None:
        """Wait until it has exited, or until this monotonic time. What it still sends is dropped."""
        with suppress(OSError):
            while (seconds := deadline - time.monotonic()) > 0 and self.pipe.poll(seconds):
                if not os.read(self.pipe.fileno(), 2**16):
                    return

    def kill(self) -> int:
        """End it, if it still runs. The first call returns its exit status, or minus the signal that ended it."""
        return self._kill() or 0


def stop_all(children: Sequence[Child], seconds: float) -> None:
    """Give them `seconds` to clean up, and then kill them."""
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + seconds
    for child in children:
        child.wait(deadline)
        child.kill()


def flush_output() -> None:
    """Write what Python has buffered, which a fork would print twice and a killed child never."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()


def _serve(work: Callable[[Connection], object], pipe: Connection, watch: Watch) -> NoReturn:
    try:
        for inherited in _OPEN_PIPES:
            inherited.close()
        _OPEN_PIPES.add(pipe)
        watch.attach()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for number in (signal.SIGINT, signal.SIGHUP):  # The parent hears these too, and then stops its children.
            signal.signal(number, signal.SIG_IGN)
        for number in (signal.SIGTERM, signal.SIGPROF):
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        with suppress(EOFError, ConnectionError):  # The parent has gone.
            work(pipe)
    except Exception:
        traceback.print_exc()
    finally:
        flush_output()
        os._exit(0)


def _kill(pid: int, parent: int, pipe: Connection) -> int:
    if os.getpid() != parent:
        return 0
    with stop_signals_held():
        os.kill(pid, signal.SIGKILL)
        pipe.close()
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
