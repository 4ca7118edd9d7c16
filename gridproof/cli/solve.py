"""gridproof solve"""

import sys
from argparse import Namespace

from gridproof.catalogue import load_problem
from gridproof.cli import status
from gridproof.core.answers import Answer
from gridproof.core.errors import InputError, InternalError, Undecided
from gridproof.core.geometry import Board
from gridproof.core.problem import ENGINE_NAMES, Fault, Problem
from gridproof.inputs.boards.reading import read_text


def run(options: Namespace) -> int:
    problem = load_problem(options.problem)
    problem.solver_seconds = options.solver_time
    if options.engine and options.engine not in problem.engines:
        raise InputError(f"{problem.name} has no {options.engine} engine, only {', '.join(problem.engines)}")
    boards = problem.read_input(read_text(options.file))
    sys.stdout.write(problem.write_output([_answer(problem, options.engine, board) for board in boards]))
    return status.HOLDS


def _answer(problem: Problem, engine: str | None, board: Board) -> Answer:
    if engine is None:
        return problem.quick_answer(board)
    [answer] = problem.solve(engine, [board])
    if isinstance(answer, Undecided):
        raise answer
    # A model's answer is judged, above all its NO. That costs little beside the solve.
    fault = answer if isinstance(answer, Fault) else engine != "fast" and problem.judge(board, answer)
    if fault:
        raise InternalError(f"the answer of {ENGINE_NAMES[engine]} is wrong: {fault.message}")
    return answer
