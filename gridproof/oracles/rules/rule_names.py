"""A rule in words, whichever solver it is for."""

from collections.abc import Sequence

from gridproof.core.explanation import Step
from gridproof.core.geometry import Cell, cell_name
from gridproof.core.words import listed

_NAMED_CELLS = 4


def rule_name(text: str, cells: Sequence[Cell]) -> str:
    names = [*map(cell_name, cells[:_NAMED_CELLS]), *(["others"] if cells[_NAMED_CELLS:] else [])]
    return (f"at {listed(names)}, " if names else "") + text.rstrip(".")


def rule_step(text: str, cells: Sequence[Cell]) -> Step:
    name = rule_name(text, cells)
    return Step(f"{name[:1].upper()}{name[1:]}.", cells[0] if cells else None)
