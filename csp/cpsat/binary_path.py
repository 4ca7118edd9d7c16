"""Shortest Path in Binary Matrix: the earliest arrival at the far corner, for a path that enters no 1."""

from collections.abc import Sequence

from csp.cpsat.arrivals import arrival_times, as_board
from csp.cpsat.named import Model, NamedRules, Variable
from csp.geometry import cells


def constrain(grid: Sequence[Sequence[int]], length: Variable, model: Model) -> NamedRules:
    board, n = as_board(grid), len(grid)
    never = n * n
    time = arrival_times(model, board, [(0, 0)], never, diagonal=True)
    model.add(time[n - 1, n - 1] < never)
    model.add(length == time[n - 1, n - 1] + 1)
    model.minimize(length)
    for cell in cells(board, "1"):
        yield "the path cannot enter a 1", [cell], model.add(time[cell] == never)
