"""A statement's samples: their answers check the reference, and judge a solution where there is none."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

from gridproof.core.answers import Answer, read_output
from gridproof.core.errors import InputError, Unanswered
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt, Oracle, Problem
from gridproof.oracles.jury import Judgement, Jury, Ruling

_NO_REFERENCE = "there is no reference; give one with --against"


class Answered(NamedTuple, Generic[T]):
    """A sample: its tests, and the output that the statement gives for them."""

    name: str
    tests: Sequence[T]
    output: str


def _answers(problem: Problem[T], sample: Answered[T]) -> dict[tuple[T, ...], Answer]:
    """Return a sample's answer for each test. If answers are not delimited, add the output for all together."""
    tests, lines = sample.tests, sample.output.strip().splitlines()
    if not problem.answer.delimited:
        known: dict[tuple[T, ...], Answer] = {}
        if len(lines) == len(tests):
            known = {(test,): line for test, line in zip(tests, lines, strict=True)}
        return {**known, tuple(tests): sample.output}
    answers, malformed = read_output(problem.answer, sample.output, map(problem.notation.lengths, tests))
    if malformed:
        raise InputError(f"{sample.name}: {malformed.message}")
    return {(test,): answer for test, answer in zip(tests, answers, strict=True)}


def sample_oracle(problem: Problem[T], samples: Sequence[Answered[T]]) -> Oracle[T]:
    """Return an oracle that knows the samples' answers, and no others."""
    known = {tests: answer for sample in samples for tests, answer in _answers(problem, sample).items()}

    def jointly(tests: Sequence[T], _seconds: float) -> Attempt:
        return known.get(tuple(tests), Unanswered(_NO_REFERENCE))

    return Oracle(
        "the sample", lambda tests, s: [jointly([test], s) for test in tests], solve_jointly=jointly, batch=1000
    )


def judgements_on(jury: Jury[T], sample: Answered[T]) -> Iterator[Judgement]:
    """Have the jury judge the answers that the statement gives for a sample."""
    problem = jury.problem
    answers = _answers(problem, sample)
    is_split = problem.one_test_a_run and len(answers) > 1
    if not (problem.answer.delimited or is_split):
        answers = {tuple(sample.tests): sample.output}
    for tests, answer in answers.items():
        if len(tests) == 1:
            yield jury.judge(tests, [answer])[0]
        elif not is_split:
            yield jury.judge_jointly(tests, answer)


def check_reference(problem: Problem[T], samples: Sequence[Answered[T]]) -> list[str]:
    """Run the reference on the samples, with a note for each that it cannot answer. Raises if it disagrees."""
    jury = Jury(problem)
    notes = []
    for sample in samples:
        for ruling in judgements_on(jury, sample):
            if not isinstance(ruling, Ruling):
                if not problem.one_test_a_run:
                    notes.append(f"The reference could not be checked on {sample.name}: {ruling}.")
            elif ruling.fault and problem.lacks_checker:
                notes.append(f"The reference gives another answer than {sample.name}, which the statement may allow.")
            elif ruling.fault:
                raise InputError(
                    f"the reference {ruling.oracle} disagrees with {sample.name}. "
                    f"Taking the sample as the answer: {ruling.fault.message} "
                    f"{ruling.fault.hint or 'If several answers are right, give a --checker.'}"
                )
    return notes
