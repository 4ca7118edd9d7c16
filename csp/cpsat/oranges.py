"""Rotting Oranges: the earliest minute by which every orange can have caught the rot from one beside it."""

from collections.abc import Sequence

from csp.cpsat.arrivals import arrival_times, as_board
from csp.cpsat.named import Model, NamedRules, Variable
from csp.geometry import cells


def constrain(grid: Sequence[Sequence[int]], minutes: Variable, model: Model) -> NamedRules:
    board = as_board(grid)
    never = len(cells(board))
    rots = arrival_times(model, board, cells(board, "2"), never)
    model.add(minutes < never)
    model.minimize(minutes)
    for cell in cells(board, "1"):
        yield "a fresh orange must catch the rot", [cell], model.add(rots[cell] <= minutes)
    for cell in cells(board, "0"):
        yield "an empty cell passes no rot on", [cell], model.add(rots[cell] == never)
