"""Can the numbers be split into two groups with equal sums?"""

from z3 import Bool, If, Sum

from gridproof import Rule, Word

ANSWER = Word("YES", "NO")
IF_IMPOSSIBLE = "NO"


def read(inp):
    n = inp.int("n", 1, 200)
    inp.newline()
    return inp.ints("a", n, 1, 100)


def fast(a):
    total = sum(a)
    if total % 2 == 1:
        return False
    half = total // 2
    possible = [True] + [False] * half
    for x in a:
        for s in range(half, x - 1, -1):
            possible[s] = possible[s] or possible[s - x]
    return possible[half]


def rules(a, answer):
    first = [Bool(f"first_{i}") for i in range(len(a))]
    yield Rule("the first group has half the sum", 2 * Sum([If(first[i], x, 0) for i, x in enumerate(a)]) == sum(a))
    yield Rule("a split means YES", answer["YES"])
