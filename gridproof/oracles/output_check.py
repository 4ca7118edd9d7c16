"""Judging one whole output: for `gridproof check`, and a second time before a solution is accused."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gridproof.core.answers import Answer, read_output
from gridproof.core.conventions import Meaning
from gridproof.core.errors import Disagreement, InputError, Undecided
from gridproof.core.inputs import T
from gridproof.core.problem import Problem, Role
from gridproof.core.verdicts import Fault
from gridproof.core.words import indented
from gridproof.oracles.comparison import WordByWord
from gridproof.oracles.jury import SEARCH_SECONDS, Judgement, Jury, Ruling, on_input

SOLVER_SECONDS = 60
_THE_JURY = "the jury's answer"


class Checked(NamedTuple):
    """The verdict on an output, with a sentence that explains it."""

    meaning: Meaning
    message: str


class _Read(NamedTuple):
    answers: list[Answer]
    malformed: Fault | None


def check(problem: Problem[T], tests: Sequence[T], output: str, jury_text: str | None) -> Checked:
    """Judge an output. If no oracle finishes in time, the jury's answer is trusted; with none, raises Undecided."""
    # Each unit has one answer. If it cannot be told where an answer ends, all the tests are one unit.
    units = [[test] for test in tests] if problem.answer.delimited else [list(tests)]

    def read(text: str) -> _Read:
        return _Read(*read_output(problem.answer, text, [problem.notation.lengths(unit[0]) for unit in units]))

    def about(index: int, fault: Fault) -> str:
        return f"Test {index + 1}: {fault.message}" if len(units) > 1 else fault.message

    def judged(jury: Jury[T], index: int, answer: Answer) -> Judgement:
        unit = units[index]
        return jury.judge_jointly(unit, answer) if len(unit) > 1 else jury.judge(unit, [answer])[0]

    # Without a comparison, a problem's oracles judge by its rules, and nothing can stand in for them.
    patient = jury_text is None or problem.compare is None or problem.answer.many_are_right
    jury = Jury(problem, SOLVER_SECONDS if patient else SEARCH_SECONDS, patient)
    expected = None
    rulings = []  # On the jury's answers.
    if jury_text is not None:
        expected, malformed = read(jury_text)
        for index, answer in enumerate(expected):
            ruling = judged(jury, index, answer)
            rulings.append(ruling)
            if isinstance(ruling, Ruling) and ruling.fault:
                return Checked(Meaning.JURY_AT_FAULT, f"{_THE_JURY} is at fault. {about(index, ruling.fault)}")
        if malformed:
            return Checked(Meaning.JURY_AT_FAULT, f"{_THE_JURY} is at fault. {about(len(expected), malformed)}")

    answers, malformed = _Read(expected, None) if expected and output == jury_text else read(output)
    oracles = set()
    for index, answer in enumerate(answers):
        if expected and answer == expected[index] and isinstance(rulings[index], Ruling):
            ruling = rulings[index]
        else:
            ruling = judged(jury, index, answer)
        if isinstance(ruling, Undecided):
            if expected is None:
                raise ruling
            compare = problem.compare or WordByWord(problem.answer, others_judge=True)
            ruling = Ruling(_THE_JURY, compare(units[index], answer, expected[index], _THE_JURY))
        elif ruling.fault and len(problem.oracles) > 1:
            confirm(Jury(problem), units[index], answer)
        if ruling.fault:
            return Checked(Meaning.WRONG, about(index, ruling.fault))
        oracles.add(ruling.oracle)
    if malformed:
        return Checked(Meaning.MALFORMED, about(len(answers), malformed))
    if _THE_JURY in oracles:
        return Checked(Meaning.ACCEPTED, f"it agrees with {_THE_JURY}, which no oracle could check in time.")
    if all(oracle.judge for oracle in problem.oracles if oracle.name in oracles):
        return Checked(Meaning.ACCEPTED, "the answer obeys the rules.")
    return Checked(Meaning.ACCEPTED, f"it agrees with {', '.join(sorted(oracles))}.")


# The answer is judged again up to so many times, for up to so long, to catch an oracle that changes its verdict.
_ROUNDS = 8
_SECONDS = 0.015


def confirm(accusing: Jury[T], tests: Sequence[T], answer: Answer) -> None:
    """Judge again an answer to all of `tests` that a jury found wrong. Raises if that verdict cannot be relied on."""
    problem = accusing.problem

    def judged(jury: Jury[T], answer: Answer) -> Judgement:
        return jury.judge_jointly(tests, answer) if len(tests) > 1 else jury.judge(tests, [answer])[0]

    shown = "\n".join([on_input(problem, tests), "with this answer:", *indented(problem.answer.write(answer))])
    deadline = time.monotonic() + _SECONDS
    accuser = ""
    _require_no_ally(problem, tests, answer, shown)
    for _ in range(_ROUNDS):
        jury = Jury(problem)  # A new one remembers nothing.
        if isinstance(ruling := judged(jury, answer), Ruling):
            accuser = ruling.oracle
            if not ruling.fault:
                raise InputError(f"{problem.name}: {accuser} changes its verdict from call to call{shown}")
        with suppress(Undecided):
            if len(tests) == 1 and (fault := _fault_in(judged(jury, accusing.answer(tests[0])))):
                raise InputError(
                    f"{problem.name}: the oracles reject their own answer, so one is wrong or changes "
                    f"from call to call. {fault}{on_input(problem, tests)}"
                )
        if time.monotonic() > deadline:
            break
    for oracle in problem.oracles:
        if oracle.name != accuser and judged(Jury(problem._replace(oracles=[oracle])), answer) == Ruling(oracle.name):
            raise Disagreement(
                f"{problem.name}: {accuser} and {oracle.name} disagree, so the solution is not accused. "
                f"{oracle.name} accepts what {accuser} rejects{shown}"
            )


def _require_no_ally(problem: Problem[T], tests: Sequence[T], answer: Answer, shown: str) -> None:
    """Raise if the reference gives the very answer that a checker rejects, since one of those two is then wrong."""
    reference = problem.solvers.get(Role.REFERENCE)
    if not (problem.has_checker and reference and reference.solve_jointly):
        return
    own = Jury(problem._replace(oracles=[reference]))
    if len(tests) > 1:
        given = reference.solve_jointly(tests, SEARCH_SECONDS)
    else:
        [given] = own.attempts(reference, tests, hurried=False)
    if isinstance(given, Fault | Undecided):
        return
    if given == answer or (isinstance(given, str) and isinstance(answer, str) and given.split() == answer.split()):
        raise Disagreement(
            f"{problem.name}: the checker and {reference.name} disagree, so the solution is not accused. "
            f"{reference.name} gives the answer that the checker rejects{shown}"
        )


def _fault_in(judgement: Judgement) -> str:
    return judgement.fault.message if isinstance(judgement, Ruling) and judgement.fault else ""
