"""The pieces of a user's code that a proof follows: programs, submissions, and the functions of a problem file."""

import ast
import os
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.running.languages import language_of
from gridproof.symbolic.library import PROBLEM_FILE, PROGRAM, SUBMISSION
from gridproof.symbolic.limits import Unsupported
from gridproof.symbolic.programs import Importable, SymbolicProgram, parsed
from gridproof.tasks.prove.vocabulary import MODULES


class Contender(NamedTuple):
    name: str
    program: SymbolicProgram
    function: str = ""  # Its name, if the program is a problem file.


def require_python(path: str) -> None:
    language = language_of(Path(path))
    if not language or not language.can_be_proved:
        what = f"is in {language.name}" if language else "is not a .py file"
        raise Unsupported(f"{path} {what}, and only Python can be proved. `gridproof hunt` tests any language")


def _tree(path: str) -> ast.Module:
    try:
        return parsed(path, Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def program_in(path: str, is_submission: bool) -> Contender:
    """Read a program or a LeetCode submission. Raises Unsupported."""
    require_python(path)
    return Contender(path, SymbolicProgram(path, _tree(path), SUBMISSION if is_submission else PROGRAM))


def function_in(path: str, name: str) -> Contender:
    """Read one function of a problem file, and only what it needs of the rest. Raises Unsupported."""
    tree = _tree(path)
    kept = [step for step in tree.body if not _defined(step)]
    while True:
        needed = {name} | {node.id for step in kept for node in ast.walk(step) if isinstance(node, ast.Name)}
        if not (more := [step for step in tree.body if step not in kept and _defined(step) & needed]):
            break
        kept += more
    tree.body = [step for step in tree.body if step in kept]
    importable = Importable(MODULES, partial(_source_of, os.path.dirname(os.path.abspath(path))))
    return Contender(f"{name}()", SymbolicProgram(path, tree, PROBLEM_FILE, importable), name)


def _source_of(folder: str, module: str) -> str | None:
    """Return the file of a module that a problem file has imported from beside it, or from `fast` or `csp`."""
    path: str = getattr(sys.modules.get(module), "__file__", None) or ""
    is_ours = module.partition(".")[0] in ("fast", "csp")
    is_beside = path == os.path.join(folder, *module.split(".")) + ".py"
    return path if is_ours or is_beside else None


def _defined(step: ast.stmt) -> set[str]:
    """Return the names that a statement gives values to, if that is all that it does to the file."""
    match step:
        case ast.FunctionDef(name, decorator_list=[]):
            return {name}
        case ast.Assign([ast.Name("ANSWER" | "FAMILIES" | "SUBTASKS" | "read" as name)]):
            return {name}
        case ast.Import(aliases) | ast.ImportFrom(_, aliases) if aliases[0].name != "*":
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        case ast.ImportFrom("gridproof"):
            return set(MODULES["gridproof"])
    return set()
