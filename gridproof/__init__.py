"""Is this solution to a grid problem right?

Names are imported when first used, so that the command line starts without loading a solver.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from gridproof.api import assert_passes, crosscheck, explain, hunt
    from gridproof.core.answers import Number, NumberGrid, SymbolGrid, Word, YesNo
    from gridproof.core.errors import GridproofError, InputError, Undecided
    from gridproof.core.explanation import Explanation, Repair
    from gridproof.engine.results import Finding, Result
    from gridproof.oracles.rules.vocabulary import Rule, cells, count, neighbours

__all__ = [
    "Explanation",
    "Finding",
    "GridproofError",
    "InputError",
    "Number",
    "NumberGrid",
    "Repair",
    "Result",
    "Rule",
    "SymbolGrid",
    "Undecided",
    "Word",
    "YesNo",
    "assert_passes",
    "cells",
    "count",
    "crosscheck",
    "explain",
    "hunt",
    "neighbours",
]

_HOMES = ("core.errors", "core.answers", "oracles.rules.vocabulary", "core.explanation", "engine.results", "api")


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f"gridproof.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'gridproof' has no attribute {name!r}")
