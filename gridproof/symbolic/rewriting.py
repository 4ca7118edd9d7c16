"""Changing a program's syntax tree so that it runs on stand-ins. Each line keeps its number."""

import ast
import importlib
import sys
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from gridproof.symbolic import containers, integers, library, merging
from gridproof.symbolic.limits import outside_subset
from gridproof.symbolic.merging import Merger, function, hook
from gridproof.symbolic.strings import Text


def _check_caught() -> None:
    """An error that a stand-in may have caused must not pass for the program's own."""
    if not isinstance(sys.exception(), library.CATCHABLE):
        raise


_FUNCTIONS = {
    "and": merging.conjunction,
    "attribute": library.attribute,
    "both ways": merging.both_ways,
    "caught": _check_caught,
    "conditional": merging.conditional,
    "dict": containers.Dict,
    "field": library.formatted,
    "in": containers.contains,
    "in any order": containers.in_any_order,
    "join": Text(()).join,
    "not": integers.negated,
    "number": merging.number,
    "or": merging.disjunction,
    "owned": library.owned,
    "percent": library.percent,
    "set": containers.Set,
}
HOOKS = {f"<{name}>": each for name, each in _FUNCTIONS.items()}


def _assigned(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _bound_names(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name)
    return names


class Rewriter(ast.NodeTransformer):
    """`modules` has the names that each offers. The code needs HOOKS, and `<module>`, which finds one by name."""

    def __init__(self, tree: ast.Module, path: str, modules: Mapping[str, Mapping[str, Any]]) -> None:
        self._path, self._modules, self._merger = path, modules, Merger(_bound_names(tree))
        self._mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self._in_class = False  # Functions made here could not see the names of a class's body.
        self.withheld: dict[str, str] = {}  # Imported names that are left undefined, with their modules.

    def visit(self, node: ast.AST) -> Any:
        new = super().visit(node)
        for each in new if isinstance(new, list) else [new]:
            ast.copy_location(each, node)
        return new

    def _can_defer(self, *nodes: ast.expr) -> bool:
        return not self._in_class and all(map(self._merger.is_inert, nodes))

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._in_class = self._in_class, True
        self.generic_visit(node)
        self._in_class = outer
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        body, node.body, node.returns = node.body, [], None
        self.generic_visit(node)
        outer, self._in_class = self._in_class, False
        node.body = self.visit(ast.Module(body, [])).body
        self._in_class = outer
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant(None)
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        modules = {each.asname or each.name.partition(".")[0]: each.name for each in node.names}
        return [_assigned(name, hook("module", ast.Constant(module))) for name, module in modules.items()]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        module, names = node.module or "", {each.asname or each.name: each.name for each in node.names}
        if "*" in names:
            real = importlib.import_module(module)
            public = getattr(real, "__all__", [name for name in dir(real) if not name.startswith("_")])
            names = {name: name for name in public if name in self._mentioned}
        steps: list[ast.stmt] = [ast.Pass()]
        for name, original in names.items():
            if original in self._modules.get(module, ()):
                source = hook("module", ast.Constant(module))
                steps.append(_assigned(name, hook("attribute", source, ast.Constant(original))))
            elif name in self._modules["builtins"]:
                raise outside_subset(f"`{module}.{original}`", f"{self._path}, line {node.lineno}")
            else:  # Templates import much that they never use.
                steps += [_assigned(name, ast.Constant(None)), ast.Delete([ast.Name(name, ast.Del())])]
                self.withheld[name] = f"{module}.{original}"
        return steps

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(hook("caught")))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            return hook("attribute", self.visit(node.value), ast.Constant(node.attr))
        return ast.Attribute(hook("owned", self.visit(node.value)), node.attr, node.ctx)

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        pairs = [ast.Tuple([key, value], ast.Load()) for key, value in zip(node.keys, node.values, strict=True) if key]
        return hook("dict", self.visit(ast.List([*pairs], ast.Load())))

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        return hook("dict", self.visit(ast.ListComp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)))

    def visit_Set(self, node: ast.Set) -> ast.AST:
        return hook("set", self.visit(ast.List(node.elts, ast.Load())))

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        parts = [node.elt, *(part for each in node.generators for part in (each.iter, *each.ifs))]
        # Looking up a default, or going through an iterator twice, would make the order matter.
        is_plain = not any(isinstance(each, ast.Subscript) for part in parts for each in ast.walk(part))
        if is_plain and len(node.generators) == 1 and isinstance(node.elt, ast.BinOp) and self._can_defer(*parts):
            node.generators[0].iter = hook("in any order", node.generators[0].iter)
        return hook("set", self.visit(ast.ListComp(node.elt, node.generators)))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return hook("join", self.visit(ast.List(node.values, ast.Load())))

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        conversion = ast.Constant(chr(node.conversion) if node.conversion > 0 else None)
        return hook("field", self.visit(node.value), conversion, self.visit(node.format_spec or ast.Constant("")))

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        match node:
            case ast.BinOp(ast.Constant(str()), ast.Mod()):
                return hook("percent", node.left, self.visit(node.right))
        return self.generic_visit(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return hook("not", self.visit(node.operand)) if isinstance(node.op, ast.Not) else self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if node.ops[1:] and self._can_defer(node):
            links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
            chain = ast.BoolOp(ast.And(), [ast.Compare(deepcopy(a), [how], [deepcopy(b)]) for a, how, b in links])
            return self.visit_BoolOp(chain)
        self.generic_visit(node)
        match node.ops:
            case [ast.In()]:
                return hook("in", node.left, *node.comparators)
            case [ast.NotIn()]:
                return hook("not", hook("in", node.left, *node.comparators))
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        if not self._can_defer(*node.values[1:]):
            return self.generic_visit(node)
        result: ast.expr = self.visit(node.values[0])
        for value in node.values[1:]:
            result = hook("and" if isinstance(node.op, ast.And) else "or", result, function(self.visit(value)))
        return result

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if not self._can_defer(node.body, node.orelse):
            return self.generic_visit(node)
        ways = [function(self.visit(way)) for way in (node.body, node.orelse)]
        return hook("conditional", self.visit(node.test), *ways)

    def visit_If(self, node: ast.If) -> ast.AST:
        assignment = None if self._in_class else self._merger.as_assignment(node)
        self.generic_visit(node)
        if not assignment:
            return node
        target, then, otherwise = map(self.visit, assignment)
        condition = ast.NamedExpr(ast.Name("<condition>", ast.Store()), node.test)
        trial = hook("both ways", condition, function(then), function(otherwise))
        merged = ast.Assign([ast.Tuple([target], ast.Store())], ast.Name("<merged>", ast.Load()))
        node.test = ast.Name("<condition>", ast.Load())
        return ast.If(ast.NamedExpr(ast.Name("<merged>", ast.Store()), trial), [merged], [node])
