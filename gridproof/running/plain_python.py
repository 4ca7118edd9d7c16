"""The part of Python that a drafted problem file may use. The sandbox stops what this lets through."""

import ast
import builtins
import re
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from gridproof.core.errors import InputError

# A module also holds the modules that it imports, so a draft gets a copy with only these names. None is all.
_IMPORTS = {
    "bisect": "bisect bisect_left bisect_right insort insort_left insort_right",
    "collections": "Counter OrderedDict defaultdict deque",
    "fractions": "Fraction",
    "functools": "cache cmp_to_key lru_cache reduce",
    "gridproof": "Lines Number Numbers Words YesNo",
    "heapq": "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
    "itertools": None,
    "math": None,
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits punctuation",
}
_BUILTINS = """abs all any bin bool chr dict divmod enumerate filter float frozenset hex int isinstance iter len list
map max min next oct ord pow range reversed round set slice sorted str sum tuple zip ArithmeticError AssertionError
Exception IndexError KeyError StopIteration TypeError ValueError ZeroDivisionError"""
_REFUSED_SYNTAX = {
    ast.ClassDef: "a class",
    ast.AsyncFunctionDef: "async",
    ast.Match: "match",  # Its patterns read attributes by name.
    ast.TryStar: "except*",
}
# Ways from a value to the interpreter's insides.
_REFUSED_ATTRIBUTE = re.compile(r"_.*|(?:gi|cr|ag|f|tb|co)_.*|mro|format|format_map")


def require_plain(source: str, path: str) -> None:
    """Raise InputError, with the line, unless the source keeps to the allowed syntax and imports."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"{path}, line {getattr(error, 'lineno', 1)}: it is not Python: {error.args[:1]}") from None
    for node in ast.walk(tree):
        if refused := _refusal(node):
            raise InputError(f"{path}, line {getattr(node, 'lineno', 1)}: a draft may not use {refused}")


def _refusal(node: ast.AST) -> str:
    match node:
        case ast.Attribute(attr=name) if _REFUSED_ATTRIBUTE.fullmatch(name) or not isinstance(node.ctx, ast.Load):
            return f".{name}" if isinstance(node.ctx, ast.Load) else "a change to an attribute"
        case ast.Name(id=name) | ast.FunctionDef(name=name) | ast.alias(name=name) if name.startswith("__"):
            return name
        case ast.Import(names=aliases):
            return next((_import_refusal(each.name) for each in aliases if each.name not in _IMPORTS), "")
        case ast.ImportFrom(module=module, level=level) if level or module not in _IMPORTS:
            return _import_refusal(module or ".")
        case ast.ExceptHandler(type=None):
            return "a bare except"
    return _REFUSED_SYNTAX.get(type(node), "")


def _import_refusal(module: str) -> str:
    return f"the module {module}; it may import only {', '.join(_IMPORTS)}"


def plain_builtins() -> dict[str, Any]:
    """Return the built-in names that a draft runs with."""
    return {**{name: getattr(builtins, name) for name in _BUILTINS.split()}, "__import__": _imported}


def _imported(name: str, *_: Sequence[object]) -> ModuleType:
    listed = _IMPORTS[name]
    real, copy = import_module(name), ModuleType(f"{name}, as a draft has it")
    public = listed.split() if listed else [each for each in vars(real) if not each.startswith("_")]
    vars(copy).update({each: getattr(real, each) for each in public})
    return copy
