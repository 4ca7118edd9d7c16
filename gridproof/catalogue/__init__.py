"""The built-in problems, and the loader of problem files."""

import os
from importlib import import_module
from typing import Any, cast

from gridproof.core.errors import InputError
from gridproof.core.problem import Problem

BUILT_IN = ("one-four", "flip", "regions")


def recognised(method: str) -> str | None:
    """The built-in problem whose LeetCode method this is."""
    return "regions" if method == "solve" else None


def load_problem(name: str, leetcode: bool | None = None) -> Problem[Any]:
    """A built-in problem by name, or a user's by the path of its file. Only what that one needs is imported."""
    if name in BUILT_IN:
        return cast(Problem[Any], import_module(f"{__name__}.{name.replace('-', '_')}.problem").PROBLEM)
    if name.endswith(".py") or os.path.isfile(name):
        from gridproof.catalogue.files.loader import load_file

        return load_file(name)
    raise InputError(f"unknown problem {name!r}: give {', '.join(BUILT_IN)} or the path of a problem file")
