"""The inputs of a guessed problem: first those like the samples, and then wider ones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Self

from gridproof.core.inputs import Assumptions, Draw, PlainDraw, Shrinker, Source
from gridproof.inputs.described import Described
from gridproof.inputs.tests import Field, Test
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.values import Assumption

Stage = frozenset[tuple[object, str]]  # The assumptions that are dropped.

_STEPS = (1, 1, 2, 2, 3, 4, 6, 10, 20)  # How far from a sample successive tests are.
_TRIES = 30  # To find one step that keeps every rule.
_NEAR_TESTS = 500
_LARGE_SIZE = 300
_EXAMINED_TESTS = 20  # Of one input, for what they go beyond.


class Stages(Assumptions[Test]):
    """A guess, and the stages in which the search drops what was only seen in the samples.

    With a validator there is a last stage that drops all of that, and no test is in doubt.
    """

    def __init__(self, guess: Guess, is_validated: bool) -> None:
        self.guess = guess
        self.is_validated = is_validated
        self.samples: list[Test] = []  # Filled in once they have been read, which needs the widest stage.
        # A statement that gives only the greatest size allows sizes below those of its samples.
        allowed = {
            (value, "low") for value in guess.values if value.is_size and value.high.stated and guess.has_statement
        }
        self.inputs_at: Callable[[Stage], Described] = cache(
            lambda stage: Described(guess.description(stage | allowed))
        )
        stages = [frozenset(), guess.wide, guess.bold] if is_validated else [frozenset(), guess.wide]
        self.in_order: list[Stage] = list(dict.fromkeys(stage - allowed for stage in stages))
        self._widenings = [] if is_validated else [each for each in guess.widenings() if _key(each) not in allowed]
        self.narrowest = self.inputs_at(frozenset())
        self.widest = self.inputs_at(self.in_order[-1])

    @property
    def assumed(self) -> list[str]:
        return self.guess.assumed(self.in_order[-1])

    @property
    def rules_not_applied(self) -> list[str]:
        return [] if self.is_validated else self.guess.doubts

    def vouches_for(self, tests: Sequence[Test]) -> bool:
        if self.is_validated or (self.guess.has_limits and not self.guess.doubts):
            return True
        return bool(tests) and set(tests) <= set(self.samples)

    def doubts_about(self, tests: Sequence[Test]) -> list[str]:
        if self.is_validated or set(tests) <= set(self.samples):
            return []
        return [
            f"The statement's {number} was taken for a power, {power:,}, and this input goes beyond {number}."
            for number, power in self.guess.powers
            if any(_exceeds(field, number, power) for test in tests for field in test.fields)
        ]

    def near_samples(self) -> Iterator[tuple[Test, Test]]:
        for number in range(_NEAR_TESTS if self.samples else 0):
            rng = Random(f"nearest {number}")
            sample = rng.choice(self.samples)
            if test := self.walked(rng, sample, _STEPS[number % len(_STEPS)]):
                yield test, sample

    def walked(self, rng: Random, test: Test, steps: int) -> Test | None:
        """Take a few small steps from a test. Those keep rules that random values almost never would."""
        for _ in range(steps):
            tries = (self._step(rng, test) for _ in range(_TRIES))
            test = next((each for each in tries if each and each != test), test)
        return self.as_widest(test)

    def _step(self, rng: Random, test: Test) -> Test | None:
        narrow = self.narrowest
        if rng.random() < 0.15 and test.size < narrow.medium_size:
            return narrow.mutator.combined(rng, test, rng.choice([test, *self.samples]))
        return narrow.mutator.neighbour(rng, test)

    def beyond(self, tests: Sequence[Test]) -> list[str]:
        broken = [each.text for test in tests[:_EXAMINED_TESTS] for each in self._exceeded(test)]
        if self.guess.tests and len(tests) > self.guess.tests.high.seen:
            broken.insert(0, f"an input has at most {self.guess.tests.high.seen} tests")
        return list(dict.fromkeys(broken))

    def is_too_much(self, tests: Sequence[Test]) -> bool:
        if self.guess.tests and len(tests) > self.guess.tests.high.seen:
            return True
        return any(each.limits_effort for test in tests for each in self._exceeded(test))

    def safer(self, test: Test) -> Iterator[Test]:
        own = self.stage_of(test)
        for stage in dict.fromkeys([frozenset(), *(own - {_key(each)} for each in self._widenings)]):
            if stage != own and (safer := self.as_widest(self.inputs_at(stage).refitted(test))):
                yield safer

    def stage_of(self, test: Test) -> Stage:
        """Return the narrowest stage that allows this test."""
        return frozenset(map(_key, self._exceeded(test)))

    def as_widest(self, test: Test | None) -> Test | None:
        """Hold a test of any stage as one of the widest, so that any two can be compared."""
        return self.widest.refitted(test) if test and len(self.in_order) > 1 else test

    def _exceeded(self, test: Test) -> list[Assumption]:
        """Return the assumptions that hold in the samples, and not in this test."""
        if not self._widenings or self.narrowest.refitted(test) == test:
            return []
        wide = self.guess.wide
        return [each for each in self._widenings if self.inputs_at(wide - {_key(each)}).refitted(test) != test]


def _exceeds(field: Field, number: int, power: int) -> bool:
    """Tell whether a value that the power limits is beyond the number."""
    bounds = field.kind.bounds
    limited = [k for k, (low, high) in enumerate(bounds) if power - 1 <= max(high, -low) <= power]
    return any(abs(cell) > number for k in limited for cell in field.cells[k :: len(bounds)])


def _key(assumption: Assumption) -> tuple[object, str]:
    return assumption.owner, assumption.what


@dataclass(frozen=True, kw_only=True)
class Guessed(Described):
    """The inputs of a guess's widest stage. The narrower stages are drawn from first."""

    stages: Stages
    has_real_tests: bool = False  # The samples are a package's tests, and so always worth starting from.

    def level_name(self, level: int) -> str:
        return f"{super().level_name(level)} that fits the guess"

    def sources(self) -> Sequence[Source[Test]]:
        stages, guess = self.stages, self.stages.guess
        sources = []
        if stages.samples and (self.has_real_tests or guess.doubts or guess.requirements):
            sources.append(Source("medium", self._near_a_sample, len(_STEPS)))
        for number, stage in enumerate(stages.in_order):
            inputs = stages.inputs_at(stage)
            is_large = max(inputs.extent(None), default=0) > _LARGE_SIZE
            # The larger tests of a small first stage would only be the next stage's medium ones.
            only_medium = number == 0 and len(stages.in_order) > 1 and not is_large
            for source in inputs.sources():
                if source.category == "medium" or not only_medium:
                    plain = source.plain and partial(self._plain_at_stage, source.plain, number)
                    rare = source.rare and partial(self._drawn_at_stage, source.rare, number)
                    draw = partial(self._drawn_at_stage, source.draw, number)
                    sources.append(source._replace(draw=draw, rare=rare, plain=plain))
        return sources

    def _plain_at_stage(self, plain: PlainDraw[Test], stage: int, rng: Random, most: int, span: int) -> Test | None:
        test = plain(rng, most, span)
        return test if stage == len(self.stages.in_order) - 1 else self.stages.as_widest(test)

    def _drawn_at_stage(self, draw: Draw[Test], stage: int, seed: str, number: int) -> tuple[str, Test] | None:
        drawn = draw(f"{seed} stage {stage}", number)
        if drawn is None or stage == len(self.stages.in_order) - 1:
            return drawn
        test = self.stages.as_widest(drawn[1])
        return (drawn[0], test) if test else None

    def _near_a_sample(self, seed: str, number: int) -> tuple[str, Test] | None:
        rng = Random(f"{seed} near {number}")
        test = self.stages.walked(rng, rng.choice(self.stages.samples), _STEPS[number % len(_STEPS)])
        return ("near a sample", test) if test else None

    def shrinker(self, test: Test, fails: Callable[[Test], bool], deadline: float, feasible: bool) -> Shrinker:
        """Return a shrinker that goes beyond no assumption that `test` keeps."""
        stages = self.stages

        def fails_as_widest(candidate: Test) -> bool:
            held = stages.as_widest(candidate)
            return held is not None and fails(held)

        within = stages.widest if stages.is_validated else stages.inputs_at(stages.stage_of(test))
        start = within.refitted(test)
        if start is None or start != test:
            within, start = stages.widest, test
        return within.shrinker(start, fails_as_widest, deadline, False)

    def all_simpler(self, test: Test, level: int, most: float) -> Iterable[Test] | None:
        return None  # What the simpler inputs are is only a guess.

    def resized(self, largest: tuple[int, int]) -> Self:
        return self  # The guess was made with that size.
