"""gridproof check"""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from gridproof.catalogue import load_problem
from gridproof.core.errors import GridproofError, InputError
from gridproof.core.geometry import Board
from gridproof.core.problem import Problem
from gridproof.core.words import printable
from gridproof.engine.store import read_valid_input
from gridproof.inputs.boards.reading import read_text

RIGHT, WRONG, MALFORMED, JURY = range(4)
_TESTLIB_WORDS = ("ok", "wrong answer", "wrong output format", "FAIL")
_KATTIS_STATUSES = (42, 43, 43, JURY)


def run(options: Namespace) -> int:
    paths = options.paths
    try:
        if options.kattis:
            if len(paths) < 3:  # Kattis may add arguments of its own.
                raise InputError("--kattis needs PROBLEM INPUT ANSWER FEEDBACK_DIR")
            if not Path(paths[2]).is_dir():
                raise InputError(f"the feedback folder {paths[2]} does not exist")
            verdict, message = _check(options.problem, paths[0], "-", paths[1])
        elif len(paths) in (2, 3):
            verdict, message = _check(options.problem, *paths)
        else:
            raise InputError("check needs PROBLEM INPUT OUTPUT [ANSWER]")
    except GridproofError as error:
        verdict, message = JURY, str(error)
    line = printable(f"{_TESTLIB_WORDS[verdict]}: {message}")
    print(line, file=sys.stderr)
    if not options.kattis:
        return verdict
    if len(paths) >= 3 and Path(paths[2]).is_dir():
        Path(paths[2], "judgemessage.txt").write_text(line + "\n", "utf-8")
    return _KATTIS_STATUSES[verdict]


def _check(name: str, input_path: str, output_path: str, answer_path: str | None = None) -> tuple[int, str]:
    problem = load_problem(name)
    boards = read_valid_input(problem, input_path)
    jury = None if answer_path is None else read_text(answer_path)
    if jury is not None:
        verdict, message = _judged(problem, boards, jury)
        if verdict != RIGHT:
            return JURY, f"the jury's answer is at fault. {message}"
    try:
        output = read_text(output_path, errors="replace")
    except InputError as error:
        return MALFORMED, str(error)
    return (verdict, message) if output == jury else _judged(problem, boards, output)


def _judged(problem: Problem, boards: Sequence[Board], text: str) -> tuple[int, str]:
    def about(index: int, message: str) -> str:
        return f"Test {index + 1}: {message}" if len(boards) > 1 else message

    answers, malformed = problem.read_output(text, boards)
    for index, (board, answer) in enumerate(zip(boards, answers, strict=False)):
        if fault := problem.judge(board, answer):
            return WRONG, about(index, fault.message)
    if malformed:
        return MALFORMED, about(len(answers), malformed.message)
    return RIGHT, "the answer obeys the rules."
