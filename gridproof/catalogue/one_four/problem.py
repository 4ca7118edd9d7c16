"""One-Four under the problem contract. Solvers are imported only by the methods that need them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fast import one_four as fast
from gridproof.core.answers import Answer, NumberGrid, YesNo
from gridproof.core.errors import InputError
from gridproof.core.geometry import Board, Cell
from gridproof.core.problem import Fault, Problem

if TYPE_CHECKING:
    from random import Random

    from gridproof.catalogue.one_four.rules import OneFourRules
    from gridproof.core.problem import Family


class _Filling(NumberGrid):
    _DIGITS = bytes.maketrans(bytes(range(11)), b"0123456789T")

    def write(self, answer: Answer) -> str:
        """Several times quicker than formatting each number, which would be most of the time of `solve`."""
        width = 2 * len(answer[0])
        text = bytearray((b" " * (width - 1) + b"\n") * len(answer))
        text[::2] = b"".join(map(bytes, answer)).translate(self._DIGITS)
        return text.replace(b"T", b"10").decode()


class OneFour(Problem):
    name = "one-four"
    symbols = ".X"
    extra_symbols = "14"
    answer = YesNo(_Filling(0, 10))
    max_size = (500, 500)
    margin = 1
    exhaustive_cells = 25
    edit_limits = "An edit marks or unmarks an inner cell, or removes a pin; marks on the border stay."
    medium_sides = (5, 24)

    def solve(self, engine: str, boards: Sequence[Board]) -> list[Answer]:
        if engine == "fast":
            if cause := next(filter(None, map(extension, boards)), None):
                raise InputError(f"the fast solver refuses an extended board ({cause}); use cpsat or z3")
            return [fast.fill(board) for board in boards]

        from gridproof.catalogue.one_four.judge import completed
        from gridproof.oracles.outcomes import answer_from

        if engine == "cpsat":
            from csp.cpsat.one_four import solve
        else:
            from csp.smt.one_four import solve
        return [answer_from(solve(b, self.solver_seconds), partial(completed, b), may_be_no=True) for b in boards]

    def quick_answer(self, board: Board) -> Answer:
        return self.reference(board) if extension(board) else fast.fill(board)

    def judge(self, board: Board, answer: Answer) -> Fault | None:
        from gridproof.catalogue.one_four import judge

        if answer is not None:
            return judge.broken_rule(board, answer)
        if any(judge.hopeless_marks(board)) or self.reference(board) is None:
            return None
        return Fault("The answer is NO, but the board has a filling.")

    def reference(self, board: Board) -> Answer:
        from gridproof.catalogue.one_four.reference import filling_of

        return filling_of(board, self.solver_seconds)

    def traits(self, board: Board, answer: Answer) -> list[str]:
        from gridproof.catalogue.one_four.boards import has_adjacent_marks

        rich = answer is not None and has_adjacent_marks(board)
        return super().traits(board, answer) + ["YES with adjacent marks"] * rich

    def objection(self, board: Board) -> str | None:
        return super().objection(board) or extension(board)

    def families(self) -> Sequence[Family]:
        from gridproof.catalogue.one_four.boards import FAMILIES

        return FAMILIES

    def extremes(self) -> Sequence[Family]:
        from gridproof.catalogue.one_four.boards import EXTREMES

        return EXTREMES

    def settle(self, target: Board, free: Collection[Cell], rng: Random) -> Board | None:
        from gridproof.catalogue.one_four.boards import settle

        return settle(target, free, rng)

    def rulebook(self, board: Board) -> OneFourRules:
        from gridproof.catalogue.one_four.rules import OneFourRules

        return OneFourRules(board)


def extension(board: Board) -> str | None:
    """What makes this an extended board, if anything does."""
    text, width = "".join(board), len(board[0])
    if "1" in text or "4" in text:
        return "a cell is pinned"
    if "X" in board[0] + board[-1] + text[::width] + text[width - 1 :: width]:
        return "a border cell is marked"
    return None
