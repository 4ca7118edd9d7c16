"""Run a subject once and judge all that it answered."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridproof.core.answers import Answer
from gridproof.core.errors import Undecided
from gridproof.core.geometry import Board
from gridproof.core.problem import Fault, Problem
from gridproof.core.subject import Reply, Subject
from gridproof.engine.results import Failure

_KEPT_CHARACTERS = 2000


class Trial(NamedTuple):
    replies: list[Reply]
    undecided: set[int]
    failure: Failure | None


def trial(problem: Problem, subject: Subject, boards: Sequence[Board]) -> Trial:
    replies = subject.run(boards)
    undecided: set[int] = set()
    accepted: dict[int, Answer] = {}  # Engines mostly agree, and one judging serves them all.
    failures = [
        failure for reply in replies if (failure := _first_failure(problem, boards, reply, accepted, undecided))
    ]
    if not failures:
        return Trial(replies, undecided, None)
    first = min(failures, key=lambda failure: failure.index)
    others = tuple((f.who, f.reason) for f in failures if f is not first and f.index == first.index)
    return Trial(replies, undecided, replace(first, others=others))


def _first_failure(
    problem: Problem, boards: Sequence[Board], reply: Reply, accepted: dict[int, Answer], undecided: set[int]
) -> Failure | None:
    if reply.crash:
        return _failure(reply, boards, min(len(reply.answers), len(boards) - 1), *reply.crash)
    for index, (board, answer) in enumerate(zip(boards, reply.answers, strict=True)):
        if isinstance(answer, Fault):
            return _failure(reply, boards, index, "WA", answer.message)
        if isinstance(answer, Undecided):
            undecided.add(index)
        elif index not in accepted or accepted[index] != answer:
            try:
                fault = problem.judge(board, answer)
            except Undecided:
                undecided.add(index)
                continue
            if fault:
                failure = _failure(reply, boards, index, "WA", fault.message)
                return replace(failure, cells=fault.cells, answered=True, answer=answer)
            accepted[index] = answer
    return None


def _failure(reply: Reply, boards: Sequence[Board], index: int, verdict: str, reason: str) -> Failure:
    return Failure(
        verdict=verdict,
        who=reply.who,
        boards=tuple(boards),
        index=index,
        reason=reason,
        output=reply.output[:_KEPT_CHARACTERS],
        stderr=reply.stderr[-_KEPT_CHARACTERS:],
    )
