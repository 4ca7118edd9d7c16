"""A counterexample that is a sequence of calls on one object."""

import json
from itertools import zip_longest

from gridproof.core.answers import Answer
from gridproof.core.problem import Problem
from gridproof.core.returned import compact
from gridproof.core.signature import Signature
from gridproof.engine.results import Finding
from gridproof.inputs.described.tests import Test
from gridproof.oracles.comparison import SameResults, written_call

_SHOWN_CALLS = 30
_WIDTH = 60


def call_lines(problem: Problem[Test], signature: Signature, finding: Finding[Test]) -> list[str]:
    """Each call with what it returns, as far as the first that differs, which is marked."""
    *first, calls = finding.test.arguments
    expected = finding.expected[finding.index] if finding.expected else None
    got, right = _results(finding.answer if finding.oracle else None, len(calls)), _results(expected, len(calls))
    differs = None
    if got and right and isinstance(problem.compare, SameResults):
        differs = problem.compare.first_difference(finding.answer, expected)
    written = [written_call(name, values) for name, *values in calls[:differs]]
    start = max(len(written) - _SHOWN_CALLS, 0)
    width = max(map(len, written[start:]), default=0)
    lines = ["Calls:", f"       {written_call(signature.method, first)}"]
    lines += [f"       … {start:,} more"] if start else []
    for k, (call, result) in list(enumerate(zip_longest(written, got[: len(written)], fillvalue="null")))[start:]:
        line = f"{k + 1:>5}  {call:<{width}}{'' if result == 'null' and k + 1 != differs else f'  {result}'}"
        lines.append(f"{line}  <- should be {right[k]}" if k + 1 == differs else line.rstrip())
    return [*lines, ""]


def _results(answer: Answer, count: int) -> list[str]:
    """Empty unless the answer has one for each call."""
    results = None if answer is None else json.loads(str(answer))
    if not isinstance(results, list) or len(results) != count + 1:
        return []
    return [text if len(text) <= _WIDTH else f"{text[:_WIDTH]}…" for text in map(compact, results[1:])]
