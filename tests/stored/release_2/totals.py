"""The sum of a list. With the files beside it, it uses every name that a file with `read` may define."""

from gridproof import Number

TESTS = 3
TOTAL = {"n": 6}
TIME_LIMIT = 1
MEMORY_LIMIT = 128
JUDGE = "codeforces"
ANSWER = Number(0, 100)
REFERENCE = "totals_right.py"
ORACLES = ["brute", "REFERENCE", "fast"]
FAMILIES = {"ones": lambda rng, size: "2\n1 1\n"}


def read(inp):
    n = inp.int("n", 1, 4)
    inp.newline()
    return inp.ints("a", n, 0, 9)


def brute(a):
    return sum(a)


fast = brute
