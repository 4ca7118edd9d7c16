"""A parent process that ends the command if a user's code will not stop.

Python handles a signal only between calls of C code, and a bare `except` swallows what the handler raises. So a problem
file can outlast both Ctrl-C and a time limit, and only another process can do anything about it.
"""

import fcntl
import math
import os
import signal
import time
from contextlib import suppress
from typing import NoReturn

from gridproof.cli import status
from gridproof.core.clock import POLL_SECONDS, Watch
from gridproof.core.errors import Stuck
from gridproof.core.interrupts import STOP_SIGNALS, stop_signals_held

_CLEANING_SECONDS = 2.5  # After a signal, to save what has been found.


def fork_under_supervision() -> None:
    """Fork, and return in the child. The parent passes signals on to it, and exits with its status."""
    watch, (lifeline, held) = Watch(), os.pipe()
    with stop_signals_held():
        if child := os.fork():
            _supervise(child, watch)
        watch.attach()
        # If the parent is killed, its end of the pipe closes, and SIGIO ends the child too.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        os.close(held)


def _supervise(child: int, watch: Watch) -> NoReturn:
    patience_ends = math.inf

    def pass_on(number: int, _: object) -> None:
        nonlocal patience_ends
        patience_ends = min(patience_ends, time.monotonic() + _CLEANING_SECONDS)
        with suppress(ProcessLookupError):
            os.kill(child, number)

    def look(*_: object) -> None:
        if time.monotonic() > patience_ends:
            _end_all("interrupted", status.INTERRUPTED)
        if watch.is_stuck():
            _end_all(f"undecided: {Stuck()}", status.UNDECIDED)

    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, pass_on)
    signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS, POLL_SECONDS)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os._exit(code if code >= 0 else 128 - code)


def _end_all(message: str, code: int) -> NoReturn:
    signal.setitimer(signal.ITIMER_REAL, 0)
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
    with suppress(OSError):
        os.write(2, f"gridproof: {message}\n".encode())
    os._exit(code)
