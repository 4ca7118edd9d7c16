"""Saved counterexamples: NAME-NNN.in and NAME-NNN.ans, in the judge's own formats."""

import re
from itertools import count
from pathlib import Path

from gridproof.core.inputs import T
from gridproof.core.outputs import write_output
from gridproof.core.problem import Problem
from gridproof.engine.results import Finding


def save(problem: Problem[T], finding: Finding[T], folder: Path) -> Path:
    """The path of the saved input. Nothing is overwritten, and an input that is there already is reused."""
    text = finding.input.encode()
    for path in saved_paths(problem.name, folder):
        if path.stat().st_size == len(text) and path.read_bytes() == text:
            return path
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{problem.name}-{number:03}.in" for number in count(1))
    path = next(path for path in paths if not path.exists() and not path.with_suffix(".ans").exists())
    with path.open("xb") as file:
        file.write(text)
    if finding.expected:
        path.with_suffix(".ans").write_bytes(write_output(problem.answer, finding.expected).encode())
    return path


def saved_paths(name: str, folder: Path) -> list[Path]:
    """The newest first."""
    pattern = re.compile(re.escape(name) + r"-\d+\.in")
    return sorted((p for p in folder.glob("*.in") if pattern.fullmatch(p.name) and p.is_file()), reverse=True)
