"""The reason for a test's answer. The repair is a separate step, so that the reason need not wait for it."""

import time
from dataclasses import replace
from typing import Any

from csp.outcome import Infeasible, Solved
from gridproof.core.errors import InputError, InternalError, Undecided
from gridproof.core.explanation import Explanation
from gridproof.core.geometry import Board, Cell, cell_name, fits, shape_name, shape_of
from gridproof.core.problem import Problem
from gridproof.core.rulebook import Rulebook
from gridproof.explaining.conflicts import ConflictFinder, Conflicts
from gridproof.explaining.repair import find_repair
from gridproof.inputs.boards.inputs import Boards
from gridproof.inputs.views import board_in
from gridproof.oracles.jury import Jury

MAX_SIZE = 1_000_000
_CONFIRM_SECONDS = 10


def reason(problem: Problem[Any], text: str, seconds: float, cell: Cell | None = None) -> Explanation:
    """`text` holds one test."""
    (test, *others), noun, extras = problem.notation.read(text), problem.inputs.noun, problem.extras
    if others:
        raise InputError(f"expected one {'board' if noun == 'board' else 'test'}, but the input has {1 + len(others)}")
    if (size := problem.inputs.size(test)) > MAX_SIZE:
        raise InputError(f"explain takes up to {MAX_SIZE:,} cells or values, and this {noun} has {size:,}")
    board = board_in(test)
    if cell and not extras.explains_cells:
        raise InputError(f"{problem.name} has nothing to say of a single cell")
    if cell and (min(cell) < 0 or not fits((cell[0] + 1, cell[1] + 1), shape_of(board))):
        raise InputError(f"{cell_name(cell)} is not on the {shape_name(shape_of(board))} board")
    if extras.account:
        return extras.account(test, cell)
    if not extras.rulebook and "z3" not in problem.solvers:
        raise InputError(f"{problem.name} has no named rules to explain with; add rules(), or use `gridproof solve`")
    try:
        book = extras.rulebook(test, seconds) if extras.rulebook else None
        if book and (conflicts := ConflictFinder(book, time.monotonic() + seconds).find()).found:
            return _infeasible(board, book, conflicts)
        answer = _by_the_rules(problem, seconds).answer(test)
    except Undecided:
        summary = f"Undecided: the solvers did not settle this {noun} in {seconds:g} s."
        return Explanation(board=board, feasible=None, summary=summary)
    if answer is None:
        raise InternalError(f"the {noun} has no answer, but no rules were found to conflict")
    summary = "Feasible. This answer obeys every rule." if problem.answer.may_be_no else "The rules give this answer."
    return Explanation(board=board, feasible=True, summary=summary, answer=answer)


def with_repair(problem: Problem[Any], explanation: Explanation, seconds: float) -> Explanation:
    """Only a board is repaired."""
    if explanation.feasible is not False or not isinstance(problem.inputs, Boards):
        return explanation
    jury = _by_the_rules(problem, seconds)
    return replace(explanation, repair=find_repair(jury, explanation.board, explanation.conflicts, seconds))


def _by_the_rules(problem: Problem[Any], seconds: float) -> Jury[Any]:
    stated = next(oracle for oracle in problem.oracles if oracle.solve and oracle.judge and oracle.name != "CP-SAT")
    return Jury(problem._replace(oracles=[stated]), seconds, patient=True)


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
    cells = [
        tuple(dict.fromkeys(cell for rule in conflict for cell in book.cells(rule))) for conflict in conflicts.found
    ]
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
