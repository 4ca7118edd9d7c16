"""Every board of a problem, smallest first."""

from collections.abc import Iterator
from itertools import combinations, filterfalse, product
from math import comb

from gridproof.core.geometry import Board, Shape, filled, fits
from gridproof.core.problem import Problem


def shapes_of_area(problem: Problem, area: int) -> list[Shape]:
    bound = problem.max_size
    shapes = [(height, area // height) for height in range(1, min(area, bound[0]) + 1) if area % height == 0]
    return [shape for shape in shapes if fits(problem.min_size, shape) and fits(shape, bound)]


def free_cells(problem: Problem, shape: Shape) -> int:
    return max(shape[0] - 2 * problem.margin, 0) * max(shape[1] - 2 * problem.margin, 0)


def count_boards(problem: Problem, shape: Shape) -> int:
    """Valid or not."""
    return int(len(problem.symbols) ** free_cells(problem, shape))


def block(problem: Problem, shape: Shape, varying: int, number: int) -> list[Board]:
    """The valid boards whose last `varying` free cells take all values, while the others spell `number`."""
    symbols, fixed = problem.symbols, ""
    for _ in range(free_cells(problem, shape) - varying):
        number, digit = divmod(number, len(symbols))
        fixed = symbols[digit] + fixed
    boards = (_laid_out(problem, shape, fixed + "".join(rest)) for rest in product(symbols, repeat=varying))
    return [board for board in boards if not problem.objection(board)]


def simpler_than(problem: Problem, board: Board, from_area: int) -> Iterator[Board]:
    """In order, the valid boards of `from_area` cells or more that come before `board`."""
    for shape, weight in _classes_before(problem, board, from_area):
        yield from filterfalse(problem.objection, _of_weight(problem, shape, weight))


def count_simpler(problem: Problem, board: Board, from_area: int, most: float) -> int:
    """How many those are, with the invalid ones. Counting stops once it is past `most`."""
    count = 0
    for shape, weight in _classes_before(problem, board, from_area):
        count += comb(free_cells(problem, shape), weight) * (len(problem.symbols) - 1) ** weight
        if count > most:
            break
    return count


def _classes_before(problem: Problem, board: Board, from_area: int) -> Iterator[tuple[Shape, int]]:
    last_area, last_weight = problem.simplicity(board)
    for area in range(from_area, last_area + 1):
        shapes = shapes_of_area(problem, area)
        for weight in range(area + 1 if area < last_area else last_weight):
            yield from ((shape, weight) for shape in shapes)


def _of_weight(problem: Problem, shape: Shape, weight: int) -> Iterator[Board]:
    count = free_cells(problem, shape)
    for places in combinations(range(count), weight):
        for symbols in product(problem.symbols[1:], repeat=weight):
            cells = [problem.symbols[0]] * count
            for place, symbol in zip(places, symbols, strict=True):
                cells[place] = symbol
            yield _laid_out(problem, shape, "".join(cells))


def _laid_out(problem: Problem, shape: Shape, cells: str) -> Board:
    background, margin = problem.symbols[0], problem.margin
    if not cells:
        return filled(shape, background)
    width = shape[1] - 2 * margin
    side, edge = background * margin, (background * shape[1],) * margin
    return (*edge, *[side + cells[at : at + width] + side for at in range(0, len(cells), width)], *edge)
