"""Find the length of the longest strictly increasing subsequence."""

from bisect import bisect_left

from z3 import And, Bool, Implies

from gridproof import Number, Rule, count

ANSWER = Number(1, 200_000, best="max")


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.ints("a", n, 1, 10**9)


def fast(a):
    tails = []
    for x in a:
        place = bisect_left(tails, x)
        if place == len(tails):
            tails.append(x)
        else:
            tails[place] = x
    return len(tails)


def rules(a, answer):
    keep = [Bool(f"keep_{i}") for i in range(len(a))]
    for j in range(len(a)):
        for i in range(j):
            yield Rule("kept values increase", Implies(And(keep[i], keep[j]), a[i] < a[j]))
    yield Rule("the answer counts the kept values", answer == count(keep))
