"""Runs `python -m gridproof` for the tests without paying for its imports each time, which take most of a short run.

A server imports the commands once. Each run is a fork of it, with its own folder, environment and standard streams.
"""

import atexit
import gc
import os
import runpy
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path

_STREAMS = ("stdin", "stdout", "stderr")


def fixed_seed():
    """The seed of a search whose test names none. Set TEST_SEED to try the tests on other inputs."""
    return int(os.environ.get("TEST_SEED", "0"))


def run(arguments, stdin, most_tests):
    """Run a command, and return its exit status, its output and its errors."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in _STREAMS]
        paths[0].write_text(stdin, "utf-8")
        try:
            _server().send((arguments, os.getcwd(), dict(os.environ), paths, most_tests))
            status = _server().recv()
        except BaseException:
            _server.cache_clear()  # Or the next run would get this one's status.
            raise
        return status, paths[1].read_text("utf-8"), paths[2].read_text("utf-8")


@cache
def _server():
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno())],
            cwd=Path(__file__).parent.parent,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    atexit.register(process.kill)
    return ours


def _next_request_in_a_fork(requests):
    """The server stays here until the tests end. Only its forks return."""
    with requests:
        while True:
            try:
                request = requests.recv()
            except EOFError:
                sys.exit()
            if not (child := os.fork()):
                return request
            requests.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _serve():
    for task in ("hunt.task", "grade.task", "package.task", "prove.task", "explain.task", "crosscheck"):
        import_module(f"gridproof.tasks.{task}")
    for module in ("main", "parser", "terminal"):
        import_module(f"gridproof.cli.{module}")
    for library in ("z3", "rich.console", "tree_sitter"):
        import_module(library)
    import_module("gridproof.reading.statements.formulas").parse_chain("1 <= n")  # This builds the grammar's tables.
    gc.freeze()
    sys.argv[1:], folder, environment, paths, most_tests = _next_request_in_a_fork(Connection(int(sys.argv[1])))
    verify = import_module("gridproof.search.verify")
    verify.MOST_TESTS, verify.random_seed = most_tests, fixed_seed
    os.chdir(folder)
    sys.path[0] = folder
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate(paths):
        with path.open("w" if number else "r") as stream:
            os.dup2(stream.fileno(), number)
    try:
        runpy.run_module("gridproof", run_name="__main__", alter_sys=True)
    except SystemExit as ending:  # Taking down so many modules would cost more than a short command does.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(ending.code or 0)


if __name__ == "__main__":
    _serve()
