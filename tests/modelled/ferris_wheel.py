"""Seat every child in the fewest gondolas. Each holds one or two children, weighing at most x together."""

from z3 import Bool, Implies

from gridproof import Number, Rule, count

ANSWER = Number(1, 200_000, best="min")


def read(inp):
    n = inp.int("n", 1, 200_000)
    x = inp.int("x", 1, 10**9)
    inp.newline()
    return x, inp.ints("weights", n, 1, x)


def fast(x, weights):
    weights = sorted(weights)
    light, heavy, gondolas = 0, len(weights) - 1, 0
    while light <= heavy:
        if weights[light] + weights[heavy] <= x:
            light += 1
        heavy -= 1
        gondolas += 1
    return gondolas


def rules(x, weights, answer):
    n = len(weights)
    pair = {(i, j): Bool(f"pair_{i}_{j}") for j in range(n) for i in range(j)}
    for (i, j), together in pair.items():
        yield Rule("a pair is light enough", Implies(together, weights[i] + weights[j] <= x))
    for child in range(n):
        yield Rule("a child has at most one partner", count([pair[key] for key in pair if child in key]) <= 1)
    yield Rule("each pair saves a gondola", answer == n - count(list(pair.values())))
