"""A whole verification: search, then investigate what it finds."""

import secrets
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import takewhile

from gridproof.core.errors import IllPosed, Undecided
from gridproof.core.geometry import Board
from gridproof.core.problem import Problem
from gridproof.core.subject import Subject
from gridproof.engine.investigation import Investigation
from gridproof.engine.loop import Plan, search
from gridproof.engine.results import Failure, Result
from gridproof.engine.tally import FINISHED, Batch, Tally
from gridproof.engine.trial import trial
from gridproof.engine.workers import usable_cores
from gridproof.inputs.boards.lanes import Lane, SmallBoards, derived_lane, large_families, large_lane, medium_lane
from gridproof.inputs.boards.shrink import Shrinker
from gridproof.inputs.boards.small import simpler_than
from gridproof.running.in_process import MODEL_CELLS, Engines

# A board that takes a solver longer is left undecided, so that it cannot hold up a search.
SEARCH_SOLVER_SECONDS = 3
SHRINK_SECONDS = 20


@dataclass(frozen=True, kw_only=True)
class Options:
    seed: int
    jobs: int
    shrink_seconds: float = SHRINK_SECONDS
    inputs: Sequence[Sequence[Board]] = ()  # Tried first, each in a run of its own.
    replay: bool = False  # Try `inputs` and nothing else.

    @staticmethod
    def of(seed: int | None, jobs: int | None, shrink_seconds: float = SHRINK_SECONDS) -> "Options":
        """By default, a random seed and all cores."""
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        return Options(seed=seed, jobs=jobs or usable_cores(), shrink_seconds=shrink_seconds)


class Observer:
    """Hears of a verification as it goes. This one ignores it all."""

    def searching(self, fraction: float, boards: int) -> None: ...

    def found(self, failure: Failure) -> None: ...

    def shrunk(self, failure: Failure) -> None: ...


def crosscheck(
    problem: Problem, n: int, options: Options, observer: Observer | None = None, *, exhaustive_cells: int = 0
) -> Result:
    """Judge the problem's own engines on all small boards, `n` medium ones and a few at the limits."""
    engines = Engines(problem, problem.engines)
    small = SmallBoards(problem, engines.batch_boards, max(exhaustive_cells, problem.exhaustive_cells))
    lanes = [small.lane, medium_lane(problem, options.seed, n)]
    if "fast" in problem.engines and problem.max_size[0] * problem.max_size[1] > MODEL_CELLS:
        large = large_lane(problem, options.seed, len(large_families(problem)))
        lanes.append(replace(large, group=lambda k: [b for b in large.group(k) if Engines.is_large(b)]))
    plan = Plan(lanes, options.jobs, count_traits=True)
    return verify(problem, engines, plan, small, options, observer or Observer())


def hunt(
    problem: Problem, subject: Subject, seconds: float, options: Options, observer: Observer | None = None
) -> Result:
    """Look for a board on which `subject` fails, giving equal time to each kind of board."""
    problem.solver_seconds = SEARCH_SOLVER_SECONDS
    plan, small = hunting_plan(problem, subject, seconds, options)
    return verify(problem, subject, plan, small, options, observer or Observer())


def hunting_plan(problem: Problem, subject: Subject, seconds: float, options: Options) -> tuple[Plan, SmallBoards]:
    small = SmallBoards(problem, max(subject.batch_boards, 16))
    lanes = [small.lane, medium_lane(problem, options.seed), derived_lane(problem, options.seed)]
    if max(problem.max_size) > problem.medium_sides[1]:
        lanes.insert(1, large_lane(problem, options.seed))
    return Plan(lanes, options.jobs, seconds, merge_groups=True), small


def verify(
    problem: Problem, subject: Subject, plan: Plan, small: SmallBoards, options: Options, observer: Observer
) -> Result:
    started, tally = time.monotonic(), Tally()
    investigation, interrupted = None, False

    def on_progress(tally: Tally) -> None:
        by_time = (time.monotonic() - started) / plan.seconds
        observer.searching(min(by_time or _share_done(plan.lanes, tally), 1), tally.passed.total())

    def exhausted_cells() -> int:
        return small.exhausted_cells(tally.passed_groups("small"))

    with closing(subject):
        try:
            failure = _try_inputs(problem, subject, options.inputs, tally)
            if not failure and not options.replay:
                failure = search(problem, subject, plan, tally, on_progress)
            if failure:
                investigation = Investigation(problem, subject, failure, options.shrink_seconds)
                investigation.isolate()
                observer.found(investigation.failure)
                if options.shrink_seconds and not options.replay:
                    investigation.shrink(exhausted_cells(), observer.shrunk)
                investigation.rerun()
        except IllPosed as error:
            raise _on_simplest_board(problem, error) from None
        except KeyboardInterrupt:
            interrupted = True
    kinds = ["saved"] * bool(options.inputs) + [lane.name for lane in plan.lanes if not options.replay]
    return Result(
        problem=problem.name,
        seed=options.seed,
        finding=investigation.finding() if investigation else None,
        exhausted_cells=exhausted_cells(),
        shares={kind: tally.share(kind) for kind in kinds},
        max_size=problem.max_size,
        largest=tally.largest,
        runs=tally.runs,
        slowest_run=tally.slowest_run,
        peak_megabytes=tally.peak_megabytes,
        borderline=tally.borderline,
        seconds=time.monotonic() - started,
        interrupted=interrupted,
    )


def _try_inputs(problem: Problem, subject: Subject, inputs: Sequence[Sequence[Board]], tally: Tally) -> Failure | None:
    for boards in inputs:
        for start in range(0, len(boards), subject.batch_boards):
            batch = Batch("saved", list(boards[start : start + subject.batch_boards]), {})
            outcome = trial(problem, subject, batch.boards)
            if outcome.failure and outcome.failure.verdict == "TLE":
                outcome = trial(problem, subject, batch.boards)
                tally.borderline += not outcome.failure
            if outcome.failure:
                return outcome.failure
            tally.record(batch, outcome, None)
    return None


def _on_simplest_board(problem: Problem, error: IllPosed) -> IllPosed:
    errors = {error.args[1]: error}

    def is_ill_posed(board: Board) -> bool:
        try:
            problem.reference(board)
        except IllPosed as another:
            errors[board] = another
        except Undecided:
            pass
        return board in errors

    shrinker = Shrinker(problem, error.args[1], is_ill_posed, feasible=False, deadline=time.monotonic() + 3)
    shrinker.descend()
    simpler = takewhile(lambda _: time.monotonic() < shrinker.deadline, simpler_than(problem, shrinker.best, 1))
    return errors[next(filter(is_ill_posed, simpler), shrinker.best)]


def _share_done(lanes: Sequence[Lane], tally: Tally) -> float:
    return list(tally.progress.values()).count(FINISHED) / sum(lane.groups for lane in lanes)
