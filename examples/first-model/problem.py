"""The greatest sum of some numbers, no two of which are neighbours."""

from gridproof import Number

ANSWER = Number(0, 10**14)


def read(inp):
    return inp.ints("a", inp.int("n", 1, 100_000), 1, 10**9)


def fast(a):
    best = before = 0
    for value in a:
        best, before = max(best, before + value), best
    return best


def cpsat(a, answer, model):
    taken = [model.new_bool_var("") for _ in a]
    for i in range(1, len(a)):
        model.add(taken[i - 1] + taken[i] <= 1)
    model.add(answer == sum(a[i] * taken[i] for i in range(len(a))))
    model.maximize(answer)
