"""`gridproof crosscheck`: test a problem's own solvers against each other, and report what they agreed on."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.table import Table

from gridproof.core import status
from gridproof.core.errors import InputError
from gridproof.core.problem import Problem
from gridproof.core.words import counted, listed
from gridproof.inputs.boards import board_space
from gridproof.problems import load_problem
from gridproof.problems.index import ENTRIES, WITH_PROOFS
from gridproof.search.results import Result
from gridproof.search.verify import crosscheck, timed_crosscheck
from gridproof.tasks import session
from gridproof.tasks.request import Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.coverage import notes, result_json

# The verdicts of `crosscheck --json`, the worst first.
_STATUSES = {
    "disagreement": status.REFUTED,
    "interrupted": status.INTERRUPTED,
    "undecided": status.UNDECIDED,
    "passed": status.HOLDS,
}
_SHOWN_TRAITS = 4
_USUAL_TESTS = 200
_EVIDENCE = {"saved": "replayed", "medium": "sampled", "derived": "mutated", "edges": "edge cases"}


def run(request: Request, screen: Screen) -> int:
    names = [*ENTRIES, *request.names] if request.all else request.names
    problems = {name: _checkable(name, request) for name in names or WITH_PROOFS}
    if request.replay and len(problems) > 1:
        raise InputError("--replay needs the one PROBLEM that the input belongs to")
    options = session.search_options(next(iter(problems.values())), request)
    if not request.replay:
        screen.say([f"Cross-checking with seed {options.seed}.", ""])

    results, objects = [], []
    for name, problem in problems.items():
        narrator = session.Narrator(screen, problem, problem.name, options)
        if request.n is None and name not in ENTRIES and not request.exhaustive:
            result = timed_crosscheck(problem, request.time, options, narrator)
        else:
            n = _USUAL_TESTS if request.n is None else request.n
            result = crosscheck(
                problem, n, options, narrator, level=request.exhaustive, solver_seconds=request.solver_time
            )
        saved = {}
        if result.finding:
            saved = session.conclude(problem, result.finding, request._replace(names=[name]), screen)
            screen.say([""])
        results.append(result)
        objects.append({**result_json(problem, result), "verdict": _verdict(result), **saved})
        if result.interrupted:
            break

    verdict = min(map(_verdict, results), key=list(_STATUSES).index)
    if any(result.passed for result in results):
        screen.show(_table(list(problems.values()), results))
        screen.say([""])
    screen.say(_summary(list(problems.values()), results, verdict))
    screen.say_json({"verdict": verdict, "seed": options.seed, "problems": objects})
    return _STATUSES[verdict]


def _checkable(name: str, request: Request) -> Problem[Any]:
    """Load a problem, and refuse it before any work is done if it cannot be checked as asked."""
    problem = load_problem(name)
    if not problem.solvers:
        raise InputError(f"{problem.name} has nothing to compare; add brute, fast, rules or cpsat")
    if request.exhaustive:
        problem.inputs.small(4096, request.exhaustive)  # It raises if there would be too many.
    return problem


def _verdict(result: Result[Any]) -> str:
    if result.finding:
        return "disagreement"
    return "interrupted" if result.interrupted else result.verdict.value


def _table(problems: Sequence[Problem[Any]], results: Sequence[Result[Any]]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("problem", no_wrap=True)
    table.add_column("evidence")
    table.add_column("inputs", justify="right", no_wrap=True)
    table.add_column("solvers", no_wrap=True)
    for problem, result in zip(problems, results, strict=False):
        in_order = sorted(result.shares, key=lambda category: (category.startswith("large"), category == "large"))
        shares = {category: result.shares[category] for category in in_order if result.shares[category].passed}
        for row, (category, share) in enumerate(shares.items()):
            evidence = _evidence(problem, result, category, is_last=row == len(shares) - 1)
            table.add_row(result.problem if row == 0 else "", evidence, f"{share.passed:,}", ", ".join(share.engines))
    return table


def _evidence(problem: Problem[Any], result: Result[Any], category: str, is_last: bool) -> str:
    level = result.exhausted_cells
    if category in _EVIDENCE:
        return _EVIDENCE[category]
    if category != "small":
        return f"sampled to {problem.inputs.extent_name(result.largest)}" if is_last else "sampled, larger"
    if not level:
        return "small"
    if board_space(problem):
        return f"exhaustive to {counted(level, 'cell')}"
    return f"exhaustive {problem.inputs.level_name(level)}"


def _summary(problems: Sequence[Problem[Any]], results: Sequence[Result[Any]], verdict: str) -> list[str]:
    started, skipped = problems[: len(results)], problems[len(results) :]
    lines = [_headline(started, results, verdict), *map(_sample_line, results)]
    if skipped:
        lines.append(f"Not started: {', '.join(problem.name for problem in skipped)}.")
    lines += [f"{problem.name}: {note}" for problem in started for note in notes(problem)]
    for problem in problems:
        if len(problem.solvers) == 1 and not problem.has_checker:
            [solver] = problem.solvers.values()
            lines.append(
                f"{problem.name}: only {solver.name} ran, so nothing was compared. Add a second solver or model."
            )
    return [*lines, f"Other inputs were not tried.{_about_proofs([problem.name for problem in problems])}"]


def _headline(problems: Sequence[Problem[Any]], results: Sequence[Result[Any]], verdict: str) -> str:
    seconds = f"{sum(result.seconds for result in results):.1f} s"
    if verdict == "disagreement":
        return f"FAILED: a disagreement on {', '.join(result.problem for result in results if result.finding)}."
    if verdict == "interrupted":
        return f"Interrupted after {seconds}, with no disagreement so far."
    if verdict == "passed":
        return f"No disagreement, in {seconds}."
    pairs = zip(problems, results, strict=True)
    if lone := [problem.name for problem, result in pairs if len(problem.solvers) == 1 and not result.passed]:
        return f"Undecided: nothing was compared for {listed(lone)}."
    if shortfall := next((result.shortfall for result in results if result.shortfall), ""):
        return f"Undecided: {shortfall}."
    return "Undecided: a solver reached its limit (--solver-time). Those inputs are not counted above."


def _sample_line(result: Result[Any]) -> str:
    """Say how many tests were undecided, and what sorts of answer the sample had."""
    line = f"{result.problem}: {result.undecided:,} undecided"
    if result.undecided:
        line += f" ({result.doubt})"
    if result.counts.repeats:
        line += f", {counted(result.counts.repeats, 'repeat')}"
    mix = Counter(result.shares["medium"].mix if "medium" in result.shares else {})
    parts = [f"{count:,} {trait}" for trait, count in mix.most_common(_SHOWN_TRAITS)]
    if len(mix) > _SHOWN_TRAITS:
        parts.append("and others")
    return f"{line}; sampled {', '.join(parts)}." if parts else f"{line}."


def _about_proofs(names: Sequence[str]) -> str:
    proved = [name for name in names if name in WITH_PROOFS]
    if all(name in WITH_PROOFS or name not in ENTRIES for name in names):
        return " For proofs, run `gridproof prove`." if proved else ""
    if proved:
        return f" `gridproof prove` covers {listed(proved)}; the others are cross-checked, not proved."
    return " This is a cross-check, not a proof."
