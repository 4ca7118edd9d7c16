"""Given daily prices, buy once and sell on that day or later for the greatest profit."""

from z3 import And, Ints, Or

from gridproof import Number, Rule

ANSWER = Number(0, 10**9, best="max")


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.ints("prices", n, 1, 10**9)


def fast(prices):
    cheapest, best = prices[0], 0
    for price in prices:
        cheapest = min(cheapest, price)
        best = max(best, price - cheapest)
    return best


def rules(prices, answer):
    buy, sell, paid, received = Ints("buy sell paid received")
    yield Rule("we buy at that day's price", Or([And(buy == i, paid == p) for i, p in enumerate(prices)]))
    yield Rule("we sell at that day's price", Or([And(sell == i, received == p) for i, p in enumerate(prices)]))
    yield Rule("we buy before we sell", buy <= sell)
    yield Rule("the answer is the profit", answer == received - paid)
