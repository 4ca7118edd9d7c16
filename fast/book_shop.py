"""Book Shop: the knapsack table, held in one integer with a field for each sum of money.

A book updates all fields at once, in about ten integer operations. Plain loops would take 10**8 steps at the limits.
"""

from collections.abc import Sequence


def most_pages(budget: int, prices: Sequence[int], pages: Sequence[int]) -> int:
    """Field k holds the most pages that can be bought with k left unspent, or more."""
    if sum(prices) <= budget:
        return sum(pages)
    bits = sum(pages).bit_length()
    width = bits + 1  # The top bit of a field shows the result of a comparison.
    ones = int("1".zfill(width) * (budget + 1), 2)
    tops, best = ones << bits, 0
    for price, gain in zip(prices, pages, strict=True):
        bought = (best + gain * ones) >> (price * width)
        excess = (bought | tops) - best
        no_worse = excess & tops
        best += excess & (no_worse - (no_worse >> bits))
    return best & ((1 << width) - 1)
