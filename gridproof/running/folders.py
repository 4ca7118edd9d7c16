"""The folder in which a run works, and the named files through which some judges, such as USACO, pass its data."""

import os
import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

_INPUT_NAME = re.compile(r"(?<![\w.-])[\w-]{1,60}\.(?:in|inp|dat|txt)\b", re.IGNORECASE | re.ASCII)
_OUTPUT_NAME = re.compile(r"out.*|.*(?:out|output|ans|answer)(?:\.txt)?|.*\.(?:ou|res|sol)", re.IGNORECASE)
_MOST_NAMES = 16


class WorkingFolder:
    """The folder in which a program runs. It is empty at the start of each run, but for the input."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.mkdir(exist_ok=True)

    def offer(self, names: Iterable[str], content: bytes) -> None:
        for name in names:
            (self.path / name).write_bytes(content)
            os.utime(self.path / name, (0, 0))  # So that it shows if the program writes to it.

    def written(self) -> dict[str, int]:
        """The files that the run wrote, with their sizes."""
        with suppress(OSError):
            files = [entry for entry in os.scandir(self.path) if entry.is_file(follow_symlinks=False)]
            return {entry.name: entry.stat().st_size for entry in files if entry.stat().st_mtime}
        return {}

    def clear(self) -> bool:
        """Whether it held anything."""
        self.path.mkdir(exist_ok=True)
        entries = list(os.scandir(self.path))
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry, ignore_errors=True)
            else:
                os.unlink(entry)
        return bool(entries)


def input_names(clues: str, written: Collection[str]) -> list[str]:
    """The files that a program may want its input in. `clues` are its complaints and its text.

    A name that the program puts together shows in its complaint, or in the name of the output that it began.
    """
    outputs = [Path(name) for name in written if _OUTPUT_NAME.fullmatch(name)]
    partners = [path.stem + suffix for path in outputs for suffix in (".in", ".inp", ".IN", ".INP")]
    mentioned = [name for name in _INPUT_NAME.findall(clues) if name != "System.in"]
    names = [name for name in mentioned if name not in written and not _OUTPUT_NAME.fullmatch(name)] or partners
    return list(dict.fromkeys([*names, *partners[:1]]))[:_MOST_NAMES]


def output_name(written: dict[str, int], stated: str, printed: str) -> str | None:
    """The file that holds a run's answer. None if that is on standard output, since a file may be only a log."""
    filled = sorted(name for name, size in written.items() if size)
    if stated in written:
        return stated
    if named := [name for name in filled if _OUTPUT_NAME.fullmatch(name)]:
        return named[0]
    return filled[0] if len(filled) == 1 and not printed.strip() else None
