"""Types for the models that fill a `CpModel` which they are given. Importing those loads no solver."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from csp.geometry import Cell

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

Model: TypeAlias = "cp_model.CpModel"
Variable: TypeAlias = "cp_model.IntVar"
# The constraints that an explanation may blame: a sentence, the cells that it is about, and the constraint.
NamedRules: TypeAlias = Iterator[tuple[str, Sequence[Cell], "cp_model.Constraint | list[cp_model.Constraint]"]]
