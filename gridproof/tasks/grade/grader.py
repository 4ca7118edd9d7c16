"""Hunting in many solutions, trying what is found in one on the others, and grouping those that fail alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from gridproof.core.errors import GridproofError
from gridproof.core.inputs import T, total_size
from gridproof.core.problem import Problem
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.inputs.subtasks import subtask_problems
from gridproof.oracles.jury import Jury
from gridproof.search.results import Failure, Finding, Result
from gridproof.search.runner import WARM_SIZE
from gridproof.search.trial import Trial
from gridproof.search.verify import Observer, Options, hunt, preparing
from gridproof.search.workers import side_by_side
from gridproof.tasks.hunt.subtasks import options_for, settled, worst_finding

V = TypeVar("V")


@dataclass(frozen=True)
class Grade(Generic[T]):
    """One solution's row in the table."""

    solution: str
    verdict: Verdict | None  # None for a file that is no solution.
    message: str = ""
    finding: Finding[T] | None = None
    passed: int = 0  # Inputs.
    seconds: float | None = None  # Of the slowest run. After a time-out, it is unknown.
    megabytes: float | None = None
    group: int | None = None  # Shared by solutions that fail on the same inputs.
    subtasks: "Mapping[str, Grade[T]] | None" = None  # By name.

    @property
    def is_blamed(self) -> bool:
        return self.finding is not None and not self.finding.doubts


class _Seen(Exception):
    """Ends a hunt at its first failure, which is the argument, before any time is spent on it."""


class _Impatient(Observer):
    def found(self, failure: Failure[Any]) -> None:
        raise _Seen(failure)


class Grader(Generic[T]):
    """Grades many solutions of one problem. `grades` is kept up to date, so that it outlasts Ctrl-C."""

    def __init__(
        self,
        problem: Problem[T],
        programs: Mapping[str, Subject[T]],
        seconds: float,
        options: Options[T],
        on_progress: Callable[[str, float], None],
        is_subtask: bool = False,
    ) -> None:
        self.is_subtask = is_subtask
        self.problem = problem
        self.programs = programs
        self.seconds = seconds
        self.options = options
        self.on_progress = on_progress
        self.grades = {name: Grade[T](name, Verdict.UNDECIDED, "the run was interrupted") for name in programs}
        self._known = dict.fromkeys(map(tuple, options.given))  # Every counterexample so far.
        self._plain: set[tuple[T, ...]] = set()  # Those of them that a warm run would show too.

    def grade(self) -> None:
        # What is loaded now is not loaded again in each process.
        Jury(self.problem).prepare()
        with preparing(self.seconds):
            self.problem.inputs.sources()[0].draw("", 0)
        tried: dict[str, int] = {}  # How many of the known counterexamples each solution has had.
        stage, due = "searching", list(self.programs)
        while due:
            for name, outcome in self._each(stage, lambda name: self._search(name, tried.get(name)), due):
                if isinstance(outcome, GridproofError):
                    self.grades[name] = Grade(name, Verdict.UNDECIDED, str(outcome))
                    tried.pop(name, None)
                    continue
                self.grades[name], tried[name] = outcome
                if finding := self.grades[name].finding:
                    self._known[finding.tests] = None
                    if finding.verdict == Verdict.WA and not finding.sanitized and finding.test.size <= WARM_SIZE:
                        self._plain.add(finding.tests)
            stage = "trying the others' counterexamples"
            due = [
                name for name, count in tried.items() if count < len(self._known) and not self.grades[name].is_blamed
            ]
        if not self.is_subtask:
            self._group()

    def _each(
        self, stage: str, work: Callable[[str], V], names: Sequence[str]
    ) -> Iterator[tuple[str, V | GridproofError]]:
        self.on_progress(stage, 0)
        with closing(side_by_side(work, names, self.options.jobs)) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                self.on_progress(f"{stage}: {done} of {len(names)}", done / len(names))
                yield outcome

    def _hunt(
        self, name: str, inputs: Sequence[Sequence[T]], replay: bool, observer: Observer | None = None
    ) -> Result[T]:
        jobs = max(self.options.jobs // len(self.programs), 1)
        options = replace(self.options, jobs=jobs, given=sorted(inputs, key=total_size), replay=replay)
        result = hunt(self.problem, self.programs[name], self.seconds, options, observer)
        if result.interrupted:
            raise KeyboardInterrupt
        return result

    def _warm_outcomes(self, name: str, inputs: Sequence[tuple[T, ...]]) -> dict[tuple[T, ...], bool]:
        """Tell, for those inputs that a warm run settles, whether the solution's answer is wrong.

        A class may have a hundred counterexamples, and a new process for each would take most of the time.
        """
        jury, warm = Jury(self.problem).warmed(), self.programs[name].warmed()
        outcomes = {}
        if warm is not self.programs[name]:
            for tests in filter(self._plain.__contains__, inputs):
                trial = Trial(jury, warm, tests) if len(tests) <= warm.batch else None
                if trial and trial.failure and trial.failure.verdict == Verdict.TLE:
                    break
                if trial and (len(trial.passed) == len(tests) or (trial.failure and trial.failure.oracle)):
                    outcomes[tests] = trial.failure is not None
        return outcomes

    def _search(self, name: str, tried: int | None) -> tuple[Grade[T], int]:
        """Grade one solution. The first time is a whole hunt, and later ones run what it has not yet `tried`."""
        inputs, before = list(self._known)[tried:], self.grades[name]
        right = {tests for tests, is_wrong in self._warm_outcomes(name, inputs).items() if not is_wrong}
        result = self._hunt(name, [tests for tests in inputs if tests not in right], replay=tried is not None)
        if (
            tried is not None
            and before.finding
            and result.verdict in (Verdict.SUSPECT, Verdict.PASSED, Verdict.UNDECIDED)
        ):
            return before, len(self._known)  # It was a suspect, and is nothing worse.
        if tried is None and self.is_subtask:
            result = settled(self.problem, result)
        if tried is not None and result.finding:
            shrunk = self._hunt(name, [result.finding.tests], replay=False)
            result = shrunk if shrunk.finding else result
        finding, usage = result.finding, [(result.slowest_run, result.peak_megabytes)]
        if finding and finding.verdict != Verdict.TLE:
            with closing(program := self.programs[name]):
                usage += [(reply.seconds, reply.megabytes) for reply in program.run(finding.tests)]
        seconds, megabytes = map(max, zip((before.seconds or 0, before.megabytes or 0), *usage, strict=True))
        if finding:
            verdict, message = result.verdict, finding.reason
        elif tried is None:
            verdict = result.verdict
            cause = result.shortfall or f"most answers were not checked: {result.doubt}"
            message = "" if verdict == Verdict.PASSED else cause
        else:
            verdict, message = before.verdict or Verdict.UNDECIDED, before.message
        timed = None if finding and finding.verdict == Verdict.TLE else seconds
        passed = before.passed + result.different + sum(map(len, right))
        grade = Grade(name, verdict, message, finding, passed, timed, megabytes or None)
        return grade, len(self._known)

    def _group(self) -> None:
        """Group solutions by which counterexamples of their verdict they fail on. The large ones only break ties."""
        findings = {name: grade.finding for name, grade in self.grades.items() if grade.finding and grade.is_blamed}
        inputs: dict[Verdict, list[tuple[T, ...]]] = defaultdict(list)
        for finding in sorted(findings.values(), key=lambda finding: total_size(finding.tests)):
            if finding.tests not in inputs[finding.verdict]:
                inputs[finding.verdict].append(finding.tests)
        # Solutions with equal marks are in one group. Each round of runs makes the marks longer.
        marks: dict[str, tuple[object, ...]] = {name: (finding.verdict,) for name, finding in findings.items()}
        timed_out: set[str] = set()  # They would on larger inputs too.

        def tied() -> list[str]:
            counts = Counter(marks.values())
            return [name for name, mark in marks.items() if counts[mark] > 1]

        for large in (False, True):

            def profile(name: str, large: bool = large) -> list[bool]:
                due = inputs[findings[name].verdict]
                due = [tests for tests in due if (total_size(tests) > self.problem.inputs.medium_size) == large]
                return self._profile(name, findings[name], due)

            for name, outcome in self._each("grouping", profile, [name for name in tied() if name not in timed_out]):
                marks[name] += (name,) if isinstance(outcome, GridproofError) else (tuple(outcome),)
                if findings[name].verdict == Verdict.TLE and not isinstance(outcome, GridproofError) and any(outcome):
                    timed_out.add(name)
        numbers = list(dict.fromkeys(marks[name] for name in tied()))
        for name in tied():
            self.grades[name] = replace(self.grades[name], group=numbers.index(marks[name]) + 1)

    def _profile(self, name: str, own: Failure[T], inputs: Sequence[tuple[T, ...]]) -> list[bool]:
        """Tell for each input whether the solution fails on it, as far as the first time-out, since those are slow."""
        profile = []
        with closing(self.programs[name]):
            is_wrong_on = self._warm_outcomes(name, inputs)
        for tests in inputs:
            if tests in is_wrong_on and tests != own.tests:
                profile.append(is_wrong_on[tests])
                continue
            failure: Failure[T] | None = own
            if tests != own.tests:
                try:
                    failure = self._hunt(name, [tests], replay=True, observer=_Impatient()).finding
                except _Seen as seen:
                    failure = seen.args[0]
            profile.append(failure is not None)
            if failure and failure.verdict == Verdict.TLE:
                break
        return profile


class SubtaskGrader(Generic[T]):
    """Grades a problem with subtasks, with one Grader for each."""

    def __init__(
        self,
        problem: Problem[T],
        programs: Mapping[str, Subject[T]],
        seconds: float,
        options: Options[T],
        on_progress: Callable[[str, float], None],
    ) -> None:
        self._problem, self._names = problem, list(programs)
        self._graders = {
            subtask: Grader(
                part,
                programs,
                seconds / len(problem.subtasks),
                options_for(problem, subtask, part, options, []),
                on_progress,
                is_subtask=True,
            )
            for subtask, part in subtask_problems(problem).items()
        }

    def grade(self) -> None:
        for grader in self._graders.values():
            grader.grade()

    @property
    def grades(self) -> dict[str, Grade[T]]:
        return {name: self._joined(name) for name in self._names}

    def _joined(self, name: str) -> Grade[T]:
        """Join a solution's grades. As a whole, it has the verdict of its first subtask that fails."""
        findings = [grader.grades[name].finding for grader in self._graders.values()]
        parts = {}
        for subtask, grader in self._graders.items():
            grade = grader.grades[name]
            if found := worst_finding(self._problem, subtask, [grade.finding, *findings]):
                grade = replace(grade, verdict=found.standing, message=found.reason, finding=found)
            parts[subtask.name] = grade
        worst = min(
            parts.values(), key=lambda grade: (not grade.is_blamed, not grade.finding, grade.verdict == Verdict.PASSED)
        )
        times = [grade.seconds for grade in parts.values()]
        return replace(
            worst,
            passed=sum(grade.passed for grade in parts.values()),
            seconds=None if None in times else max(filter(None, times), default=0),
            megabytes=max(grade.megabytes or 0 for grade in parts.values()) or None,
            subtasks=parts,
        )
