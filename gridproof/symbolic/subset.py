"""The syntax that a user's file may have. Its names are checked as it runs, against `library`."""

import ast
import sys
from collections.abc import Collection, Iterator

from gridproof.symbolic import library
from gridproof.symbolic.limits import outside_subset
from gridproof.symbolic.rewriting import bound_names

_ALLOWED = (
    *(ast.Module, ast.FunctionDef, ast.ClassDef, ast.Return, ast.Delete, ast.Assign, ast.AugAssign, ast.AnnAssign),
    *(ast.For, ast.While, ast.If, ast.Raise, ast.Try, ast.Assert, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal),
    *(ast.Expr, ast.Pass, ast.Break, ast.Continue, ast.BoolOp, ast.NamedExpr, ast.BinOp, ast.UnaryOp, ast.Lambda),
    *(ast.IfExp, ast.Dict, ast.Set, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Yield),
    *(ast.YieldFrom, ast.Compare, ast.Call, ast.FormattedValue, ast.JoinedStr, ast.Constant, ast.Attribute),
    *(ast.Subscript, ast.Starred, ast.Name, ast.List, ast.Tuple, ast.Slice, ast.comprehension, ast.ExceptHandler),
    *(ast.arguments, ast.arg, ast.keyword, ast.alias, ast.expr_context, ast.boolop, ast.operator, ast.unaryop),
    ast.cmpop,
)
_YIELD_IN_TRY = "`yield` in a `try` that may catch GeneratorExit"
_IN_ANNOTATIONS = (ast.Name, ast.Attribute, ast.Constant, ast.Subscript, ast.Tuple, ast.List, ast.BinOp)


def require_subset(tree: ast.Module, path: str, modules: Collection[str] = ()) -> None:
    """Raise Unsupported for the first line whose syntax is outside the subset. It may import `modules` too."""
    bound = bound_names(tree)
    variables = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    found = [(getattr(node, "lineno", 1), what) for node in ast.walk(tree) for what in _objections(node, variables)]
    found += [
        (node.lineno, _YIELD_IN_TRY)
        for node in ast.walk(tree)
        if isinstance(node, ast.Try) and _runs_on_closing(node, bound)
    ]
    found += [
        (line, f"the module `{module}`")
        for line, module in imports_in(tree)
        if module not in modules and module.partition(".")[0] not in sys.stdlib_module_names
    ]
    if found:
        line, what = min(found)
        raise outside_subset(what, f"{path}, line {line}")


def _objections(node: ast.AST, variables: set[str]) -> Iterator[str]:
    """Describe each way in which a node is outside the subset."""
    if not isinstance(node, _ALLOWED) and isinstance(node, ast.stmt | ast.expr):
        yield f"`{ast.unparse(node).split()[0]}`"
    for name in _names(node):
        if name.startswith("__") and not _is_harmless(node, name):
            yield f"the special name `{name}`"
    for annotation in filter(None, (getattr(node, "annotation", None), getattr(node, "returns", None))):
        if not all(_is_inert(part, variables) for part in ast.walk(annotation)):
            yield "an annotation that computes something"
    match node:
        case ast.Compare(left, operators, rights):
            for how, *sides in zip(operators, [left, *rights], rights, strict=False):
                if isinstance(how, ast.Is | ast.IsNot) and "None" not in map(ast.unparse, sides):
                    yield "`is`, other than with None,"
        case ast.Try(finalbody=[_, *_]):
            yield "`finally`"
        case ast.ExceptHandler(name=str(name)) if any(name in _names(part) for part in ast.walk(node)):
            yield "looking at an exception"
        case ast.ClassDef(bases=bases, keywords=keywords) if keywords or set(map(ast.unparse, bases)) - {"object"}:
            yield "inheritance"
        case ast.FunctionDef(args=arguments) | ast.Lambda(args=arguments) if arguments.kwarg:
            yield "a `**` parameter"
        case ast.Dict(keys) if None in keys:
            yield "`**` in a dict"


def imports_in(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Yield the line and the module of each import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.lineno, "." * node.level + (node.module or "")


def _runs_on_closing(node: ast.Try, bound: set[str]) -> bool:
    """Return whether closing a generator could run one of these handlers, perhaps as late as the program's exit."""
    if not any(isinstance(part, ast.Yield | ast.YieldFrom) for step in node.body for part in ast.walk(step)):
        return False
    harmless = {error.__name__ for error in (*library.CATCHABLE, Exception, IndexError, KeyError)} - bound
    for handler in node.handlers:
        caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
        if not all(isinstance(each, ast.Name) and each.id in harmless for each in caught):
            return True
    return False


def _names(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
            return [name]
        case ast.alias(name, alias):
            return [name, alias or name]
    return []


def _is_harmless(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Name):
        return name == "__" or (name == "__name__" and isinstance(node.ctx, ast.Load))
    return isinstance(node, ast.FunctionDef) and name == "__init__"


def _is_inert(part: ast.AST, variables: set[str]) -> bool:
    if isinstance(part, ast.Subscript):  # Looking an item up in a variable may store a default there.
        return not any(isinstance(each, ast.Name) and each.id in variables for each in ast.walk(part.value))
    return isinstance(part, (*_IN_ANNOTATIONS, ast.BitOr, ast.Load))
