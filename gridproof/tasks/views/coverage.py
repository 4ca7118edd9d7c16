"""What a search covered, in no stronger words than it earned."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from gridproof.core.problem import Problem
from gridproof.core.verdicts import Verdict
from gridproof.core.words import counted, indented, listed
from gridproof.search.results import HardCase, Result
from gridproof.tasks.views.findings import finding_json
from gridproof.tasks.views.tables import Row, row_lines

_SAMPLE_KINDS = {
    "medium": "medium",
    "derived": "mutations",
    "edges": "edge cases",
    "guided": "guided by its comparisons",
    "larger": "larger",
    "large": "at the limits",
}
_SHOWN_RANGES = 20
_NEGLIGIBLE_SHARE = 0.1  # Of unchecked answers to checked ones. More are mentioned in the headline.


def notes(problem: Problem[Any]) -> list[str]:
    """Return what every verdict on this problem rests on."""
    return [note for note in (problem.caveat, problem.limits.assumed) if note]


def hunt_lines(problem: Problem[Any], result: Result[Any], verbose: bool) -> list[str]:
    """Return the report of a hunt that found nothing. Unless `verbose`, it has only what the user should act on."""
    noun, assumptions = problem.inputs.noun, problem.assumptions
    if verbose:
        rows = [*_evidence_rows(problem, result), *_gap_rows(problem, result), *_run_rows(result, noun)]
    else:
        rows = list(_brief_rows(problem, result))
    lines = [_headline(problem, result), *row_lines(rows)]
    if verbose:
        lines += checklist_lines(problem, result)
    if result.suspicious_input:
        lines += ["The reference fails on this input, which may be illegal:", *indented(result.suspicious_input, 8)]
    if assumptions and assumptions.assumed:
        lines += ["Assumed, so a fault outside these is not found:", *(f"  {line}" for line in assumptions.assumed)]
    lines += [*notes(problem), *result.notes]
    if step := _next_step(problem, result):
        lines.append(f"Next: {step}.")
    elif assumptions or not result.whole:
        lines.append(
            f"Other {noun}s were not tried." if verbose else f"Other {noun}s were not tried. --verbose says more."
        )
    return lines


def _brief_rows(problem: Problem[Any], result: Result[Any]) -> Iterator[Row]:
    inputs = problem.inputs
    if result.whole or result.exhausted_cells:
        small = result.shares.get("small")
        yield "exhaustive", _exhausted_sizes(problem, result) + (f" ({small.passed:,} run)" if small else "")
    if result.passed:
        tried = result.sampled or result.passed
        largest = f", up to {inputs.extent_name(result.largest)}" if result.max_size and result.sampled else ""
        label = "sampled" if result.sampled else "passed"
        yield label, f"{counted(tried, inputs.noun)}{_repeats(result)}{largest}, judged by {_oracles(result)}"
    if unchecked := result.undecided - result.counts.illegal:
        yield "undecided", f"{counted(unchecked, inputs.noun)} did not crash or time out, but {result.doubt}"
    if result.max_size and (result.hard_cases or result.hard_cases_left):
        judged = sum(case.judged for case in result.hard_cases)
        left = f"; no time for up to {result.hard_cases_left} more" if result.hard_cases_left else ""
        ran = f"{len(result.hard_cases)} ran, none over {result.slowest_run:.2f} s; {judged} had their answers checked"
        yield "hard cases", (ran if result.hard_cases else "none ran") + left
    if result.account.unreached_lines:
        yield "lines", _reach(result.account.unreached_lines, counted(result.counts.traced, f"traced {inputs.noun}"))


def _repeats(result: Result[Any]) -> str:
    return f" ({counted(result.counts.repeats, 'repeat')})" if result.counts.repeats else ""


def _falls_short(result: Result[Any]) -> bool:
    """Tell whether most of the allowed range of sizes had no answer checked."""
    return bool(result.sampled and result.max_size) and 2 * max(result.largest) < max(result.max_size)


def _next_step(problem: Problem[Any], result: Result[Any]) -> str:
    """Return the one thing that would most strengthen this hunt, if there is one."""
    if result.account.unreached_lines:
        return f"read {_line_numbers(result.account.unreached_lines)}, where a fault would not have shown"
    if result.suspicious_input:
        return "if that input breaks a rule, state the rule with --assume, or in the problem file that `init` writes"
    if problem.assumptions and problem.assumptions.assumed:
        return "check those assumptions. To change one, edit the problem file that `init` writes from these flags"
    if result.hard_cases_left and result.max_size:
        return "raise --time, so that every hard case runs"
    if _falls_short(result) and result.undecided:
        return "to check larger answers, give a quicker solution that you trust with --against"
    return ""


def _evidence_rows(problem: Problem[Any], result: Result[Any]) -> Iterator[Row]:
    """Say which tests passed."""
    inputs, shares = problem.inputs, result.shares
    if given := shares.get("saved"):
        origin = "samples and saved ones" if problem.assumptions else "saved earlier"
        unchecked = f"; {given.undecided:,} more did not fail, but could not be checked" if given.undecided else ""
        yield "given", f"{counted(given.passed, inputs.noun)} passed ({origin}){unchecked}"
    if "small" in shares:
        run = counted(shares["small"].passed, f"small {inputs.noun}")
        further = ", counting any beyond those" if result.exhausted_cells and not result.whole else ""
        yield "exhaustive", f"{_exhausted_sizes(problem, result)} ({run} run{further})"
    if tried := {name: shares[category].passed for category, name in _SAMPLE_KINDS.items() if category in shares}:
        yield "sampled", f"{counted(result.sampled, inputs.noun)}{_repeats(result)} with seed {result.seed}"
        if kinds := ", ".join(f"{count:,} {name}" for name, count in tried.items() if count):
            yield "", kinds
    if result.passed:
        yield "judged by", _oracles(result)
    if result.max_size and result.sampled:
        limit = f"{inputs.extent_name(result.max_size)} {'by the guess' if problem.assumptions else 'allowed'}"
        yield "largest", f"{inputs.extent_name(result.largest)} with its answer checked, of {limit}"


def _exhausted_sizes(problem: Problem[Any], result: Result[Any]) -> str:
    noun = problem.inputs.noun
    if result.whole:
        return f"every {noun} that {'fits the guess' if problem.assumptions else 'is legal'}"
    if result.exhausted_cells:
        return f"every {noun} {problem.inputs.level_name(result.exhausted_cells)}"
    return "no size in full"


def _gap_rows(problem: Problem[Any], result: Result[Any]) -> Iterator[Row]:
    """Say which tests were run and not judged."""
    noun, counts = problem.inputs.noun, result.counts
    if unchecked := result.undecided - counts.illegal:
        sizes = f", up to {problem.inputs.extent_name(result.largest_run)}," if result.max_size else ""
        yield "undecided", f"{counted(unchecked, noun)}{sizes} ran with no crash or time-out, but their answers"
        yield "", f"were not checked: {result.doubt}"
    if counts.illegal:
        yield "set aside", f"{counted(counts.illegal, noun)} on which the reference fails too, so probably illegal"
    if counts.excused:
        too_large = counted(counts.excused, noun)
        yield "too large", f"{too_large} beyond the samples ran out of time or memory, or were skipped for it."
        yield "", "That is no verdict, unless --statement or --max-size says that they are allowed."


def _run_rows(result: Result[Any], noun: str) -> Iterator[Row]:
    """Say how the solution was run, and what was seen inside it."""
    counts, account = result.counts, result.account
    if counts.runs:
        memory = f", peak memory at most {result.peak_megabytes:.0f} MB" if result.peak_megabytes else ""
        shared = f", some with many {noun}s each" if counts.runs < result.passed else ""
        yield "runs", f"{counts.runs:,}{shared}, the slowest {result.slowest_run:.2f} s{memory}"
    if counts.warm:
        yield "warm", f"{counted(counts.warm, noun)} ran in a reused process, and {result.passed - counts.warm:,} cold"
    if counts.sanitized:
        yield "sanitizers", f"no undefined behaviour on {counts.sanitized:,} of the {noun}s"
    if account.unreached_lines is not None:
        yield "lines", _reach(account.unreached_lines, counted(counts.traced, f"traced {noun}"))
    if account.one_way_lines is not None:
        yield "branches", _branches(account.one_way_lines, counted(account.watched, f"watched {noun}"))
    if account.run_with:
        yield "run with", account.run_with
    if counts.borderline:
        yield "borderline", f"{counted(counts.borderline, 'run')} timed out, then passed when run alone"


def _reach(unreached: Sequence[int], traced: str) -> str:
    if not unreached:
        return f"the {traced} reached every line of the solution"
    return f"none of the {traced} reached {_line_numbers(unreached)}"


def _branches(one_way: Sequence[int], watched: str) -> str:
    if not one_way:
        return f"each condition that the {watched} reached went both ways"
    return f"in the {watched}, a branch was never taken at {_line_numbers(one_way)}"


def _line_numbers(numbers: Sequence[int]) -> str:
    """Return "line 4" or "lines 4-6, 9"."""
    ranges: list[list[int]] = []
    for number in numbers:
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1].append(number)
        else:
            ranges.append([number])
    names = [f"{lines[0]}-{lines[-1]}" if len(lines) > 1 else str(lines[0]) for lines in ranges]
    more = f" and {len(names) - _SHOWN_RANGES} more (see --json)" if len(names) > _SHOWN_RANGES else ""
    return f"{'lines' if len(numbers) > 1 else 'line'} {', '.join(names[:_SHOWN_RANGES])}{more}"


def _headline(problem: Problem[Any], result: Result[Any]) -> str:
    if result.interrupted:
        return f"Interrupted after {result.seconds:.1f} s, with no counterexample so far."
    if result.verdict == Verdict.PASSED:
        passed = counted(result.different, problem.inputs.noun)
        return f"No counterexample in {passed} ({result.seconds:.1f} s){_reservation(problem, result)}."
    if result.shortfall and result.undecided <= result.passed:
        return f"Undecided: {result.shortfall}."
    given = result.shares.get("saved")
    if result.passed == (given.passed if given else 0):
        unchecked = "no answer was checked" + (" beyond the given inputs" if result.passed else "")
        return f"Undecided: {unchecked}, since {result.doubt or 'none was tried'}."
    share = f"{result.undecided:,} of {result.undecided + result.passed:,}"
    return f"Undecided: most answers were not checked ({share}): {result.doubt}."


def _reservation(problem: Problem[Any], result: Result[Any]) -> str:
    """Return what a pass's headline must add. The terminal shows no headline in green that has a "but"."""
    limits = []
    if _falls_short(result):
        most = f"{result.max_size[0]:,}" if len(result.max_size) == 1 else problem.inputs.extent_name(result.max_size)
        limits.append(f"up to {problem.inputs.extent_name(result.largest)} of {most}")
    if problem.assumptions and problem.assumptions.assumed:
        limits.append("within the assumptions below")
    if limits:
        return f", but answers were checked only {listed(limits)}"
    unchecked = result.undecided - result.counts.illegal
    return f", but {unchecked:,} more were not checked" if unchecked > _NEGLIGIBLE_SHARE * result.passed else ""


def _oracles(result: Result[Any]) -> str:
    counts: Counter[str] = Counter()
    for share in result.shares.values():
        counts.update(share.oracles)
    return next(iter(counts)) if len(counts) == 1 else listed([f"{name} ({n:,})" for name, n in counts.most_common()])


def result_json(problem: Problem[Any], result: Result[Any]) -> dict[str, Any]:
    return {
        "problem": result.problem,
        "verdict": result.verdict,
        **finding_json(problem, result.finding),
        "seed": result.seed,
        "inputs": result.passed + 1 if result.finding else result.passed,
        "exhausted_cells": result.exhausted_cells,
        "sampled": result.sampled,
        "undecided": result.undecided,
        "undecided_because": result.shortfall or result.doubt or None,
        "boards": {kind: asdict(share) for kind, share in result.shares.items()},
        "largest": result.largest,
        **asdict(result.counts),
        "slowest_run": round(result.slowest_run, 4),
        "peak_megabytes": round(result.peak_megabytes, 1),
        "seconds": round(result.seconds, 2),
        "interrupted": result.interrupted,
        "assumed": problem.assumptions.assumed if problem.assumptions else [],
        "notes": [*notes(problem), *result.notes],
        "unreached_lines": result.account.unreached_lines,
        "watched": result.account.watched,
        "one_way_lines": result.account.one_way_lines,
        "hard_cases": list(map(asdict, result.hard_cases)),
        "hard_cases_left": result.hard_cases_left,
        "whole": result.whole,
        "run_with": result.account.run_with or None,
    }


def checklist_lines(problem: Problem[Any], result: Result[Any]) -> list[str]:
    """List the hard cases that the solution survived at the limits, by how far each was checked."""
    if not (result.hard_cases or result.hard_cases_left) or not result.max_size:
        return []
    by_checks: dict[str, dict[str, None]] = defaultdict(dict)
    for case in result.hard_cases:
        by_checks[_checks(case)][_name(problem, case, result)] = None
    lines = ["Hard cases at the limits:"]
    for checks, names in by_checks.items():
        lines.append(f"  {checks}: {', '.join(names)}")
    if result.hard_cases_left:
        lines.append(f"  not run: up to {counted(result.hard_cases_left, 'more case')}, for lack of time")
    return lines


def _checks(case: HardCase) -> str:
    sanitizers = ", no undefined behaviour" if case.sanitized else ""
    return f"in time{sanitizers}, {'right answer' if case.judged else 'answer not checked'}"


def _name(problem: Problem[Any], case: HardCase, result: Result[Any]) -> str:
    """Name a hard case, with its sizes if a promise or its own shape kept it well below the limits."""
    is_smaller = 2 * max(case.extent, default=0) < max(result.max_size)
    return f"{case.name} ({problem.inputs.extent_name(case.extent)})" if is_smaller else case.name
