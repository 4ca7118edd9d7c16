"""Minimum Path Sum: the least sum that reaches each cell, a row at a time. O(cells)."""

from collections.abc import Sequence
from itertools import accumulate


def least_sum(grid: Sequence[Sequence[int]]) -> int:
    least = list(accumulate(grid[0]))
    for row in grid[1:]:
        least[0] += row[0]
        for c in range(1, len(row)):
            least[c] = min(least[c], least[c - 1]) + row[c]
    return least[-1]
