"""Choose some of the numbers so that they sum to k. It is promised that this can be done. Print 1 or 0 for each."""

from z3 import If, Sum

from gridproof import AnyValid, Numbers, Rule

ANSWER = AnyValid(Numbers("n", 0, 1))
ANSWER_EXISTS = True


def read(inp):
    n, k = inp.int("n", 1, 20), inp.int("k", 1, 10**10)
    inp.newline()
    return inp.ints("a", n, 1, 10**9), k


def rules(a, k, chosen):
    yield Rule(
        "the chosen numbers sum to k", Sum([If(c == 1, value, 0) for c, value in zip(chosen, a, strict=True)]) == k
    )
