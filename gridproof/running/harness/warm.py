"""Usage: warm.py LINES ARGUMENT..., with the arguments of run_python.py. running/warm.py has the protocol.

LINES is a file with a byte for each line of the program. A statement sets its byte when it is reached.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import contextvars
import gc
import mmap
import os
import resource
import struct
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import CodeType

sys.dont_write_bytecode = True
Program = __import__("run_python").Program
leftovers = __import__("leftovers")

INPUTS, REPLIES, GO, DONE = 3, 4, 5, 6
UNREACHED, REACHED = 1, 2


def with_probes(source: bytes, path: str, lines: mmap.mmap) -> CodeType:
    """Only statements that have not been reached get a probe, so tracing soon costs nothing."""
    tree = ast.parse(source, path)
    for node in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list):
                block[:] = [each for statement in block for each in (*probe(statement, lines), statement)]
    return compile(tree, path, "exec", dont_inherit=True)


def probe(statement: ast.stmt, lines: mmap.mmap) -> list[ast.stmt]:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    if is_text or getattr(statement, "module", "") == "__future__" or lines[statement.lineno] == REACHED:
        return []
    lines[statement.lineno] = UNREACHED
    return ast.parse(f"__lines__[{statement.lineno}] = {REACHED}").body


def status_of(run: Callable[[CodeType], None], code: CodeType) -> int:
    process, status = os.getpid(), 0
    thread_errors: list[threading.ExceptHookArgs] = []
    threading.excepthook = thread_errors.append
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115
    out = sys.stdout = sys.__stdout__ = open(1, "w", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    try:
        contextvars.Context().run(run, code)  # The precision of `decimal` is kept in the context.
    except SystemExit as leaving:
        status = leaving.code % 256 if isinstance(leaving.code, int) else int(bool(leaving.code))
    except BaseException:
        status = 1
    if os.getpid() != process:
        os._exit(status)
    for thread in threading.enumerate()[1:]:
        if not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, out):
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    vars(sys.modules["__main__"]).clear()  # Closes the files that it left open.
    return status or int(any(error.exc_type is not SystemExit for error in thread_errors))


def status_in_fork(run: Callable[[CodeType], None], code: CodeType) -> int:
    if not (child := os.fork()):
        try:
            os._exit(status_of(run, code))
        finally:
            os._exit(1)
    ending = os.waitpid(child, 0)[1]
    return os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else 1


def cpu_seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def serve(lines: mmap.mmap, arguments: list[str]) -> None:
    program, stdin, stdout = Program(arguments), os.dup(0), os.dup(1)
    vars(builtins)["__lines__"] = lines
    imports, traced = leftovers.Imports(program.source, program.home), b""
    for name in sorted(imports.libraries):
        with suppress(Exception):  # The program will find that out for itself.
            import_module(name)
    # The program's own modules are run anew each time, but need compiling only once.
    SourceFileLoader.get_code = lru_cache(None)(SourceFileLoader.get_code)  # type: ignore[method-assign]
    # A LeetCode submission has many modules in scope, and answers many tests for the cost of one fork.
    snapshot = leftovers.Snapshot(imports) if imports.are_undoable and not program.call else None
    getattr(gc, "freeze", gc.collect)()
    os.write(DONE, b".")
    while os.read(GO, 1):
        if traced != lines[:]:
            code, traced = with_probes(program.source, program.path, lines), lines[:]
        inputs, at, status = os.pread(INPUTS, os.fstat(INPUTS).st_size, 0), 0, 0
        while at < len(inputs) and not status:
            [length] = struct.unpack_from(">i", inputs, at)
            os.ftruncate(stdin, os.pwrite(stdin, inputs[at + 4 : at + 4 + length], 0))
            os.ftruncate(stdout, 0)
            at += 4 + length
            for number, stream in enumerate((stdin, stdout)):
                os.lseek(stream, 0, os.SEEK_SET)
                os.dup2(stream, number)
            started = cpu_seconds()
            if snapshot:
                status = status_of(program.run, code)
                snapshot.restore()
            else:
                status = status_in_fork(program.run, code)
            microseconds = int((cpu_seconds() - started) * 1e6)
            output = os.pread(stdout, os.fstat(stdout).st_size, 0)
            os.write(REPLIES, struct.pack(">iii", status, microseconds, len(output)) + output)
        os.write(DONE, b".")


if __name__ == "__main__":
    server_module = sys.modules["__main__"]  # Kept alive, since the program takes its name.
    with open(sys.argv[1], "r+b") as lines_file:
        serve(mmap.mmap(lines_file.fileno(), 0), sys.argv[2:])
