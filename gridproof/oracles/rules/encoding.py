"""A user's rules for one board, in Z3."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import z3

from csp.outcome import Infeasible, Outcome, Solved
from csp.smt.solving import run
from gridproof.core.answers import Answer, AnswerFormat, Number
from gridproof.core.errors import Undecided
from gridproof.core.geometry import Board, cell_name, fits, shape_of
from gridproof.oracles.rules.unknowns import Unknowns
from gridproof.oracles.rules.vocabulary import Rule
from gridproof.running.user_code import ProblemFile


def on_board(board: Board) -> str:
    """The board that an error concerns, to follow its message."""
    if not fits(shape_of(board), (30, 100)):
        return f"\non a board of {len(board)} rows and {len(board[0])} columns"
    return "\non this board:\n  " + "\n  ".join(board)


def rule_name(rule: Rule) -> str:
    return (f"at {cell_name(rule.cell)}, " if rule.cell else "") + rule.text.rstrip(".")


def _moved(term: Any, context: z3.Context) -> Any:
    return term if isinstance(term, bool) or term.ctx is context else term.translate(context)


@contextmanager
def _no_python_logic(path: str) -> Iterator[None]:
    """Z3 lets `if a == b` be silently false, which changes the rules. In the user's file, make it an error."""

    def truth(term: z3.BoolRef) -> bool:
        if sys._getframe(1).f_code.co_filename == path:
            raise TypeError("Python's if, and, or and not cannot decide a Z3 term; use If, And, Or and Not from z3")
        return bool(z3.AstRef.__bool__(term))

    z3.BoolRef.__bool__ = truth
    try:
        yield
    finally:
        del z3.BoolRef.__bool__


class Encoding:
    """Raises Undecided when building the rules, or any solve, takes more than `seconds`."""

    def __init__(
        self, file: ProblemFile, answer_format: AnswerFormat, board: Board, seconds: float, repeatable: bool
    ) -> None:
        self.seconds, self._repeatable = seconds, repeatable
        self._deadline = time.monotonic() + seconds
        self._domains: list[z3.BoolRef] = []
        self.unknowns = Unknowns(answer_format, board, self._new_choice, self._new_integer)
        self.rules: list[Rule] = []
        with file.blamed("rules", on_board(board)), _no_python_logic(file.path):
            yielded = file.names["rules"](list(board), self.unknowns.for_user)
            if not isinstance(yielded, Iterable):
                raise file.error("rules() must yield Rule objects", file.line_of("rules"))
            for rule in yielded:
                self._check_time()
                frame = getattr(yielded, "gi_frame", None)
                if not isinstance(rule, Rule):
                    mistake = f"rules() must yield Rule(text, cell, constraint), not {type(rule).__name__}"
                elif rule.cell and not (0 <= rule.cell[0] < len(board) and 0 <= rule.cell[1] < len(board[0])):
                    mistake = f"the rule's cell {rule.cell} is off the board{on_board(board)}"
                else:
                    self.rules.append(rule)
                    continue
                raise file.error(mistake, frame.f_lineno if frame else file.line_of("rules"))

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise Undecided(f"the rules took more than {self.seconds:g} s to build")

    def _new_choice(self, name: str, options: Sequence[str]) -> dict[str, Any]:
        self._check_time()
        chosen = {option: z3.Bool(f"{name}={option}") for option in options}
        self._domains.append(z3.PbEq([(choice, 1) for choice in chosen.values()], 1))
        return chosen

    def _new_integer(self, name: str, low: int, high: int) -> Any:
        self._check_time()
        integer = z3.Int(name)
        self._domains += [integer >= low, integer <= high]
        return integer

    @cached_property
    def _guarded(self) -> tuple[z3.Solver, list[z3.BoolRef]]:
        # Users build their terms in Z3's shared context. Only a fresh one gives repeatable models, but
        # making it costs more than most solves.
        context = z3.Context() if self._repeatable else z3.main_ctx()
        solver = z3.SimpleSolver(ctx=context)
        solver.add(*(_moved(domain, context) for domain in self._domains))
        guards = [z3.Bool(f"gridproof!rule{number}", context) for number in range(len(self.rules))]
        for guard, rule in zip(guards, self.rules, strict=True):
            solver.add(z3.Implies(guard, _moved(rule.holds, context)))
        return solver, guards

    def solve(
        self, rules: Sequence[int] | None = None, facts: Sequence[Any] = (), seconds: float = 0, effort: int = 0
    ) -> Outcome[Answer]:
        """For the numbered rules, or all. `effort` is a limit that, unlike time, is repeatable."""
        solver, guards = self._guarded
        solver.set(rlimit=effort)
        solver.push()
        try:
            solver.add(*(_moved(fact, solver.ctx) for fact in facts))
            assumed = guards if rules is None else [guards[number] for number in rules]
            return run(solver, seconds or self.seconds, self._reader(solver.ctx), assumed)
        finally:
            solver.pop()

    def _reader(self, context: z3.Context) -> Callable[[z3.ModelRef], Answer]:
        def value_in(model: z3.ModelRef, unknown: Any) -> int:
            value = model.eval(_moved(unknown, context), model_completion=True)
            return int(z3.is_true(value) if z3.is_bool(value) else value.as_long())

        return lambda model: self.unknowns.read(lambda unknown: value_in(model, unknown))

    def answer(self, facts: Sequence[Any] = ()) -> Answer:
        """One that obeys the rules and `facts`, or None."""
        outcome = self.solve(facts=facts)
        if isinstance(outcome, Solved | Infeasible):
            return outcome.value if isinstance(outcome, Solved) else None
        raise Undecided(f"Z3 did not settle the board in {self.seconds:g} s")

    def best_answer(self) -> Answer:
        """`answer`, but the least or the greatest if the format asks for it."""
        best, form = self.answer(), self.unknowns.format
        if best is None or not isinstance(form, Number) or not form.best:
            return best
        step = 1
        while step:  # Gallop: the range may be far wider than the values that occur.
            better = self._better(best, step)
            best, step = (best, step // 2) if better is None else (better, 2 * step)
        return best

    def is_best(self, number: int) -> bool:
        """It takes two solves, where finding the best takes many."""
        return self.answer(self.unknowns.facts(number)) is not None and self._better(number, 1) is None

    def _better(self, number: int, margin: int) -> Answer:
        form = self.unknowns.format
        sign = 1 if isinstance(form, Number) and form.best == "max" else -1
        return self.answer([sign * self.unknowns.for_user >= sign * number + margin])

    def other_answer(self, answer: Answer) -> Answer:
        return self.answer([z3.Not(z3.And(self.unknowns.facts(answer)))])

    def broken_rules(self, answer: Answer) -> list[Rule]:
        """The first rule that `answer` breaks. Several, if it is only their own variables that tie them.

        For None, rules that no answer obeys.
        """
        facts = [] if answer is None else self.unknowns.facts(answer)

        def hold(numbers: Sequence[int]) -> bool:
            outcome = self.solve(numbers, facts)
            if not isinstance(outcome, Solved | Infeasible):
                raise Undecided(f"Z3 did not judge the answer in {self.seconds:g} s")
            return isinstance(outcome, Solved)

        broken: list[int] = []
        end = len(self.rules)
        if hold(range(end)):
            return []
        while not broken or hold(broken):
            low = 0  # With `broken`, the first `low` rules hold and the first `end` do not.
            while end - low > 1:
                middle = (low + end) // 2
                low, end = (middle, end) if hold([*broken, *range(middle)]) else (low, middle)
            broken.append(end := low)
        return [self.rules[number] for number in broken]
