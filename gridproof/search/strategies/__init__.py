"""The ways in which a search makes tests, and the order in which a hunt turns to them. None knows of the others.

1. The opening is what an expert would do by hand: plain random tests, a few tiny ones and a few extreme ones.
2. Then come the limits: each hard case once, and again under the sanitizers.
3. The rest of the time is shared among all the strategies, by their portions. That finds the rare faults.
"""

import math

from gridproof.core.inputs import T
from gridproof.core.problem import Problem, Role
from gridproof.core.subject import Subject
from gridproof.search.strategies.edge_cases import EdgeCases, edge_numbers
from gridproof.search.strategies.guided import Guided
from gridproof.search.strategies.hard_cases import HardCases, ManyTests, SanitizedHardCases
from gridproof.search.strategies.mutation import Mutation
from gridproof.search.strategies.plain import Exhaustive, RandomTests, RareTests
from gridproof.search.strategies.rising import Pace, RisingTests
from gridproof.search.strategies.strategy import Step, Strategy

_LEAST_GROUP = 16
_ORDINARY_BATCH = 100  # Up to this many tests, ordinary runs fill an input anyway.
# The steps of the opening, in tests.
_TINY, _LIKE_THE_SAMPLES, _FIRST_RANDOM, _EXTREME, _MORE_RANDOM = 40, 200, 800, 40, 4000
_BEFORE_HARD, _FIRST_HARD = 100, 4
_FIRST_MUTATIONS, _FIRST_EDGES = 1500, 150
# The shares of the search by which the steps end, at the latest.
_OPENING, _BEFORE_LIMITS, _LIMITS, _HARD_CASES = 0.15, 0.2, 0.6, 0.85


def for_hunt(problem: Problem[T], subject: Subject[T], seed: str) -> tuple[list[Strategy[T]], list[Step[T]]]:
    """Return all the strategies that suit this problem, and the steps of the first two stages."""
    inputs = problem.inputs
    sources = inputs.sources()
    medium = [source for source in sources if source.category == "medium"]
    at_limits = sources[-1] if sources[-1].category == "large" else None
    # A validator is a program that runs once for each test, so a long group would hold up the search.
    group_size = _LEAST_GROUP if problem.validator else max(subject.batch, _LEAST_GROUP)
    listing = Exhaustive(inputs.small(group_size, None))
    strategies: list[Strategy[T]] = [listing]
    hard_cases = HardCases(at_limits, seed, subject.language) if at_limits else None
    # A fast solver answers at the limits at once, so the opening may go all the way. A cross-check runs slow ones too.
    is_quick_at_limits = Role.FAST in problem.solvers and not subject.is_the_oracles
    steps = _opening(problem, listing, hard_cases if is_quick_at_limits else None, seed)
    if mutator := inputs.mutator:
        numbers = edge_numbers(subject.numbers())
        # The limits can take ten seconds, and a little of these two finds much in less than one.
        steps.append(Step(Mutation(problem, medium, seed, numbers), _FIRST_MUTATIONS, _BEFORE_LIMITS))
        steps.append(Step(EdgeCases(mutator, medium[-1], seed, numbers), _FIRST_EDGES, _BEFORE_LIMITS))
        if watcher := subject.watcher():
            strategies.append(Guided(mutator, medium[-1], watcher, seed))
    if at_limits and hard_cases:
        steps.append(Step(hard_cases, math.inf, _HARD_CASES))
        strategies.append(RandomTests(at_limits, seed, first=at_limits.lap))
    if subject.batch == problem.notation.most_tests > _ORDINARY_BATCH:
        steps.append(Step(ManyTests(problem, seed), math.inf, _LIMITS))
    if at_limits and subject.has_sanitizers:
        steps.append(Step(SanitizedHardCases(at_limits, seed, subject.language), math.inf, _LIMITS))
    strategies += [step.strategy for step in steps]
    # The opening has the medium sources that cannot make plain tests.
    others = [each for each in sources if each is not at_limits and (each.plain or each.category != "medium")]
    strategies += [RandomTests(source, seed) for source in reversed(others)]
    return list(dict.fromkeys(strategies)), steps


def _opening(problem: Problem[T], listing: Strategy[T], hard_cases: Strategy[T] | None, seed: str) -> list[Step[T]]:
    """Return the first stage. A guessed problem has narrower sources, whose tests are likelier to be legal."""
    most_in_group = _LEAST_GROUP if problem.validator else _ORDINARY_BATCH
    *narrower, widest = [source for source in problem.inputs.sources() if source.category == "medium"]
    steps, pace = [], Pace()
    for source in narrower:
        like = (
            RisingTests(source.plain, seed, most_in_group, pace, laps=2) if source.plain else RandomTests(source, seed)
        )
        steps.append(Step(like, _LIKE_THE_SAMPLES, _OPENING))
    random = (
        RisingTests(widest.plain, f"{seed} widest", most_in_group, pace) if widest.plain else RandomTests(widest, seed)
    )
    steps.append(Step(listing, _TINY, _OPENING))
    if hard_cases:
        steps += [Step(random, _BEFORE_HARD, _OPENING), Step(hard_cases, _FIRST_HARD, _OPENING)]
    steps.append(Step(random, _FIRST_RANDOM, _OPENING))
    if widest.rare:
        steps.append(Step(RareTests(widest.rare, seed), _EXTREME, _OPENING))
    return [*steps, Step(random, _MORE_RANDOM, _OPENING)]
