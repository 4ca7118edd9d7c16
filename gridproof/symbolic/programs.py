"""A user's Python file, which can be run on stand-ins or untouched."""

import ast
import builtins
import io
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from gridproof.running.harness import leetcode
from gridproof.symbolic import library
from gridproof.symbolic.console import Console, output_of
from gridproof.symbolic.limits import Unsupported, outside_subset
from gridproof.symbolic.rewriting import HOOKS, Rewriter
from gridproof.symbolic.strings import Text
from gridproof.symbolic.subset import require_subset

Names = dict[str, Any]
Call = Callable[[Names], Any]  # What to do with the file's names, once it has been run.

_LEETCODE_IMPORTS = "".join(f"from {module} import *\n" for module in leetcode.STARRED.split())
_LEETCODE_IMPORTS += f"import {', '.join([*leetcode.STARRED.split(), *leetcode.IMPORTED.split()])}"


class Crash(Exception):
    """The program raised an exception, or exited with a failure. The message says where and how."""


def parsed(path: str, source: bytes) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, path)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise Unsupported(f"it cannot be parsed: {error}", path) from None


class Program:
    """Each run starts afresh. It gives what `call` returns or, without one, what the program printed."""

    def __init__(self, path: str, tree: ast.Module, role: str = library.PROGRAM) -> None:
        """Raises Unsupported. The tree is used up."""
        self.path, self._role, self._is_submission = path, role, role == library.SUBMISSION
        try:
            require_subset(tree, path)
            with warnings.catch_warnings(action="ignore"):
                self._untouched = compile(tree, path, "exec", dont_inherit=True)
                rewriter = Rewriter(tree, path, library.modules(Console("")))
                tree.body[:0] = ast.parse(_LEETCODE_IMPORTS).body if self._is_submission else []
                self._rewritten = compile(ast.fix_missing_locations(rewriter.visit(tree)), path, "exec")
        except (SyntaxError, ImportError, RecursionError) as error:
            raise Unsupported(f"it cannot be compiled: {error}", path) from None
        self._withheld = rewriter.withheld

    def run(self, given: "str | Text" = "", call: Call | None = None) -> Any:
        """On stand-ins, within a Path."""
        console = Console(given)
        modules = library.modules(console)
        hooks = {**HOOKS, "<module>": lambda name: library.Module(name, modules.get(name, {}))}
        names: Names = {"__name__": self._role, "__builtins__": {**modules["builtins"], **hooks}}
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

    def run_untouched(self, given: str = "", call: Call | None = None) -> Any:
        """In this process. That is safe once `run` has shown that it keeps to the subset on this input."""
        stdin, stdout = io.TextIOWrapper(io.BytesIO(given.encode()), "utf-8"), io.StringIO()
        names: Names = dict(leetcode.SCOPE) if self._is_submission else {"__name__": self._role}
        names.update(exit=sys.exit, quit=sys.exit, open=lambda file, mode="r": stdin.buffer if "b" in mode else stdin)
        before, limit = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit()
        sys.stdin, sys.stdout, sys.stderr = stdin, stdout, io.StringIO()
        try:
            result = self._executed(self._untouched, names, call)
        finally:
            sys.stdin, sys.stdout, sys.stderr = before
            sys.setrecursionlimit(limit)
        return result if call else stdout.getvalue()

    def _executed(self, code: Any, names: Names, call: Call | None) -> Any:
        try:
            exec(code, names)
            return call(names) if call else None
        except SystemExit as error:
            if call or not (error.code is None or (isinstance(error.code, int) and error.code == 0)):
                raise Crash(f"{self._place(error)}: it exits with a failure") from error
            return None
        except Exception as error:
            # Writing an argument that is a stand-in would take more decisions.
            said = f": {error.args[0]}" if error.args and isinstance(error.args[0], str) else ""
            raise Crash(f"{self._place(error)}: {type(error).__name__}{said}") from error

    def _place(self, error: BaseException | None) -> str:
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.path]
        return f"{self.path}, line {lines[-1]}" if lines else self.path
