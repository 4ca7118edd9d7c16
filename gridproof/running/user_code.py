"""Load a problem file, and report any mistake in it with its line."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import ModuleType
from typing import Any

from gridproof.core.errors import GridproofError, InputError
from gridproof.inputs.boards.reading import read_text

REQUIRED = object()


class ProblemFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self._text = read_text(path)
        module = sys.modules["gridproof_problem"] = ModuleType("gridproof_problem")  # Dataclasses look it up.
        module.__file__ = path
        sys.path.append(os.path.dirname(os.path.abspath(path)))  # For helper modules beside it.
        with self.blamed():
            exec(compile(self._text, path, "exec", dont_inherit=True), vars(module))
        self.names = vars(module)

    def get(self, name: str, wanted: str, is_right: Callable[[Any], object], default: Any = REQUIRED) -> Any:
        if name not in self.names:
            if name.isupper() and (slip := name.replace("_", "")) in self.names:
                raise self.error(f"{slip} is not used; did you mean {name}?", self.line_of(slip))
            if default is REQUIRED:
                raise InputError(f"{self.path} does not define {name}, which must be {wanted}")
            return default
        if not is_right(self.names[name]):
            raise self.error(f"{name} must be {wanted}", self.line_of(name))
        return self.names[name]

    def line_of(self, name: str) -> int | None:
        match = re.search(rf"^(?:def +)?{name}\b", self._text, re.MULTILINE)
        return self._text.count("\n", 0, match.start()) + 1 if match else None

    def error(self, message: str, line: int | None) -> InputError:
        return InputError(f"{self.path}, line {line}: {message}" if line else f"{self.path}: {message}")

    @contextmanager
    def blamed(self, function: str = "", circumstances: str = "") -> Iterator[None]:
        """Put an exception down to the last line of the file that it passed through."""
        try:
            with redirect_stdout(sys.stderr):  # Its debugging prints must not mix with results.
                yield
        except GridproofError:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == self.path:
                raise self.error(f"SyntaxError: {error.msg}", error.lineno) from None
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.path]
            line = lines[-1] if lines else self.line_of(function) if function else None
            raise self.error(f"{type(error).__name__}: {error}{circumstances}", line) from None
