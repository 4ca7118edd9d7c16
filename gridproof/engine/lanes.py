"""The streams of tests that a search draws on, made from what a kind of input supplies."""

from collections.abc import Callable
from random import Random

from gridproof.core.inputs import ENDLESS, Group, Inputs, Lane, Source, T
from gridproof.core.problem import Problem

_CHILDREN = 10  # Of a test that is cheap to draw. One that takes a solver has as many times more as it weighs.
_CROWD = 20  # Different tests in a crowded input. Few, so that a slow oracle can answer them.
_ORDINARY_BATCH = 100


def drawn_lane(
    source: Source[T], seed: str, tests: int = ENDLESS, wanted: Callable[[T], bool] = lambda _: True
) -> Lane[T]:
    def group(number: int) -> Group[T]:
        drawn = source.draw(seed, number)
        return Group([drawn[1]] if drawn and wanted(drawn[1]) else [])

    return Lane(source.kind, group, tests, source.making_weight, source.delay)


def derived_lane(inputs: Inputs[T], seed: str) -> Lane[T]:
    """Neighbours of medium tests, and theirs."""
    medium = [source for source in inputs.sources() if source.kind == "medium"][-1]

    def group(number: int) -> Group[T]:
        rng, drawn = Random(f"{seed} derived {number}"), medium.draw(seed, number)
        if drawn is None:
            return Group([])
        children = [inputs.neighbour(rng, drawn[1]) for _ in range(int(_CHILDREN * medium.making_weight))]
        children += [inputs.neighbour(rng, child) for child in children if child is not None]
        return Group([child for child in dict.fromkeys(children) if child is not None])

    return Lane("derived", group, making_weight=max(medium.making_weight / 5, 1), delay=medium.delay)


def crowd(problem: Problem[T], seed: str, number: int) -> list[T]:
    """As many tests as one input may hold."""
    medium, notation = problem.inputs.sources()[0], problem.notation
    drawn = (medium.draw(f"{seed} crowd {number}", k) for k in range(2 * _CROWD))
    pool = sorted((each[1] for each in drawn if each), key=notation.share)[:_CROWD]
    tests, room = [], 1.0
    for test in Random(f"{seed} crowd {number}").choices(pool, k=notation.most_tests) if pool else []:
        if (room := room - notation.share(test)) < 0:
            break
        tests.append(test)
    return tests


def hunting_lanes(problem: Problem[T], seed: str, batch: int) -> list[Lane[T]]:
    inputs = problem.inputs
    medium, *others = (drawn_lane(source, seed) for source in inputs.sources())
    lanes = [inputs.small(max(batch, 16), None), *others[::-1], medium]
    if inputs.sources()[0].has_neighbours:
        lanes.append(derived_lane(inputs, seed))
    if batch == problem.notation.most_tests > _ORDINARY_BATCH:
        lanes.append(Lane("large", lambda number: Group(crowd(problem, seed, number)), 3, delay=1, crowded=True))
    return lanes
