"""Changing a program's syntax tree so that it runs on stand-ins. Each line keeps its number.

A simple conditional is rewritten to take both branches at once, so that it costs no path. Both are run on trial. That
is safe only for code that changes nothing, and it is given up as soon as one of them needs a decision or raises an
exception. The conditional is then run as it was written.
"""

import ast
import importlib
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from typing import Any

from gridproof.symbolic import containers, integers, library
from gridproof.symbolic.integers import Int, can_merge, merged, negated, term_of, truth, value_of
from gridproof.symbolic.limits import outside_subset
from gridproof.symbolic.paths import Branch, Uncertain, current_path
from gridproof.symbolic.strings import Str

_INERT = (ast.Name, ast.Constant, ast.Subscript, ast.Attribute, ast.Tuple, ast.UnaryOp, ast.BoolOp, ast.Compare)
_INERT_CALLS = {"abs": 1, "len": 1, "ord": 1, "min": 2, "max": 2}  # With the fewest arguments that use up no iterator.

# An item that is 0 makes no difference to these.
_BLIND_TO_ZERO = ("sum", "add_at_least_one", "add_at_most_one", "add_bool_or", "add_exactly_one")


def both_ways(condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> tuple[Any] | None:
    """Run both branches on trial, and return their merged value in a tuple, or None if they cannot be merged."""
    if not isinstance(condition, Int):
        return None
    path = current_path()
    outer, merged_before = path.on_trial, len(path.merged)
    place = id(then.__code__), id(otherwise.__code__)
    values = []
    try:
        for number, (branch, holds) in enumerate([(then, truth(condition)), (otherwise, negated(condition))]):
            path.on_trial = [*outer, (term_of(holds), value_of(holds))]
            path.merged.append(Branch((place, number), path.on_trial))
            values.append(branch())
        if can_merge(*values):
            return (merged(truth(condition), *values),)
    except (Uncertain, Exception):
        pass
    finally:
        path.on_trial = outer
    del path.merged[merged_before:]
    return None


def conditional(condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    """Work out `then() if condition else otherwise()`, without a decision if that is possible."""
    if found := both_ways(condition, then, otherwise):
        return found[0]
    return then() if condition else otherwise()


def conjunction(left: Any, right: Callable[[], Any]) -> Any:
    return conditional(left, right, lambda: left)


def disjunction(left: Any, right: Callable[[], Any]) -> Any:
    return conditional(left, lambda: left, right)


def hook(name: str, *arguments: ast.expr) -> ast.Call:
    """Build a call of one of the HOOKS. No program can write its name."""
    return ast.Call(ast.Name(f"<{name}>", ast.Load()), list(arguments), [])


def function(body: ast.expr, parameters: Sequence[str] = ()) -> ast.Lambda:
    """Build a lambda."""
    names = [ast.arg(name) for name in parameters]
    return ast.Lambda(ast.arguments(posonlyargs=[], args=names, kwonlyargs=[], kw_defaults=[], defaults=[]), body)


class Merger:
    """Finds the conditionals that can be run on trial. `bound` has the names that the program gives values to."""

    def __init__(self, bound: Collection[str]) -> None:
        self._bound = bound

    def is_inert(self, node: ast.AST) -> bool:
        """Return whether evaluating an expression changes nothing."""
        match node:
            case ast.Call(ast.Name(name), arguments, []) if name in _INERT_CALLS and name not in self._bound:
                return len(arguments) >= _INERT_CALLS[name] and all(map(self.is_inert, arguments))
            case ast.BinOp(_, ast.Pow() | ast.LShift(), right) if not isinstance(right, ast.Constant):
                return False  # The way that is not taken could make a huge number.
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        return isinstance(node, (*_INERT, ast.BinOp, ast.IfExp)) and all(map(self.is_inert, parts))

    def unfilter(self, call: ast.Call) -> None:
        """Change `sum(x for x in a if c)` to `sum(x if c else 0 for x in a)`, whose two ways can be merged."""
        match call:
            case ast.Call(
                ast.Name(name) | ast.Attribute(attr=name), [ast.GeneratorExp() | ast.ListComp() as items], []
            ):
                loop = items.generators[-1]
                if name in _BLIND_TO_ZERO and name not in self._bound and loop.ifs and self.is_inert(items.elt):
                    items.elt = ast.copy_location(ast.IfExp(loop.ifs.pop(), items.elt, ast.Constant(0)), items.elt)
                    ast.fix_missing_locations(items.elt)

    def as_assignment(self, node: ast.If) -> tuple[ast.expr, ast.expr, ast.expr] | None:
        """Return an `if` that only assigns as a target and its value after each branch. Return None for any other."""
        steps = [step for part in (*node.body, *node.orelse) for step in ast.walk(part) if isinstance(step, ast.stmt)]
        if not all(map(self._is_simple, steps)):
            return None
        assignments = [_assignment(step) for step in steps if isinstance(step, ast.Assign | ast.AugAssign)]
        targets = {ast.unparse(target): target for target, _ in assignments}
        if all(isinstance(target, ast.Name) for target in targets.values()):
            then, otherwise = (_afterwards(way, list(targets)) for way in (node.body, node.orelse))
            return ast.Tuple([ast.Name(name, ast.Store()) for name in targets], ast.Store()), then, otherwise
        expected = 2 if node.orelse else 1  # An item of a list is merged only if each branch is one assignment to it.
        if len(targets) == len(node.body) == 1 and len(assignments) == len(steps) == expected:
            target, then = assignments[0]
            otherwise = assignments[1][1] if node.orelse else _loaded(target)
            return target, then, otherwise
        return None

    def _is_simple(self, step: ast.stmt) -> bool:
        match step:
            case ast.Assign([target], value) | ast.AugAssign(target, ast.Add() | ast.Sub() | ast.BitXor(), value):
                is_place = isinstance(target, ast.Name | ast.Subscript) and self.is_inert(target)
                return is_place and self.is_inert(value)
            case ast.If(test):
                return self.is_inert(test)
        return isinstance(step, ast.Pass)


def _loaded(target: ast.expr) -> ast.expr:
    """Return an expression that reads what `target` assigns."""
    twin = deepcopy(target)
    assert isinstance(twin, ast.Name | ast.Subscript)
    twin.ctx = ast.Load()
    return twin


def _assignment(step: ast.Assign | ast.AugAssign) -> tuple[ast.expr, ast.expr]:
    """Return the target of an assignment, and an expression for its new value."""
    if isinstance(step, ast.Assign):
        return deepcopy(step.targets[0]), deepcopy(step.value)
    # `+=` changes a list in place, so it is followed only on numbers.
    return deepcopy(step.target), ast.BinOp(hook("number", _loaded(step.target)), step.op, deepcopy(step.value))


def number(value: Any) -> Any:
    """Return the value if it is an integer, and otherwise give up the trial."""
    if not isinstance(value, int | Int):
        raise Uncertain
    return value


def _afterwards(steps: Sequence[ast.stmt], names: list[str]) -> ast.expr:
    """Build an expression for the values that the names would have after these steps."""
    result: ast.expr = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
    for step in reversed(steps):
        if isinstance(step, ast.If):
            ways = [function(_afterwards(way, names)) for way in (step.body, step.orelse)]
            values = ast.Starred(hook("conditional", deepcopy(step.test), *ways), ast.Load())
            result = ast.Call(function(result, names), [values], [])
        elif isinstance(step, ast.Assign | ast.AugAssign):
            target, value = _assignment(step)
            result = ast.Call(function(result, [ast.unparse(target)]), [value], [])
    return result


def _check_caught() -> None:
    """Raise the caught error again if a stand-in may have caused it, so that it cannot pass for the program's own."""
    if not isinstance(sys.exception(), library.CATCHABLE):
        raise


_FUNCTIONS = {
    "and": conjunction,
    "attribute": library.attribute,
    "both ways": both_ways,
    "caught": _check_caught,
    "conditional": conditional,
    "dict": containers.Dict,
    "field": library.formatted,
    "in": containers.contains,
    "join": Str(()).join,
    "not": integers.negated,
    "number": number,
    "or": disjunction,
    "owned": library.owned,
    "percent": library.percent,
    "set": containers.Set,
    "set of": containers.set_of,
}
HOOKS = {f"<{name}>": each for name, each in _FUNCTIONS.items()}


def _assigned(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def bound_names(tree: ast.Module) -> set[str]:
    """Return the names that the program gives values to."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                names.add(name)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name)
    return names


class Rewriter(ast.NodeTransformer):
    """Rewrites a tree to call the HOOKS, and `<module>`, which finds a module by name.

    `modules` has the names that each module offers.
    """

    def __init__(self, tree: ast.Module, path: str, modules: Mapping[str, Mapping[str, Any]]) -> None:
        self._path = path
        self._modules = modules
        starred = [
            each.module for each in ast.walk(tree) if isinstance(each, ast.ImportFrom) and each.names[0].name == "*"
        ]
        self._merger = Merger(bound_names(tree).union(*(modules.get(module or "", ()) for module in starred)))
        self._mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self._in_class = False  # Functions made here could not see the names of a class's body.
        self.withheld: dict[str, str] = {}  # Imported names that are left undefined, with their modules.

    def visit(self, node: ast.AST) -> Any:
        new = super().visit(node)
        for each in new if isinstance(new, list) else [new]:
            ast.copy_location(each, node)
        return new

    def _can_defer(self, *nodes: ast.expr) -> bool:
        """Return whether these expressions can be put in lambdas and run on trial."""
        return not self._in_class and all(map(self._merger.is_inert, nodes))

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._in_class = self._in_class, True
        self.generic_visit(node)
        self._in_class = outer
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        # The body is visited apart from the heading, since it is outside any class around it.
        body = node.body
        node.body, node.returns = [], None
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
        module = node.module or ""
        names = {each.asname or each.name: each.name for each in node.names}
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

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self._merger.unfilter(node)
        return self.generic_visit(node)

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        pairs = [ast.Tuple([key, value], ast.Load()) for key, value in zip(node.keys, node.values, strict=True) if key]
        return hook("dict", self.visit(ast.List([*pairs], ast.Load())))

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        return hook("dict", self.visit(ast.ListComp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)))

    def visit_Set(self, node: ast.Set) -> ast.AST:
        return hook("set", self.visit(ast.List(node.elts, ast.Load())))

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        loop, *others = node.generators
        parts = [node.elt, *loop.ifs]
        # A subscript may store a default, and `in` may use up an iterator. The order would then matter.
        has_effects = any(isinstance(each, ast.Subscript | ast.In | ast.NotIn) for p in parts for each in ast.walk(p))
        only_names = all(isinstance(each, ast.Name | ast.Tuple | ast.Store) for each in ast.walk(loop.target))
        if others or has_effects or not only_names or not self._can_defer(*parts):
            return hook("set", self.visit(ast.ListComp(node.elt, node.generators)))
        items, loop.iter = loop.iter, ast.Name("<items>", ast.Load())
        return hook("set of", self.visit(items), function(self.visit(ast.ListComp(node.elt, [loop])), ["<items>"]))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return hook("join", self.visit(ast.List(node.values, ast.Load())))

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        conversion = ast.Constant(chr(node.conversion) if node.conversion > 0 else None)
        return hook("field", self.visit(node.value), conversion, self.visit(node.format_spec or ast.Constant("")))

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if isinstance(node.op, ast.Mod):
            return hook("percent", self.visit(node.left), self.visit(node.right))
        return self.generic_visit(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return hook("not", self.visit(node.operand)) if isinstance(node.op, ast.Not) else self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) > 1 and self._can_defer(node):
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
