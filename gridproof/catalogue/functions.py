"""A problem with no file: a `read` function, and an oracle."""

import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridproof.catalogue.files.loader import problem_of
from gridproof.core.errors import InputError
from gridproof.core.problem import Problem
from gridproof.running.user_code import GivenCode


def problem_of_functions(read: Callable[..., object], oracle: object) -> Problem[Any]:
    """`oracle` is a function of what `read` returns, or a program's path."""
    if callable(oracle):
        names: dict[str, object] = {"brute": oracle}
    elif isinstance(oracle, str | os.PathLike):
        if not os.path.isfile(oracle):
            raise InputError(f"cannot read the oracle {os.fspath(oracle)}: no such file")
        names = {"REFERENCE": Path(oracle).absolute()}
    else:
        raise InputError("with a read function, give oracle=: a function of a test's values, or a program's path")
    return problem_of(GivenCode(source_file(read), {"read": read, **names}))


def source_file(defined: Any) -> str:
    """Where a function or class was written."""
    try:
        return inspect.getfile(defined)
    except (TypeError, OSError):
        return "the given code"
