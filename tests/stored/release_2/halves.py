from gridproof import Number, Rule

ANSWER = Number(0, 50)
IF_IMPOSSIBLE = -1
CONFLICT_MEANS = "The number is odd."
MODEL_SIZE = 30


def read(inp):
    return inp.int("n", 0, 100)


def rules(n, answer):
    yield Rule("twice the answer is n", 2 * answer == n)


def cpsat(n, answer, model):
    yield "twice the answer is n", [], model.add(2 * answer == n)
