"""gridproof validate"""

from argparse import Namespace

from gridproof.catalogue import load_problem
from gridproof.cli import status
from gridproof.core.errors import InvalidInput
from gridproof.core.files import read_text
from gridproof.core.words import counted, printable
from gridproof.inputs.validity import strictly_valid_tests


def run(options: Namespace) -> int:
    problem = load_problem(options.problem)
    try:
        tests = strictly_valid_tests(problem, read_text(options.file, errors="replace", encoding="utf-8"))
    except InvalidInput as error:
        print(printable(f"Invalid: {error}"))
        return status.REFUTED
    print(f"Valid: {counted(len(tests), 'test')}.")
    return status.HOLDS
