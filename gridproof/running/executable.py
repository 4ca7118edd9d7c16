"""A built program: give it text, and learn how it ended."""

import errno
import os
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.core.files import decoded
from gridproof.running.endings import Run, crash_of, short_stack_note
from gridproof.running.folders import WorkingFolder, input_names, output_name
from gridproof.running.launcher_client import Build, Launcher, fill, nameless_file
from gridproof.running.limits import RunLimits
from gridproof.running.talker import Talker
from gridproof.running.warm import Server

_STDERR_BYTES = 2**17
_SEARCHED_BYTES = 2**22  # How much of a program's own text is searched for the names of files.


class _Processes:
    """What one of our processes has started for a program."""

    def __init__(self) -> None:
        self.resources = ExitStack()
        self.streams: list[int] = []
        self.launcher: Launcher | None = None
        self.server: Server | None = None
        self.talker: Talker | None = None
        self.working_folder: WorkingFolder | None = None
        self.shared_folder: WorkingFolder | None = None
        self.with_arguments: Executable | None = None

    def close(self) -> None:
        if self.server:
            self.server.close()
        self.resources.close()


class Executable:
    """A program that is ready to run, from any of our processes. Its folder lasts until `remove` or the end.

    If its first run leaves standard input unread, it is from then on given its input in the files that it names, too.
    """

    def __init__(self, build: Build, limits: RunLimits, folder: "tempfile.TemporaryDirectory[str] | Path") -> None:
        """A `folder` that is given as a plain path belongs to another Executable, and is not removed."""
        self.build, self.limits = build, limits
        self.folder = folder if isinstance(folder, Path) else Path(folder.name).resolve()
        self._processes: dict[int, _Processes] = {}  # By the process that started them.
        self._may_use_files = limits.allows_files and not (build.signature or build.in_users_folder)
        self._knows_input_files = not self._may_use_files
        self._input_names = [limits.files[0]] if limits.files and self._may_use_files else []
        self._writes_files = False
        self.remove = weakref.finalize(self, _remove, self._processes, folder, os.getpid())

    def run(self, text: str, seconds: float | None = None, arguments: Sequence[str] = ()) -> Run:
        """Run it cold, in a new process as on the judge, with this text as its input."""
        own = self._own()
        limit = seconds or self.limits.seconds
        if own.launcher is None or own.working_folder is None:
            own.streams = [nameless_file(self.folder, own.resources) for _ in range(3)]
            own.working_folder = WorkingFolder(self.folder / f"scratch-{os.getpid()}-{id(self)}")
            build = self.build
            if own.shared_folder:
                build = build._replace(writable=[*build.writable, own.shared_folder.path])
            own.launcher = Launcher(build.job(self.limits, own.working_folder.path, own.streams), own.resources)
        stdin, stdout, stderr = own.streams
        working_folder = own.working_folder
        content = text.encode()
        fill(stdin, content)
        working_folder.clear()
        working_folder.offer(self._input_names, content)
        try:
            own.launcher.start(limit, arguments)
            ending = own.launcher.wait()
        except BaseException:
            self.close()  # Otherwise the next run would get this one's reply.
            raise
        if ending.outcome == "unstartable":
            cause = "it has no #! line, so it would fail on every input" if ending.code == errno.ENOEXEC else ""
            raise InputError(f"cannot run {self.build.command[0]}: {cause or os.strerror(ending.code)}")

        output_size, error_size = os.lseek(stdout, 0, os.SEEK_END), os.lseek(stderr, 0, os.SEEK_END)
        written = working_folder.written()
        if max(output_size, error_size, *written.values()) > self.limits.output_bytes:
            ending = ending._replace(outcome="output")
        tail = min(error_size, _STDERR_BYTES)
        errors = decoded(os.pread(stderr, tail, error_size - tail)) if tail else ""
        wanted = output_size if ending.outcome == "ended" else min(output_size, 2**20)
        output = decoded(os.pread(stdout, wanted, 0))
        for stream, size in ((stdout, output_size), (stderr, error_size)):
            if size:
                fill(stream, b"")
        if not self._knows_input_files and text and not arguments:
            self._knows_input_files = True
            left_stdin_unread = os.lseek(stdin, 0, os.SEEK_CUR) == 0
            if left_stdin_unread and (names := input_names(errors + self._own_text(), written)):
                self._input_names = list(dict.fromkeys([*self._input_names, *names]))
                return self.run(text, seconds)
        crash = crash_of(ending, errors, self.build, self.limits, limit)
        note = short_stack_note(ending, self.build, self.limits)
        run = Run(ending.code, crash, output, errors, ending.seconds, ending.megabytes, note)
        return self._with_file_output(run, working_folder, written)

    def shared_folder(self) -> WorkingFolder:
        """Return a folder for files whose paths are given as arguments. Ask for it before the first run."""
        own = self._own()
        own.shared_folder = own.shared_folder or WorkingFolder(self.folder / f"shared-{os.getpid()}-{id(self)}")
        return own.shared_folder

    def warm_with(self, arguments: Sequence[str]) -> "Executable | None":
        """Return the program as one whose warm runs have these arguments and may use the shared folder."""
        if not self.build.warm_command:
            return None
        own = self._own()
        if own.with_arguments is None:
            writable = [*self.build.writable, self.shared_folder().path]
            build = self.build._replace(warm_command=[*self.build.warm_command, *arguments], writable=writable)
            own.with_arguments = Executable(build, self.limits, self.folder)
            own.with_arguments._knows_input_files = True
            own.resources.callback(own.with_arguments.close)
        return own.with_arguments

    def talker(self) -> Talker:
        """Return its side of a dialogue, for cold runs against an interactor."""
        own = self._own()
        own.talker = own.talker or Talker(self.build, self.limits, self.folder, own.resources)
        return own.talker

    def run_warm(self, texts: Sequence[str], seconds: float) -> list[Run]:
        """Run it warm on each text, up to the first that crashes. The results may differ from those of cold runs."""
        if not self._knows_input_files:
            self.run(texts[0], seconds)
        if not (self._input_names or self._writes_files):
            runs, working_folder = self._served(texts, seconds)
            if not working_folder.clear():
                return runs
            self._writes_files = True  # A later run of the batch could have found what an earlier one left.
        runs = []
        for text in texts:
            [run], working_folder = self._served([text], seconds)
            runs.append(self._with_file_output(run, working_folder, working_folder.written()))
            working_folder.clear()
            if run.crash:
                break
        return runs

    def warm_server(self) -> Server:
        """Return this process's warm server. A new one starts in the background."""
        own = self._own()
        own.server = own.server or Server(self.build, self.limits, self.folder)
        return own.server

    def _served(self, texts: Sequence[str], seconds: float) -> tuple[list[Run], WorkingFolder]:
        """Run the texts on the warm server, which is replaced if it ends."""
        own = self._own()
        try:
            server = self.warm_server()
            server.working_folder.offer(self._input_names, texts[0].encode())
            runs = server.run(texts, seconds)
        except BaseException:
            self.close()
            raise
        if server.has_ended:
            own.server = None
            server.close()
        return runs, server.working_folder

    def _with_file_output(self, run: Run, working_folder: WorkingFolder, written: dict[str, int]) -> Run:
        """Return the run with its output taken from a file, if it wrote one and the judge allows that."""
        if not written:
            return run
        stated = self.limits.files[1] if self.limits.files else ""
        name = output_name(written, stated, run.output)
        if not name:
            return run
        if not self._may_use_files:
            hint = f"It wrote to the file {name}, but {self.limits.judge.name} reads standard output."
            return run if run.output.strip() or self.limits.allows_files else run._replace(hint=hint)
        output = decoded((working_folder.path / name).read_bytes())
        note = "" if self.limits.files else f"Its answers were read from the file {name}. Check that the judge does so."
        return run._replace(output=output, note=run.note or note, hint=note)

    def _own_text(self) -> str:
        """Return the start of its source or its executable, in which the name of its input file may stand."""
        with suppress(OSError), open(self.build.source or self.build.command[0], "rb") as file:
            return "\n" + decoded(file.read(_SEARCHED_BYTES))
        return ""

    def close(self) -> None:
        """End what this process has started. It may be run again."""
        self._processes.pop(os.getpid(), _Processes()).close()

    def _own(self) -> _Processes:
        """Return what the calling process has started for it. A forked worker starts its own."""
        pid = os.getpid()
        if pid not in self._processes:
            self._processes[pid] = _Processes()
        return self._processes[pid]


def _remove(processes: dict[int, _Processes], folder: "tempfile.TemporaryDirectory[str] | Path", owner: int) -> None:
    if os.getpid() == owner:
        processes.pop(owner, _Processes()).close()
        if not isinstance(folder, Path):
            folder.cleanup()
