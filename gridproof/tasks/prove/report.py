"""What a proof of a user's program covers, with its bound in the headline."""

import math
import platform
from collections.abc import Sequence
from typing import Any

from gridproof.core.problem import Problem
from gridproof.core.words import counted, indented, listed
from gridproof.inputs.described import Described
from gridproof.symbolic.paths import TOO_MANY_VALUES
from gridproof.tasks.prove.proof import PROVED, Proof
from gridproof.tasks.prove.search import OUT_OF_TIME, Coverage, Obstacle
from gridproof.tasks.views.findings import finding_json
from gridproof.tasks.views.tables import row_lines

_WRITTEN_OUT = 10**7


def _guesses(problem: Problem[Any] | None) -> Sequence[str]:
    assumptions = problem and problem.assumptions
    return assumptions.assumed if assumptions else []


def _lowered(proof: Proof) -> list[str]:
    return [f"{name} ≤ {most:,}" for name, most in proof.lowered.items()]


def _has_many_tests(problem: Problem[Any]) -> bool:
    """Return whether one process may answer several tests, as it always does on LeetCode."""
    return problem.notation.most_tests > 1 or problem.signature is not None


def _is_whole(problem: Problem[Any] | None, proof: Proof) -> bool:
    is_one_test = problem is not None and not _has_many_tests(problem)
    return proof.verdict == PROVED and proof.coverage.is_complete and is_one_test and not _guesses(problem)


def _sizes(coverage: Coverage) -> str:
    """Say how far the sizes go, as in "n and m up to 5, and k up to 2"."""
    names: dict[int, list[str]] = {}
    for name, bound in coverage.bounds.items():
        names.setdefault(bound, []).append(name)
    return ", and ".join(f"{listed(alike)} up to {bound:,}" for bound, alike in names.items())


def _bound(problem: Problem[Any], proof: Proof) -> str:
    sizes = _sizes(proof.coverage)
    if proof.lowered:
        sizes += f"{',' if sizes else 'inputs'} where {listed(_lowered(proof))}"
    if proof.coverage.is_complete:
        noun = "test" if _has_many_tests(problem) else "input"
        every = f"every {noun} that fits the guess" if problem.assumptions else f"every legal {noun}"
        sizes = f"{every} ({sizes})" if sizes else every
    elif problem.assumptions:
        sizes += ", in the guessed format"
    return f"{sizes}, with one test an input" if _has_many_tests(problem) else sizes


def _amount(proof: Proof) -> str:
    count = proof.coverage.inputs
    if count is None:
        return "all such inputs"
    if count >= _WRITTEN_OUT:
        power = math.floor(math.log10(count))
        if 10**power > count:  # The logarithm of 10^18 - 1 is rounded up to 18.
            power -= 1
        return f"all such inputs (10^{power:,} or more)"
    return f"all {count:,} such inputs" if count > 1 else "the one such input"


def _sampled_further(problem: Problem[Any], proof: Proof) -> bool:
    if not (proof.hunted and isinstance(problem.inputs, Described)):
        return False
    sizes = zip(problem.inputs.size_names, proof.hunted.largest, strict=False)
    return any(size > proof.coverage.bounds.get(name, proof.coverage.size) for name, size in sizes)


def _stop(proof: Proof, obstacle: Obstacle) -> str:
    sizes = ", ".join(f"{name} = {bound:,}" for name, bound in proof.attempted.items()) or f"size {obstacle.size:,}"
    advice = "; a longer --time may get further" if obstacle.reason.startswith(OUT_OF_TIME) else ""
    return f"at {sizes}, which is not proved: {obstacle.reason}{advice}"


def _how_to_lower(problem: Problem[Any] | None) -> str:
    advice = "To prove it where that number is small, add --lower NAME=10"
    if problem and isinstance(problem.inputs, Described) and problem.inputs.value_names:
        return f"{advice}. The input's names are {listed(sorted(problem.inputs.value_names))}."
    return f"{advice}."


def _headline(problem: Problem[Any], proof: Proof) -> str:
    word = "Exhaustive" if proof.coverage.is_listed else "Proved"
    guesses = f", assuming that {'; '.join(_guesses(problem))}" if _guesses(problem) else ""
    rest = " Larger ones were only sampled." if _sampled_further(problem, proof) else " Larger ones were not tested."
    if proof.coverage.is_complete:
        rest = ""
    claim = proof.coverage.claim
    shown = f"{claim} on every such input" if claim else f"the two agree on {_amount(proof)}"
    return f"{word} for {_bound(problem, proof)}{guesses}: {shown}.{rest}"


def proof_lines(problem: Problem[Any] | None, proof: Proof) -> list[str]:
    """Return the report of a proof that found no counterexample. There is no problem if it was refused at once."""
    coverage, obstacle, rows = proof.coverage, proof.obstacle, {}
    if problem and proof.verdict == PROVED:
        lines = [_headline(problem, proof)]
        if obstacle:
            rows["stopped"] = _stop(proof, obstacle)
        if coverage.claim and coverage.inputs:
            rows["covers"] = _amount(proof)
    else:
        lines = [f"Undecided: {obstacle and obstacle.reason}."]
        if problem and coverage.paths:
            rows["before that"] = f"{coverage.claim or 'the two agree'} for {_bound(problem, proof)}"
    if coverage.paths:
        explored = f"{counted(coverage.paths, 'path')} explored, with Z3"
        rows["method"] = "every input was run" if coverage.is_listed else explored
    if proof.unused:
        rows["not used"] = f"check(), because of {proof.unused}"
    if hunted := proof.hunted:
        largest = f", up to {problem.inputs.extent_name(hunted.largest)}" if problem and any(hunted.largest) else ""
        passed = f"{counted(hunted.different, 'input')} passed{largest}" if hunted.passed else "none was judged in time"
        rows["sampled"] = f"{passed}, with seed {hunted.seed}"
        rows["time"] = f"{proof.seconds:.1f} s"
    lines += row_lines(rows.items())
    if obstacle and obstacle.reason.endswith(TOO_MANY_VALUES):
        lines.append(_how_to_lower(problem))
    elif obstacle and obstacle.text and not obstacle.is_limit:
        lines += ["It arose on this input, on which no real run was seen to fail:", *indented(obstacle.text, 8)]
    if proof.verdict == PROVED:
        lines.append(f"It holds for CPython {platform.python_version()}. Time and memory limits are not proved.")
    return lines


def proof_json(problem: Problem[Any] | None, proof: Proof) -> dict[str, Any]:
    coverage, is_proved = proof.coverage, proof.verdict == PROVED
    return {
        "problem": problem and problem.name,
        "verdict": proof.verdict,
        **(finding_json(problem, proof.finding) if problem else {"input": None, "finding": None}),
        "up_to": coverage.first_size if is_proved else None,
        "whole": _is_whole(problem, proof),
        "sizes": dict(coverage.bounds) if is_proved else {},
        "exhaustive": is_proved and coverage.is_listed,
        "inputs_log10": round(math.log10(coverage.inputs), 2) if is_proved and coverage.inputs else None,
        "paths": coverage.paths,
        "reason": proof.obstacle.reason if proof.obstacle and not proof.finding else None,
        "assumed": [*_guesses(problem), *_lowered(proof)],
        "sampled": proof.hunted.passed if proof.hunted else 0,
        "seed": proof.hunted and proof.hunted.seed,
        "seconds": round(proof.seconds, 2),
        "interrupted": proof.interrupted,
    }
