"""Book Shop: buy each book or not, within the budget."""

from collections.abc import Sequence

from csp.cpsat.named import Model, Variable


def constrain(budget: int, prices: Sequence[int], pages: Sequence[int], total: Variable, model: Model) -> None:
    bought = [model.new_bool_var("") for _ in prices]
    model.add(sum(price * buy for price, buy in zip(prices, bought, strict=True)) <= budget)
    model.add(sum(count * buy for count, buy in zip(pages, bought, strict=True)) == total)
    model.maximize(total)
