"""The reason for a board's answer. The repair is a separate step, so that the reason need not wait for it."""

import time
from dataclasses import replace
from typing import Any

from csp.outcome import Infeasible, Solved
from gridproof.core.errors import InputError, InternalError, Undecided
from gridproof.core.explanation import Explanation
from gridproof.core.geometry import Board, Cell, area, cell_name, fits, shape_name, shape_of
from gridproof.core.problem import Problem
from gridproof.core.rulebook import Rulebook
from gridproof.explaining.conflicts import ConflictFinder, Conflicts
from gridproof.explaining.repair import find_repair

MAX_CELLS = 1_000_000
_CONFIRM_SECONDS = 10


def reason(problem: Problem, board: Board, seconds: float, cell: Cell | None = None) -> Explanation:
    if area(board) > MAX_CELLS:
        raise InputError(f"explain takes boards of up to {MAX_CELLS:,} cells, and this has {area(board):,}")
    if cell and (min(cell) < 0 or not fits((cell[0] + 1, cell[1] + 1), shape_of(board))):
        raise InputError(f"{cell_name(cell)} is not on the {shape_name(shape_of(board))} board")
    if cell and not problem.explains_cells:
        raise InputError(f"{problem.name} has nothing to say of a single cell")
    problem.solver_seconds = seconds
    if account := problem.account(board, cell):
        return account
    try:
        book = problem.rulebook(board)
        if book and (conflicts := ConflictFinder(book, time.monotonic() + seconds).find()).found:
            return _infeasible(board, book, conflicts)
        answer = problem.reference(board)
    except Undecided:
        summary = f"Undecided: the solvers did not settle this board in {seconds:g} s."
        return Explanation(board=board, feasible=None, summary=summary)
    if answer is None:
        raise InternalError("the board has no answer, but no rules were found to conflict")
    summary = "Feasible. This answer obeys every rule." if problem.may_be_infeasible else "The rules give this answer."
    return Explanation(board=board, feasible=True, summary=summary, answer=answer)


def with_repair(problem: Problem, explanation: Explanation, seconds: float) -> Explanation:
    if explanation.feasible is not False:
        return explanation
    return replace(explanation, repair=find_repair(problem, explanation.board, explanation.conflicts, seconds))


def _infeasible(board: Board, book: Rulebook[Any], conflicts: Conflicts[Any]) -> Explanation:
    core = conflicts.found[0]
    # Cores are not taken on trust: each solver is asked afresh about these rules alone.
    opinions = [book.solve(core, _CONFIRM_SECONDS, core=False), book.confirm(core, _CONFIRM_SECONDS)]
    if any(isinstance(opinion, Solved) for opinion in opinions):
        raise InternalError("the solvers disagree on whether the rules conflict")
    solvers = [name for name, opinion in zip(book.solvers, opinions, strict=False) if isinstance(opinion, Infeasible)]
    if not solvers:
        raise Undecided("the conflict could not be confirmed")
    steps = book.steps(core)
    told = [step.cell for step in steps if step.cell]
    cells = [tuple(dict.fromkeys(filter(None, map(book.cell, conflict)))) for conflict in conflicts.found]
    rules = "one rule cannot hold" if len(core) == 1 else f"{len(core):,} rules cannot all hold"
    return Explanation(
        board=board,
        feasible=False,
        summary=f"Infeasible: {rules}.",
        steps=tuple(steps),
        conflicts=(tuple(dict.fromkeys([*told, *cells[0]])), *cells[1:]),
        counted_all=conflicts.counted_all,
        minimal=conflicts.minimal,
        shortest=conflicts.shortest,
        solvers=tuple(solvers),
    )
