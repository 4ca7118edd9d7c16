"""Each hard case once, at full size, under the clock and the sanitizers. It needs no reference."""

from gridproof.core.inputs import Group, Source, T
from gridproof.engine.strategies.strategy import Strategy, Warmth

_CHIEF_PORTION = 50
_JOINING_SECONDS = 10


class HardCases(Strategy[T]):
    name, kind = "hard cases", "large"
    portion = 8
    warmth = Warmth.NEVER
    whole_groups = is_checklist = True

    def __init__(self, source: Source[T], seed: str) -> None:
        """`source` draws at the limits, and its first lap has each hard case."""
        self._source, self._seed = source, seed
        self.groups, self.delay = source.lap, source.delay

    def start(self, worker: int, workers: int) -> None:
        """A test at the limits can take seconds. So half the workers do little else, and the rest join in late."""
        if worker % 2:
            self.portion = _CHIEF_PORTION
        elif workers > 1:
            self.delay += _JOINING_SECONDS

    def group(self, number: int) -> Group[T]:
        drawn = self._source.draw(self._seed, number)
        return Group([drawn[1]], name=drawn[0]) if drawn else Group([])
