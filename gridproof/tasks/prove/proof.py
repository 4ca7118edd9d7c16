"""A whole proof: a brief hunt, then the sizes in turn, then the confirming of a counterexample."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from gridproof.core.errors import InvalidInput
from gridproof.core.problem import Problem
from gridproof.core.subject import Subject
from gridproof.inputs.described import Described
from gridproof.inputs.validity import valid_tests
from gridproof.search.results import Failure, Finding, Result
from gridproof.search.verify import Observer, Options, hunt
from gridproof.symbolic.limits import Unsupported
from gridproof.tasks.prove.comparison import Comparison
from gridproof.tasks.prove.real_runs import RealRuns
from gridproof.tasks.prove.search import Coverage, Obstacle, Predictions, Progress
from gridproof.tasks.prove.worker import Alarm, Lost, events

PROVED, UNDECIDED = "proved", "undecided"

_HUNT_SHARE, _MOST_HUNT_SECONDS = 0.15, 3
_HUNT_OVERTIME_SECONDS = 1.5
_OVERTIME_SECONDS = 2.5  # To confirm and shrink a counterexample that comes at the very end.
_INTERRUPTED = "it was interrupted"


@dataclass(frozen=True)
class Proof:
    """The outcome of `prove` on a user's code."""

    coverage: Coverage = field(default_factory=Coverage)
    obstacle: Obstacle | None = None
    hunted: Result[Any] | None = None
    finding: Finding[Any] | None = None
    interrupted: bool = False
    seconds: float = 0
    unused: str = ""  # Why the problem's `check` was left out.
    lowered: Mapping[str, int] = field(default_factory=dict)  # Limits on values, below those of the problem.
    attempted: Mapping[str, int] = field(default_factory=dict)  # The last sizes that were tried.

    @property
    def verdict(self) -> str:
        """The smaller sizes make no proof if a larger one showed something that cannot be accounted for."""
        if self.finding:
            return self.finding.standing
        return PROVED if self.coverage.paths and (not self.obstacle or self.obstacle.is_limit) else UNDECIDED


class ProofObserver(Observer):
    def proving(self, fraction: float, progress: Progress) -> None: ...


def refused(reason: object) -> Proof:
    """Return the outcome of a proof that could not begin."""
    return Proof(obstacle=Obstacle(0, str(reason), False))


def prove(
    problem: Problem[Any],
    subject: Subject[Any],
    comparison: Callable[[], Comparison],
    seconds: float,
    options: Options[Any],
    observer: ProofObserver,
) -> Proof:
    """Hunt briefly, and then prove size after size. `subject` runs the solution as the judge does."""
    started = time.monotonic()
    hunts = _Hunts(problem, subject, started + seconds, observer)
    hunted = hunts.run(min(seconds * _HUNT_SHARE, _MOST_HUNT_SECONDS), options)
    proof = Proof(finding=hunted.finding if hunted else None)
    if not (proof.finding or hunts.interrupted):
        try:
            proof = explored(comparison(), hunts.end, observer)
        except Unsupported as unsupported:
            proof = refused(unsupported)
        proof = _confirmed(hunts, proof, options)
    elif not proof.finding:
        proof = refused(_INTERRUPTED)
    interrupted = proof.interrupted or hunts.interrupted
    return replace(proof, hunted=hunted, interrupted=interrupted, seconds=time.monotonic() - started)


class _Hunts(Observer):
    """Hunts that leave time for the proof, and that end soon after it should."""

    def __init__(self, problem: Problem[Any], subject: Subject[Any], end: float, observer: ProofObserver) -> None:
        self.problem = problem
        self.end = end
        self._subject = subject
        self._observer = observer
        self._alarm, self.interrupted = Alarm(), False
        self._is_replay = False

    def run(self, seconds: float, options: Options[Any]) -> Result[Any] | None:
        """Run one hunt. With no seconds, it only tries the given inputs."""
        now, result = time.monotonic(), None
        self._is_replay = options.replay
        shrinking = min(options.shrink_seconds, max(self.end - now, 0) + _OVERTIME_SECONDS / 2)
        with suppress(KeyboardInterrupt), self._alarm:
            self._alarm.set(now + seconds + _HUNT_OVERTIME_SECONDS if seconds else self.end + _OVERTIME_SECONDS)
            result = hunt(self.problem, self._subject, seconds, replace(options, shrink_seconds=shrinking), self)
        self.interrupted |= (result is None or result.interrupted) and not self._alarm.has_rung
        return result

    def searching(self, fraction: float, tests: int) -> None:
        self._observer.searching(fraction, tests)

    def found(self, failure: Failure[Any]) -> None:
        self._alarm.set(self.end + _OVERTIME_SECONDS)
        if not self._is_replay:  # The hunt that shrinks it will find it again.
            self._observer.found(failure)

    def shrunk(self, failure: Failure[Any]) -> None:
        self._observer.shrunk(failure)


def explored(comparison: Comparison, end: float, observer: ProofObserver) -> Proof:
    """Go through the sizes, with no hunt. An input that seems to fail is left in the Obstacle, to be confirmed."""
    problem, inputs = comparison.problem, comparison.problem.inputs
    if not isinstance(inputs, Described):
        return refused("a proof needs inputs that a `read` function describes, or that are guessed from samples")
    proof, progress, started = (
        Proof(lowered=comparison.lowered, unused=comparison.unused),
        Progress(1, 0),
        time.monotonic(),
    )
    try:
        with closing(events(comparison, inputs, end)) as told, closing(RealRuns(problem)) as real_runs:
            for event in told:
                if isinstance(event, Coverage):
                    proof = replace(proof, coverage=event, obstacle=None)
                elif isinstance(event, Obstacle):
                    proof = _with_obstacle(proof, event)
                elif isinstance(event, Predictions):
                    if objection := real_runs.objection(event):
                        proof = replace(proof, obstacle=objection)
                        break
                elif event:
                    progress = event
                observer.proving((time.monotonic() - started) / max(end - started, 1e-9), progress)
    except Lost as lost:
        proof = _with_obstacle(proof, Obstacle(progress.size, str(lost), True))
    except KeyboardInterrupt:
        proof = replace(_with_obstacle(proof, Obstacle(progress.size, _INTERRUPTED, True)), interrupted=True)
    if not (proof.coverage.paths or proof.obstacle):
        return refused("no input keeps all the limits and promises")
    return replace(proof, attempted=progress.bounds)


def _with_obstacle(proof: Proof, obstacle: Obstacle) -> Proof:
    """Note an obstacle. If a listing runs out of time, the reason why the inputs had to be listed is the one kept."""
    return proof if proof.obstacle and obstacle.is_limit else replace(proof, obstacle=obstacle)


def _confirmed(hunts: _Hunts, proof: Proof, options: Options[Any]) -> Proof:
    """Run the untouched programs on the obstacle's input, as in any hunt, and shrink it if it fails."""
    if not (obstacle := proof.obstacle) or not obstacle.text or proof.interrupted:
        return proof
    try:
        options = replace(options, given=[valid_tests(hunts.problem, obstacle.text)], given_are_timed=False)
    except InvalidInput as error:
        return replace(proof, obstacle=obstacle._replace(reason=f"{obstacle.reason}, but this is {error}"))
    result = hunts.run(0, replace(options, replay=True))
    if result and result.finding and options.shrink_seconds and not hunts.interrupted:
        shrunk = hunts.run(0, replace(options, replay=False))
        result = shrunk if shrunk and shrunk.finding else result
    return replace(proof, finding=result.finding if result else None)
