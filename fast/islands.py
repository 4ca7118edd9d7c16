"""Number of Islands: flood each area from its first cell. O(cells)."""

from collections.abc import Sequence

from fast.fenced import fenced, next_wave


def count_areas(board: Sequence[str], land: str) -> int:
    unseen, stride = fenced(board, land)
    steps = (-stride, -1, 1, stride)
    areas = first = 0
    while (first := unseen.find(1, first)) >= 0:
        areas += 1
        unseen[first], wave = 0, [first]
        while wave:
            wave = next_wave(unseen, wave, steps)
    return areas
