"""How many pairs of the numbers are equal?"""

from collections import Counter

from gridproof import Number, Subtask


def read(inp):
    n = inp.int("n", 1, 100_000)
    inp.newline()
    return inp.ints("a", n, 1, 10**9)


ANSWER = Number(0, 10**10)
TIME_LIMIT = 1
SUBTASKS = [
    Subtask("short", 20, lambda a: len(a) <= 100),
    Subtask("low", 30, lambda a: max(a) <= 1000),
    Subtask("any", 50),
]


def fast(a):
    return sum(count * (count - 1) // 2 for count in Counter(a).values())
