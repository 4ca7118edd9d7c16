from gridproof import AnyValid, Lines

ANSWER = AnyValid(Lines(1))
CHECKER = "divides.py"


def read(inp):
    return inp.int("n", 1, 50)


def brute(n):
    return 1
