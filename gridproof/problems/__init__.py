"""Making a `Problem`: from a built-in name, a problem file, a Kattis package or a guess."""

import os
from typing import Any

from gridproof.core.errors import InputError
from gridproof.core.problem import Problem
from gridproof.problems.index import ASSUMED, ENTRIES, LEETCODE_FORM, module_of


def load_problem(
    name: str, leetcode: bool | None = None, has_checker: bool = False, needs_time_limit: bool = False
) -> Problem[Any]:
    """Load a built-in problem by its name, or a user's by the path of its file or its Kattis package.

    Of a problem that is posed twice, `leetcode` picks that site's form. `has_checker` says that one will be added.
    A package that states no time limit has its solutions timed, if the caller `needs_time_limit`.
    """
    from gridproof.problems.files.loader import load_file

    if leetcode and name + LEETCODE_FORM in ENTRIES:
        name += LEETCODE_FORM
    if name in ENTRIES:
        problem = load_file(file_of(name))
        judge = problem.limits.judge or ENTRIES[name].source.split()[0].lower()
        limits = problem.limits._replace(judge=judge, assumed=ASSUMED.get(name, ""))
        if ENTRIES[name].method:  # LeetCode does not publish them.
            limits = limits._replace(
                assumed=f"The limits of {limits.seconds:g} s and {limits.megabytes:g} MB are assumed."
            )
        return problem._replace(name=name, limits=limits)
    if is_package(name):
        from pathlib import Path

        from gridproof.problems.packages.loader import load_package

        return load_package(Path(name), needs_time_limit=needs_time_limit).problem
    if name.endswith(".py") or os.path.isfile(name):
        return load_file(name, has_checker)
    guess = f" Did you mean {closest}?" if (closest := _closest(name)) else ""
    raise InputError(f"unknown problem {name!r}.{guess} Give a name from `gridproof problems`, or a problem file")


def is_package(name: str) -> bool:
    """Tell whether a name is a package's. Any folder is taken for one, so that it can be told what it lacks."""

    return os.path.isdir(name) and name not in ENTRIES


def recognised(method: str) -> str | None:
    """Return the built-in problem whose method on LeetCode has this name."""

    return next((name for name, entry in ENTRIES.items() if entry.method and entry.method == method), None)


def _closest(typed: str) -> str | None:
    """Return the built-in problem whose name, title or method is most like what was typed."""
    from difflib import get_close_matches

    names = {alias.lower(): name for name, e in ENTRIES.items() for alias in (name, e.title, e.method) if alias}
    return next((names[match] for match in get_close_matches(typed.lower(), names, 1)), None)


def file_of(name: str) -> str:
    """Return the path of a built-in problem's file."""
    _, _, *parts = module_of(name).split(".")
    return os.path.join(os.path.dirname(__file__), *parts) + ".py"
