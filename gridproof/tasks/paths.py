"""Checks on the paths that a command is given, made before any work is done."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.tasks.request import Request
from gridproof.tasks.screen import Screen


def require_writable(path: str, inputs: Iterable[str | None], is_ours: Callable[[bytes], bool] | None = None) -> None:
    """Refuse a path that cannot be written, or is one of the command's `inputs`, where `-` is standard input.

    `is_ours` tells from a file's beginning whether gridproof wrote it. No other file may be overwritten.
    """
    for name in filter(None, inputs):
        with suppress(OSError):
            if os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(0 if name == "-" else name)):
                raise InputError(f"will not write {path}: it is one of the files to be read")
    existed = os.path.lexists(path)
    try:
        if os.path.isfile(path) or os.path.isdir(path) or not existed:  # Opening a pipe would disturb its reader.
            open(path, "ab").close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if not existed:
        os.remove(path)
    elif is_ours and os.path.isfile(path) and not is_stream(path):
        with open(path, "rb") as file:
            if (beginning := file.read(4096)) and not is_ours(beginning):
                raise InputError(f"will not overwrite {path}, which gridproof did not write; name another file")


def is_stream(path: str) -> bool:
    """Tell whether the path is one such as /dev/stdout, which may have been sent to a file."""
    return os.path.abspath(path).startswith("/dev/std")


def require_solution(path: str) -> None:
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder; to try every solution in it, run: gridproof grade PROBLEM {path}")
    if not os.path.isfile(path):
        raise InputError(f"cannot read {path}: no such file")


def require_writable_folder(folder: Path) -> None:
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"cannot write to {folder}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"cannot write to {folder}: permission denied")


def write_or_warn(path: str, content: bytes, screen: Screen) -> None:
    """Write a figure or a table. The verdict stands even if the file cannot be written after all."""
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        screen.warn(f"cannot write {path}: {error.strerror}")


def writer(
    request: Request, path: str | None, write: Callable[[str, bytes, Screen], None], screen: Screen
) -> Callable[[bytes], None]:
    """Return a function that writes the file at `path`. It still can once a draft has put gridproof in the sandbox."""

    def to_path(content: bytes) -> None:
        write(str(path), content, screen)

    if not (path and request.ask):
        return to_path
    from gridproof.tasks.confining import unconfined

    return unconfined(to_path)
