"""The flip game played out, with no solver and no corner rule."""

from collections.abc import Sequence
from functools import cache

from csp.positions import game_tree, position_of
from gridproof.core.geometry import Board, Cell, cell_name
from gridproof.core.verdicts import Fault

TREE_CELLS = 12

_DIGITS = str.maketrans("WB", "01")


def winner(board: Board) -> str:
    """By the whole game tree on a small board. On a larger one, by the length of one game."""
    height, width = len(board), len(board[0])
    if height * width <= TREE_CELLS:
        return "L" if _winning_positions(height, width)[position_of(board)] else "M"
    return "L" if game_length(board) % 2 else "M"


def game_length(board: Board) -> int:
    """The number of moves when both players always take the last black cell."""
    moves = inverted = 0
    for row in reversed(_rows(board)):
        while black := row ^ inverted:
            inverted ^= (1 << black.bit_length()) - 1
            moves += 1
    return moves


def illegal_move(board: Board, moves: Sequence[Cell]) -> Fault | None:
    """What is wrong with `moves` as a whole game that works back from the bottom-right corner."""
    rows = _rows(board)
    inverted, last = 0, (len(board), 0)
    for r, c in [*moves, (-1, 0)]:
        if (r, c) >= last or (r >= 0 and not 0 <= c < len(board[0])):
            return Fault(f"The sweep's move at {cell_name((r, c))} is out of order or off the board.")
        for passed in range(r + 1, min(last[0] + 1, len(board))):
            if black := rows[passed] ^ inverted:
                cell = (passed, black.bit_length() - 1)
                return Fault(f"The sweep ends with {cell_name(cell)} still black.", (cell,))
        if r >= 0 and not (rows[r] ^ inverted) >> c & 1:
            return Fault(f"The sweep picks {cell_name((r, c))} when it is white.", ((r, c),))
        inverted ^= (2 << c) - 1
        last = (r, c)
    return None


@cache
def _winning_positions(height: int, width: int) -> list[bool]:
    wins: list[bool] = []
    for options in game_tree(height, width):  # A move to a later position would raise IndexError.
        wins.append(False in [wins[option] for option in options])
    return wins


def _rows(board: Board) -> list[int]:
    return [int(row.translate(_DIGITS)[::-1], 2) for row in board]
