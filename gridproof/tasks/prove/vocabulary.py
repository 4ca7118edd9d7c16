"""What a problem file may import from gridproof and the solvers, in the functions that a proof follows."""

from typing import Any

from gridproof.core import answers
from gridproof.core.geometry import cells, neighbours
from gridproof.oracles.rules.vocabulary import count
from gridproof.symbolic import cpsat_library, z3_library
from gridproof.symbolic.library import Module
from gridproof.symbolic.strings import Str, pieces_of

_FORMATS = {
    name: getattr(answers, name)
    for name in ["AnyValid", "Lines", "Number", "NumberGrid", "Numbers", "SymbolGrid", "Word", "Words", "YesNo"]
}


def _rule(text: Any, cell: Any = None, holds: Any = None) -> Any:
    """Stand in for `Rule`, of which a proof needs only the constraint."""
    return cell if holds is None else holds


def _cells(board: Any, symbols: Any = None) -> Any:
    # A real string cannot be asked whether it holds an unknown symbol.
    return cells(board, Str(pieces_of(symbols)) if isinstance(symbols, str) else symbols)  # type: ignore[arg-type]


MODULES: dict[str, dict[str, Any]] = {
    "gridproof": {
        **_FORMATS,
        "Rule": _rule,
        "cells": _cells,
        "count": z3_library.on_stand_ins(count),
        "neighbours": neighbours,
    },
    "ortools.sat.python": {"cp_model": Module("cp_model", cpsat_library.NAMES)},
    "ortools.sat.python.cp_model": cpsat_library.NAMES,
    "z3": z3_library.NAMES,
}
