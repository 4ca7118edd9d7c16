"""A user's rules, for explaining. A rule is named by its number."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from csp.outcome import Outcome
from gridproof.core.answers import Answer
from gridproof.core.explanation import Step
from gridproof.core.geometry import Board, Cell
from gridproof.core.rulebook import Rulebook
from gridproof.oracles.rules.encoding import rule_name

if TYPE_CHECKING:
    from gridproof.catalogue.files.problem import CustomProblem


class CustomRules(Rulebook[int]):
    solvers = ("Z3",)

    def __init__(self, problem: CustomProblem, board: Board) -> None:
        self.problem, self.board = problem, board
        self.encoding = problem.encoding(board)

    def groups(self, without: Collection[int]) -> list[list[int]]:
        return [[number for number in range(len(self.encoding.rules)) if number not in without]]

    def solve(self, rules: Sequence[int], seconds: float, core: bool) -> Outcome[Answer]:
        return self.encoding.solve(rules, seconds=seconds)

    def cell(self, rule: int) -> Cell | None:
        return self.encoding.rules[rule].cell

    def steps(self, core: Sequence[int]) -> list[Step]:
        rules = [self.encoding.rules[number] for number in sorted(core)]
        return [Step(f"{(name := rule_name(rule))[:1].upper()}{name[1:]}.", rule.cell) for rule in rules]

    def rough_repairs(self) -> Iterator[Board]:
        boards = (self.problem.settle(self.board, (), Random(seed)) for seed in range(3))
        return filter(None, boards)
