"""Surrounded Regions under the problem contract."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from csp.outcome import Solved
from fast import regions as fast
from gridproof.catalogue.regions import boards as makers
from gridproof.catalogue.regions import judge
from gridproof.core.answers import Answer, SymbolGrid
from gridproof.core.geometry import Board, Cell, edited
from gridproof.core.problem import Fault, Problem
from gridproof.oracles.outcomes import answer_from

if TYPE_CHECKING:
    from gridproof.core.explanation import Explanation
    from gridproof.core.problem import Family

_LIST_PUNCTUATION = str.maketrans("[],\"'", "     ")


class Regions(Problem):
    name = "regions"
    symbols = "XO"
    aliases = {"0": "O"}  # noqa: RUF012
    answer = SymbolGrid("XO")
    max_size = (200, 200)
    on_leetcode = True
    explains_cells = True
    assumptions = "The limits of 2 s and 256 MB are assumed."
    engine_batch = 4096

    def solve(self, engine: str, boards: Sequence[Board]) -> list[Answer]:
        if engine == "fast":
            return [tuple(fast.capture(board)) for board in boards]
        if engine == "cpsat":
            from csp.cpsat.regions import captured_cells
        else:
            from csp.smt.regions import captured_cells
        outcome = captured_cells(boards, self.solver_seconds)
        if not isinstance(outcome, Solved):
            return [answer_from(outcome, list)] * len(boards)
        return [
            edited(board, dict.fromkeys(captured, "X")) if captured else board
            for board, captured in zip(boards, outcome.value, strict=True)
        ]

    def judge(self, board: Board, answer: Answer) -> Fault | None:
        return judge.broken_rule(board, answer)

    def reference(self, board: Board) -> Answer:
        return judge.captured(board)

    def traits(self, board: Board, answer: Answer) -> list[str]:
        return ["with no capture" if answer == board else "with a capture"]

    def families(self) -> Sequence[Family]:
        return makers.FAMILIES

    def extremes(self) -> Sequence[Family]:
        return makers.EXTREMES

    def account(self, board: Board, cell: Cell | None) -> Explanation:
        from gridproof.catalogue.regions.account import account

        return account(board, cell)

    def read_output(self, text: str, boards: Sequence[Board]) -> tuple[list[Answer], Fault | None]:
        # LeetCode shows answers as lists of lists.
        return super().read_output(text.translate(_LIST_PUNCTUATION) if text[:2] == "[[" else text, boards)
