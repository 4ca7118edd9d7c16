"""Find the greatest sum of a non-empty contiguous subarray."""

from z3 import And, If, Ints, Sum

from gridproof import Number, Rule

ANSWER = Number(-(10**15), 10**15, best="max")


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.ints("a", n, -(10**9), 10**9)


def fast(a):
    best = ending_here = a[0]
    for x in a[1:]:
        ending_here = max(x, ending_here + x)
        best = max(best, ending_here)
    return best


def rules(a, answer):
    left, right = Ints("left right")
    yield Rule("the subarray is not empty", And(left >= 0, left <= right, right < len(a)))
    yield Rule("the answer is its sum", answer == Sum([If(And(left <= i, i <= right), x, 0) for i, x in enumerate(a)]))
