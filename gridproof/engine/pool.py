"""Run tasks side by side, each in a forked process, so that one that dies takes no other with it."""

import multiprocessing
import signal
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from gridproof.core.clock import POLL_SECONDS, Watch
from gridproof.core.errors import GridproofError, InternalError, Stuck
from gridproof.core.interrupts import STOP_SIGNALS
from gridproof.engine.workers import end_all

K = TypeVar("K")
V = TypeVar("V")

_CLEANING_SECONDS = 1.5  # A task may have workers of its own to end.


def side_by_side(
    work: Callable[[K], V], keys: Iterable[K], jobs: int
) -> Generator[tuple[K, V | GridproofError], None, None]:
    """Outcomes as they come. A task starts only after the outcomes before it were taken, and sees what they changed."""
    context, waiting = multiprocessing.get_context("fork"), list(keys)[::-1]
    running: dict[Connection, tuple[K, BaseProcess, Watch]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                receiver, sender = context.Pipe(duplex=False)
                key, watch = waiting.pop(), Watch()
                process = context.Process(target=_serve, args=(work, key, sender, receiver, watch))
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
                try:
                    process.start()
                    running[receiver] = key, process, watch
                finally:
                    sender.close()
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            for stuck in [pipe for pipe, (_, _, watch) in running.items() if watch.is_stuck()]:
                key, task, _ = running.pop(stuck)
                end_all([task], 0)
                stuck.close()
                yield key, Stuck()
            for pipe in wait(list(running), POLL_SECONDS):
                assert isinstance(pipe, Connection)
                try:
                    outcome = pipe.recv()
                except EOFError:
                    outcome = InternalError("the process that was judging it died")
                key, finished, _ = running.pop(pipe)
                pipe.close()
                finished.join()
                yield key, outcome
    finally:
        end_all([process for _, process, _ in running.values()], _CLEANING_SECONDS)


def _serve(work: Callable[[K], V], key: K, sender: Connection, receiver: Connection, watch: Watch) -> None:
    watch.attach()
    receiver.close()  # Or a dead parent would go unnoticed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and passes it on as SIGTERM.
    with suppress(KeyboardInterrupt, BrokenPipeError):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        try:
            outcome: object = work(key)
        except GridproofError as error:
            outcome = error
        except Exception:
            outcome = InternalError(f"our own fault:\n{traceback.format_exc()}")
        sender.send(outcome)
