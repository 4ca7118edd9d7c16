# gridproof guessed this description. Correct it from the statement, above all these assumptions:
# - n is from 1 to 100
# - a is from 1 to 100

REFERENCE = 'right.py'


def read(inp):
    n = inp.int('n', 1, 100)
    inp.newline()
    a = inp.ints('a', n, 1, 100)
    return n, a
