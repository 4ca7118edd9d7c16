"""A running program as one side of a dialogue: its standard streams are pipes, and we hold the other ends."""

import os
import select
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.core.files import decoded
from gridproof.core.verdicts import Fault, Verdict
from gridproof.running.endings import Run, crash_of
from gridproof.running.folders import WorkingFolder
from gridproof.running.jobs import wall_seconds
from gridproof.running.launcher_client import Build, Ending, Launcher, fill, nameless_file
from gridproof.running.limits import RunLimits

_LOOK_SECONDS = 0.25  # While both sides are silent, their processes are looked at this often.
_TELLS_SLEEP = sys.platform != "darwin"  # On macOS, psutil calls every process running, so CPU time alone must show it.
_IDLE_LOOKS = 4 if _TELLS_SLEEP else 8  # If they are idle so many times in a row, it is a deadlock.
_PARTING_SECONDS = 2  # In this time, a program that was waiting for input ends once there is no more.
_IDLE_CPU_SECONDS = 0.025  # Less than this between two looks is idle. A virtual machine is never quite still.
_KEPT_BYTES = 2**16  # So much is kept at each end of a transcript.
_STDERR_BYTES = 2**17
_DEADLOCK = Fault(
    "It waits for input while the interactor waits for its output, most likely for lack of a flush.",
    verdict=Verdict.TLE,
    is_deadlock=True,
    hint="End each message with a newline, and flush: fflush(stdout), cout << endl, print(..., flush=True). "
    "If it does both, then it reads more than the interactor has sent.",
)


class Deadlock(BaseException):
    """Both sides wait to read. It is not an Exception, so that a user's interactor does not catch it."""


class Transcript:
    """Who said what, as in a Kattis `.interaction` file. The middle of a very long one is lost."""

    def __init__(self) -> None:
        self._head, self._tail = bytearray(), bytearray()
        self._last_mark = b""
        self._is_at_line_start = True

    def add(self, mark: bytes, said: bytes) -> None:
        """Add what one side said. Each of its lines begins with that side's `mark`."""
        if self._is_at_line_start:
            marked = mark
        elif mark == self._last_mark:
            marked = b""
        else:
            marked = b"\n" + mark
        marked += said.removesuffix(b"\n").replace(b"\n", b"\n" + mark)
        self._last_mark = mark
        self._is_at_line_start = said.endswith(b"\n")
        if self._is_at_line_start:
            marked += b"\n"
        if len(self._head) < _KEPT_BYTES:
            self._head += marked
        else:
            self._tail += marked
            del self._tail[:-_KEPT_BYTES]

    @property
    def text(self) -> str:
        return decoded(self._head + self._tail)

    def shortened(self, lines_at_each_end: int = 14, width: int = 60) -> str:
        lines = self.text.splitlines()
        if len(lines) > 2 * lines_at_each_end + 1:
            lines[lines_at_each_end:-lines_at_each_end] = ["…"]
        return "".join([f"{line[:width]} …\n" if len(line) > width else f"{line}\n" for line in lines])


class Talker:
    """A program in a dialogue. One launcher serves run after run, and lasts until `resources` is closed.

    Standard input is a named pipe, because that can be closed, to give an end of file, and then opened again.
    """

    def __init__(self, build: Build, limits: RunLimits, folder: Path, resources: ExitStack) -> None:
        self._build, self._limits = build, limits
        self.working_folder = WorkingFolder(folder / f"talking-{os.getpid()}")
        self._fifo = folder / f"input-{os.getpid()}"
        os.mkfifo(self._fifo)
        resources.callback(self._fifo.unlink, missing_ok=True)
        self._unread, stdin = (os.open(self._fifo, os.O_RDONLY | os.O_NONBLOCK) for _ in range(2))
        self._output, stdout = os.pipe()
        for stream in (self._unread, stdin, self._output, stdout):
            resources.callback(os.close, stream)
        os.set_blocking(stdin, True)
        os.set_blocking(self._output, False)
        self._input: int | None = None
        resources.callback(self._close_input)
        self._errors = nameless_file(folder, resources)
        job = build.job(limits, self.working_folder.path, [stdin, stdout, self._errors])
        # On a busy machine even a short dialogue outlasts the usual poll, which costs more than the dialogue does.
        self._launcher = Launcher(job._replace(poll_seconds=0.1), resources)

    def start(self, seconds: float, arguments: Sequence[str] = ()) -> None:
        for stream in (self._unread, self._output):  # What the last run left.
            while _read(stream):
                pass
        fill(self._errors, b"")
        self._input = os.open(self._fifo, os.O_WRONLY | os.O_NONBLOCK)
        self._seconds = seconds
        self._unsent, self._received = bytearray(), bytearray()
        self._ending: Ending | None = None
        self._is_input_over = False
        self.transcript = Transcript()
        self._bytes = self.lines = 0  # How much it has written.
        self.has_fallen_silent = False  # It has ended, and the other side has been told so.
        self.has_last_word = False  # It has written something since it was last sent anything.
        self._unanswered_since: float | None = time.monotonic()
        self._unanswered_seconds = 0.0
        self._launcher.start(seconds, arguments)

    @property
    def was_kept_waiting(self) -> bool:
        """Whether it was stopped for waiting too long, and spent most of that time waiting for the other side."""
        if not (self._ending and self._ending.outcome == "waiting"):
            return False
        return self._unanswered_seconds > wall_seconds(self._seconds) / 2

    def send(self, message: bytes) -> None:
        if message:
            self.transcript.add(b"<", message)
            self.has_last_word = False
            self._count_wait()
            self._unsent += message
            self._write()

    def receive(self) -> bytes:
        """Return what it writes next, or nothing once it has ended. Raises Deadlock."""
        while not (self._received or self._ending):
            _wait([self])
        return self._taken()

    def relay(self, judge: "Talker") -> None:
        """Pass on what each says to the other, until the judge ends. Raises Deadlock."""
        while not judge._ending:
            _wait([judge] if self._ending else [judge, self])
            self.send(judge._taken())
            while not judge._ending and (said := self._taken()):
                judge.send(said)
            if self.has_fallen_silent:
                judge.end_input()
        self._count_wait()

    def last_words(self) -> bytes | None:
        """Give it an end of file, and return what it then writes. None if it does not soon end."""
        self.end_input()
        deadline = time.monotonic() + _PARTING_SECONDS
        while not self._ending and (left := deadline - time.monotonic()) > 0:
            self._advance(select.select([self._output, self._launcher.replies], [], [], left)[0])
        return bytes(self._received) if self._ending else None

    def finish(self) -> Run:
        """Give it an end of file, and let it end."""
        self.end_input()
        while not self._ending:
            _wait([self], may_idle=True)
            self._received.clear()
        return self.stop()

    def stop(self, is_deadlocked: bool = False) -> Run:
        """End it now, which does not count as a crash, and return its run."""
        if not self._ending:
            self._launcher.stop()
        ending = self._ending = self._ending or self._launcher.wait()
        self._close_input()
        if ending.outcome == "unstartable":
            raise InputError(f"cannot run {self._build.command[0]}: {os.strerror(ending.code)}")
        if self._bytes > self._limits.output_bytes:
            ending = ending._replace(outcome="output")
        size = os.lseek(self._errors, 0, os.SEEK_END)
        errors = decoded(os.pread(self._errors, _STDERR_BYTES, max(size - _STDERR_BYTES, 0)))
        crash = _DEADLOCK if is_deadlocked else crash_of(ending, errors, self._build, self._limits, self._seconds)
        return Run(ending.code, crash, self.transcript.shortened(), errors, ending.seconds, ending.megabytes)

    def _taken(self) -> bytes:
        """Return what it has written since this was last called, and add that to the transcript."""
        said = bytes(self._received)
        self._received = bytearray()
        if said:
            self.transcript.add(b">", said)
            self.lines += said.count(b"\n")
            self.has_last_word = True
            self._unanswered_since = self._unanswered_since or time.monotonic()
        elif self._ending:
            self.has_fallen_silent = True
        return said

    def _count_wait(self) -> None:
        """Add the time since it spoke, or started, to that for which it has gone unanswered."""
        if self._unanswered_since is not None:
            self._unanswered_seconds += time.monotonic() - self._unanswered_since
        self._unanswered_since = None

    def end_input(self) -> None:
        """Give it an end of file, after all that it has been sent."""
        self._is_input_over = True
        self._write()

    def _write(self) -> None:
        """Write as much of its input as the pipe takes. Waiting for room could block both sides."""
        if self._unsent and self._input is not None:
            with suppress(BlockingIOError):
                del self._unsent[: os.write(self._input, self._unsent)]
        if self._is_input_over and not self._unsent:
            self._close_input()

    def _close_input(self) -> None:
        if self._input is not None:
            os.close(self._input)
            self._input = None

    def _advance(self, ready: Sequence[int]) -> None:
        """Write and read what can be without waiting, and note whether it has ended."""
        self._write()
        if self._launcher.replies in ready:
            self._ending = self._launcher.wait()
        while said := _read(self._output):
            self._received += said
            self._bytes += len(said)
            if not self._ending:
                break
        if self._bytes > self._limits.output_bytes and not self._ending:
            self._launcher.stop()
            self._ending = self._launcher.wait()


def _read(stream: int) -> bytes:
    try:
        return os.read(stream, 2**16)
    except BlockingIOError:
        return b""


def _wait(talkers: Sequence[Talker], may_idle: bool = False) -> None:
    """Wait until one of them reads, writes or ends. Their launchers' limits ensure that one does."""
    readable = [stream for each in talkers for stream in (each._output, each._launcher.replies)]
    writable = [each._input for each in talkers if each._unsent and each._input is not None]
    idle_looks = 0
    used = 0.0
    while not any(ready := select.select(readable, writable, [], _LOOK_SECONDS)):
        before = used
        used, is_asleep = _activity(talkers)
        idle_looks = idle_looks + 1 if is_asleep and used - before < _IDLE_CPU_SECONDS else 0
        if idle_looks >= _IDLE_LOOKS and not may_idle and not any(each._is_input_over for each in talkers):
            raise Deadlock
    for each in talkers:
        each._advance(ready[0])


def _activity(talkers: Sequence[Talker]) -> tuple[float, bool]:
    """Return their CPU time, and whether all sleep. On a busy machine, one may use none and yet be ready to run."""
    import psutil

    try:
        processes = [child for each in talkers for child in psutil.Process(each._launcher.pid).children(recursive=True)]
        used = sum(sum(process.cpu_times()[:2]) for process in processes)
        is_asleep = not _TELLS_SLEEP or all(process.status() == psutil.STATUS_SLEEPING for process in processes)
    except psutil.Error:
        return 0, False
    return used, len(processes) >= len(talkers) and is_asleep
