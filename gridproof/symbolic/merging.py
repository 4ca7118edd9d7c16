"""Taking both ways of a simple conditional at once, so that it costs no path.

Both ways are run on trial. That is safe only for code that changes nothing, and it is given up as soon as one of them
needs a decision or raises an exception. The conditional is then run as it was written.
"""

import ast
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from typing import Any

from gridproof.symbolic.integers import Int, can_merge, merged, truth
from gridproof.symbolic.paths import Uncertain, current_path

_INERT = (ast.Name, ast.Constant, ast.Subscript, ast.Attribute, ast.Tuple, ast.UnaryOp, ast.BoolOp, ast.Compare)
_INERT_CALLS = {"abs": 1, "len": 1, "ord": 1, "min": 2, "max": 2}  # With the fewest arguments that use up no iterator.


def both_ways(condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> tuple[Any] | None:
    """The merged value, in a tuple, if there is one."""
    if not isinstance(condition, Int):
        return None
    path = current_path()
    outer, path.is_on_trial = path.is_on_trial, True
    try:
        values = then(), otherwise()
        return (merged(truth(condition), *values),) if can_merge(*values) else None
    except (Uncertain, Exception):
        return None
    finally:
        path.is_on_trial = outer


def conditional(condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    found = both_ways(condition, then, otherwise)
    return found[0] if found else then() if condition else otherwise()


def conjunction(left: Any, right: Callable[[], Any]) -> Any:
    return conditional(left, right, lambda: left)


def disjunction(left: Any, right: Callable[[], Any]) -> Any:
    return conditional(left, lambda: left, right)


def hook(name: str, *arguments: ast.expr) -> ast.Call:
    """A call of one of the runner's functions. No program can write its name."""
    return ast.Call(ast.Name(f"<{name}>", ast.Load()), list(arguments), [])


def function(body: ast.expr, parameters: Sequence[str] = ()) -> ast.Lambda:
    names = [ast.arg(name) for name in parameters]
    return ast.Lambda(ast.arguments(posonlyargs=[], args=names, kwonlyargs=[], kw_defaults=[], defaults=[]), body)


class Merger:
    """Finds the conditionals that can be run on trial. `bound` has the names that the program gives values to."""

    def __init__(self, bound: Collection[str]) -> None:
        self._bound = bound

    def is_inert(self, node: ast.AST) -> bool:
        match node:
            case ast.Call(ast.Name(name), arguments, []) if name in _INERT_CALLS and name not in self._bound:
                return len(arguments) >= _INERT_CALLS[name] and all(map(self.is_inert, arguments))
            case ast.BinOp(_, ast.Pow() | ast.LShift(), right) if not isinstance(right, ast.Constant):
                return False  # The way that is not taken could make a huge number.
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        return isinstance(node, (*_INERT, ast.BinOp, ast.IfExp)) and all(map(self.is_inert, parts))

    def as_assignment(self, node: ast.If) -> tuple[ast.expr, ast.expr, ast.expr] | None:
        """If it only assigns: a target, and its value after each way."""
        steps = [step for part in (*node.body, *node.orelse) for step in ast.walk(part) if isinstance(step, ast.stmt)]
        if not all(map(self._is_simple, steps)):
            return None
        assignments = [_assignment(step) for step in steps if isinstance(step, ast.Assign | ast.AugAssign)]
        targets = {ast.unparse(target): target for target, _ in assignments}
        if all(isinstance(target, ast.Name) for target in targets.values()):
            then, otherwise = (_afterwards(way, list(targets)) for way in (node.body, node.orelse))
            return ast.Tuple([ast.Name(name, ast.Store()) for name in targets], ast.Store()), then, otherwise
        if len(targets) == len(node.body) == 1 and len(assignments) == len(steps) == 1 + bool(node.orelse):
            target = assignments[0][0]
            return target, assignments[0][1], assignments[1][1] if node.orelse else _loaded(target)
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
    twin = deepcopy(target)
    assert isinstance(twin, ast.Name | ast.Subscript)
    twin.ctx = ast.Load()
    return twin


def _assignment(step: ast.Assign | ast.AugAssign) -> tuple[ast.expr, ast.expr]:
    if isinstance(step, ast.Assign):
        return deepcopy(step.targets[0]), deepcopy(step.value)
    # `+=` changes a list in place, so it is followed only on numbers.
    return deepcopy(step.target), ast.BinOp(hook("number", _loaded(step.target)), step.op, deepcopy(step.value))


def number(value: Any) -> Any:
    if not isinstance(value, int | Int):
        raise Uncertain
    return value


def _afterwards(steps: Sequence[ast.stmt], names: list[str]) -> ast.expr:
    """An expression for the values that the names would have after these steps."""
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
