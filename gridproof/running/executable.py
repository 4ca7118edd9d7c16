"""A built program: give it text, and turn how it ended into a verdict."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, NamedTuple

from gridproof.core.errors import InputError, InternalError
from gridproof.core.verdicts import Fault, Verdict
from gridproof.running import launcher
from gridproof.running.languages import Build, RunLimits

_STDERR_BYTES = 2**17
# Java, Node and the sanitizers name the error above a long trace, where the tail of standard error misses it.
_ERROR = re.compile(
    r"^(?:Exception in thread \S+ |SUMMARY: )?([\w.$]*(?:Error|Exception|Sanitizer)\b.*)(?:\n[ \t]+(at .*))?", re.M
)
_OUT_OF_MEMORY = ("java.lang.OutOfMemoryError", "MemoryError", "std::bad_alloc", "heap out of memory")


class Run(NamedTuple):
    status: int
    crash: Fault | None
    output: str
    errors: str
    seconds: float
    megabytes: float

    @property
    def threw(self) -> bool:
        return bool(_ERROR.search(self.errors))


class Executable:
    """Each process that runs it starts a launcher of its own. Its folder lasts until `remove` or the end."""

    def __init__(self, build: Build, limits: RunLimits, folder: "tempfile.TemporaryDirectory[str]") -> None:
        self.build, self.limits, self.folder = build, limits, Path(folder.name).resolve()
        self.can_run_warm = build.command[:2] == [sys.executable, "-P"]
        self._output_bytes = int(limits.output_megabytes * 2**20)
        self._resources: dict[int, ExitStack] = {}  # By process.
        self._launcher: tuple[int, int] = (0, 0)  # The pipes to and from it.
        self._streams: list[int] = []
        self.remove = weakref.finalize(self, _remove, self._resources, folder, os.getpid())

    def run(self, text: str, seconds: float | None = None, arguments: Sequence[str] = (), warm: bool = False) -> Run:
        """`warm` allows a quicker way to start it, in which it may behave differently."""
        if os.getpid() not in self._resources:
            self._start()
        stdin, stdout, stderr = self._streams
        limit = seconds or self.limits.seconds
        os.ftruncate(stdin, os.pwrite(stdin, text.encode(), 0))
        os.lseek(stdin, 0, os.SEEK_SET)
        try:
            os.write(
                self._launcher[0],
                "\0".join([str(limit), "warm" if warm and self.can_run_warm else "cold", *arguments]).encode(),
            )
            words = os.read(self._launcher[1], 200).decode().split()
        except BaseException:
            self.close()  # Or the next run would get this one's reply.
            raise
        if not words:
            raise InternalError("the process that starts the program has died")
        outcome, code = words[0], int(words[1])
        if outcome == "unstartable":
            raise InputError(f"cannot run {self.build.command[0]}: {os.strerror(code)}")

        output_size, error_size = os.lseek(stdout, 0, os.SEEK_END), os.lseek(stderr, 0, os.SEEK_END)
        if max(output_size, error_size) > self._output_bytes:
            outcome = "output"
        tail = min(error_size, _STDERR_BYTES)
        errors = os.pread(stderr, tail, error_size - tail).decode(errors="replace") if tail else ""
        crash = self._crash(outcome, code, errors, limit)
        wanted = min(output_size, 2**20) if crash else output_size
        output = os.pread(stdout, wanted, 0).decode("utf-8-sig", errors="replace")
        for stream, size in ((stdout, output_size), (stderr, error_size)):
            if size:
                os.ftruncate(stream, os.lseek(stream, 0, os.SEEK_SET))
        return Run(code, crash, output, errors, float(words[2]), float(words[3]))

    def close(self) -> None:
        """End this process's launcher. `run` may be called again."""
        self._resources.pop(os.getpid(), ExitStack()).close()

    def _start(self) -> None:
        resources = self._resources[os.getpid()] = ExitStack()
        self._streams = [resources.enter_context(self._nameless_file()).fileno() for _ in range(3)]
        job = launcher.Job(
            command=self.build.command,
            scratch=str(self.folder / f"scratch-{os.getpid()}"),
            streams=self._streams,
            clock_restarts=self.build.signature is not None,
            megabytes=self.limits.megabytes + self.build.runtime_megabytes,
            stack_bytes=self.limits.stack_kilobytes * 1024 + self.build.runtime_stack_bytes,
            output_bytes=self._output_bytes,
        )
        process = resources.enter_context(
            subprocess.Popen(
                [sys.executable, "-P", launcher.__file__, json.dumps(job)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=self._streams,
                start_new_session=True,
            )
        )
        assert process.stdin and process.stdout
        self._launcher = process.stdin.fileno(), process.stdout.fileno()
        resources.callback(_dismiss, self._launcher[0])

    def _nameless_file(self) -> IO[bytes]:
        """In memory where the system can, since a journalled disk adds a fifth to the shortest runs."""
        if sys.platform == "linux":
            return open(os.memfd_create("gridproof"), "r+b")
        return tempfile.TemporaryFile(dir=self.folder)

    def _crash(self, outcome: str, code: int, errors: str, seconds: float) -> Fault | None:
        limits = self.limits
        if outcome == "time":
            return Fault(f"It ran for more than the time limit of {seconds:g} s.", verdict=Verdict.TLE)
        if outcome == "output":
            return Fault(f"It wrote more than the output limit of {limits.output_megabytes:g} MB.", verdict=Verdict.OLE)
        if outcome == "memory" or (code and any(sign in errors for sign in _OUT_OF_MEMORY)):
            return Fault(f"It needed more than the memory limit of {limits.megabytes:g} MB.", verdict=Verdict.MLE)
        if outcome == "processes":
            return Fault(f"It started more than {launcher.MAX_PROCESSES} processes.", verdict=Verdict.RE)
        if code < 0:
            return Fault(f"It was killed by signal {-code} ({signal.strsignal(-code)}).", verdict=Verdict.RE)
        if not code:
            return None
        thrown = "".join(
            f", after {error[:200]} {place[:200]}".rstrip(" .") for error, place in _ERROR.findall(errors)[-1:]
        )
        return Fault(f"It ended with exit status {code}{thrown}.", verdict=Verdict.RE)


def _dismiss(pipe: int) -> None:
    """Closing the pipe is not enough, since a forked process may hold it too."""
    with suppress(BrokenPipeError):
        os.write(pipe, b"0")


def _remove(resources: dict[int, ExitStack], folder: "tempfile.TemporaryDirectory[str]", owner: int) -> None:
    if os.getpid() == owner:
        resources.pop(owner, ExitStack()).close()
        folder.cleanup()
