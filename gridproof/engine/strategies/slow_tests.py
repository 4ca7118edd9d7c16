"""Keeps the slowest test of each size, changes it to make it slower, and joins such tests into larger ones."""

from collections import Counter
from random import Random

from gridproof.core.inputs import Group, Mutator, T, by_size
from gridproof.engine.strategies.strategy import Strategy, Warmth
from gridproof.engine.trial import Trial

_DELAY = 3  # It has nothing to go on until other tests have been timed.
# The bits of a test's size, and whether its run was warm: warm and cold times cannot be compared.
_Bracket = tuple[int, bool]


class SlowTests(Strategy[T]):
    name, category = "slow tests", "slow"
    warmth = Warmth.ALWAYS
    learns = True

    def __init__(self, mutator: Mutator[T], seed: str, delay: float) -> None:
        self._mutator, self._seed, self._rng, self.delay = mutator, seed, Random(seed), delay + _DELAY
        self._slowest: dict[_Bracket, tuple[float, T]] = {}
        self._microseconds: Counter[_Bracket] = Counter()

    def start(self, worker: int, workers: int) -> None:
        self._rng.seed(f"{self._seed} slow {worker}")

    def hear(self, trial: Trial[T], is_own: bool) -> None:
        run, test = trial.replies[0], max((trial.tests[k] for k in trial.passed), key=by_size)
        self.learn(test, run.seconds if len(trial.tests) == 1 else 0, run.warm)

    def learn(self, test: T, seconds: float, is_warm: bool) -> None:
        bracket = test.size.bit_length(), is_warm
        if bracket not in self._slowest or seconds >= self._slowest[bracket][0]:
            self._slowest[bracket] = seconds, test
            # Cheap brackets have their turns first.
            self._microseconds[bracket] = max(self._microseconds[bracket], int(seconds * 1e6))

    def group(self, number: int) -> Group[T]:
        if not self._slowest:
            return Group([])
        rng, mutator = self._rng, self._mutator
        bracket = min(self._slowest, key=self._microseconds.__getitem__)
        seconds, parent = self._slowest[bracket]
        self._slowest[bracket] = 0.99 * seconds, parent  # A record that was only luck must not stand for ever.
        making = 20 * parent.size + 300
        self._microseconds[bracket] += int(seconds * 1e6) + making
        child = mutator.combined(rng, parent, parent) if rng.random() < 0.25 else mutator.neighbour(rng, parent)
        return Group([] if child is None else [child])
