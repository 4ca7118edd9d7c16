"""Choose houses in a row, no two adjacent, with the greatest total value."""

from z3 import And, Bool, If, Not, Sum

from gridproof import Number, Rule

ANSWER = Number(0, 10**14, best="max")


def read(inp):
    n = inp.int("n", 1, 100_000)
    inp.newline()
    return inp.ints("a", n, 0, 10**9)


def fast(a):
    taken, skipped = 0, 0
    for x in a:
        taken, skipped = skipped + x, max(taken, skipped)
    return max(taken, skipped)


def rules(a, answer):
    take = [Bool(f"take_{i}") for i in range(len(a))]
    for i in range(len(a) - 1):
        yield Rule(f"houses {i + 1} and {i + 2} are not both robbed", Not(And(take[i], take[i + 1])))
    yield Rule("the answer is the loot", answer == Sum([If(take[i], x, 0) for i, x in enumerate(a)]))
