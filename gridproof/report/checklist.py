"""The hard cases that a solution survived at the limits, and how far each was checked."""

import textwrap
from collections import defaultdict
from typing import Any

from gridproof.core.problem import Problem
from gridproof.core.words import counted
from gridproof.engine.results import HardCase, Result

_WIDTH = 100


def checklist_lines(problem: Problem[Any], result: Result[Any]) -> list[str]:
    if not (result.hard_cases or result.hard_cases_left) or not result.max_size:
        return []
    by_checks: dict[str, dict[str, None]] = defaultdict(dict)
    for case in result.hard_cases:
        by_checks[_checks(case)][_name(problem, case, result)] = None
    lines = ["Hard cases at the limits:"]
    for checks, names in by_checks.items():
        text = f"{checks}: {', '.join(names)}"
        lines += textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
    if result.hard_cases_left:
        lines.append(f"  not run: up to {counted(result.hard_cases_left, 'more case')}, for lack of time")
    return lines


def _checks(case: HardCase) -> str:
    sanitizers = ", no undefined behaviour" if case.sanitized else ""
    return f"in time{sanitizers}, {'right answer' if case.judged else 'answer not checked'}"


def _name(problem: Problem[Any], case: HardCase, result: Result[Any]) -> str:
    """With its sizes, if a promise or its own shape kept it well below the limits."""
    is_smaller = 2 * max(case.extent, default=0) < max(result.max_size)
    return f"{case.name} ({problem.inputs.extent_name(case.extent)})" if is_smaller else case.name
