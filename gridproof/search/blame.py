"""Whether a failure is certainly the solution's fault. Every command and the Python API decide that here.

A failure gets its verdict only if the input is known to be legal, the answer was judged by something that the user
trusts, and the limit that it broke was stated. Otherwise it is a suspect, and its doubts say why.
"""

from collections.abc import Sequence

from gridproof.core.inputs import T
from gridproof.core.problem import Limits, Problem
from gridproof.core.verdicts import Verdict
from gridproof.search.results import Doubt, Failure, Unsure

_ONLY_SAMPLES = "Only the samples say what a legal input is, and this is not one of them."
_NO_CHECKER = "The statement accepts more than one answer, and there is no checker."


def doubts_about(problem: Problem[T], failure: Failure[T]) -> list[Doubt]:
    """Return the reasons why the solution may be right after all. With none, it is blamed."""
    doubts = [Doubt(Unsure.MACHINE, failure.excuse)] if failure.excuse else []
    doubts += doubts_about_input(problem, failure.tests)
    if failure.verdict == Verdict.WA and failure.oracle and problem.lacks_checker and not failure.is_about_no:
        doubts.append(Doubt(Unsure.ANSWER, _NO_CHECKER))
    if problem.is_trusted:  # That leaves the doubt above, since the guess itself says that several answers are right.
        return doubts
    if failure.oracle in problem.drafted_oracles or (
        failure.oracle and failure.is_by_check and problem.drafted_oracles
    ):
        doubts.append(Doubt(Unsure.DRAFT, "The answer was judged only by code that a language model wrote."))
    if failure.may_be_rounding and problem.assumptions and not problem.validator:
        doubts.append(Doubt(Unsure.ROUNDING, "The numbers are close, and no allowed error was read."))
    return doubts + _doubts_about_limits(problem.limits, failure)


def doubts_about_input(problem: Problem[T], tests: Sequence[T]) -> list[Doubt]:
    """Return the reasons why an input may be illegal. With no tests, they are those of any input that is new."""
    assumptions = problem.assumptions
    if assumptions is None or problem.is_trusted:
        return []
    if assumptions.vouches_for(tests):
        return [Doubt(Unsure.READING, doubt) for doubt in assumptions.doubts_about(tests)]
    rules = [Doubt(Unsure.RULE, rule) for rule in assumptions.rules_not_applied]
    return rules or [Doubt(Unsure.INPUT, _ONLY_SAMPLES)]


def _doubts_about_limits(limits: Limits, failure: Failure[T]) -> list[Doubt]:
    if failure.verdict == Verdict.TLE and not limits.states_time and not failure.is_deadlock:
        return [Doubt(Unsure.TIME, f"No time limit is stated, so {limits.seconds:g} s was assumed.")]
    # The stack is as large as the memory limit, unless the judge is known to give another.
    if (failure.verdict == Verdict.MLE or failure.overflowed_stack) and not limits.states_memory:
        return [Doubt(Unsure.MEMORY, f"No memory limit is stated, so {limits.megabytes:g} MB was assumed.")]
    if failure.verdict == Verdict.OLE and not limits.states_output:
        return [Doubt(Unsure.OUTPUT, "No limit on output is stated, so one was assumed.")]
    return []


def may_find_better(problem: Problem[T], doubts: Sequence[Doubt]) -> bool:
    """Tell whether a search that has met a suspect with these doubts could still find a certain failure."""
    is_hindered = any(doubt.about is Unsure.MACHINE for doubt in doubts)
    is_hindered |= any(doubt.about is Unsure.DRAFT for doubt in doubts)
    return not is_hindered and not doubts_about_input(problem, [])
