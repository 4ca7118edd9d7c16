"""The greatest sum of a non-empty stretch of an array. An input holds many tests."""

TESTS = 10_000
TOTAL = {"n": 200_000}


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.ints("a", n, -(10**9), 10**9)


def brute(a):
    return max(sum(a[start:end]) for end in range(len(a) + 1) for start in range(end))
