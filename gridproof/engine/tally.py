"""The running count of what a search has covered."""

from collections import Counter
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from gridproof.core.geometry import Board, Shape, area, shape_of
from gridproof.core.problem import Problem
from gridproof.engine.results import Share
from gridproof.engine.trial import Trial

FINISHED = -1


class Batch(NamedTuple):
    lane: str
    boards: list[Board]
    progress: dict[int, int]  # For each group drawn on: how many boards it has now given, or FINISHED.


@dataclass
class Tally:
    passed: Counter[str] = field(default_factory=Counter)
    undecided: Counter[str] = field(default_factory=Counter)
    traits: Counter[tuple[str, str]] = field(default_factory=Counter)
    engines: dict[tuple[str, str], None] = field(default_factory=dict)
    progress: dict[tuple[str, int], int] = field(default_factory=dict)
    doubtful: set[tuple[str, int]] = field(default_factory=set)  # Groups with an undecided board.
    largest: Shape = (0, 0)
    runs: int = 0
    slowest_run: float = 0
    peak_megabytes: float = 0
    borderline: int = 0

    def advance(self, batch: Batch) -> None:
        for group, given in batch.progress.items():
            self.progress[batch.lane, group] = given

    def record(self, batch: Batch, trial: Trial, described_by: Problem | None) -> None:
        """Count a batch in which nothing failed."""
        self.advance(batch)
        lane = batch.lane
        passed = [k for k in range(len(batch.boards)) if k not in trial.undecided]
        self.passed[lane] += len(passed)
        self.runs += 1
        if trial.undecided:
            self.undecided[lane] += len(trial.undecided)
            self.doubtful.update((lane, group) for group in batch.progress)
        if passed:
            largest = shape_of(max([batch.boards[k] for k in passed], key=area))
            self.largest = max(self.largest, largest, key=prod)
        for reply in trial.replies:
            self.engines[lane, reply.who] = None
            self.slowest_run = max(self.slowest_run, reply.seconds)
            self.peak_megabytes = max(self.peak_megabytes, reply.megabytes)
        if described_by:
            answers = trial.replies[0].answers
            self.traits.update(
                (lane, trait) for k in passed for trait in described_by.traits(batch.boards[k], answers[k])
            )

    def add(self, other: "Tally") -> None:
        self.passed.update(other.passed)
        self.undecided.update(other.undecided)
        self.traits.update(other.traits)
        self.engines |= other.engines
        self.progress |= other.progress
        self.doubtful |= other.doubtful
        self.largest = max(self.largest, other.largest, key=prod)
        self.runs += other.runs
        self.slowest_run = max(self.slowest_run, other.slowest_run)
        self.peak_megabytes = max(self.peak_megabytes, other.peak_megabytes)

    def passed_groups(self, lane: str) -> set[int]:
        finished = {key for key, given in self.progress.items() if given == FINISHED}
        return {group for name, group in finished - self.doubtful if name == lane}

    def share(self, lane: str) -> Share:
        return Share(
            self.passed[lane],
            self.undecided[lane],
            tuple(who for name, who in self.engines if name == lane),
            {trait: count for (name, trait), count in sorted(self.traits.items()) if name == lane},
        )
