"""Run one command, and turn whatever goes wrong into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from gridproof.cli import status
from gridproof.cli.parser import parse
from gridproof.core.errors import Disagreement, GridproofError, InputError, Undecided
from gridproof.core.interrupts import interrupt_on


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    options = parse(sys.argv[1:] if arguments is None else arguments)
    interrupt_on(signal.SIGINT)
    try:
        code: int = import_module(f"gridproof.cli.{options.command}").run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _complain("interrupted", status.INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again at exit.
        return 141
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
    return code


def _complain(message: str, code: int) -> int:
    from gridproof.core.words import printable

    print(f"gridproof: {printable(message)}", file=sys.stderr)
    return code
