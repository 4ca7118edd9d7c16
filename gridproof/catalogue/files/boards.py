"""What a problem file whose test is one board adds to its `read`: valid(), FAMILIES, and boards made from its rules."""

from collections.abc import Callable
from functools import partial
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
from gridproof.inputs.described.grids.space import BoardSpace
from gridproof.inputs.described.inputs import Described
from gridproof.inputs.described.tests import BoardTest
from gridproof.oracles.jury import SEARCH_SECONDS
from gridproof.running.user_code import UserCode

_EXHAUSTIVE_BOARDS = 600
_DRAWN_CELLS = 1_000_000


def with_settings(code: UserCode, space: BoardSpace) -> BoardSpace:
    """With the file's valid(), and with sizes that a solver can afford. A space that has families is complete."""
    if space.families:
        return space
    least = space.min_size
    flaw = partial(_flaw, code) if code.get("valid", "a function of a board", callable, None) else space.flaw

    def refusal(board: Board) -> str | None:
        if not fits(least, shape_of(board)):
            return f"the board is smaller than the least size, {shape_name(least)}"
        return flaw(board) and f"valid() in {code.path} rejects the board"

    return space._replace(
        flaw=flaw,
        refusal=refusal,
        medium_sides=(max(3, min(least)), max(8, *least)),
        exhaustive_cells=_affordable_cells(space),
        most_drawn_cells=_DRAWN_CELLS,
    )


def with_families(code: UserCode, problem: Problem[Any], inputs: Described, space: BoardSpace) -> Problem[Any]:
    """They may draw on the rules, which then also give `explain` its first repairs."""
    if space.families:
        return problem
    extras, symbols = problem.extras, space.symbols
    if extras.rulebook:
        rules = rules_of(code, problem, problem.answer)
        settle = partial(board_families.settle, space, rules)
        space = space._replace(
            is_feasible=lambda board: rules.answer(BoardTest(board, symbols), SEARCH_SECONDS) is not None,
            settle=lambda board, _free, rng: settle(board, rng),
        )
        extras = extras._replace(
            rulebook=lambda board, seconds: rules.rulebook(
                board, seconds, lambda: filter(None, (settle(board, Random(seed)) for seed in range(3)))
            )
        )
    own = [(name, partial(_made, code, symbols, make)) for name, make in own_families(code).items()]
    space = space._replace(
        families=[*own, *board_families.families(space)], extremes=[*own, *board_families.extremes(space)]
    )
    return problem._replace(inputs=inputs.with_board(space), extras=extras)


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
