"""Decide every obligation of a problem, run its glue, and replay what fails on the real solver."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random

from csp.geometry import cells
from gridproof.core.clock import OutOfTime, TimeLimit
from gridproof.core.geometry import Board, framed
from gridproof.core.problem import Problem
from gridproof.engine.investigation import Investigation
from gridproof.engine.results import Finding, Result
from gridproof.engine.trial import Trial
from gridproof.engine.workers import Tickets, gather
from gridproof.inputs.boards.space import BoardSpace
from gridproof.proofs import flip, glue, one_four, regions
from gridproof.proofs.obligation import Obligation, decide, smt2

OBLIGATIONS = {"one-four": one_four.OBLIGATIONS, "flip": flip.OBLIGATIONS, "regions": regions.OBLIGATIONS}

TRUSTED = (
    "the glue in fast/ (row loops, text to and from integers), which is run on the boards above",
    "the principle of induction, which joins base, step and conclusion",
    "that the obligations state the problems' rules, and that bit-vectors stand for Python's integers",
    "the solver, Z3 (--smt2 lets another check its work)",
)


@dataclass(frozen=True)
class Checked:
    name: str
    claim: str
    scope: str
    result: str  # proved, exhaustive, sampled, failed, vacuous or undecided
    seconds: float
    detail: str = ""
    rows: Sequence[int] = ()  # Of a counterexample, as in Case.
    smt2: str = ""


@dataclass(frozen=True)
class Proof:
    problem: str
    checks: Sequence[Checked]
    finding: Finding[Board] | None


def prove(
    problem: Problem[Board], jobs: int, seconds: float, on_progress: Callable[[float], None] = lambda _: None
) -> Proof:
    obligations, tickets = OBLIGATIONS[problem.name], Tickets()

    def work(_: int) -> Iterator[Checked]:
        while (number := tickets.take()) < len(obligations):
            yield check(obligations[~number], seconds)  # The slow ones are last.

    done = {}
    with closing(gather(work, jobs)) as results:
        for checked in results:
            done[checked.name] = checked
            on_progress(len(done) / (len(obligations) + 1))
    checks = [done[obligation.name] for obligation in obligations]
    widest = obligations.widest
    checks += [
        _ran("glue-masks", "all_columns() has a bit for each column.", f"width ≤ {widest}", glue.wrong_mask, widest),
        _ran("glue-refusal", "A board with one bad cell is refused.", "up to 3×3", glue.accepted_bad_board, problem),
    ]
    result = glue.run_boards(problem, jobs)
    if result.interrupted:
        raise KeyboardInterrupt
    finding = result.finding or _replayed(problem, [checked.rows for checked in checks if checked.rows])
    return Proof(problem.name, [*checks, *_board_checks(result)], finding)


def check(obligation: Obligation, seconds: float) -> Checked:
    started = time.monotonic()
    checked = Checked(obligation.name, obligation.claim, obligation.scope, "proved", 0)
    try:
        with TimeLimit(10):
            cases = list(obligation.cases())
    except (Exception, OutOfTime) as error:
        return replace(checked, result="undecided", detail=f"the code cannot be run on bit-vectors: {error!r}")
    for case in cases:
        result, rows = decide(case, seconds)
        if result != "proved":
            checked = replace(checked, result=result, rows=rows)
        if result == "failed":
            break
    return replace(checked, seconds=time.monotonic() - started, smt2=smt2(obligation, cases))


def _ran(name: str, claim: str, scope: str, find_fault: Callable[..., str | None], argument: object) -> Checked:
    started = time.monotonic()
    try:
        with TimeLimit(3):
            fault = find_fault(argument)
    except (Exception, OutOfTime) as error:
        fault = f"it raised {error!r}"
    return Checked(name, claim, scope, "failed" if fault else "exhaustive", time.monotonic() - started, fault or "")


def _board_checks(result: Result[Board]) -> list[Checked]:
    if result.finding or result.undecided:
        outcome = "failed" if result.finding else "undecided"
        return [Checked("glue-boards", "The whole solver passes the judge.", "see below", outcome, result.seconds)]
    small = f"The whole solver passes the judge on all {result.shares['small'].passed:,} small boards."
    sample = f"It passes on {result.sampled:,} larger boards, of every width and height (seed {result.seed})."
    return [
        Checked("glue-small", small, f"≤ {result.exhausted_cells} cells", "exhaustive", result.seconds),
        Checked("glue-sample", sample, f"side ≤ {result.max_size[1]}", "sampled", 0),
    ]


def _replayed(problem: Problem[Board], counterexamples: Sequence[Sequence[int]]) -> Finding[Board] | None:
    """A board, made of a failed obligation's rows, on which the real solver is wrong."""
    subject, space = glue.fast_solver(problem), glue.space_of(problem)
    for board in (board for rows in counterexamples for board in _boards_from(space, rows)):
        if failure := Trial(subject.jury, subject, [board]).failure:
            investigation = Investigation(subject.jury, subject, failure, seconds=2)
            investigation.shrink(space.exhaustive_cells, lambda _: None)
            return investigation.finding()
    return None


def _boards_from(space: BoardSpace, counterexample: Sequence[int]) -> Iterator[Board]:
    full, *rows = counterexample
    padding = [0] * (3 * space.margin)
    lines = [*padding, *(rows or [0]), *padding]
    board = tuple("".join(space.symbols[row >> c & 1] for c in range(full.bit_length())) for row in lines)
    yield (board := framed(board, space.margin, space.symbols[0]))
    for seed in range(5 if space.is_feasible else 0):
        if feasible := space.settle(board, cells(board), Random(seed)):
            yield feasible
