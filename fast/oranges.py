"""Rotting Oranges: breadth-first search from all rotten oranges at once. O(cells)."""

from collections.abc import Sequence

from fast.fenced import fenced, next_wave


def minutes_to_rot(grid: Sequence[Sequence[int]]) -> int:
    """0 is an empty cell, 1 a fresh orange and 2 a rotten one. -1 if some orange stays fresh."""
    fresh, stride = fenced(grid, [1])
    wave = [cell for cell, is_rotten in enumerate(fenced(grid, [2])[0]) if is_rotten]
    minutes = 0
    while wave := next_wave(fresh, wave, (-stride, -1, 1, stride)):
        minutes += 1
    return -1 if any(fresh) else minutes
