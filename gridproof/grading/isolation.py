"""Keeping each student's solution out of the others' sight, but not out of sight of its own modules."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.core.files import read_text
from gridproof.running import sources
from gridproof.running.languages import language_of


def classmates_among(solutions: Sequence[Path]) -> set[Path]:
    """The programs that lie directly in the folder that holds all the solutions. A subfolder is one student's."""
    paths = [Path(os.path.abspath(path)) for path in solutions]
    shared = Path(os.path.commonpath([path.parent for path in paths]))
    return {path for path in paths if path.parent == shared and _is_program(path)}


@contextmanager
def out_of_sight(solution: Path, classmates: Collection[Path]) -> Iterator[Path]:
    """The solution, copied if need be to a folder that has all its neighbours but the `classmates`."""
    path = Path(os.path.abspath(solution))
    if not any(other != path and (other.parent, other.suffix) == (path.parent, path.suffix) for other in classmates):
        yield solution
        return
    with tempfile.TemporaryDirectory(prefix="gridproof-") as folder:
        for neighbour in path.parent.iterdir():
            if neighbour != path and neighbour not in classmates:
                Path(folder, neighbour.name).symlink_to(neighbour)
        try:
            copy = shutil.copyfile(path, Path(folder, path.name))
        except OSError as error:
            raise InputError(f"cannot read {solution}: {error.strerror}") from None
        yield copy


def _is_program(path: Path) -> bool:
    """A module reads no input. C and C++ are left where they are, since they include headers and not programs."""
    language = language_of(path)
    if not (language and language.harness) or language.is_c:
        return False
    try:
        return sources.reads_input(language, read_text(str(path), errors="replace"))
    except InputError:
        return False
