"""A user's Python file, which is checked against the subset and can then be run on stand-ins."""

import ast
import builtins
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.running.harness import leetcode
from gridproof.symbolic import library
from gridproof.symbolic.library import Console, output_of
from gridproof.symbolic.limits import Unsupported, outside_subset
from gridproof.symbolic.rewriting import HOOKS, Rewriter, bound_names
from gridproof.symbolic.strings import Str
from gridproof.symbolic.subset import imports_in, require_subset

Names = dict[str, Any]
Action = Callable[[Names], Any]  # What to do with the file's names, once it has been run.

_LEETCODE_IMPORTS = "".join(f"from {module} import *\n" for module in leetcode.STARRED.split())
_LEETCODE_IMPORTS += f"import {', '.join([*leetcode.STARRED.split(), *leetcode.STARRED.split()])}"


class Crash(Exception):
    """The program raised an exception, or exited with a failure. The message says where and how."""


def parsed(path: str, source: bytes) -> ast.Module:
    """Parse a file, or raise Unsupported."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, path)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise Unsupported(f"it cannot be parsed: {error}", path) from None


class Importable(NamedTuple):
    """What a file may import, beside the standard library."""

    offered: Mapping[str, Names] = {}  # Modules that have stand-ins.
    source_of: Callable[[str], str | None] = lambda module: None  # The file of a module whose own code is followed.


class SymbolicProgram:
    """A compiled file. Each run starts afresh, and gives what `call` returns or, without one, what was printed."""

    def __init__(
        self, path: str, tree: ast.Module, role: str = library.PROGRAM, importable: Importable | None = None
    ) -> None:
        """Compile the tree, which is changed in doing so. Raises Unsupported."""
        self.path = path
        self._role = role
        self._is_submission = role == library.SUBMISSION
        self._offered, source_of = importable or Importable()
        self.names = dict.fromkeys(bound_names(tree))
        try:
            sources = {module: source for _, module in imports_in(tree) if (source := source_of(module))}
            self._followed = {
                module: SymbolicProgram(source, parsed(source, Path(source).read_bytes()), role, importable)
                for module, source in sources.items()
            }
            require_subset(tree, path, [*self._offered, *sources])
            with warnings.catch_warnings(action="ignore"):
                self._untouched = compile(tree, path, "exec", dont_inherit=True)
                followed = {module: program.names for module, program in self._followed.items()}
                rewriter = Rewriter(tree, path, {**library.modules(Console("")), **self._offered, **followed})
                if self._is_submission:
                    tree.body[:0] = ast.parse(_LEETCODE_IMPORTS).body
                self._rewritten = compile(ast.fix_missing_locations(rewriter.visit(tree)), path, "exec")
        except (SyntaxError, ImportError, RecursionError, OSError) as error:
            raise Unsupported(f"it cannot be compiled: {error}", path) from None
        self._withheld: dict[str, str] = rewriter.withheld
        for program in self._followed.values():
            self._withheld = program._withheld | self._withheld

    def run(self, given: "str | Str" = "", call: Action | None = None) -> Any:
        """Run the program on stand-ins. This must be done within a Path."""
        console = Console(None if call else given)
        names = self._globals({**library.modules(console), **self._offered})
        if self._is_submission:
            names.update(ListNode=leetcode.ListNode, TreeNode=leetcode.TreeNode)
        try:
            result = self._executed(self._rewritten, names, call)
        except Crash as crash:
            name = crash.__cause__.name if isinstance(crash.__cause__, NameError) else None
            if name and (name in self._withheld or hasattr(builtins, name)):
                raise outside_subset(f"`{self._withheld.get(name, name)}`", self._place(crash.__cause__)) from None
            raise
        return result if call else output_of(console)

    def _globals(self, modules: dict[str, Names]) -> Names:
        """Return the names with which a run starts. A followed module is run once, and then joins `modules`."""

        def module(name: str) -> library.Module:
            if name in self._followed and name not in modules:
                modules[name] = self._followed[name]._globals(modules)
                exec(self._followed[name]._rewritten, modules[name])
            return library.Module(name, modules.get(name, {}))

        return {"__name__": self._role, "__builtins__": {**modules["builtins"], **HOOKS, "<module>": module}}

    def call_untouched(self, call: Action) -> Any:
        """Call a problem file's function as written. It runs in gridproof's own process, as it does in a hunt."""
        limit = sys.getrecursionlimit()
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                return self._executed(self._untouched, {"__name__": self._role}, call)
        finally:
            sys.setrecursionlimit(limit)

    def _executed(self, code: Any, names: Names, call: Action | None) -> Any:
        try:
            exec(code, names)
            return call(names) if call else None
        except SystemExit as error:
            succeeded = error.code is None or (isinstance(error.code, int) and error.code == 0)
            if call or not succeeded:
                raise Crash(f"{self._place(error)}: it exits with a failure") from error
            return None
        except Exception as error:
            # Writing an argument that is a stand-in would take more decisions.
            said = f": {error.args[0]}" if error.args and isinstance(error.args[0], str) else ""
            raise Crash(f"{self._place(error)}: {type(error).__name__}{said}") from error

    def _place(self, error: BaseException | None) -> str:
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        lines = [
            f"{frame.f_code.co_filename}, line {line}"
            for frame, line in frames
            if frame.f_globals.get("__name__") == self._role
        ]
        return lines[-1] if lines else self.path
