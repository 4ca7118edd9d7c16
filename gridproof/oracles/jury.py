"""The jury, which asks a problem's oracles in order, and spares each the tests that it is too slow for."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Generic, NamedTuple, TypeVar

from gridproof.core.answers import Answer, write_output
from gridproof.core.errors import Illegal, IllPosed, InputError, OutOfReach, TooSlow, Unanswered, Undecided
from gridproof.core.inputs import T, by_size, greatest_size, total_size
from gridproof.core.problem import Attempt, Oracle, Problem, Role
from gridproof.core.verdicts import Fault
from gridproof.core.words import indented
from gridproof.oracles.reach import Cost, Reach

V = TypeVar("V")

# In a search, a test that takes a solver longer is left undecided, so that it cannot hold up the rest.
SEARCH_SECONDS = 3
# A call of a brute force is quick if, beyond starting, it takes so long in all, for each test and for each value.
_CALL_SECONDS, _TEST_SECONDS, _VALUE_SECONDS = 0.05, 2e-3, 1e-5
_NOTICED_SECONDS = 0.3  # A slow call that still answered is held against an oracle only if it took this long.
_SMALL_SIZE = 300  # A brute force gets little time for a test up to this size.
_LARGE_VALUE = 10


class Ruling(NamedTuple):
    """An oracle's decision on an answer. With no fault, the answer is right."""

    oracle: str
    fault: Fault | None = None


Judgement = Ruling | Undecided
NO_ORACLE = Unanswered("nothing says what the right answer is; add --against, or brute() to a problem file")


def on_input(problem: Problem[T], tests: Sequence[T]) -> str:
    """Return the text that shows, after an error's message, which input it concerns."""
    return "\n".join([f"\non this {problem.inputs.noun}:", *indented(problem.notation.write(tests))])


def _is_brute(oracle: Oracle[T]) -> bool:
    return bool(oracle.patience) and oracle.role is not Role.FAST


class Jury(Generic[T]):
    """Asks the oracles in turn, until one decides.

    Each is first asked *hurried*: it gets only its own short `patience`, or else `seconds`, and is spared the tests
    that it has proved too slow for. A `patient` jury then asks them again, with the full `seconds` for any test.
    """

    def __init__(self, problem: Problem[T], seconds: float = SEARCH_SECONDS, patient: bool = False) -> None:
        self.problem, self.seconds, self.patient = problem, seconds, patient
        self.overlooks_suspects = False  # One has been met, and the search goes on for a certain failure.
        self.solution_reach = Reach()  # Beyond guessed limits, the solution too is spared what it was too slow for.
        self._may_overreach = True
        self._reaches: dict[str, Reach] = defaultdict(Reach)
        # Each oracle's quickest call, which is taken for the time that it needs to start.
        self._quickest: dict[str, float] = defaultdict(lambda: math.inf)
        self._solved: dict[str, dict[T, Attempt]] = defaultdict(dict)

    def warmed(self) -> "Jury[T]":
        """Return a jury with the warm form of each oracle that has one. It shares what is known of their reach."""
        problem = self.problem
        if not any(oracle.warm for oracle in (*problem.oracles, *problem.solvers.values())):
            return self
        solvers = {name: oracle.warm or oracle for name, oracle in problem.solvers.items()}
        oracles = [oracle.warm or oracle for oracle in problem.oracles]
        jury = Jury(problem._replace(oracles=oracles, solvers=solvers), self.seconds, self.patient)
        jury.overlooks_suspects = self.overlooks_suspects
        jury.solution_reach = self.solution_reach
        jury._reaches = self._reaches
        jury._quickest = copy(self._quickest)
        return jury

    def anew(self) -> "Jury[T]":
        """Return a jury that remembers no answer, but shares what is known of the oracles' reach."""
        jury = copy(self)
        jury._solved = defaultdict(dict)
        return jury

    def prepare(self) -> None:
        """Build and import what the oracles need, once, before workers are forked."""
        for oracle in self.problem.oracles:
            if oracle.solve:
                oracle.solve([], self.seconds)
            if oracle.role is Role.FAST:  # It decides every test, so the rest are seldom asked.
                break

    def judge(self, tests: Sequence[T], answers: Sequence[Answer]) -> list[Judgement]:
        """Judge the answer to each test. Tests after the first wrong answer may be left undecided."""
        judgements: list[Judgement] = [NO_ORACLE] * len(tests)
        pending: Sequence[int] = range(len(tests))
        for oracle, hurried in self._turns():
            expected = [] if oracle.judge else self.attempts(oracle, [tests[k] for k in pending], hurried)
            left = []
            for turn, k in enumerate(pending):
                if oracle.judge:
                    judgement = self._judged(oracle, oracle.judge, tests[k], answers[k], hurried)
                else:
                    judgement = self._compared(oracle, tests[k : k + 1], answers[k], expected[turn])
                if isinstance(judgement, Ruling) or isinstance(judgements[k], Unanswered):
                    judgements[k] = judgement
                if isinstance(judgement, Undecided):
                    left.append(k)
                elif judgement.fault:
                    break
            pending = left
            if not pending:
                break
        return judgements

    def judge_jointly(self, tests: Sequence[T], output: Answer) -> Judgement:
        """Judge one output for several tests, in which it cannot be told where an answer ends."""
        doubt: Undecided = NO_ORACLE
        for oracle, hurried in self._turns():
            if not (oracle.solve or oracle.solve_jointly):
                continue
            judgement = self._compared(oracle, tests, output, self._joint_attempt(oracle, tests, hurried))
            if isinstance(judgement, Ruling):
                return judgement
            if isinstance(doubt, Unanswered):
                doubt = judgement
        return doubt

    def spares(self, test: T) -> bool:
        """Return whether some oracle would not be asked about this test now."""
        return any(self._excuse(oracle, test) for oracle in self.problem.oracles)

    def note_strain(self) -> None:
        """Note that small tests take a brute force a while, so that no time-out is needed to learn it of large ones."""
        for oracle in filter(_is_brute, self.problem.oracles[:1]):
            reach = self._reaches[oracle.name]
            reach.reason = reach.reason or f"{oracle.name} is too slow for so large a test"

    def answer(self, test: T) -> Answer:
        """Return a right answer. Raises Undecided."""
        attempt: Attempt = NO_ORACLE
        for oracle, hurried in self._turns():
            if oracle.solve:
                [attempt] = self.attempts(oracle, [test], hurried)
                if isinstance(attempt, Fault):
                    raise self._at_fault(attempt.message, [test])
                if not isinstance(attempt, Undecided):
                    return attempt
        assert isinstance(attempt, Undecided)
        raise attempt

    def objection(self, tests: Sequence[T], is_doubtful: bool) -> Illegal | None:
        """Return the reference's failure on a guessed input, if it fails. A solution is then not blamed.

        An input that `is_doubtful` may break a rule, which often crashes a reference long before it would time out. So
        it is asked even beyond its reach, until it has once timed out there.
        """
        reference = self.problem.solvers.get(Role.REFERENCE)
        if not (reference and reference.solve_jointly and self.problem.assumptions):
            return None
        is_large = greatest_size(tests) > self.problem.inputs.medium_size
        if is_large and not (is_doubtful and self._may_overreach):
            attempt = self._joint_attempt(reference, tests, hurried=True)
        else:  # It is asked about a small input however slow it has been on others.
            attempt = reference.solve_jointly(tests, self._limit(reference, tests, hurried=True))
            if is_large and isinstance(attempt, TooSlow):
                self._may_overreach = False
                self._reaches[reference.name].was_slow(Cost.of(max(tests, key=by_size)), str(attempt))
        return attempt if isinstance(attempt, Illegal) else None

    def attempts(self, oracle: Oracle[T], tests: Sequence[T], hurried: bool = True) -> list[Attempt]:
        """Return what the oracle answers for each test, without judging it."""
        assert oracle.solve
        reach, solved = self._reaches[oracle.name], self._solved[oracle.name]
        found = {test: solved[test] for test in tests if test in solved}
        waiting = [test for test in dict.fromkeys(tests) if test not in found]
        while waiting:
            chunk, waiting = waiting[: oracle.batch], waiting[oracle.batch :]
            if hurried and (reach.is_limited or oracle.reach < greatest_size(chunk)):
                found.update((test, excuse) for test in chunk if (excuse := self._excuse(oracle, test)))
                chunk = [test for test in chunk if test not in found]
                if not chunk:
                    continue
            seconds = self._short_limit(oracle, chunk, hurried)
            started = time.monotonic()
            try:
                attempts = oracle.solve(chunk, seconds)
            except InputError as error:
                raise self._at_fault(str(error), chunk[:1]) from None
            found.update(zip(chunk, attempts, strict=False))
            found[chunk[len(attempts) - 1]] = self._noted(oracle, chunk[: len(attempts)], attempts[-1], started)
            waiting = chunk[len(attempts) :] + waiting
        if not solved.keys() >= found.keys():  # Only the latest are kept, for the other oracles and the report.
            solved.clear()
        solved.update((test, attempt) for test, attempt in found.items() if not isinstance(attempt, Undecided))
        return [found[test] for test in tests]

    def _turns(self) -> Iterator[tuple[Oracle[T], bool]]:
        """Yield each oracle to ask, and whether it is to be hurried."""
        oracles = self.problem.oracles
        if not self.patient or len(oracles) > 1:
            yield from ((oracle, True) for oracle in oracles)
        if self.patient:
            yield from ((oracle, False) for oracle in reversed(oracles))

    def _limit(self, oracle: Oracle[T], tests: Sequence[T], hurried: bool) -> float:
        """Return the seconds that an oracle gets for these tests."""
        if hurried and oracle.patience:
            return oracle.patience
        inputs = self.problem.inputs
        if hurried and self.seconds > SEARCH_SECONDS and (self.patient or greatest_size(tests) > inputs.medium_size):
            return SEARCH_SECONDS
        return self.seconds

    def _short_limit(self, oracle: Oracle[T], tests: Sequence[T], hurried: bool) -> float:
        """Return `_limit`, or less for a brute force on a small test.

        Finding out how far it reaches takes several time-outs, so they are kept short.
        """
        seconds = self._limit(oracle, tests, hurried)
        is_probe = hurried and (_is_brute(oracle) or (oracle.patience and self._reaches[oracle.name].is_limited))
        if is_probe and greatest_size(tests) <= _SMALL_SIZE:
            return min(seconds, round(4 * self._allowance(oracle, tests[:1]), 1))
        return seconds

    def _allowance(self, oracle: Oracle[T], tests: Sequence[T]) -> float:
        """Return the time in which a call for these tests counts as quick."""
        starting = 2 * self._quickest[oracle.name]  # Doubled, since it varies.
        return starting + _CALL_SECONDS + _TEST_SECONDS * len(tests) + _VALUE_SECONDS * total_size(tests)

    def _excuse(self, oracle: Oracle[T], test: T) -> OutOfReach | None:
        """Return why a hurried oracle is not asked about this test, or None if it is to be asked."""
        reach = self._reaches[oracle.name]
        if test.size > oracle.reach:
            return OutOfReach(f"{oracle.name} is not asked about so large a test")
        may_skip = reach.is_limited and self._may_be_beyond(oracle, test)
        return OutOfReach(reach.reason) if may_skip and reach.excludes(Cost.of(test)) else None

    def _may_be_beyond(self, oracle: Oracle[T], test: T) -> bool:
        """Tell whether an oracle may be too slow for a test. A model must settle one with few and small values."""
        has_large_values = self.seconds <= SEARCH_SECONDS and test.simplicity.weight > _LARGE_VALUE * test.size
        return bool(oracle.patience) or test.size > self.problem.inputs.medium_size or has_large_values

    def _noted(self, oracle: Oracle[T], tests: Sequence[T], outcome: V, started: float) -> V | OutOfReach:
        """Learn the oracle's reach from one call, whose `outcome` is that of its last test.

        Return the outcome. A time-out becomes OutOfReach, unless it was a model's on a test that it should settle.
        """
        seconds = time.monotonic() - started
        reach = self._reaches[oracle.name]
        if not (oracle.patience or reach.is_limited or isinstance(outcome, TooSlow)):
            return outcome
        is_slow = _is_brute(oracle) and seconds > self._allowance(oracle, tests)
        if isinstance(outcome, Undecided):
            is_excused = isinstance(outcome, TooSlow) and self._may_be_beyond(oracle, tests[-1])
            if is_excused or is_slow:
                reach.was_slow(Cost.of(tests[-1]), str(outcome))
            return OutOfReach(str(outcome)) if is_excused else outcome
        self._quickest[oracle.name] = min(self._quickest[oracle.name], seconds)
        costs = set(map(Cost.of, tests))
        if not is_slow:
            reach.were_quick(costs)
        elif seconds > _NOTICED_SECONDS and reach.is_new(max(costs)):  # Otherwise a busy machine is the likely cause.
            reach.was_slow(max(costs), f"{oracle.name} took long on one, so was spared harder ones")
        return outcome

    def _judged(
        self,
        oracle: Oracle[T],
        judge: Callable[[T, Answer, float], Fault | None],
        test: T,
        answer: Answer,
        hurried: bool,
    ) -> Judgement:
        """Ask an oracle that can judge."""
        solved = self._solved[oracle.name]
        if solved and test in solved and solved[test] == answer:
            return Ruling(oracle.name)
        if hurried and self._reaches[oracle.name].is_limited and (excuse := self._excuse(oracle, test)):
            return excuse
        seconds = self._limit(oracle, [test], hurried)
        started = time.monotonic()
        try:
            return self._noted(oracle, [test], Ruling(oracle.name, judge(test, answer, seconds)), started)
        except Undecided as undecided:
            return self._noted(oracle, [test], undecided, started)
        except InputError as error:
            raise self._at_fault(str(error), [test]) from None

    def _compared(self, oracle: Oracle[T], tests: Sequence[T], answer: Answer, expected: Attempt) -> Judgement:
        """Judge an answer by comparing it with what an oracle gave."""
        if isinstance(expected, Undecided):
            return expected
        if isinstance(expected, Fault):
            raise self._at_fault(expected.message, tests)
        assert self.problem.compare
        try:
            return Ruling(oracle.name, self.problem.compare(tests, answer, expected, oracle.name))
        except Undecided as undecided:
            return undecided
        except InputError as error:
            raise self._at_fault(str(error), tests) from None

    def _joint_attempt(self, oracle: Oracle[T], tests: Sequence[T], hurried: bool) -> Attempt:
        """Return the oracle's whole output for one input of several tests."""
        if oracle.solve_jointly:
            largest = max(tests, key=by_size)
            if hurried and (excuse := self._excuse(oracle, largest)):
                return excuse
            seconds = self._short_limit(oracle, tests, hurried)
            started = time.monotonic()
            attempt = oracle.solve_jointly(tests, seconds)
            return self._noted(oracle, sorted(tests, key=by_size), attempt, started)
        # The largest comes first, since one test that is out of reach leaves them all undecided.
        for some in ([max(tests, key=by_size)], tests):
            answers: list[Answer] = []
            for test, attempt in zip(some, self.attempts(oracle, some, hurried), strict=True):
                if isinstance(attempt, Fault):
                    raise self._at_fault(attempt.message, [test])
                if isinstance(attempt, Undecided):
                    return attempt
                answers.append(attempt)
        return write_output(self.problem.answer, answers)

    def _at_fault(self, message: str, tests: Sequence[T]) -> IllPosed:
        """Return the error for an oracle that has itself gone wrong on these tests."""
        return IllPosed(message + on_input(self.problem, tests), tests[0])
