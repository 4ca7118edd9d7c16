"""The user's cache folder, which keeps builds by their content.

Nothing depends on it: an entry that cannot be written or read costs only the time of compiling again. The sandbox lets
no program write there.
"""

import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 2**29
_STAMPS = "stamps.json"


def cache_folder(name: str) -> Path | None:
    """Return a lasting folder of this name, or None if there can be none."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gridproof", name).absolute()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder if os.access(folder, os.W_OK) else None
    return None


def key_of(command: Sequence[str], sources: Iterable[Path] = ()) -> str:
    """Return a name that changes with the command, with its compiler, and with what the sources hold."""
    digests = [hashlib.sha256(path.read_bytes()).hexdigest() for path in sources]
    return hashlib.sha256(json.dumps([command, _stamp(command[0]), digests]).encode()).hexdigest()[:32]


def restore(key: str, folder: Path) -> bool:
    """Put a kept build in the folder, and tell whether there was a sound one."""
    if not (builds := cache_folder("builds")):
        return False
    try:
        with zipfile.ZipFile(builds / key) as archive:
            stamps = json.loads(archive.read(_STAMPS))
            if archive.testzip() or any(_stamp(path) != stamp for path, stamp in stamps.items()):
                return False
            for name in set(archive.namelist()) - {_STAMPS}:
                make_runnable(Path(archive.extract(name, folder)))
        os.utime(builds / key)
    except (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return False
    return True


def make_runnable(path: Path) -> None:
    """Mark a file as a program. In the sandbox no file's mode can be changed, so it is then written anew."""
    path.chmod(0o700)
    if not os.access(path, os.X_OK):
        content = path.read_bytes()
        path.unlink()
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o700), "wb") as file:
            file.write(content)


def keep(key: str, folder: Path, product: Path, also_read: Iterable[str]) -> None:
    """Keep a file or a folder that was built in `folder`, for as long as the files `also_read` stay as they are."""
    if not (builds := cache_folder("builds")):
        return
    with suppress(OSError, ValueError), tempfile.TemporaryDirectory(dir=builds) as scratch:
        with zipfile.ZipFile(Path(scratch, key), "w") as archive:
            archive.writestr(_STAMPS, json.dumps({path: _stamp(path) for path in also_read}))
            for path in product.rglob("*") if product.is_dir() else [product]:
                archive.write(path, path.relative_to(folder))
        os.replace(Path(scratch, key), builds / key)  # Another hunt sees all of it or none.
        prune(builds, MOST_BYTES // 4)


def prune(folder: Path, most_bytes: int) -> None:
    """Remove the files that were used longest ago, until the rest fit."""
    with suppress(OSError):
        files = [(path.stat(), path) for path in folder.rglob("*") if path.is_file()]
        for status, path in sorted(files, key=lambda pair: -pair[0].st_mtime):
            most_bytes -= status.st_size
            if most_bytes < 0:
                path.unlink()


def _stamp(path: str) -> list[int]:
    """Return what changes when a file does."""
    try:
        status = os.stat(path)
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns]
