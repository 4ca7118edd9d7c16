"""The inputs of a problem file whose input is one board."""

from collections.abc import Callable
from functools import partial
from math import prod
from random import Random
from typing import Any

from gridproof.catalogue.files import board_families
from gridproof.catalogue.files.names import own_families
from gridproof.catalogue.files.oracles import rules_of
from gridproof.core.errors import InputError
from gridproof.core.geometry import Board, Shape, fits, shape_name, shape_of
from gridproof.core.problem import Problem
from gridproof.core.words import indented
from gridproof.inputs.described.grids import listing
from gridproof.inputs.described.grids.inputs import BoardNotation, Boards
from gridproof.inputs.described.grids.reading import MAX_CELLS, Alphabet
from gridproof.inputs.described.grids.space import BoardSpace
from gridproof.oracles.jury import SEARCH_SECONDS
from gridproof.running.user_code import UserCode

_EXHAUSTIVE_BOARDS = 600
_DRAWN_CELLS = 1_000_000


def parts(code: UserCode) -> tuple[Boards, BoardNotation]:
    symbols = code.get("SYMBOLS", "a string of two or more different symbols, none blank", _are_symbols)
    most = tuple(code.get("MAX_SIZE", "(rows, columns)", _is_size))
    wanted = f"(rows, columns), within MAX_SIZE and {MAX_CELLS:,} cells"
    least = tuple(
        code.get("MIN_SIZE", wanted, lambda s: _is_size(s) and fits(s, most) and prod(s) <= MAX_CELLS, (1, 1))
    )
    flaw = partial(_flaw, code) if code.get("valid", "a function of a board", callable, None) else lambda _: None

    def refusal(board: Board) -> str | None:
        if not fits(least, shape_of(board)):
            return f"the board is smaller than MIN_SIZE, {shape_name(least)}"
        return flaw(board) and f"valid() in {code.path} rejects the board"

    sides = max(3, min(least)), max(8, *least)
    space = BoardSpace(symbols, most, min_size=least, flaw=flaw, medium_sides=sides, most_drawn_cells=_DRAWN_CELLS)
    return Boards(space._replace(exhaustive_cells=_affordable_cells(space))), BoardNotation(
        Alphabet(symbols), refusal=refusal
    )


def completed(code: UserCode, problem: Problem[Board]) -> Problem[Board]:
    """With families of boards, which may draw on the rules."""
    assert isinstance(problem.inputs, Boards)
    space, extras = problem.inputs.space, problem.extras
    if extras.rulebook:
        rules = rules_of(code, problem, problem.answer)
        settle = partial(board_families.settle, space, rules)
        space = space._replace(
            is_feasible=lambda board: rules.answer(board, SEARCH_SECONDS) is not None,
            settle=lambda board, _free, rng: settle(board, rng),
        )
        extras = extras._replace(
            rulebook=lambda board, seconds: rules.rulebook(
                board, seconds, lambda: filter(None, (settle(board, Random(seed)) for seed in range(3)))
            )
        )
    own = [(name, partial(_made, code, space.symbols, make)) for name, make in own_families(code).items()]
    space = space._replace(
        families=[*own, *board_families.families(space)], extremes=[*own, *board_families.extremes(space)]
    )
    return problem._replace(inputs=Boards(space), extras=extras)


def _flaw(code: UserCode, board: Board) -> str | None:
    try:
        with code.running("valid"):
            verdict = code.names["valid"](list(board))
            if verdict is None:
                raise TypeError("valid() returned None; it must return True or False")
            return None if verdict else "valid() rejects the board"
    except InputError as error:
        raise InputError("\n".join([str(error), "on this board:", *indented("\n".join(board))])) from None


def _made(code: UserCode, symbols: str, make: Callable[[Random, int, int], Any], rng: Random, shape: Shape) -> Board:
    with code.running("FAMILIES"):
        board = tuple("".join(row) for row in make(rng, *shape))
        if list(map(len, board)) != [shape[1]] * shape[0] or not set("".join(board)) <= set(symbols):
            raise ValueError(f"a family must return {shape[0]} rows of {shape[1]} of the SYMBOLS when asked to")
    return board


def _affordable_cells(space: BoardSpace) -> int:
    boards = 0
    for area in range(1, 65):
        boards += sum(listing.count_boards(space, shape) for shape in listing.shapes_of_area(space, area))
        if boards > _EXHAUSTIVE_BOARDS:
            break
    return max(area - 1, 1)


def _are_symbols(value: object) -> bool:
    return isinstance(value, str) and 2 <= len(set(value)) == len(value) == len("".join(value.split()))


def _is_size(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(type(n) is int and n > 0 for n in value)
