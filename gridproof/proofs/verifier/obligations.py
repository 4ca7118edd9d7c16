"""From source and proofs to obligations."""

from collections.abc import Collection, Iterator, Mapping
from types import SimpleNamespace as View
from typing import NamedTuple

from gridproof.proofs.verifier.contracts import Contract, Inline, Obligation, Proofs, Trusted
from gridproof.proofs.verifier.ledger import Ledger
from gridproof.proofs.verifier.source import SHARED, Function
from gridproof.proofs.verifier.statements import follow
from gridproof.proofs.verifier.values import Outside


class Part(NamedTuple):
    """A function's or a theorem's obligations, or why there can be none."""

    name: str
    obligations: Collection[Obligation] = ()
    covers: Collection[str] = ()  # The functions whose lines they prove.
    gap: str = ""


def generate(functions: Mapping[str, Function], proofs: Proofs, shared: Collection[str]) -> list[Part]:
    """`shared` names the functions of the shared file that other solvers' proofs account for."""
    parts = [*_theorems(proofs)]
    for proof in proofs.functions:
        if proof.name not in functions:
            parts.append(Part(proof.name, gap=f"fast/{proofs.module}.py: {proof.name}() is missing"))
        elif isinstance(proof, Contract):
            parts.append(_function(functions[proof.name], proof, proofs))
    known = {proof.name for proof in proofs.functions}
    if not any(part.gap for part in parts):
        covered = {name for part in parts for name in part.covers}
        known -= {proof.name for proof in proofs.functions if isinstance(proof, Inline)} - covered
    for name, code in functions.items():
        if name not in known and not (code.module == SHARED and name in shared):
            parts.append(Part(name, gap=f"{code.place()}: {name}() has no proof"))
    return parts


def _theorems(proofs: Proofs) -> Iterator[Part]:
    for theorem in proofs.theorems:
        ledger = Ledger(theorem.name, proofs)
        ledger.establish(theorem.claims, list(theorem.premises), View())
        yield Part(theorem.name, ledger.obligations.values())


def _function(code: Function, contract: Contract, proofs: Proofs) -> Part:
    ledger = Ledger(contract.name, proofs, code.place())
    try:
        if code.signature != contract.signature:
            raise Outside(f"the contract is for {contract.signature}")
        if not isinstance(contract, Trusted):
            follow(code, contract, ledger)
            return Part(contract.name, ledger.obligations.values(), {contract.name, *ledger.inlined})
        if code.fingerprint != contract.fingerprint:
            raise Outside(f"this is not the text that is trusted: its fingerprint is {code.fingerprint}")
        return Part(contract.name)
    except Outside as error:
        return Part(contract.name, gap=f"{error.place or ledger.place}: {error.reason}")
    except (OverflowError, RecursionError):
        return Part(contract.name, gap=f"{ledger.place}: this is too intricate to follow")
    except (AttributeError, TypeError, ValueError) as error:
        # A claim speaks of a variable that is gone, or of another kind.
        missing = getattr(error, "name", None) if isinstance(getattr(error, "obj", None), View) else None
        reason = f"the proof speaks of {missing}, which has no value here" if missing else "the proof does not fit"
        return Part(contract.name, gap=f"{ledger.place}: {reason}")
