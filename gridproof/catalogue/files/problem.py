"""A problem file under the problem contract."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from gridproof.catalogue.files import boards as makers
from gridproof.core.answers import Answer, AnswerFormat, Number, NumberGrid
from gridproof.core.errors import IllPosed, InputError, Undecided
from gridproof.core.geometry import Board, Cell, Shape, filled, fits, shape_name, shape_of
from gridproof.core.problem import Fault, Problem
from gridproof.inputs.boards import patterns, small
from gridproof.oracles.outcomes import answer_from
from gridproof.oracles.rules.encoding import Encoding, on_board, rule_name
from gridproof.oracles.rules.rulebook import CustomRules
from gridproof.oracles.rules.unknowns import constructed, out_of_range
from gridproof.oracles.rules.vocabulary import Rule
from gridproof.running.user_code import ProblemFile

if TYPE_CHECKING:
    from gridproof.core.problem import Family

_EXHAUSTIVE_BOARDS = 600
_SHOWN_RULES = 4


class CustomProblem(Problem):
    engine_batch = 4

    def __init__(self, path: str) -> None:
        self.file = file = ProblemFile(path)
        place = Path(path).resolve()
        self.name = re.sub(r"[^\w-]", "-", place.parent.name if place.stem == "problem" else place.stem) or "problem"
        self.symbols = file.get("SYMBOLS", "a string of two or more different symbols, none blank", _are_symbols)
        self.max_size = tuple(file.get("MAX_SIZE", "(rows, columns)", _is_size))
        self.min_size = tuple(
            file.get(
                "MIN_SIZE", "(rows, columns), within MAX_SIZE", lambda s: _is_size(s) and fits(s, self.max_size), (1, 1)
            )
        )
        self.answer = file.get("ANSWER", "a format such as Number() or YesNo(SymbolGrid('.*'))", _is_format)
        self.seconds = file.get("TIME_LIMIT", "a number of seconds", _is_positive, self.seconds)
        self.megabytes = file.get("MEMORY_LIMIT", "a number of megabytes", _is_positive, self.megabytes)
        file.get("rules", "a function of (board, answer) that yields rules", callable)
        self._valid = file.get("valid", "a function of a board", callable, lambda _: True)
        self._families = file.get("FAMILIES", "a dict from names to functions", _are_families, {})
        self.engines = [*(name for name in ("fast", "cpsat") if file.get(name, "a function", callable, None)), "z3"]
        self.medium_sides = (max(3, min(self.min_size)), max(8, *self.min_size))
        self.exhaustive_cells = self._affordable_cells()
        self._last: tuple[Board, Answer] | None = None

    def _affordable_cells(self) -> int:
        boards = 0
        for area in range(1, 65):
            boards += sum(small.count_boards(self, shape) for shape in small.shapes_of_area(self, area))
            if boards > _EXHAUSTIVE_BOARDS:
                break
        return max(area - 1, 1)

    def encoding(self, board: Board, repeatable: bool = True) -> Encoding:
        return Encoding(self.file, self.answer, board, self.solver_seconds, repeatable)

    def solve(self, engine: str, boards: Sequence[Board]) -> list[Answer]:
        return [self._solve(engine, board) for board in boards]

    def _solve(self, engine: str, board: Board) -> Answer:
        if engine == "fast":
            try:
                with self.file.blamed("fast"):
                    return self.answer_from_python(self.file.names["fast"](list(board)), board)
            except InputError as error:  # The fast solver is under test, so this is a finding.
                return Fault(str(error))
        if engine == "cpsat":
            from gridproof.oracles.rules.cpsat import solve

            outcome = solve(self.file, self.answer, board, self.solver_seconds)
            return answer_from(outcome, lambda answer: answer, self.may_be_infeasible)
        try:
            return self.reference(board)
        except Undecided as undecided:
            return undecided

    def quick_answer(self, board: Board) -> Answer:
        return self.reference(board)

    def reference(self, board: Board) -> Answer:
        if self._last is None or self._last[0] != board:
            self._last = board, self._only_answer(board)
        return self._last[1]

    def _only_answer(self, board: Board) -> Answer:
        encoding = self.encoding(board, repeatable=self.may_be_infeasible)
        answer = encoding.best_answer()
        if self.may_be_infeasible:
            return answer
        if answer is None:
            form = constructed(self.answer)
            within = f" from {form.low} to {form.high}" if isinstance(form, Number | NumberGrid) else ""
            why = f"These cannot all hold: {_named(encoding.broken_rules(None))}."
            raise IllPosed(f"{self.file.path}: the rules allow no answer{within}{on_board(board)}\n{why}", board)
        if not self._optimises and (other := encoding.other_answer(answer)) is not None:
            both = "\nand\n".join(self.answer.write(each).rstrip()[:2000] for each in (answer, other))
            raise IllPosed(f"{self.file.path}: the rules allow two answers{on_board(board)}\nnamely\n{both}", board)
        return answer

    @property
    def _optimises(self) -> bool:
        form = constructed(self.answer)
        return isinstance(form, Number) and bool(form.best)

    def judge(self, board: Board, answer: Answer) -> Fault | None:
        if answer is None:
            witness = self.encoding(board, repeatable=False).answer()
            return None if witness is None else Fault("The answer is NO, but the rules can be met.")
        solved = self._last is not None and self._last[0] == board
        if self._optimises and not solved and self.encoding(board, repeatable=False).is_best(answer):
            return None
        single = self._optimises or not self.may_be_infeasible
        if single and answer == self.reference(board):
            return None
        if single and not self.answer.is_grid:
            right = self.reference(board)
            return Fault(f"The answer is {answer}, but the rules give {'NO' if right is None else right}.")
        if fault := out_of_range(self.answer, board, answer):
            return fault
        broken = self.encoding(board, repeatable=False).broken_rules(answer)
        if not broken:
            return None
        lead = "A rule is broken" if len(broken) == 1 else "With this answer, these rules cannot all hold"
        return Fault(f"{lead}: {_named(broken)}.", tuple(rule.cell for rule in broken if rule.cell))

    def traits(self, board: Board, answer: Answer) -> list[str]:
        return super().traits(board, answer) or ([] if self.answer.is_grid else [f"answering {answer}"])

    def accepts(self, board: Board) -> bool:
        return fits(self.min_size, shape_of(board)) and self._is_valid(board)

    def _is_valid(self, board: Board) -> bool:
        with self.file.blamed("valid", on_board(board)):
            verdict = self._valid(list(board))
            if verdict is None:
                raise TypeError("valid() returned None; it must return True or False")
            return bool(verdict)

    def objection(self, board: Board) -> str | None:
        return super().objection(board) or (None if self._is_valid(board) else "valid() rejects the board")

    def read_input(self, text: str) -> list[Board]:
        boards = super().read_input(text)
        for board in boards:
            if not fits(self.min_size, shape_of(board)):
                raise InputError(f"the board is smaller than MIN_SIZE, {shape_name(self.min_size)}")
            if not self._is_valid(board):
                raise InputError(f"valid() in {self.file.path} rejects the board")
        return boards

    def families(self) -> Sequence[Family]:
        return [*self._own_families(), *makers.families(self)]

    def _own_families(self) -> list[Family]:
        return [(re.sub(r"[^\w-]", "-", name), partial(self._made, make)) for name, make in self._families.items()]

    def _made(self, make: Callable[[Random, int, int], Any], rng: Random, shape: Shape) -> Board:
        with self.file.blamed("FAMILIES"):
            board = tuple("".join(row) for row in make(rng, *shape))
            if list(map(len, board)) != [shape[1]] * shape[0] or not set("".join(board)) <= set(self.symbols):
                raise ValueError(f"a family must return {shape[0]} rows of {shape[1]} of the SYMBOLS when asked to")
        return board

    def extremes(self) -> Sequence[Family]:
        paper, ink = self.symbols[0], self.symbols[1]
        return [
            *self._own_families(),
            *makers.unsolved_families(self),
            ("solid", lambda _rng, shape: filled(shape, ink)),
            ("checkerboard", patterns.drawn(patterns.checkerboard, paper, ink)),
            ("snake", patterns.drawn(patterns.snake, ink, paper)),
        ]

    def settle(self, target: Board, free: Collection[Cell], rng: Random) -> Board | None:
        return makers.settle(self, target, rng) if self.may_be_infeasible and self.accepts(target) else target

    def rulebook(self, board: Board) -> CustomRules | None:
        return CustomRules(self, board) if self.may_be_infeasible else None


def _named(rules: Sequence[Rule]) -> str:
    more = [f"and {len(rules) - _SHOWN_RULES} more"] if len(rules) > _SHOWN_RULES else []
    return "; ".join([*map(rule_name, rules[:_SHOWN_RULES]), *more])


def _are_symbols(value: object) -> bool:
    return isinstance(value, str) and 2 <= len(set(value)) == len(value) == len("".join(value.split()))


def _is_size(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(type(n) is int and n > 0 for n in value)


def _is_positive(value: object) -> bool:
    return isinstance(value, int | float) and value > 0


def _is_format(value: object) -> bool:
    return isinstance(value, AnswerFormat)


def _are_families(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(name, str) and callable(make) for name, make in value.items())
