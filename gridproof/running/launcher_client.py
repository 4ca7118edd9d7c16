"""gridproof's side of the process in launcher.py: what it is to run, and how it is asked to."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InternalError
from gridproof.core.signature import Signature
from gridproof.running import jobs, sandbox
from gridproof.running.languages import Language
from gridproof.running.limits import RunLimits

_START_NURSERY = "import sys; sys.path.insert(0, sys.argv[1]); from gridproof.running.nursery import main; main()"


class Build(NamedTuple):
    """How to start a program that has been built."""

    command: list[str]
    language: Language | None = None  # None for a ready command or executable.
    source: Path | None = None
    signature: Signature | None = None  # Set for a LeetCode submission, which answers any number of calls in a run.
    warm_command: Sequence[str] = ()
    compile_command: Sequence[str] = ()
    environment: Mapping[str, str] = {}
    in_users_folder: bool = False
    readable: Sequence[Path | str] = ()  # Its sources and its toolchain. The folder of the build is readable too.
    writable: Sequence[Path] = ()  # Files in which its runs count the lines that they reach.
    linked_stack_bytes: int = 0  # The stack that it was linked with, on a system that cannot raise it later.
    run_with: str = ""  # How it is run, in words, for the report.
    python: tuple[str, ...] = ()  # For Python, the implementation and its version, as in ("cpython", "3.12.1").

    def job(self, limits: RunLimits, scratch: Path, streams: list[int]) -> jobs.Job:
        """Return what a launcher needs to run it in the folder `scratch`, with these open files as its streams."""
        language = self.language
        address_space = self.limits_address_space(limits)
        runtime_megabytes = language.runtime_megabytes if language and not address_space else 0
        return jobs.Job(
            command=self.command,
            environment={**sandbox.environment(scratch), **self.environment},
            folder=os.getcwd() if self.in_users_folder else str(scratch),
            streams=streams,
            clock_restarts=self.signature is not None,
            megabytes=limits.megabytes + runtime_megabytes,
            stack_bytes=limits.stack_kilobytes * 1024 + (language.runtime_stack_bytes if language else 0),
            output_bytes=limits.output_bytes,
            limits_address_space=address_space,
            access=sandbox.access([scratch.parent, *self.readable], [scratch, *self.writable]),
        )

    def limits_address_space(self, limits: RunLimits) -> bool:
        """Return whether its address space is limited, and not only the memory that it touches."""
        return limits.limits_address_space and (self.language is None or self.language.limits_address_space)


class Ending(NamedTuple):
    """A launcher's reply after a run."""

    outcome: str  # "ended", "stopped" or "unstartable", or the limit that it reached, such as "time".
    code: int
    seconds: float
    megabytes: float
    stack_bytes: int


class _Nursery(NamedTuple):
    requests: socket.socket
    process: "subprocess.Popen[bytes]"


@cache
def nursery() -> _Nursery:
    """Return the process of nursery.py, which is started on the first call. Forked workers share it."""
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START_NURSERY, str(sandbox.OUR_PACKAGES)],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            env={**os.environ, "MALLOC_ARENA_MAX": "1"},  # Or a launcher's thread reserves 64 MB of address space.
            cwd="/",
            start_new_session=True,
        )
    return _Nursery(ours, process)


class Launcher:
    """A running launcher, which starts one program on request. It lasts until `resources` is closed."""

    def __init__(self, job: jobs.Job, resources: ExitStack) -> None:
        with ExitStack() as handed_over:
            job_file = nameless_file(Path(tempfile.gettempdir()), handed_over)
            fill(job_file, json.dumps(job).encode())
            requests, self._requests = os.pipe()
            self.replies, replies = os.pipe()
            for ours, theirs in ((self._requests, requests), (self.replies, replies)):
                resources.callback(os.close, ours)
                handed_over.callback(os.close, theirs)
            descriptors = [requests, replies, job_file, *job.streams]
            try:
                socket.send_fds(nursery().requests, [b"."], descriptors)
            except ConnectionError:  # Something has killed it, and a Python session may go on for long.
                nursery.cache_clear()
                socket.send_fds(nursery().requests, [b"."], descriptors)
        self.pid = int.from_bytes(os.read(self.replies, 4))
        resources.callback(self._dismiss)

    def start(self, seconds: float, arguments: Sequence[str] = ()) -> None:
        os.write(self._requests, "\0".join([str(float(seconds)), *arguments]).encode())

    def stop(self) -> None:
        """End the run early. `wait` must still follow."""
        os.write(self._requests, jobs.STOP)

    def wait(self) -> Ending:
        words = os.read(self.replies, 200).decode().split()
        if not words:
            raise InternalError("the process that starts the program has died; is the disk full?")
        return Ending(words[0], int(words[1]), float(words[2]), float(words[3]), int(words[4]))

    def _dismiss(self) -> None:
        """Have the launcher exit, and wait for that. Closing the pipe is not enough, since a fork may hold it too."""
        with suppress(BrokenPipeError):
            os.write(self._requests, jobs.DISMISSAL)
        while os.read(self.replies, 200):
            pass


def nameless_file(folder: Path, resources: ExitStack) -> int:
    """Return a temporary file's descriptor. It is in memory if it can be: a disk slows short runs by a fifth."""
    if not hasattr(os, "memfd_create"):  # Some builds of Python lack it even on Linux.
        return resources.enter_context(tempfile.TemporaryFile(dir=folder)).fileno()
    resources.callback(os.close, file := os.memfd_create("gridproof"))
    return file


def fill(file: int, content: bytes) -> None:
    """Replace a file's content, and move to its start."""
    os.ftruncate(file, os.pwrite(file, content, 0))
    os.lseek(file, 0, os.SEEK_SET)
