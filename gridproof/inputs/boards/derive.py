"""New boards from old ones, for a small part of the cost of asking a solver."""

from collections.abc import Sequence
from random import Random

from gridproof.core.geometry import Board, Shape, area, filled, fits, pasted, shape_of, transpose
from gridproof.inputs.boards.space import BoardSpace


def turned(rng: Random, board: Board, transposing: bool = True) -> Board:
    """One of the board's eight symmetries, or of the four that keep its shape."""
    choice = rng.getrandbits(3)
    if choice & 1:
        board = board[::-1]
    if choice & 2:
        board = tuple([row[::-1] for row in board])
    return transpose(board) if choice & 4 and transposing else board


def tiled(rng: Random, tiles: Sequence[Board], shape: Shape, background: str) -> Board:
    """Whole tiles of one shape, packed from the bottom-right corner, where indexes are largest."""
    height, width = shape_of(tiles[0])
    across, down = shape[1] // width, shape[0] // height
    turns = [turned(rng, tile, transposing=False) for tile in tiles for _ in range(4)]
    rows = ["".join(parts) for _ in range(down) for parts in zip(*rng.choices(turns, k=across), strict=True)]
    return pasted(filled(shape, background), rows, (shape[0] % height, shape[1] % width))


def changed_locally(rng: Random, space: BoardSpace, board: Board) -> Board:
    """`board` with one cell changed."""
    rows, columns = (range(space.margin, side - space.margin) for side in shape_of(board))
    if not rows or not columns:
        return board
    r, c = rng.choice(rows), rng.choice(columns)
    return pasted(board, [rng.choice(space.symbols.replace(board[r][c], ""))], (r, c))


def derived(rng: Random, space: BoardSpace, seed: Board) -> Board:
    """A relative of `seed` by symmetry, then embedding, tiling or local change. It may be invalid."""
    bound = space.max_size
    board = turned(rng, seed, transposing=fits(shape_of(seed)[::-1], bound))
    height, width = shape_of(board)
    roll = rng.random()
    if roll < 0.35:
        shape = min(bound[0], height + rng.getrandbits(2)), min(bound[1], width + rng.getrandbits(2))
        filler = space.symbols[0] if space.margin else rng.choice(space.symbols[:2])
        corner = rng.randint(0, shape[0] - height), rng.randint(0, shape[1] - width)
        return pasted(filled(shape, filler), board, corner)
    if roll < 0.45 and area(board) <= 100:
        shape = min(bound[0], height * rng.randint(1, 2)), min(bound[1], width * rng.randint(1, 2))
        return tiled(rng, [board], shape, space.symbols[0])
    if roll < 0.7:
        return _stretched(rng, board) if height < bound[0] else board
    return changed_locally(rng, space, board)


def _stretched(rng: Random, board: Board) -> Board:
    r = rng.randrange(len(board))
    return board[: r + 1] + board[r:]
