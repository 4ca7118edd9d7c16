"""Saved counterexamples: NAME-NNN.in and NAME-NNN.ans, in the judge's own formats."""

import re
from itertools import count
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.core.geometry import Board, area
from gridproof.core.problem import Problem
from gridproof.engine.results import Finding
from gridproof.inputs.boards.reading import read_text


def save(problem: Problem, finding: Finding, folder: Path) -> Path:
    """The path of the saved input. Nothing is overwritten, and an input that is there already is reused."""
    text = problem.write_input(finding.boards).encode()
    for path in saved_paths(problem, folder):
        if path.stat().st_size == len(text) and path.read_bytes() == text:
            return path
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{problem.name}-{number:03}.in" for number in count(1))
    path = next(path for path in paths if not path.exists() and not path.with_suffix(".ans").exists())
    with path.open("xb") as file:
        file.write(text)
    if finding.expected:
        path.with_suffix(".ans").write_bytes(problem.write_output(finding.expected).encode())
    return path


def saved_paths(problem: Problem, folder: Path) -> list[Path]:
    """The newest first."""
    name = re.compile(re.escape(problem.name) + r"-\d+\.in")
    paths = [path for path in folder.glob("*.in") if name.fullmatch(path.name) and path.is_file()]
    return sorted(paths, reverse=True)


def read_valid_input(problem: Problem, path: str) -> list[Board]:
    """The boards of a file, which must all be ones that the judge could give."""
    text = read_text(path)
    try:
        boards = problem.read_input(text)
        if objection := next(filter(None, map(problem.objection, boards)), None):
            raise InputError(f"not a valid input for {problem.name}: {objection}")
        if problem.tests_per_input > 1 and (
            len(boards) > problem.tests_per_input or sum(map(area, boards)) > problem.cells_per_input
        ):
            limits = f"{problem.tests_per_input} tests and {problem.cells_per_input:,} cells"
            raise InputError(f"an input has at most {limits}")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return boards
