"""Word Search: backtracking, with sets of cells as bit masks.

The search is exponential in the word's length. It steps only where the rest of the word could be spelled if cells
could be used twice, and never tries one cell with one set of used cells again.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache


def can_spell(board: Sequence[str], word: str) -> bool:
    if Counter(word) - Counter("".join(board)):
        return False
    cells, stride = " ".join(board), len(board[0]) + 1  # The space keeps a step from wrapping round.

    def beside(mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << stride | mask >> stride

    hopeful = [sum(1 << place for place, symbol in enumerate(cells) if symbol == letter) for letter in word]
    for k in reversed(range(len(word) - 1)):
        hopeful[k] &= beside(hopeful[k + 1])

    @cache
    def goes_on(options: int, used: int) -> bool:
        if (spelled := used.bit_count()) == len(word):
            return True
        options &= hopeful[spelled] & ~used
        while cell := options & -options:
            if goes_on(beside(cell), used | cell):
                return True
            options ^= cell
        return False

    return goes_on(hopeful[0], 0)
