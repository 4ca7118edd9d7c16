"""Count the walls. Its own helpers have names that later releases gave a meaning."""

from gridproof import Number, Rule

SYMBOLS = ".#"
MAX_SIZE = (2, 2)
ANSWER = Number()
TESTS = ["##", ".#"]
TOTAL = "#"
TOLERANCE = 5
REFERENCE = "a book"


def read(row):
    return row.count(TOTAL)


def brute(board):
    return [read(row) for row in board]


def check(answer, rows):
    return answer == sum(rows)


def rules(board, answer):
    yield Rule("the answer counts the walls", None, check(answer, brute(board)))
