"""What explanations and reports may ask of a test of any kind."""

from gridproof.core.geometry import Board
from gridproof.inputs.described.tests import Test


def board_in(test: Board | Test) -> Board:
    """The test itself, or its first grid. Empty if it has none."""
    return tuple(next(iter(test.grids.values()), ())) if isinstance(test, Test) else test
