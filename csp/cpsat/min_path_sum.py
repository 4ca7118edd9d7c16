"""Minimum Path Sum: choose steps right and down, so that a path leaves each cell that it enters."""

from collections.abc import Sequence
from itertools import product

from csp.cpsat.named import Model, Variable


def constrain(grid: Sequence[Sequence[int]], total: Variable, model: Model) -> None:
    height, width = len(grid), len(grid[0])
    places = list(product(range(height), range(width)))
    right = {(r, c): model.new_bool_var("") for r, c in places if c + 1 < width}
    down = {(r, c): model.new_bool_var("") for r, c in places if r + 1 < height}
    paid = []
    for r, c in places:
        entered = right.get((r, c - 1), 0) + down.get((r - 1, c), 0) + int((r, c) == places[0])
        left = right.get((r, c), 0) + down.get((r, c), 0) + int((r, c) == places[-1])
        model.add(entered == left)
        paid.append(grid[r][c] * entered)
    model.add(total == sum(paid))
    model.minimize(total)
