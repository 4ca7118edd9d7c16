"""The built-ins, modules and methods that a program may use. A name that is not here is outside the subset.

Python's own function is listed if it touches its arguments only through their operators. Otherwise it has a stand-in,
or is given exact values.
"""

import bisect
import builtins
import collections.abc
import functools
import heapq
import itertools
import math
import operator
import re
import string
import sys
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

from gridproof.core.answers import AnswerFormat
from gridproof.running.harness.leetcode import ListNode, TreeNode
from gridproof.symbolic import integers, strings
from gridproof.symbolic.containers import Counter, DefaultDict, Dict, Set, equal, in_any_order
from gridproof.symbolic.integers import Int, is_integer
from gridproof.symbolic.limits import TooLarge, outside_subset
from gridproof.symbolic.strings import Bytes, Str, bytes_of, exact, pieces_of, spelled, text_of


class Console:
    """The standard streams of one symbolic run, with its `input`, `print` and `open`."""

    def __init__(self, given: "str | Str | None") -> None:
        """`given` is None for code that gets its input as arguments, and so may not read any."""
        self._has_input = given is not None
        self._is_opened = False
        *lines, last = (given or "").split("\n")
        self._lines = [line + "\n" for line in lines]
        if last:
            self._lines.append(last)
        self._lines.reverse()  # The next line is popped from the end.
        self._reader: InputStream | None = None
        self.stdin, self.stdout, self.stderr = InputStream(self), OutputStream(), OutputStream()

    def take_line(self, reader: "InputStream") -> Any:
        """Return the next line of the input, or "" at its end."""
        if not self._has_input:
            raise outside_subset("reading standard input, in code that is given arguments,")
        is_bypassing = self._is_opened and reader in (self.stdin, self.stdin.buffer)
        # What each reader sees would depend on the size of a buffer, and on whether the opened file has been closed.
        if is_bypassing or self._reader not in (None, reader):
            raise outside_subset("reading the input in two ways")
        self._reader = reader
        return self._lines.pop() if self._lines else ""

    def input(self, prompt: Any = "", /) -> Any:
        self.stdout.write(spelled(prompt))
        if not (line := self.stdin.readline()):
            raise EOFError("EOF when reading a line")
        return line.rstrip("\n")

    def print(self, *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False) -> None:
        line = Str(pieces_of(" " if sep is None else sep)).join(map(spelled, values))
        (file or self.stdout).write(line + ("\n" if end is None else end))

    def open(self, file: Any, mode: str = "r") -> "InputStream":
        if not self._has_input or type(file) is not int or file != 0 or mode not in ("r", "rb"):
            raise outside_subset("opening a file")
        if self._is_opened:  # Python closes the descriptor as soon as the first file is no longer used.
            raise outside_subset("a second `open(0)`")
        self._is_opened = True
        return InputStream(self, bytes_of) if mode == "rb" else InputStream(self)


class InputStream:
    """A stand-in for standard input. With `convert` it stands for its `buffer`, and gives bytes."""

    def __init__(self, console: Console, convert: Callable[[Any], Any] | None = None) -> None:
        self._console = console
        self._convert = convert or spelled
        if not convert:
            self.buffer = InputStream(console, bytes_of)

    def _lines(self) -> Iterator[Any]:
        while line := self._console.take_line(self):
            yield line

    def readline(self) -> Any:
        return self._convert(self._console.take_line(self))

    def read(self) -> Any:
        return self._convert(Str(()).join(self._lines()))

    def readlines(self) -> list[Any]:
        return list(self)

    def __iter__(self) -> "InputStream":
        return self

    def __next__(self) -> Any:
        if not (line := self.readline()):
            raise StopIteration
        return line


class _Length:
    """The result of `write`, which may not be used. Working it out would take a path for each number of digits."""

    def _refuse(self, *_: object) -> Any:
        raise outside_subset("using the result of `write`")

    __bool__ = __eq__ = __repr__ = _refuse


class OutputStream:
    """A stand-in for standard output or standard error."""

    def __init__(self) -> None:
        self._pieces: list[Any] = []

    def write(self, text: Any, /) -> _Length:
        self._pieces += pieces_of(text)
        return _Length()

    def writelines(self, lines: Any, /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        """Do nothing, since nothing is buffered."""


def output_of(console: Console) -> Any:
    """Return all that was written to standard output."""
    return text_of(console.stdout._pieces)


RECURSION_LIMIT = 1000  # Python's own. No judge has a lower one.
CATCHABLE = (ValueError, LookupError, ZeroDivisionError, EOFError, StopIteration, AssertionError, SystemExit)
PROGRAM, SUBMISSION, PROBLEM_FILE = "__main__", "submission", "problem_file"  # What `__name__` is in a user's code.

_Function = Callable[..., Any]


class Module:
    """A stand-in for a module, with the names that a program may take from it."""

    def __init__(self, name: str, names: dict[str, Any]) -> None:
        self.name, self.names = name, names


class Offered:
    """The base of a stand-in from elsewhere, all of whose public attributes are in the subset."""


def _own(module: ModuleType, names: str) -> dict[str, Any]:
    """Return Python's own functions of these names."""
    return {name: getattr(module, name) for name in names.split()}


def _on_exact_values(module: ModuleType, names: str) -> dict[str, Any]:
    """Return these functions, wrapped so that they are given real values in place of stand-ins."""

    def wrapped(name: str, function: _Function) -> _Function:
        need = f"`{name}` needs an exact number"
        return lambda *arguments: function(*[exact(each, need) for each in arguments])

    return {name: wrapped(name, function) for name, function in _own(module, names).items()}


def _extreme(native: _Function, of_integers: _Function) -> _Function:
    """Make a stand-in for `min` or `max`, which takes no decision on integers."""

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
    """Do as `sorted` does. Integers go through a sorting network, which takes one path and not one for each order."""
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
    """A stand-in for a function under `functools.cache` or `lru_cache`."""

    def __init__(self, function: _Function, most: int | None) -> None:
        self._function = function
        self._most = most
        self._results = Dict()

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
    if value is None or isinstance(value, int | float | str | Int | Str):
        return value
    raise outside_subset("a deep copy of anything but lists, tuples, numbers and strings")


def formatted(value: Any, conversion: str | None, style: Any) -> Any:
    """Format one field of an f-string."""
    if conversion:
        value = {"s": spelled, "r": repr, "a": ascii}[conversion](value)
    if not style or (style == "d" and type(value) is Int):
        return spelled(value)
    return format(value, exact(style))


def _filled(template: str, field: str, values: tuple[Any, ...]) -> Any:
    """Put the values in a template, one at each match of the pattern `field`."""
    first, *rest = re.split(field, template)
    return Str(()).join([first, *(spelled(value) + after for value, after in zip(values, rest, strict=True))])


def percent(template: Any, values: Any) -> Any:
    """Work out `template % values`. Python's own would take a stand-in that has items for a mapping."""
    if isinstance(template, bytes | bytearray | Bytes):
        raise outside_subset("`%` on bytes")
    if not isinstance(template, str):
        return template % values
    items = values if type(values) is tuple else (values,)
    fields = re.findall("%.?", template, re.DOTALL)
    pairs = zip(fields, items, strict=False)
    if len(fields) == len(items) and all(field == "%s" or (field == "%d" and is_integer(v)) for field, v in pairs):
        return _filled(template, "%[sd]", items)
    return template % (tuple(map(exact, values)) if values is items else exact(values))


def _format(template: Any, /, *values: Any, **named: Any) -> Any:
    """Do as `str.format` does."""
    template = exact(template)
    if any(re.search(r"[.\[]", field or "") for _, field, _, _ in string.Formatter().parse(template)):
        raise outside_subset("an attribute or an index in a format")
    if template.count("{") == template.count("}") == template.count("{}") == len(values):
        return _filled(template, r"\{\}", values)
    return template.format(*values, **named)


def _string_method(name: str, text: Any, /, *arguments: Any, **keywords: Any) -> Any:
    if isinstance(text, str) and name != "join" and Str not in map(type, arguments):
        return getattr(text, name)(*arguments, **keywords)
    return getattr(Str(pieces_of(text)), name)(*arguments, **keywords)


_EXCEPTIONS = (
    "BaseException Exception ValueError LookupError IndexError KeyError ArithmeticError ZeroDivisionError EOFError "
    "StopIteration AssertionError SystemExit RuntimeError TypeError"
)
_BUILTINS = {
    **_own(builtins, f"abs all any divmod enumerate filter iter len list map next range reversed {_EXCEPTIONS}"),
    **_own(builtins, "bytearray bytes object round staticmethod tuple zip __build_class__"),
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
    "collections.abc": _own(collections.abc, "Callable Collection Iterable Iterator Mapping Sequence"),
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
    "typing": {"TYPE_CHECKING": False},
}
_STRING_METHODS = {name for name in dir(str) if not name.startswith("_")} - {"format_map", "maketrans", "translate"}


def modules(console: Console) -> dict[str, dict[str, Any]]:
    """Return the names that each module offers, with `builtins` among the modules."""
    streams = {"stdin": console.stdin, "stdout": console.stdout, "stderr": console.stderr}
    return {
        **_MODULES,
        "builtins": {**_BUILTINS, "input": console.input, "print": console.print, "open": console.open},
        "sys": {**streams, "exit": _exit, "maxsize": sys.maxsize, "setrecursionlimit": _set_recursion_limit},
    }


def _is_users(value: Any) -> bool:
    """Return whether the value is one of the program's own classes or objects, or one of LeetCode's nodes."""
    kind = value if isinstance(value, type) else type(value)
    return kind.__module__ in (PROGRAM, SUBMISSION, PROBLEM_FILE) or type(value) in (ListNode, TreeNode)


def owned(value: Any) -> Any:
    """Return an object whose attribute is about to be set, after checking that it is the program's own."""
    if not _is_users(value):
        raise outside_subset("setting an attribute of anything but the program's own objects")
    return value


def attribute(value: Any, name: str) -> Any:
    """Work out `value.name`, if it is within the subset."""
    found = _attribute_of(value, name)
    if found is not _REFUSED:
        return found
    if _is_users(value):
        return getattr(value, name)
    raise outside_subset(f"this use of `.{name}`")


_REFUSED = object()


@functools.singledispatch
def _attribute_of(value: Any, name: str) -> Any:
    """Return the attribute, or _REFUSED. Each type that has attributes in the subset is registered below."""
    if value is spelled and name in _STRING_METHODS:  # As in `map(str.strip, lines)`.
        return _unbound_string_method(name)
    if value is Dict and name == "fromkeys":
        return Dict.fromkeys
    return _REFUSED


@_attribute_of.register(collections.deque | Dict | Set | Bytes | bytes | InputStream | OutputStream | _Cached)
@_attribute_of.register(bytearray | dict | AnswerFormat | Offered)  # A real dict can only be a model's `answer`.
def _public_attribute(value: Any, name: str) -> Any:
    is_ours = name.startswith("_") or name == "pinned"
    return _REFUSED if is_ours else getattr(value, name, _REFUSED)


@_attribute_of.register(list | tuple)
def _sequence_attribute(value: Any, name: str) -> Any:
    if type(value) is list and name == "sort":
        return functools.partial(_sort, value)
    if type(value) in (list, tuple) and name == "count":
        return lambda item, /: sum(integers.truth(equal(each, item)) for each in value)
    return _public_attribute(value, name)


@_attribute_of.register(Module)
def _module_attribute(module: Module, name: str) -> Any:
    if name not in module.names:
        raise outside_subset(f"`{module.name}.{name}`")
    return module.names[name]


@_attribute_of.register(str | Str)
def _string_attribute(text: Any, name: str) -> Any:
    return functools.partial(_unbound_string_method(name), text) if name in _STRING_METHODS else _REFUSED


@_attribute_of.register(int | Int)
def _integer_attribute(number: Any, name: str) -> Any:
    return getattr(number, name) if name in ("bit_length", "bit_count") else _REFUSED


def _unbound_string_method(name: str) -> _Function:
    return _format if name == "format" else functools.partial(_string_method, name)
