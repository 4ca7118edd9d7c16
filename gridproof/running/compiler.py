"""Runs a compiler under a time limit, unless its result was kept, and finds out which flags it accepts."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from gridproof.core.clock import deadline_paused
from gridproof.core.errors import Undecided
from gridproof.core.files import decoded, read_source
from gridproof.running import cache, sandbox

COMPILE_SECONDS = 120


@contextmanager
def compiling(
    command: Sequence[str], folder: Path, readable: Sequence[Path | str] = ()
) -> Iterator[Callable[[], str | None]]:
    """Compile in the background during the block. The function given waits, and returns complaints if it failed.

    The compiler may write only in `folder`, and read that, its own toolchain and what is `readable`.
    """
    environment = sandbox.environment(folder)
    writable = [folder]
    if Path(command[0]).name == "go" and (go_cache := cache.cache_folder("go")):
        environment["GOCACHE"] = str(go_cache)  # Without it, Go compiles its standard library anew each time.
        writable.append(go_cache)
    with (
        deadline_paused(),
        sandbox.start(
            command,
            sandbox.access([*readable, *sandbox.toolchain_of(command[0])], writable),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            cwd=folder,
            start_new_session=True,
        ) as compiler,
    ):

        def complaints() -> str | None:
            try:
                messages = decoded(compiler.communicate(timeout=COMPILE_SECONDS)[0])
            except subprocess.TimeoutExpired:
                return f"compiling took more than {COMPILE_SECONDS} s"
            if compiler.returncode and "No space left on device" in messages:
                raise Undecided("the disk is full, so the program could not be compiled")
            if compiler.returncode:
                return messages
            if product := _product_of(command, folder):  # Other builds may be under way beside it.
                make_runnable([product])
            return None

        try:
            yield complaints
        finally:
            with suppress(OSError):
                os.killpg(compiler.pid, signal.SIGKILL)


@contextmanager
def compiling_once(
    command: Sequence[str], folder: Path, sources: Sequence[Path], readable: Sequence[Path | str], is_c: bool
) -> Iterator[Callable[[], str | None]]:
    """As `compiling`, but take the result from the cache if this command has built these `sources` before.

    A C compiler lists all else that it reads. For another, only the sandbox ensures that the sources are all.
    """
    product = _product_of(command, folder)
    toolchain = sorted(sandbox.environment(folder).items())
    words = [word.replace(str(folder), "") for word in (*command, repr(toolchain))]
    try:
        key = cache.key_of(words, sources) if product and sources and (is_c or sandbox.is_on()) else ""
    except OSError:
        key = ""
    if key and cache.restore(key, folder):
        yield lambda: None
        return
    listing = folder / f"{key}.d"
    listed = ["-MD", "-MF", str(listing)] if key and is_c else []
    with compiling([*command, *listed], folder, readable=readable) as complaints:

        def kept() -> str | None:
            said = complaints()
            if said is None and key and product and (not listed or listing.is_file()):
                cache.keep(key, folder, product, _headers_in(listing, folder) if listed else [])
            return said

        yield kept


def _headers_in(listing: Path, folder: Path) -> list[str]:
    """Return the files outside `folder` that a C compiler says it read. It writes them as a rule for Make."""
    words = re.findall(r"(?:\\[ #]|[^\s\\])+", read_source(listing).partition(": ")[2])
    paths = (re.sub(r"\\(.)", r"\1", word).replace("$$", "$") for word in words)
    return [path for path in paths if not path.startswith(str(folder))]


def _product_of(command: Sequence[str], folder: Path) -> Path | None:
    """Return the file or folder in `folder` that a compiler is told to write."""
    outputs = (Path(after) for word, after in pairwise(command) if word in ("-o", "-d"))
    return next((path for path in outputs if path.parent == folder), None)


def make_runnable(paths: Iterable[Path]) -> None:
    """Mark the files that a build made as programs. In the sandbox, it could not do so itself."""
    for path in paths:
        if path.is_file() and not path.is_symlink():
            cache.make_runnable(path)


@lru_cache
def accepted_flags(compiler: str, flags: str) -> tuple[str, ...]:
    """Return the flags among these that a C or C++ compiler knows."""

    def is_known(flag: str) -> bool:
        return not subprocess.run([compiler, flag, "-fsyntax-only", "-xc", os.devnull], capture_output=True).returncode

    return tuple(filter(is_known, flags.split())) if shutil.which(compiler) else ()


def complaints_of(command: Sequence[str], folder: Path, readable: Sequence[Path | str] = ()) -> str | None:
    """Run a compiler, and return its messages if it failed, or None if it succeeded."""
    with compiling(command, folder, readable) as complaints:
        return complaints()
