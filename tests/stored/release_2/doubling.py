def read(inp):
    return inp.int("n", 1, 3)


def brute(n):
    return 2 * n
