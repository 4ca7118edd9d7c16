"""Running a solution whose input limits are only guessed. A time-out on too large an input proves nothing."""

from collections.abc import Sequence
from dataclasses import replace

from gridproof.core.errors import Excused
from gridproof.core.inputs import Assumptions, T
from gridproof.core.subject import Reply, Subject
from gridproof.core.verdicts import Verdict
from gridproof.oracles.reach import Cost, Reach

_TRIED_ALONE = 50


def run_excusing(subject: Subject[T], tests: Sequence[T], assumptions: Assumptions[T], reach: Reach) -> list[Reply]:
    """Run the tests. Those that may be too large are marked as excused if the solution reaches a limit on them.

    `reach` remembers such tests, so that others as large are skipped.
    """

    def is_skipped(some: Sequence[T]) -> bool:
        return reach.is_limited and reach.excludes(_cost(some)) and assumptions.is_too_much(some)

    if subject.independent and len(tests) > 1:
        return _run_unskipped(subject, tests, [is_skipped([test]) for test in tests])
    excused = [Reply("the program", [Excused()] * len(tests))]
    if is_skipped(tests):
        return excused
    replies = subject.run(tests)
    crash = replies[0].crash if replies else None
    if not crash or crash.verdict == Verdict.RE or not assumptions.is_too_much(tests):
        return replies
    # A loop on a small test must not hide behind the large ones beside it.
    modest = [test for test in tests if not assumptions.is_too_much([test])]
    for test in modest[:_TRIED_ALONE]:
        if (alone := subject.run([test])[0]).crash:
            return [Reply(alone.who, [Excused()] * tests.index(test), alone.crash)]
    reach.was_slow(_cost(tests), "the solution reached a limit")
    return excused


def _run_unskipped(subject: Subject[T], tests: Sequence[T], skipped: Sequence[bool]) -> list[Reply]:
    """Run tests that are inputs of their own. One that reaches a limit is excused later, when it is run alone."""
    if not any(skipped):
        return subject.run(tests)
    wanted = [test for test, is_skipped in zip(tests, skipped, strict=True) if not is_skipped]
    [reply] = subject.run(wanted) if wanted else [Reply("the program", [])]
    answers = list(reply.answers)
    for place, is_skipped in enumerate(skipped):
        if is_skipped and place <= len(answers):
            answers.insert(place, Excused())
    return [replace(reply, answers=answers)]


def _cost(tests: Sequence[T]) -> Cost:
    return max(map(Cost.of, tests))
