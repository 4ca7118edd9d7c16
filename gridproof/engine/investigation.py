"""From a failure to a finding: isolate it, shrink it, and see whether it always happens."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gridproof.core.answers import Answer
from gridproof.core.errors import Undecided
from gridproof.core.geometry import Board, shape_of
from gridproof.core.problem import Problem
from gridproof.core.subject import Subject
from gridproof.engine.results import Failure, Finding
from gridproof.engine.trial import trial
from gridproof.inputs.boards import small
from gridproof.inputs.boards.shrink import Shrinker

RERUNS = 8
_FIRST_LOOK_SECONDS = 0.4  # Many faults that show on a large board show on a tiny one too.


class Investigation:
    """`finding()` may be asked for at any time, so Ctrl-C loses nothing."""

    def __init__(self, problem: Problem, subject: Subject, failure: Failure, seconds: float) -> None:
        self.problem, self.subject = problem, subject
        self.deadline = time.monotonic() + seconds
        self.history = [failure]  # Each simpler than the one before.
        self.found_at = shape_of(failure.board)
        self.smallest = False
        self.reruns = self.recurrences = 0
        self.run_seconds = 0.0
        self.passed: set[Board] = set()

    @property
    def failure(self) -> Failure:
        return self.history[-1]

    def finding(self) -> Finding:
        expected: tuple[Answer, ...] = ()
        with suppress(Undecided):
            expected = tuple(map(self.problem.reference, self.failure.boards))
        return Finding(
            **vars(self.failure),
            expected=expected,
            found_at=self.found_at,
            smallest=self.smallest and self.recurrences == self.reruns,
            reruns=self.reruns,
            recurrences=self.recurrences,
        )

    def isolate(self) -> None:
        """Cut an input of many boards down to the failing one, or to the fewest that still fail."""
        if len(self.failure.boards) == 1:
            return
        for _ in range(1 if self.failure.verdict == "TLE" else 3):
            if alone := trial(self.problem, self.subject, [self.failure.board]).failure:
                self.history = [alone]
                return
        failure = self._recur(self.failure.boards[: self.failure.index + 1]) or self.failure
        size = len(failure.boards) // 2
        # Isolating is not optional, so it gets a little time even when shrinking has none.
        deadline = max(self.deadline, time.monotonic() + 5)
        while size and time.monotonic() < deadline:
            boards = failure.boards
            shorter = (boards[:at] + boards[at + size :] for at in range(0, len(boards), size))
            recurrences = (self._recur(each) for each in shorter if each and time.monotonic() < deadline)
            if found := next(filter(None, recurrences), None):
                self.history = [failure := found]
                size = min(size, len(found.boards) // 2)
            else:
                size //= 2
        self.history = [failure]
        self.found_at = shape_of(failure.board)

    def shrink(self, exhausted_cells: int, on_progress: Callable[[Failure], None]) -> None:
        """Boards of up to `exhausted_cells` cells are known to pass."""
        slow = self.failure.verdict == "TLE"
        if not slow and self._try_simpler(exhausted_cells, _FIRST_LOOK_SECONDS):
            return
        for position in reversed(range(len(self.failure.boards))):
            shrinker = self._shrinker(position, on_progress)
            if slow:
                shrinker.halve(2)
                continue
            if self.failure.cells and position == self.failure.index:
                shrinker.close_in(self.failure.cells[0])
            shrinker.descend()
            if not self._rule_out_simpler(exhausted_cells, share=0.25):
                shrinker.wander()
                self._rule_out_simpler(exhausted_cells, share=0.6)

    def rerun(self) -> None:
        """Count how often it fails. Shrinking can end on the very edge of a limit, so step back from there."""
        if self.failure.verdict == "TLE":
            return  # It has already been run again, alone.
        if len(self.failure.boards) > 1:
            self._rerun_each_alone()
        history, back = self.history, 0
        while True:
            end = max(len(history) - back, 1)
            recurrences = sum(bool(self._recur(history[end - 1].boards)) for _ in range(RERUNS))
            if back == 0 or recurrences == RERUNS:
                self.history, self.reruns, self.recurrences = history[:end], RERUNS, recurrences
                self.smallest &= back == 0
            if recurrences == RERUNS or end == 1 or self.failure.verdict == "WA":
                return
            back = 4 * back + 1

    def _rerun_each_alone(self) -> None:
        suspects = [*self.failure.boards[:RERUNS], *[self.failure.board] * RERUNS]
        alone = (self._recur([board]) for board in suspects)
        if failure := next(filter(None, alone), None):
            self.history = [failure]

    def _recur(self, boards: Sequence[Board]) -> Failure | None:
        """The failure on these boards, if it is of the same kind."""
        started = time.monotonic()
        failure = trial(self.problem, self.subject, boards).failure
        self.run_seconds = time.monotonic() - started
        if failure is None or (failure.verdict, failure.who) != (self.failure.verdict, self.failure.who):
            return None
        # A crash can lose buffered answers. Sequences are cut down until the last board is needed.
        return failure if failure.verdict == "WA" else replace(failure, index=len(boards) - 1)

    def _shrinker(self, position: int, on_progress: Callable[[Failure], None]) -> Shrinker:
        def fails(board: Board) -> bool:
            boards = self.failure.boards
            failure = self._recur([*boards[:position], board, *boards[position + 1 :]])
            if failure and self.problem.simplicity(board) < self.problem.simplicity(boards[position]):
                self.history.append(failure)
                on_progress(failure)
            return failure is not None

        board, feasible = self.failure.boards[position], False
        with suppress(Undecided):
            feasible = self.problem.may_be_infeasible and self.problem.reference(board) is not None
        return Shrinker(self.problem, board, fails, feasible, self.deadline)

    def _rule_out_simpler(self, exhausted_cells: int, share: float) -> bool:
        """Run every simpler board, if that is likely to need at most `share` of the time left."""
        seconds = self.deadline - time.monotonic()
        affordable = share * seconds * self._batch_size / max(self.run_seconds, 1e-4) + len(self.passed)
        count = small.count_simpler(self.problem, self.failure.board, exhausted_cells + 1, affordable)
        return count <= affordable and self._try_simpler(exhausted_cells, seconds)

    @property
    def _batch_size(self) -> int:
        return min(self.subject.batch_boards, 500)

    def _try_simpler(self, exhausted_cells: int, seconds: float) -> bool:
        """Run the simpler boards in order, for a time. True if that settles which board is smallest."""
        if len(self.failure.boards) > 1:
            return False
        deadline = min(self.deadline, time.monotonic() + seconds)
        simpler = small.simpler_than(self.problem, self.failure.board, exhausted_cells + 1)
        boards = (board for board in simpler if board not in self.passed)
        while batch := list(islice(boards, self._batch_size)):
            if time.monotonic() > deadline:
                return False
            outcome = trial(self.problem, self.subject, batch)
            if outcome.undecided:
                return False
            if outcome.failure is None:
                self.passed.update(batch)
                continue
            failure = self._recur([outcome.failure.board])
            if failure is None:
                return False
            self.history.append(failure)
            if len(batch) > 1:  # After a crash, the boards before it in the batch have not been judged.
                return self._try_simpler(exhausted_cells, seconds)
            break
        self.smallest = True
        return True
