"""Labyrinth: breadth-first search from B, in which each cell notes its first move towards B. O(cells)."""

from collections.abc import Sequence

from fast.fenced import fenced


def shortest_way(maze: Sequence[str]) -> str | None:
    """From A to B, in the letters LRUD."""
    unseen, stride = fenced(maze, ".A")
    steps = {"L": -1, "R": 1, "U": -stride, "D": stride}
    start, goal = (_place(maze, symbol, stride) for symbol in "AB")
    onward, queue, moves = [""] * len(unseen), [goal], list(steps.items())
    for cell in queue:
        for letter, step in moves:
            if unseen[before := cell - step]:
                unseen[before], onward[before] = 0, letter
                queue.append(before)
    way = []
    while letter := onward[start]:
        way.append(letter)
        start += steps[letter]
    return "".join(way) or None


def _place(maze: Sequence[str], symbol: str, stride: int) -> int:
    return next((r + 1) * stride + row.index(symbol) + 1 for r, row in enumerate(maze) if symbol in row)
