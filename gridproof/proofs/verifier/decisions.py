"""How an obligation is settled, and written out for another solver."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import z3

from csp.outcome import Infeasible, Solved
from csp.smt.solving import load, run
from gridproof.proofs.verifier.contracts import Case, Obligation
from gridproof.proofs.verifier.instances import Instances
from gridproof.proofs.verifier.terms import BOOL, Like, Term, blank, evaluated

_ROUNDS = 3  # Of instances. The proofs need two.


class Decision(NamedTuple):
    result: str  # proved, failed, vacuous or undecided
    instances: Instances
    value_of: Callable[[Term], int] | None = None  # In a counterexample.


def decide(case: Case, seconds: float) -> Decision:
    """`failed` is a state that breaks the conclusion and no instance tried. It may not be one that a run reaches."""
    deadline, instances = time.monotonic() + seconds, Instances(case.premises, case.conclusion)
    for _ in _rounds(instances):
        facts = [f"(assert {fact.text})" for fact in instances.facts]
        denial = f"(declare-const denied Bool) (assert (=> denied {instances.denial.text}))"
        solver = load([*instances.declarations(), *facts, denial], finite=False)
        outcome = run(solver, deadline - time.monotonic(), lambda model: model, [z3.Bool("denied", solver.ctx)])
        if isinstance(outcome, Infeasible):
            premises = run(solver, deadline - time.monotonic(), lambda _: None)
            result = "proved" if isinstance(premises, Solved) else "vacuous" if isinstance(premises, Infeasible) else ""
            return Decision(result or "undecided", instances)
        if not isinstance(outcome, Solved):
            return Decision("undecided", instances)
    assert isinstance(outcome, Solved)
    return Decision("failed", instances, _reader(outcome.value))


def _rounds(instances: Instances) -> Iterator[None]:
    instances.deepen()
    yield
    for _ in range(_ROUNDS - 1):
        if instances.deepen():
            yield


def _reader(model: z3.ModelRef) -> Callable[[Term], int]:
    functions = {each.name(): each for each in model.decls()}

    def unknown(use: Term) -> Like:
        if use.data not in functions:
            return blank(use)
        value = model.eval(functions[use.data](*(arg.data for arg in use.args)), model_completion=True)
        return bool(z3.is_true(value)) if use.sort == BOOL else int(value.as_long())

    return lambda term: int(evaluated(term, unknown).data)


def smt2(obligation: Obligation, cases: Sequence[Instances]) -> str:
    """A script that is unsat if the obligation holds. Each `and` is one case: its facts, then its conclusion denied."""
    declarations = dict.fromkeys(line for case in cases for line in case.declarations())
    ways = ["\n    ".join(["  (and true", *(fact.text for fact in [*case.facts, case.denial])]) + ")" for case in cases]
    header = [f"; {obligation.name}: {obligation.claim}", "; The claim holds if this is unsat.", "(set-logic QF_UFLIA)"]
    return "\n".join([*header, *declarations, "(assert (or false", *ways, "))", "(check-sat)", ""])
