"""Coin Change: how many there are of each coin."""

from collections.abc import Sequence

from csp.cpsat.named import Model, NamedRules, Variable


def constrain(coins: Sequence[int], amount: int, used: Variable, model: Model) -> NamedRules:
    counts = [model.new_int_var(0, amount, "") for _ in coins]
    parts = [model.new_int_var(0, amount, "") for _ in coins]
    for coin, count, part in zip(coins, counts, parts, strict=True):
        yield f"what is paid in coins of {coin} is a multiple of {coin}", [], model.add(part == coin * count)
    yield f"all that is paid adds up to {amount}", [], model.add(sum(parts) == amount)
    model.add(used == sum(counts))
    model.minimize(used)
