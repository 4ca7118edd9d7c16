"""The problem contract, the built-in problems, and problems from users' files."""

import os

from gridproof.core.errors import InputError
from gridproof.core.problem import Problem

BUILT_IN = ("one-four", "flip", "regions")


def load_problem(name: str) -> Problem:
    """A built-in problem by name, or a user's by the path of its file."""
    if name == "one-four":
        from gridproof.catalogue.one_four.problem import OneFour

        return OneFour()
    if name == "flip":
        from gridproof.catalogue.flip.problem import Flip

        return Flip()
    if name == "regions":
        from gridproof.catalogue.regions.problem import Regions

        return Regions()
    if name.endswith(".py") or os.path.isfile(name):
        from gridproof.catalogue.files.problem import CustomProblem

        return CustomProblem(name)
    raise InputError(f"unknown problem {name!r}: give {', '.join(BUILT_IN)} or the path of a problem file")
