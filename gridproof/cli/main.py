"""Run one command, and turn whatever goes wrong into a message and an exit status."""

import gc
import os
import sys
import time
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING

from gridproof.core import status

if TYPE_CHECKING:
    from gridproof.tasks.request import Request

# A judge runs these once for each test. So they print for themselves, without the cost of importing Rich.
_QUICK_COMMANDS = ("solve", "check", "validate")
_TASKS = {
    "crosscheck": "crosscheck",
    "problems": "problems",
    "init": "init",
    "vet": "vet.task",
    "hunt": "hunt.task",
    "explain": "explain.task",
    "prove": "prove.task",
    "gen": "gen.task",
    "package": "package.task",
    "grade": "grade.task",
}
_ECHO_SECONDS = 0.3  # Ctrl-C reaches the command both directly and through its supervisor.


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. Without `arguments`, it takes the process's, under a supervisor.

    The rest of gridproof is imported inside the `try`, so that an early Ctrl-C is as quiet as a late one.
    """
    try:
        _prepare_streams()
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("gridproof: interrupted", file=sys.stderr)
        return status.INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again at exit.
        if isinstance(error, BrokenPipeError):
            return status.OUTPUT_CLOSED
        return _complain(f"cannot write the output: {error.strerror}", status.UNDECIDED)


def _prepare_streams() -> None:
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:  # It was closed, and the next file to be opened would take its place.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "w" if number else "r"))
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")


def _run(arguments: Sequence[str] | None) -> int:
    from gridproof.cli.parser import parse
    from gridproof.core.errors import Disagreement, GridproofError, InputError, Undecided
    from gridproof.core.interrupts import STOP_SIGNALS, interrupt_on
    from gridproof.problems.index import WITH_PROOFS

    request = parse(sys.argv[1:] if arguments is None else arguments)
    starting = time.process_time() if arguments is None else 0  # What Python and the imports have taken so far.
    request = request._replace(started=time.monotonic() - starting)
    interrupt_on(*STOP_SIGNALS, echo_seconds=_ECHO_SECONDS)
    # Solving a built-in problem runs no user's code, and a fork would add a fifth to its time.
    if arguments is None and not (request.command == "solve" and request.problem in WITH_PROOFS):
        from gridproof.cli.supervisor import fork_under_supervision

        fork_under_supervision()
    try:
        if request.no_sandbox:
            from gridproof.running import sandbox

            with sandbox.wanted(False):
                return _dispatch(request)
        return _dispatch(request)
    except BrokenPipeError:
        raise
    except InputError as error:
        return _complain(str(error), status.BAD_INPUT)
    except Undecided as error:
        return _complain(f"undecided: {error}", status.UNDECIDED)
    except Disagreement as error:
        return _complain(str(error), status.UNDECIDED)
    except GridproofError as error:
        return _complain(f"our own fault: {error}", status.UNDECIDED)
    except ModuleNotFoundError as error:
        return _complain(f"{error}; install the dependencies with `pip install -e .`", status.UNDECIDED)
    except OSError as error:
        return _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error), status.BAD_INPUT)
    except Exception:
        import traceback

        # Python's own status, 1, would read as a verdict on the user's solution.
        return _complain(f"our own fault:\n{traceback.format_exc()}", status.UNDECIDED)


def _dispatch(request: "Request") -> int:
    """Import the one command that is asked for, and run it."""
    if request.command in _QUICK_COMMANDS:
        return int(_imported(f"cli.{request.command}").run(request))
    from contextlib import ExitStack, closing

    from gridproof.cli.terminal import Terminal

    with ExitStack() as stack:
        if request.command == "hunt":
            stack.enter_context(_imported("tasks.hunt.head_start").head_start(request))
        task = _imported(f"tasks.{_TASKS[request.command]}")
        terminal = stack.enter_context(closing(Terminal(as_json=request.json)))
        return int(task.run(request._replace(invocation=_invocation(request.command)), terminal))


def _imported(name: str) -> ModuleType:
    """Import one of our modules. Imports make no garbage, and looking for some would add a fifth to their time."""
    from importlib import import_module

    gc.disable()
    try:
        return import_module(f"gridproof.{name}")
    finally:
        gc.freeze()
        gc.enable()


def _invocation(command: str) -> list[str]:
    """Return the words with which the user started this command, since `gridproof` may not be on their PATH."""
    import shutil

    program = sys.argv[0]
    if os.path.basename(program) == "gridproof":
        return ["gridproof" if shutil.which("gridproof") == program else program, command]
    if os.path.basename(program) == f"{command}.py":
        return [sys.orig_argv[0], program]
    return [sys.executable, "-m", "gridproof", command]


def _complain(message: str, code: int) -> int:
    from gridproof.core.words import printable

    line = f"gridproof: {printable(message)}"
    if sys.stderr.isatty():
        from gridproof.cli.wrapping import wrapped

        line = wrapped(line, os.get_terminal_size(sys.stderr.fileno()).columns or 80)
    print(line, file=sys.stderr)
    return code
