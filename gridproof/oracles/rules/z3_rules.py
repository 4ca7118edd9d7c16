"""The Z3 back end: a problem file's `rules`, as an oracle and as a rulebook for `explain`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from types import FrameType
from typing import Any

import z3

from csp.outcome import Infeasible, Outcome, Solved
from csp.smt.solving import run
from gridproof.core.answers import Answer, AnswerFormat, Lengths, Number, NumberGrid, Numbers
from gridproof.core.errors import TooSlow
from gridproof.core.geometry import Board
from gridproof.core.inputs import T
from gridproof.core.problem import Oracle, Role
from gridproof.core.verdicts import Fault
from gridproof.oracles.outcomes import one_by_one
from gridproof.oracles.rules.model_oracle import Encoding, ModelOracle, NumberedRulebook, Wording, rule_name
from gridproof.oracles.rules.unknowns import Unknowns
from gridproof.oracles.rules.vocabulary import Rule
from gridproof.running.function import FunctionCall
from gridproof.running.user_code import UserCode

_HOW_TO_YIELD = 'rules() must yield Rule objects and use no solver, as in: yield Rule("it is positive", answer > 0)'
_TINY_SECONDS = 5  # Rules that take this long to build for a tiny test are in a loop.
_TINY_WEIGHT = 30
_TINY_CHARACTERS, _TINY_WORD = 24, 3  # The longest text of a tiny test, and the longest word in it.
_SHOWN_RULES = 4
_TRUTH = z3.AstRef.__bool__.__code__


def _moved(term: Any, context: z3.Context) -> Any:
    """Return a term in this context."""
    return term if isinstance(term, bool) or term.ctx is context else term.translate(context)


@contextmanager
def _no_python_logic() -> Iterator[None]:
    """Make it an error to use a Z3 term as a Python condition. Z3 would let `if a == b` be silently false."""

    def watch(frame: FrameType, _event: str, _argument: object) -> None:
        if frame.f_code is _TRUTH and frame.f_back and frame.f_back.f_globals.get("__package__") != "z3":
            raise TypeError("Python's if, and, or and not cannot decide a Z3 term; use If, And, Or and Not from z3")

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)


class Z3Encoding(Encoding):
    """The rules as constraints. Raises TooSlow when building them, or any solve, takes more than `seconds`."""

    unknowns: Unknowns

    def __init__(
        self,
        code: UserCode,
        form: AnswerFormat,
        call: FunctionCall,
        seconds: float,
        repeatable: bool,
        tiny: bool = False,
    ) -> None:
        self.seconds, self._repeatable = seconds, repeatable
        self.domains: list[z3.BoolRef] = []
        building_seconds = _TINY_SECONDS if tiny else max(seconds, 1e-3)
        with code.running("rules", building_seconds, may_be_slow=not tiny):
            self.unknowns = Unknowns(form, call.lengths, self._new_choice, self._new_integer)
            with _no_python_logic():
                self.rules = list(self._checked(code, call))

    def _checked(self, code: UserCode, call: FunctionCall) -> Iterator[Rule]:
        """Call the file's rules(), and yield its rules. A mistake is reported with the line that yields it."""
        yielded = code.names["rules"](*call.arguments, self.unknowns.for_user)
        if not isinstance(yielded, Iterable):
            raise code.error(_HOW_TO_YIELD, code.line_of("rules"))
        height, width = call.lengths.get("rows", 0), call.lengths.get("columns", 0)
        for rule in yielded:
            if not isinstance(rule, Rule):
                mistake = f"rules() must yield Rule(text, constraint), not {type(rule).__name__}"
            elif off := [(r, c) for r, c in rule.cells if not (0 <= r < height and 0 <= c < width)]:
                mistake = f"the rule's cell {off[0]} is off the board"
            else:
                yield rule
                continue
            frame = getattr(yielded, "gi_frame", None)
            raise code.error(mistake, frame.f_lineno if frame else code.line_of("rules"))

    def _new_choice(self, name: str, options: Sequence[str]) -> dict[str, Any]:
        chosen = {option: z3.Bool(f"{name}={option}") for option in options}
        self.domains.append(z3.PbEq([(choice, 1) for choice in chosen.values()], 1))
        return chosen

    def _new_integer(self, name: str, low: int, high: int) -> Any:
        integer = z3.Int(name)
        self.domains += [integer >= low, integer <= high]
        return integer

    @cached_property
    def _guarded(self) -> tuple[z3.Solver, list[z3.BoolRef]]:
        """The solver, and for each rule a Boolean that switches it on."""
        # Users build their terms in Z3's shared context. Only a fresh one gives repeatable models, but
        # making it costs more than most solves.
        context = z3.Context() if self._repeatable else z3.main_ctx()
        solver = z3.SimpleSolver(ctx=context)
        solver.add(*(_moved(domain, context) for domain in self.domains))
        guards = [z3.Bool(f"gridproof!rule{number}", context) for number in range(len(self.rules))]
        for guard, rule in zip(guards, self.rules, strict=True):
            solver.add(z3.Implies(guard, _moved(rule.holds, context)))
        return solver, guards

    def solve(
        self, rules: Sequence[int] | None = None, facts: Sequence[Any] = (), seconds: float = 0, effort: int = 0
    ) -> Outcome[Answer]:
        """Solve the numbered rules, or all. `effort` is a limit in Z3's own units, which is repeatable."""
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

    def has_answer(self) -> bool:
        return self._any_answer() is not None

    def best_answer(self) -> Answer:
        best = self._any_answer()
        if not isinstance(best, int) or not self.unknowns.best:
            return best
        step = 1
        while step:  # The steps double and then halve, since the range may be far wider than the values that occur.
            better = self._better(best, step)
            if isinstance(better, int):
                best = better
                step *= 2
            else:
                step //= 2
        return best

    def is_best(self, answer: Answer) -> bool:
        # This takes at most two solves, where finding the best answer takes many.
        if self._any_answer(self.unknowns.facts(answer)) is None:
            return False
        if self.unknowns.best and isinstance(answer, int):
            return self._better(answer, 1) is None
        return True

    def other_answer(self, answer: Answer) -> Answer:
        return self._any_answer([z3.Not(z3.And(self.unknowns.facts(answer)))])

    def fault_in(self, answer: Answer) -> Fault | None:
        broken = self._broken_rules(self.unknowns.facts(answer))
        if not broken:
            return None
        lead = "A rule is broken" if len(broken) == 1 else "With this answer, these rules cannot all hold"
        return Fault(f"{lead}: {_named(broken)}.", tuple(cell for rule in broken for cell in rule.cells))

    def why_no_answer(self) -> str:
        body = self.unknowns.format
        within = f" from {body.low} to {body.high}" if isinstance(body, Number | Numbers | NumberGrid) else ""
        return f"the rules allow no answer{within}. These cannot all hold: {_named(self._broken_rules([]))}"

    def _any_answer(self, facts: Sequence[Any] = ()) -> Answer:
        """Return an answer that obeys the rules and `facts`, or None."""
        outcome = self.solve(facts=facts)
        if isinstance(outcome, Solved):
            return outcome.value
        if isinstance(outcome, Infeasible):
            return None
        raise TooSlow(f"Z3 did not finish within {self.seconds:g} s")

    def _better(self, number: int, margin: int) -> Answer:
        """Return an answer that beats `number` by at least `margin`, or None."""
        sign = 1 if self.unknowns.best == "max" else -1
        return self._any_answer([sign * self.unknowns.for_user >= sign * number + margin])

    def _broken_rules(self, facts: Sequence[Any]) -> list[Rule]:
        """Return the first rule that cannot hold with `facts`, or several if they only conflict together."""

        def hold(numbers: Sequence[int]) -> bool:
            outcome = self.solve(numbers, facts)
            if not isinstance(outcome, Solved | Infeasible):
                raise TooSlow(f"Z3 did not judge the answer in {self.seconds:g} s")
            return isinstance(outcome, Solved)

        broken: list[int] = []
        end = len(self.rules)
        if hold(range(end)):
            return []
        while not broken or hold(broken):
            low = 0  # With `broken`, the first `low` rules hold and the first `end` do not.
            while end - low > 1:
                middle = (low + end) // 2
                if hold([*broken, *range(middle)]):
                    low = middle
                else:
                    end = middle
            broken.append(low)
            end = low
        return [self.rules[number] for number in broken]


class Z3Rulebook(NumberedRulebook):
    """The rules of one test, for `explain`. `repairs` yields guesses at a board on which they can all hold."""

    solvers = ("Z3",)

    def __init__(self, encoding: Z3Encoding, repairs: Callable[[], Iterator[Board]]) -> None:
        self._encoding, self._repairs = encoding, repairs
        self.rules = encoding.rules

    def solve(self, rules: Sequence[int], seconds: float, core: bool) -> Outcome[Answer]:
        return self._encoding.solve(rules, seconds=seconds)

    def rough_repairs(self) -> Iterator[Board]:
        return self._repairs()


class Z3Rules(ModelOracle[T]):
    """A problem file's `rules`, solved by Z3."""

    wording = Wording(
        allows="the rules allow",
        differs="Its answer is {answer}, but the rules give {right}.",
        misses_a_way="Its answer is {no}, but the rules can be met.",
        invents_a_way="Its answer is {answer}, but the rules give {no}.",
    )
    names_broken_rules = True

    def oracle(self) -> Oracle[T]:
        return Oracle("Z3", one_by_one(self.answer), self.judge, role=Role.Z3)

    def encoding(self, test: T, seconds: float, repeatable: bool = True) -> Z3Encoding:
        call = FunctionCall(self.notation.arguments(test), self.notation.lengths(test))
        text = self.notation.write([test])
        tiny = len(text) <= _TINY_CHARACTERS and max(map(len, text.split())) <= _TINY_WORD
        tiny &= test.simplicity.weight <= _TINY_WEIGHT  # Rules may grow with the values too.
        return Z3Encoding(self.code, self.form, call, seconds, repeatable, tiny)

    def rulebook(
        self, test: T, seconds: float, repairs: Callable[[], Iterator[Board]] = lambda: iter(())
    ) -> Z3Rulebook:
        return Z3Rulebook(self.encoding(test, seconds), repairs)

    def conditions(self, arguments: tuple[object, ...], lengths: Lengths, seconds: float) -> list[Any]:
        """Return constraints that say that a test has an answer. Its values may be Z3 terms, for a solver to choose."""
        encoding = Z3Encoding(self.code, self.form, FunctionCall(arguments, lengths), seconds, repeatable=False)
        return [*encoding.domains, *(rule.holds for rule in encoding.rules)]


def _named(rules: Sequence[Rule]) -> str:
    names = [rule_name(rule) for rule in rules[:_SHOWN_RULES]]
    if len(rules) > _SHOWN_RULES:
        names.append(f"and {len(rules) - _SHOWN_RULES} more")
    return "; ".join(names)
