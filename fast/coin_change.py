"""Coin Change: breadth-first search over what is left to pay, with a set of amounts as the bits of one integer.

Each round shifts once for each coin, and there are at most `amount` rounds.
"""

from collections.abc import Sequence


def fewest_coins(coins: Sequence[int], amount: int) -> int:
    """-1 if no coins add up to `amount`."""
    wave = seen = 1 << amount
    used = 0
    while wave and not wave & 1:
        reached = 0
        for coin in coins:
            reached |= wave >> coin
        wave, seen, used = reached & ~seen, seen | reached, used + 1
    return used if wave else -1
