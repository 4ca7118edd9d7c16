"""Reports what a suite holds, and how solutions did on it."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.core.inputs import by_size
from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.core.words import counted
from gridproof.inputs.extremes import extremes_of, unreached_lines
from gridproof.search.results import Result
from gridproof.tasks.gen.selection import Selection
from gridproof.tasks.gen.submissions import Record
from gridproof.tasks.gen.suite import Case
from gridproof.tasks.package.kattis import ACCEPTED_MARGIN, TOO_SLOW_MARGIN


def suite_lines(problem: Problem[Any], cases: Sequence[Case[Any]], selection: Selection[Any]) -> list[str]:
    """Describe a suite: its largest test, what was left out, and the limits that no test reaches."""
    inputs = problem.inputs
    lines = []
    if selection.cut_short:
        lines.append("The search ran out of time, so the same seed may give other tests.")
    if allowed := inputs.extent_name(inputs.extent(None)):
        largest = inputs.extent(max((test for case in cases for test in case.tests), key=by_size))
        lines.append(f"The largest {inputs.noun} is {inputs.extent_name(largest)}, of {allowed} allowed.")
    if selection.unanswered:
        lines.append(f"Left out {counted(selection.unanswered, inputs.noun)} that no oracle could answer in time.")
    return lines + unreached_lines(extremes_of(problem, [case.tests for case in cases]))


def fate(name: str, result: Result[Any], tests: Sequence[str]) -> str:
    """Say whether a wrong solution was defeated. `tests` names the tests that were added for it."""
    finding = result.finding
    if finding is None:
        return f"{name} SURVIVES: it passed the suite, and {counted(result.different, 'input')} in all."
    if not tests:
        return f"{name} SURVIVES: it fails with {finding.verdict}, but on an input that no oracle could answer."
    how = ""
    if len(tests) > 1:
        how += " in one process"
    if finding.flaky:
        how += ", some of the time"
    line = f"{name} is defeated by {' then '.join(tests)}{how} ({finding.verdict})."
    if finding.crashes_on_all:
        line += " It crashes on every input, so see that it runs at all."
    return line


def acceptance(name: str, record: Record) -> str:
    """Say whether an accepted solution passed, or else where it first failed."""
    if not record.failures:
        return f"{name} passes every test, in at most {record.seconds:.2f} s."
    verdict, (test, reason) = next(iter(record.failures.items()))
    took = f" It took {_time(record)}." if verdict == Verdict.TLE else ""
    return f"{name} FAILS with {verdict} on {test}, though it was given as right. {reason}{took}"


def margin_lines(right: Mapping[str, Record], wrong: Mapping[str, Record], limit: float) -> list[str]:
    """Say how near the slowest right solution and the quickest too-slow one come to the time limit."""
    lines = []
    if passing := {name: record for name, record in right.items() if not record.failures}:
        name, record = max(passing.items(), key=lambda each: each[1].seconds)
        share = f"{record.seconds / limit:.0%} of the {limit:g} s limit"
        lines.append(f"Slowest right solution: {name}, {_time(record)} on {record.slowest_test}, which is {share}.")
        if record.seconds * ACCEPTED_MARGIN > limit:
            lines.append("  That is close. Kattis wants a right solution to take at most half the limit.")
    if too_slow := {name: record for name, record in wrong.items() if Verdict.TLE in record.failures}:
        name, record = min(too_slow.items(), key=lambda each: each[1].seconds)
        times = f"{'over ' if record.stopped else ''}{record.seconds / limit:.1f} times the limit"
        lines.append(f"Quickest too-slow solution: {name}, {_time(record)} on {record.slowest_test}, which is {times}.")
        if record.seconds < limit * TOO_SLOW_MARGIN:
            lines.append(f"  That is close. Kattis wants it to take at least {TOO_SLOW_MARGIN} times the limit.")
    return lines


def _time(record: Record) -> str:
    return f"over {record.seconds:g} s" if record.stopped else f"{record.seconds:.2f} s"
