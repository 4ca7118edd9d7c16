"""Shortest Path in Binary Matrix: breadth-first search, a wave at a time. O(cells)."""

from collections.abc import Sequence

from fast.fenced import fenced, next_wave


def path_cells(grid: Sequence[Sequence[int]]) -> int:
    """How many cells a shortest 8-way path of zeros between the corners has, or -1."""
    if grid[0][0] or grid[-1][-1]:
        return -1
    unseen, stride = fenced(grid, [0])
    steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
    start, goal = stride + 1, len(unseen) - stride - 2
    unseen[start], wave, length = 0, [start], 1
    while wave and unseen[goal]:
        wave, length = next_wave(unseen, wave, steps), length + 1
    return length if wave else -1
