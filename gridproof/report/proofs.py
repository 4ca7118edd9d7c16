"""What was proved, and what was not."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from gridproof.proofs.prove import TRUSTED, Checked, Proof


def proof_lines(proof: Proof) -> list[str]:
    lines = [proof.problem]
    for checked in proof.checks:
        result = checked.result.upper() if checked.result in ("failed", "vacuous", "undecided") else checked.result
        seconds = f"{checked.seconds:.2f} s" if checked.seconds else ""
        lines.append(f"  {result:<10} {seconds:>7}  {checked.scope:<11}  {checked.name}: {checked.claim}")
        if checked.detail:
            lines.append(f"{'':>13}{checked.detail}")
    return [*lines, ""]


def verdict(proofs: Sequence[Proof]) -> str:
    results = {checked.result for proof in proofs for checked in proof.checks}
    if "failed" in results:
        return "failed"
    return "undecided" if results & {"vacuous", "undecided"} else "proved"


def closing_lines(proofs: Sequence[Proof], seconds: float) -> list[str]:
    counts = Counter(checked.result for proof in proofs for checked in proof.checks)
    tally = ", ".join(f"{counts[result]} {result}" for result in ("proved", "failed", "undecided", "vacuous"))
    headline = {
        "proved": f"All {counts['proved']} obligations are proved, none of them vacuously, in {seconds:.1f} s.",
        "failed": f"FAILED: {tally}.",
        "undecided": f"Undecided: {tally}.",
    }[verdict(proofs)]
    scope = "The method is covered at any size; the code at any height, and at each width up to the judge's limit."
    lines = [headline, scope] if verdict(proofs) == "proved" else [headline]
    return [*lines, "Trusted, and not proved:", *(f"  - {item}" for item in TRUSTED)]


def obligation_json(problem: str, checked: Checked) -> dict[str, Any]:
    fields = {key: getattr(checked, key) for key in ("name", "claim", "scope", "result", "detail")}
    return {"problem": problem, **fields, "seconds": round(checked.seconds, 3)}
