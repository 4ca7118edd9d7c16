"""The streams of boards that a search draws on.

A lane is a numbered series of groups. A group depends only on the seed and its number, so the boards
are the same however many workers share them out.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import isqrt, prod
from random import Random
from typing import TYPE_CHECKING

from gridproof.core.errors import InputError, Undecided
from gridproof.core.geometry import Board, Shape, clamp, filled, pasted, shape_of
from gridproof.core.problem import Problem
from gridproof.inputs.boards import small
from gridproof.inputs.boards.derive import changed_locally, derived, tiled

if TYPE_CHECKING:
    from gridproof.core.problem import Family

MAX_EXHAUSTIVE_BOARDS = 5_000_000
ENDLESS = 2**62


@dataclass(frozen=True)
class Lane:
    name: str
    group: Callable[[int], list[Board]]
    groups: int = ENDLESS
    # Lanes get equal time. Counting the making of boards several times over keeps a solver from
    # holding up a quick program.
    making_weight: float = 1


class SmallBoards:
    """Every board of up to `cells` cells, or of as many as is sensible, in groups of at most `group_size`."""

    def __init__(self, problem: Problem, group_size: int, cells: int | None = None) -> None:
        self._problem = problem
        self._shapes: list[Shape] = []
        self._starts = [0]  # The number of each shape's first group.
        self._varying = next(k for k in count(1) if max(2, len(problem.symbols)) ** (k + 1) > group_size)
        self.cells = boards = 0
        for area in range(1, min(cells or ENDLESS, prod(problem.max_size)) + 1):
            shapes = small.shapes_of_area(problem, area)
            boards += sum(small.count_boards(problem, shape) for shape in shapes)
            if boards > MAX_EXHAUSTIVE_BOARDS:
                if cells is None:
                    break
                raise InputError(
                    f"{problem.name} has more than the limit of {MAX_EXHAUSTIVE_BOARDS:,} boards of up to "
                    f"{cells} cells; the most that can be exhausted is {area - 1} cells"
                )
            self.cells = area
            for shape in shapes:
                fixed = max(small.free_cells(problem, shape) - self._varying, 0)
                self._shapes.append(shape)
                self._starts.append(self._starts[-1] + len(problem.symbols) ** fixed)
        self.lane = Lane("small", self._group, self._starts[-1])

    def _group(self, number: int) -> list[Board]:
        index = bisect_right(self._starts, number) - 1
        shape = self._shapes[index]
        varying = min(self._varying, small.free_cells(self._problem, shape))
        return small.block(self._problem, shape, varying, number - self._starts[index])

    def exhausted_cells(self, passed_groups: Collection[int]) -> int:
        """The area up to which every board is in a group that passed."""
        missing = next(number for number in count() if number not in passed_groups)
        if missing >= self.lane.groups:
            return self.cells
        height, width = self._shapes[bisect_right(self._starts, missing) - 1]
        return height * width - 1


def medium_board(problem: Problem, seed: int, number: int) -> tuple[str, Board]:
    """A valid board from the problem's families in turn, with its family's name. Every eighth is thin."""
    rng = Random(f"{problem.name} {seed} medium {number}")
    families = problem.families()
    name, make = families[number % len(families)]
    low, high = problem.medium_sides
    for attempt in range(100):
        # Small sides are likelier: they show most faults, and cost less.
        height, width = (low + int((high - low + 1) * rng.random() ** 1.5) for _ in range(2))
        thin = number % 8 == 7 and attempt < 10
        if thin:
            height, width = rng.sample([rng.randint(1, 3), rng.randint(high, 2 * high)], 2)
        board = make(rng, clamp((height, width), problem.min_size, problem.max_size))
        if not problem.objection(board):
            return ("thin-" if thin else "") + name, board
    if number % len(families):  # This family does not suit the problem, but the first may.
        return medium_board(problem, seed, number * len(families))
    raise InputError(f"valid() rejects every {name!r} board that was tried; if valid boards are rare, add FAMILIES")


def large_board(problem: Problem, seed: int, number: int) -> tuple[str, Board]:
    """A board at the limits, with its name. It may be invalid."""
    rng = Random(f"{problem.name} {seed} large {number}")
    families = large_families(problem)
    name, make = families[number % len(families)]
    bound = problem.max_size
    lap = number // len(families)
    # The first lap is at the very limit. Later ones vary parity and size.
    slack = [0, 0] if lap == 0 else [rng.choice((0, 1, rng.randrange(side))) for side in bound]
    shape = clamp((bound[0] - slack[0], bound[1] - slack[1]), problem.min_size, bound)
    return name, make(rng, shape)


def large_families(problem: Problem) -> list[Family]:
    background = problem.symbols[0]
    rich = problem.families()[0][1]

    def tiling(rng: Random, shape: Shape) -> Board:
        low, high = problem.medium_sides
        tile = clamp((rng.randint((low + high) // 2, high), rng.randint(low, high)), problem.min_size, shape)
        return tiled(rng, [rich(rng, tile), rich(rng, tile)], shape, background)

    def far_flaw(rng: Random, shape: Shape) -> Board:
        """The last tile differs in one cell, which if it can be makes the answer NO."""
        side = problem.medium_sides[0] + 2
        tile = flawed = rich(rng, clamp((side, side), problem.min_size, shape))
        for _ in range(20):
            flawed = changed_locally(rng, problem, tile)
            with suppress(Undecided):
                if not problem.may_be_infeasible or (problem.accepts(flawed) and not problem.reference(flawed)):
                    break
        corner = shape[0] - len(tile), shape[1] - len(tile[0])
        return pasted(tiled(rng, [tile], shape, background), flawed, corner)

    def far_corners(rng: Random, shape: Shape) -> Board:
        side = problem.medium_sides[1] // 2 + 1
        patch = rich(rng, clamp((side, side), problem.min_size, (shape[0] // 2, shape[1] // 2)))
        bottom, right = (whole - part for whole, part in zip(shape, shape_of(patch), strict=True))
        board = filled(shape, background)
        for corner in ((0, right), (bottom, 0), (bottom, right)):
            board = pasted(board, patch, corner)
        return board

    def strip(upright: bool, thickness: Callable[[Random], int]) -> Callable[[Random, Shape], Board]:
        def make(rng: Random, shape: Shape) -> Board:
            thin = (shape[0], thickness(rng)) if upright else (thickness(rng), shape[1])
            return tiling(rng, clamp(thin, problem.min_size, shape))

        return make

    def narrow(rng: Random) -> int:
        return rng.randint(3, 3 + isqrt(max(problem.max_size)) // 2)

    extremes = list(problem.extremes())
    return [
        ("tiled", tiling),
        *extremes[:1],
        ("flaw-in-far-corner", far_flaw),
        ("blank", lambda _rng, shape: filled(shape, background)),
        ("wide", strip(False, narrow)),
        ("tall", strip(True, narrow)),
        *extremes[1:],
        ("one-row", strip(False, lambda _rng: 1)),
        ("one-column", strip(True, lambda _rng: 1)),
        ("far-corners", far_corners),
    ]


def medium_lane(problem: Problem, seed: int, boards: int = ENDLESS) -> Lane:
    return Lane("medium", lambda number: [medium_board(problem, seed, number)[1]], boards, making_weight=20)


def derived_lane(problem: Problem, seed: int) -> Lane:
    def group(number: int) -> list[Board]:
        rng = Random(f"{problem.name} {seed} derived {number}")
        original = medium_board(problem, seed, number)[1]
        children = [derived(rng, problem, original) for _ in range(200)]
        boards = dict.fromkeys([*children, *(derived(rng, problem, child) for child in children)])
        return [board for board in boards if not problem.objection(board)]

    return Lane("derived", group, making_weight=4)


def large_lane(problem: Problem, seed: int, boards: int = ENDLESS) -> Lane:
    def group(number: int) -> list[Board]:
        board = large_board(problem, seed, number)[1]
        return [] if problem.objection(board) else [board]

    return Lane("large", group, boards)
