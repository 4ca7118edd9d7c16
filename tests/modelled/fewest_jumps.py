"""From place i you may jump up to a[i] places right. Find the fewest jumps from first to last, or -1."""

from z3 import And, Bool, Implies, Or

from gridproof import Number, Rule, count

ANSWER = Number(0, 100_000, best="min")
IF_IMPOSSIBLE = -1


def read(inp):
    n = inp.int("n", 1, 100_000)
    inp.newline()
    return inp.ints("a", n, 0, n)


def fast(a):
    jumps = end = farthest = 0
    for i in range(len(a) - 1):
        farthest = max(farthest, i + a[i])
        if i == end:
            if farthest == i:
                return -1
            jumps += 1
            end = farthest
    return jumps


def rules(a, answer):
    visit = [Bool(f"visit_{i}") for i in range(len(a))]
    yield Rule("both ends are visited", And(visit[0], visit[-1]))
    for j in range(1, len(a)):
        sources = [And(visit[i], i + a[i] >= j) for i in range(j)]
        yield Rule(f"place {j + 1} is reached from an earlier one", Implies(visit[j], Or(sources)))
    yield Rule("the answer counts the jumps", answer == count(visit) - 1)
