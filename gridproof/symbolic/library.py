"""The built-ins, modules and methods that a program may use. A name that is not here is outside the subset.

Python's own function is listed if it touches its arguments only through their operators. Otherwise it has a stand-in,
or is given exact values.
"""

import bisect
import builtins
import collections
import functools
import heapq
import itertools
import math
import operator
import re
import string
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from gridproof.running.harness.leetcode import ListNode, TreeNode
from gridproof.symbolic import integers, strings
from gridproof.symbolic.console import Console, Reader, Writer
from gridproof.symbolic.containers import Counter, DefaultDict, Dict, Set, equal, in_any_order
from gridproof.symbolic.integers import Int, is_integer
from gridproof.symbolic.limits import TooLarge, outside_subset
from gridproof.symbolic.strings import Bytes, Text, exact, pieces_of, spelled

RECURSION_LIMIT = 1000  # Python's own. No judge has a lower one.
CATCHABLE = (ValueError, LookupError, ZeroDivisionError, EOFError, StopIteration, AssertionError, SystemExit)
PROGRAM, SUBMISSION, PROBLEM_FILE = "__main__", "submission", "problem_file"  # What `__name__` is in a user's code.

_Function = Callable[..., Any]


class Module:
    def __init__(self, name: str, names: dict[str, Any]) -> None:
        self.name, self.names = name, names


def _own(module: ModuleType, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


def _on_exact_values(module: ModuleType, names: str) -> dict[str, Any]:
    def wrapped(name: str, function: _Function) -> _Function:
        need = f"`{name}` needs an exact number"
        return lambda *arguments: function(*[exact(each, need) for each in arguments])

    return {name: wrapped(name, function) for name, function in _own(module, names).items()}


def _extreme(native: _Function, of_integers: _Function) -> _Function:
    def better(best: Any, item: Any) -> Any:
        is_open = is_integer(best) and is_integer(item) and Int in (type(best), type(item))
        return of_integers(best, item) if is_open else native(best, item)

    def extreme(*arguments: Any, **keywords: Any) -> Any:
        if "key" in keywords or (len(arguments) != 1 and keywords):
            return native(*arguments, **keywords)
        items = list(in_any_order(arguments[0]) if len(arguments) == 1 else arguments)
        return functools.reduce(better, items) if items else native(items, **keywords)

    return extreme


def _sorted(items: Iterable[Any], /, *, key: Any = None, reverse: Any = False) -> list[Any]:
    """Integers go through a sorting network, which takes one path where comparing would take one for each order."""
    result = list(items if key else in_any_order(items))
    if key or not all(map(is_integer, result)) or Int not in map(type, result):
        return sorted(result, key=key, reverse=reverse)
    for end in range(1, len(result)):
        for k in reversed(range(end)):
            pair = result[k : k + 2]
            result[k : k + 2] = integers.lesser(*pair), integers.greater(*pair)
    return result[::-1] if operator.index(reverse) else result


def _sort(items: list[Any], /, *, key: Any = None, reverse: Any = False) -> None:
    if key:
        items.sort(key=key, reverse=reverse)
    else:
        items[:] = _sorted(items, reverse=reverse)


def _pow(base: Any, power: Any, modulus: Any = None, /) -> Any:
    if modulus is None:
        return base**power
    if type(base) is Int and type(power) is int and 0 <= power <= 8 and is_integer(modulus) and modulus:
        return operator.pow(base, power) % modulus
    return pow(exact(base), exact(power), exact(modulus))


def _exit(status: Any = None, /) -> None:
    raise SystemExit(exact(status))


def _set_recursion_limit(limit: int, /) -> None:
    if not RECURSION_LIMIT <= operator.index(limit) < 2**31:
        raise outside_subset("this recursion limit")


class _Cached:
    def __init__(self, function: _Function, most: int | None) -> None:
        self._function, self._most, self._results = function, most, Dict()

    def __call__(self, *arguments: Any) -> Any:
        key = arguments, len(arguments) == 1 and is_integer(arguments[0])  # Python tells a lone 1 from True.
        if (found := self._results.get(key)) is None:
            found = self._results[key] = (self._function(*arguments),)
            if self._most is not None and len(self._results) > self._most:
                raise TooLarge("the cache is full, and what it would forget is not followed")
        return found[0]

    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else functools.partial(self, instance)

    def cache_clear(self) -> None:
        self._results.clear()


def _lru_cache(maxsize: Any = 128) -> Any:
    if callable(maxsize):
        return _lru_cache()(maxsize)
    return lambda function: _Cached(function, maxsize)


def _cache(function: _Function, /) -> Any:
    return _lru_cache(None)(function)


def _deep_copy(value: Any, seen: dict[int, Any] | None = None) -> Any:
    seen = {} if seen is None else seen
    if type(value) is list:
        if id(value) not in seen:
            seen[id(value)] = []
            seen[id(value)] += [_deep_copy(item, seen) for item in value]
        return seen[id(value)]
    if type(value) is tuple:
        return tuple([_deep_copy(item, seen) for item in value])
    if value is None or isinstance(value, int | float | str | Int | Text):
        return value
    raise outside_subset("a deep copy of anything but lists, tuples, numbers and strings")


def formatted(value: Any, conversion: str | None, style: Any) -> Any:
    """One field of an f-string."""
    if conversion:
        value = {"s": spelled, "r": repr, "a": ascii}[conversion](value)
    return spelled(value) if not style or (style == "d" and type(value) is Int) else format(value, exact(style))


def _filled(template: str, field: str, values: tuple[Any, ...]) -> Any:
    first, *rest = re.split(field, template)
    return Text(()).join([first, *(spelled(value) + after for value, after in zip(values, rest, strict=True))])


def percent(template: str, values: Any) -> Any:
    """As `%` after a string."""
    items = values if type(values) is tuple else (values,)
    fields = re.findall("%.?", template, re.DOTALL)
    pairs = zip(fields, items, strict=False)
    if len(fields) == len(items) and all(field == "%s" or (field == "%d" and is_integer(v)) for field, v in pairs):
        return _filled(template, "%[sd]", items)
    return template % (tuple(map(exact, values)) if values is items else exact(values))


def _format(template: Any, /, *values: Any, **named: Any) -> Any:
    template = exact(template)
    if any(re.search(r"[.\[]", field or "") for _, field, _, _ in string.Formatter().parse(template)):
        raise outside_subset("an attribute or an index in a format")
    if template.count("{") == template.count("}") == template.count("{}") == len(values):
        return _filled(template, r"\{\}", values)
    return template.format(*values, **named)


def _string_method(name: str, text: Any, /, *arguments: Any, **keywords: Any) -> Any:
    if isinstance(text, str) and name != "join" and Text not in map(type, arguments):
        return getattr(text, name)(*arguments, **keywords)
    return getattr(Text(pieces_of(text)), name)(*arguments, **keywords)


_EXCEPTIONS = (
    "BaseException Exception ValueError LookupError IndexError KeyError ArithmeticError ZeroDivisionError EOFError "
    "StopIteration AssertionError SystemExit RuntimeError TypeError"
)
_BUILTINS = {
    **_own(builtins, f"abs all any divmod enumerate filter iter len list map next range reversed {_EXCEPTIONS}"),
    **_own(builtins, "object round staticmethod tuple zip __build_class__"),
    **_on_exact_values(builtins, "bin float hex oct"),
    "bool": integers.truth,
    "chr": strings.to_character,
    "dict": Dict,
    "exit": _exit,
    "format": lambda value, style="", /: formatted(value, None, style),
    "int": strings.to_integer,
    "max": _extreme(max, integers.greater),
    "min": _extreme(min, integers.lesser),
    "ord": strings.to_code,
    "pow": _pow,
    "quit": _exit,
    "set": Set,
    "sorted": _sorted,
    "str": spelled,
    "sum": lambda items, /, start=0: sum(in_any_order(items) if is_integer(start) else items, start),
}
_MODULES = {
    "bisect": _own(bisect, "bisect bisect_left bisect_right insort insort_left insort_right"),
    "collections": {"Counter": Counter, "defaultdict": DefaultDict, "deque": collections.deque},
    "copy": {"deepcopy": lambda value, /: _deep_copy(value)},
    "functools": {**_own(functools, "cmp_to_key reduce"), "cache": _cache, "lru_cache": _lru_cache},
    "heapq": _own(heapq, "heapify heappop heappush heappushpop heapreplace nlargest nsmallest"),
    "itertools": _own(
        itertools,
        "accumulate chain combinations combinations_with_replacement compress count cycle dropwhile groupby islice "
        "pairwise permutations product repeat starmap takewhile zip_longest",
    ),
    "math": {
        **_own(math, "ceil e floor inf pi prod"),
        **_on_exact_values(math, "comb factorial gcd hypot isqrt lcm log log10 log2 perm pow sqrt"),
    },
    "operator": _own(operator, "abs add and_ eq floordiv ge gt itemgetter le lt mod mul ne neg or_ pow sub xor"),
    "string": _own(string, "ascii_letters ascii_lowercase ascii_uppercase digits"),
}
_STRING_METHODS = {name for name in dir(str) if not name.startswith("_")} - {"format_map", "maketrans", "translate"}
_WITH_OWN_METHODS = (list, tuple, collections.deque, Dict, Set, Bytes, bytes, Reader, Writer, _Cached)


def modules(console: Console) -> dict[str, dict[str, Any]]:
    """By name, with `builtins` among them."""
    streams = {"stdin": console.stdin, "stdout": console.stdout, "stderr": console.stderr}
    return {
        **_MODULES,
        "builtins": {**_BUILTINS, "input": console.input, "print": console.print, "open": console.open},
        "sys": {**streams, "exit": _exit, "maxsize": sys.maxsize, "setrecursionlimit": _set_recursion_limit},
    }


def _is_users(value: Any) -> bool:
    kind = value if isinstance(value, type) else type(value)
    return kind.__module__ in (PROGRAM, SUBMISSION, PROBLEM_FILE) or type(value) in (ListNode, TreeNode)


def owned(value: Any) -> Any:
    """The object whose attribute is about to be set."""
    if not _is_users(value):
        raise outside_subset("setting an attribute of anything but the program's own objects")
    return value


def attribute(value: Any, name: str) -> Any:
    if type(value) is list and name == "sort":
        return functools.partial(_sort, value)
    if type(value) in (list, tuple) and name == "count":
        return lambda item, /: sum(integers.truth(equal(each, item)) for each in value)
    if type(value) is Module:
        if name not in value.names:
            raise outside_subset(f"`{value.name}.{name}`")
        return value.names[name]
    if (isinstance(value, _WITH_OWN_METHODS) and name[0] != "_" and hasattr(value, name)) or _is_users(value):
        return getattr(value, name)
    if (isinstance(value, str | Text) or value is spelled) and name in _STRING_METHODS:
        method = _format if name == "format" else functools.partial(_string_method, name)
        return method if value is spelled else functools.partial(method, value)
    if (isinstance(value, int | Int) and name in ("bit_length", "bit_count")) or (value is Dict and name == "fromkeys"):
        return getattr(value, name)
    raise outside_subset(f"this use of `.{name}`")
