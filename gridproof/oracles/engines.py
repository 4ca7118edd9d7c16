"""A problem's own solvers as the solution under test."""

from collections.abc import Sequence

from gridproof.core.errors import GridproofError, OutOfReach, TooSlow
from gridproof.core.inputs import T
from gridproof.core.problem import Oracle
from gridproof.core.subject import Reply, Subject
from gridproof.core.verdicts import Fault, Verdict
from gridproof.oracles.jury import Jury
from gridproof.running.function import raised

FAST_SECONDS = 10


class Engines(Subject[T]):
    """Side by side. Only the fast solver must finish in time."""

    independent = True

    def __init__(self, jury: Jury[T], names: Sequence[str], fast_seconds: float = FAST_SECONDS) -> None:
        self.jury, self.fast_seconds = jury, fast_seconds
        self.solvers = {name: jury.problem.solvers[name] for name in names}
        self.batch = max(min(solver.batch for solver in self.solvers.values()), 4)

    def run(self, tests: Sequence[T]) -> list[Reply]:
        replies = [self._reply(solver, tests, name == "fast") for name, solver in self.solvers.items()]
        return [r for r in replies if r.crash or not all(isinstance(each, OutOfReach) for each in r.answers)]

    def _reply(self, solver: Oracle[T], tests: Sequence[T], is_fast: bool) -> Reply:
        assert solver.solve
        try:
            if not is_fast:
                return Reply(solver.name, self.jury.attempts(solver, tests))
            attempts = solver.solve(tests, self.fast_seconds)
            return Reply(solver.name, [_as_fault(a) if isinstance(a, TooSlow) else a for a in attempts])
        except GridproofError:
            raise
        except Exception as error:
            return Reply(solver.name, [], raised(error))


def _as_fault(too_slow: TooSlow) -> Fault:
    return Fault(f"It reached a limit: {too_slow}.", verdict=Verdict.TLE)
