"""Subjects that run inside gridproof: a problem's engines, and a user's Python function."""

import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from gridproof.core.answers import Answer
from gridproof.core.errors import GridproofError
from gridproof.core.geometry import Board, area
from gridproof.core.interrupts import raise_when_safe
from gridproof.core.problem import ENGINE_NAMES, Problem
from gridproof.core.subject import Crash, Reply, Subject

# Larger boards go to the fast solver alone.
MODEL_CELLS = 1000


class OutOfTime(BaseException):
    """Not an Exception, so that the code under test does not catch it by accident."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise OutOfTime in Python code that runs too long. Only the main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, lambda _, frame: raise_when_safe(OutOfTime, frame))
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def _guarded(who: str, compute: Callable[[], Sequence[Answer]], seconds: float) -> Reply:
    started = time.perf_counter()
    try:
        with time_limit(seconds):
            answers = compute()
    except OutOfTime:
        return Reply(who, [], Crash("TLE", f"It gave no answer within {seconds:g} s."))
    except GridproofError:
        raise
    except (Exception, SystemExit) as error:
        crash = Crash("RE", f"It raised {type(error).__name__}: {error}")
        frames = [f for f in traceback.extract_tb(error.__traceback__, limit=-4) if f.filename != __file__]
        return Reply(who, [], crash, stderr="".join(traceback.format_list(frames)))
    return Reply(who, answers, seconds=time.perf_counter() - started)


class Engines(Subject):
    """A problem's fast solver and models, side by side."""

    def __init__(self, problem: Problem, engines: Sequence[str], fast_seconds: float = 10) -> None:
        self.problem, self.engines, self.fast_seconds = problem, engines, fast_seconds
        self.batch_boards = problem.engine_batch

    @staticmethod
    def is_large(board: Board) -> bool:
        return area(board) > MODEL_CELLS

    def run(self, boards: Sequence[Board]) -> list[Reply]:
        large = "fast" in self.engines and all(map(self.is_large, boards))
        return [self._reply(engine, boards) for engine in (["fast"] if large else self.engines)]

    def _reply(self, engine: str, boards: Sequence[Board]) -> Reply:
        guard = self.fast_seconds if engine == "fast" else 0  # The models have limits of their own.
        return _guarded(ENGINE_NAMES[engine], lambda: self.problem.solve(engine, boards), guard)


class Function(Subject):
    """A callable from a list of rows to an answer, or to the text that a program would print."""

    def __init__(self, problem: Problem, function: Callable[[list[str]], object], seconds: float) -> None:
        self.problem, self.function, self.seconds = problem, function, seconds

    def run(self, boards: Sequence[Board]) -> list[Reply]:
        def answers() -> list[Answer]:
            return [self.problem.answer_from_python(self.function(list(board)), board) for board in boards]

        return [_guarded("the function", answers, self.seconds)]
