"""A counterexample, told so that it can be checked by hand."""

from typing import Any

from gridproof.core.answers import Answer
from gridproof.core.geometry import shape_name, shape_of
from gridproof.core.problem import Problem
from gridproof.core.words import counted, printable
from gridproof.engine.results import Failure, Finding
from gridproof.report.pictures import Picture, crop, draw
from gridproof.report.svg import figure

VERDICTS = {
    "WA": "wrong answer",
    "RE": "runtime error",
    "TLE": "time limit exceeded",
    "MLE": "memory limit exceeded",
    "OLE": "output limit exceeded",
}
_SHOWN_LINES = 8
_SHOWN_EARLIER_BOARDS = 3


def headline(failure: Failure) -> str:
    size = shape_name(shape_of(failure.board))
    return f"{failure.verdict} ({VERDICTS[failure.verdict]}): {failure.who} fails on a board of {size}."


def _pictures(problem: Problem, finding: Finding) -> list[Picture]:
    board, marked = finding.board, frozenset(finding.cells)
    view = crop(shape_of(board), finding.cells[:1])
    pictures = [
        Picture(f"Test {number}, earlier in the run", earlier, *crop(shape_of(earlier), []))
        for number, earlier in enumerate(finding.boards[: finding.index][:_SHOWN_EARLIER_BOARDS], 1)
    ]
    pictures.append(Picture("Board", board, *view, frozenset(finding.cells[:1])))
    if problem.answer.is_grid:
        under = board if problem.may_be_infeasible else ()
        if finding.answer is not None and list(map(len, finding.answer)) == list(map(len, board)):
            pictures.append(Picture("Its answer", finding.answer, *view, marked, board=under))
        if finding.expected and finding.expected[finding.index] is not None:
            pictures.append(Picture("A right answer", finding.expected[finding.index], *view, board=under))
    return pictures


def finding_lines(problem: Problem, finding: Finding, width: int = 100) -> list[str]:
    lines = [headline(finding), finding.reason]
    lines += [f"{who} fails too: {reason}" for who, reason in finding.others]
    lines += ["", *draw(_pictures(problem, finding), width)]
    if answers := _plain_answers(problem, finding):
        lines += [*answers, ""]
    if not finding.answered and finding.output.strip() and finding.verdict != "OLE":
        lines += _quoted("Its output begins:", finding.output.strip().splitlines()[:_SHOWN_LINES])
    if finding.stderr.strip():
        lines += _quoted("Its standard error ends:", finding.stderr.rstrip().splitlines()[-_SHOWN_LINES:])
    return [printable(line) for line in lines + _circumstances(problem, finding)]


def finding_svg(problem: Problem, finding: Finding) -> str:
    notes = [finding.reason, *_plain_answers(problem, finding), " ".join(_circumstances(problem, finding))]
    pictures = _pictures(problem, finding)
    return figure(headline(finding), pictures, problem.walls, "where the rule is broken", "", notes)


def _plain_answers(problem: Problem, finding: Finding) -> list[str]:
    """The answers that are not grids, and so are not drawn."""
    answers: list[tuple[str, Answer]] = [("Its answer", finding.answer)] if finding.answered else []
    if finding.expected:
        answers.append(("The right answer", finding.expected[finding.index]))
    return [
        f"{title}: {' '.join(problem.answer.write(answer).split())}"
        for title, answer in answers
        if answer is None or not problem.answer.is_grid
    ]


def _quoted(title: str, lines: list[str]) -> list[str]:
    return [title, *(f"  | {line[:160]}" for line in lines), ""]


def _circumstances(problem: Problem, finding: Finding) -> list[str]:
    lines = []
    tests = counted(len(finding.boards), "test")
    if finding.leaks_state:
        length = "the shortest sequence" if len(finding.boards) == 2 else "the shortest sequence found"
        doubt = ", or their number matters" * (len(finding.boards) > 2)
        lines.append(f"The board passes alone, so state leaks between tests{doubt}: {length} has {tests}.")
    elif len(finding.boards) > 1:
        lines.append(f"The failing input has {tests}; the board alone did not fail.")
    if finding.flaky:
        again = f"it failed again in {finding.recurrences} of {finding.reruns} runs on this input"
        lines.append(f"It fails only some of the time: {again}.")
    if finding.smallest:
        lines.append("This is a smallest counterexample: every board of less area, or of the same area")
        lines.append(f"with fewer cells that are not {problem.symbols[0]!r}, passed.")
    elif finding.found_at != shape_of(finding.board):
        lines.append(f"Shrunk from {shape_name(finding.found_at)}. A smaller counterexample may exist.")
    else:
        lines.append("A smaller counterexample may exist.")
    return lines


def finding_json(problem: Problem, finding: Finding | None) -> dict[str, Any]:
    if finding is None:
        return {"input": None, "finding": None}
    return {
        "input": problem.write_input(finding.boards),
        "finding": {
            "who": finding.who,
            "reason": finding.reason,
            "board": finding.board,
            "test": finding.index + 1,
            "cells": [[r + 1, c + 1] for r, c in finding.cells],
            "expected": problem.write_output(finding.expected) or None,
            "stderr": finding.stderr,
            "smallest": finding.smallest,
            "flaky": finding.flaky,
            "leaks_state": finding.leaks_state,
        },
    }
