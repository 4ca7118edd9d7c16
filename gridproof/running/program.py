"""A user's program as a subject: feed it boards, and turn how it ended into a verdict."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from gridproof.core.errors import InputError, InternalError
from gridproof.core.geometry import Board
from gridproof.core.problem import Problem
from gridproof.core.subject import Crash, Reply, Subject
from gridproof.running import launcher
from gridproof.running.languages import Build, Limits

_HARNESS_BOARDS = 1000
_HARNESS_CELLS = 40_000
_STDERR_BYTES = 2**17
# Java, Node and the sanitizers name the error above a long trace, where the tail of standard error misses it.
_ERROR = re.compile(
    r"^(?:Exception in thread \S+ |SUMMARY: )?([\w.$]*(?:Error|Exception|Sanitizer)\b.*)(?:\n[ \t]+(at .*))?", re.M
)
_OUT_OF_MEMORY = ("java.lang.OutOfMemoryError", "MemoryError", "std::bad_alloc", "heap out of memory")


class Program(Subject):
    def __init__(self, problem: Problem, build: Build, limits: Limits, folder: Path) -> None:
        self.problem, self.build, self.limits, self.folder = problem, build, limits, folder
        if build.harnessed:
            self.batch_boards, self.batch_cells = _HARNESS_BOARDS, _HARNESS_CELLS
        else:
            self.batch_boards, self.batch_cells = problem.tests_per_input, problem.cells_per_input
        self._output_bytes = int(limits.output_megabytes * 2**20)
        self._resources = ExitStack()
        self._launcher: subprocess.Popen[bytes] | None = None
        self._streams: list[int] = []

    def run(self, boards: Sequence[Board]) -> list[Reply]:
        process = self._launcher or self._start()
        assert process.stdin and process.stdout
        stdin, stdout, stderr = self._streams
        text = self.problem.write_input(boards).encode()
        os.ftruncate(stdin, os.pwrite(stdin, text, 0))
        os.lseek(stdin, 0, os.SEEK_SET)
        os.write(process.stdin.fileno(), b"?")
        words = os.read(process.stdout.fileno(), 200).decode().split()
        if not words:
            raise InternalError("the process that starts the program has died")
        outcome, code, seconds, megabytes = words[0], int(words[1]), float(words[2]), float(words[3])
        if outcome == "unstartable":
            raise InputError(f"cannot run {self.build.command[0]}: {os.strerror(code)}")

        output_size, error_size = os.lseek(stdout, 0, os.SEEK_END), os.lseek(stderr, 0, os.SEEK_END)
        if max(output_size, error_size) > self._output_bytes:
            outcome = "output"
        tail = min(error_size, _STDERR_BYTES)
        errors = os.pread(stderr, tail, error_size - tail).decode(errors="replace") if tail else ""
        crash = self._crash(outcome, code, errors)
        wanted = min(output_size, 2**20) if crash else output_size
        output = os.pread(stdout, wanted, 0).decode("utf-8-sig", errors="replace")
        for stream, size in ((stdout, output_size), (stderr, error_size)):
            if size:
                os.ftruncate(stream, os.lseek(stream, 0, os.SEEK_SET))
        answers, malformed = self.problem.read_output(output, boards)
        if malformed and not crash:
            answers += [malformed] * (len(boards) - len(answers))
        return [Reply("the program", answers, crash, output, errors, seconds, megabytes)]

    def close(self) -> None:
        self._launcher = None
        self._resources.close()

    def _start(self) -> subprocess.Popen[bytes]:
        keep = self._resources.enter_context
        self._streams = [keep(self._nameless_file()).fileno() for _ in range(3)]
        job = launcher.Job(
            command=self.build.command,
            scratch=str(self.folder.resolve() / f"scratch-{os.getpid()}"),
            streams=self._streams,
            seconds=self.limits.seconds,
            clock_restarts=self.build.harnessed,
            megabytes=self.limits.megabytes + self.build.runtime_megabytes,
            stack_bytes=self.limits.stack_kilobytes * 1024 + self.build.runtime_stack_bytes,
            output_bytes=self._output_bytes,
        )
        self._launcher = keep(
            subprocess.Popen(
                [sys.executable, "-P", launcher.__file__, json.dumps(job)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=self._streams,
                start_new_session=True,
            )
        )
        return self._launcher

    def _nameless_file(self) -> IO[bytes]:
        """In memory where the system can, since a journalled disk adds a fifth to the shortest runs."""
        if sys.platform == "linux":
            return open(os.memfd_create("gridproof"), "r+b")
        return tempfile.TemporaryFile(dir=self.folder)

    def _crash(self, outcome: str, code: int, errors: str) -> Crash | None:
        limits = self.limits
        if outcome == "time":
            return Crash("TLE", f"It ran for more than the time limit of {limits.seconds:g} s.")
        if outcome == "output":
            return Crash("OLE", f"It wrote more than the output limit of {limits.output_megabytes:g} MB.")
        if outcome == "memory" or (code and any(sign in errors for sign in _OUT_OF_MEMORY)):
            return Crash("MLE", f"It needed more than the memory limit of {limits.megabytes:g} MB.")
        if outcome == "processes":
            return Crash("RE", f"It started more than {launcher.MAX_PROCESSES} processes.")
        if code < 0:
            return Crash("RE", f"It was killed by signal {-code} ({signal.strsignal(-code)}).")
        if not code:
            return None
        thrown = "".join(
            f", after {error[:200]} {place[:200]}".rstrip(" .") for error, place in _ERROR.findall(errors)[-1:]
        )
        return Crash("RE", f"It ended with exit status {code}{thrown}.")
