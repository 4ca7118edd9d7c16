"""What the proofs leave out of `fast/`, its loops and conversions, is run and judged instead."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from random import Random

from fast import flip, one_four, regions, rows
from gridproof.core.geometry import Board, Shape, framed, transpose
from gridproof.core.inputs import Group, Lane
from gridproof.core.problem import Problem
from gridproof.engine.lanes import drawn_lane
from gridproof.engine.loop import Plan
from gridproof.engine.results import Result
from gridproof.engine.verify import Observer, Options, verify
from gridproof.inputs.boards.derive import tiled
from gridproof.inputs.boards.inputs import Boards
from gridproof.inputs.boards.space import BoardSpace
from gridproof.oracles.engines import Engines
from gridproof.oracles.jury import Jury

SEED = 0
_MEDIUM_BOARDS = 100
_SOLVERS: dict[str, list[Callable[[Board], object]]] = {
    "one-four": [one_four.fill],
    "flip": [flip.winner, flip.moves],
    "regions": [regions.capture],
}


def space_of(problem: Problem[Board]) -> BoardSpace:
    assert isinstance(problem.inputs, Boards)
    return problem.inputs.space


def fast_solver(problem: Problem[Board]) -> Engines[Board]:
    return Engines(Jury(problem), ["fast"], fast_seconds=3)


def run_boards(problem: Problem[Board], jobs: int) -> Result[Board]:
    """Every small board, and a fixed sample that has every width and every height."""
    subject, (medium, large), seed = fast_solver(problem), problem.inputs.sources(), f"{problem.name} {SEED}"
    small, widths = problem.inputs.small(subject.batch, 0), _every_width(space_of(problem))
    lanes = [small, drawn_lane(medium, seed, _MEDIUM_BOARDS), widths, drawn_lane(large, seed, large.lap)]
    return verify(subject.jury, subject, Plan(lanes, jobs), Options(seed=SEED, jobs=jobs, shrink_seconds=2), Observer())


def _every_width(space: BoardSpace) -> Lane[Board]:
    @cache
    def tile(shape: Shape) -> Board:
        return space.families[0][1](Random(f"{SEED} {shape}"), shape)

    def group(number: int) -> Group[Board]:
        width = number + 1
        piece = tile((7, min(width, 5 + number % 7)))
        strip = tiled(Random(number), [piece], (7, width), space.symbols[0])
        return Group([strip, transpose(strip)])

    return Lane("derived", group, space.max_size[1])


def wrong_mask(widest: int) -> str | None:
    """The proofs take `full` to be one bit for each column."""
    wrong = (width for width in range(1, widest + 1) if f"{rows.all_columns(width):b}" != "1" * width)
    return next((f"all_columns({width}) is wrong" for width in wrong), None)


def accepted_bad_board(problem: Problem[Board]) -> str | None:
    """The proofs take the board to be valid, so any other must be refused."""
    for solve, board in product(_SOLVERS[problem.name], _bad_boards(space_of(problem))):
        try:
            solve(board)
        except ValueError:
            continue
        return f"{solve.__name__}() accepts {list(board)}"
    return None


def _bad_boards(space: BoardSpace) -> Iterator[Board]:
    """Every board of up to 3×3 that has one foreign symbol or border mark, and some misshapen ones."""
    paper, ink = tuple(space.symbols)
    yield from [(), ("",), (paper, paper * 2), (paper * 2, paper)]
    for height, width, symbol in product((1, 2, 3), (1, 2, 3), (ink, *"0124_ -é")):
        for at in range(height * width):
            cells = paper * at + symbol + paper * (height * width - at - 1)
            board = tuple(cells[start : start + width] for start in range(0, len(cells), width))
            if symbol != ink or framed(board, space.margin, paper) != board:
                yield board
