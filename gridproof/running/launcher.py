"""A small process that starts a program again and again, under limits, and leaves nothing of it alive.

It is a process of its own for two reasons. A child's peak memory starts from that of its parent, and gridproof's is
large. And however gridproof ends, this process sees its pipe close and cleans up.

A request on standard input is a limit in seconds and any more arguments, with zero bytes between them. DISMISSAL
ends the launcher, and STOP only the run.
The reply is a line: outcome, exit code, seconds of CPU time, megabytes, and bytes of stack.
"""

import ctypes
import fcntl
import operator
import os
import resource
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from gridproof.running import descendants
from gridproof.running.confinement import Access, confine_this_thread
from gridproof.running.jobs import DISMISSAL, STOP, Job, wall_seconds

_MB = 2**20
_PR_SET_CHILD_SUBREAPER, _PR_SET_DUMPABLE = 36, 4


class _ConfinedThread:
    """A thread inside the sandbox. What it starts is inside too, while the launcher itself stays outside.

    Confining each new process would need a fork of this one, which takes as long as a small run.
    """

    def __init__(self, access: Access) -> None:
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._results: SimpleQueue[Any] = SimpleQueue()
        threading.stack_size(_MB)  # It would otherwise count against a limit on address space.
        threading.Thread(target=self._serve, daemon=True).start()
        self.call(partial(confine_this_thread, access))

    def call(self, function: Callable[[], Any]) -> Any:
        """Call a function in the thread, and return or raise what it does."""
        self._calls.put(function)
        result = self._results.get()
        if isinstance(result, Exception):
            raise result
        return result

    def _serve(self) -> None:
        while True:
            function = self._calls.get()
            try:
                self._results.put(function())
            except Exception as error:
                self._results.put(error)


def serve(job: Job) -> None:
    """Set the limits, and then run the program once for each request."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # Orphans come to us, not to init.
        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)  # The program cannot open our pipes through /proc.
    run_confined = _ConfinedThread(job.access).call if job.access else operator.call
    stack_bytes = _limit(resource.RLIMIT_STACK, job.stack_bytes)
    if job.limits_address_space:
        with suppress(ValueError, OSError):  # With a finite limit, each thread reserves a stack that large.
            resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        # The limit is inherited, so it must leave this process room to work.
        _limit(resource.RLIMIT_AS, max(int(job.megabytes * _MB), descendants.own_address_space() + 8 * _MB))
    _limit(resource.RLIMIT_FSIZE, job.output_bytes + 1)
    _limit(resource.RLIMIT_CORE, 0)
    # The streams are moved to higher descriptors, so that handing one over to the program overwrites no other.
    streams = [fcntl.fcntl(stream, fcntl.F_DUPFD_CLOEXEC, len(job.streams)) for stream in job.streams]
    for stream in job.streams:
        os.close(stream)
    job = job._replace(streams=streams)
    child_ended, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    environment = {os.fsencode(name): os.fsencode(value) for name, value in job.environment.items()}
    redirections = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
    while (request := os.read(0, 65536)) and not request.endswith(DISMISSAL):
        if not (request := request.removeprefix(STOP)):  # The STOP came just after its run had ended.
            continue
        if request.endswith(STOP):  # The STOP came before its run could start.
            os.write(1, f"stopped 0 0 0 {stack_bytes}\n".encode())
            continue
        limit, *arguments = request.decode().split("\0")
        os.chdir(job.folder)
        spawn = partial(
            os.posix_spawn,
            job.command[0],
            [*job.command, *arguments],
            environment,
            file_actions=redirections,
            setpgroup=0,
            setsigdef=(signal.SIGINT, signal.SIGTERM, signal.SIGPIPE, signal.SIGXFSZ),
        )
        try:
            pid = run_confined(spawn)
        except OSError as error:
            os.write(1, f"unstartable {error.errno} 0 0 0\n".encode())
            continue
        try:
            outcome, code, seconds, megabytes = _watch(job, float(limit), pid, child_ended)
        finally:
            _kill_all(pid)
        if outcome == "ended" and code != -signal.SIGSEGV and megabytes > job.megabytes:
            outcome = "memory" if megabytes > descendants.own_megabytes() + 2 else outcome
        os.write(1, f"{outcome} {code} {seconds} {megabytes} {stack_bytes}\n".encode())


def _limit(kind: int, value: int) -> int:
    """Set a resource limit as near to `value` as the system allows, and return what it granted."""
    hard = resource.getrlimit(kind)[1]
    with suppress(ValueError, OSError):  # macOS may refuse even what its hard limit allows.
        resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))
    granted = resource.getrlimit(kind)[0]
    return value if granted == resource.RLIM_INFINITY else granted


def _watch(job: Job, limit: float, pid: int, child_ended: int) -> tuple[str, int, float, float]:
    """Wait until the program ends or breaks a limit. Return the outcome, its exit code, seconds and megabytes."""
    since = time.perf_counter()
    next_poll = since + job.poll_seconds
    written = 0  # Bytes of output.
    peak = 0.0  # Megabytes.
    seconds = 0.0  # CPU time in all.
    forgiven = 0.0  # CPU time before the clock last restarted.
    while True:
        ready = select.select([0, child_ended], [], [], max(next_poll - time.perf_counter(), 0))[0]
        if 0 in ready:
            if os.read(0, 65536) == STOP:
                return "stopped", 0, seconds, peak
            sys.exit()  # gridproof has gone, or wants no more runs.
        if ready:
            os.read(child_ended, 4096)
        ended, status, usage = os.wait4(pid, os.WNOHANG)
        now = time.perf_counter()
        processes = 0
        if ended:
            seconds = max(seconds, usage.ru_utime + usage.ru_stime)
            peak = max(peak, usage.ru_maxrss / (_MB if sys.platform == "darwin" else 1024))
        elif now >= next_poll:
            used = descendants.usage()
            processes, seconds, peak = used.processes, max(seconds, used.seconds), max(peak, used.megabytes)
            next_poll = time.perf_counter() + job.poll_seconds
        if job.clock_restarts and (size := os.fstat(job.streams[1]).st_size) != written:
            written = size
            since = now
            forgiven = seconds
        if seconds - forgiven > limit:
            return "time", 0, seconds, peak
        if ended:
            return "ended", os.waitstatus_to_exitcode(status), seconds, peak
        if now - since > wall_seconds(limit):
            return "waiting", 0, seconds, peak
        if processes > job.processes:
            return "processes", 0, seconds, peak
        # The slack lets a stack that is as large as the memory limit overflow first.
        if peak > job.megabytes * 1.1 + 16:
            return "memory", 0, seconds, peak
        if any(os.fstat(stream).st_size > job.output_bytes for stream in job.streams[1:]):
            return "output", 0, seconds, peak


def _kill_all(group: int) -> None:
    """Kill the program's process group, and then any process that has left it."""
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                descendants.kill_all()
