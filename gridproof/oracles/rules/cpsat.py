"""A user's optional CP-SAT model."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

from csp.cpsat.solving import new_solver, run
from csp.outcome import Outcome
from gridproof.core.answers import Answer, AnswerFormat, Number
from gridproof.core.geometry import Board
from gridproof.oracles.rules.encoding import on_board
from gridproof.oracles.rules.unknowns import Unknowns
from gridproof.running.user_code import ProblemFile


def solve(file: ProblemFile, answer_format: AnswerFormat, board: Board, seconds: float) -> Outcome[Answer]:
    model = cp_model.CpModel()

    def new_choice(name: str, options: Sequence[str]) -> dict[str, Any]:
        chosen = {option: model.new_bool_var(f"{name}={option}") for option in options}
        model.add_exactly_one(chosen.values())
        return chosen

    unknowns = Unknowns(answer_format, board, new_choice, lambda name, low, high: model.new_int_var(low, high, name))
    solver = new_solver(seconds)
    solver.parameters.linearization_level = 1  # Counting arguments need it, and users' rules may be such.
    with file.blamed("cpsat", on_board(board)):
        file.names["cpsat"](list(board), unknowns.for_user, model)
        if isinstance(unknowns.format, Number) and unknowns.format.best:
            (model.maximize if unknowns.format.best == "max" else model.minimize)(unknowns.for_user)
        return run(model, solver, lambda: unknowns.read(solver.value))
