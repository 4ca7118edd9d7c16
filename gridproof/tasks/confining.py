"""Putting gridproof itself in the sandbox, before it runs a draft that a language model wrote."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from gridproof.running import confinement, sandbox
from gridproof.running.build import named_in_flags, split_words
from gridproof.running.cache import cache_folder
from gridproof.running.child import Child
from gridproof.running.launcher_client import nursery
from gridproof.tasks.request import Request

_WRITING_SECONDS = 30


def confine(request: Request, temporary: Path, writable: list[Path]) -> None:
    """Confine this process for good. It may read the folders of the request's files, and write only where told."""
    named = [Path(name).absolute() for name in (*request.names, *request.files_read())]
    folders = {Path.cwd(), *(path if path.is_dir() else path.resolve().parent for path in named if path.exists())}
    readable: list[Path | str] = [path for folder in folders for path in sandbox.visible_in(folder)]
    readable += [*named_in_flags(split_words(request.flags, "--flags")), *filter(None, [cache_folder("")])]
    for tool in filter(None, map(shutil.which, (request.python or "", "java", "javac", "go", "kotlinc", "rustc"))):
        readable += sandbox.toolchain_of(tool)
    if not (allowed := sandbox.access(readable, [temporary, *writable])):
        return
    tempfile.tempdir = str(temporary)
    nursery().requests.close()  # It would start programs outside the sandbox. The next one is inside.
    nursery.cache_clear()
    confinement.confine_this_thread(allowed._replace(runs_programs=True))


def lasting_folder() -> Path:
    """Return a temporary folder that is removed at exit, by a process that the sandbox does not bind."""
    folder = Path(tempfile.mkdtemp(prefix="gridproof-"))
    remove = unconfined(lambda _: shutil.rmtree(folder, ignore_errors=True))
    owner = os.getpid()
    atexit.register(lambda: os.getpid() == owner and remove(b""))
    return folder


def unconfined(work: Callable[[bytes], None]) -> Callable[[bytes], None]:
    """Return a function that does this work once, in a process that is forked now, and so is never confined."""

    def serve(pipe: Connection) -> None:
        work(pipe.recv_bytes())

    child = Child(serve)

    def call(content: bytes) -> None:
        child.send_bytes(content)
        child.has_message(_WRITING_SECONDS)

    return call
