"""A small process that starts a program again and again, under limits, and leaves nothing of it alive.

It stands apart from gridproof for two reasons. A child's peak memory counts from that of its parent,
and gridproof's is large. And however gridproof ends, this sees its pipe close and cleans up.

A request on standard input is a limit in seconds, `cold` or `warm`, and any more arguments, with zero bytes
between them. A lone 0 ends it all. The reply is a line: outcome, exit code, seconds, megabytes.

A warm run is of a Python program, in a fork of this interpreter, which saves starting another.
"""

import ctypes
import gc
import importlib
import json
import os
import resource
import select
import shutil
import signal
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

POLL_SECONDS = 0.02
MAX_PROCESSES = 64
_MB = 2**20
_PRELOADED = "bisect collections copy datetime functools heapq itertools math random statistics string typing"
_PR_SET_CHILD_SUBREAPER = 36


class Job(NamedTuple):
    command: list[str]
    scratch: str
    streams: list[int]  # Open files for the program's standard input, output and error.
    clock_restarts: bool  # Whenever the output grows: the limit is for each answer.
    megabytes: float
    stack_bytes: int
    output_bytes: int


def serve(job: Job) -> bool:
    """True in the forked process of a warm run, which is then to run the program."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # Orphans come to us, not to init.
    _limit(resource.RLIMIT_STACK, job.stack_bytes)
    _limit(resource.RLIMIT_FSIZE, job.output_bytes + 1)
    _limit(resource.RLIMIT_CORE, 0)
    child_ended, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    for stream in job.streams:
        os.set_inheritable(stream, False)
    environment = dict(os.environb)
    redirections = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(job.streams)]
    own_megabytes = psutil.Process().memory_info().rss / _MB + 2
    while (request := os.read(0, 65536)) not in (b"", b"0"):
        limit, mode, *arguments = request.decode().split("\0")
        _enter_empty(job.scratch)
        started = time.perf_counter()
        try:
            pid = (
                _forked(job)
                if mode == "warm"
                else os.posix_spawn(
                    job.command[0],
                    [*job.command, *arguments],
                    environment,
                    file_actions=redirections,
                    setpgroup=0,
                    setsigdef=(signal.SIGINT, signal.SIGTERM, signal.SIGPIPE, signal.SIGXFSZ),
                )
            )
        except OSError as error:
            os.write(1, f"unstartable {error.errno} 0 0\n".encode())
            continue
        if pid == 0:
            return True
        try:
            outcome, code, megabytes = _watch(job, float(limit), pid, child_ended)
            seconds = time.perf_counter() - started
        finally:
            _kill_all(pid)
        if outcome == "ended" and code != -signal.SIGSEGV and megabytes > max(job.megabytes, own_megabytes):
            outcome = "memory"
        os.write(1, f"{outcome} {code} {seconds} {megabytes}\n".encode())
    return False


def _forked(job: Job) -> int:
    if not gc.get_freeze_count():
        for name in _PRELOADED.split():
            importlib.import_module(name)
        gc.freeze()  # Or each run would copy these pages when it collects garbage.
    pid = os.fork()
    with suppress(OSError):
        os.setpgid(pid, 0)  # In both processes, since either may be first.
    if pid == 0:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, stream in enumerate(job.streams):
            os.dup2(stream, number)
        os.closerange(3, max(job.streams) + 16)
    return pid


def _run_script(arguments: list[str]) -> None:
    sys.argv = arguments
    with open(arguments[0], "rb") as script:
        code = compile(script.read(), arguments[0], "exec")
    exec(code, {"__name__": "__main__", "__file__": arguments[0]})


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))


def _enter_empty(folder: str) -> None:
    with suppress(OSError):
        if not os.listdir(folder) and os.getcwd() == folder:
            return
    shutil.rmtree(folder, ignore_errors=True)
    os.makedirs(folder, exist_ok=True)
    os.chdir(folder)


def _watch(job: Job, limit: float, pid: int, child_ended: int) -> tuple[str, int, float]:
    since = time.perf_counter()
    next_poll, written, peak = since + POLL_SECONDS, 0, 0.0
    while True:
        ready = select.select([0, child_ended], [], [], max(next_poll - time.perf_counter(), 0))[0]
        if 0 in ready:
            sys.exit()  # gridproof has gone, or wants this run ended.
        if ready:
            os.read(child_ended, 4096)
        ended, status, usage = os.wait4(pid, os.WNOHANG)
        now = time.perf_counter()
        if job.clock_restarts and written != (written := os.fstat(job.streams[1]).st_size):
            since = now
        if ended:
            peak = max(peak, usage.ru_maxrss / (_MB if sys.platform == "darwin" else 1024))
        if now - since > limit:
            return "time", 0, peak
        if ended:
            return "ended", os.waitstatus_to_exitcode(status), peak
        if now >= next_poll:
            processes = psutil.Process().children(recursive=True)
            peak = max(peak, sum(map(_megabytes, processes)))
            if len(processes) > MAX_PROCESSES:
                return "processes", 0, peak
            # The slack lets a stack that is as large as the memory limit overflow first.
            if peak > job.megabytes * 1.1 + 16:
                return "memory", 0, peak
            if any(os.fstat(stream).st_size > job.output_bytes for stream in job.streams[1:]):
                return "output", 0, peak
            next_poll = time.perf_counter() + POLL_SECONDS


def _megabytes(process: psutil.Process) -> float:
    try:
        return float(process.memory_info().rss / _MB)
    except psutil.Error:
        return 0


def _kill_all(group: int) -> None:
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        process.kill()


if __name__ == "__main__":
    given, is_warm_run = Job(*json.loads(sys.argv[1])), False
    with suppress(BrokenPipeError):
        is_warm_run = serve(given)
    if is_warm_run:
        _run_script(given.command[2:])
