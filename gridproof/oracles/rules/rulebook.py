"""A user's rules, for explaining. A rule is named by its number."""

from collections.abc import Callable, Collection, Iterator, Sequence

from csp.outcome import Outcome
from gridproof.core.answers import Answer
from gridproof.core.explanation import Step
from gridproof.core.geometry import Board, Cell
from gridproof.core.rulebook import Rulebook
from gridproof.oracles.rules.encoding import Encoding
from gridproof.oracles.rules.naming import rule_step


class UserRulebook(Rulebook[int]):
    solvers = ("Z3",)

    def __init__(self, encoding: Encoding, repairs: Callable[[], Iterator[Board]]) -> None:
        self.encoding, self._repairs = encoding, repairs

    def groups(self, without: Collection[int]) -> list[list[int]]:
        return [[number for number in range(len(self.encoding.rules)) if number not in without]]

    def solve(self, rules: Sequence[int], seconds: float, core: bool) -> Outcome[Answer]:
        return self.encoding.solve(rules, seconds=seconds)

    def cells(self, rule: int) -> Sequence[Cell]:
        return self.encoding.rules[rule].cells

    def steps(self, core: Sequence[int]) -> list[Step]:
        rules = [self.encoding.rules[number] for number in sorted(core)]
        return [rule_step(rule.text, rule.cells) for rule in rules]

    def rough_repairs(self) -> Iterator[Board]:
        return self._repairs()
