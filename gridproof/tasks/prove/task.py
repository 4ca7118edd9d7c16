"""The steps of `gridproof prove` on a user's own code. builtin.py has those for gridproof's own solvers."""

import os
import shutil
import sys
import time
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any

from gridproof.core import status
from gridproof.core.errors import CompileError, InputError
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.problems.index import ENTRIES, WITH_PROOFS
from gridproof.running.function import Function
from gridproof.symbolic.limits import Unsupported
from gridproof.tasks import session
from gridproof.tasks.paths import require_solution
from gridproof.tasks.prove import builtin
from gridproof.tasks.prove.comparison import Comparison
from gridproof.tasks.prove.contenders import require_python
from gridproof.tasks.prove.proof import PROVED, Proof, ProofObserver, prove, refused
from gridproof.tasks.prove.report import proof_json, proof_lines
from gridproof.tasks.prove.search import Progress
from gridproof.tasks.prove.sources import Sources
from gridproof.tasks.request import Request
from gridproof.tasks.resolve import Resolved, builder, named_in, resolve
from gridproof.tasks.screen import Screen


class _Narrator(session.Narrator, ProofObserver):
    def proving(self, fraction: float, progress: Progress) -> None:
        self.screen.progress(f"proving size {progress.size:,}: {progress.paths:,} paths", fraction)


def run(request: Request, screen: Screen) -> int:
    if not request.against and set(request.names) <= set(WITH_PROOFS):
        return builtin.run(request, screen)
    end = time.monotonic() + request.time
    try:
        _require_provable(request)
        resolved = _resolved(request, screen)
        if request.ask:  # The model's time is no part of the proof's.
            end = time.monotonic() + request.time
        proof = _prove(request, resolved, end, screen)
    except Unsupported as unsupported:
        screen.say(proof_lines(None, refused(unsupported)))
        screen.say_json({**proof_json(None, refused(unsupported)), "guess": []})
        return status.UNDECIDED
    except CompileError as error:
        screen.say_json({**proof_json(None, Proof()), "verdict": Verdict.CE, "message": str(error)})
        raise

    saved = {}
    if proof.finding:
        saved = session.conclude(resolved.problem, proof.finding, resolved.request, screen)
    else:
        screen.say(proof_lines(resolved.problem, proof))
    screen.say_json({**proof_json(resolved.problem, proof), "guess": resolved.lines, **saved})
    if proof.finding:
        return session.status_of(proof.finding.standing)
    if proof.interrupted:
        return status.INTERRUPTED
    return status.HOLDS if proof.verdict == PROVED else status.UNDECIDED


def _require_provable(request: Request) -> None:
    if request.smt2:
        raise InputError("--smt2 is for the proofs of the built-in solvers")
    if len(request.names) > 1 and set(request.names) <= ENTRIES.keys():
        raise InputError("a classic problem is proved up to a size, so name one at a time")
    if len(request.names) not in (1, 2):
        raise InputError("give SOLUTION --against REFERENCE, or a PROBLEM and perhaps a SOLUTION")
    problem, solutions = named_in(request)
    programs = [*solutions, request.against] if request.against else solutions
    for path in programs:
        require_solution(path)
    if problem is None and not request.against:
        raise InputError(
            f"{solutions[0]} is taken as a solution, so give --against REFERENCE, or a PROBLEM before it. "
            "To be a problem file itself, it must define read()"
        )
    for path in programs:
        require_python(path)


def _require_our_python(request: Request) -> None:
    """Raise Unsupported if the flags ask for a Python that the model may not describe."""
    if request.flags:
        raise Unsupported("--flags may change how Python behaves, so the programs were only hunted")
    if request.python:
        found = shutil.which(request.python)
        if not (found and os.path.samefile(found, sys.executable)):
            raise Unsupported(f"a proof holds only for gridproof's own CPython, and not for --python {request.python}")


def _resolved(request: Request, screen: Screen) -> Resolved:
    if request.generator and named_in(request).problem is None:
        resolved = resolve(request._replace(generator=None), screen)
        lines = [*resolved.lines, "A proof covers the guessed inputs, so the generator is not used."]
        resolved = resolved._replace(lines=lines)
    else:
        resolved = resolve(request, screen)
    if resolved.problem.signature and resolved.problem.signature.methods:
        raise InputError("a class with several methods cannot be proved; use `gridproof hunt`")
    return resolved


def _prove(asked: Request, resolved: Resolved, end: float, screen: Screen) -> Proof:
    """Hunt, and then prove. With no solution, the problem file's `fast` is the one under test.

    `asked` is the request as the user gave it, without the interpreter that a package implies.
    """
    request, problem = resolved.request, resolved.problem
    if request.judge:
        problem = problem._replace(limits=problem.limits._replace(judge=request.judge))
    solutions = named_in(request).solutions
    sources = Sources(problem, request)
    running: AbstractContextManager[Subject[Any]]
    if solutions:
        running = builder(problem, request)(Path(solutions[0]))
    else:
        running = closing(Function(sources.problem, sources.fast(), request.time_limit or problem.limits.seconds))

    def comparison() -> Comparison:
        _require_our_python(asked)
        return sources.comparison()

    options = session.hunting_options(sources.problem, resolved.samples, request, screen)
    with running as subject:
        screen.say(resolved.lines)
        narrator = _Narrator(screen, sources.problem, "hunting", options)
        seconds = max(end - time.monotonic(), 0.1)
        return prove(sources.problem, subject, comparison, seconds, options, narrator)
