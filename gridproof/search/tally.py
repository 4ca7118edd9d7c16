"""The running count of what a search has covered."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any, NamedTuple

from gridproof.core.errors import Excused, Illegal, Undecided
from gridproof.core.inputs import Extent, Group, T, by_size
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Fault
from gridproof.search.batches import FINISHED, Batch, GroupKey
from gridproof.search.evidence import ENOUGH_TESTS, Evidence
from gridproof.search.results import Counts, HardCase, Share
from gridproof.search.trial import Trial

# Repeats are common only among the early, small tests, and a long search could not hold every hash.
_MOST_REMEMBERED = 250_000


class _Unjudged(NamedTuple):
    size: int
    reason: str
    suspicious_input: str


@dataclass
class Tally:
    """What a search has covered so far. Each worker fills in its own, and the parent adds them up."""

    counts: Counts = field(default_factory=Counts)
    evidence: Evidence = field(default_factory=Evidence)
    judged: Counter[tuple[str, str]] = field(default_factory=Counter)  # Passed tests, by category and oracle.
    remembered: set[int] = field(default_factory=set)  # The hashes of passed tests.
    undecided: Counter[str] = field(default_factory=Counter)  # By category.
    traits: Counter[tuple[str, str]] = field(default_factory=Counter)  # Sorts of answer, by category.
    engines: dict[tuple[str, str], None] = field(default_factory=dict)  # Categories and solvers, as an ordered set.
    progress: dict[GroupKey, int] = field(default_factory=dict)
    levels: dict[GroupKey, Group[Any]] = field(default_factory=dict)
    doubtful: set[GroupKey] = field(default_factory=set)  # Groups with an undecided test.
    doubts: list[_Unjudged] = field(default_factory=list)  # Only that of the smallest such test.
    largest: tuple[int, Extent] = (0, (0, 0))  # The size and the extent of the largest test that passed.
    largest_run: tuple[int, Extent] = (0, (0, 0))  # Those of the largest undecided one.
    slowest_run: float = 0
    peak_megabytes: float = 0
    notes: set[str] = field(default_factory=set)
    hard_cases: dict[GroupKey, HardCase] = field(default_factory=dict)
    sanitized_cases: set[int] = field(default_factory=set)  # The numbers of their groups.
    failed_at: float = 0  # The monotonic time of the first failure.
    found_by: str = ""  # The strategy that made the latest test to fail.

    def advance(self, batch: Batch[T], whole: bool) -> None:
        """Note that a batch is done. Unless `whole`, some of its tests were not run, and never will be."""
        if not whole:
            self.doubtful.update(batch.progress)
        self.progress |= batch.progress
        self.levels |= batch.levels

    def record(self, problem: Problem[T], batch: Batch[T], trial: Trial[T], with_traits: bool = False) -> None:
        """Count a trial of some of the batch, in which nothing failed. A test that is in it twice counts once."""
        tests = trial.tests
        passed = {tests[index]: oracle for index, oracle in trial.passed.items()}  # Each test once, with its oracle.
        excused = {index for index, doubt in trial.undecided.items() if isinstance(doubt, Excused)}
        if excused:
            self.counts.excused += len(excused)
            self.doubtful.update(batch.progress)
        if len(excused) == len(tests):
            return
        if batch.hard_case and not trial.illegal:
            case = HardCase(batch.hard_case, problem.inputs.extent(tests[0]), judged=bool(passed))
            self.hard_cases |= dict.fromkeys(batch.progress, case)
        self.counts.illegal += len({tests[index] for index in trial.illegal} - passed.keys())
        if passed:
            self._record_passed(problem, batch.category, trial, passed)
        if len(trial.passed) + len(excused) < len(tests):
            left = {test: index for index, test in enumerate(tests) if test not in passed and index not in excused}
            self._record_undecided(problem, batch, trial, left)
        self._record_runs(batch.category, trial, len(passed))
        if with_traits and passed and (traits := problem.extras.traits):
            for index, answer in enumerate(trial.replies[0].answers):
                if index in trial.passed and not isinstance(answer, Undecided | Fault):
                    self.traits.update((batch.category, trait) for trait in traits(tests[index], answer))

    def _record_passed(self, problem: Problem[T], category: str, trial: Trial[T], passed: Mapping[T, str]) -> None:
        self.judged.update({(category, oracle): count for oracle, count in Counter(passed.values()).items()})
        self._count_repeats(set(map(hash, passed)))
        largest = max(passed, key=by_size)
        self.largest = max(self.largest, (largest.size, problem.inputs.extent(largest)))
        if category == "saved":  # Only tests that the search made are evidence.
            return
        reply = trial.replies[0]
        indexes = [0] if reply.joint else (index for index in trial.passed if index < len(reply.answers))
        answers = (reply.answers[index] for index in indexes)
        has_output = any(not isinstance(answer, str) or answer.strip() for answer in answers)
        self.evidence.add(Evidence(set(map(hash, islice(passed, ENOUGH_TESTS))), has_output))

    def _count_repeats(self, hashes: set[int]) -> None:
        self.counts.repeats += len(hashes & self.remembered)
        if len(self.remembered) < _MOST_REMEMBERED:
            self.remembered |= hashes

    def _record_undecided(self, problem: Problem[T], batch: Batch[T], trial: Trial[T], left: Mapping[T, int]) -> None:
        self.undecided[batch.category] += len(left)
        self.counts.unfinished += len(trial.unfinished)
        self.doubtful.update(batch.progress)
        for test, index in left.items():
            doubt = trial.undecided.get(index, "only one oracle could answer")
            if not self.doubts or (test.size, str(doubt)) < self.doubts[0][:2]:
                is_suspicious = problem.assumptions and isinstance(doubt, Illegal)
                self.doubts = [
                    _Unjudged(test.size, str(doubt), problem.notation.write([test]) if is_suspicious else "")
                ]
            self.largest_run = max(self.largest_run, (test.size, problem.inputs.extent(test)))

    def _record_runs(self, category: str, trial: Trial[T], passed: int) -> None:
        self.counts.runs += max((reply.runs for reply in trial.replies), default=1)
        for reply in trial.replies:
            if reply.warm:
                self.counts.warm += passed
            if reply.traced:
                self.counts.traced += passed
            if reply.note:
                self.notes.add(reply.note)
            self.engines[category, reply.who] = None
            self.slowest_run = max(self.slowest_run, reply.seconds)
            self.peak_megabytes = max(self.peak_megabytes, reply.megabytes)

    def add(self, other: "Tally") -> None:
        self.counts.add(other.counts)
        self.evidence.add(other.evidence)
        self.judged.update(other.judged)
        self._count_repeats(other.remembered)
        self.undecided.update(other.undecided)
        self.traits.update(other.traits)
        self.engines |= other.engines
        self.progress |= other.progress
        self.levels |= other.levels
        self.doubtful |= other.doubtful
        self.doubts = sorted(self.doubts + other.doubts)[:1]
        self.largest = max(self.largest, other.largest)
        self.largest_run = max(self.largest_run, other.largest_run)
        self.slowest_run = max(self.slowest_run, other.slowest_run)
        self.peak_megabytes = max(self.peak_megabytes, other.peak_megabytes)
        self.notes |= other.notes
        self.hard_cases |= other.hard_cases
        self.sanitized_cases |= other.sanitized_cases

    def exhausted_level(self) -> int:
        """Return the level up to which every test passed."""
        return max((group.completes for group in self._settled_levels()), default=0)

    def is_whole(self) -> bool:
        """Tell whether every legal test passed."""
        return any(group.is_last for group in self._settled_levels())

    def _settled_levels(self) -> list[Group[Any]]:
        """Return the groups that end a level, as far as the listing got with no test left out or undecided."""
        unsettled = (n for n in count() if self.progress.get((0, n)) != FINISHED or (0, n) in self.doubtful)
        return [self.levels[0, number] for number in range(next(unsettled)) if (0, number) in self.levels]

    def finished_groups(self, place: int) -> int:
        return sum(key[0] == place and given == FINISHED for key, given in self.progress.items())

    def checklist(self) -> list[HardCase]:
        cases = sorted(self.hard_cases.items())
        return [replace(case, sanitized=number in self.sanitized_cases) for (_, number), case in cases]

    def share(self, category: str) -> Share:
        oracles = {oracle: number for (each, oracle), number in self.judged.most_common() if each == category}
        return Share(
            sum(oracles.values()),
            self.undecided[category],
            tuple(who for each, who in self.engines if each == category),
            {trait: number for (each, trait), number in sorted(self.traits.items()) if each == category},
            oracles,
        )
