"""Word Search: put each letter on a cell that holds it, beside the letter before, and use no cell twice."""

from csp.cpsat.named import Model, NamedRules
from csp.geometry import Board, cells, neighbours


def constrain(board: Board, word: str, model: Model) -> NamedRules:
    on = [{cell: model.new_bool_var("") for cell in cells(board, letter)} for letter in word]
    for k, letter in enumerate(word):
        placed = model.add(sum(on[k].values()) == 1)
        yield f"some '{letter}' on the board must be letter {k + 1} of the word", list(on[k]), placed
        if k:
            beside = [
                model.add_bool_or(
                    [~chosen, *(on[k - 1][near] for near in neighbours(board, cell) if near in on[k - 1])]
                )
                for cell, chosen in on[k].items()
            ]
            yield f"letter {k + 1}, '{letter}', must be beside letter {k}, '{word[k - 1]}'", [], beside
    for cell in cells(board, word):
        uses = [places[cell] for places in on if cell in places]
        yield "the cell can be used only once", [cell], model.add(sum(uses) <= 1)
