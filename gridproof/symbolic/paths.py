"""One run's decisions, and a search that runs the code again until it has gone every way.

A run has a real value beside each term, and follows those values. Afterwards Z3 is asked for values that make the same
decisions up to some point, and the other one there.
"""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple, NoReturn, Self, TypeVar

import z3

from gridproof.symbolic import terms
from gridproof.symbolic.formulas import Formulas
from gridproof.symbolic.limits import TooLarge, Unsupported, users_line
from gridproof.symbolic.terms import Term

T = TypeVar("T")

MOST_DECISIONS = 2000
MOST_VALUES = 4096  # A number that the code needs exactly gets a path for each value, if it has no more than this.
TOO_MANY_VALUES = "and this one has too many possible values to try each"

_LIMIT_SLACK_SECONDS = 0.1
_BRANCH_SECONDS = 0.25  # To find values that take a merged branch.
_BRANCH_TRIES = 8  # On so many paths, after which the branch is probably never taken.
_NOT_REPEATED = "the code did not do the same again on the same values"
_CURRENT: ContextVar["Path"] = ContextVar("path")
current_path = _CURRENT.get


class Excluded(BaseException):
    """The values of this run break a premise."""


class Uncertain(BaseException):
    """Code that was run on trial needs a decision, or would change something."""


class Unfinished(Exception):
    """The time ran out, or Z3 gave up. The message is the line of the decision in hand, if there is one."""


@dataclass
class Decision:
    """A point at which a run could have gone another way."""

    fact: Term  # What holds from here on.
    ways_left: int = 1
    option: int | None = None  # For a choice that no value decides.
    is_urgent: bool = False  # The other way ends the search, so it is tried first.
    line: str = ""


class Branch(NamedTuple):
    """One branch of a conditional whose branches were merged, as a run met it."""

    place: Hashable  # Which branch of which conditional it is.
    conditions: Sequence[tuple[Term, bool]]  # All that must hold for it to be taken, each with its value in this run.

    @property
    def is_taken(self) -> bool:
        return all(holds for _, holds in self.conditions)


class Path:
    """The decisions of one run. Stand-ins can be used only inside `with path:`.

    The first decisions must be those `planned`.
    """

    def __init__(
        self,
        table: terms.Table | None = None,
        planned: list[Decision] | None = None,
        values: dict[Term, int] | None = None,
    ) -> None:
        self.table = {} if table is None else table
        self.decisions = [] if planned is None else planned
        self.made = 0  # How many of the decisions this run has reached.
        self.values: dict[Term, int] = {}  # Each variable's value in this run.
        self.on_trial: list[tuple[Term, bool]] = []  # The conditions of the branches that are being run on trial.
        self.merged: list[Branch] = []
        self.refusal: Unsupported | None = None  # Kept, since C code may turn the exception into another.
        self._given = values or {}
        self._facts: set[Term] = set()
        self._pinned: set[Term] = set()

    def __enter__(self) -> Self:
        self._outer = _CURRENT.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _CURRENT.reset(self._outer)

    @property
    def facts(self) -> list[Term]:
        """What the decisions so far say of the unknowns."""
        return [decision.fact for decision in self.decisions[: self.made]]

    def variable(self, low: int, high: int) -> tuple[int, Term]:
        """Make a new unknown, and return its value in this run and its term."""
        term = terms.variable(self.table, len(self.values), low, high)
        value = self._given.get(term, max(low, min(0, high)))
        if term.parts:
            self.values[term] = value
        return value, term

    def decide(self, condition: Term, holds: bool, *, other_way: bool = True, is_urgent: bool = False) -> bool:
        """Record whether the condition holds in this run, and return that.

        With `other_way`, a later run tries the opposite.
        """
        fact = condition if holds else terms.negation(condition)
        if fact.parts and fact not in self._facts:
            self._record(Decision(fact, int(other_way), is_urgent=is_urgent))
            self._facts.add(fact)
        return holds

    def assume(self, condition: Term, holds: bool) -> None:
        """Record that the condition must hold. Raises Excluded if it does not in this run."""
        if not self.decide(condition, holds, other_way=not holds):
            raise Excluded

    def choose(self, count: int) -> int:
        """Return a number below `count`. Each is returned on a path of its own."""
        if count < 1:
            raise Excluded
        if count == 1:
            return 0
        return self._record(Decision(terms.TRUE, ways_left=count - 1, option=0)).option or 0

    def pin(self, term: Term, value: int, need: str) -> None:
        """Decide, by halving its interval, that the term has just this value. `need` says what for."""
        if term in self._pinned:
            return
        low, high = terms.interval(term)
        if high - low > MOST_VALUES:
            low, high = max(low, -MOST_VALUES), min(high, MOST_VALUES)
            is_small = terms.conjunction([_at_least(term, low), terms.negation(_at_least(term, high + 1))])
            if not self.decide(is_small, low <= value <= high, is_urgent=True):
                self._refuse(Unsupported(f"{need}, {TOO_MANY_VALUES}"))
        while low < high:
            middle = (low + high + 1) // 2
            if self.decide(_at_least(term, middle), value >= middle):
                low = middle
            else:
                high = middle - 1
        self._pinned.add(term)

    def require_certainty(self) -> None:
        """Raise Uncertain if the code is only being run on trial."""
        if self.on_trial:
            raise Uncertain

    def _refuse(self, refusal: Unsupported) -> NoReturn:
        self.refusal = refusal
        raise refusal

    def _record(self, decision: Decision) -> Decision:
        self.require_certainty()
        if self.made == len(self.decisions):
            if self.made == MOST_DECISIONS:
                self._refuse(TooLarge(f"one run makes over {MOST_DECISIONS:,} decisions that depend on the input"))
            decision.line = users_line() if decision.option is None else ""
            self.decisions.append(decision)
        elif self.decisions[self.made].fact != decision.fact:
            self._refuse(Unsupported(_NOT_REPEATED))
        self.made += 1
        return self.decisions[self.made - 1]


def _at_least(term: Term, number: int) -> Term:
    return terms.nonnegative(terms.add(term, terms.constant(-number)))


class Explorer:
    """A depth-first search of the paths, until the time `end` on the monotonic clock.

    Ctrl-C waits for Z3, so run it in a worker.
    """

    def __init__(self, end: float) -> None:
        self._end = end
        self._table: terms.Table = {}
        self._decisions: list[Decision] = []
        self._values: dict[Term, int] = {}
        self._solver = z3.SimpleSolver(ctx=z3.Context())
        self._formulas = Formulas(self._solver.ctx)
        self._limited_at = -math.inf  # When the solver was last told how much time is left.
        self._asserted = 0  # The solver has a scope for each of so many decisions.
        self._bounded: dict[Term, int] = {}  # The variables whose domains it has, each with the scope.
        self._tries: Counter[Hashable] = Counter()  # For each merged branch, the searches for values that take it.
        self._taken: set[Hashable] = set()  # The merged branches that some run's values have taken.

    def explore(self, code: Callable[[Path], T]) -> Iterator[T]:
        """Yield what `code` returns on each path that keeps the premises. If this ends, there is no other path."""
        while True:
            planned = len(self._decisions)
            path, results = self._run(code)
            self._values = path.values
            if results:
                self._take_merged_branches(code, path.merged)
            yield from results
            if not (self._turn_urgent(planned) or self._turn_last()):
                return

    def _run(self, code: Callable[[Path], T]) -> tuple[Path, list[T]]:
        """Run the code along the planned decisions. There is no result if the values break a premise."""
        planned = len(self._decisions)
        path = Path(self._table, self._decisions, self._values)
        try:
            with path:
                results = [code(path)]
        except Excluded:
            results = []
        if path.refusal or path.made < planned:
            raise path.refusal or Unsupported(_NOT_REPEATED)
        self._taken.update(branch.place for branch in path.merged if branch.is_taken)
        return path, results

    def _take_merged_branches(self, code: Callable[[Path], object], branches: Sequence[Branch]) -> None:
        """Run the same path again, with values that take each merged branch that no run has taken yet.

        The code checks each run's values against real Python, which would otherwise never see those branches.
        """
        for place in dict.fromkeys(branch.place for branch in branches):
            if place in self._taken or self._tries[place] == _BRANCH_TRIES:
                continue
            self._tries[place] += 1
            ways = [terms.conjunction(term for term, _ in each.conditions) for each in branches if each.place == place]
            any_way = terms.negation(terms.conjunction(map(terms.negation, ways)))
            status = self._check(len(self._decisions), any_way, _BRANCH_SECONDS)
            if status == z3.sat:
                self._run(code)
            elif status == z3.unknown:
                self._tries[place] = _BRANCH_TRIES

    def _turn_urgent(self, start: int) -> bool:
        return any(self._turn(k) for k in range(start, len(self._decisions)) if self._decisions[k].is_urgent)

    def _turn_last(self) -> bool:
        return any(map(self._turn, reversed(range(len(self._decisions)))))

    def _turn(self, place: int) -> bool:
        """Plan a run that goes another way at this decision, if there can be one."""
        decision = self._decisions[place]
        if not decision.ways_left:
            return False
        if time.monotonic() > self._end:
            raise Unfinished(decision.line)
        decision.ways_left -= 1
        self._retract(place)
        if decision.option is not None:
            decision.option += 1
        elif self._is_possible(place, other := terms.negation(decision.fact)):
            decision.fact = other
        else:
            return False
        del self._decisions[place + 1 :]
        return True

    def _retract(self, kept: int) -> None:
        """Take from the solver all but the first `kept` decisions."""
        if self._asserted > kept:
            self._solver.pop(self._asserted - kept)
            self._asserted = kept
            self._bounded = {variable: scope for variable, scope in self._bounded.items() if scope <= kept}

    def _is_possible(self, place: int, fact: Term) -> bool:
        """Return whether `fact` can hold after the decisions before `place`.

        If so, the next run has values that show it.
        """
        status = self._check(place, fact)
        if status == z3.unknown:
            raise Unfinished(self._decisions[place].line)
        return bool(status == z3.sat)

    def _check(self, place: int, fact: Term, seconds: float | None = None) -> z3.CheckSatResult:
        """Ask Z3 for values under which `fact` holds after the decisions before `place`, and keep any that it finds."""
        solver, formulas = self._solver, self._formulas
        self._bound_variables()
        for decision in self._decisions[self._asserted : place]:
            solver.push()
            solver.add(formulas.condition(decision.fact))
        solver.push()
        solver.add(formulas.condition(fact))
        self._asserted = place + 1
        now = time.monotonic()
        if seconds or now > self._limited_at + _LIMIT_SLACK_SECONDS:
            self._limited_at = -math.inf if seconds else now
            limit = min(self._end - now, seconds or math.inf)
            solver.set(timeout=int(max(1, min(limit * 1000, 2**31))), ctrl_c=False)
        status = solver.check()  # Not through `csp.smt.solving`, whose thread costs more than most of these checks.
        if status == z3.sat:
            self._values = self._read(solver.model())
        self._retract(place)
        return status

    def _bound_variables(self) -> None:
        for variable in self._values:
            if variable not in self._bounded:
                self._solver.add(self._formulas.domain(variable))
                self._bounded[variable] = self._asserted

    def _read(self, model: z3.ModelRef) -> dict[Term, int]:
        number = self._formulas.number
        return {each: model.eval(number(each), model_completion=True).as_long() for each in self._values}
