"""Finding and reading a statement's samples."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.core.files import read_text
from gridproof.inputs.described.notation import without_title

DEFAULT_FOLDER = "test"  # As `oj download` leaves it.
_ANSWER_SUFFIXES = (".out", ".ans")
_MOST_SAMPLES = 200


class Sample(NamedTuple):
    name: str
    text: str
    answer_name: str = ""
    answer: str | None = None


def read_samples(names: Sequence[str]) -> list[Sample]:
    """Files, and the .in files of folders. A file's answer lies beside it."""
    paths: list[Path] = []
    for path in map(Path, names):
        found = sorted(each for each in path.glob("*.in") if each.is_file()) if path.is_dir() else [path]
        if not found:
            raise InputError(f"the folder {path} has no .in files")
        if path.suffix in _ANSWER_SUFFIXES:
            raise InputError(f"{path} is an answer; give only the input as --sample, and its answer is found beside it")
        paths += found
    if len(paths) > _MOST_SAMPLES:
        raise InputError(f"there are {len(paths):,} samples, and the limit is {_MOST_SAMPLES}")
    return [_sample(path) for path in dict.fromkeys(paths)]


def default_samples() -> list[str]:
    return [DEFAULT_FOLDER] if any(Path(DEFAULT_FOLDER).glob("*.in")) else []


def _sample(path: Path) -> Sample:
    text = _tidied(path)
    if not text.strip():
        raise InputError(f"the sample {path} is empty")
    answer = next((each for suffix in _ANSWER_SUFFIXES if (each := path.with_suffix(suffix)).is_file()), None)
    return Sample(str(path), text, str(answer), _tidied(answer)) if answer else Sample(str(path), text)


def _tidied(path: Path) -> str:
    text = "\n".join(read_text(str(path)).splitlines()).replace("\u2212", "-") + "\n"
    return without_title(text, starts_with_number=False, strictly=True)
