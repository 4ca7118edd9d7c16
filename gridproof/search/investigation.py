"""From a failure to a finding: isolate it, shrink it, and see whether it always happens."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import islice, takewhile
from typing import Generic

from gridproof.core.answers import Answer, write_output
from gridproof.core.clock import Overtime, deadline
from gridproof.core.errors import Undecided
from gridproof.core.inputs import Shrinker, T, greatest_size
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.oracles.jury import Jury
from gridproof.search import causes
from gridproof.search.blame import doubts_about, doubts_about_input
from gridproof.search.isolation import fewest_tests
from gridproof.search.results import Doubt, Failure, Finding, Unsure
from gridproof.search.runner import WARM_SIZE
from gridproof.search.trial import Trial

RERUNS = 8
_BATCH = 500
_OTHERS = 5  # Other inputs on which a crash is tried, to see whether it needs this one.
_TIMED_HALVINGS = 4
_ISOLATING_SECONDS = 3
_OVERTIME_SECONDS = 1  # For each step that follows the shrinking.
_PROVING_SECONDS = 1.5  # With runs so cheap, more time would seldom settle more.
_NEAR_SAMPLES_SECONDS = 0.7
_MOST_COMPARED = 300  # Values. A larger input is too long to check by eye.
_FIRST_LOOK_SECONDS = 0.4  # A failure on a small test or a board often shows on the very simplest too.


class Investigation(Generic[T]):
    """Works on one failure. `finding()` may be asked for at any time, so Ctrl-C loses nothing."""

    def __init__(self, jury: Jury[T], subject: Subject[T], failure: Failure[T], seconds: float) -> None:
        self.jury = jury
        self.subject = subject
        self.inputs = jury.problem.inputs
        self._quick = jury, subject  # For shrinking. What warm runs find is checked by cold ones.
        self.deadline = time.monotonic() + seconds
        self.history = [failure]  # Each simpler than the one before.
        self.smallest = self.passes_alone = False
        self.reruns = self.recurrences = self.crashes_on_all = 0
        self.run_seconds = 0.0
        self.passed: set[T] = set()
        self._hard_case = failure.hard_case
        self._is_certain = not doubts_about(jury.problem, failure)  # Then no step may lead to a mere suspect.
        self._nearest = ""
        self._objection = ""  # How the reference fails on the input too. The search may have found it too slow to ask.
        self._timings: list[tuple[int, float]] = []  # The sizes of parts of a slow test, and their seconds.

    @property
    def failure(self) -> Failure[T]:
        return self.history[-1]

    def finding(self) -> Finding[T]:
        assumptions = self.jury.problem.assumptions
        expected: tuple[Answer, ...] = ()
        with suppress(Undecided, Overtime), deadline(self._seconds_left()):
            answers = {test: self.jury.answer(test) for test in dict.fromkeys(self.failure.tests)}
            expected = tuple(answers[test] for test in self.failure.tests)
        first, write = self.history[0], self.jury.problem.notation.write
        may_be_illegal = first.tests != self.failure.tests and self.inputs.sources()[0].is_sole_authority
        doubts = doubts_about(self.jury.problem, self.failure)
        if self._objection:
            doubts.append(Doubt(Unsure.REFERENCE, f"The input may be illegal, since {self._objection}."))
        return Finding(
            **vars(replace(self.failure, hard_case=self._hard_case)),
            doubts=tuple(doubts),
            nearest=self._nearest,
            input=write(self.failure.tests),
            generated=write(first.tests) if may_be_illegal else "",
            expected=expected,
            cause=self._cause(expected),
            found_at=self.inputs.extent(self.history[0].test),
            beyond=tuple(assumptions.beyond(self.failure.tests)) if assumptions else (),
            passes_alone=self.passes_alone,
            smallest=self.smallest and self.recurrences == self.reruns,
            reruns=self.reruns,
            recurrences=self.recurrences,
            crashes_on_all=self.crashes_on_all,
        )

    def _cause(self, expected: Sequence[Answer]) -> str:
        failure, form = self.failure, self.jury.problem.answer
        if failure.verdict == Verdict.TLE:
            return causes.attack(self.inputs, self._hard_case) or causes.growth(self._timings)
        if not (failure.oracle and expected) or form.is_grid:
            return ""
        right = write_output(form, expected) if failure.joint else form.write(expected[failure.index])
        return causes.overflow(form.write(failure.answer), right)

    def _seconds_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0) + _OVERTIME_SECONDS

    def isolate(self) -> None:
        """Cut an input of many tests down to the failing one, or to the fewest that still fail."""
        if len(self.failure.tests) == 1:
            return
        # A fault that shows only some of the time gets several chances, unless a run is slow or says little.
        tries = 1 if self.failure.verdict == Verdict.TLE or self.failure.joint else 3
        for _ in range(tries):
            alone = Trial(self.jury, self.subject, [self.failure.test])
            if alone.failure:
                self.history = [alone.failure]
                return
        if self.failure.index + 1 < len(self.failure.tests):
            self._kept_if_recurs(self.failure.tests[: self.failure.index + 1])
        # Isolating is not optional, so it gets a little time even when shrinking has none.
        end = time.monotonic() + _ISOLATING_SECONDS
        end = end if self.failure.verdict == Verdict.TLE else max(end, self.deadline)
        fewest_tests(self.failure, self._kept_if_recurs, end)

    def _kept_if_recurs(self, tests: Sequence[T]) -> Failure[T] | None:
        if failure := self._recur(tests):
            self.history = [failure]
        return failure

    def shrink(self, level: int, on_progress: Callable[[Failure[T]], None]) -> None:
        """Make the failing input simpler. Tests up to this `level` are known to pass."""
        if self.failure.verdict == Verdict.TLE:
            if len(self.failure.tests) == 1:
                with suppress(Overtime), deadline(self._seconds_left()):
                    self._shrinker(0, on_progress).halve()
                    if not causes.attack(self.inputs, self._hard_case):
                        self._time_parts()
            return
        cold, known = self._quick, len(self.history)
        if self.failure.verdict in (Verdict.WA, Verdict.RE):
            self._quick = self.jury.warmed(), self.subject.warmed()
        if self._quick != cold and self._recur(self.failure.tests, quick=True):
            try:
                self._descend(level, on_progress)
            except KeyboardInterrupt:
                self._is_repeated_cold(known)
                raise
            if self._is_repeated_cold(known):
                return
        self._quick = cold
        self._descend(level, on_progress)

    def _time_parts(self) -> None:
        """Run ever smaller parts of a test that took too long, to see how the time grows."""

        def timed(test: T) -> bool:
            if not self._is_legal(test):
                return False
            [reply] = self.subject.run([test])
            if not reply.crash:
                self._timings.append((test.size, reply.seconds))
            return True

        shrinker = self.inputs.shrinker(self.failure.test, timed, self.deadline, False)
        for _ in range(_TIMED_HALVINGS):
            shrinker.halve()
            if self._timings and self._timings[-1][1] < self._timings[0][1] / 50:
                return

    def _is_repeated_cold(self, known: int) -> bool:
        """Tell whether a cold run repeats what warm ones found. If not, only the first `known` failures are kept."""
        failure = self._recur(self.failure.tests) or self._recur(self.failure.tests)
        if failure:
            self.history[-1] = failure
        else:
            self.history, self.smallest, self.passed = self.history[:known], False, set()
        return failure is not None

    def _descend(self, level: int, on_progress: Callable[[Failure[T]], None]) -> None:
        # A shrinker looks at the clock between its steps, and on a large input one step can be very long.
        with suppress(Overtime), deadline(self._seconds_left()):
            self._shrink_each_test(level, on_progress)

    def _shrink_each_test(self, level: int, on_progress: Callable[[Failure[T]], None]) -> None:
        """Look among the tiniest tests, and then go down step by step.

        If running every simpler test is then too slow, wander: try sideways steps, from which it may go down further.
        """
        if self._try_simpler(level, _FIRST_LOOK_SECONDS, math.inf):
            return
        for position in reversed(range(len(self.failure.tests))):
            if time.monotonic() > self.deadline:
                return
            self._stay_near_samples(position)
            shrinker = self._shrinker(position, on_progress)
            shrinker.descend(self.failure.cells if position == self.failure.index else ())
            if self._stay_near_samples(position):
                shrinker = self._shrinker(position, on_progress)
                shrinker.descend()
            if not self._rule_out_simpler(level, share=0.25):
                shrinker.wander()
                self._rule_out_simpler(level, share=0.6)

    def rerun(self, patient: bool = True) -> None:
        """Count how often it fails. Shrinking can end on the very edge of a limit, so step back from there."""
        if self.failure.verdict == Verdict.TLE:
            return  # It has already been run again, alone.
        stop = time.monotonic() + self._seconds_left()

        def in_time(_: object) -> bool:
            return time.monotonic() < stop

        if len(self.failure.tests) > 1:
            candidates = [*self.failure.tests[:RERUNS], *[self.failure.test] * RERUNS]
            is_wrong = self.failure.verdict == Verdict.WA
            self.passes_alone = not is_wrong or bool(Trial(self.jury, self.subject, [self.failure.test]).passed)
            if alone := next(filter(None, (self._recur([test]) for test in takewhile(in_time, candidates))), None):
                self.history = [alone]
        history = self.history
        back = 0  # How many steps of shrinking are undone.
        most = RERUNS if patient and not self.subject.sanitized else 2  # A sanitizer's report is slow to write.
        while True:
            end = max(len(history) - back, 1)
            outcomes = [self._recur(history[end - 1].tests) for _ in takewhile(in_time, range(most))]
            if not outcomes:
                return
            if not (back or any(outcomes)) and (objection := self.jury.objection(self.failure.tests, False)):
                self._objection = str(objection)
                return
            again = list(filter(None, outcomes))
            reruns, recurrences = len(outcomes), len(again)
            if back == 0 or recurrences == reruns or (recurrences and not self.recurrences):
                self.history = [*history[: end - 1], again[0]] if again and back else history[:end]
                self.reruns, self.recurrences = reruns, recurrences
                if back:
                    self.smallest = False
            if recurrences == reruns or end == 1 or (recurrences and self.failure.verdict == Verdict.WA):
                return
            back = 4 * back + 1

    def look_near_samples(self) -> None:
        """If the input may be illegal, find a failing one that is like a sample, and so is more likely to be legal."""
        problem = self.jury.problem
        if not (problem.assumptions and doubts_about_input(problem, self.failure.tests)):
            return
        end = time.monotonic() + _NEAR_SAMPLES_SECONDS
        best = 0.0
        with suppress(Overtime), deadline(_NEAR_SAMPLES_SECONDS + _OVERTIME_SECONDS):
            for test, sample in takewhile(lambda _: time.monotonic() < end, problem.assumptions.near_samples()):
                if test.size > _MOST_COMPARED:
                    continue
                text, like = problem.notation.write([test]), problem.notation.write([sample])
                likeness = SequenceMatcher(None, text.split(), like.split(), autojunk=False).ratio()
                if likeness > best and self._recur([test], quick=True) and self._recur([test]):
                    best = likeness
                    self._nearest = "" if (test,) == self.failure.tests else text

    def diagnose(self, ever_passed: bool, patient: bool) -> None:
        """Find out whether a crash needs this input at all and, if `patient`, which line the sanitizers blame."""
        failure = self.failure
        if failure.verdict != Verdict.RE or failure.sanitized:
            return
        if not ever_passed and self.run_seconds * _OTHERS < 2 * self._seconds_left():
            drawn = (self.inputs.sources()[0].draw("others", number) for number in range(_OTHERS))
            others = {failure.test, *(each[1] for each in drawn if each and not self.jury.problem.objection(each[1]))}
            if len(others) > 2 and all(self._crashes_on(test) for test in others):
                self.crashes_on_all = len(others)
        if patient and not failure.hint and (inspected := self.subject.inspected(wait=True)):
            report = Trial(self.jury, inspected, failure.tests, judged=False).failure
            self.history[-1] = replace(failure, hint=report.reason) if report else failure

    def _crashes_on(self, test: T) -> bool:
        failure = Trial(self.jury, self.subject, [test], judged=False).failure
        return failure is not None and failure.verdict == Verdict.RE

    def _is_legal(self, test: T) -> bool:
        problem = self.jury.problem
        if self._is_certain and doubts_about_input(problem, [test]):
            return False
        return problem.validator is None or problem.validator(test)

    def _recur(self, tests: Sequence[T], quick: bool = False) -> Failure[T] | None:
        """Run these tests, and return their failure if it is of the same kind. With `quick`, the run may be warm."""
        notation, wrong_answer = self.jury.problem.notation, self.failure.verdict == Verdict.WA
        if notation.most_tests > 1 and len(tests) > 1 and notation.excess(tests):
            return None
        started = time.monotonic()
        jury, subject = self._quick if quick and greatest_size(tests) <= WARM_SIZE else (self.jury, self.subject)
        failure = Trial(jury, subject, tests, judged=wrong_answer).failure
        self.run_seconds = time.monotonic() - started
        if failure is None or (failure.verdict, failure.who) != (self.failure.verdict, self.failure.who):
            return None
        if self._is_certain and doubts_about(self.jury.problem, failure):
            return None
        # A crash can lose buffered answers. Sequences are cut down until the last test is needed.
        return failure if wrong_answer else replace(failure, index=len(failure.tests) - 1)

    def _stay_near_samples(self, position: int) -> bool:
        """Prefer a test that goes less far beyond the samples, even a larger one. Tell whether such a test fails."""
        assumptions, before = self.jury.problem.assumptions, self.failure
        while assumptions:
            tests = self.failure.tests
            safer = ([*tests[:position], test, *tests[position + 1 :]] for test in assumptions.safer(tests[position]))
            failure = next(
                filter(None, (self._recur(each, quick=True) for each in safer if time.monotonic() < self.deadline)),
                None,
            )
            if failure is None:
                break
            self.history.append(failure)
        return self.failure is not before

    def _shrinker(self, position: int, on_progress: Callable[[Failure[T]], None]) -> Shrinker:
        def fails(test: T) -> bool:
            tests = self.failure.tests
            if not self._is_legal(test):
                return False
            failure = self._recur([*tests[:position], test, *tests[position + 1 :]], quick=True)
            if failure and test.simplicity < tests[position].simplicity:
                self.history.append(failure)
                on_progress(failure)
            return failure is not None

        test = self.failure.tests[position]
        feasible = False
        with suppress(Undecided):
            feasible = self.jury.problem.answer.may_be_no and self.jury.answer(test) is not None
        return self.inputs.shrinker(test, fails, self.deadline, feasible)

    def _rule_out_simpler(self, level: int, share: float) -> bool:
        """Run every simpler test, if that is likely to need at most `share` of the time left."""
        seconds, subject = share * (self.deadline - time.monotonic()), self._quick[1]
        if subject is not self.subject:
            seconds = min(seconds, _PROVING_SECONDS)
        in_a_run = 1 if subject.independent else min(subject.batch, _BATCH)
        affordable = seconds * in_a_run / max(self.run_seconds, 1e-4) + len(self.passed)
        return self._try_simpler(level, 2 * seconds, affordable)

    def _try_simpler(self, level: int, seconds: float, most: float) -> bool:
        """Run the simpler tests in order, for a time. Tell whether that settles which test is smallest."""
        simpler = self.inputs.all_simpler(self.failure.test, level, most) if len(self.failure.tests) == 1 else None
        if simpler is None:
            return False
        end = min(self.deadline, time.monotonic() + seconds)
        tests = (test for test in simpler if test not in self.passed)
        jury, subject = self._quick
        size = 8  # Small at first, since the oracle may be slow.
        while batch := list(islice(tests, min(size, subject.batch, _BATCH))):
            if time.monotonic() > end or (len(batch) > 1 and sum(map(subject.share, batch)) > 1):
                return False
            if not subject.independent:
                size *= 4
            trial = Trial(jury, subject, batch)
            if trial.failure is None:
                if len(trial.passed) < len(batch):
                    return False
                self.passed.update(batch)
                continue
            candidates = batch if trial.failure.joint else [trial.failure.test]
            alone = (self._recur([test], quick=True) for test in candidates if time.monotonic() < end)
            if (failure := next(filter(None, alone), None)) is None:
                return False
            self.history.append(failure)
            if len(batch) > 1:  # After a crash, the tests before it in the batch have not been judged.
                return self._try_simpler(level, seconds, most)
            break
        self.smallest = True
        return True
