"""gridproof check"""

import sys
from argparse import Namespace
from pathlib import Path

from gridproof.catalogue import load_problem
from gridproof.core.errors import GridproofError, InputError
from gridproof.core.files import read_text
from gridproof.core.words import printable
from gridproof.inputs.validity import read_valid_input
from gridproof.oracles.checking import Checked, Status, check

_TESTLIB_WORDS = ("ok", "wrong answer", "wrong output format", "FAIL")
_KATTIS_STATUSES = (42, 43, 43, 3)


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
        verdict, message = Status.JURY, str(error)
    line = printable(f"{_TESTLIB_WORDS[verdict]}: {message}")
    print(line, file=sys.stderr)
    if not options.kattis:
        return verdict
    if len(paths) >= 3 and Path(paths[2]).is_dir():
        Path(paths[2], "judgemessage.txt").write_text(line + "\n", "utf-8")
    return _KATTIS_STATUSES[verdict]


def _check(name: str, input_path: str, output_path: str, answer_path: str | None = None) -> Checked:
    problem = load_problem(name)
    tests = read_valid_input(problem, input_path)
    jury = None if answer_path is None else read_text(answer_path)
    try:
        output = read_text(output_path, errors="replace")
    except InputError as error:
        of_jury = None if jury is None else check(problem, tests, jury, jury)
        return of_jury if of_jury and of_jury.status == Status.JURY else Checked(Status.MALFORMED, str(error))
    return check(problem, tests, output, jury)
