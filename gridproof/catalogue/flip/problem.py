"""The flip game under the problem contract."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from csp.outcome import Outcome
from csp.positions import position_of
from fast import flip as fast
from gridproof.catalogue.flip import judge
from gridproof.core.answers import Answer, Word
from gridproof.core.geometry import Board, Cell, Shape, area, edited, filled, shape_of
from gridproof.core.problem import Fault, Problem
from gridproof.inputs.boards import patterns
from gridproof.oracles.outcomes import answer_from

if TYPE_CHECKING:
    from gridproof.core.explanation import Explanation
    from gridproof.core.problem import Family


class Flip(Problem):
    name = "flip"
    symbols = "WB"
    walls = "B"
    answer = Word("L", "M")
    max_size = (500, 500)
    tests_per_input = 100
    assumptions = "The judge's limits are assumed: 500×500, 100 tests and 250,000 cells an input, 2 s, 256 MB."
    caveat = (
        f"Up to {judge.TREE_CELLS} cells the whole game tree decides. Larger boards rest on the theorem "
        "that the choice of move does not matter."
    )
    engine_batch = 4096
    medium_sides = (4, 16)

    def solve(self, engine: str, boards: Sequence[Board]) -> list[Answer]:
        if engine == "fast":
            return [_corner_and_sweep(board) for board in boards]
        seconds = self.solver_seconds
        alike = Counter(map(shape_of, boards))
        # A larger tree takes seconds, but still pays when it answers many boards.
        by_tree = {
            shape: _tree(engine, shape, seconds)
            for shape, count in alike.items()
            if shape[0] * shape[1] <= (16 if count > 256 else judge.TREE_CELLS)
        }
        return [
            _read_tree(by_tree[shape_of(board)], board)
            if shape_of(board) in by_tree
            else _by_cancelling(engine, board, seconds)
            for board in boards
        ]

    def quick_answer(self, board: Board) -> Answer:
        return fast.winner(board)

    def judge(self, board: Board, answer: Answer) -> Fault | None:
        winner = judge.winner(board)
        if answer == winner:
            return None
        if area(board) <= judge.TREE_CELLS:
            why = "the whole game tree shows it"
        else:
            why = f"one game lasts {judge.game_length(board)} moves, and the choice of move does not matter"
        return Fault(f"The answer is {answer}, but {winner} wins: {why}.")

    def reference(self, board: Board) -> Answer:
        return judge.winner(board)

    def traits(self, board: Board, answer: Answer) -> list[str]:
        return [f"won by {answer}"]

    def families(self) -> Sequence[Family]:
        return [
            ("random", _noise),
            ("rectangles", lambda rng, shape: patterns.rectangles(rng, shape, "W", "B", hollow=False)),
            ("few-black", lambda rng, shape: _speckled(rng, shape, "W", "B")),
            ("random", _noise),
            ("few-white", lambda rng, shape: _speckled(rng, shape, "B", "W")),
        ]

    def extremes(self) -> Sequence[Family]:
        return [
            ("checkerboard", patterns.drawn(patterns.checkerboard, "B", "W")),
            ("all-black", lambda _rng, shape: filled(shape, "B")),
            ("random", _noise),
        ]

    def account(self, board: Board, cell: Cell | None) -> Explanation:
        from gridproof.catalogue.flip.account import account

        return account(board)


def _corner_and_sweep(board: Board) -> str | Fault:
    winner, moves = fast.winner(board), fast.moves(board)
    if fault := judge.illegal_move(board, moves):
        return fault
    if winner != "ML"[len(moves) % 2]:
        return Fault(f"The corner rule says {winner}, but the sweep's game lasts {len(moves)} moves.")
    return winner


@lru_cache(maxsize=64)
def _tree(engine: str, shape: Shape, seconds: float) -> Outcome[list[bool]]:
    if engine == "cpsat":
        from csp.cpsat.flip import winning_positions
    else:
        from csp.smt.flip import winning_positions
    return winning_positions(*shape, seconds)


def _read_tree(tree: Outcome[list[bool]], board: Board) -> Answer:
    return answer_from(tree, lambda wins: "ML"[wins[position_of(board)]])


def _by_cancelling(engine: str, board: Board, seconds: float) -> Answer:
    if engine == "cpsat":
        from csp.cpsat.flip import cancelling_moves
    else:
        from csp.smt.flip import cancelling_moves
    return answer_from(cancelling_moves(board, seconds), lambda moves: "ML"[len(moves) % 2])


def _noise(rng: Random, shape: Shape) -> Board:
    return patterns.noise(rng, shape, "W", "B", rng.uniform(0.1, 0.9))


def _speckled(rng: Random, shape: Shape, paper: str, ink: str) -> Board:
    """Up to three cells of ink, often in a corner or on an edge."""
    rows, columns = ([0, side - 1, rng.randrange(side)] for side in shape)
    specks = {(rng.choice(rows), rng.choice(columns)): ink for _ in range(rng.randint(0, 3))}
    return edited(filled(shape, paper), specks)
