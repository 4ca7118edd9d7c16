"""What a search covered, in no stronger words than it earned."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rich.table import Table

from gridproof.core.geometry import shape_name
from gridproof.core.problem import Problem
from gridproof.core.words import counted
from gridproof.engine.results import Result
from gridproof.report.findings import finding_json

_SAMPLE_KINDS = {"medium": "medium", "derived": "derived from those", "large": "at the limits"}


def hunt_lines(problem: Problem, result: Result) -> list[str]:
    """For a hunt that found nothing."""
    if result.interrupted:
        lines = [f"Interrupted after {result.seconds:.1f} s, with no counterexample so far."]
    elif result.verdict == "undecided":
        lines = ["Undecided: no board could be judged."]
    else:
        lines = [f"No counterexample in {counted(result.passed, 'board')} ({result.seconds:.1f} s)."]
    shares = result.shares
    if "saved" in shares:
        lines.append(f"  saved:       {counted(shares['saved'].passed, 'board')} passed")
    if "small" in shares:
        sizes = f"every board of up to {counted(result.exhausted_cells, 'cell')}" if result.exhausted_cells else "none"
        kinds = ", ".join(f"{shares[kind].passed:,} {name}" for kind, name in _SAMPLE_KINDS.items() if kind in shares)
        lines += [
            f"  exhaustive:  {sizes} ({counted(shares['small'].passed, 'small board')} run)",
            f"  sampled:     {counted(result.sampled, 'board')} with seed {result.seed}: {kinds}",
        ]
    if result.undecided:
        lines.append(f"  undecided:   {counted(result.undecided, 'board')} that could not be judged, not counted above")
    if result.passed:
        memory = f", peak memory at most {result.peak_megabytes:.0f} MB" if result.peak_megabytes else ""
        lines += [
            f"  largest:     {shape_name(result.largest)}, of {shape_name(result.max_size)} allowed",
            f"  runs:        {result.runs:,}, the slowest {result.slowest_run:.2f} s{memory}",
        ]
    if result.borderline:
        lines.append(f"  borderline:  {counted(result.borderline, 'run')} timed out, then passed when run alone")
    return [*lines, *filter(None, ("Other boards were not tried.", problem.caveat, problem.assumptions))]


def crosscheck_table(results: Sequence[Result]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("problem", no_wrap=True)
    table.add_column("evidence", no_wrap=True)
    table.add_column("boards", justify="right", no_wrap=True)
    table.add_column("engines", no_wrap=True)
    for result in results:
        evidence = {
            "saved": "replayed",
            "small": f"exhaustive to {result.exhausted_cells} cells",
            "medium": "sampled",
            "large": f"sampled to {shape_name(result.largest)}",
        }
        shares = [(kind, share) for kind, share in result.shares.items() if share.passed]
        for row, (kind, share) in enumerate(shares):
            name = "" if row else result.problem
            table.add_row(name, evidence[kind], f"{share.passed:,}", ", ".join(share.engines))
    return table


def crosscheck_mix(result: Result) -> str:
    mix = result.shares["medium"].mix if "medium" in result.shares else {}
    commonest = sorted(mix.items(), key=lambda item: -item[1])
    parts = [f"{count:,} {trait}" for trait, count in commonest[:4]] + ["and others"] * (len(commonest) > 4)
    return f"{result.problem}: {result.undecided:,} undecided" + f"; sampled {', '.join(parts)}" * bool(parts) + "."


def crosscheck_verdict(result: Result) -> str:
    if result.finding:
        return "disagreement"
    if result.interrupted:
        return "interrupted"
    return "undecided" if result.undecided else "passed"


def result_json(problem: Problem, result: Result) -> dict[str, Any]:
    return {
        "problem": result.problem,
        "verdict": result.verdict,
        **finding_json(problem, result.finding),
        "seed": result.seed,
        "exhausted_cells": result.exhausted_cells,
        "sampled": result.sampled,
        "undecided": result.undecided,
        "boards": {kind: asdict(share) for kind, share in result.shares.items()},
        "largest": result.largest,
        "runs": result.runs,
        "slowest_run": round(result.slowest_run, 4),
        "peak_megabytes": round(result.peak_megabytes, 1),
        "seconds": round(result.seconds, 2),
        "interrupted": result.interrupted,
        "notes": [note for note in (problem.caveat, problem.assumptions) if note],
    }
