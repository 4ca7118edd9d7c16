"""A problem file as a loaded module. Its code runs under a time limit, and a mistake is reported with its line."""

import ast
import io
import os
import site
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from itertools import count
from types import ModuleType
from typing import Any

from gridproof.core.clock import OutOfTime, Overtime, TimeLimit
from gridproof.core.errors import GridproofError, InputError, TooSlow

REQUIRED = object()
LOADING_SECONDS = 20
CALL_SECONDS = 10

_module_numbers = count(1)

_OUR_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_OUR_PACKAGES = ("gridproof", "fast", "csp")


class UserCode:
    def __init__(self, path: str, text: str) -> None:
        self.path, self._text = path, text
        self.folder = os.path.dirname(os.path.abspath(path))
        module = ModuleType(f"gridproof_problem_{next(_module_numbers)}")
        module.__file__ = os.path.abspath(path)
        sys.modules[module.__name__] = module  # Dataclasses and pickle look it up.
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO())
        try:
            with self.running("", LOADING_SECONDS):
                exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        finally:
            sys.stdin = stdin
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

    def unused_names(self) -> dict[str, int]:
        """The file's own variables that it never reads, each with a line that sets it."""
        names = [node for node in ast.walk(ast.parse(self._text)) if isinstance(node, ast.Name)]
        read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        return {node.id: node.lineno for node in names if node.id in self.names and node.id not in read}

    def line_of(self, name: str) -> int | None:
        """The first line that defines one of the file's own functions or variables."""
        for statement in ast.parse(self._text).body if name else ():
            if isinstance(statement, ast.FunctionDef) and statement.name == name:
                return statement.lineno
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                variables = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
                if any(node.id == name and isinstance(node.ctx, ast.Store) for node in variables):
                    return statement.lineno
        return None

    def error(self, message: str, line: int | None) -> InputError:
        return InputError(f"{self.path}, line {line}: {message}" if line else f"{self.path}: {message}")

    @contextmanager
    def running(self, name: str, seconds: float = CALL_SECONDS, may_be_slow: bool = False) -> Iterator[None]:
        """Guard a block that calls the file's `name`. With `may_be_slow`, reaching a limit raises TooSlow."""
        _FINDER.switch_to(self.folder)
        before = sys.stdout, _FINDER.searching
        sys.stdout, _FINDER.searching = sys.stderr, True  # Its debugging prints must not mix with results.
        try:
            with TimeLimit(seconds):
                yield
        except GridproofError:
            raise
        except Overtime as overtime:
            overtime.place = overtime.place or self._place(overtime, name)
            raise
        except OutOfTime as error:
            message = f"{self._place(error, name)}: {name or 'the file'} did not finish within {seconds:g} s"
            raise (TooSlow if may_be_slow else InputError)(message) from None
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == self.path:
                raise self.error(f"SyntaxError: {error.msg}", error.lineno) from None
            too_large = may_be_slow and isinstance(error, RecursionError | MemoryError)
            message = f"{self._place(error, name)}: {type(error).__name__}: {error}"
            raise (TooSlow if too_large else InputError)(message) from None
        finally:
            sys.stdout, _FINDER.searching = before

    def _place(self, error: BaseException, name: str) -> str:
        """The last line that the error passed through, in the file or in a module beside it."""
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            path = frame.f_code.co_filename
            if path == self.path:
                return f"{path}, line {line}"
            if os.path.dirname(path) == self.folder:
                return f"{os.path.join(os.path.dirname(self.path), os.path.basename(path))}, line {line}"
        return f"{self.path}, line {line}" if (line := self.line_of(name) or 0) else self.path


class GivenCode(UserCode):
    """What a problem file would define, given in a call instead. `path` is where its errors are looked for."""

    def __init__(self, path: str, names: Mapping[str, object]) -> None:
        self.path, self._text, self.names = path, "", dict(names)
        self.folder = os.devnull  # Its imports are already done, and have no folder to prefer.


class _Finder:
    """Imports the modules beside a problem file. Two folders may each have a `helper.py`, and each gets its own."""

    folder = ""
    searching = False

    def __init__(self) -> None:
        self._loaded: dict[str, dict[str, ModuleType]] = {}  # By folder, while another is in use.

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return _beside(self.folder, name) if self.searching and path is None else None

    def switch_to(self, folder: str) -> None:
        if folder == self.folder:
            return
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        self._loaded[self.folder] = _unload(self.folder, own=True) if self.folder else {}
        _unload(folder, own=False)
        sys.modules.update(self._loaded.pop(folder, {}))
        self.folder = folder


def _beside(folder: str, name: str) -> ModuleSpec | None:
    if name in sys.stdlib_module_names or name in _OUR_PACKAGES or name == "__main__":
        return None
    if folder.startswith(_OUR_FOLDER):  # A built-in problem's file must not displace a user's own `regions.py`.
        return None
    spec = PathFinder.find_spec(name, [folder])
    if spec and not spec.loader and PathFinder.find_spec(name):  # A plain folder yields to any other module.
        return None
    return spec if spec and not PathFinder.find_spec(name, site.getsitepackages()) else None


def _unload(folder: str, own: bool) -> dict[str, ModuleType]:
    """Take out the modules named like the folder's files: those that came from it, or else their namesakes."""
    stems = {entry.removesuffix(".py") for entry in os.listdir(folder)} if os.path.isdir(folder) else set()
    taken = set()
    for name in stems & sys.modules.keys():
        if spec := _beside(folder, name):
            origin = getattr(sys.modules[name], "__file__", None)
            if (origin == spec.origin or os.path.realpath(origin or "") == os.path.realpath(spec.origin or "")) == own:
                taken.add(name)
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in taken}


_FINDER = _Finder()
