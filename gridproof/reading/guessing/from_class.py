"""A guess for a LeetCode design problem: a constructor's arguments, and then calls of the class's methods.

Its rules on the calls are applied in calls.py.
"""

import re
from collections.abc import Sequence
from typing import Any

from gridproof.core.errors import InputError
from gridproof.core.signature import Signature
from gridproof.inputs.leetcode import Call
from gridproof.inputs.reuse import CALLS
from gridproof.reading.guessing import from_signature, invariants
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.parts import Calls, Part, reads
from gridproof.reading.guessing.values import Observed
from gridproof.reading.statements.statement import Statement

Samples = Sequence[Sequence[Call]]


def shared(signatures: Sequence[Signature], samples: Samples, statement: Statement) -> Signature:
    """Return the first class with only the methods that are to be called, since Python's helpers look like the rest."""
    sampled = {call.method for calls in samples for call in calls[1:]}
    listed = {name for each in signatures for name in each.by_name if _headings(name, statement)}
    wanted = (sampled | listed) if listed else sampled.union(set.intersection(*(set(s.by_name) for s in signatures)))
    for whose, signature in zip(("solution", "reference"), signatures, strict=False):
        if missing := wanted - signature.by_name.keys():
            raise InputError(
                f"the {whose}'s {signature.method} has no public method {min(missing)} with LeetCode's types"
            )
    if not wanted:
        raise InputError(f"the solution's {signatures[0].method} has no method in common with the reference's")
    return signatures[0]._replace(methods=tuple(each for each in signatures[0].methods if each.method in wanted))


def completed(ours: Signature, signatures: Sequence[Signature], samples: Samples, statement: Statement) -> Signature:
    """Return the class with types from all the programs and the samples, and parameters named as in the statement."""
    methods = []
    for name in ours.by_name:
        versions = [each.by_name[name] for each in signatures]
        method = from_signature.completed(versions, [arguments for _, arguments in _calls_of(name, samples)])
        # The reference is asked first, since a Python solution that forgets to return would seem to be void.
        returns = from_signature.completed([each._replace(names=()) for each in versions[::-1]], []).returns
        methods.append(_named(method._replace(returns=returns), statement))
    constructor = from_signature.completed(signatures, [calls[0].arguments for calls in samples])
    return _named(constructor, statement)._replace(methods=tuple(methods))


def _headings(name: str, statement: Statement) -> list[str]:
    """Return what stands in brackets after each mention of a method."""
    return re.findall(rf"(?<![\w.]){re.escape(name)} ?\(([^()]*)\)", statement.story)


def _named(method: Signature, statement: Statement) -> Signature:
    """Return the method with the statement's names for its parameters, unless the limits use its own names more."""
    for heading in _headings(method.method, statement):
        names = re.findall(r"[\w>\]] ([A-Za-z]\w*)(?:\[\])* ?(?:,|$)", heading, re.ASCII)
        if len(set(names)) == len(names) == len(method.names):
            mentioned = statement.mentioned
            are_ours_limited = len(mentioned & set(method.names)) > len(mentioned & set(names))
            return method if are_ours_limited else method._replace(names=tuple(names))
    return method


def _calls_of(method: str, samples: Samples) -> list[tuple[tuple[int, ...], list[Any]]]:
    return [
        ((number, turn), call.arguments)
        for number, calls in enumerate(samples)
        for turn, call in enumerate(calls[1:])
        if call.method == method
    ]


def guess(signature: Signature, samples: Samples, symbols: str, statement: Statement) -> Guess:
    """Guess the constructor's arguments and those of each method."""
    inferrer = from_signature.Inferrer(len(samples), symbols, statement, {})
    parts = inferrer.arguments(signature, [((number,), calls[0].arguments) for number, calls in enumerate(samples)])
    bodies: dict[str, Sequence[Part]] = {}
    for method in signature.methods:
        calls = _calls_of(method.method, samples)
        bodies[method.method] = inferrer.for_method(calls).arguments(method, calls)
    # The limits may be on `start` where the heading has `startTime`.
    unknown = statement.mentioned - {name for each in (signature, *signature.methods) for name in each.names}
    for read in reads([part for body in bodies.values() for part in body]):
        if read.subject.name not in statement.mentioned and read.subject.name.isidentifier():
            read.subject.aliases |= unknown & {re.split(r"[A-Z_]", read.subject.name)[0]}
    count = invariants.size([Observed((k,), {}, [str(len(calls) - 1)]) for k, calls in enumerate(samples)])
    count.name = CALLS
    count.state(min(count.low.seen, 1), None)
    parameters: dict[str, Sequence[str]] = {each.method: each.names for each in signature.methods}
    return Guess([*parts, Calls(count, bodies, samples, parameters)], None, len(samples), signature)
