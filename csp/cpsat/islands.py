"""Number of Islands: the most flags that can be planted on land, with no two on one island."""

from csp.cpsat.named import Model, Variable
from csp.geometry import Board, cells, neighbours


def constrain(board: Board, land: str, islands: Variable, model: Model) -> None:
    places = cells(board, land)
    island = {cell: model.new_int_var(0, len(places), "") for cell in places}
    flags = [model.new_bool_var("") for _ in places]
    for number, cell in enumerate(places):
        # An island is named after the cell with its flag, so it cannot have two.
        model.add(island[cell] == number).only_enforce_if(flags[number])
        for near in neighbours(board, cell):
            if near in island and near < cell:
                model.add(island[near] == island[cell])
    model.add(islands == sum(flags))
    model.maximize(islands)
