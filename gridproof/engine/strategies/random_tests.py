"""Random tests of about one size: medium, larger, or at the limits."""

from gridproof.core.inputs import ENDLESS, Group, Source, T
from gridproof.engine.strategies.strategy import Strategy, Warmth

_HEAD_START = 0.4


class RandomTests(Strategy[T]):
    def __init__(self, source: Source[T], seed: str, count: int = ENDLESS) -> None:
        self._source, self._seed = source, seed
        self.name, self.kind, self.groups = f"random {source.kind}", source.kind, count
        self.portion, self.delay = source.portion, source.delay
        self.is_cheap = self.counts_draws = source.kind == "medium"
        self._is_at_limits = source.kind == "large"
        self.warmth = Warmth.NEVER if self._is_at_limits else Warmth.MOSTLY

    def start(self, worker: int, workers: int) -> None:
        """A test at the limits can take seconds. Half the workers begin on them early, so the rest need not."""
        if self._is_at_limits:
            self.delay += -_HEAD_START if worker % 2 or workers == 1 else _HEAD_START

    def group(self, number: int) -> Group[T]:
        drawn = self._source.draw(self._seed, number)
        return Group([drawn[1]] if drawn else [])
