"""A problem file as a loaded module. Its code runs under a time limit, and a mistake is reported with its line."""

import ast
import io
import os
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import PathFinder
from itertools import count
from types import ModuleType
from typing import Any

from gridproof.core.clock import OutOfTime, Overtime, TimeLimit
from gridproof.core.errors import GridproofError, InputError, TooSlow
from gridproof.core.words import error_text

REQUIRED = object()
LOADING_SECONDS = 20
CALL_SECONDS = 10

_AFTER_THE_VALUES = {"brute": "", "fast": "", "rules": ", answer", "cpsat": ", answer, model", "interact": ", talk"}

_module_numbers = count(1)

_OUR_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_OUR_PACKAGES = ("gridproof", "fast", "csp")


class UserCode:
    """A problem file that has been run. `names` holds what it defines."""

    is_draft = False

    def __init__(self, path: str, text: str, is_draft: bool = False) -> None:
        """A draft is not trusted, and may use only plain Python."""
        self.path, self._text, self.is_draft = path, text, is_draft
        self.folder = os.path.dirname(os.path.abspath(path))
        self._import_path = None if is_draft else _import_path(self.folder)
        module = ModuleType(f"gridproof_problem_{next(_module_numbers)}")
        module.__file__ = os.path.abspath(path)
        if is_draft:
            from gridproof.running.plain_python import plain_builtins, require_plain

            require_plain(text, path)
            vars(module)["__builtins__"] = plain_builtins()
        sys.modules[module.__name__] = module  # Dataclasses and pickle look it up.
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO())
        try:
            with self.running("", LOADING_SECONDS):
                exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        finally:
            sys.stdin = stdin
        self.names = vars(module)

    def get(self, name: str, wanted: str, is_right: Callable[[Any], object], default: Any = REQUIRED) -> Any:
        """Return what the file calls `name`. Raises, saying that it must be `wanted`, unless it `is_right`."""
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
        """Return the file's own variables that it never reads, each with a line that sets it."""
        names = [node for node in ast.walk(ast.parse(self._text)) if isinstance(node, ast.Name)]
        read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        return {node.id: node.lineno for node in names if node.id in self.names and node.id not in read}

    def line_of(self, name: str) -> int | None:
        """Return the first line that defines one of the file's own functions or variables."""
        if not name:
            return None
        for statement in ast.parse(self._text).body:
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
        _IMPORTS.switch_to(self.folder)
        stdout, import_path = sys.stdout, sys.path
        sys.stdout = sys.stderr  # Its debugging prints must not mix with results.
        sys.path = self._import_path or import_path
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
            if may_be_slow:
                raise TooSlow(message) from None
            raise InputError(message) from None
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == self.path:
                raise self.error(f"SyntaxError: {error.msg}", error.lineno) from None
            message = f"{self._place(error, name)}: {error_text(error)}{self._usage(error, name)}"
            if may_be_slow and isinstance(error, RecursionError | MemoryError):
                raise TooSlow(message) from None
            raise InputError(message) from None
        finally:
            sys.stdout = stdout
            if self._import_path:  # The file may have set a path of its own, for imports that come later.
                self._import_path, sys.path = sys.path, import_path

    def _usage(self, error: BaseException, name: str) -> str:
        """Say what a function is given, if the error is that it takes something else."""
        is_miscalled = isinstance(error, TypeError) and str(error).startswith(f"{name}() ")
        if is_miscalled and name in _AFTER_THE_VALUES and "read" in self.names:
            return f". It is called as {name}(values...{_AFTER_THE_VALUES[name]}), with the values that read() returns"
        return ""

    def _place(self, error: BaseException, name: str) -> str:
        """Name the last line that the error passed through, in the file or in a module beside it."""
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            path = frame.f_code.co_filename
            if path == self.path:
                return f"{path}, line {line}"
            if os.path.dirname(path) == self.folder:
                return f"{os.path.join(os.path.dirname(self.path), os.path.basename(path))}, line {line}"
        defined_at = self.line_of(name)
        return f"{self.path}, line {defined_at}" if defined_at else self.path


class GivenCode(UserCode):
    """What a problem file would define, given in a call instead. `path` is where its errors are looked for."""

    def __init__(self, path: str, names: Mapping[str, object]) -> None:
        self.path = path
        self.names = dict(names)
        self._text = ""
        self.folder = os.devnull  # Its imports are already done, and have no folder to prefer.
        self._import_path = None


class _Imports:
    """Gives each problem folder its own imports, so that two folders may each have a `helper.py`.

    A folder has its own `sys.path` while its code runs, and its modules leave `sys.modules` when another's code does.
    """

    def __init__(self) -> None:
        self._folder = ""
        self._set_aside: dict[str, dict[str, ModuleType]] = {}  # The modules of each folder that is not in use.

    def switch_to(self, folder: str) -> None:
        if folder == self._folder:
            return
        own = [name for name, is_own in _loaded_namesakes(self._folder).items() if is_own]
        self._set_aside[self._folder] = _unload(own)
        _unload([name for name, is_own in _loaded_namesakes(folder).items() if not is_own])
        sys.modules.update(self._set_aside.pop(folder, {}))
        self._folder = folder


_IMPORTS = _Imports()


def _may_import_from(folder: str) -> bool:
    # A built-in problem's folder is not searched, or its files would displace a user's own `regions.py`.
    return os.path.isdir(folder) and not folder.startswith(_OUR_FOLDER)


def _installed_paths() -> list[str]:
    """Return the entries of `sys.path` that hold the standard library, installed packages and gridproof itself."""
    homes = (os.path.dirname(os.__file__), os.path.dirname(_OUR_FOLDER.rstrip(os.sep)))
    return [entry for entry in sys.path if entry in homes or entry.endswith(("-packages", "lib-dynload"))]


def _import_path(folder: str) -> list[str] | None:
    """Return the `sys.path` for the code in a folder, or None if it needs none of its own.

    The folder comes after all that is installed, so that a solution called `random.py` beside the file hides nothing.
    It comes before the rest, so that a `helper.py` in the current folder does not hide its own.
    """
    if not _may_import_from(folder):
        return None
    return list(dict.fromkeys([*_installed_paths(), folder, *sys.path]))


def _loaded_namesakes(folder: str) -> dict[str, bool]:
    """Return the loaded modules that share a name with one in the folder, and for each whether it came from there."""
    if not _may_import_from(folder):
        return {}
    namesakes = {}
    names = {entry.removesuffix(".py") for entry in os.listdir(folder)} & sys.modules.keys()
    installed = [entry for entry in _installed_paths() if entry != folder]
    for name in names - {"__main__", *_OUR_PACKAGES, *sys.stdlib_module_names}:
        spec = PathFinder.find_spec(name, [folder])
        if spec is None or PathFinder.find_spec(name, installed):
            continue
        if not spec.loader and PathFinder.find_spec(name):  # A plain folder yields to any other module.
            continue
        origin = getattr(sys.modules[name], "__file__", None)
        namesakes[name] = os.path.realpath(origin or "") == os.path.realpath(spec.origin or "")
    return namesakes


def _unload(packages: Collection[str]) -> dict[str, ModuleType]:
    """Take these modules and their submodules out of `sys.modules`, and return them."""
    if not packages:
        return {}
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in packages}
