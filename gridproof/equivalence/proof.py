"""A whole proof: a brief hunt, then the sizes in turn, then the confirming of a counterexample."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from gridproof.core.errors import InvalidInput
from gridproof.core.problem import Problem
from gridproof.core.subject import Subject
from gridproof.engine.results import Finding, Result
from gridproof.engine.verify import Observer, Options, hunt
from gridproof.equivalence.comparison import Comparison
from gridproof.equivalence.contenders import Contender
from gridproof.equivalence.search import Coverage, Obstacle, Progress
from gridproof.equivalence.worker import Lost, events
from gridproof.inputs.described.inputs import Described
from gridproof.inputs.guessing.inputs import Guessed
from gridproof.inputs.validity import valid_tests
from gridproof.symbolic.limits import Unsupported

PROVED, UNDECIDED = "proved", "undecided"

_HUNT_SHARE, _MOST_HUNT_SECONDS = 0.15, 3
_LATE_SHRINK_SECONDS = 1.5  # For a counterexample that comes at the very end.


@dataclass(frozen=True)
class Proof:
    coverage: Coverage = field(default_factory=Coverage)
    obstacle: Obstacle | None = None
    hunted: Result[Any] | None = None
    finding: Finding[Any] | None = None
    size_names: tuple[str, ...] = ()
    interrupted: bool = False
    seconds: float = 0

    @property
    def verdict(self) -> str:
        """Smaller sizes do not make a proof if a larger one showed something that cannot be accounted for."""
        if self.finding:
            return self.finding.verdict
        return PROVED if self.coverage.inputs and (not self.obstacle or self.obstacle.is_limit) else UNDECIDED


class Watcher(Observer):
    def proving(self, fraction: float, progress: Progress) -> None: ...


def refused(reason: object) -> Proof:
    return Proof(obstacle=Obstacle(0, str(reason), False))


def prove(
    problem: Problem[Any],
    subject: Subject[Any],
    contenders: Callable[[], tuple[Contender, Contender]],
    seconds: float,
    options: Options[Any],
    watcher: Watcher,
) -> Proof:
    """`subject` runs the first of the contenders as the judge does."""
    started = time.monotonic()
    end = started + seconds

    def in_time(options: Options[Any]) -> Options[Any]:
        left = max(end - time.monotonic(), 0) + _LATE_SHRINK_SECONDS
        return replace(options, shrink_seconds=min(options.shrink_seconds, left))

    hunting = min(seconds * _HUNT_SHARE, _MOST_HUNT_SECONDS)
    hunted = hunt(problem, subject, hunting, in_time(options), watcher)
    proof = Proof(finding=hunted.finding, interrupted=hunted.interrupted)
    if not (hunted.finding or hunted.interrupted):
        try:
            proof = explored(problem, *contenders(), end, watcher)
        except Unsupported as unsupported:
            proof = refused(unsupported)
        proof = _confirmed(problem, subject, proof, in_time(options), watcher)
    return replace(proof, hunted=hunted, seconds=time.monotonic() - started)


def explored(problem: Problem[Any], solution: Contender, reference: Contender, end: float, watcher: Watcher) -> Proof:
    """The search alone. A counterexample is only an Obstacle's suspect, until it is confirmed."""
    inputs = problem.inputs.widest if isinstance(problem.inputs, Guessed) else problem.inputs
    if not isinstance(inputs, Described):
        return refused("a proof needs inputs that a `read` function describes, or that are guessed from samples")
    comparison = Comparison(problem, solution, reference, bool(inputs.solvability and inputs.solvability.promised))
    proof, progress, started = Proof(size_names=tuple(inputs.size_names)), Progress(1, 0), time.monotonic()
    try:
        with closing(events(comparison, inputs, end)) as told:
            for event in told:
                if isinstance(event, Coverage):
                    proof = replace(proof, coverage=event, obstacle=None)
                elif isinstance(event, Obstacle):
                    proof = _with_obstacle(proof, event)
                elif event:
                    progress = event
                watcher.proving((time.monotonic() - started) / max(end - started, 1e-9), progress)
    except Lost as lost:
        proof = _with_obstacle(proof, Obstacle(progress.size, str(lost), True))
    except KeyboardInterrupt:
        proof = replace(_with_obstacle(proof, Obstacle(progress.size, "it was interrupted", True)), interrupted=True)
    if not (proof.coverage.inputs or proof.obstacle):
        return refused("no input keeps all the limits and promises")
    return proof


def _with_obstacle(proof: Proof, obstacle: Obstacle) -> Proof:
    """If listing the inputs runs out of time, the reason why they had to be listed is the one that counts."""
    return proof if proof.obstacle and obstacle.is_limit else replace(proof, obstacle=obstacle)


def _confirmed(
    problem: Problem[Any], subject: Subject[Any], proof: Proof, options: Options[Any], watcher: Watcher
) -> Proof:
    """The suspect is given to the untouched programs, run as in any hunt, and shrunk if it fails."""
    if not proof.obstacle or not proof.obstacle.suspect or proof.interrupted:
        return proof
    try:
        options = replace(options, inputs=[valid_tests(problem, proof.obstacle.suspect)], hurried=False)
    except InvalidInput as error:
        return replace(proof, obstacle=proof.obstacle._replace(reason=f"{proof.obstacle.reason}, but this is {error}"))
    result = hunt(problem, subject, 0, replace(options, replay=True))
    if result.finding and options.shrink_seconds:
        shrunk = hunt(problem, subject, 0, replace(options, replay=False), watcher)
        result = shrunk if shrunk.finding else result
    return replace(proof, finding=result.finding, interrupted=result.interrupted)
