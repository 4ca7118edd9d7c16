"""`gridproof prove` on gridproof's own solvers: run the proofs in proofs/, and say what was proved and what not."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from gridproof.core import status
from gridproof.core.words import listed
from gridproof.problems import load_problem
from gridproof.problems.index import WITH_PROOFS
from gridproof.proofs.prove import PROOFS, CheckResult, SolverProof, prove
from gridproof.proofs.verifier.contracts import Trusted
from gridproof.proofs.verifier.source import SourceFunction
from gridproof.search.workers import usable_cores
from gridproof.tasks.request import Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.views.findings import finding_json, finding_lines

_STATUSES = {"proved": status.HOLDS, "failed": status.REFUTED, "undecided": status.UNDECIDED}


def run(request: Request, screen: Screen) -> int:
    names = list(dict.fromkeys(request.names or WITH_PROOFS))
    if request.smt2:
        Path(request.smt2).mkdir(parents=True, exist_ok=True)
    started = time.monotonic()
    jobs = request.jobs or usable_cores()
    proofs, counterexamples = [], []
    for name in names:
        proof = prove(name, partial(load_problem, name), jobs, request.solver_time, partial(screen.progress, name))
        proofs.append(proof)
        for checked in proof.checks:
            if request.smt2 and checked.smt2:
                Path(request.smt2, f"{name}.{checked.name}.smt2").write_text(checked.smt2, "utf-8")
        if proof.finding:
            counterexamples.append({"problem": name, **finding_json(load_problem(name), proof.finding)})
        screen.say([*proof_lines(proof), *_replay_lines(proof, screen.width)])
    screen.say(closing_lines(proofs, time.monotonic() - started))
    screen.say_json(
        {
            "verdict": verdict(proofs),
            "obligations": [obligation_json(proof.problem, checked) for proof in proofs for checked in proof.checks],
            "counterexamples": counterexamples,
            "trusted": trusted(proofs),
            "functions": [each for proof in proofs for each in functions_json(proof)],
        }
    )
    return _STATUSES[verdict(proofs)]


def _replay_lines(proof: SolverProof, width: int) -> list[str]:
    """Say what the real solver did, if the proof did not go through."""
    if proof.finding:
        return ["Replayed on the real solver:", *finding_lines(load_problem(proof.problem), proof.finding, width), ""]
    if not proof.was_run:
        return [f"The solver was not run on boards. For that, run `gridproof crosscheck {proof.problem}`.", ""]
    if verdict([proof]) == "failed":
        return ["No board was found on which the real solver is wrong. It may be right, and need another proof.", ""]
    return []


def proof_lines(proof: SolverProof) -> list[str]:
    lines = [proof.problem]
    for checked in proof.checks:
        result = checked.result.upper() if checked.result in ("failed", "vacuous", "undecided") else checked.result
        seconds = f"{checked.seconds:.2f} s" if checked.seconds else ""
        lines.append(f"  {result:<10} {seconds:>7}  {checked.scope:<11}  {checked.name}: {checked.claim}")
        if checked.detail:
            lines.append(f"{'':>13}{checked.detail}")
    for standing, functions in _by_status(proof):
        if functions:
            lines.append(f"  {_line_count(functions)} lines {standing}:")
        for file, inside in groupby(functions, lambda code: code.file):
            spans = (f"{code.node.name} {code.node.lineno}-{code.node.end_lineno}" for code in inside)
            lines.append(f"    {file}: {', '.join(spans)}")
    return [*lines, ""]


def _by_status(proof: SolverProof) -> list[tuple[str, Sequence[SourceFunction]]]:
    return [("proved", proof.proved), ("trusted", proof.trusted)]


def _line_count(functions: Iterable[SourceFunction]) -> int:
    return len({(code.file, line) for code in functions for line in code.lines})


def verdict(proofs: Sequence[SolverProof]) -> str:
    results = {checked.result for proof in proofs for checked in proof.checks}
    if "failed" in results:
        return "failed"
    return "undecided" if results & {"vacuous", "undecided"} else "proved"


def trusted(proofs: Sequence[SolverProof]) -> list[str]:
    contracts = [each for proof in proofs for each in PROOFS[proof.problem].functions if isinstance(each, Trusted)]
    conversions = listed(list(dict.fromkeys(f"{each.name}()" for each in contracts)))
    return [
        f"{conversions} in fast/rows.py: conversions, tested against exact specifications",
        "the statement of each problem's rule, in gridproof/proofs/",
        "the verifier, with its model of Python (in which time and memory never run out) and its rules of induction",
        "the solver, Z3 (--smt2 lets another check its work)",
    ]


def closing_lines(proofs: Sequence[SolverProof], seconds: float) -> list[str]:
    counts = Counter(checked.result for proof in proofs for checked in proof.checks)
    trust = ["Trusted, and not proved:", *(f"  - {item}" for item in trusted(proofs))]
    if verdict(proofs) != "proved":
        tally = ", ".join(f"{counts[result]} {result}" for result in ("proved", "failed", "undecided", "vacuous"))
        unproved = listed([proof.problem for proof in proofs if verdict([proof]) != "proved"])
        return [*trust, f"{'FAILED' if counts['failed'] else 'Undecided'}: {tally}. Not proved: {unproved}."]
    proved = _line_count(code for proof in proofs for code in proof.proved)
    assumed = _line_count(code for proof in proofs for code in proof.trusted)
    return [
        f"All {counts['proved']} obligations are proved, in {seconds:.1f} s. No proof uses premises that conflict.",
        *trust,
        f"Given these, fast/ ends and answers {listed([proof.problem for proof in proofs])} by the rules, "
        f"at every height and width: {proved} lines proved, {assumed} trusted.",
    ]


def obligation_json(problem: str, checked: CheckResult) -> dict[str, Any]:
    fields = {key: getattr(checked, key) for key in ("name", "claim", "scope", "result", "detail")}
    return {"problem": problem, **fields, "seconds": round(checked.seconds, 3)}


def functions_json(proof: SolverProof) -> list[dict[str, Any]]:
    return [
        {
            "problem": proof.problem,
            "file": code.file,
            "name": code.node.name,
            "status": standing,
            "lines": sorted(code.lines),
        }
        for standing, functions in _by_status(proof)
        for code in functions
    ]
