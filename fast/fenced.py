"""A grid as one array with a closed fence around it, so that a step is an addition and needs no bounds check."""

from collections.abc import Sequence


def fenced(rows: Sequence[Sequence[object]], open_values: Sequence[object]) -> tuple[bytearray, int]:
    """1 for each open cell, and the stride from a row to the next. Cell (r, c) is at (r + 1) * stride + c + 1."""
    stride = len(rows[0]) + 2
    inner = b"".join([b"\0" + bytes([value in open_values for value in row]) + b"\0" for row in rows])
    return bytearray(bytes(stride) + inner + bytes(stride)), stride


def next_wave(unseen: bytearray, wave: Sequence[int], steps: Sequence[int]) -> list[int]:
    """The open cells that are one step from `wave`. They are closed, so that each is met once."""
    reached = []
    for cell in wave:
        for step in steps:
            if unseen[near := cell + step]:
                unseen[near] = 0
                reached.append(near)
    return reached
