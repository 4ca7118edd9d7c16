"""What one run of a Python program can leave behind for the next, and how to undo it.

A fork leaves nothing, but costs as much as thirty small runs. So a program whose traces can all be undone runs in the
server's own process, and only the others are forked.
"""

from __future__ import annotations

import ast
import builtins
import gc
import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

# These keep all their state in their attributes, in the settings below, or behind one of the names after them.
UNDOABLE = """__future__ abc array atexit base64 binascii bisect builtins cmath collections contextlib copy dataclasses
datetime decimal enum fractions functools gc graphlib hashlib heapq io itertools json math numbers operator os pathlib
pprint queue random re sortedcontainers statistics string struct sys textwrap threading time traceback types typing
unicodedata zlib"""
LASTING = """BasicContext DefaultContext ExtendedContext __import__ _exit addaudithook callbacks chdir daemon environ
exec fork freeze meta_path modules putenv setDaemon setprofile settrace umask"""
HEAP_TYPE = 1 << 9  # Only such a class can be changed.


class Imports:
    """What a program and its own modules import, as far as their source shows."""

    def __init__(self, source: bytes, home: str) -> None:
        self.libraries: set[str] = set()
        self.own: set[str] = set()
        self.are_undoable = True
        self._home = home
        self._read(source)

    def _read(self, source: bytes) -> None:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    self._add(alias.name)
            elif isinstance(node, ast.ImportFrom):
                self._add(node.module or "")
            name = getattr(node, "attr", None) or getattr(node, "id", None) or getattr(node, "name", None)
            if (name or getattr(node, "arg", None)) in LASTING.split():
                self.are_undoable = False

    def _add(self, name: str) -> None:
        package = name.partition(".")[0]
        try:
            spec = find_spec(package)
            if spec and spec.origin == os.path.join(self._home, f"{package}.py"):
                if package not in self.own:
                    self.own.add(package)
                    with open(spec.origin, "rb") as file:
                        self._read(file.read())
                return
        except (ValueError, SyntaxError, OSError):
            spec = None
        self.are_undoable &= package in UNDOABLE.split()
        if spec and os.path.join(self._home, package) not in (spec.submodule_search_locations or ()):
            self.libraries.add(name)


class Snapshot:
    """The state of the process, taken once the libraries have been imported."""

    def __init__(self, imports: Imports) -> None:
        modules = [builtins, sys, *(sys.modules[name] for name in imports.libraries if name in sys.modules)]
        classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
        owners = [*set(modules), *(each for each in classes if each.__flags__ & HEAP_TYPE)]
        self._namespaces = [(owner, vars(owner), dict(vars(owner))) for owner in owners]
        self._own = imports.own
        self._streams = {name: getattr(sys, name) for name in ("stdin", "stdout", "__stdin__", "__stdout__")}
        self._resets: list[Callable[[], object]] = [
            gc.enable,
            partial(threading.stack_size, 0),
            partial(sys.setswitchinterval, sys.getswitchinterval()),
            partial(sys.path.__setitem__, slice(None), sys.path[:]),
            partial(sys.argv.__setitem__, slice(None), sys.argv[:]),
        ]
        if hasattr(gc, "get_threshold"):
            self._resets.append(partial(gc.set_threshold, *gc.get_threshold()))
        if hasattr(sys, "get_int_max_str_digits"):
            self._resets.append(partial(sys.set_int_max_str_digits, sys.get_int_max_str_digits()))
        if "random" in imports.libraries:
            self._resets.append(sys.modules["random"].seed)

    def restore(self) -> None:
        vars(sys).update(self._streams)  # Every run has its own, so `sys` would otherwise be searched every time.
        for owner, now, before in self._namespaces:
            if now != before:
                _restore(owner, now.copy(), before)
        for name in self._own & sys.modules.keys():
            vars(sys.modules.pop(name)).clear()  # Closes the files that it left open.
        for reset in self._resets:
            reset()


def _restore(
    owner: object,
    now: dict[str, Any],
    before: dict[str, Any],
    assign: Callable[[object, str, object], None] = setattr,  # Bound early, since the run may have replaced them.
    remove: Callable[[object, str], None] = delattr,
) -> None:
    for name in now.keys() - before.keys():
        remove(owner, name)
    for name, value in before.items():
        if name not in now or now[name] is not value:
            assign(owner, name, value)
