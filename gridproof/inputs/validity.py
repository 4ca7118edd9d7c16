"""Whether a whole input is one that the judge could give."""

from itertools import zip_longest

from gridproof.core.errors import InvalidInput
from gridproof.core.files import read_text
from gridproof.core.inputs import T
from gridproof.core.problem import Problem


def valid_tests(problem: Problem[T], text: str) -> list[T]:
    """Read leniently, but within every limit and promise. Raises InvalidInput."""
    notation = problem.notation
    tests = notation.read(text)
    if objection := next(filter(None, map(problem.inputs.objection, tests)), None):
        raise InvalidInput(f"not a valid input for {problem.name}: {objection}")
    if notation.most_tests > 1 and len(tests) > notation.most_tests:
        raise InvalidInput(f"an input has at most {notation.most_tests:,} tests, and this has {len(tests):,}")
    if notation.most_tests > 1 and len(tests) > 1 and (excess := notation.excess(tests)):
        raise InvalidInput(excess)
    return tests


def read_valid_input(problem: Problem[T], path: str) -> list[T]:
    text = read_text(path)
    try:
        return valid_tests(problem, text)
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None


def strictly_valid_tests(problem: Problem[T], text: str) -> list[T]:
    """`valid_tests`, and every character must be as the judge writes it."""
    tests = valid_tests(problem, text)
    if text == (exact := problem.notation.write(tests)):
        return tests
    pairs = enumerate(zip_longest(text.splitlines(keepends=True), exact.splitlines(keepends=True), fillvalue=""), 1)
    number, (line, wanted) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
    column = next(k for k, (a, b) in enumerate(zip_longest(line, wanted)) if a != b)
    start = max(column - 10, 0)
    found, expected = (repr(each[start : column + 10]) if each else "the end of the file" for each in (line, wanted))
    raise InvalidInput(f"line {number}, column {column + 1}: expected {expected}, but found {found}")
